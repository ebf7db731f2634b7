"""Packs what a build folder installs as a .deb, and prints its path. `./dev package` calls it."""

import argparse
import email.utils
import gzip
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from string import Template

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def output(*command: str | Path, folder: Path = ROOT) -> str:
    return subprocess.check_output(command, cwd=folder, encoding="utf-8").strip()


def ask_git(*arguments: str) -> str:
    """Gives "" outside a repository, or without Git."""
    if not shutil.which("git"):
        return ""
    command = ["git", "-C", str(ROOT), *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


def maintainer() -> str:
    """Whoever builds it."""
    name = os.environ.get("DEBFULLNAME") or ask_git("config", "user.name")
    address = os.environ.get("DEBEMAIL") or ask_git("config", "user.email")
    named, address = email.utils.parseaddr(address)
    return f"{named or name or 'The Brickwork authors'} <{address}>"


def timestamp() -> int:
    given = os.environ.get("SOURCE_DATE_EPOCH") or ask_git("log", "-1", "--format=%ct")
    return int(given or time.time())


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())


def write(path: Path, text: str) -> None:
    data = text.encode("utf-8")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(data, mtime=0) if path.suffix == ".gz" else data)


class Package:
    def __init__(self, build: Path, work: Path) -> None:
        # dpkg-shlibdeps wants this layout.
        self.work, self.root = work, work / "debian" / "brickwork"
        self.control = self.root / "DEBIAN"
        self.values = {
            "version": json.loads(output("meson", "introspect", build, "--projectinfo"))["version"],
            "architecture": output("dpkg", "--print-architecture"),
            "maintainer": maintainer(),
            "date": email.utils.formatdate(timestamp()).replace("-0000", "+0000"),
            "licence": (ROOT / "LICENSE").read_text(encoding="utf-8").strip(),
        }
        output("meson", "install", "-C", build, "--no-rebuild", "--quiet", "--destdir", self.root)
        files = files_in(self.root)
        self.binaries = [path for path in files if path.read_bytes().startswith(b"\x7fELF")]

    def fill(self, template: str, path: Path) -> None:
        text = (HERE / template).read_text(encoding="utf-8")
        write(path, Template(text).substitute(self.values))

    def follow_policy(self) -> None:
        sections = ["--remove-section=.comment", "--remove-section=.note"]
        output("strip", "--strip-unneeded", *sections, *self.binaries)
        archives = sorted(self.root.rglob("*.a"))
        output("strip", "--strip-debug", "--enable-deterministic-archives", *sections, *archives)
        for page in sorted(self.root.rglob("man1/*.1")):
            write(page.with_suffix(".1.gz"), page.read_text(encoding="utf-8"))
            page.unlink()

        # The package is for one place, and pkg-config then leaves out the system's own folders.
        prefix = next(self.root.rglob("bin/brickwork")).parents[1]
        for path in self.root.rglob("*.pc"):
            rest = path.read_text(encoding="utf-8").partition("\n")[2]
            write(path, f"prefix=/{prefix.relative_to(self.root)}\n{rest}")

        docs = self.root / "usr/share/doc/brickwork"
        self.fill("copyright", docs / "copyright")
        self.fill("changelog", docs / "changelog.gz")
        self.fill("lintian-overrides", self.root / "usr/share/lintian/overrides/brickwork")
        (docs / "manual").symlink_to(os.path.relpath(prefix / "share/brickwork/docs", docs))

    def describe(self) -> None:
        files = files_in(self.root)
        sums = [(hashlib.md5(path.read_bytes()).hexdigest(), path) for path in files]
        write(
            self.control / "md5sums",
            "".join(f"{digest}  {path.relative_to(self.root)}\n" for digest, path in sums),
        )
        write(self.control / "triggers", "activate-noawait ldconfig\n")

        version = self.values["version"]
        libraries = [path for path in self.binaries if ".so." in path.name]
        names = [path.name.partition(".")[0] for path in libraries]
        write(
            self.control / "shlibs",
            "".join(f"{name} {version.split('.')[0]} brickwork (>= {version})\n" for name in names),
        )
        source = "Source: brickwork\n\nPackage: brickwork\nArchitecture: any\n"
        write(self.work / "debian/control", source)
        folders = {f"-l{path.parent}" for path in libraries}
        command = ["dpkg-shlibdeps", "-O", "-xbrickwork", "--warnings=1", *folders]
        found = output(*command, *self.binaries, folder=self.work)
        self.values["depends"] = found.partition("=")[2]
        self.values["size"] = str(sum(-(-path.stat().st_size // 1024) for path in files))
        self.fill("control", self.control / "control")

    def pack(self, folder: Path, level: int) -> Path:
        for path in [self.root, *self.root.rglob("*")]:
            if not path.is_symlink():
                path.chmod(0o755 if path.is_dir() or path.parent.name == "bin" else 0o644)
        deb = folder / "brickwork_{version}_{architecture}.deb".format_map(self.values)
        os.environ["SOURCE_DATE_EPOCH"] = str(timestamp())
        output("dpkg-deb", "--root-owner-group", f"-z{level}", "--build", self.root, deb)
        return deb


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("folder", type=Path, help="where the package goes")
    parser.add_argument("--level", type=int, default=6, help="of compression, from 0 to 9")
    options = parser.parse_args()

    try:
        with tempfile.TemporaryDirectory() as work:
            package = Package(options.build.resolve(), Path(work))
            package.follow_policy()
            package.describe()
            print(package.pack(options.folder.resolve(), options.level))
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error.output}{error.cmd[0]} failed")


if __name__ == "__main__":
    main()
