"""Plays the samples, and looks at levels in 3D. Runs as test_window.py does."""

import os
import shutil
import sys
from pathlib import Path

from desktop import Desktop
from level import LevelEditor
from test_window import expect, main


def open_sample(desktop: Desktop, folder: Path, path: str, **options: bool) -> LevelEditor:
    source = Path(os.environ["BW_SOURCE_DIR"], "samples", path)
    shutil.copytree(source.parent, folder, dirs_exist_ok=True)
    return LevelEditor(desktop, folder, source.name, **options)


def expect_log(editor: LevelEditor, words: str) -> None:
    log = editor.find("text box", "Level Log")
    editor.wait(f"“{words}” in the log", lambda: words in log.text)


def test_sneaks_is_caught_and_tunes_the_guards(desktop: Desktop, folder: Path) -> None:
    editor = open_sample(desktop, folder, "stealth/heist.brick.xml")
    tuning = (folder / "tuning.xml").read_text()
    editor.press("F7")
    editor.expect_label("0.1 s")
    editor.expect_label("Player is unseen")
    editor.press("c")
    editor.expect_label("Standing")
    editor.choose("Speed", "End Up")
    editor.click_place((15, 6))
    editor.click("button", "Play")
    expect_log(editor, "has detected Player")
    editor.press("space")
    editor.find("button", "Play")
    editor.screenshot("play-stealth")

    editor.click("list item", "Brandt")
    editor.click("button", "Watch Tree")
    canvas = editor.find("tree", "Tree Canvas")
    editor.press("F7")
    editor.wait("the guard’s tree", lambda: canvas.search("tree item", "Sentry"))

    editor.click("tab", "Senses")
    editor.fill("Cone “near”: Half angle (°)", "55")
    editor.press("Return", "ctrl+s")
    wider = tuning.replace('name="near" angle="30"', 'name="near" angle="55"')
    editor.wait("the saved profile", lambda: (folder / "tuning.xml").read_text() == wider)
    editor.screenshot("play-senses")
    editor.click("button", "Stop Level")
    editor.press("ctrl+z", "ctrl+s")
    editor.wait("the first profile", lambda: (folder / "tuning.xml").read_text() == tuning)
    editor.quit()


def test_gives_an_order(desktop: Desktop, folder: Path) -> None:
    editor = open_sample(desktop, folder, "household/household.brick.xml", dark=True)
    editor.press("F7")
    editor.click("list item", "Cleo")
    editor.expect_label("Posture: stand")
    editor.click_place((1.2, 9.3))
    order = editor.find("button", "Cleo: Sleep")
    editor.wait("the menu's focus", lambda: order.has("focused"))
    editor.press("Return")
    editor.find("button", "Cancel Sleep")
    editor.choose("Speed", "End")
    editor.press("F5")
    expect_log(editor, 'Cleo starts "Sleep" (Bed 1)')
    editor.screenshot("play-household")
    editor.quit()


def test_imports_a_map_and_exports_it(desktop: Desktop, folder: Path) -> None:
    (folder / "town.tmx").write_text(
        '<map tilewidth="32"><objectgroup name="Walls">'
        '<object name="wall" x="64" y="32" width="96" height="32"/></objectgroup></map>'
    )
    editor = LevelEditor(desktop, folder, "town.tmx")
    editor.expect_title("• town.brick.xml")
    editor.press("ctrl+s")
    editor.expect_title("town.brick.xml")
    expect('position="2 -1 0"' in (folder / "town.brick.xml").read_text(), True)
    editor.press("F10")
    editor.find("menu item", "Export Level…")
    editor.press("x")
    editor.choose_file("plan.svg")
    editor.wait("the plan", (folder / "plan.svg").exists)
    expect("200,200 500,200 500,100 200,100" in (folder / "plan.svg").read_text(), True)
    editor.focus_main_window()
    editor.quit()


if __name__ == "__main__":
    sys.exit(main(globals()))
