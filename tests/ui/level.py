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
