"""Under a locale that writes 1,5 the editor saves the same bytes. Runs as test_window.py does."""

import sys
from collections.abc import Callable
from pathlib import Path

from desktop import Desktop
from driver import Editor
from test_panels import MISSION, Panels
from test_window import expect, main

sys.path.append(str(Path(__file__).parent.parent / "files"))
from german import NAME, german  # noqa: E402

TREE = """<brickwork format="1">
  <action name="Act"><in name="speed" type="float"/><in name="reach" type="float"/></action>
  <tree name="Main"><Act _id="act" speed="1.5" reach="0.5"/></tree>
</brickwork>
"""


def edit_tree(desktop: Desktop, folder: Path) -> tuple[Editor, Path]:
    file = folder / "a.xml"
    file.write_text(TREE)
    editor = Editor(desktop, folder, "a.xml")
    editor.go("Down", "Act")
    editor.fill("speed", "1234.75")
    editor.press("Return")
    editor.expect_node("Act", "1234.75")
    # A step makes the editor spell a number itself.
    editor.fill("reach", "0.25")
    editor.press("Up")
    editor.wait("the step", lambda: "reach" in (words := editor.cursor.description) and "0.25" not in words)
    editor.press("ctrl+s")
    editor.expect_title("a.xml")
    return editor, file


def edit_level(desktop: Desktop, folder: Path) -> tuple[Editor, Path]:
    editor = Panels(desktop, folder, MISSION)
    editor.drag_place((5, 4), (6.5, 4.5))
    editor.expect_saved('position="6.5 4.5 0"')
    editor.click_place((2, 3))
    field = editor.find("spin button", "range", editor.inspector)
    editor.fill("range", "1234.25")
    editor.press("Return")
    editor.expect_saved('value="1234.25"')
    editor.turn_wheel(field, "1234.88")
    editor.close_popup("Return")
    editor.expect_saved('value="1234.88"')
    return editor, folder / "raid.brick.xml"


def saved_in_both(
    edit: Callable[[Desktop, Path], tuple[Editor, Path]], desktop: Desktop, folder: Path
) -> str:
    saved = []
    for variables in ({}, german()):
        desktop.environment.update(variables)
        editor, file = edit(desktop, folder)
        expect(NAME in Path(f"/proc/{editor.process.pid}/maps").read_text(), bool(variables))
        editor.quit()
        desktop.watched = None
        saved.append(file.read_bytes())
    expect(saved[1], saved[0])
    return saved[0].decode()


def test_saves_the_same_tree(desktop: Desktop, folder: Path) -> None:
    saved = saved_in_both(edit_tree, desktop, folder)
    expect(saved, TREE.replace("1.5", "1234.75").replace("0.5", "1.25"))


def test_saves_the_same_level(desktop: Desktop, folder: Path) -> None:
    saved_in_both(edit_level, desktop, folder)


if __name__ == "__main__":
    sys.exit(main(globals()))
