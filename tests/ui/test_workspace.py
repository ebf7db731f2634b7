"""Projects, tabs, tests and refactoring in the real window. Runs as test_window.py does."""

import sys
from pathlib import Path

from desktop import Desktop
from driver import Editor
from test_window import brickwork, expect, main


def give_name(editor: Editor, heading: str, name: str) -> None:
    editor.dialog(heading)
    editor.type(name)
    editor.screenshot("name-" + name.lower())
    editor.press("Return")
    editor.focus_main_window()


def test_refactors_across_files(desktop: Desktop, folder: Path) -> None:
    brickwork(folder, "new", ".")
    editor = Editor(desktop, folder, ".")
    editor.go("Down Down Down", "Go home")
    editor.press("F2")
    editor.dialog("Rename Which?")
    editor.press("Return")
    give_name(editor, "Rename “MoveTo”", "Walk")
    editor.expect_label("• game.xml")
    editor.press("ctrl+z")
    editor.wait("all files to be clean", lambda: "•" not in "".join(editor.window.labels()))
    editor.press("ctrl+shift+z", "shift+F12")
    editor.dialog("Find the Uses of Which?")
    editor.press("Return")
    editor.focus_main_window()
    editor.expect_label("Declares “Walk”")
    editor.screenshot("uses")
    editor.press("Return")
    editor.expect_title("• game.xml")
    editor.press("ctrl+p")
    editor.type("main.xml")
    editor.press("Return")
    editor.expect_title("• main.xml")
    editor.attach(editor.window)
    editor.go("Down Down Right", "Patrol")
    editor.press("ctrl+alt+m")
    give_name(editor, "Extract as a Tree", "Round")
    editor.expect_node("Round")
    editor.press("ctrl+alt+n")
    editor.expect_node("Patrol")
    editor.press("ctrl+q")
    editor.dialog("main.test.xml")
    editor.press("Return")
    editor.finish()
    expect(brickwork(folder, "test", "."), "2 passed, 0 failed\n")
    expect([path.name for path in folder.iterdir() if "MoveTo" in path.read_text()], [])


def test_makes_and_records_tests_in_a_sample(desktop: Desktop, folder: Path) -> None:
    editor = Editor(desktop, folder, welcome=True, dark=True)
    editor.screenshot("welcome")
    editor.click("list item", "Guard")
    editor.expect_title("guard.xml")
    editor.attach(editor.window)
    editor.press("F7", "F7")
    editor.fill("amount of Damaged", "30")
    editor.press("Return")
    editor.expect_log("“Damaged” is raised")
    editor.press("F7")
    editor.expect_label("Paused at tick 3")
    editor.screenshot("raising")
    editor.click("button", "Record as a Test")
    editor.expect_label("1 passed, 0 failed")

    editor.press("ctrl+shift+t")
    editor.find("list item", "test 2: not run")
    editor.click("button", "Expect")
    editor.fill("That of step 2", "health == 7")
    editor.press("ctrl+shift+r")
    editor.expect_label("At this point health = 100")
    editor.click("list item", "test 2: failed")
    editor.screenshot("tests")
    editor.type("health == 100")
    editor.press("ctrl+shift+r")
    editor.expect_label("9 passed, 0 failed")
    editor.press("ctrl+s")
    editor.expect_title("guard.xml")
    editor.quit()
    copy = desktop.folder / "Brickwork Samples" / "guard"
    expect(brickwork(copy, "test", "."), "9 passed, 0 failed\n")
    expect('<expect test="health == 70"/>' in (copy / "guard.xml").read_text(), True)


if __name__ == "__main__":
    sys.exit(main(globals()))
