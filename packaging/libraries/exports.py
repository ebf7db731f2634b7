"""Writes the list of a DLL's exports from its public headers: exports.py OUT.def HEADER..."""

import re
import sys
from pathlib import Path

DECLARATION = re.compile(r"^BW_API\s+([^;(]*?\b(bw_\w+)\([^;]*);", re.MULTILINE)


def functions(header: Path) -> dict[str, str]:
    """The declaration of each function that it exports, on one line, by name."""
    found = DECLARATION.findall(header.read_text(encoding="utf-8"))
    return {name: " ".join(declaration.split()) for declaration, name in found}


def main() -> None:
    output, *headers = map(Path, sys.argv[1:])
    names = [name for header in headers for name in functions(header)]
    output.write_text("\n".join(["EXPORTS", *sorted(names), ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
