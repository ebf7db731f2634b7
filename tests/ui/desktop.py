"""A private desktop: an X server, a session bus, and the accessibility tree of what runs there.

Input is real pointer and key events. State is read over AT-SPI, as a screen reader reads it.
Nothing waits for a fixed time: every step waits for something that can be observed.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from gi.repository import Gio, GLib  # type: ignore

T = TypeVar("T")

PATIENCE = 60.0
TRIES = 5
FRAME = 1 / 60
# In seconds of CPU time: what timers that find nothing to do may take in two frames, and so much
# without a rest that the program must be animating.
IDLE = 0.008
RESTLESS = 0.5
REGISTRY = "org.a11y.atspi.Registry"
ROOT_PATH = "/org/a11y/atspi/accessible/root"
REGISTRY_PROGRAMS = [
    "/usr/libexec/at-spi2-registryd",
    "/usr/lib/at-spi2-registryd",
    "/usr/lib/at-spi2-core/at-spi2-registryd",
]
WINDOW_COORDINATES = 1
STATES = {"checked": 4, "focused": 12, "selected": 23, "sensitive": 24}

# It names no services, so nothing of the user's desktop is started on it.
BUS_CONFIGURATION = """<busconfig>
  <type>session</type>
  <listen>unix:dir={folder}</listen>
  <policy context="default">
    <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
  </policy>
</busconfig>
"""


class Failure(Exception):
    """A test's expectation was not met."""


def activity(process: "subprocess.Popen[bytes]") -> tuple[bool, float]:
    """Of its main thread: whether it sleeps, and its CPU time."""
    thread = Path(f"/proc/{process.pid}/task/{process.pid}")
    state = (thread / "stat").read_text().rpartition(")")[2].split()[0]
    return state in "SZ", int((thread / "schedstat").read_text().split()[0]) / 1e9


class Accessible:
    """One object of the accessibility tree. Nothing is cached."""

    def __init__(self, bus: Any, owner: str, path: str) -> None:
        self.bus, self.owner, self.path = bus, owner, path

    def call(self, interface: str, method: str, arguments: Any = None) -> Any:
        reply = self.bus.call_sync(
            self.owner, self.path, interface, method, arguments, None, 0, int(PATIENCE * 1000), None
        )
        return reply.unpack()[0]

    def get(self, name: str) -> str:
        arguments = GLib.Variant("(ss)", ("org.a11y.atspi.Accessible", name))
        return str(self.call("org.freedesktop.DBus.Properties", "Get", arguments))

    @property
    def name(self) -> str:
        return self.get("Name")

    @property
    def description(self) -> str:
        return self.get("Description")

    @property
    def role(self) -> str:
        return str(self.call("org.a11y.atspi.Accessible", "GetRoleName"))

    @property
    def text(self) -> str:
        count = GLib.Variant("(ss)", ("org.a11y.atspi.Text", "CharacterCount"))
        end = self.call("org.freedesktop.DBus.Properties", "Get", count)
        whole = GLib.Variant("(ii)", (0, end))
        return str(self.call("org.a11y.atspi.Text", "GetText", whole))

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        space = GLib.Variant("(u)", (WINDOW_COORDINATES,))
        x, y, width, height = self.call("org.a11y.atspi.Component", "GetExtents", space)
        return x, y, width, height

    def has(self, state: str) -> bool:
        return bool(self.call("org.a11y.atspi.Accessible", "GetState")[0] >> STATES[state] & 1)

    def is_inside(self, other: "Accessible") -> bool:
        arguments = GLib.Variant("(ss)", ("org.a11y.atspi.Accessible", "Parent"))
        owner, path = self.call("org.freedesktop.DBus.Properties", "Get", arguments)
        if owner != self.owner or path == ROOT_PATH:
            return False
        return path == other.path or Accessible(self.bus, owner, path).is_inside(other)

    def children(self) -> list["Accessible"]:
        found = self.call("org.a11y.atspi.Accessible", "GetChildren")
        return [Accessible(self.bus, owner, path) for owner, path in found]

    def walk(self) -> Iterator["Accessible"]:
        for child in self.children():
            yield child
            yield from child.walk()

    def search(self, role: str, name: str | None = None) -> "Accessible | None":
        # GTK 4.8 says the name of a button with a label twice.
        names = (name, f"{name} {name}")
        found = (each for each in self.walk() if each.role == role)
        return next((each for each in found if name is None or each.name in names), None)

    def labels(self) -> list[str]:
        return [each.name for each in self.walk() if each.role == "label"]


class Desktop:
    """Close it to end all that it started."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.processes: list[subprocess.Popen[bytes]] = []
        self.watched: subprocess.Popen[bytes] | None = None
        kept = ("PATH", "ASAN_OPTIONS", "UBSAN_OPTIONS", "LD_LIBRARY_PATH", "MALLOC_PERTURB_")
        self.environment = {name: os.environ[name] for name in kept if name in os.environ}
        self.environment.update(HOME=str(folder), XDG_RUNTIME_DIR=str(folder), LC_ALL="C.UTF-8")

    def open(self) -> None:
        # -r: on a busy machine, a slow release would otherwise repeat the key.
        display = self.start_server(
            "Xvfb -displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset -r".split()
        )
        self.x_server = self.processes[-1]
        configuration = self.folder / "bus.conf"
        configuration.write_text(BUS_CONFIGURATION.format(folder=self.folder))
        address = self.start_server(
            ["dbus-daemon", "--nofork", "--print-address", f"--config-file={configuration}"]
        )
        self.environment.update(
            DISPLAY=f":{display}", DBUS_SESSION_BUS_ADDRESS=address, AT_SPI_BUS_ADDRESS=address
        )
        flags = Gio.DBusConnectionFlags
        self.bus = Gio.DBusConnection.new_for_address_sync(
            address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION, None, None
        )
        self.start([next(filter(os.path.exists, REGISTRY_PROGRAMS), "at-spi2-registryd")])
        self.root = Accessible(self.bus, REGISTRY, ROOT_PATH)
        self.wait("the accessibility registry", lambda: self.root.children() == [])
        self.xdotool("mousemove", 1279, 799)

    def close(self) -> None:
        for process in reversed(self.processes):
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()

    def start(self, command: list[str], **options: Any) -> "subprocess.Popen[bytes]":
        options.setdefault("stdout", subprocess.DEVNULL)
        options.setdefault("stderr", subprocess.DEVNULL)
        options.setdefault("env", self.environment)
        self.processes.append(subprocess.Popen(command, stdin=subprocess.DEVNULL, **options))
        return self.processes[-1]

    def start_server(self, command: list[str]) -> str:
        """Returns the first line that it prints, which it does when it is ready."""
        output = self.start(command, stdout=subprocess.PIPE).stdout
        line = output.readline().decode().strip() if output else ""
        if not line:
            raise Failure(f"{command[0]} did not start")
        return line

    def run(self, *command: object) -> str:
        words = [str(word) for word in command]
        return subprocess.check_output(words, env=self.environment, text=True, timeout=PATIENCE)

    def xdotool(self, *arguments: object) -> str:
        return self.run("xdotool", *arguments)

    def settle(self) -> None:
        """Waits until the program has taken all input so far, and has laid out and drawn it.

        Widgets are reported at once, but their places only after the next frame. No frame is due
        once the program and the X server have both idled for the time of two.
        """
        if not (program := self.watched):
            return
        start = activity(program)[1]

        def rests() -> bool:
            before = [activity(program), activity(self.x_server)]
            time.sleep(2 * FRAME)
            after = [activity(program), activity(self.x_server)]
            asleep = all(a[0] and b[0] and b[1] - a[1] < IDLE for a, b in zip(before, after))
            return asleep or after[0][1] - start > RESTLESS

        self.wait("the program to rest", rests)

    def achieve(self, what: str, act: Callable[[], object], probe: Callable[[], T | None]) -> T:
        """Acts, and waits for the effect. Only for what is harmless to repeat while that is absent.

        A click is lost if its widget is replaced or moved between the look and the release.
        """
        for _ in range(TRIES - 1):
            act()
            if result := self.poll(what, probe, 0.3):
                return result
            self.settle()
            if result := self.poll(what, probe, 2):
                return result
            print(f"Trying again for {what}", file=sys.stderr)
        act()
        return self.wait(what, probe)

    def wait(self, what: str, probe: Callable[[], T | None]) -> T:
        """Returns the first true result of `probe`."""
        if result := self.poll(what, probe, PATIENCE):
            return result
        raise Failure(f"gave up waiting for {what}")

    def poll(self, what: str, probe: Callable[[], T | None], seconds: float) -> T | None:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            try:
                if result := probe():
                    return result
            except (GLib.Error, subprocess.CalledProcessError):
                pass  # A widget or window came or went while it was being read.
            if self.watched and self.watched.poll() is not None:
                raise Failure(f"the program ended with {self.watched.returncode}, before {what}")
            time.sleep(0.03)
        return None
