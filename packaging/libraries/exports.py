"""Writes the list of a DLL's exports from its public headers: exports.py OUT.def HEADER..."""

import re
import sys
from pathlib import Path

DECLARATION = re.compile(r"^BW_API\b[^;(]*?\b(bw_\w+)\(", re.MULTILINE)


def main() -> None:
    output, *headers = map(Path, sys.argv[1:])
    names = [
        name for path in headers for name in DECLARATION.findall(path.read_text(encoding="utf-8"))
    ]
    output.write_text("\n".join(["EXPORTS", *sorted(names), ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
