"""The editor in German, which has the longest labels. Runs as test_window.py does."""

import os
import sys
from pathlib import Path

from desktop import Desktop
from driver import Editor
from test_window import expect, main

LEVEL = '<brick format="1" layer="location"><import href="brickwork:space"/></brick>'


def test_level_in_german(desktop: Desktop, folder: Path) -> None:
    # gettext goes by a locale's name alone, so this one need not be installed.
    (desktop.folder / "de_DE.UTF-8").symlink_to("/usr/lib/locale/C.utf8")
    desktop.environment.update(LOCPATH=os.fspath(desktop.folder), LC_ALL="de_DE.UTF-8")
    (folder / "yard.brick.xml").write_text(LEVEL)
    editor = Editor(desktop, folder, "yard.brick.xml", welcome=True)

    def shows(words: str) -> bool:
        return any(words in each.name + each.description for each in editor.window.walk())

    # From a .ui file, from C, and from a module in schema/.
    for words in ("Durchgang", "Die Bausteine passen zusammen", "Ein Halt auf einer Patrouille."):
        editor.wait(f"“{words}”", lambda: shows(words))
    expect(editor.window.bounds[2] <= 1280, True)
    editor.screenshot("german-level")
    editor.quit()


if __name__ == "__main__":
    sys.exit(main(globals()))
