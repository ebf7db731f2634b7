"""Runs checks, each in a folder of its own."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))

from tap import run_cases

Check = Callable[[Path], str | None]


def brickwork(
    folder: Path, command: str, environment: dict[str, str] | None = None
) -> "subprocess.CompletedProcess[str]":
    words = [os.environ["BW_COMMAND"], *command.split()]
    return subprocess.run(
        words, cwd=folder, env=environment, capture_output=True, encoding="utf-8", check=False
    )


def in_a_folder(check: Check) -> None:
    with tempfile.TemporaryDirectory() as folder:
        problem = check(Path(folder))
    assert not problem, problem


def main(checks: dict[str, Check]) -> int:
    """A check gives what is wrong, or None. Arguments pick those with such words in their names."""
    chosen = [name for name in checks if all(word in name for word in sys.argv[1:])]
    return run_cases({name: partial(in_a_folder, checks[name]) for name in chosen})
