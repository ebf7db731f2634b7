"""Runs the linters on the whole project, or on the files named. `./dev lint` calls it."""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import translations

# Built only where the libraries that they adapt are installed.
OPTIONAL = Path("tests/bench/peers")
CLANG_NOISE = re.compile(
    r"^\d+ warnings? generated\.\n|^.*note: (expanded from|Taking ).*\n(.*\n[ ~]*\^~*\n)?",
    re.MULTILINE,
)
# The default of 225,000 steps for each function would not fit in CI's time.
ANALYZER_BUDGET = ["-Xclang", "-analyzer-config", "-Xclang", "max-nodes=20000"]

Command = list[str]


def project_files() -> list[Path]:
    files: list[Path] = []
    for folder, subfolders, names in os.walk("."):
        # Build folders, also those of other names, and what tools keep.
        if "meson-private" in subfolders:
            subfolders.clear()
            continue
        subfolders[:] = [name for name in subfolders if name == ".ci" or name[0] not in "._"]
        files += [Path(folder, name) for name in names]
    return sorted(files)


def is_test(path: Path) -> bool:
    return path.parts[0] == "tests"


def is_shell_script(path: Path) -> bool:
    with path.open("rb") as file:
        return re.match(rb"#!.*\b(ba)?sh\b", file.readline(200)) is not None


def compiler_flags(build: Path) -> dict[Path, Command]:
    """Each source's command, less the options that name its outputs."""
    commands: dict[Path, Command] = {}
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        words = shlex.split(entry["command"])
        start = next(i for i, word in enumerate(words) if word.startswith("-"))
        flags = [
            f"-I{os.path.normpath(build / word[2:])}" if word.startswith("-I") else word
            for word in words[start : words.index("-MD")]
            if not word.startswith("-fdiagnostics-color")
        ]
        commands.setdefault(Path(os.path.relpath(build / entry["file"])), flags)
    return commands


def tidy_command(source: Path, flags: Command) -> Command:
    tidy = ["clang-tidy", "--quiet"]
    if is_test(source):
        tidy.append("--checks=-clang-analyzer-*")
    elif "g_auto" in source.read_text(encoding="utf-8"):
        # The analyzer does not know that these variables free themselves.
        tidy.append("--checks=-clang-analyzer-unix.Malloc")

    return [*tidy, str(source), "--", *flags, *ANALYZER_BUDGET]


def run(command: Command) -> bool:
    result = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace", check=False
    )
    if result.returncode != 0:
        output = CLANG_NOISE.sub("", result.stdout)
        print(output or f"{shlex.join(command)} failed", flush=True)
    return result.returncode == 0


def choose(everything: list[Path], names: list[str]) -> list[Path]:
    wanted = [Path(os.path.relpath(os.path.realpath(name))) for name in names] or [Path(".")]
    for path in wanted:
        if not any(file.is_relative_to(path) for file in everything):
            sys.exit(f"{path} is no part of the project")
    return [file for file in everything if any(file.is_relative_to(path) for path in wanted)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--fix", action="store_true")
    parser.add_argument("paths", nargs="*")
    options = parser.parse_intermixed_args()

    everything = project_files()
    files = choose(everything, options.paths)
    c_files = [str(path) for path in files if path.suffix in (".c", ".cpp", ".h")]
    template = translations.parse(translations.extract())
    if options.fix:
        translations.write_potfiles(template)
        if c_files:
            run(["clang-format", "-i", *c_files])

    python = [str(path) for path in files if path.suffix == ".py" and not is_test(path)]
    groups = [
        (["clang-format", "--dry-run", "--Werror"], c_files),
        (["mypy", "--strict", f"--cache-dir={options.build}/mypy"], python),
        (["shellcheck"], [str(path) for path in files if is_shell_script(path)]),
    ]
    commands = [command + names for command, names in groups if names]
    problems = translations.check_potfiles(template)
    if translations.POTFILES in files and (flaws := translations.check_words(template)):
        problems += [*flaws, "po: run ./dev translate, and see docs/translating.md"]

    # Headers are checked through the sources that include them.
    flags = compiler_flags(options.build)
    for source in (path for path in files if path.suffix in (".c", ".cpp")):
        if source in flags:
            commands.append(tidy_command(source, flags[source]))
        elif not source.is_relative_to(OPTIONAL):
            problems.append(f"{source}: no target builds this file")

    for problem in problems:
        print(problem)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = len(problems) + list(pool.map(run, commands)).count(False)
    print(f"lint: {failures} checks failed" if failures else "lint: clean")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
