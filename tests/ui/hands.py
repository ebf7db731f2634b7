"""Two ways to do the same work in the editor: by pointer, and by keys alone.

With the pointer, keys only type names and values. Both wait until each step shows.
"""

import itertools
from collections.abc import Callable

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
    """Each click is aimed while the editor rests, and is made again if it had no effect."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.achieve = editor.achieve
        self.tabs = {name: editor.find("tab", name) for name in ("Nodes", "Declarations")}
        self.tab = ""
        self.aims = itertools.cycle((0.4, 0.6))
        self.show("Nodes")
        self.palette = editor.find("list", "Nodes")
        self.show("Declarations")
        self.declarations = editor.find("list", "Declarations")
        self.add_to_blackboard = editor.find("button", "Add to Blackboard")

    def click(self, widget: Accessible) -> None:
        self.editor.click_at(self.editor.middle(widget))

    def click_row(self, name: str, rows: Accessible) -> None:
        """GTK would join two quick clicks on one spot into a double one, which does nothing."""
        self.editor.desktop.settle()
        row = self.editor.find("list item", name, rows)
        self.editor.click_at(self.editor.middle(row, across=next(self.aims)))

    def show(self, name: str) -> None:
        tab = self.tabs[name]
        if name != self.tab:
            self.achieve(f"the tab “{name}”", lambda: self.click(tab), lambda: tab.has("selected"))
        self.tab = name

    def bring_up(self, control: Accessible) -> None:
        """Scrolls the inspector until the control is clear of the blackboard."""
        self.editor.desktop.settle()
        limit = self.add_to_blackboard.bounds[1] - 12
        x, y = self.editor.origin
        margin = (x + self.form.bounds[0] + 2, y + limit - 20)
        while (bounds := control.bounds)[1] + bounds[3] > limit:
            self.achieve(
                "the inspector to scroll",
                lambda: self.editor.click_at(margin, button=5),
                lambda: control.bounds[1] < bounds[1],
            )
            self.editor.desktop.settle()

    def press(self, control: Accessible) -> None:
        if control.is_inside(self.form):
            self.bring_up(control)
        self.click(control)

    def reach(self, control: Accessible) -> None:
        what = f"the focus on “{control.name}”"
        self.achieve(what, lambda: self.press(control), lambda: self.holds_focus(control))

    def pick(self, holder: Accessible, role: str, name: str, at_top: bool = False) -> None:
        """Clicks an item of a popup, whose place only the X server knows.

        The holder is in the middle of the popup, or with `at_top`, above whatever else is there.
        """
        desktop = self.editor.desktop
        item = self.editor.find(role, name, holder)

        def locate() -> Point | None:
            desktop.settle()
            left, top, width, height = holder.bounds
            x, y, item_width, item_height = item.bounds
            windows = map(self.editor.geometry, desktop.xdotool(*popups(self.editor)).split())
            fitting = [e for e in windows if height <= e["HEIGHT"] and width <= e["WIDTH"] < 600]
            if not fitting or not item_width:
                return None
            # A tooltip is a window too, but is not made to measure.
            at = min(fitting, key=lambda each: each["WIDTH"])
            margins = at["WIDTH"] - width if at_top else at["HEIGHT"] - height
            return (
                at["X"] + (at["WIDTH"] - width + item_width) // 2 + x - left,
                at["Y"] + (margins + item_height) // 2 + y - top,
            )

        # GTK can lose a press that comes in one burst with the pointer's entry into a popup.
        x, y = self.wait("the popup's window", locate)
        desktop.xdotool("mousemove", x + 1, y)
        desktop.settle()
        self.editor.click_at((x, y))

    def pick_from(
        self, owner: Accessible, roles: tuple[str, str], name: str, effect: Callable[[], object]
    ) -> None:
        """Opens the owner's popup, unless it is open, and clicks an item until that has its effect.

        The roles are those of the popup's list and of the item.
        """

        def act() -> None:
            holder = owner.search(roles[0]) or self.achieve(
                f"the popup of “{owner.name}”",
                lambda: self.press(owner),
                lambda: owner.search(roles[0]),
            )
            self.pick(holder, roles[1], name)

        self.achieve(f"the effect of “{name}”", act, effect)

    def pick_in_menu(self, button: Accessible, name: str, effect: Callable[[], object]) -> None:
        self.pick_from(button, ("menu", "menu item"), name, effect)

    def declare(self, noun: str, name: str) -> None:
        self.show("Declarations")
        self.achieve(
            f"a new {noun}",
            lambda: self.editor.click("button", f"Add {noun}", self.declarations),
            lambda: self.field_with(noun),
        )
        self.name_it(noun, name)

    def add_input(self, button: str, name: str) -> None:
        self.achieve(
            "a new port",
            lambda: self.press(self.control(button, "button")),
            lambda: self.field_with("port"),
        )
        self.name_it("port", name)

    def add_agent_variable(self, name: str) -> None:
        button = self.add_to_blackboard
        self.pick_in_menu(button, "Agent Variable", lambda: self.field_with("variable"))
        self.name_it("variable", name)

    def choose(self, name: str, item: str) -> None:
        choice = self.control(name, "combo box")
        self.pick_from(choice, ("list", "label"), item, lambda: choice.description == item)

    def use_variable(self, port: str, variable: str) -> None:
        button = self.editor.find("button", f"Suggestions for {port}", self.form)
        value = "{" + variable + "}"
        self.pick_in_menu(button, value, lambda: self.field_with(value))

    def complete(self, start: str, proposal: str) -> None:
        self.editor.type(start)
        field = self.wait(f"“{start}”", lambda: self.field_with(start))

        def act() -> None:
            # Each letter may have replaced the list, and a stray click closes it.
            self.editor.desktop.settle()
            if not self.form.search("list", "Completions"):
                self.reach(field)
                self.editor.press("End", "ctrl+space")
            proposals = self.editor.find("list", "Completions", self.form)
            self.pick(proposals, "list item", proposal, at_top=True)

        self.achieve(f"“{proposal}” to be completed", act, lambda: field.text != start)

    def select_tree(self, name: str) -> None:
        self.show("Declarations")
        self.achieve(
            f"the tree “{name}”",
            lambda: self.click_row(name, self.declarations),
            lambda: self.editor.cursor.name == name and self.field_with(name),
        )

    def add_node(self, name: str, *details: str) -> None:
        self.show("Nodes")
        search = self.editor.find("search box", "Search nodes")
        self.achieve("the search", lambda: self.click(search), lambda: self.holds_focus(search))
        self.editor.type(name)
        self.wait(f"“{name}” in the search", lambda: search.text == name)
        # Adding a node empties the search.
        self.achieve(
            f"a new {name}", lambda: self.click_row(name, self.palette), lambda: not search.text
        )
        self.editor.expect_node(name, *details)

    def save(self) -> None:
        window = self.editor.window
        button = next(each for each in window.walk() if each.name.endswith("Save"))
        self.achieve("the save", lambda: self.click(button), lambda: "•" not in window.name)


def popups(editor: Editor) -> tuple[object, ...]:
    """Arguments of xdotool that list the editor's window and its open popups."""
    return ("search", "--onlyvisible", "--pid", editor.process.pid)
