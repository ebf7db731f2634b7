"""Writes the VM as one brickwork.c and one brickwork.h. `./dev single` calls it."""

import argparse
import re
import sys
from functools import cache
from pathlib import Path

from names import Source, Unsound

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
VM = ROOT / "vm"
PUBLIC = VM / "include"
# These see the core, but may each have a type that another has too.
MODULES = ["scene", "perception", "interaction", "debug"]
FOLDERS = ["core", *MODULES]
# Those of libraries of their own.
OTHER_HEADERS = ["lua.h", "navigation.h", "threads.h"]
REMOTE = VM / "debug" / "remote"
INCLUDE = re.compile(r'^#include (?:"(.+)"|<(brickwork/.+)>).*\n', re.MULTILINE)


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


@cache
def parse(path: Path) -> Source:
    return Source(read(path).replace("#pragma once\n", ""))


@cache
def names_in(module: str) -> set[str]:
    return {name for path in (VM / module).rglob("*.[ch]") for name in parse(path).names()}


def new_names(path: Path) -> dict[str, str]:
    """A name with our prefix belongs to its module, and any other to its file."""
    if path.is_relative_to(PUBLIC):
        return {}
    place = path.relative_to(VM)
    module, file = place.parts[0], re.sub(r"\W", "_", place.as_posix().removesuffix(".c"))
    others = {"include", *MODULES} - {module} if module in MODULES else set()
    names = {}
    for name in parse(path).names():
        if not name.startswith(("bw_", "BW_")):
            names[name] = f"{name}__{file}"
        elif any(name in names_in(other) for other in others):
            names[name] = f"{name}__{module}"
    return names


def locate(include: re.Match[str]) -> Path:
    return VM / include[1] if include[1] else PUBLIC / include[2]


class Amalgam:
    """Takes each header once, before the first file that needs it. Tables (.def) go in place."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.visible: dict[Path, dict[str, str]] = {}
        self.quoting: dict[Path, set[str]] = {}

    def take(self) -> str:
        text, self.parts = "".join(self.parts), []
        return text

    def add(self, path: Path) -> None:
        if path in self.visible:
            return
        source = parse(path)
        name = path.relative_to(VM).as_posix()
        visible = self.visible[path] = {}
        quoting = self.quoting[path] = source.quoting_macros()
        for header in headers_of(path):
            self.add(header)
            visible.update(self.visible[header])
            quoting.update(self.quoting[header])
        visible.update(new_names(path))

        try:
            text = source.renamed(visible, quoting)
        except Unsound as problem:
            sys.exit(f"vm/{name}: {problem}. Rename one of the two.")
        self.parts += [f"\n/* ======== {name} ======== */\n", INCLUDE.sub(table_text, text)]
        if path.suffix == ".c":
            macros = {macro[0] for macro in source.definitions()} - visible.keys()
            macros = {macro for macro in macros if macro.startswith("BW_")}
            self.parts += [f"#undef {macro}\n" for macro in sorted(macros)]

    def add_all(self, paths: list[Path]) -> str:
        for path in paths:
            self.add(path)
        return self.take()


def headers_of(path: Path) -> list[Path]:
    return [each for each in map(locate, INCLUDE.finditer(read(path))) if each.suffix == ".h"]


def table_text(include: re.Match[str]) -> str:
    path = locate(include)
    return read(path) if path.suffix == ".def" else ""


def banner() -> str:
    version = re.findall(r"\bversion: '([\d.]+)'", read(ROOT / "meson.build"))[0]
    licence = read(ROOT / "LICENSE").strip()
    return f"/* Brickwork {version}, generated from its folder vm/. Do not edit.\n\n{licence} */\n"


def generate() -> dict[str, str]:
    amalgam = Amalgam()
    public = sorted(PUBLIC.glob("brickwork/*.h"), key=Path.as_posix)
    header = amalgam.add_all([path for path in public if path.name not in OTHER_HEADERS])

    sources = sorted((path for name in FOLDERS for path in (VM / name).rglob("*.c")), key=Path.as_posix)
    absent, sockets = REMOTE / "absent.c", REMOTE / "socket.c"
    link = [path for path in sources if path.parent == REMOTE and path not in (absent, sockets)]
    always = [path for path in sources if path.parent != REMOTE] + headers_of(absent)
    source = [
        read(HERE / "prologue.h"),
        amalgam.add_all(always),
        "\n#if defined(BW_NO_DEBUGGER)\n",
        amalgam.add_all([absent]),
        "\n#else\n",
        # Last, so that the macros of the system's headers meet no other file.
        amalgam.add_all([*link, sockets]),
        "\n#endif\n",
    ]
    return {"brickwork.h": banner() + header, "brickwork.c": banner() + "".join(source)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    files = generate()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (folder / name).write_bytes(text.encode("utf-8"))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}")


if __name__ == "__main__":
    main()
