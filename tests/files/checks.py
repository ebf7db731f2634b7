"""Runs checks, each in a folder of its own, and prints TAP."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

Check = Callable[[Path], str | None]


def brickwork(
    folder: Path, command: str, environment: dict[str, str] | None = None
) -> "subprocess.CompletedProcess[str]":
    words = [os.environ["BW_COMMAND"], *command.split()]
    return subprocess.run(
        words, cwd=folder, env=environment, capture_output=True, encoding="utf-8", check=False
    )


def main(checks: dict[str, Check]) -> int:
    """A check gives what is wrong, or None. Arguments pick those with such words in their names."""
    chosen = [name for name in checks if all(word in name for word in sys.argv[1:])]
    failures = 0
    print(f"1..{len(chosen)}")
    for number, name in enumerate(chosen, 1):
        with tempfile.TemporaryDirectory() as folder:
            problem = checks[name](Path(folder))
        for line in (problem or "").splitlines():
            print("#", line)
        print(f"{'not ok' if problem else 'ok'} {number} {name}", flush=True)
        failures += bool(problem)
    return 1 if failures else 0
