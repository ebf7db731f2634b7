"""Does with each block of a page what its reader would, in a folder that looks like a checkout."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

from pages import Block

CONTEXT = Path(__file__).resolve().parent / "context"
STAND_INS = CONTEXT / "bin"
PATIENCE = 300
GAP = "…"
TEST_STEPS = {"mock", "set", "raise", "tick", "expect", "switch"}
BRICK_PARTS = {"entity", "block", "template", "uses", "override", "connect"}
# A fragment leaves out the uses of what it declares.
WARNINGS = "-Wall -Wextra -Werror -Wno-unused -Wno-unused-parameter"
# Lines that cannot stand in a function: directives, and definitions whose brace is in column 1.
FILE_SCOPE = re.compile(
    r"^#[^\n]*\n|^(?:static|typedef|struct|class)\b[^;]*?\{\n.*?^\}[^\n]*\n", re.M | re.S
)


class Failure(Exception):
    """An example does not do what its page says."""


def shows(shown: str, output: str) -> bool:
    """A line with only "…" stands for any lines, and "…" within a line for any of its text."""
    pattern = "".join(
        r"(?:.*\n)*" if line.strip() == GAP else ".*".join(map(re.escape, line.split(GAP))) + "\n"
        for line in shown.splitlines()
    )
    return re.fullmatch(pattern, output) is not None


class Reader:
    """The working folder and the shell's variables last from one block to the next."""

    def __init__(self, name: str, source: Path, build: Path, scratch: Path) -> None:
        self.source, self.build, self.scratch = source, build, scratch
        self.context = CONTEXT / name
        self.folder = checkout = scratch / "brickwork"
        self.unused: list[str] = []

        shutil.copytree(source / "samples", checkout / "samples")
        if self.context.is_dir():
            shutil.copytree(self.context, checkout, dirs_exist_ok=True)
        (checkout / "build").mkdir()
        links = {name: source / name for name in ("compiler", "schema", "vm")}
        links |= {f"build/{name}": build / name for name in ("compiler", "samples", "vm")}
        links |= {"dev": STAND_INS / "dev", "build/editor": STAND_INS}
        for link, target in links.items():
            (checkout / link).symlink_to(target)

        self.environment = os.environ | {
            "HOME": str(scratch),
            "LC_ALL": "C.UTF-8",
            "PATH": f"{build / 'compiler'}:{STAND_INS}:{os.environ['PATH']}",
        }

    def shell(self, script: str, must_succeed: bool = True) -> str:
        """Returns what a terminal would show."""
        state = self.scratch / "environment"
        state.unlink(missing_ok=True)
        result = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", f"{script}\nenv -0 >{shlex.quote(str(state))}"],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE,
            check=False,
        )
        if result.returncode != 0 and must_succeed:
            raise Failure(f"{script.strip()}\nended with {result.returncode}:\n{result.stdout}")
        if state.exists():
            pairs = (pair.partition("=") for pair in state.read_text().split("\0") if pair)
            self.environment = {name: value for name, _, value in pairs}
            self.folder = Path(self.environment["PWD"])
        return result.stdout

    def run_script(self, name: str) -> None:
        """One of the page's context, if it has it."""
        if (self.context / name).exists():
            self.run_commands(f"source {shlex.quote(str(self.context / name))}")

    def follow(self, block: Block) -> None:
        name = block.marked("file")
        if block.mark and not name:
            raise Failure("a mark is “file NAME” or “not run: REASON”")
        if name:
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(block.text, encoding="utf-8")

        if block.language == "xml":
            self.check_xml(block.text, name)
        elif name:
            self.unused.append(name)
        elif block.language in ("c", "cpp"):
            self.compile(block)
        elif block.text.startswith("$ "):
            self.run_session(block.text)
        elif block.language == "sh":
            self.run_commands(block.text)
        else:
            raise Failure("nothing tests this block: see “The manual” in docs/contributing.md")

    def run_commands(self, script: str) -> None:
        self.unused.clear()
        self.shell(script)

    def run_session(self, text: str) -> None:
        self.unused.clear()
        for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
            output = self.shell(command, must_succeed=not shown)
            if not shows(shown, output):
                raise Failure(f"$ {command}\nprints something else:\n{output}")

    def check_xml(self, text: str, name: str | None) -> None:
        tags = re.findall(r"^<(\w+)", text, re.MULTILINE)
        is_whole = tags[0] in ("brickwork", "brick", "root")
        is_brick = tags[0] == "brick" or not BRICK_PARTS.isdisjoint(tags)
        name = name or ("example.brick.xml" if is_brick else "example.xml")
        if not is_whole:
            text = self.completed(text, "brick" if is_brick else "brickwork")
        (self.folder / name).write_text(text, encoding="utf-8")

        said = self.shell(f"brickwork check {shlex.quote(name)}")
        if is_whole and said:
            raise Failure(said)
        if "<test " in text:
            self.shell(f"brickwork test {shlex.quote(name)}")

    def completed(self, fragment: str, root: str) -> str:
        """Nodes go in a tree and steps in a test, and the file imports the page's prelude."""
        declarations, nodes, steps = [], [], []
        for element in re.split(r"^(?=<\w)", fragment, flags=re.MULTILINE):
            tag = re.match(r"<(\w+)|", element)
            if tag and tag[1] in TEST_STEPS:
                steps.append(element)
            elif tag and tag[1] and not tag[1][0].islower():
                nodes.append(element)
            else:
                declarations.append(element)

        if (self.folder / "prelude.xml").exists():
            declarations.append('<import href="prelude.xml"/>\n')
        if nodes:
            declarations += ['<tree name="Fragment"><Sequence>\n', *nodes, "</Sequence></tree>\n"]
        if steps:
            declarations += ['<test name="fragment" tree="Example">\n', *steps, "</test>\n"]
        return f'<{root} format="1">{"".join(declarations)}</{root}>\n'

    def compile(self, block: Block) -> None:
        compiler = "cc -std=c11" if block.language == "c" else "c++ -std=c++17"
        folders = [self.folder, self.source / "vm/include", self.source / "compiler/api/include"]
        includes = shlex.join(f"-I{folder}" for folder in folders)
        command = f"{compiler} {WARNINGS} {includes} example.{block.language}"
        file = self.folder / f"example.{block.language}"
        if re.search(r"^(int )?main\(", block.text, re.MULTILINE):
            file.write_text(block.text, encoding="utf-8")
            library = shlex.quote(str(self.build / "vm" / "libbrickwork.a"))
            self.shell(f"{command} {library} -lm -o example\n./example")
            return

        preludes = [CONTEXT / "game.h", self.context / "prelude.h"]
        lines = [f'#include "{prelude}"\n' for prelude in preludes if prelude.exists()]
        lines += FILE_SCOPE.findall(block.text)
        lines += ["int fragment(void) {\n", FILE_SCOPE.sub("", block.text), "return 0; }\n"]
        file.write_text("".join(lines), encoding="utf-8")
        self.shell(f"{command} -fsyntax-only")
