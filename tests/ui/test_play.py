"""Plays the samples, and looks at levels in 3D. Runs as test_window.py does."""

import os
import shutil
import sys
from collections import Counter
from pathlib import Path

from desktop import Accessible, Desktop
from level import LevelEditor
from test_window import expect, main


class Player(LevelEditor):
    """Starts a sample, paused. Searching the whole window is slow, and more so while each question
    waits for a frame, so it finds the parts of Play once."""

    def __init__(self, desktop: Desktop, folder: Path, path: str, dark: bool = False) -> None:
        source = Path(os.environ["BW_SOURCE_DIR"], "samples", path)
        shutil.copytree(source.parent, folder, dirs_exist_ok=True)
        super().__init__(desktop, folder, source.name, dark=dark)
        self.press("F7")
        self.wait("the panel", lambda: self.note_parts(self.window, []))

    def note_parts(self, widget: Accessible, above: list[Accessible]) -> bool:
        """True once it has met the last of them."""
        role = widget.role
        if role == "combo box" and widget.name == "Speed":
            self.bar = above[-2]
        elif role == "text box" and widget.name == "Level Log":
            self.log = widget
        elif role == "list" and widget.name == "Cast":
            self.panel = above[-1]
            return True
        return any(self.note_parts(child, [*above, widget]) for child in widget.children())

    def expect_in(self, part: Accessible, words: str) -> None:
        self.wait(f"the words “{words}”", lambda: any(words in text for text in part.labels()))

    def play_until(self, speed: str, words: str) -> None:
        button = self.find("button", "Play", self.bar)
        self.choose("Speed", speed)
        self.click_at(self.middle(button))
        self.wait(f"“{words}” in the log", lambda: words in self.log.text)
        self.press("space")
        self.wait("the pause", lambda: "Play" in button.name)


def test_sneaks_is_caught_and_tunes_the_guards(desktop: Desktop, folder: Path) -> None:
    editor = Player(desktop, folder, "stealth/heist.brick.xml")
    tuning = (folder / "tuning.xml").read_text()
    editor.expect_in(editor.bar, "0.1 s")
    editor.expect_in(editor.panel, "Player is unseen")
    editor.press("c")
    editor.expect_in(editor.panel, "Standing")
    editor.click_place((15, 6))
    editor.play_until("End Up", "has detected Player")
    editor.screenshot("play-stealth")

    editor.click("list item", "Brandt", editor.panel)
    editor.click("button", "Debug Tree", editor.panel)
    editor.find("tree item", "Sentry")
    editor.click("button", "Stop Debugging")
    editor.click("tab", "Senses")
    editor.fill("Cone “near”: Half angle (°)", "55")
    editor.press("Return", "ctrl+s")
    wider = tuning.replace('name="near" angle="30"', 'name="near" angle="55"')
    editor.wait("the saved profile", lambda: (folder / "tuning.xml").read_text() == wider)
    editor.screenshot("play-senses")
    editor.click("button", "Stop Level", editor.bar)
    editor.press("ctrl+z", "ctrl+s")
    editor.wait("the first profile", lambda: (folder / "tuning.xml").read_text() == tuning)
    editor.quit()


def test_gives_an_order(desktop: Desktop, folder: Path) -> None:
    editor = Player(desktop, folder, "household/household.brick.xml", dark=True)
    editor.click("list item", "Cleo", editor.panel)
    editor.click_place((1.2, 9.3))
    order = editor.find("button", "Cleo: Sleep", editor.bar)
    editor.wait("the menu’s focus", lambda: order.has("focused"))
    editor.press("Return")
    editor.find("button", "Cancel Sleep", editor.panel)
    editor.play_until("End", 'Cleo starts "Sleep" (Bed 1)')
    editor.screenshot("play-household")
    editor.click("button", "Both")
    editor.find("label", "No 3D Preview")
    editor.screenshot("preview-without-opengl")
    editor.quit()


def count_colors(editor: LevelEditor, view: Accessible) -> Counter[str]:
    """The pixels of each kind, of those that are plainly of one."""
    x, y, width, height = view.bounds
    crop = f"{width}x{height}+{editor.origin[0] + x}+{editor.origin[1] + y}"
    file = editor.desktop.folder / "view.rgb"
    editor.desktop.run("import", "-silent", "-window", "root", "-crop", crop, "-depth", 8, file)
    data = file.read_bytes()
    kinds = {(1, 0, 0): "red", (0, 1, 0): "green", (0, 0, 1): "blue", (1, 0, 1): "magenta"}
    pixels = Counter(zip(data[0::3], data[1::3], data[2::3]))
    found: Counter[str] = Counter()
    for pixel, count in pixels.items():
        found["selection"] += count * (pixel == (255, 153, 26))
        if all(part < 30 or part > 110 for part in pixel):
            found[kinds.get(tuple(int(part > 110) for part in pixel), "other")] += count
    return found


def test_previews_in_3d(desktop: Desktop, folder: Path) -> None:
    # The wall's front shows 0.25 to 0.75 of stripes that are blue, red, green and blue.
    stripes = [f"xc:{color}" for color in ("blue", "red", "lime", "blue")]
    desktop.run("convert", "-size", "64x64", *stripes, "+append", folder / "stripes.png")
    (folder / "a.brick.xml").write_text(
        """<brick format="1" layer="location">
  <block id="wall" vertices="0 0, 4 0, 4 0.3, 0 0.3" top="3">
    <surface side="1" texture="stripes.png" scale="8" offset="0.25 0"/>
  </block>
  <block id="lost" position="5 0 0" vertices="0 0, 1 0, 1 1, 0 1" texture="lost.png"/>
</brick>"""
    )
    editor = LevelEditor(desktop, folder, "a.brick.xml", opengl=True)
    editor.click("button", "3D")
    view = editor.find("image", "3D Preview")
    editor.wait("the preview’s layout", lambda: view.bounds[2] > 400)
    editor.wait("a placeholder", lambda: count_colors(editor, view)["magenta"] > 500)
    colors = count_colors(editor, view)
    expect((colors["red"] > 2000, colors["green"] > 2000, colors["blue"] < 1000), (True,) * 3)

    editor.click_at(editor.middle(view, across=0.35))
    editor.wait("the outline", lambda: count_colors(editor, view)["selection"] > 200)
    editor.screenshot("preview")
    editor.press("ctrl+w")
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
