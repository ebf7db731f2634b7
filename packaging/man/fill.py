"""Completes a man page with what its program says under --help, so that the two always agree."""

import argparse
import os
import re
import subprocess
from pathlib import Path

# An option or command, and after two spaces or more, what it does.
ENTRY = re.compile(r"^  (\S.*?)  +(\S.*)$", re.MULTILINE)
ESCAPES = {"\\": r"\e", "-": r"\-", "…": "...", "'": r"\(aq", '"': r"\(dq"}


def ask(*command: str) -> str:
    english = os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": "en"}
    return subprocess.check_output([*command, "--help"], env=english, encoding="utf-8")


def escape(text: str) -> str:
    return "".join(
        ESCAPES.get(letter, letter if letter.isascii() else f"\\[u{ord(letter):04X}]")
        for letter in text
    )


def style(usage: str) -> str:
    """What is typed as it stands is bold, and what stands for something else is italic."""
    parts = re.split(r"(\b[A-Z]+\b)", usage)
    fonts = ("I" if i % 2 else "B" for i in range(len(parts)))
    return "".join(f"\\f{font}{escape(part)}" for font, part in zip(fonts, parts) if part) + r"\fR"


def options(text: str) -> list[str]:
    return [
        f".TP\n{style(option)}\n\\&{escape(meaning)}."
        for option, meaning in ENTRY.findall(text)
        if "--help" not in option
    ]


def commands(program: str) -> list[str]:
    lines = []
    for name, summary in re.findall(r"^  (\w+) +(.+)$", ask(program), re.MULTILINE):
        text = ask(program, name)
        usage = text.splitlines()[1].strip()
        lines += [f'.SS "{escape(usage)}"', f"\\&{escape(summary)}.", *options(text)]
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("template", "output", "program", "version", "data"):
        parser.add_argument(name)
    given = parser.parse_args()
    program = os.path.abspath(given.program)

    page = Path(given.template).read_text(encoding="utf-8")
    if "@COMMANDS@" in page:
        page = page.replace("@COMMANDS@", "\n".join(commands(program)))
    else:
        page = page.replace("@OPTIONS@", "\n".join(options(ask(program))))
    page = page.replace("@VERSION@", given.version).replace("@DATA@", escape(given.data))
    Path(given.output).write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
