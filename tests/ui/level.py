"""Works the level editor as a person does. Places are in metres."""

import re

from desktop import Accessible
from driver import Editor, Point

Place = tuple[float, float]


class LevelEditor(Editor):
    def attach(self, window: Accessible) -> None:
        self.window = window
        self.plan = self.find("image", "Level Plan")
        self.wait("the first frame", lambda: self.plan.description and self.plan.bounds[2])
        status = self.find("group", "Status")
        self.hint, self.place = (each for each in status.walk() if each.role == "label")

    def pixel(self, place: Place) -> Point:
        numbers = re.findall(r"-?\d+\.\d+", self.plan.description)
        left, right, bottom, top = map(float, numbers)
        x, y, width, height = self.plan.bounds
        return (
            round(self.origin[0] + x + (place[0] - left) / (right - left) * width),
            round(self.origin[1] + y + (top - place[1]) / (top - bottom) * height),
        )

    def click_place(self, place: Place, button: int = 1) -> None:
        self.click_at(self.pixel(place), button)

    def expect_hint(self, words: str) -> None:
        self.wait(f"the hint “{words}”", lambda: words in self.hint.name)

    def drag_place(self, start: Place, end: Place, shot: str | None = None) -> None:
        first, last = self.pixel(start), self.pixel(end)
        middle = ((first[0] + last[0]) // 2, (first[1] + last[1]) // 2)
        self.desktop.xdotool("mousemove", *first, "mousedown", 1, "mousemove", *middle)
        self.desktop.xdotool("mousemove", *last)
        self.wait("the drag to arrive", lambda: self.place.name == f"{end[0]:g}, {end[1]:g}")
        if shot:
            self.screenshot(shot)
        self.desktop.xdotool("mouseup", 1)

    def pick(self, kind: str) -> None:
        """From the palette, by its name."""
        self.press("p")
        self.type(kind)
        self.press("Return")
        self.expect_hint("Hold Shift to place several")

    def edit_in(self, brick: str, keys: str) -> None:
        self.choose("Active Brick", keys)
        self.wait(brick, lambda: brick in self.find("combo box", "Active Brick").labels())

    def save(self) -> None:
        self.wait("a change to save", lambda: self.window.name.startswith("•"))
        self.press("ctrl+s")
        self.wait("the save", lambda: not self.window.name.startswith("•"))
