"""The same runs must give the same bits on every target.

    test_portable.py [TARGET...]   native, services, gcc, clang and wasm; or fma, windows
    test_portable.py --renew       After a change of behavior: writes hashes.txt and paths/ anew

`native` is the build folder's own library. Each other target builds the VM again.
"""

import gzip
import os
import platform
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "support"))

from tap import BUILD, SOURCE, Skip, expect, need, run, run_cases

COMMAND = BUILD / "compiler/brickwork"
NATIVE = [BUILD / "tests/portable/hashes"]
MOBA = BUILD / "samples/moba/moba"
HASHES = HERE / "hashes.txt"
DRIVER = [HERE / name for name in ("level.c", "main.c", "paths.c", "replay.c")]
STRICT = ["-std=c11", "-Wall", "-Wextra", "-Wshadow", "-Werror"]
# CI has no time for more.
OPTIMIZE = os.environ.get("BW_PORTABLE_OPTIMIZE", "-O0")

# Each with its ticks. Their modules run on each target, and their recordings too.
LEVELS = {
    "mansion": ("mansion/heist", 400),
    "stealth-bottle": ("stealth/scenes/bottle", 400),
    "stealth-cornered": ("stealth/scenes/cornered", 1200),
    "stealth-takedown": ("stealth/scenes/takedown", 800),
    "household": ("household/household", 2000),
}
# Each with the options of `brickwork run`.
TREES = {
    "guard": ("samples/guard/guard.xml", "--ticks 600 --agents 5 --mock MoveTo=running,success"),
    "embed": ("samples/embed/courier.xml", "--ticks 20 --mock MoveTo=running,running,success"),
    "arithmetic": ("tests/portable/arithmetic.xml", "--ticks 200 --agents 10"),
}


class Runs:
    """The files that all targets get, and what the build folder's library makes of them."""

    def __init__(self, folder, surveying=False):
        self.folder = folder
        self.recordings = [*TREES, *LEVELS]
        for name, (source, options) in TREES.items():
            self.run(COMMAND, "run", SOURCE / source, *options.split(), "--record", f"{name}.bwr")
        if MOBA.exists():
            self.run(MOBA, "--record", "moba.bwr")
            self.recordings.append("moba")
        self.run(COMMAND, "compile", HERE / "arithmetic.xml", "-o", "arithmetic.bwc")

        self.saves = {}
        for name, (brick, ticks) in LEVELS.items():
            self.run(COMMAND, "compile", SOURCE / f"samples/{brick}.brick.xml", "-o", f"{name}.bwc")
            kept, paths = HERE / f"paths/{name}.gz", folder / f"{name}.paths"
            files = (f"{name}.bwc", ticks, paths.name, f"{name}.bwr")
            if surveying:
                self.run(*NATIVE, "survey", *files)
                kept.write_bytes(gzip.compress(paths.read_bytes(), mtime=0))
            paths.write_bytes(gzip.decompress(kept.read_bytes()))
            self.saves[name] = self.run(*NATIVE, "play", *files).splitlines()[1]
        self.run(sys.executable, "-B", SOURCE / "packaging/single/amalgamate.py", "brickwork")

    def run(self, *command, **options):
        return run(*command, cwd=self.folder, **options)

    def hashes(self, program, **options):
        lines = []
        for name in self.recordings:
            lines.append(f"replay {name} " + self.run(*program, "replay", f"{name}.bwr", **options))
        for name, (_, ticks) in LEVELS.items():
            files = (f"{name}.bwc", ticks, f"{name}.paths", "again.bwr")
            course, saves = self.run(*program, "play", *files, **options).splitlines()
            lines.append(f"play {name} {course}\n")
            # These change with any byte of a program, so they are not kept in hashes.txt.
            expect((name, saves), (name, self.saves[name]))
            again, first = self.folder / "again.bwr", self.folder / f"{name}.bwr"
            assert again.read_bytes() == first.read_bytes(), f"{name} is recorded differently"
        return lines

    def check(self, program, **options):
        kept = HASHES.read_text().splitlines(keepends=True)
        wanted = [line for line in kept if line.split()[1] in self.recordings]
        for line, wanted_line in zip(self.hashes(program, **options), wanted, strict=True):
            expect(line, wanted_line)

    def build(self, output, compiler, *flags):
        """From the single file. The program also calls what only private headers declare."""
        self.run(*compiler, *STRICT, *flags, "-c", "brickwork/brickwork.c", "-o", f"{output}.o")
        self.link(output, compiler, f"{output}.o")

    def link(self, output, compiler, library):
        headers = (f"-I{SOURCE}/vm", f"-I{SOURCE}/vm/include")
        libraries = ["-lm", "-lws2_32"] if output.endswith(".exe") else ["-lm"]
        self.run(*compiler, *STRICT, "-w", *headers, *DRIVER, library, *libraries, "-o", output)

    def serve(self, program, **options):
        """Attaches to services.c as the debugger does. Gives its hashes, and that of the stream."""
        with subprocess.Popen(
            [*program, "arithmetic.bwc"], cwd=self.folder, stdout=subprocess.PIPE, **options
        ) as game:
            try:
                *hashes, port = [game.stdout.readline().decode().strip() for _ in range(4)]
                expect(len(set(hashes)), 1)
                replayed = self.attach(int(port))
                expect(game.wait(60), 0)
            finally:
                game.kill()
        return hashes[0], replayed

    def attach(self, port):
        def say_hello(link, token):
            link.sendall(b"\x89BWD" + struct.pack("<I64s", 1, token))

        def receive(stream):
            kind, size = struct.unpack("<II", stream.read(8))
            return kind, stream.read(size)

        def connect():
            return socket.create_connection(("127.0.0.1", port), 60)

        welcome, recording, state = 1, 3, 4
        with connect() as link, link.makefile("rb") as stream:
            say_hello(link, b"wrong")
            expect(stream.read(), b"")
        with connect() as link, link.makefile("rb") as stream:
            say_hello(link, b"portable")
            expect(receive(stream)[0], welcome)
            received = b""
            while count_frames(received) < 20:
                kind, body = receive(stream)
                assert kind in (recording, state)
                received += body if kind == recording else b""
        (self.folder / "streamed.bwr").write_bytes(received)
        return self.run(*NATIVE, "replay", "streamed.bwr")


def count_frames(recording):
    """The frame of the last whole piece."""
    at = frame = 0
    while at + 36 <= len(recording):
        size, its_frame = struct.unpack_from("<8xI12xI", recording, at)
        at += size
        frame = its_frame if at <= len(recording) else frame
    return frame


def test_native(runs):
    runs.check(NATIVE)


def test_services(runs):
    program = BUILD / "tests/portable/services"
    if not program.exists():
        raise Skip("the build has no threads or no debugger")
    expect(runs.serve([program])[1].split()[0], "20")


def test_gcc(runs):
    need("gcc")
    runs.build("gcc", ["gcc"], OPTIMIZE)
    runs.check(["./gcc"])

    # A game, and its bindings, with no header but the generated one.
    sample = SOURCE / "samples/embed"
    runs.run(COMMAND, "compile", sample / "courier.xml", "-o", "courier.bwc", "--header=courier.h")
    runs.run("gcc", *STRICT, "-I.", "-include", "courier.h", sample / "embed.c", "gcc.o", "-lm")
    assert runs.run("./a.out", "courier.bwc").endswith("Parcel delivered.\n")
    if shutil.which("g++"):
        runs.run("g++", *STRICT[1:], "-fsyntax-only", "-xc++", "-I.", "courier.h")

    for flag in ["-ffast-math", *(["-mfpmath=387"] if platform.machine() == "x86_64" else [])]:
        refusal = runs.run("gcc", flag, "-E", "-o", os.devnull, "brickwork/brickwork.c", status=1)
        assert "Brickwork needs" in refusal


def test_clang(runs):
    need("clang")
    runs.build("clang", ["clang"], OPTIMIZE)
    runs.check(["./clang"])


def test_wasm(runs):
    need("clang", "wasm-ld", "node")
    if not Path("/usr/include/wasm32-wasi").is_dir():
        raise Skip("wasi-libc is not installed")
    runs.build("hashes.wasm", ["clang", "--target=wasm32-wasi", "--sysroot=/usr"], OPTIMIZE)
    flags = ["--no-warnings", "--experimental-wasi-unstable-preview1"]
    runs.check(["node", *flags, HERE / "wasi.mjs", "hashes.wasm"])


def test_fma(runs):
    """Here both compilers would fuse multiplications and additions, but for the file's pragmas."""
    need("gcc", "clang")
    if platform.machine() != "x86_64" or " fma " not in Path("/proc/cpuinfo").read_text():
        raise Skip("this needs an x86-64 with FMA")
    for compiler in ("gcc", "clang"):
        runs.build("fma", [compiler], "-std=gnu11", "-O2", "-mfma")
        runs.check(["./fma"])


def test_windows(runs):
    """Meson's cross build, with its DLLs, and the single file."""
    compiler, folder = "x86_64-w64-mingw32-gcc", BUILD / "tests/portable/windows"
    need(compiler, "wine", "wineserver")
    if not (folder / "build.ninja").exists():
        options = ["-Dtools=false", "-Dwerror=true", "-Ddebug=false", "--prefix=/"]
        run("meson", "setup", folder, SOURCE, f"--cross-file={HERE / 'mingw.ini'}", *options)
    installed = runs.folder / "windows"
    run("meson", "install", "-C", folder, "--destdir", installed)
    runs.link("static.exe", [compiler], installed / "lib/libbrickwork.a")
    runs.build("single.exe", [compiler], OPTIMIZE)
    search = os.environ | {"PKG_CONFIG_LIBDIR": str(installed / "lib/pkgconfig")}
    flags = run("pkg-config", "--cflags", "--libs", "brickwork-threads", env=search).split()
    runs.run(compiler, *STRICT, HERE / "services.c", *flags, "-o", installed / "bin/services.exe")

    def tables(file):
        return runs.run("x86_64-w64-mingw32-objdump", "-p", file)

    assert "libbrickwork-threads-1.dll" in tables(installed / "bin/services.exe")
    assert "bw_allocate" not in tables(installed / "bin/libbrickwork-1.dll")
    assert "bw_world_create" not in tables("static.exe")

    wine = os.environ | {
        "WINEPREFIX": str(runs.folder / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=",
    }
    (runs.folder / "wine").mkdir()
    # Left to itself, Wine would start its server anew for each run, and hold our pipes open.
    quiet = {"env": wine, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(["wineserver", "--persistent=600"], check=True, **quiet)
    try:
        subprocess.run(["wine", "wineboot", "--init"], check=True, **quiet)
        runs.check(["wine", "static.exe"], env=wine)
        runs.check(["wine", "single.exe"], env=wine)
        served = runs.serve(["wine", installed / "bin/services.exe"], env=wine)
        expect(served, runs.serve([BUILD / "tests/portable/services"]))
    finally:
        subprocess.run(["wineserver", "--kill"], check=False, **quiet)
        subprocess.run(["wineserver", "--wait"], check=False, **quiet)


def main(arguments):
    with tempfile.TemporaryDirectory() as folder:
        if arguments == ["--renew"]:
            assert MOBA.exists(), "Renewing needs a build with Lua"
            shutil.rmtree(HERE / "paths", ignore_errors=True)
            (HERE / "paths").mkdir()
            HASHES.write_text("".join(Runs(Path(folder), surveying=True).hashes(NATIVE)))
            return 0
        names = arguments or ["native", "services", "gcc", "clang", "wasm"]
        if unknown := [name for name in names if f"test_{name}" not in globals()]:
            sys.exit(f"There is no target “{unknown[0]}”.\n\n{__doc__}")
        try:
            runs = Runs(Path(folder))
        except AssertionError as error:
            sys.exit(f"{error}\nIf a sample is meant to behave anew: ./dev test --portable --renew")
        return run_cases([globals()[f"test_{name}"] for name in names], runs)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
