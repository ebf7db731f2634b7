"""Runs the examples of the README and the manual, and follows their links. Prints TAP.

Arguments name the pages, such as "tutorial"; the default is all.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from pages import Page
from reader import Failure, Reader

SOURCE = Path(os.environ["BW_SOURCE_DIR"]).resolve()
BUILD = Path(os.environ["BW_BUILD_DIR"]).resolve()
MANUAL = [Page(path) for path in [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md"))]]

# Its name, and its test or else why it has none.
Case = tuple[str, Callable[[], None] | str]


def check_links() -> None:
    pages = MANUAL + [Page(path) for path in sorted(SOURCE.glob("samples/*/README.md"))]
    problems = [problem for page in pages for problem in page.problems()]
    linked = {target for page in pages for _, target, _ in page.links()}
    problems += [f"no page shows {p}" for p in SOURCE.glob("docs/images/*") if p not in linked]

    contents = Page(SOURCE / "docs" / "README.md")
    listed = {contents.path, *(target for _, target, _ in contents.links())}
    problems += [f"docs/README.md lacks {p}" for p in SOURCE.glob("docs/*.md") if p not in listed]
    if problems:
        raise Failure("\n".join(problems))


def finish(reader: Reader) -> None:
    reader.run_script("after.sh")
    if reader.unused:
        raise Failure(f"no command comes after {', '.join(reader.unused)}")


def examples(page: Page) -> Iterator[Case]:
    place = page.path.relative_to(SOURCE)
    with tempfile.TemporaryDirectory(prefix="brickwork-docs-") as scratch:
        reader = Reader(page.path.stem, SOURCE, BUILD, Path(scratch))
        if (reader.context / "before.sh").exists():
            yield f"{place}, before.sh", partial(reader.run_script, "before.sh")
        for block in page.blocks:
            yield f"{place}:{block.line}", block.marked("not run:") or partial(reader.follow, block)
        if reader.unused or (reader.context / "after.sh").exists():
            yield f"{place}, after.sh", partial(finish, reader)


def cases(names: list[str]) -> Iterator[Case]:
    yield "links", check_links
    for page in MANUAL:
        if page.blocks and (not names or page.path.stem in names):
            yield from examples(page)


def main() -> int:
    count = failures = 0
    for count, (name, test) in enumerate(cases(sys.argv[1:]), 1):
        if isinstance(test, str):
            print(f"ok {count} {name} # SKIP {test}", flush=True)
            continue
        try:
            test()
            print(f"ok {count} {name}", flush=True)
        except (Failure, subprocess.TimeoutExpired) as failure:
            failures += 1
            print(f"not ok {count} {name}", flush=True)
            # Of a TAP test that fails, Meson shows only this stream.
            print(f"{name}: {failure}", file=sys.stderr, flush=True)
    print(f"1..{count}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
