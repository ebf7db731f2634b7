"""Opens the files that release 1.0 wrote, in formats/1/mill. They stay as they are for good.

mill.bwc and harvest.bwc are the bricks of those names, the latter compiled with --base. The save
and the recording named harvest are of both. player.bwc comes from bw_brick_save(), and turns.save
from a world with a budget, in which the miller has an interval of 0.7 s.
"""

import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "support"))

from tap import BUILD, SOURCE, expect, run, run_cases

HARVEST = [
    "[2.6 s, hand] The cat is gone: true",
    "[3.2 s, miller] miller is busy with [10, 11, 12]: 1.5",
]


def brickwork(*words):
    return run(BUILD / "compiler/brickwork", *words, cwd=SOURCE / "tests/formats/1/mill")


def logs(output):
    return [line for line in output.splitlines() if line[0] == "[" and "] Loaded " not in line]


def test_source(_):
    expect(logs(brickwork("run", "trees.xml")), ["[3.2 s]  is busy with [1, 2, 3]: 1.5"])


def test_bricks(_):
    expect(logs(brickwork("run", "mill.brick.xml", "--with", "harvest.brick.xml")), HARVEST)


def test_compiled_bricks(levels):
    for level in levels:
        expect(logs(brickwork("run", level, "--with", "harvest.bwc")), HARVEST)


def test_brick_of_a_player(levels):
    for level in levels:
        output = brickwork("run", level, "--with", "player.bwc")
        expect(logs(output), ["[3.2 s, guest] guest is busy with [70, 71, 72]: 1.5"])


def test_save(levels):
    for level in levels:
        # Too few ticks for a run that starts afresh to log anything.
        words = ["--with", "harvest.bwc", "--load", "harvest.save", "--ticks", "20"]
        expect(logs(brickwork("run", level, *words)), HARVEST)


def test_save_with_turns(levels):
    for level in levels:
        output = brickwork("run", level, "--load", "turns.save")
        expect(logs(output), ["[5.5 s, miller] miller is busy with [2, 3, 4]: 1.5"])


def test_recording(_):
    expect(logs(brickwork("replay", "harvest.bwr")), HARVEST)
    sources = ["--against", "mill.brick.xml", "--with", "harvest.brick.xml"]
    assert "No decision differs in 40 updates" in brickwork("replay", "harvest.bwr", *sources)


if __name__ == "__main__":
    cases = [case for name, case in globals().items() if name.startswith("test_")]
    with tempfile.TemporaryDirectory() as scratch:
        rebuilt = Path(scratch) / "mill.bwc"
        brickwork("compile", "mill.brick.xml", "-o", rebuilt)
        sys.exit(run_cases(cases, ["mill.bwc", rebuilt]))
