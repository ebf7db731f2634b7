"""Reads a page of Markdown: its fenced blocks, their marks, its headings and its links."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

FENCE = re.compile(
    r"^(?: *<!-- example: (?P<mark>[^\n]*) -->\n)?"
    r"(?P<opening> *(?P<fence>```+|~~~+))(?P<language>[^\n]*)\n(?P<text>.*?)^ *(?P=fence)$",
    re.MULTILINE | re.DOTALL,
)
CODE_SPAN = re.compile(r"(`+)(?!`).+?(?<!`)\1(?!`)", re.DOTALL)
LINK = re.compile(r"\]\(([^)\s]+)\)")


@dataclass
class Block:
    line: int
    language: str
    text: str
    mark: str

    def marked(self, word: str) -> str | None:
        """What follows that word in its mark."""
        return self.mark.removeprefix(word).strip() if self.mark.startswith(word + " ") else None


class Page:
    def __init__(self, path: Path) -> None:
        self.path = path
        text = path.read_text(encoding="utf-8")
        self.blocks = [
            Block(
                text.count("\n", 0, found.start("opening")) + 1,
                found["language"].strip(),
                dedent(found["text"]),
                found["mark"] or "",
            )
            for found in FENCE.finditer(text)
        ]
        self.prose = FENCE.sub(only_line_ends, text)

    def anchors(self) -> set[str]:
        """As GitHub makes them from the headings."""
        anchors: set[str] = set()
        for heading in re.findall(r"^#+ (.*)$", self.prose, re.MULTILINE):
            anchor = stem = re.sub(r"[^\w -]", "", LINK.sub("", heading).lower()).replace(" ", "-")
            repeats = 0
            while anchor in anchors:
                repeats += 1
                anchor = f"{stem}-{repeats}"
            anchors.add(anchor)
        return anchors

    def links(self) -> Iterator[tuple[int, Path, str]]:
        """The line, file and anchor of each link and image that stays in the project."""
        prose = CODE_SPAN.sub(only_line_ends, self.prose)
        for found in LINK.finditer(prose):
            if not re.match(r"[a-z]+:", found[1]):
                name, _, anchor = found[1].partition("#")
                target = (self.path.parent / name).resolve() if name else self.path
                yield prose.count("\n", 0, found.start()) + 1, target, anchor

    def problems(self) -> Iterator[str]:
        for number, line in enumerate(self.prose.splitlines(), 1):
            if re.match(r" *(```|~~~|<!-- example)", line):
                yield f"{self.path}:{number}: this is no part of a whole block"
        for number, target, anchor in self.links():
            if not target.exists():
                yield f"{self.path}:{number}: there is no {target}"
            elif anchor and (target.suffix != ".md" or anchor not in Page(target).anchors()):
                yield f"{self.path}:{number}: {target.name} has no heading for #{anchor}"


def only_line_ends(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")
