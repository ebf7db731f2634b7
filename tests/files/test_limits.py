"""Both sides of each limit that small files reach. `./dev bench limits` has the others."""

import sys
from functools import partial
from pathlib import Path

from limits import LIMITS, Limit, misjudgement, write
from checks import brickwork, main


def check(limit: Limit, folder: Path) -> str | None:
    for count in (limit.most + 1, limit.most):
        outcome = brickwork(folder, limit.command.format(write(limit, count, folder)))
        if problem := misjudgement(limit, count, outcome.returncode, outcome.stderr):
            return problem
        if any(folder.glob("out.*")) != (outcome.returncode == 0):
            return f"With {count}, the output is not as the status says"
    return None


if __name__ == "__main__":
    sys.exit(main({limit.name: partial(check, limit) for limit in LIMITS if not limit.large}))
