"""Counts the benchmarks' instructions under callgrind, and fails if one has grown too much.

Unlike times, counts are the same on a busy machine. `./dev bench --counts` calls this.
"""

import argparse
import json
import platform
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

BASELINE = Path(__file__).resolve().parent.parent / "tests/bench/counts.txt"
# Each is one process, since starting under valgrind takes a while.
BATCHES = [["guard", "idle", "events", "programs"], ["deep", "host"]]
OWN_GROWTH = 0.10
# The C library picks its routines by the processor, and changes from release to release.
TOTAL_GROWTH = 0.25
# What a floor may take, which is a fifth more than the best known. A slow one would flatter the VM.
FLOORS = {"guard/floor": 37 * 1.2, "idle/floor": 2.1 * 1.2, "events/floor": 47 * 1.2}


class Count(NamedTuple):
    """Instructions for each agent-tick, event or node."""

    own: float
    total: float


def read_profile(profile: Path, bench: Path, units: float) -> Count:
    own = total = 0
    in_bench = is_call = False
    for line in profile.read_text(encoding="utf-8", errors="replace").splitlines():
        if line.startswith("ob="):
            in_bench = line[3:] == str(bench)
        elif line[:1].isdigit() and not is_call:
            cost = sum(int(word) for word in line.split()[1:])
            total += cost
            own += cost if in_bench else 0
        # The line after this one has the callee's cost, which is listed again under its own name.
        is_call = line.startswith("calls=")
    if own == 0:
        sys.exit(f"counts: callgrind saw nothing of {bench}")
    return Count(round(own / units, 3), round(total / units, 3))


def count_batch(bench: Path, names: list[str]) -> dict[str, Count]:
    with tempfile.TemporaryDirectory() as folder:
        options = [
            "--tool=callgrind",
            "--quiet",
            "--toggle-collect=timed_part",
            "--dump-after=timed_part",
            "--compress-strings=no",
            "--compress-pos=no",
            f"--callgrind-out-file={folder}/part",
        ]
        command = ["valgrind", *options, str(bench), "--counted", *names]
        result = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
        if result.returncode != 0:
            sys.exit("counts: the benchmark failed under valgrind")
        parts = [line.split() for line in result.stdout.splitlines()]
        return {
            name: read_profile(Path(folder, f"part.{number}"), bench, float(units))
            for number, (name, units) in enumerate(parts, 1)
        }


def describe_compiler(build: Path) -> str:
    listing = (build / "meson-info/intro-buildoptions.json").read_text(encoding="utf-8")
    options = {option["name"]: option["value"] for option in json.loads(listing)}
    if options["optimization"] != "2" or options["b_sanitize"] != "none":
        sys.exit(f"counts: {build} must be built with -O2 and no sanitizer")
    commands = (build / "compile_commands.json").read_text(encoding="utf-8")
    found = re.search(r'-DBENCH_BUILD=\\"([^\\]+)', commands)
    return f"{found[1] if found else 'an unknown compiler'} for {platform.machine()}"


def read_baseline() -> dict[str, Count]:
    rows = [line.split() for line in BASELINE.read_text(encoding="utf-8").splitlines()]
    return {row[0]: Count(float(row[1]), float(row[2])) for row in rows if row and row[0] != "#"}


def write_baseline(counts: dict[str, Count], compiler: str) -> None:
    lines = [
        "# Instructions for each agent-tick, event or node: our own, and with the libraries'.",
        "# ./dev bench --counts --renew writes this.",
        f"# Built by {compiler}",
        *(f"{name:14} {own:10.3f} {total:10.3f}" for name, (own, total) in counts.items()),
    ]
    BASELINE.write_text("\n".join(lines) + "\n", encoding="utf-8")


def judge(name: str, count: Count, before: Count | None) -> str:
    """What is wrong, or nothing."""
    if before is None:
        return "has no baseline"
    if count.own > before.own * (1 + OWN_GROWTH):
        return f"grew by more than {OWN_GROWTH:.0%}"
    if count.total > before.total * (1 + TOTAL_GROWTH):
        return f"grew by more than {TOTAL_GROWTH:.0%} with the libraries"
    if name in FLOORS and count.total > FLOORS[name]:
        return f"is no floor above {FLOORS[name]:.3g}"
    return ""


def compare(counts: dict[str, Count], baseline: dict[str, Count]) -> bool:
    problems = [f"{name} was not counted" for name in baseline if name not in counts]
    print(f"{'Instructions':14} {'our own':>10} {'change':>8} {'in all':>10} {'change':>8}")
    for name, count in counts.items():
        before = baseline.get(name)
        columns = (f"{now:10.2f} {now / then - 1:+8.1%}" for now, then in zip(count, before or count))
        print(f"{name:14}", *columns)
        if problem := judge(name, count, before):
            problems.append(f"{name} {problem}")
        elif before and count.own < before.own * (1 - OWN_GROWTH):
            print(f"{'':14} Renew the baseline, so that this gain is kept.")
    for problem in problems:
        print(f"counts: {problem}")
    return not problems


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--renew", action="store_true", help="take these counts as the baseline")
    options = parser.parse_args()

    compiler = describe_compiler(options.build)
    bench = (options.build / "tests/bench/bench").resolve()
    with ThreadPoolExecutor() as pool:
        batches = pool.map(lambda names: count_batch(bench, names), BATCHES)
        counts = {name: count for batch in batches for name, count in batch.items()}
    if options.renew:
        write_baseline(counts, compiler)
    if compare(counts, read_baseline()):
        return 0
    if f"# Built by {compiler}\n" not in BASELINE.read_text(encoding="utf-8"):
        print(f"counts: the baseline is from another compiler than {compiler}")
    print("counts: if the growth is worth it, run ./dev bench --counts --renew")
    return 1


if __name__ == "__main__":
    sys.exit(main())
