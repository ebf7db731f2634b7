"""The command speaks German and Chinese to people, and writes the same for programs."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from tap import run_cases

COMMAND = Path(os.environ["BW_COMMAND"])
SAMPLES = Path(os.environ["BW_SOURCE_DIR"], "samples")
ENGLISH, GERMAN, CHINESE = "C.UTF-8", "de_DE.UTF-8", "zh_CN.UTF-8"

scratch = tempfile.TemporaryDirectory()
folder = Path(scratch.name)
# gettext goes by a locale's name alone, so these need not be installed.
(folder / "locales").mkdir()
for name in (GERMAN, CHINESE):
    (folder / "locales" / name).symlink_to("/usr/lib/locale/C.utf8")


def run(locale, *arguments, command=COMMAND):
    environment = os.environ | {"LC_ALL": locale, "LANGUAGE": "", "LOCPATH": str(folder / "locales")}
    result = subprocess.run([command, *arguments], cwd=folder, env=environment, capture_output=True)
    return result.returncode, result.stdout.decode(), result.stderr.decode()


def source(name, tree, declarations=""):
    text = f'<brickwork format="1">\n<tree name="T">{tree}</tree>{declarations}</brickwork>\n'
    (folder / name).write_text(text)
    return name


def says(arguments, status, german, chinese):
    for locale, words in ((GERMAN, german), (CHINESE, chinese)):
        result = run(locale, *arguments)
        assert result[0] == status and words in result[1] + result[2], result


def writes_the_same(*arguments, output=None):
    """Gives the text, which is that of `output` or else the standard output."""
    results = []
    for locale in (ENGLISH, GERMAN, CHINESE):
        status, text, _ = run(locale, *arguments)
        if output:
            text = (folder / output).read_bytes().decode("latin-1")
            (folder / output).unlink()
        results.append((status, text))
    assert results[0][1] and results.count(results[0]) == 3, results
    return results[0][1]


def test_diagnostic():
    says(
        ["check", source("bad.xml", "<Sequense/>")],
        1,
        "bad.xml:2:16: error: Kein Knoten heißt „Sequense“",
        "bad.xml:2:16: error: 没有名为“Sequense”的节点",
    )
    assert "No node is named" in run(ENGLISH, "check", "bad.xml")[2]


def test_usage():
    says(["compile", "--help"], 0, "Den Bytecode hierhin schreiben", "将字节码写到此处")
    says(["complie"], 2, "brickwork: error: Es gibt keinen Befehl", "brickwork: error: 没有命令")


def test_plurals():
    good = source("good.xml", "<Succeed/>")
    says(["run", good, "--ticks", "1"], 0, "nach 1 Tick (", "运行 1 个节拍")
    says(["run", good, "--ticks", "2"], 0, "nach 2 Ticks (", "运行 2 个节拍")


def test_moved_installation():
    command = folder / "moved" / "bin" / "brickwork"
    command.parent.mkdir(parents=True)
    shutil.copy(COMMAND, command)
    shutil.copytree(Path(os.environ["BW_BUILD_DIR"], "po"), folder / "moved" / "share" / "locale")
    assert "Befehle:" in run(GERMAN, "--help", command=command)[1]


def test_fault_of_the_vm():
    tree = '<Script code="item = list[7]"/>'
    variables = '<var name="list" type="int[]" value="[1]"/><var name="item" type="int"/>'
    says(
        ["run", source("fault.xml", tree, variables), "--ticks", "1"],
        0,
        "Störung in Script: Der Index 7 liegt außerhalb einer Liste der Länge 1",
        "Script 发生故障：索引 7 超出了长度为 1 的列表的范围",
    )


def test_error_of_the_vm():
    run(ENGLISH, "compile", source("good.xml", "<Succeed/>"), "-o", "cut.bwc")
    (folder / "cut.bwc").write_bytes((folder / "cut.bwc").read_bytes()[:100])
    says(["disasm", "cut.bwc"], 1, "abgeschnitten: Er hat 100 seiner", "不完整：只有 100 字节")


def test_happenings_of_the_vm():
    day = ["run", SAMPLES / "household" / "household.brick.xml", "--ticks", "1500"]
    english, german = (run(locale, *day)[1] for locale in (ENGLISH, GERMAN))
    assert " picks up " in english and " finishes " in english
    assert re.findall('"(.*?)"', english) == re.findall("„(.*?)“", german)
    untranslated = set(english.splitlines()) & set(german.splitlines())
    assert not untranslated, untranslated


def test_reason_with_a_cause_of_the_vm():
    scene = SAMPLES / "stealth" / "scenes" / "careless.brick.xml"
    question = ["run", scene, "--why", "KeepWatch", "--agent", "cole", "--at", "9.5"]
    says(question, 0, "hörte „Running“ von player", "听到来自 player 的“Running”")


def test_same_bytecode_and_bindings():
    level = SAMPLES / "stealth" / "heist.brick.xml"
    writes_the_same("compile", level, "-o", "out.bwc", output="out.bwc")
    writes_the_same("compile", level, "-o", "out.bwc", "--header", "out.h", output="out.h")
    writes_the_same("schema", level, "-o", "out.xsd", output="out.xsd")


def test_same_reports():
    assert "No node is named" in writes_the_same("check", "--json", source("bad.xml", "<No/>"))
    guard = SAMPLES / "guard"
    assert "Tick 1" in writes_the_same("run", guard / "guard.xml", "--ticks", "5", "--trace")
    assert run(GERMAN, "test", guard)[1].endswith(" passed, 0 failed\n")


def test_same_pictures():
    assert "entities" in writes_the_same("graph", SAMPLES / "mansion" / "heist.brick.xml", "-o", "-")
    old, new = (source(f"{n}.xml", f'<Wait _id="w" seconds="{n}"/>') for n in (1, 2))
    assert "[changed]" in writes_the_same("diff", old, new, "-o", "d.dot", output="d.dot")
    says(["diff", old, new, "-o", "d.dot"], 0, "geändert", "已更改")


def test_same_conflicts():
    merge = ["merge", *(source(f"{n}.xml", f'<Wait _id="w" seconds="{n}"/>') for n in (1, 2, 3))]
    assert "in theirs" in writes_the_same(*merge, "-o", "merged.xml", output="merged.xml")
    says([*merge, "-o", "merged.xml"], 1, "Konflikt bei", "处有冲突")


def test_same_import():
    tree = '<BehaviorTree ID="T"><Script code="a := UNSET"/></BehaviorTree>'
    (folder / "theirs.xml").write_text(f'<root BTCPP_format="4">{tree}</root>')
    assert "stand-in" in writes_the_same("import", "theirs.xml", "-o", "-")


if __name__ == "__main__":
    with scratch:
        sys.exit(run_cases([case for name, case in list(globals().items()) if name[:5] == "test_"]))
