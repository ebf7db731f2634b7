"""What the tests that run other programs share."""

import os
import shlex
import shutil
import subprocess
import sys
import traceback
from pathlib import Path

SOURCE = Path(os.environ["BW_SOURCE_DIR"]).resolve()
BUILD = Path(os.environ["BW_BUILD_DIR"]).resolve()


class Skip(Exception):
    """Says what is missing."""


def need(*programs):
    for program in programs:
        if not shutil.which(program):
            raise Skip(f"{program} is not installed")


def run(*command, status=0, **options):
    """Gives what it prints. With another status than 0, its errors too."""
    words = [str(word) for word in command]
    result = subprocess.run(
        words, capture_output=True, text=True, errors="replace", check=False, **options
    )
    assert result.returncode == status, (
        f"{shlex.join(words)} ended with {result.returncode}\n{result.stdout}{result.stderr}"
    )
    return result.stdout + (result.stderr if status else "")


def expect(actual, wanted):
    assert actual == wanted, f"\n   got {actual!r}\nwanted {wanted!r}"


def run_cases(cases, *arguments):
    """`cases` is a list of functions, or a dict of them by name. Gives the exit status."""
    if not isinstance(cases, dict):
        cases = {case.__name__.removeprefix("test_").replace("_", "-"): case for case in cases}
    failed = False
    print(f"1..{len(cases)}")
    for number, (title, case) in enumerate(cases.items(), 1):
        name = f"{number} {title}"
        try:
            case(*arguments)
            print(f"ok {name}", flush=True)
        except Skip as reason:
            print(f"ok {name} # SKIP {reason}", flush=True)
        except Exception:
            failed = True
            print(f"not ok {name}")
            # Of a TAP test that fails, Meson shows only this stream.
            print(f"{name} failed:\n{traceback.format_exc()}", file=sys.stderr, flush=True)
    return int(failed)
