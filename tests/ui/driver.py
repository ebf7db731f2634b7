"""Works the editor as a person does, and says what it shows."""

import os
import re
import subprocess
from pathlib import Path

from desktop import PATIENCE, Accessible, Desktop, Failure

Point = tuple[int, int]
FIELD_ROLES = ("text box", "spin button")

# For looking at each screenshot in the other style.
SWAP_STYLES = "BW_SWAP_STYLES" in os.environ


class Editor:
    """One run of brickwork-editor."""

    def __init__(
        self,
        desktop: Desktop,
        folder: Path,
        *files: str,
        dark: bool = False,
        alone: bool = True,
        welcome: bool = False,
        opengl: bool = False,
    ) -> None:
        """`alone` is false if the editor will start with a dialog, and `welcome` is true if it will
        have no file. Otherwise, no files mean an empty one."""
        self.desktop, self.folder = desktop, folder
        self.wait, self.achieve = desktop.wait, desktop.achieve
        self.used_chooser, self.opengl, self.gtk_leaks = False, opengl, False
        self.shots = Path(os.environ["BW_BUILD_DIR"], "tests", "ui", "screenshots")
        self.shots.mkdir(parents=True, exist_ok=True)
        self.errors = desktop.folder / "editor-errors.txt"
        settings = desktop.folder / ".config" / "gtk-4.0" / "settings.ini"
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text("[Settings]\ngtk-enable-animations=false\ngtk-cursor-blink=false\n")
        environment = desktop.environment | {
            "G_DEBUG": "fatal-warnings",
            "G_SLICE": "always-malloc",
            "GDK_BACKEND": "x11",
            "GDK_DEBUG": "" if opengl else "gl-disable",
            "GSK_RENDERER": "cairo",
            "GSETTINGS_BACKEND": "memory",
            "GIO_USE_VFS": "local",
            "ADW_DISABLE_PORTAL": "1",
            "ADW_DEBUG_COLOR_SCHEME": "prefer-dark" if dark != SWAP_STYLES else "prefer-light",
            "LSAN_OPTIONS": f"suppressions={Path(__file__).with_name('leaks.txt')}",
        }
        command = [os.environ["BW_EDITOR"], *(files or ([] if welcome else ["--new"]))]
        earlier = {each.owner for each in desktop.root.children()}
        with self.errors.open("wb") as errors:
            self.process = desktop.start(command, env=environment, cwd=folder, stderr=errors)
        desktop.watched = self.process
        self.application = self.wait(
            "the application",
            lambda: [e for e in desktop.root.children() if e.owner not in earlier],
        )[-1]
        self.window = self.wait("the window", self.application.children)[0]
        if not welcome:
            self.attach(self.window)
        if alone:
            self.focus_main_window()

    # ---- Windows ----

    def attach(self, window: Accessible) -> None:
        """Again whenever another tab has come to the front."""
        self.window = window
        self.canvas = self.find("tree", "Tree Canvas")
        self.cursor = self.wait("the first node", lambda: self.canvas.search("tree item"))
        self.problems_list = self.find("list", "Problems")
        self.wait("the first frame", lambda: self.cursor.name)

    def focus_window(self, title: str) -> str:
        """There is no window manager to do it."""
        search = ("search", "--all", "--onlyvisible", "--pid", self.process.pid)
        named = (*search, "--name", f"^({title})$")
        window = self.wait(f"“{title}”", lambda: self.desktop.xdotool(*named).split())[-1]
        self.desktop.xdotool("windowfocus", "--sync", window)
        return window

    def geometry(self, window: str) -> dict[str, int]:
        lines = self.desktop.xdotool("getwindowgeometry", "--shell", window).split()
        return {key: int(value) for key, value in (line.split("=") for line in lines)}

    def focus_main_window(self) -> None:
        self.wait("dialogs to close", lambda: len(self.application.children()) == 1)
        # Tooltips too are windows called Brickwork.
        window = self.focus_window("Brickwork" if self.window.name == "Brickwork" else r".*\.xml")
        geometry = self.geometry(window)
        _, _, width, height = self.window.bounds
        self.origin = (
            geometry["X"] + (geometry["WIDTH"] - width) // 2,
            geometry["Y"] + (geometry["HEIGHT"] - height) // 2,
        )

    def dialog(self, words: str) -> Accessible:
        """Waits for a dialog with a label that holds the words, and gives it the keys."""

        def search() -> Accessible | None:
            others = (each for each in self.application.children() if each.path != self.window.path)
            return next((each for each in others if words in "\n".join(each.labels())), None)

        dialog = self.wait(f"a dialog that says “{words}”", search)
        self.wait("the dialog's layout", lambda: dialog.bounds[2])
        self.focus_window(re.escape(dialog.name).replace("\\ ", " "))
        return dialog

    def choose_file(self, name: str) -> None:
        """In the Save As dialog."""
        self.used_chooser = True
        dialog = self.dialog("Name")
        entry = self.wait(
            "the name field",
            lambda: next((e for e in dialog.walk() if e.role == "text box" and e.text), None),
        )
        self.press("ctrl+a")
        self.type(str(self.folder / name))
        self.wait("the typed name", lambda: entry.text == str(self.folder / name))
        save = next(e for e in dialog.walk() if e.role == "button" and "Save" in e.name)
        self.wait("Save", lambda: save.has("sensitive"))
        self.press("Return")

    def open_file(self, name: str) -> None:
        """By the Open dialog, into a new tab."""
        self.used_chooser = True
        self.press("ctrl+o")
        dialog = self.dialog("Behavior Trees")
        self.press("ctrl+l")
        self.type(str(self.folder / name))
        accept = next(e for e in dialog.walk() if e.role == "button" and "Open" in e.name)
        self.wait("Open", lambda: accept.has("sensitive"))
        self.press("Return")
        self.wait("one window", lambda: [e.name for e in self.application.children()] == [name])
        self.attach(self.application.children()[0])
        self.focus_main_window()

    def finish(self) -> None:
        """Waits for the editor to end by itself, with no warning or leak."""
        try:
            status = self.process.wait(PATIENCE)
        except subprocess.TimeoutExpired as error:
            raise Failure("the editor did not end") from error
        # GLib drops its first table of quarks when that is full, as it is with enough widgets.
        only_quarks = "16384 byte(s) leaked in 1 allocation" in self.errors.read_text()
        may_leak = self.used_chooser or self.opengl or self.gtk_leaks or only_quarks
        if status != 0 and not (may_leak and self.only_libraries_leaked()):
            raise Failure(f"the editor ended with {status}")

    def only_libraries_leaked(self) -> bool:
        """GTK's file chooser leaks in libcloudproviders, and makes GLib drop a table of quarks.
        Mesa's driver leaks too, and is unloaded before the report.

        Debian's libraries have no frame pointers, so no suppression can name those stacks. After
        either, a leak therefore counts only if its stack reaches our own code.
        """
        report = self.errors.read_text()
        ours = re.search(r"/(editor|compiler|vm)/|runtime error", report)
        return "LeakSanitizer: detected memory leaks" in report and not ours

    def quit(self) -> None:
        self.press("ctrl+q")
        self.finish()

    def screenshot(self, name: str) -> None:
        self.desktop.run("import", "-silent", "-window", "root", self.shots / f"{name}.png")

    # ---- Looking ----

    def find(self, role: str, name: str, within: Accessible | None = None) -> Accessible:
        return self.wait(f"the {role} “{name}”", lambda: (within or self.window).search(role, name))

    def middle(self, widget: Accessible, down: float = 0.5, across: float = 0.5) -> Point:
        self.desktop.settle()
        self.wait("the widget's layout", lambda: widget.bounds[2] > 0)
        self.scroll_to(widget)
        x, y, width, height = widget.bounds
        return self.origin[0] + x + int(width * across), self.origin[1] + y + int(height * down)

    def scroll_to(self, widget: Accessible) -> None:
        """Turns the wheel over a side panel until a row that is below the window comes up."""
        bottom = self.window.bounds[3]
        while (bounds := widget.bounds)[1] + bounds[3] // 2 > bottom - 8:
            self.click_at((self.origin[0] + bounds[0] + 2, self.origin[1] + bottom - 40), button=5)
            self.wait("the panel to scroll", lambda: widget.bounds[1] < bounds[1])
            self.desktop.settle()

    def expect_node(self, title: str, *details: str) -> None:
        """Waits until the selected node is this one, and is described by these words."""
        self.wait(
            f"“{title}” {details} to be selected",
            lambda: self.cursor.name == title
            and all(words in self.cursor.description for words in details),
        )

    def expect_title(self, title: str) -> None:
        self.wait(f"the title “{title}”", lambda: self.window.name == title)

    def problems(self) -> list[str]:
        return [row.name for row in self.problems_list.children() if row.role == "list item"]

    def expect_problem(self, words: str) -> None:
        self.wait(f"a problem with “{words}”", lambda: any(words in p for p in self.problems()))

    def expect_no_problems(self) -> None:
        self.wait("the problems to go", lambda: not self.problems())

    def expect_label(self, words: str) -> None:
        self.wait(f"the words “{words}”", lambda: any(words in l for l in self.window.labels()))

    def expect_log(self, words: str) -> None:
        log = self.find("text box", "Log")
        self.wait(f"“{words}” in the log", lambda: words in log.text)

    # ---- Acting ----

    def press(self, *keys: str) -> None:
        self.desktop.xdotool("key", *keys)

    def type(self, text: str) -> None:
        self.desktop.xdotool("type", "--delay", 2, "--", text)

    def click_at(self, point: Point, button: int = 1) -> None:
        self.desktop.xdotool("mousemove", *point, "click", button)

    def click(self, role: str, name: str, within: Accessible | None = None) -> None:
        self.click_at(self.middle(self.find(role, name, within)))

    def fill(self, name: str, text: str) -> None:
        """Replaces the text of the last field with that name."""
        field = self.wait(
            f"the field “{name}”",
            lambda: [e for e in self.window.walk() if e.role in FIELD_ROLES and e.name == name],
        )[-1]
        self.click_at(self.middle(field))
        self.press("ctrl+a")
        self.type(text)
        self.wait(f"“{text}” in “{name}”", lambda: field.text == text)

    def choose(self, name: str, keys: str) -> None:
        """Opens a drop-down, and picks the item that the keys lead to."""
        choice = self.find("combo box", name)
        self.click_at(self.middle(choice))
        self.wait("the list to open", lambda: (items := choice.search("list")) and items.bounds[3])
        self.press(*keys.split(), "Return")
        self.wait("the list to close", lambda: not choice.search("list"))

    def drag(self, start: Point, end: Point, hint: str) -> None:
        """Lets go once the canvas says that doing so would do `hint`."""
        steps = iter(range(1_000_000))

        def arrived() -> bool:
            self.desktop.xdotool("mousemove", end[0] + next(steps) % 2, end[1])
            return hint in self.canvas.description

        self.desktop.xdotool("mousemove", *start, "mousedown", 1)
        self.desktop.xdotool("mousemove", start[0] + 12, start[1] + 12)
        self.wait(f"the hint “{hint}”", arrived)
        self.screenshot("drag-" + hint.split()[0].lower())
        self.desktop.xdotool("mouseup", 1)

    def add(self, name: str, *details: str) -> None:
        """By typing its name on the canvas."""
        self.type(name)
        self.press("Return")
        self.expect_node(name, *details)

    def go(self, keys: str, title: str, *details: str) -> None:
        """Selects a node by arrow keys, from the top of the tree."""
        self.press("Home")
        self.wait("the top", lambda: self.cursor.description.startswith("Top"))
        if keys:
            self.press(*keys.split())
        self.expect_node(title, *details)
