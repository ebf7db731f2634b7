"""Opens an installed sample in the installed editor, and runs it. test_install.py calls it."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "ui"))

from driver import Editor
from test_window import main

SAMPLES = Path(sys.argv.pop())


def test_opens_and_runs_the_guard(desktop, folder):
    editor = Editor(desktop, folder, str(SAMPLES / "guard/guard.xml"))
    editor.expect_title("guard.xml")
    editor.expect_no_problems()
    editor.press("F7")
    editor.expect_label("Paused at tick 1")
    editor.screenshot("installed")
    editor.quit()


sys.exit(main(globals()))
