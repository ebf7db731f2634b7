"""Two ways to do the same work in the editor: by pointer, and by keys alone.

With the pointer, keys only type names and values. Both wait until each step shows.
"""

import time

from desktop import Accessible
from driver import FIELD_ROLES, Editor, Point


class Hands:
    """What both ways share."""

    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.wait = editor.wait
        self.form = editor.find("form", "Inspector")

    def control(self, name: str, *roles: str) -> Accessible:
        """The inspector's last control with that name."""
        names = (name, f"{name} {name}")
        return self.wait(
            f"the control “{name}”",
            lambda: [e for e in self.form.walk() if e.role in roles and e.name in names],
        )[-1]

    def name_it(self, stem: str, name: str) -> None:
        """A new declaration's name has the focus."""
        field = self.wait(f"“{stem}”", lambda: self.field_with(stem))
        self.wait(f"the focus on “{stem}”", lambda: self.holds_focus(field))
        self.editor.type(name)
        self.wait(f"the name “{name}”", lambda: field.text == name)

    def field_with(self, text: str) -> Accessible | None:
        return next((e for e in self.form.walk() if e.role == "text box" and e.text == text), None)

    def holds_focus(self, control: Accessible) -> bool:
        return control.has("focused") or any(each.has("focused") for each in control.children())

    def expect_choice(self, choice: Accessible, item: str) -> None:
        self.wait(f"the choice “{item}”", lambda: choice.description == item)

    def reach(self, control: Accessible) -> None:
        raise NotImplementedError

    def fill(self, name: str, text: str) -> None:
        field = self.control(name, *FIELD_ROLES)
        self.reach(field)
        self.editor.press("ctrl+a")
        self.editor.type(text)
        self.wait(f"“{text}” in “{name}”", lambda: field.text == text)


class Keys(Hands):
    MENU_KEYS = {"Action": "c", "Event": "m e"}

    def reach(self, control: Accessible) -> None:
        """By Tab, from the inspector's first field unless the focus is in it already."""
        if self.editor.canvas.has("focused") or self.editor.cursor.has("focused"):
            self.editor.press("Return")
        stops = list(self.form.walk())

        def focus_after(place: int) -> int:
            """Both count from 1."""
            return next((n for n in range(place, len(stops)) if stops[n].has("focused")), -1) + 1

        place = self.wait("the focus in the inspector", lambda: focus_after(0))
        while not self.holds_focus(control):
            self.editor.press("Tab")
            self.wait("the focus to move", lambda: not stops[place - 1].has("focused"))
            place = self.wait(f"Tab, on the way to “{control.name}”", lambda: focus_after(place))

    def open_menu(self, *keys: str) -> None:
        self.editor.press(*keys)
        self.wait("a menu", lambda: self.editor.desktop.xdotool(*popups(self.editor)).split()[1:])

    def declare(self, noun: str, name: str) -> None:
        if noun == "Tree":
            self.editor.press("ctrl+t")
        else:
            self.open_menu("F10")
            self.editor.press(*self.MENU_KEYS[noun].split())
        self.name_it(noun, name)

    def add_input(self, _button: str, name: str) -> None:
        self.editor.press("alt+i")
        self.name_it("port", name)

    def add_agent_variable(self, name: str) -> None:
        self.open_menu("alt+b", "space")
        self.editor.press("a")
        self.name_it("variable", name)

    def choose(self, name: str, item: str) -> None:
        choice = self.control(name, "combo box")
        self.reach(choice)
        self.editor.type(item)
        self.expect_choice(choice, item)

    def use_variable(self, port: str, variable: str) -> None:
        self.reach(self.control(f"{port} x", *FIELD_ROLES))
        self.complete("{" + variable[:2], variable)

    def complete(self, start: str, proposal: str) -> None:
        self.editor.type(start)
        self.editor.find("list item", proposal, self.form)
        self.editor.press("Return")

    def leave(self) -> None:
        self.editor.press("Escape")
        self.wait("the canvas", lambda: not any(e.has("focused") for e in self.form.walk()))

    def select_tree(self, name: str) -> None:
        self.leave()
        self.editor.go("", name)

    def add_node(self, name: str, *details: str) -> None:
        self.leave()
        self.editor.add(name, *details)

    def save(self) -> None:
        self.editor.press("ctrl+s")


class Pointer(Hands):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.tabs = {name: editor.find("tab", name) for name in ("Nodes", "Declarations")}
        self.tab = ""
        self.show("Nodes")
        self.palette = editor.find("list", "Nodes")
        self.show("Declarations")
        self.declarations = editor.find("list", "Declarations")
        self.add_to_blackboard = editor.find("button", "Add to Blackboard")

    def click(self, widget: Accessible) -> None:
        self.editor.click_at(self.editor.middle(widget))

    def show(self, tab: str) -> None:
        if tab != self.tab:
            self.click(self.tabs[tab])
        self.tab = tab

    def reach(self, control: Accessible) -> None:
        """Scrolls the inspector until the control is clear of the blackboard, and clicks it."""
        limit = self.add_to_blackboard.bounds[1] - 12
        self.wait("the control's layout", lambda: control.bounds[2])
        while (bounds := control.bounds)[1] + bounds[3] > limit:
            x, y = self.editor.origin
            self.editor.click_at((x + self.form.bounds[0] + 2, y + limit - 20), button=5)
            self.wait("the inspector to scroll", lambda: control.bounds[1] < bounds[1])
        self.click(control)

    def pick(
        self, owner: Accessible, holder_role: str, role: str, name: str, at_top: bool = False
    ) -> None:
        """Clicks an item of a popup, whose place only the X server knows.

        The holder is in the middle of the popup, or with `at_top`, above whatever else is there.
        """
        desktop = self.editor.desktop
        holder = self.wait("a popup", lambda: owner.search(holder_role))
        item = self.editor.find(role, name, holder)
        self.wait("the popup's layout", lambda: item.bounds[2])

        def locate() -> Point | None:
            left, top, width, height = holder.bounds
            x, y, item_width, item_height = item.bounds
            for window in desktop.xdotool(*popups(self.editor)).split():
                lines = desktop.xdotool("getwindowgeometry", "--shell", window).split()
                at = {key: int(value) for key, value in (line.split("=") for line in lines)}
                if height <= at["HEIGHT"] and width <= at["WIDTH"] < 600:
                    margins = at["WIDTH"] - width if at_top else at["HEIGHT"] - height
                    return (
                        at["X"] + (at["WIDTH"] - width + item_width) // 2 + x - left,
                        at["Y"] + (margins + item_height) // 2 + y - top,
                    )
            return None

        def settled() -> Point | None:
            """A popup's window follows its contents a frame or two later."""
            first = locate()
            time.sleep(0.2)
            return first if first == locate() else None

        self.editor.click_at(self.wait("the popup's window", settled))

    def declare(self, noun: str, name: str) -> None:
        self.show("Declarations")
        self.editor.click("button", f"Add {noun}", self.declarations)
        self.name_it(noun, name)

    def add_input(self, button: str, name: str) -> None:
        self.reach(self.control(button, "button"))
        self.name_it("port", name)

    def add_agent_variable(self, name: str) -> None:
        self.click(self.add_to_blackboard)
        self.pick(self.add_to_blackboard, "menu", "menu item", "Agent Variable")
        self.name_it("variable", name)

    def choose(self, name: str, item: str) -> None:
        choice = self.control(name, "combo box")
        self.reach(choice)
        self.pick(choice, "list", "label", item)
        self.expect_choice(choice, item)

    def use_variable(self, port: str, variable: str) -> None:
        button = self.editor.find("button", f"Suggestions for {port}", self.form)
        self.reach(button)
        self.pick(button, "menu", "menu item", "{" + variable + "}")

    def complete(self, start: str, proposal: str) -> None:
        # A tooltip of the field under the pointer would be taken for the list's window.
        x, y = self.editor.origin
        self.editor.desktop.xdotool("mousemove", x + 2, y + 2)
        self.editor.type(start)
        self.wait(f"“{start}”", lambda: self.field_with(start))
        self.pick(self.form, "list", "list item", proposal, at_top=True)

    def select_tree(self, name: str) -> None:
        self.show("Declarations")
        self.editor.click("list item", name, self.declarations)
        self.editor.expect_node(name)

    def add_node(self, name: str, *details: str) -> None:
        self.show("Nodes")
        # The search box lies just under the tabs.
        self.editor.click_at(self.editor.middle(self.tabs["Nodes"], down=1.7))
        self.editor.type(name)
        self.wait(f"“{name}” first", lambda: self.palette.search("list item").name == name)
        # The rows move a frame later, and GTK would join two quick clicks here into a double one.
        time.sleep(0.5)
        self.editor.click("list item", name, self.palette)
        self.editor.expect_node(name, *details)

    def save(self) -> None:
        self.click(next(e for e in self.editor.window.walk() if e.name.endswith("Save")))


def popups(editor: Editor) -> tuple[object, ...]:
    """Arguments of xdotool that list the editor's window and its open popups."""
    return ("search", "--onlyvisible", "--pid", editor.process.pid)
