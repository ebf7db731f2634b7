"""A locale that writes 1,5 for 1.5, whether or not the system has one."""

import os
import subprocess
import tempfile
from functools import cache
from pathlib import Path

NAME = "de_DE.UTF-8"


@cache
def german() -> dict[str, str]:
    """The variables that switch it on, and leave messages in English."""
    folder = Path(os.environ["BW_BUILD_DIR"], "tests", "locales")
    if not (folder / NAME).exists():
        folder.mkdir(exist_ok=True)
        # Another test may be doing the same.
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", f"{scratch}/made"], check=True)
            subprocess.run(["mv", "-nT", f"{scratch}/made", folder / NAME], check=False)

    variables = {"LOCPATH": str(folder), "LC_ALL": NAME, "LANGUAGE": "en"}
    point = subprocess.check_output(["locale", "decimal_point"], env=os.environ | variables)
    if point != b",\n":
        raise RuntimeError("the German locale has no effect")
    return variables
