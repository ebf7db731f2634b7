"""Installs the build folder elsewhere, moves it, and uses it as a studio would."""

import json
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path += [str(HERE.parent / "docs"), str(HERE.parent / "support")]

from pages import Page
from tap import BUILD, SOURCE, Skip, expect, need, run, run_cases

OPTIONS = {
    option["name"]: option["value"]
    for option in json.loads((BUILD / "meson-info/intro-buildoptions.json").read_text())
}
VERSION = json.loads((BUILD / "meson-info/intro-projectinfo.json").read_text())["version"]
ALL_PARTS = ["compiler", "lua", "navigation", "threads"]
PARTS = [name for name in ALL_PARTS if any(BUILD.glob(f"packaging/libraries/*-{name}.pc"))]
DELIVERED = "Parcel delivered.\n"
CC = os.environ.get("CC", "cc").split()


class Installed:
    def __init__(self, folder):
        self.folder, self.prefix = folder, folder / "moved"
        run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", folder / "staged")
        (folder / "staged" / OPTIONS["prefix"].lstrip("/")).rename(self.prefix)
        self.lib = self.prefix / OPTIONS["libdir"]
        self.data = self.prefix / OPTIONS["datadir"]
        self.samples = self.data / "brickwork/samples"
        self.command = self.prefix / OPTIONS["bindir"] / "brickwork"
        self.environment = os.environ | {"PKG_CONFIG_PATH": str(self.lib / "pkgconfig")}
        for name, file in (("courier", "embed/courier.xml"), ("heist", "mansion/heist.brick.xml")):
            self.run(self.command, "compile", self.samples / file, "-o", f"{name}.bwc")

    def run(self, *command, **options):
        return run(*command, **({"cwd": self.folder, "env": self.environment} | options))

    def project(self, name, template):
        folder = shutil.copytree(HERE / template, self.folder / name)
        for file in (self.samples / "embed/embed.c", self.samples / "embed/courier.xml"):
            shutil.copy(file, folder)
        shutil.copy(HERE / "parts.c", folder)
        return folder

    def check_parts(self, program, parts, static):
        environment = self.environment | {"LD_LIBRARY_PATH": str(self.lib)}
        expect(self.run(program, "heist.bwc", env=environment).split(), [VERSION, *parts])
        shared = [name for name in needed_by(self.folder / program) if "brickwork" in name]
        expect(len(shared), parts.count("compiler") if static else len(parts) + 1)


def needed_by(binary):
    return re.findall(r"NEEDED +(\S+)", run("objdump", "-p", binary))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_libraries_have_versions_and_archives(installed):
    libraries = list(installed.lib.glob("*.so"))
    expect(len(libraries), len(PARTS) + 1)
    for library in libraries:
        expect(library.resolve().name, f"{library.name}.{VERSION}")
        assert re.search(rf"SONAME +{library.name}\.1\n", run("objdump", "-p", library))
        expect(library.with_suffix(".a").exists(), "compiler" not in library.name)


def test_all_headers_of_built_libraries_are_installed(installed):
    absent = {f"{name}.h" for name in ALL_PARTS if name not in PARTS}
    ours = {path.name for path in SOURCE.glob("[cv]*/**/include/brickwork/*.h")}
    expect({path.name for path in installed.prefix.rglob("include/brickwork/*")}, ours - absent)


def test_tags_divide_all_files(installed):
    def names(tag):
        folder = installed.folder / f"tagged-{tag}"
        run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", folder, "--tags", tag)
        return files_below(folder / OPTIONS["prefix"].lstrip("/"))

    def files_below(folder):
        return [str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()]

    devel, others = names("devel"), names("runtime,i18n,man,doc")
    assert f"{OPTIONS['libdir']}/cmake/Brickwork/BrickworkConfig.cmake" in devel
    expect(sorted(devel + others), sorted(files_below(installed.prefix)))


def test_samples_run_where_they_are_and_stay_as_they_are(installed):
    before = contents(installed.data)
    assert not [path for path in before if path.name == "meson.build"]
    assert "Tired" in installed.run(installed.command, "run", installed.samples / "guard/guard.xml")
    installed.run(installed.command, "run", "heist.bwc", "--ticks", "50")
    for name in ("guard", "mansion"):
        report = installed.run(installed.command, "test", installed.samples / name)
        assert re.search(r"^[1-9]\d* passed, 0 failed", report, re.MULTILINE), report
    for file in ("stealth/heist.brick.xml", "household/household.brick.xml", "moba/moba.xml"):
        installed.run(installed.command, "check", installed.samples / file)
    assert contents(installed.data) == before


def test_links_of_the_manual_hold(installed):
    pages = [Page(path) for path in installed.data.rglob("*.md")]
    assert len(pages) > len(list(SOURCE.glob("docs/*.md")))
    expect([problem for page in pages for problem in page.problems()], [])


def test_schemas_take_the_samples(installed):
    need("xmllint")
    schema = installed.data / "brickwork/brickwork.xsd"
    for file in ("guard/guard.xml", "stealth/heist.brick.xml", "household/people.xml"):
        run("xmllint", "--noout", "--schema", schema, installed.samples / file)


def test_catalogues_are_installed(installed):
    languages = re.sub(r"#.*", "", (SOURCE / "po/LINGUAS").read_text()).split()
    assert "de" in languages
    found = (installed.prefix / OPTIONS["localedir"]).glob("*/LC_MESSAGES/brickwork.mo")
    expect(sorted(path.parents[1].name for path in found), sorted(languages))


def test_man_pages_have_every_command_and_option(installed):
    def page(name):
        file = installed.prefix / OPTIONS["mandir"] / f"man1/{name}.1"
        if shutil.which("groff"):
            expect(run("sh", "-c", 'groff -man -ww -z "$0" 2>&1', file), "")
        assert "@" not in file.read_text()
        return re.sub(r"\\f[BIR]", "", file.read_text()).replace("\\-", "-")

    def options(text):
        found = re.findall(r"^ *(?:-\w, )?(--[\w-]+)", text, re.MULTILINE)
        return {option for option in found if not option.startswith("--help")}

    table = (SOURCE / "compiler/cli/commands.def").read_text(encoding="utf-8")
    commands = re.findall(r"(?m)^BW_COMMAND\((\w+)", table)
    sections = re.findall(r'(?ms)^\.SS "brickwork (\w+)(.*?)(?=^\.S[SH])', page("brickwork"))
    expect([name for name, _ in sections], commands)
    for name, section in sections:
        expect(options(section), options(installed.run(installed.command, name, "--help")))
    assert "--trace" in options(dict(sections)["run"])
    if OPTIONS["editor"]:
        editor = installed.command.with_name("brickwork-editor")
        expect(options(page(editor.name)), options(installed.run(editor, "--help")))


def test_desktop_entry_has_its_program_icon_and_types(installed):
    if not OPTIONS["editor"]:
        raise Skip("the editor is not built")
    file = installed.data / "applications/brickwork-editor.desktop"
    entry = dict(re.findall(r"^(\w+)=(.*)$", file.read_text(encoding="utf-8"), re.MULTILINE))
    assert installed.command.with_name(entry["Exec"].split()[0]).exists()
    assert (installed.data / f"icons/hicolor/scalable/apps/{entry['Icon']}.svg").exists()
    types = (installed.data / "mime/packages/brickwork.xml").read_text(encoding="utf-8")
    expect(entry["MimeType"].split(";")[:-1], re.findall(r'<mime-type type="(.+)"', types))
    if shutil.which("desktop-file-validate"):
        expect(run("desktop-file-validate", file), "")


def test_editor_opens_and_runs_a_sample(installed):
    if not OPTIONS["editor"]:
        raise Skip("the editor is not built")
    need("/usr/bin/python3", "Xvfb", "xdotool")
    before = contents(installed.samples)
    editor = {"BW_EDITOR": str(installed.command.with_name("brickwork-editor"))}
    script = HERE / "open_sample.py"
    run("/usr/bin/python3", "-B", script, installed.samples, env=os.environ | editor)
    assert contents(installed.samples) == before


def test_pkg_config(installed):
    need("pkg-config")
    expect(installed.run("pkg-config", "--modversion", "brickwork").strip(), VERSION)
    # One at a time, so that none can lean on what another links.
    for parts in ([], *([part] for part in PARTS)):
        names = [f"brickwork-{part}" for part in parts] or ["brickwork"]
        build = [*CC, HERE / "parts.c", *(f"-DWITH_{part}" for part in parts), "-o", "parts"]
        installed.run(*build, *installed.run("pkg-config", "--cflags", "--libs", *names).split())
        installed.check_parts("./parts", parts, static=False)

        flags = installed.run("pkg-config", "--cflags", "--static", "--libs", *names)
        installed.run(*build, *re.sub(r"-l(brickwork(?!-compiler)\S*)", r"-l:lib\1.a", flags).split())
        installed.check_parts("./parts", parts, static=True)


def test_cmake(installed):
    need("cmake")
    source = installed.project("by-cmake", "cmake")
    build = source / "build"
    configure = ["cmake", "-G", "Ninja", "-S", source, "-B", build]
    for static in (False, True):
        given = [f"-DCMAKE_PREFIX_PATH={installed.prefix}", f"-DPARTS={';'.join(PARTS)}"]
        run(*configure, *given, f"-DBrickwork_USE_STATIC_LIBS={static}")
        run("cmake", "--build", build)
        assert run(build / "embed", build / "courier.bwc").endswith(DELIVERED)
        installed.check_parts(build / "parts", PARTS, static)

    assert "component physics is not installed" in run(*configure, "-DPARTS=physics", status=1)
    lists = source / "CMakeLists.txt"
    text = lists.read_text()
    for version, status in (("1.99", 1), ("2.0", 1), ("0.9", 1), ("0.9...2", 0)):
        lists.write_text(text.replace("Brickwork 1.0", f"Brickwork {version}"))
        output = run(*configure, given[0], "-DPARTS=", status=status)
        assert status == 0 or "requested version" in " ".join(output.split())


def only_c(folder):
    """An environment that has Meson, Ninja and a C compiler, and no other tool."""
    need("meson", "ninja", "gcc")
    folder.mkdir(exist_ok=True)
    for name in ("ninja", "gcc", "as", "ld", "ar", "gcc-ar", "nm", "readelf", "rm"):
        if not (folder / name).exists():
            (folder / name).symlink_to(shutil.which(name))
    return {"PATH": str(folder), "CC": "gcc"}


def test_subproject_needs_only_a_c_compiler(installed):
    source = installed.project("by-subproject", "subproject")
    (source / "subprojects").mkdir()
    (source / "subprojects/brickwork").symlink_to(SOURCE)
    meson, build = shutil.which("meson"), source / "build"
    tools = only_c(installed.folder / "tools")
    options = ["-Dbuildtype=plain", "-Dbrickwork:werror=true", "-Dbrickwork:debugger=false"]
    run(meson, "setup", build, source, *options, env=tools)
    run(meson, "install", "-C", build, "--destdir", source / "staged", env=tools)
    expect([path.name for path in contents(source / "staged")], ["embed"])
    assert installed.run(build / "embed", "courier.bwc").endswith(DELIVERED)
    wanted = run("nm", "-u", build / "subprojects/brickwork/vm/libbrickwork.a").split()
    assert "malloc" in wanted and "socket" not in wanted


def test_parts_that_are_switched_off_install_nothing(installed):
    build = installed.folder / "bare"
    options = ["-Dtools=false", *(f"-D{name}=disabled" for name in ("lua", "navigation", "threads"))]
    meson = shutil.which("meson")
    run(meson, "setup", build, SOURCE, *options, env=only_c(installed.folder / "tools"))
    files = json.loads(run(meson, "introspect", build, "--installed")).values()
    names = {Path(file).name for file in files}
    assert {"brickwork.h", "brickwork.pc", "libbrickwork.a", "libbrickwork.so.1"} <= names
    expect([name for name in names if re.search("lua|navigation|threads|compiler|xsd", name)], [])


def test_deb(installed):
    need("dpkg-deb", "dpkg-shlibdeps")
    who = os.environ | {"DEBFULLNAME": "Name", "DEBEMAIL": "name@example.org"}
    script = SOURCE / "packaging/deb/build.py"
    deb = run(sys.executable, "-B", script, BUILD, installed.folder, "--level=0", env=who).strip()
    fields = dict(re.findall(r"^([\w-]+): (.*)$", run("dpkg-deb", "--field", deb), re.MULTILINE))
    expect((fields["Version"], fields["Maintainer"]), (VERSION, "Name <name@example.org>"))
    assert "libxml2 (>=" in fields["Depends"] and "brickwork" not in fields["Depends"]

    root = installed.folder / "unpacked"
    run("dpkg-deb", "--raw-extract", deb, root)
    run("md5sum", "--check", "--quiet", "DEBIAN/md5sums", cwd=root)
    prefix = root / OPTIONS["prefix"].lstrip("/")
    for path in installed.prefix.rglob("*"):
        packed = prefix / path.relative_to(installed.prefix)
        assert packed.exists() or packed.with_suffix(".1.gz").exists(), path
    assert (root / "usr/share/doc/brickwork/manual/installing.md").exists()
    command = prefix / installed.command.relative_to(installed.prefix)
    assert "Tired" in run(command, "run", next(root.rglob("samples/guard/guard.xml")))


if __name__ == "__main__":
    chosen = sys.argv[1:] or [name for name in list(globals()) if name.startswith("test_")]
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(run_cases([globals()[name] for name in chosen], Installed(Path(scratch))))
