"""Drives the real window with real pointer and key events. Prints TAP.

Arguments name the tests to run; the default is all. Screenshots go to tests/ui/screenshots in the
build folder.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from desktop import Desktop, Failure
from driver import Editor


def expect(actual: object, wanted: object) -> None:
    if actual != wanted:
        raise Failure(f"expected {wanted!r}, but got {actual!r}")


def brickwork(folder: Path, *arguments: str) -> str:
    command = [os.environ["BW_COMMAND"], *arguments]
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=True).stdout


def outline(element: ElementTree.Element) -> str:
    """The element on one line, without its ids."""
    ports = "".join(f" {key}={value}" for key, value in element.items() if key != "_id")
    children = "".join(" " + outline(child) for child in element)
    return f"({element.tag}{ports}{children})"


def declare(editor: Editor) -> None:
    editor.click("tab", "Declarations")
    editor.click("button", "Add Variable")
    editor.find("list item", "variable")
    editor.type("health")
    editor.fill("Value", "100")

    editor.click("button", "Add Action")
    editor.find("list item", "Action")
    editor.type("Flee")
    editor.click("button", "Add Input")
    editor.find("spin button", "Default")
    editor.type("speed")
    editor.fill("Default", "1.5")
    editor.screenshot("declaring")
    editor.click("list item", "Main", editor.find("list", "Declarations"))
    editor.expect_node("Main")
    editor.click("tab", "Nodes")


def draw(editor: Editor) -> None:
    # By click, and by typing.
    editor.click("list item", "Selector")
    editor.expect_node("Selector", "under “Main”")
    editor.add("Sequence", "1 of 1 under “Selector”")
    editor.add("Wait", "1 of 1 under “Sequence”")
    editor.add("Log", "2 of 2 under “Sequence”")
    editor.press("Return")
    editor.type("<b>calm</b> & {health}")
    editor.press("Return")
    editor.expect_node("Log", "<b>calm</b> & {health}")

    # Reordering by keys; deleting, and taking it back.
    editor.press("alt+Left")
    editor.expect_node("Log", "1 of 2")
    editor.press("Delete")
    editor.expect_node("Wait", "1 of 1")
    editor.press("ctrl+z")
    editor.expect_node("Log", "1 of 2", "calm")
    editor.add("Fail", "2 of 3")
    editor.press("Delete")
    editor.expect_node("Wait", "2 of 2")

    # Dragged from the palette onto nothing, a node is parked until it is wired.
    start = editor.middle(editor.find("list item", "If"))
    editor.drag(start, editor.middle(editor.canvas, down=0.45, across=0.85), "Park here")
    editor.expect_node("If", "Parked")
    editor.add("Flee", "under “If”")
    editor.fill("speed", "4")
    editor.press("Return")
    editor.go("Right", "If")
    guard = editor.middle(editor.cursor)
    editor.go("Down", "Selector")
    editor.drag(editor.middle(editor.cursor, down=1), guard, "Wire to “If”")
    editor.expect_node("If", "2 of 2 under “Selector”")

    # Reordering by pointer.
    guard = editor.middle(editor.cursor)
    editor.go("Down Down", "Sequence")
    editor.drag(guard, editor.middle(editor.cursor, across=-0.1), "Put before “Sequence”")
    editor.expect_node("If", "1 of 2 under “Selector”")


def mend(editor: Editor) -> None:
    editor.expect_problem("test")
    editor.fill("test", "helth < 25")
    editor.expect_problem("helth")
    editor.expect_node("If", "helth < 25", "“helth”")
    editor.click("button", "Run")
    editor.expect_label("Fix the errors")
    editor.screenshot("error")
    editor.fill("test", "health < 25")
    editor.expect_no_problems()
    editor.expect_node("If", "health < 25")
    editor.choose("abort", "End")
    editor.expect_node("If", "aborts both")


def watch(editor: Editor) -> None:
    editor.click("button", "Run")
    editor.expect_log("<b>calm</b> & 100")
    editor.expect_node("If", "failure")
    editor.press("F6")
    editor.expect_label("Paused at tick")

    # The guard fires on the very next tick.
    editor.fill("health", "10")
    editor.press("Return", "F7")
    editor.expect_node("If", "running")
    editor.go("Down Down Down", "Flee", "running")
    editor.screenshot("running")
    editor.choose("Flee", "Home Down")
    editor.press("F7")
    editor.expect_node("Flee", "failure")
    editor.click("button", "Stop")
    editor.wait("statuses to go", lambda: "failure" not in editor.cursor.description)


def test_draws_a_tree_that_the_command_line_runs(desktop: Desktop, folder: Path) -> None:
    editor = Editor(desktop, folder)
    editor.screenshot("empty")
    declare(editor)
    draw(editor)
    mend(editor)
    watch(editor)
    editor.expect_title("• Untitled.xml")
    editor.press("ctrl+s")
    editor.choose_file("drawn.xml")
    editor.expect_title("drawn.xml")
    editor.focus_main_window()
    editor.quit()

    root = ElementTree.parse(folder / "drawn.xml").getroot()
    expect(
        [outline(declaration) for declaration in root],
        [
            "(var name=health type=float value=100)",
            "(action name=Flee (in name=speed type=float default=1.5))",
            "(tree name=Main (Selector (If test=health < 25 abort=both (Flee speed=4))"
            " (Sequence (Log text=<b>calm</b> & {health}) (Wait seconds=1))))",
        ],
    )
    expect(len({node.get("_id") for node in root.iter()} - {None}), 6)
    brickwork(folder, "compile", "drawn.xml", "-o", "drawn.bwc")
    for file in ("drawn.xml", "drawn.bwc"):
        expect(
            brickwork(folder, "run", file, "--ticks", "3", "--dt", "0.5"),
            "[0.5 s] <b>calm</b> & 100\nMain after 3 ticks (1.5 s): success\n",
        )


def test_works_across_trees(desktop: Desktop, folder: Path) -> None:
    (folder / "two.xml").write_text(
        '<brickwork format="1"><var name="rest" type="float" value="1"/>'
        '<tree name="Main"><Sequence><Wait seconds="1"/><Succeed/></Sequence></tree></brickwork>'
    )
    editor = Editor(desktop, folder, "two.xml")
    editor.go("Down Down", "Wait")
    editor.click("button", "Suggestions for seconds")
    editor.find("menu item", "{rest}")
    editor.press("Return")
    editor.expect_node("Wait", "{rest}")

    # From the context menu, into a new tree, which the first then calls.
    editor.click_at(editor.middle(editor.cursor), button=3)
    editor.find("menu item", "Cut")
    editor.screenshot("menu")
    editor.press("t")
    editor.expect_node("Succeed", "1 of 1")
    editor.press("ctrl+t")
    editor.expect_node("Tree")
    editor.type("Rest")
    editor.press("Return", "ctrl+v")
    editor.expect_node("Wait", "under “Rest”")
    editor.type("Loop")
    editor.press("shift+Return")
    editor.expect_node("Loop", "under “Rest”")
    editor.choose("Tree", "Home")
    editor.expect_node("Main")
    editor.click_at(editor.middle(editor.cursor))
    editor.add("Rest", "2 of 2")
    editor.press("F12")
    editor.expect_node("Rest", "Top")
    editor.expect_no_problems()
    editor.press("ctrl+s")
    editor.expect_title("two.xml")

    # With no tree left, nothing is there to act on.
    editor.click("button", "Delete")
    editor.expect_problem("Rest")
    editor.click("button", "Delete")
    editor.wait("Run to turn off", lambda: not editor.find("button", "Run").has("sensitive"))
    editor.press("F5", "Down", "Return", "Delete", "ctrl+9", "ctrl+z")
    editor.expect_node("Main")
    editor.press("ctrl+q")
    editor.dialog("Save Changes?")
    editor.press("alt+d")
    editor.finish()
    expect(
        [outline(tree) for tree in ElementTree.parse(folder / "two.xml").iter("tree")],
        [
            "(tree name=Main (Sequence (Succeed) (Rest)))",
            "(tree name=Rest (Loop (Wait seconds={rest})))",
        ],
    )


def test_keeps_work_when_a_save_fails(desktop: Desktop, folder: Path) -> None:
    (folder / "gone").mkdir()
    editor = Editor(desktop, folder, "gone/draft.xml")
    editor.add("Check")
    editor.expect_problem("test")
    (folder / "gone").rmdir()

    editor.press("ctrl+w")
    editor.dialog("Save Changes?")
    editor.screenshot("unsaved")
    editor.press("Escape")
    editor.focus_main_window()
    editor.press("ctrl+s")
    editor.dialog("Could Not Save “draft.xml”")
    editor.screenshot("save-failed")
    editor.press("Return")
    editor.focus_main_window()
    editor.expect_title("• draft.xml")

    (folder / "gone").mkdir()
    editor.press("ctrl+q")
    editor.dialog("Save Changes?")
    editor.press("Return")
    editor.finish()

    # A draft with errors comes back whole.
    editor = Editor(desktop, folder, "gone/draft.xml")
    editor.go("Down", "Check")
    editor.expect_problem("test")
    editor.quit()


def test_converts_and_spares_a_foreign_file(desktop: Desktop, folder: Path) -> None:
    foreign = (
        '<root BTCPP_format="4"><BehaviorTree ID="Door"><Fallback>'
        '<IsOpen/><Push force="3"/></Fallback></BehaviorTree></root>'
    )
    (folder / "door.xml").write_text(foreign)
    editor = Editor(desktop, folder, "door.xml")
    editor.expect_label("Converted from BehaviorTree.CPP")
    editor.go("Down Down Right", "Push", "force: 3")
    editor.screenshot("converted")
    editor.press("ctrl+s")
    editor.choose_file("ours.xml")
    editor.expect_title("ours.xml")
    editor.focus_main_window()
    editor.quit()
    expect((folder / "door.xml").read_text(), foreign)
    brickwork(folder, "check", "ours.xml")


def test_says_why_a_file_cannot_open(desktop: Desktop, folder: Path) -> None:
    (folder / "bad.xml").write_text("<brickwork>\n<tree></brickwork>")
    editor = Editor(desktop, folder, "bad.xml", alone=False, welcome=True)
    editor.dialog("Line 2")
    editor.press("Return")
    editor.focus_main_window()
    editor.quit()


def test_opens_a_file_and_shows_its_faults(desktop: Desktop, folder: Path) -> None:
    name = "A <long> & winding name " * 8 + "end"
    root = ElementTree.Element("brickwork", format="1")
    ElementTree.SubElement(root, "var", name="zero", type="int")
    tree = ElementTree.SubElement(root, "tree", name=name)
    ElementTree.SubElement(tree, "Script", code="zero = 1 // zero", _label="<i>Divide")
    ElementTree.ElementTree(root).write(folder / "faulty.xml")

    editor = Editor(desktop, folder)
    width = editor.window.bounds[2]
    editor.open_file("faulty.xml")
    editor.press("F7")
    editor.expect_log("zero")
    editor.go("Down", "<i>Divide", "failure")
    editor.screenshot("fault")
    expect(editor.window.bounds[2], width)
    editor.press("Return")
    editor.type("zero = 1")
    editor.expect_label("The edit stopped the run")
    editor.press("ctrl+z")
    editor.expect_title("faulty.xml")
    editor.quit()


def test_shows_the_sample(desktop: Desktop, folder: Path) -> None:
    sample = Path(os.environ["BW_SOURCE_DIR"], "samples", "guard", "guard.xml")
    shutil.copy(sample, folder)
    for theme in ("light", "dark"):
        editor = Editor(desktop, folder, "guard.xml", dark=theme == "dark")
        editor.expect_no_problems()
        editor.press("F7", "F7")
        editor.expect_label("Paused at tick 2")
        editor.press("Down")
        editor.wait("a running root", lambda: "running" in editor.cursor.description)
        editor.screenshot(f"sample-{theme}")

        editor.choose("intruder", "End")
        editor.press("F7")
        editor.click_at(editor.middle(editor.cursor))
        editor.go("Down Down Right Down", "Confront", "running")

        before = editor.cursor.bounds
        editor.desktop.xdotool("mousemove", *editor.middle(editor.canvas))
        editor.desktop.xdotool("keydown", "ctrl", "click", 4, "keyup", "ctrl")
        editor.wait("the wheel to zoom", lambda: editor.cursor.bounds[2] > before[2])
        editor.press("ctrl+9")
        editor.wait("the tree to fit", lambda: editor.cursor.bounds == before)
        editor.press("ctrl+plus")
        editor.wait("the keys to zoom", lambda: editor.cursor.bounds[2] > before[2])
        expect(abs(editor.cursor.bounds[1] - before[1]) <= 1, True)
        editor.press("ctrl+s")
        editor.quit()
        expect((folder / "guard.xml").read_bytes(), sample.read_bytes())


def run(name: str, tests: dict[str, Any]) -> bool:
    with tempfile.TemporaryDirectory(prefix="brickwork-ui-") as temporary:
        desktop = Desktop(Path(temporary))
        folder = Path(temporary, "files")
        folder.mkdir()
        try:
            desktop.open()
            tests[name](desktop, folder)
            return True
        except Exception:
            errors = Path(temporary, "editor-errors.txt")
            # Meson keeps the last 100 lines, and a sanitizer's report can be longer.
            said = errors.read_text(errors="replace").splitlines()[:50] if errors.exists() else []
            report = "\n".join([*said, traceback.format_exc()])
            # Of a TAP test that fails, Meson shows only this stream.
            print(f"{name} failed:\n{report}", file=sys.stderr)
            if desktop.watched:
                shots = Path(os.environ["BW_BUILD_DIR"], "tests", "ui", "screenshots")
                desktop.run("import", "-silent", "-window", "root", shots / f"failed-{name}.png")
            return False
        finally:
            desktop.close()


def main(tests: dict[str, Any]) -> int:
    # So that a time limit still ends the servers.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    names = sys.argv[1:] or [name for name in tests if name.startswith("test_")]
    passed = 0
    print(f"1..{len(names)}", flush=True)
    for number, name in enumerate(names, 1):
        ok = run(name, tests)
        passed += ok
        print(f"{'ok' if ok else 'not ok'} {number} /ui/{name.removeprefix('test_')}", flush=True)
    return 0 if passed == len(names) else 1


if __name__ == "__main__":
    sys.exit(main(globals()))
