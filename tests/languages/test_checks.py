"""Each of the linter's checks of translations fails on a small project that has its flaw."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / ".ci"), str(ROOT / "tests" / "support")]
import translations
from tap import run_cases

PROJECT = {
    "compiler/a.c": '_("<b>%s</b> has %d"); _("_Use --with"); NC_("vm", "No room for %s");',
    "editor/a.ui": '<interface><object><property translatable="yes">Run</property></object></interface>',
    "schema/modules/a.xml": '<brickwork><action name="A" doc="Acts."/></brickwork>',
    "vm/a.c": 'fail("No room " "for %u");',
    "po/POTFILES": "compiler/a.c editor/a.ui schema/modules/a.xml",
    "po/LINGUAS": "de",
    "po/de.po": """msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

#, c-format
msgid "<b>%s</b> has %d"
msgstr "<b>%s</b> hat %d"

msgid "_Use --with"
msgstr "--with _nutzen"

#, c-format
msgctxt "vm"
msgid "No room for %s"
msgstr "Kein Platz für %s"

msgid "Run"
msgstr "Los"

msgctxt "doc"
msgid "Acts."
msgstr "Handelt."
""",
}


def problems_after(changed="", old="", new="", merges=False):
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        shutil.copytree(ROOT / "po" / "its", "po/its")
        for name, text in PROJECT.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text.replace(old, new) if name == changed else text)
        if merges:
            translations.merge(translations.extract(), Path("po/de.po"))
        template = translations.parse(translations.extract())
        problems = translations.check_potfiles(template) + translations.check_words(template)
        os.chdir(ROOT)
    return "\n".join(problems)


def finds(words, *change, **options):
    problems = problems_after(*change, **options)
    assert words in problems, problems


def test_sound_project():
    assert problems_after() == problems_after(merges=True) == ""


def test_potfiles():
    for name in PROJECT["po/POTFILES"].split():
        finds(f"{name} has messages but is not listed", "po/POTFILES", name, "")
    finds("b.c does not exist", "po/POTFILES", "a.c", "a.c b.c")


def test_completeness():
    finds("'Does.' is missing", "schema/modules/a.xml", "Acts.", "Does.")
    finds("'Acts.' is obsolete", "schema/modules/a.xml", "Acts.", "Does.")
    finds("'Old' is obsolete", "po/de.po", '"Los"', '"Los"\n\n#~ msgid "Old"\n#~ msgstr "Alt"')
    finds("'Run' is not translated", "po/de.po", "Los", "")
    finds("'Run' is fuzzy", "po/de.po", 'msgid "Run"', '#, fuzzy\nmsgid "Run"')
    finds("is not in LINGUAS", "po/LINGUAS", "de", "")


def test_merge_keeps_a_near_translation():
    problems = problems_after("schema/modules/a.xml", "Acts.", "Acts now.", merges=True)
    assert problems == "po/de.po: 'Acts now.' is fuzzy", problems


def test_what_must_stay():
    finds("format specifications", "po/de.po", "hat %d", "hat %s")
    finds("other tags", "po/de.po", "</b> hat", " hat")
    finds("other tags", "po/de.po", "Los", "Auf & davon")
    finds("broken markup", "po/de.po", "<b>%s</b> hat", "</b>%s<b> hat")
    finds("other options", "po/de.po", "--with _n", "--mit _n")
    finds("other underscores", "po/de.po", "_nutzen", "nutzen")
    finds("plain %s", "po/de.po", "für %s", "für %1$s")


def test_reworded_sentence_of_the_vm():
    finds("no longer says 'No room for '", "vm/a.c", "No room", "No space")


if __name__ == "__main__":
    sys.exit(run_cases([case for name, case in list(globals().items()) if name[:5] == "test_"]))
