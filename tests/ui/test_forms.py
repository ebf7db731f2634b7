"""Builds whole scripts in the real window, and works each kind of control. Prints TAP."""

import sys
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

from desktop import Accessible, Desktop
from driver import Editor
from hands import Keys, Pointer
from test_window import brickwork, expect, main, outline

TESTS = """<brickwork format="1">
  <import href="drawn.xml"/>
  <test name="patrols until it hears something" tree="Main" dt="1">
    <mock node="MoveTo" returns="success running"/>
    <tick status="running" calls="MoveTo:success"/>
    <tick status="success" calls=""/>
    <tick status="running" calls="MoveTo:running"/>
    <raise event="Noise" where="1 2 3"/>
    <tick status="running" calls="MoveTo:halted MoveTo:running"/>
    <expect test="prey == vec3(1, 2, 3)"/>
  </test>
  <test name="hears its own noise" tree="Level" dt="1">
    <tick status="running"/>
    <expect test="alert and prey == vec3(0, 0, 7)"/>
    <tick status="success"/>
  </test>
</brickwork>
"""

KINDS = """<brickwork format="1">
  <enum name="Mood" values="calm wary"/>
  <action name="Act" doc="Has a port of each kind.">
    <in name="speed" type="float"/><in name="at" type="vec3"/><in name="loud" type="bool"/>
    <in name="mood" type="Mood" default="calm"/><in name="stops" type="int[]"/>
    <in name="who" type="entity"/><out name="gone" type="float"/>
  </action>
  <var name="health" type="float" value="100" host="true"/>
  <tree name="Main">
    <var name="post" type="vec3" value="4 2 0" host="true"/>
    <If test="health &lt; 25">
      <Act speed="0.123456789" at="1e3 2.50  0x10" loud="True" stops="1 0x10" who="self"/>
    </If>
  </tree>
</brickwork>
"""


def build(hands: Keys | Pointer) -> None:
    editor = hands.editor
    hands.declare("Action", "MoveTo")
    hands.add_input("Add Input", "target")
    hands.choose("Type", "vec3")
    hands.declare("Event", "Noise")
    hands.add_input("Add Field", "where")
    hands.choose("Type", "vec3")
    for name, type_name in (("alert", "bool"), ("prey", "vec3")):
        hands.add_agent_variable(name)
        hands.choose("Type", type_name)

    # The chase, and then the patrol that it interrupts.
    hands.select_tree("Main")
    hands.add_node("If", "under “Main”")
    hands.reach(hands.control("test", "text box"))
    hands.complete("ale", "alert")
    editor.expect_node("If", "alert")
    hands.choose("abort", "both")
    hands.add_node("MoveTo", "under “If”")
    hands.use_variable("target", "prey")
    editor.expect_node("MoveTo", "{prey}")
    hands.select_tree("Main")
    hands.add_node("Selector", "under “Main”")
    hands.add_node("Sequence", "2 of 2")
    hands.add_node("MoveTo", "under “Sequence”")
    hands.fill("target x", "4")
    hands.add_node("Wait", "2 of 2")

    hands.declare("Tree", "Hear")
    hands.choose("On Event", "Noise")
    hands.add_node("Script", "under “Hear”")
    hands.fill("code", "alert = true; prey = where")

    hands.declare("Tree", "Level")
    hands.add_node("Sequence", "under “Level”")
    hands.add_node("Raise", "1 of 1")
    hands.choose("event", "Noise")
    hands.fill("where z", "7")
    hands.add_node("WaitFor", "2 of 2")
    hands.choose("event", "Noise")
    hands.fill("test", "where.z > 5")
    editor.expect_no_problems()
    editor.screenshot(f"built-by-{type(hands).__name__.lower()}")
    hands.save()
    editor.expect_title("drawn.xml")
    editor.quit()

    root = ElementTree.parse(editor.folder / "drawn.xml").getroot()
    expect(
        [outline(tree) for tree in root.iter("tree")],
        [
            "(tree name=Main (Selector (If test=alert abort=both (MoveTo target={prey}))"
            " (Sequence (MoveTo target=4 0 0) (Wait seconds=1))))",
            "(tree name=Hear on=Noise (Script code=alert = true; prey = where))",
            "(tree name=Level (Sequence (Raise event=Noise where=0 0 7)"
            " (WaitFor event=Noise test=where.z > 5)))",
        ],
    )
    (editor.folder / "drawn.test.xml").write_text(TESTS)
    report = brickwork(editor.folder, "test", "drawn.test.xml")
    expect(report.splitlines()[-1], "2 passed, 0 failed")


def test_builds_a_guard_and_a_script_by_pointer(desktop: Desktop, folder: Path) -> None:
    build(Pointer(Editor(desktop, folder, "drawn.xml")))


def test_builds_a_guard_and_a_script_by_keys(desktop: Desktop, folder: Path) -> None:
    build(Keys(Editor(desktop, folder, "drawn.xml")))


def expect_names(editor: Editor) -> None:
    """Of all that can be worked and is shown."""
    roles = {"button", "toggle button", "check box", "switch", "combo box", "spin button"}
    roles |= {"text box", "search box", "tab", "list", "tree", "menu item", "slider"}
    controls = [(role, each) for each in editor.window.walk() if (role := each.role) in roles]
    expect(len(controls) > 20, True)
    expect([(role, each.bounds) for role, each in controls if not each.name.strip()], [])


def test_names_controls_and_spares_untouched_values(desktop: Desktop, folder: Path) -> None:
    (folder / "kinds.xml").write_text(KINDS)
    editor = Editor(desktop, folder, "kinds.xml", dark=True)
    hands = Keys(editor)
    editor.go("Down Down", "Act")
    hands.reach(hands.control("Disabled", "check box", "switch"))
    expect(editor.window.name, "kinds.xml")
    expect_names(editor)

    hands.leave()
    hands.reach(hands.control("at y", "spin button"))
    editor.press("Up")
    editor.screenshot("controls-dark")
    hands.reach(hands.control("loud", "check box", "switch"))
    editor.press("space")
    hands.reach(hands.control("Add to stops", "button"))
    editor.press("space")
    hands.fill("stops 3", "9")
    hands.reach(editor.find("button", "Suggestions for gone", hands.form))
    hands.open_menu("space")
    editor.screenshot("sources-dark")
    editor.press("t")
    editor.find("list item", "gone", editor.find("list", "Blackboard"))

    hands.leave()
    editor.go("Down", "If")
    hands.fill("test", "helth < max(1, he")
    editor.find("list item", "health", hands.form)
    editor.screenshot("completion-dark")
    editor.press("Tab")
    editor.type(")")
    editor.expect_label("No variable is named “helth”")
    editor.screenshot("mistake-dark")
    hands.select_tree("Main")
    editor.click("tab", "Declarations")
    editor.find("list", "Declarations")
    expect_names(editor)
    editor.screenshot("declarations-dark")
    hands.save()
    editor.expect_title("kinds.xml")
    editor.quit()
    expect(
        outline(ElementTree.parse(folder / "kinds.xml").getroot()[-1][-1]),
        "(If test=helth < max(1, health) (Act speed=0.123456789 at=1e3 3.5 0x10 loud=false"
        " stops=1 0x10 9 who=self gone={gone}))",
    )


def test_flips_and_removes_by_menu(desktop: Desktop, folder: Path) -> None:
    (folder / "kinds.xml").write_text(KINDS)
    editor = Editor(desktop, folder, "kinds.xml")
    hands = Pointer(editor)

    def menu(
        name: str, item: str, effect: Callable[[], object], within: Accessible = hands.form
    ) -> None:
        hands.pick_in_menu(editor.find("button", name, within), item, effect)

    editor.go("Down Down", "Act")
    menu("Suggestions for speed", "Expression", lambda: hands.field_with("{0.123456789}"))
    editor.type("health}")
    editor.expect_node("Act", "{health}")
    menu("Suggestions for speed", "Fixed Value", lambda: not hands.field_with("{health}"))
    expect(hands.control("speed", "spin button").text, "0")
    board = editor.find("list", "Blackboard")
    menu("Menu for post", "Remove", lambda: not board.search("list item", "post"), board)

    hands.click_row("Mood", hands.declarations)
    hands.press(hands.control("Add to Values", "button"))
    hands.fill("Values 3", "angry")
    hands.press(hands.control("Move Values 3 Up", "button"))
    editor.screenshot("enum")
    hands.click_row("Act", hands.declarations)
    menu("Menu for Input", "Remove", lambda: not hands.field_with("speed"))
    hands.save()
    editor.expect_title("kinds.xml")
    editor.quit()
    enum, action, _, tree = ElementTree.parse(folder / "kinds.xml").getroot()
    expect(enum.get("values"), "calm angry wary")
    expect([action[0].get("name"), tree[0].tag], ["at", "If"])


if __name__ == "__main__":
    sys.exit(main(globals()))
