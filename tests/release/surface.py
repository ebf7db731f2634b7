"""Lists what programs and scripts can rely on, and compares it with what has been released.

    surface.py BUILD        tests it, in TAP
    surface.py BUILD --add  adds what is new to released.txt
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "packaging/libraries"))

from exports import functions

RELEASED = Path(__file__).with_name("released.txt")
HEADER_FOLDERS = ["vm/include/brickwork", "compiler/api/include/brickwork"]
HEADERS = [path for folder in HEADER_FOLDERS for path in sorted((ROOT / folder).glob("*.h"))]
# These headers have a library each. All others are libbrickwork's.
OWN_LIBRARY = ["compiler", "lua", "navigation", "threads"]
BODY = re.compile(r"(?:typedef )?(enum|struct|union) ?(\w*) ?\{([^{}]*)\} ?(\w*);")


def library_of(header: str) -> str:
    return f"libbrickwork-{header}" if header in OWN_LIBRARY else "libbrickwork"


def without_parameter_names(declaration: str) -> str:
    start, opening, rest = declaration.rpartition("(")
    if not opening:
        return declaration
    return start + opening + re.sub(r"(?: |(?<=\*))\w+(?=(\[\w+\])?[,)])", "", rest)


def macros(text: str) -> Iterator[str]:
    for name, rest in re.findall(r"^#define (BW_\w+)(.*)", text, re.MULTILINE):
        is_number = re.fullmatch(r" [\d(].*", rest) and not name.startswith("BW_VERSION")
        yield f"macro {name}{rest.rstrip() if is_number else ''}"


def enum_values(name: str, body: str) -> Iterator[str]:
    value = -1
    for item in filter(str.strip, body.split(",")):
        constant, _, given = item.partition("=")
        value = int(given) if given else value + 1
        yield f"value {name or 'int'} {constant.strip()} {value}"


def members(kind: str, name: str, body: str) -> Iterator[str]:
    found = [member.strip() for member in body.split(";") if member.strip()]
    for place, member in enumerate(found):
        yield f"member {name} {place}: {without_parameter_names(member)}"
    # Only a struct that tells its size can grow.
    if found[0] != "size_t size":
        yield f"{kind} {name} of {len(found)} members"


def declarations(header: Path) -> Iterator[str]:
    text = header.read_text(encoding="utf-8").replace("\\\n", " ")
    text = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
    yield from macros(text)

    text = " ".join(re.sub(r"^#.*", "", text, flags=re.MULTILINE).split())
    for kind, tag, body, name in BODY.findall(text):
        yield from enum_values(name, body) if kind == "enum" else members(kind, name or tag, body)

    text = BODY.sub("", text)
    for typedef in re.findall(r"\btypedef [^;]*", text):
        yield without_parameter_names(typedef)
    for function in functions(header).values():
        yield f"function {without_parameter_names(function)}"
    for function in re.findall(r"static inline ([^{]*) \{", text):
        yield f"inline {without_parameter_names(function)}"


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, env={**os.environ, "LC_ALL": "C"}, errors="replace")


def options(brickwork: Path) -> Iterator[str]:
    commands = (ROOT / "compiler/cli/commands.def").read_text(encoding="utf-8")
    for command in re.findall(r"^BW_COMMAND\((\w+)", commands, re.MULTILINE):
        yield f"brickwork {command}"
        for line in output_of(brickwork, "help", command).splitlines():
            spellings = re.match(r"  (-\w+)?(?:, )?(--[\w-]+)?", line)
            for option in filter(None, spellings.groups() if spellings else []):
                yield f"brickwork {command} {option}"


def surface(build: Path) -> list[str]:
    lines = list(options(build / "compiler" / "brickwork"))
    for header in HEADERS:
        lines += [f"{header.name} {line}" for line in declarations(header)]
    return list(dict.fromkeys(lines))


def export_problems(build: Path) -> list[str]:
    """Each shared library that is built exports its headers' functions, and nothing else."""
    wanted: dict[str, set[str]] = {}
    for header in HEADERS:
        wanted.setdefault(library_of(header.stem), set()).update(functions(header))

    problems = []
    for library, names in wanted.items():
        path = next(build.glob(f"*/*/{library}.so"), None)
        if path:
            listed = output_of("nm", "--dynamic", "--defined-only", "--format=just-symbols", path)
            exported = set(listed.split())
            problems += [f"{library} lacks {name}" for name in sorted(names - exported)]
            problems += [f"{library} exports {name}" for name in sorted(exported - names)]
        elif library == "libbrickwork":
            problems.append(f"{library} is not built")
    return problems


def main() -> int:
    build = Path(sys.argv[1])
    now = surface(build)
    released = RELEASED.read_text(encoding="utf-8").splitlines()
    gone = [line for line in released if line not in now]
    new = [line for line in now if line not in released]

    if sys.argv[2:] == ["--add"]:
        RELEASED.write_text("".join(f"{line}\n" for line in released + new), encoding="utf-8")
        return 0

    checks = {
        "all that was released is still there": gone,
        "what is new is listed, by surface.py BUILD --add": new,
        "the libraries export just that": export_problems(build),
    }
    print(f"1..{len(checks)}")
    for number, (name, problems) in enumerate(checks.items(), 1):
        print("".join(f"# {problem}\n" for problem in problems), end="")
        print(f"{'not ' if problems else ''}ok {number} {name}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
