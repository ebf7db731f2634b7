"""Builds levels in the real window. Runs as test_window.py does."""

import sys
from pathlib import Path

from desktop import Desktop
from level import LevelEditor
from test_safety import answer, copies
from test_window import brickwork, expect, main


def expect_text(path: Path, *parts: str) -> None:
    text = path.read_text()
    expect([part for part in parts if part not in text] and text, [])


def test_builds_a_level_and_plays_it(desktop: Desktop, folder: Path) -> None:
    editor = LevelEditor(desktop, folder, ".", welcome=True)
    editor.press("ctrl+shift+l")
    editor.dialog("two bricks")
    editor.type("keep")
    editor.press("Return")
    editor.expect_title("keep-mission.brick.xml")
    editor.attach(editor.window)
    editor.focus_main_window()
    location, mission = folder / "keep.brick.xml", folder / "keep-mission.brick.xml"

    editor.click("button", "Wall")
    editor.drag_place((1, 1), (8, 8))
    editor.drag_place((8, 1), (15, 8), "level-drawing")
    editor.click("button", "Door")
    editor.click_place((8, 4))
    editor.expect_hint("door1 (Door in keep)")
    editor.click("list item", "Light")
    editor.click_place((12, 6))
    editor.click("list item", "Mesh")
    editor.click_place((11, 3))
    editor.expect_hint("mesh1")
    editor.save()
    built = location.read_bytes()
    expect_text(location, 'id="floor2"', '<entity id="door1" type="Door" position="8 4 0" rotation="90"/>')

    editor.edit_in("keep-mission", "End")
    editor.click("list item", "Guard")
    editor.drag_place((9, 3), (11, 3))
    editor.click("list item", "Target")
    editor.click_place((13, 3))
    editor.click_place((12, 6))
    editor.expect_hint("Changes become overrides")
    editor.fill("range", "12")
    editor.press("Return")
    editor.click_place((11, 3))
    editor.expect_hint("mesh1")
    editor.press("Delete")
    editor.expect_hint("is deleted by keep-mission")
    editor.save()
    editor.click_place((12, 6))
    editor.expect_hint("light1")
    editor.screenshot("level-mission")
    expect(location.read_bytes(), built)
    expect_text(
        mission,
        '<entity id="guard1" type="Guard" position="9 3 0"/>',
        '<override entity="light1" property="range" value="12"/>',
        '<delete entity="mesh1"/>',
    )
    brickwork(folder, "check", mission.name)

    # The crate stood between the two.
    editor.click("button", "Play")
    log = editor.find("text box", "Level Log")
    editor.wait("the guard to see the player", lambda: "guard1 has detected player" in log.text)
    editor.screenshot("level-played")
    editor.gtk_leaks = True  # One object of 120 bytes, which GTK makes for itself.
    editor.quit()


def test_shapes_by_pointer_and_keys_and_recovers(desktop: Desktop, folder: Path) -> None:
    path = folder / "yard.brick.xml"
    path.write_text(
        '<brick format="1">\n'
        '  <type name="Dog"><property name="route" type="entity[]"/></type>\n'
        '  <block id="ramp" vertices="0 0, 4 0, 4 2, 0 2" top="1"/>\n'
        '  <entity id="dog" type="Dog" position="12 8 0"/>\n'
        '  <entity id="mat" type="Trigger" position="9 1 0"/>\n'
        '  <entity id="lamp" type="Light" position="12 1 0"/>\n'
        "</brick>\n"
    )
    editor = LevelEditor(desktop, folder, path.name, dark=True)
    editor.click_place((1, 1))
    editor.drag_place((4, 1), (6, 1))
    editor.press("Page_Up", "Page_Up")
    editor.press("l")
    editor.drag_place((9, 1), (12, 1))
    choice = editor.find("menu item", "Entered → TurnOn")
    editor.wait("the menu’s focus", lambda: choice.has("focused"))
    editor.press("Return")
    editor.wait("the plan’s focus", lambda: editor.plan.has("focused"))

    # By keys alone, from where the pointer has left the cursor.
    editor.press("v", "Escape", "n", "n", "r")
    editor.expect_hint("first stop of its patrol")
    editor.press("shift+Up", "shift+Up", "space", "shift+Left", "space", "Return")
    editor.expect_hint("dog (Dog")
    editor.drag_place((7, -0.5), (13, 3))
    editor.expect_hint("2 entities")
    editor.press("ctrl+g", "shift+q", "ctrl+d", "Left")
    editor.expect_hint("group2")
    editor.screenshot("level-dark")

    last = b'id="group2" position="10.5 0 0"'
    editor.wait("the copy", lambda: last in copies(desktop))
    editor.process.kill()
    editor.process.wait()
    desktop.watched = None
    editor = LevelEditor(desktop, folder, path.name, alone=False)
    answer(editor, "Recover Unsaved Work?", "alt+r")
    editor.save()
    expect_text(
        path,
        'vertices="0 0, 6 0, 6 2, 0 2" top="1" rises="0 1 1 0"',
        '<entity id="waypoint2" type="Waypoint" parent="route1" position="10 5 0"/>',
        '<property name="route" value="waypoint1 waypoint2"/>',
        '<connect from="mat1" event="Entered" to="lamp1" input="TurnOn"/>',
        last.decode() + ' rotation="90"',
    )
    editor.quit()


def test_cuts_copies_and_pastes(desktop: Desktop, folder: Path) -> None:
    path = folder / "yard.brick.xml"
    path.write_text(
        '<brick format="1">\n'
        '  <entity id="lamp" type="Light" position="1 1 2"/>\n'
        '  <entity id="crate" type="Mesh" position="12 8 0"/>\n'
        "</brick>\n"
    )
    editor = LevelEditor(desktop, folder, path.name)
    editor.click_place((1, 1))
    editor.expect_hint("lamp")
    editor.press("ctrl+x")
    editor.click_place((5, 3))
    editor.press("ctrl+v")
    editor.expect_hint("lamp1")
    editor.click_place((8, 6), 3)
    editor.find("menu item", "Paste")
    editor.screenshot("level-paste")
    editor.press("p")
    editor.expect_hint("lamp2")
    editor.wait("the plan’s focus", lambda: editor.plan.has("focused"))
    editor.press("ctrl+shift+v")
    editor.expect_hint("lamp3")
    editor.save()
    places = ["5 3 2", "8 6 2", "1 1 2"]
    expect_text(path, *(f'"lamp{n}" type="Light" position="{at}"' for n, at in enumerate(places, 1)))
    expect('"lamp"' in path.read_text(), False)
    editor.quit()


if __name__ == "__main__":
    sys.exit(main(globals()))
