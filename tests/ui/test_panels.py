"""Works the level's inspector and panels in the real window. Prints TAP."""

import math
import sys
from pathlib import Path

from desktop import Accessible, Desktop
from driver import Point
from hands import popups
from level import LevelEditor
from test_window import expect, main

TOWN = """<brick format="1" layer="location">
  <type name="Cat"><property name="route" type="entity[]"/></type>
  <block id="floor" vertices="0 0, 8 0, 8 6, 0 6" bottom="-0.2" top="0"/>
  <entity id="hall" name="&lt;b>Hall &amp; co"/>
  <entity id="lamp" type="Light" parent="hall" position="2 3 2"/>
  <entity id="gate" type="Door" parent="hall" position="6 1 0"/>
</brick>
"""
MISSION = """<brick format="1">
  <uses href="town.brick.xml"/>
  <entity id="tom" type="Cat" position="5 4 0"/>
</brick>
"""


class Panels(LevelEditor):
    def __init__(self, desktop: Desktop, folder: Path, mission: str, dark: bool = False) -> None:
        (folder / "town.brick.xml").write_text(TOWN)
        (folder / "raid.brick.xml").write_text(mission)
        super().__init__(desktop, folder, "raid.brick.xml", dark=dark)
        self.inspector = self.find("widget", "Level Inspector")

    def tab(self, name: str) -> None:
        self.click("tab", name)

    def popup(self) -> Point | None:
        """The middle of the one that is open."""
        for window in self.desktop.xdotool(*popups(self)).split():
            lines = self.desktop.xdotool("getwindowgeometry", "--shell", window).split()
            at = {key: int(value) for key, value in (line.split("=") for line in lines)}
            if at["WIDTH"] < 600 and at["HEIGHT"] > 70:
                return at["X"] + at["WIDTH"] // 2, at["Y"] + at["HEIGHT"] // 2
        return None

    def close_popup(self, *keys: str) -> None:
        self.press(*keys)
        self.wait("the popup to close", lambda: not self.popup())

    def search_and_pick(self, button: str, words: str, within: Accessible) -> None:
        self.click("button", button, within)
        self.wait("the popup", self.popup)
        self.type(words)
        self.close_popup("Return")

    def expect_saved(self, *parts: str, without: str = "<none>") -> None:
        file = self.folder / "raid.brick.xml"
        self.press("ctrl+s")
        self.wait(
            f"{parts} and no “{without}” in the file",
            lambda: all(p in file.read_text() for p in parts) and without not in file.read_text(),
        )

    def turn_wheel(self, field: Accessible, wanted: str) -> None:
        """Once around, from the ring of 0.1, drifting outward."""
        self.press("alt+Down")
        x, y = self.wait("the wheel", self.popup)
        box = self.find("group", "Wheel of range", self.inspector)
        dial = self.find("slider", "Number Wheel", box)
        self.wait("the wheel's layout", lambda: dial.bounds[2])
        y += dial.bounds[1] + dial.bounds[3] // 2 - box.bounds[1] - box.bounds[3] // 2
        moves: list[object] = ["mousemove", x + 64, y, "mousedown", 1]
        for step in range(1, 9):
            angle, radius = step * math.pi / 4, 64 + 5 * step
            moves += ["mousemove", x + round(radius * math.cos(angle)), y + round(radius * math.sin(angle))]
        self.desktop.xdotool(*moves, "mouseup", 1)
        self.wait(f"the wheel to give {wanted}", lambda: field.text == wanted)


def test_inspects_and_turns_the_wheel(desktop: Desktop, folder: Path) -> None:
    editor = Panels(desktop, folder, MISSION)
    editor.click_place((2, 3))
    field = editor.find("spin button", "range", editor.inspector)
    editor.click_at(editor.middle(field))
    editor.turn_wheel(field, "8.63")
    editor.screenshot("panels-wheel")
    editor.close_popup("Escape")
    editor.wait("Escape to restore", lambda: field.text == "8")
    expect(editor.find("button", "Undo").has("sensitive"), False)

    editor.turn_wheel(field, "8.63")
    editor.close_popup("Up", "Right", "Return")
    editor.wait("the wheel to close", lambda: field.text == "9.63" and field.has("focused"))
    editor.expect_saved('<override entity="lamp" property="range" value="9.63"/>')
    editor.press("ctrl+z")
    editor.expect_saved(MISSION)

    editor.fill("color", "gold")
    editor.expect_label("Overridden by raid")
    editor.screenshot("panels-override")
    editor.click("button", "Revert color", editor.inspector)
    editor.search_and_pick("Add Wire", "gate.opened toggle", editor.inspector)
    editor.expect_saved('<connect from="gate" event="Opened" to="lamp" input="Toggle"/>', without="gold")
    editor.click_place((5, 4))
    editor.search_and_pick("Add to route", "lamp", editor.inspector)
    editor.expect_saved('<property name="route" value="lamp"/>')
    editor.quit()
    expect((folder / "town.brick.xml").read_text(), TOWN)


def test_works_in_bricks(desktop: Desktop, folder: Path) -> None:
    broken = MISSION.replace("</brick>", '  <delete entity="ghost"/>\n</brick>')
    editor = Panels(desktop, folder, broken, dark=True)
    editor.find("tab", "Scene Issues (1)")
    editor.click("button", "Fix All")
    editor.expect_saved(without="ghost")

    editor.tab("Scene")
    tree = editor.find("list", "Scene Tree")
    hall = editor.find("list item", "<b>Hall & co", tree)
    editor.click_at(editor.middle(editor.find("list item", "tom", tree)))
    editor.search_and_pick("Put Under", "hall", editor.window)
    editor.expect_saved('parent="hall"')
    editor.click_at(editor.middle(hall))
    editor.press("Right", "Delete")
    lamp = editor.find("list item", "lamp", tree)
    editor.wait("the delete to show", lambda: "Deleted by raid" in lamp.description)

    editor.tab("Bricks")
    bricks = editor.find("group", "Brick View")
    editor.search_and_pick("New Brick", "extra", bricks)
    editor.expect_saved('<uses href="extra.brick.xml"/>', '<delete entity="lamp"/>')
    editor.tab("Brick Graph")
    graph = editor.find("image", "Brick Graph")
    editor.wait("the graph", lambda: graph.description.startswith("extra, the active brick"))
    editor.screenshot("panels-bricks")
    editor.click_at(editor.middle(graph, down=0.02))
    editor.press("Up", "Return")
    editor.wait("raid", lambda: graph.description.startswith("raid, the active brick"))
    editor.click("button", "Stop Using extra", bricks)
    editor.search_and_pick("Load Brick", "extra", bricks)
    switch = editor.find("switch", "extra", bricks)
    editor.click_at(editor.middle(switch))
    row = editor.find("button", "Edit in extra", bricks)
    editor.wait("the brick to go off", lambda: row.description == "Off")
    editor.expect_saved(without="extra")
    editor.quit()


if __name__ == "__main__":
    sys.exit(main(globals()))
