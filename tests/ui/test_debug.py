"""Debugs a game in another process, a recording, and Play. Runs as test_window.py does."""

import os
import re
import shutil
import sys
from pathlib import Path

from desktop import PATIENCE, Accessible, Desktop
from driver import Editor
from test_play import Player
from test_window import brickwork, expect, main

TOKEN = "open sesame"


class Debugger:
    """The debugger's parts of a window, once they show."""

    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.bar = editor.find("tool bar", "Debugger")
        self.panel = editor.find("group", "Debug")

    def expect_in(self, part: Accessible, pattern: str) -> str:
        return self.editor.wait(
            f"“{pattern}”", lambda: next((e for e in part.labels() if re.search(pattern, e)), None)
        )

    def expect_status(self, pattern: str) -> str:
        return self.expect_in(self.bar, pattern)

    def choose_agent(self, words: str) -> None:
        self.editor.press("ctrl+j")
        search = self.editor.find("search box", "Search agents", self.panel)
        self.editor.wait("the focus in the search", lambda: search.has("focused"))
        self.editor.type(words)
        self.editor.wait("the words", lambda: search.text == words)
        self.editor.screenshot("debug-agents")
        self.editor.press("Return")


def copy_moba(folder: Path) -> None:
    source = Path(os.environ["BW_SOURCE_DIR"], "samples", "moba")
    shutil.copytree(source, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("host"))


def attach(editor: Editor, asked: str, port: str, token: str) -> None:
    dialog = editor.dialog(asked)
    _, port_field, token_field = (each for each in dialog.walk() if each.role == "text box")
    editor.wait("the focus on the port", lambda: port_field.has("focused"))
    editor.type(f"{port}\t{token}")
    editor.wait("the token", lambda: len(token_field.text) == len(token))
    editor.press("Return")


def test_changes_a_running_game(desktop: Desktop, folder: Path) -> None:
    copy_moba(folder)
    output = desktop.folder / "game.txt"
    options = ["--debug", "0", "--token", TOKEN, "--wait", "--speed", "1000"]
    with output.open("wb") as stream:
        game = desktop.start([os.environ["BW_MOBA"], *options], stdout=stream, stderr=stream)
    editor = Editor(desktop, folder, "minion.xml")
    port = editor.wait("the game's port", lambda: re.findall(r"port (\d+)\n", output.read_text()))[0]

    editor.go("Down Down Down Down", "Script")
    editor.press("F9")
    editor.expect_node("Script", "Has a breakpoint")
    editor.press("ctrl+shift+d")
    attach(editor, "Attach to Game", port, "wrong")
    editor.dialog("Could Not Attach")
    editor.screenshot("debug-attach")
    attach(editor, "token", port, TOKEN)
    editor.focus_main_window()
    debugger = Debugger(editor)
    debugger.expect_status("^Stopped at a breakpoint · Script starts")
    debugger.expect_in(debugger.panel, r"^Minion \d+$")
    editor.screenshot("debug-breakpoint")

    # A broken edit stays in the editor.
    editor.press("F9")
    editor.add("Log", "2 of 3")
    editor.press("Return")
    editor.type("Charge at {targt}!")
    editor.press("Escape")
    editor.expect_node("Log", "targt")
    editor.press("ctrl+s")
    debugger.expect_status(r"keeps its old program\. minion.xml:\d+: .*targt")
    editor.screenshot("debug-broken")

    editor.fill("text", "<b>Charge!</b>")
    editor.press("Return", "F9", "ctrl+s")
    editor.expect_node("Log", "Charge!", "Has a breakpoint")
    debugger.expect_status("The game has your edit")
    expect("Charge!" in output.read_text(), False)
    editor.press("F5")
    debugger.expect_status("^Stopped at a breakpoint · Log starts")
    editor.press("F11")
    editor.expect_node("Log", "success")
    editor.wait("the new behavior", lambda: "<b>Charge!</b>" in output.read_text())
    editor.screenshot("debug-edited")

    expect(game.poll(), None)
    desktop.watched = None
    editor.process.kill()
    expect(game.wait(PATIENCE), 0)
    expect(bool(re.search(r"(Blue|Red) wins", output.read_text())), True)
    expect(editor.errors.read_text(), "")


def test_asks_why_in_a_recording(desktop: Desktop, folder: Path) -> None:
    copy_moba(folder)
    desktop.run(os.environ["BW_MOBA"], "--tutorial", "--record", folder / "match.bwr")
    editor = Editor(desktop, folder, "match.bwr", dark=True)
    debugger = Debugger(editor)
    debugger.expect_status("^Recording")
    debugger.choose_agent("pupil")
    editor.expect_title("pupil.xml")
    editor.attach(editor.window)
    editor.go("Down Down Right Down Down", "Slow enough to be reminded", "success")
    debugger.expect_in(debugger.panel, "^Slow enough to be reminded did not run")
    editor.screenshot("debug-why-not")

    timeline = editor.find("slider", "Timeline", debugger.bar)
    editor.click_at(editor.middle(timeline, across=0.15))
    editor.expect_node("Slow enough to be reminded", "running")
    editor.press("ctrl+bracketright")
    debugger.expect_in(debugger.panel, "^Slow enough to be reminded succeeded")
    editor.press("ctrl+h")
    editor.expect_node("Slow enough to be reminded", "% of the tree’s work")
    editor.screenshot("debug-heat")

    # To another agent's tree, in another file.
    editor.click_at(editor.middle(editor.cursor))
    editor.go("Down Down", "Case")
    editor.press("F5")
    link = debugger.expect_in(debugger.panel, "^Go to where lesson changed")
    editor.click("button", link, debugger.panel)
    editor.expect_title("tutorial.xml")
    editor.attach(editor.window)
    editor.expect_node("Script", "lesson")
    editor.screenshot("debug-writer")
    editor.quit()


def test_stops_play_at_a_breakpoint(desktop: Desktop, folder: Path) -> None:
    editor = Player(desktop, folder, "stealth/heist.brick.xml")
    editor.click("list item", "Brandt", editor.panel)
    editor.click("button", "Debug Tree", editor.panel)
    debugger = Debugger(editor)
    debugger.expect_status("^Paused · frame 6")
    editor.find("tree item", "Sentry")
    editor.click("button", "Stop When talk Changes", debugger.panel)
    editor.press("F5")
    debugger.expect_status("^Stopped at a breakpoint · .*talk to talking")
    editor.find("button", "Play", editor.bar)
    expect(editor.window.bounds[2] <= 1280, True)
    editor.screenshot("debug-play")

    editor.press("F10", "g")
    editor.find("menu item", "Save Recording…")
    editor.press("s")
    editor.choose_file("heist.bwr")
    editor.wait("the recording", (folder / "heist.bwr").exists)
    brickwork(folder, "replay", "heist.bwr")
    editor.focus_main_window()
    editor.click("button", "Stop Debugging", debugger.bar)
    editor.wait("the debugger to go", lambda: not editor.window.search("tool bar", "Debugger"))
    editor.quit()


if __name__ == "__main__":
    sys.exit(main(globals()))
