"""Prints the CPU time and peak memory on both sides of each limit, as docs/limits.md has them.

Usage: measure_limits.py BUILD [--editor] [WORD...], where words pick limits by their names.
The status is 1 if an answer is wrong, or a refusal takes more than 2 s or 1 GiB.
"""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from limits import LIMITS, MIB, Limit, misjudgement, write

sys.path.append(str(Path(__file__).parent.parent / "ui"))
from desktop import Accessible, Desktop  # noqa: E402

MOST_SECONDS, MOST_MIB = 2, 1024
PATIENCE = 600
# A toast goes sooner than a full window can be read.
CROWDED_ROLES = ("list", "list box", "form", "scroll pane")


@dataclass
class Cost:
    seconds: float
    mib: float
    problem: str | None
    opening: "Cost | None" = None
    """What came before, if this is the cost of a first tick."""

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.mib:,.0f} MiB"


def run_command(build: Path, limit: Limit, count: int, folder: Path, file: str) -> Cost:
    # A child's peak starts at its parent's, so a small program stands between.
    report = folder / "cost.txt"
    timer = ["time", "--quiet", "--format=%U %S %M", f"--output={report}"]
    command = [str(build / "compiler/brickwork"), *limit.command.format(file).split()]
    environment = os.environ | {"LANGUAGE": "en"}
    outcome = subprocess.run(
        timer + command, cwd=folder, env=environment, capture_output=True, text=True, check=False
    )
    user, system, kib = map(float, report.read_text().split())
    problem = misjudgement(limit, count, outcome.returncode, outcome.stderr)
    return Cost(user + system, kib / 1024, problem)


def usage_of(process: int) -> tuple[float, float]:
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    status = Path(f"/proc/{process}/status").read_text()
    seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return seconds, int(status.partition("VmHWM:")[2].split()[0]) * 1024 / MIB


def usage_at_rest(process: int) -> tuple[float, float]:
    before = -1.0
    while (usage := usage_of(process))[0] > before + 0.02:
        before = usage[0]
        time.sleep(2)
    return usage


def windows_of(desktop: Desktop) -> list[Accessible]:
    return [window for program in desktop.root.children() for window in program.children()]


def read(desktop: Desktop, skipped: tuple[str, ...] = ()) -> str:
    """The names of the widgets, but for those inside one with a role that is skipped."""
    widgets = windows_of(desktop)
    for widget in widgets:
        if not skipped or widget.role not in skipped:
            widgets += widget.children()
    return "\n".join(widget.name for widget in widgets)


def run_editor(build: Path, limit: Limit, count: int, folder: Path, file: str) -> Cost:
    """From the editor's start until it rests, with the file or its refusal on the screen."""
    (folder / ".home").mkdir()
    desktop = Desktop(folder / ".home")
    try:
        desktop.open()
        environment = desktop.environment | {"GDK_DEBUG": "gl-disable"}
        command = [str(build / "editor/brickwork-editor"), file]
        editor = desktop.watched = desktop.start(command, env=environment, cwd=folder)
        desktop.poll("a window", lambda: windows_of(desktop), PATIENCE)
        cost = Cost(*usage_at_rest(editor.pid), None)
        toasted = False
        if limit.on_run:
            desktop.xdotool("mousemove", 640, 500, "key", "F7")
            if count > limit.most:
                toasted = bool(
                    desktop.poll("a toast", lambda: limit.refusal in read(desktop, CROWDED_ROLES), 15)
                )
            seconds, mib = usage_at_rest(editor.pid)
            cost = Cost(seconds - cost.seconds, mib, None, cost)
        words = "" if toasted else desktop.poll("words", lambda: read(desktop), PATIENCE) or ""
        refused = toasted or limit.refusal in words
        # A recording's name is in no title. This one ends within a piece.
        sign = "The recording is cut short" if file.endswith(".bwr") else file
        sign = "Paused at tick 1" if limit.on_run else sign
        right = refused if count > limit.most else sign in words and not refused
        cost.problem = None if right else f"{limit.name}, with {count}: {words[:600]!r}"
        return cost
    finally:
        desktop.close()


def measure(build: Path, limit: Limit, count: int, in_editor: bool) -> Cost:
    with tempfile.TemporaryDirectory() as name:
        file = write(limit, count, Path(name))
        cost = (run_editor if in_editor else run_command)(build, limit, count, Path(name), file)
    if count > limit.most and (cost.seconds > MOST_SECONDS or cost.mib > MOST_MIB):
        cost.problem = cost.problem or f"{limit.name}: the refusal takes {cost}"
    return cost


def main(build: Path, arguments: list[str]) -> int:
    in_editor = "--editor" in arguments
    words = [argument for argument in arguments if argument != "--editor"]
    problems = []
    small: list[Cost] = []
    print("| Input | Limit | At the limit | One more, refused |\n|---|---|---|---|")
    for limit in LIMITS:
        if (limit.editor or not in_editor) and all(word in limit.name for word in words):
            at, past = (measure(build, limit, limit.most + more, in_editor) for more in (0, 1))
            if at.opening:
                print(f"| {limit.name} | {limit.most:,} | {at.opening} | On running it |")
                print(f"| The same, its first tick | {limit.most:,} | {at} | {past} |", flush=True)
            elif limit.large or in_editor or words:
                print(f"| {limit.name} | {limit.most:,} | {at} | {past} |", flush=True)
            else:
                small += [at, past]
            problems += [cost.problem for cost in (at, past) if cost.problem]
    if small:
        most = Cost(max(cost.seconds for cost in small), max(cost.mib for cost in small), None)
        print(f"\nThe other limits are reached by small files, and take at most {most}.")
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
