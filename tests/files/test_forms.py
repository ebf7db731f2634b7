"""Each form in which people save a file, for each reader: the clean file's result, or a message
that names the cause. The files of a reader all get the form at once."""

import os
import re
import struct
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from german import german
from checks import Check, brickwork, main

CLEAN = Path(__file__).with_name("clean")
RUN = "run {} --ticks 8 --dt 0.1 --trace"
# A trace quotes the ports of built-in nodes as the file has them.
AS_WRITTEN = re.compile(r' \((test|code|count|seconds)=".*"\)')
# Of the sections of bytecode, these hold no text or place of the source.
MODULE_SECTIONS = (b"type", b"brck", b"perc", b"acts")


@dataclass(frozen=True)
class Reader:
    files: tuple[str, ...]
    commands: tuple[str, ...]


COMPILE = "compile {} -o out.bwc"
READERS = {
    "tree": Reader(("guard.xml", "nodes.xml"), (RUN,)),
    "brick": Reader(("mission.brick.xml", "town.brick.xml", "types.xml"), ("scene {} --json", COMPILE)),
    "senses": Reader(("senses.xml",), (COMPILE,)),
    "interactions": Reader(("furniture.xml",), (COMPILE,)),
    "behaviortree-cpp": Reader(("robot.xml", "parts.xml"), ("import {} -o new.xml", RUN.format("new.xml"))),
    "imported-behaviortree-cpp": Reader(("uses-robot.xml", "robot.xml", "parts.xml"), (RUN,)),
    "tiled": Reader(("map.tmx", "crate.tx"), ("import {} -o new.brick.xml", "scene new.brick.xml --json")),
}  # fmt: skip

Form = Callable[[str], bytes]


def declared(encoding: str) -> Form:
    return lambda text: f'<?xml version="1.0" encoding="{encoding}"?>{text}'.encode(encoding)


def replacing(*pairs: tuple[str, str]) -> Form:
    def form(text: str) -> bytes:
        for pattern, replacement in pairs:
            text = re.sub(pattern, replacement, text)
        return text.encode()

    return form


def spaced(text: str) -> bytes:
    """But for text, in which spaces count."""

    def pad(match: re.Match[str]) -> str:
        is_text = match[1] in ("text", "label", "default", "value") and "Café" in match[2]
        return match[0] if is_text else f'{match[1]} = " {match[2]} "'

    return re.sub(r'(\w+)="([^"]*)"', pad, text).encode()


FORMS: dict[str, Form] = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": replacing(("\n", "\r\n")),
    "cr": replacing(("\n", "\r")),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-big-endian-without-bom": declared("UTF-16BE"),
    "windows-1252": declared("windows-1252"),
    "spaces": spaced,
    "capitals": replacing(("true", "True"), ("false", "FALSE")),
    "exponents": replacing((r"\b1000\b", "1e3"), (r"\b2\.5\b", "25E-1")),
    "raw-operators": replacing(("&lt;", "<"), ("&amp;", "&")),
    "doctype": lambda text: f'<!DOCTYPE a SYSTEM "a.dtd" [<!ENTITY b "c">]>{text}'.encode(),
}
SCRIPTS = {"GB2312": "门卫", "Shift_JIS": "門番", "KOI8-R": "Страж", "UTF-8": "حارس"}


def module_sections(bytecode: bytes) -> list[bytes]:
    sections, at = [], 16
    while at < len(bytecode):
        tag, size = struct.unpack_from("<4sI", bytecode, at)
        sections += [bytecode[at : at + 8 + size]] if tag in MODULE_SECTIONS else []
        at += 8 + size
    assert sections
    return sections


def write(reader: Reader, form: Form, folder: Path) -> None:
    for name in reader.files:
        (folder / name).write_bytes(form((CLEAN / name).read_text(encoding="utf-8")))


def result(reader: Reader, form: Form, folder: Path) -> str:
    write(reader, form, folder)
    told = ""
    for command in reader.commands:
        outcome = brickwork(folder, command.format(reader.files[0]))
        told += AS_WRITTEN.sub("", outcome.stdout) + outcome.stderr
        if outcome.returncode != 0:
            return f"status {outcome.returncode}: {told}"
    if (folder / "out.bwc").exists():
        told += "\n".join(map(repr, module_sections((folder / "out.bwc").read_bytes())))
    return told


@cache
def clean_result(reader: Reader, word: str = "Café") -> str:
    with TemporaryDirectory() as folder:
        return result(reader, replacing(("Café", word)), Path(folder))


def difference(found: str, expected: str) -> str | None:
    if expected.startswith("status"):
        return f"The clean files give {expected}"
    return None if found == expected else f"{found[:3000]}\ninstead of\n{expected[:3000]}"


def check_form(reader: Reader, form: Form, folder: Path) -> str | None:
    return difference(result(reader, form, folder), clean_result(reader))


def check_script(reader: Reader, encoding: str, folder: Path) -> str | None:
    word = SCRIPTS[encoding]
    found = result(reader, lambda text: declared(encoding)(text.replace("Café", word)), folder)
    if word not in found and repr(word.encode())[2:-1] not in found:
        return f"“{word}” is not in {found}"
    return difference(found, clean_result(reader, word))


def refusal(reader: Reader, folder: Path, place: str, cause: str) -> str | None:
    outcome = brickwork(folder, reader.commands[0].format(reader.files[0]))
    # In BehaviorTree.CPP's files any value may be text, so there a comma is only warned of.
    status = 0 if cause == "comma" and "robot.xml" in reader.files else 1
    if outcome.returncode == status and place in outcome.stderr and cause in outcome.stderr:
        return None
    return f"No “{cause}” at {place} status {outcome.returncode}\n{outcome.stderr}"


def check_commas(reader: Reader, folder: Path) -> str | None:
    """Each decimal number in turn."""
    problems = []
    for name in reader.files:
        write(reader, str.encode, folder)
        text = (CLEAN / name).read_text(encoding="utf-8")
        for point in re.finditer(r"(?<=\d)\.(?=\d)", text):
            line = text.count("\n", 0, point.start()) + 1
            (folder / name).write_bytes(f"{text[: point.start()]},{text[point.end() :]}".encode())
            problems.append(refusal(reader, folder, f"{name}:{line}:", "comma"))
    return "\n".join(filter(None, problems)) if problems else "There is no decimal number"


def check_undeclared_encoding(reader: Reader, folder: Path) -> str | None:
    write(reader, lambda text: text.encode("latin-1"), folder)
    return refusal(reader, folder, "error", "UTF-8")


def check_entities(reader: Reader, folder: Path) -> str | None:
    doctype = '<!DOCTYPE a [<!ENTITY word SYSTEM "word.txt">]>'
    (folder / "word.txt").write_text("Café", encoding="utf-8")
    write(reader, lambda text: (doctype + text.replace('"Café', '"&word;')).encode(), folder)
    return refusal(reader, folder, "error", "A DOCTYPE is never expanded")


def check_locale(reader: Reader, folder: Path) -> str | None:
    """All that any command prints and writes, to the byte."""
    first = reader.files[0]
    commands = [command.format(first) for command in reader.commands]
    if not first.endswith(".tmx"):
        commands += [COMPILE.format(first) + " --header out.h", "disasm out.bwc", RUN.format(first)]
        commands += [f"check {first} --json", f"graph {first} -o out.dot"]
    if first.endswith(".brick.xml"):
        commands += [f"export {first} -o out.{kind}" for kind in ("glb", "svg")]
    if first == "guard.xml":
        commands += [f"graph {first} -o out.svg", f"run {first} --ticks 3 --save out.save"]

    def outcome(variables: dict[str, str], place: Path) -> dict[str, object]:
        place = place / "files"
        place.mkdir(parents=True)
        write(reader, str.encode, place)
        ran = {command: brickwork(place, command, os.environ | variables) for command in commands}
        told: dict[str, object] = {key: (r.returncode, r.stdout, r.stderr) for key, r in ran.items()}
        told["failures"] = [key for key, each in ran.items() if each.returncode != 0]
        return told | {file.name: file.read_bytes() for file in place.iterdir()}

    plain, local = outcome({"LC_ALL": "C.UTF-8"}, folder / "c"), outcome(german(), folder / "de")
    wrong = plain["failures"] or [key for key in plain | local if plain.get(key) != local.get(key)]
    return f"These fail or differ: {wrong}" if wrong else None


def checks() -> dict[str, Check]:
    found: dict[str, Check] = {}
    for name, reader in READERS.items():
        found |= {f"/{name}/{key}": partial(check_form, reader, FORMS[key]) for key in FORMS}
        found |= {f"/{name}/names-in-{key}": partial(check_script, reader, key) for key in SCRIPTS}
        found[f"/{name}/decimal-commas"] = partial(check_commas, reader)
        found[f"/{name}/undeclared-encoding"] = partial(check_undeclared_encoding, reader)
        found[f"/{name}/entities"] = partial(check_entities, reader)
        found[f"/{name}/german-locale"] = partial(check_locale, reader)
    return found


if __name__ == "__main__":
    sys.exit(main(checks()))
