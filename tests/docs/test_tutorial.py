"""Takes the tutorial's steps in the real window, which must give the file that it shows."""

import sys
from pathlib import Path
from xml.etree import ElementTree

SOURCE = Path(__file__).resolve().parents[2]
sys.path.append(str(SOURCE / "tests" / "ui"))

from desktop import Desktop
from driver import Editor
from pages import Page
from test_window import expect, main, outline


def declare(editor: Editor) -> None:
    form = editor.find("form", "Inspector")

    def name_it(stem: str, name: str) -> None:
        """What was just added has the focus on its name."""
        editor.wait(stem, lambda: any(e.text == stem for e in form.walk() if e.role == "text box"))
        editor.type(name)

    def top_of(title: str) -> int:
        label = editor.find("label", title, form)
        editor.desktop.settle()
        return label.bounds[1]

    editor.click("text box", "Name", form)
    editor.press("ctrl+a")
    editor.type("Guard")
    editor.click("tab", "Declarations")
    declarations = editor.find("list", "Declarations")
    editor.click("button", "Add Variable", declarations)
    name_it("variable", "alarm\tbool")
    editor.click("switch", "Used by the Game", form)
    editor.click("button", "Add Action", declarations)
    name_it("Action", "WalkTo")
    top = top_of("Action")
    editor.click("button", "Add Input", form)
    name_it("port", "x\tint")

    # That form is long enough to have scrolled, and the next starts at its title all the same.
    editor.click("list item", "alarm", declarations)
    expect(top_of("Variable"), top)
    editor.click("list item", "Guard", declarations)
    editor.expect_node("Guard")


def draw(editor: Editor) -> None:
    def add(name: str, place: str, fields: str = "") -> None:
        editor.add(name, place)
        if fields:
            editor.press("Return")
            editor.type(fields)
            editor.press("Escape")

    editor.click_at(editor.middle(editor.cursor))
    add("Selector", "under “Guard”")
    add("If", "under “Selector”", "alarm\t\tboth")
    add("Sequence", "under “If”")
    add("Log", "1 of 1", "Who goes there?")
    add("Wait", "2 of 2", "5")
    editor.go("Down", "Selector")
    add("Sequence", "2 of 2")
    add("WalkTo", "1 of 1", "3")
    add("WalkTo", "2 of 2", "0")


def test_follows_the_tutorial(desktop: Desktop, folder: Path) -> None:
    editor = Editor(desktop, folder, "guard.xml")
    declare(editor)
    draw(editor)
    editor.expect_node("WalkTo", "x: 0")
    editor.expect_no_problems()
    editor.press("ctrl+s")
    editor.expect_title("guard.xml")

    shown = next(b for b in Page(SOURCE / "docs/tutorial.md").blocks if b.mark == "file guard.xml")
    saved = ElementTree.parse(folder / "guard.xml").getroot()
    expect(outline(saved), outline(ElementTree.fromstring(shown.text)))

    editor.press("F5")
    editor.click("switch", "alarm")
    editor.expect_log("Who goes there?")
    editor.quit()


if __name__ == "__main__":
    sys.exit(main(globals()))
