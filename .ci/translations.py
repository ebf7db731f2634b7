"""Merges new messages into the catalogues of po/, and has the linter's checks of them."""

import ast
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

PO = Path("po")
POTFILES = PO / "POTFILES"
VM_SENTENCES = Path("compiler/language/vm-sentences.def")
SOURCES = {
    "compiler": ["*.c", "*.h", "*.def"],
    "editor": ["*.c", "*.h", "*.def", "*.ui"],
    "schema": ["*.xml"],
}
KEYWORDS = ["_", "N_", "C_:1c,2", "NC_:1c,2", "g_dngettext:2,3"]
# Without places and wrapping, a catalogue changes only where a message does.
LAYOUT = ["--no-location", "--no-wrap", "--sort-output"]

C_STRING = r'"(?:[^"\\\n]|\\.)*"'
PLACEHOLDER = re.compile(r"%(?:\d+\$)?([-+#0]*[\d.*]*[lz]*[a-zA-Z%])")
VERBATIM = {
    "tags": re.compile(r"</?[A-Za-z_][\w.-]*|[<&]", re.ASCII),
    "options": re.compile(r"(?<![\w-])--[a-z]+", re.ASCII),
    "underscores": re.compile("_"),
}
PANGO_TAG = re.compile(r"</(?:a|b|i|tt|small|span)>")


@dataclass
class Message:
    context: str = ""
    english: list[str] = field(default_factory=list)  # The singular, and any plural.
    translations: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    fuzzy: bool = False
    obsolete: bool = False

    @property
    def key(self) -> tuple[str, ...]:
        return (self.context, *self.english)


def parse_entry(entry: str) -> Message:
    message = Message(obsolete=bool(re.search("^#~", entry, re.MULTILINE)))
    entry = re.sub("^#~ ", "", entry, flags=re.MULTILINE)
    message.fuzzy = bool(re.search(r"^#,.*\bfuzzy", entry, re.MULTILINE))
    message.files = " ".join(re.findall("^#: (.*)", entry, re.MULTILINE)).split()
    for name, pieces in re.findall(rf"^(msg\S+)((?:\s+{C_STRING})+)", entry, re.MULTILINE):
        text = ast.literal_eval(f"({pieces})")
        if name == "msgctxt":
            message.context = text
        else:
            (message.english if name.startswith("msgid") else message.translations).append(text)
    return message


def parse(catalogue: str) -> list[Message]:
    """All but the header."""
    return [each for each in map(parse_entry, catalogue.split("\n\n")) if any(each.english)]


def extract() -> str:
    """The template. It comes from every source, so that it shows what POTFILES lacks."""
    files = [
        str(path)
        for folder, patterns in SOURCES.items()
        for pattern in patterns
        for path in sorted(Path(folder).rglob(pattern))
    ]
    command = ["xgettext", "--output=-", "--from-code=UTF-8", "--add-comments=Translators"]
    command += ["--add-location=file", "--force-po", *(f"--keyword={each}" for each in KEYWORDS)]
    environment = {**os.environ, "GETTEXTDATADIRS": str(PO)}
    result = subprocess.run(
        command + files, capture_output=True, encoding="utf-8", env=environment, check=False
    )
    if result.returncode != 0:
        sys.exit(result.stderr)
    # The date would change the catalogues at each merge.
    return re.sub(r'^"POT-Creation-Date: .*\n', "", result.stdout, flags=re.MULTILINE)


def files_of(template: list[Message]) -> list[str]:
    return sorted({name for message in template for name in message.files})


def write_potfiles(template: list[Message]) -> None:
    POTFILES.write_text("\n".join(files_of(template)) + "\n", encoding="utf-8")


def check_potfiles(template: list[Message]) -> list[str]:
    listed = POTFILES.read_text(encoding="utf-8").split()
    return [
        f"{POTFILES}: {name} has messages but is not listed"
        for name in files_of(template)
        if name not in listed
    ] + [f"{POTFILES}: {name} does not exist" for name in listed if not Path(name).exists()]


def is_well_formed(markup: str) -> bool:
    try:
        ElementTree.fromstring(f"<markup>{markup}</markup>")
    except ElementTree.ParseError:
        return False
    return True


def flaw_of(message: Message) -> str | None:
    """What msgfmt does not look for."""
    if message.fuzzy:
        return "is fuzzy"
    if not all(message.translations):
        return "is not translated"

    english = message.english[-1]
    for text in message.translations:
        for name, pattern in VERBATIM.items():
            if Counter(pattern.findall(text)) != Counter(pattern.findall(english)):
                return f"has other {name} than the English"
        if PANGO_TAG.search(english) and not is_well_formed(text):
            return "has broken markup"
        # The summaries on the canvas are split at their only %s.
        if PLACEHOLDER.findall(english) == ["s"] and "%s" not in text:
            return "must have a plain %s"
    return None


def check_catalogue(path: Path, template: list[Message]) -> list[str]:
    command = ["msgfmt", "--check", f"--output-file={os.devnull}", str(path)]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if result.returncode != 0:
        return [result.stderr.strip()]

    wanted = {message.key for message in template}
    messages = parse(path.read_text(encoding="utf-8"))
    present = {message.key for message in messages}
    flaws = [(message, "is missing") for message in template if message.key not in present]
    for message in messages:
        flaw = "is obsolete" if message.obsolete or message.key not in wanted else flaw_of(message)
        if flaw:
            flaws.append((message, flaw))
    return [f"{path}: {message.english[0]!r} {flaw}" for message, flaw in flaws]


def catalogues() -> list[Path]:
    languages = re.sub("#.*", "", (PO / "LINGUAS").read_text(encoding="utf-8")).split()
    return [PO / f"{language}.po" for language in languages]


def check_catalogues(template: list[Message]) -> list[str]:
    listed = catalogues()
    problems = [f"{path}: is not in LINGUAS" for path in PO.glob("*.po") if path not in listed]
    for path in listed:
        problems += check_catalogue(path, template)
    return problems


def check_vm_sentences(template: list[Message]) -> list[str]:
    """A sentence that the VM has reworded would silently stay English."""
    paths = [path for path in Path("vm").rglob("*") if path.suffix in (".c", ".h")]
    source = "".join(path.read_text(encoding="utf-8") for path in paths)
    source = re.sub(r'(?<!\\)"\s+"', "", source).replace('\\"', "'")
    literals = "".join(re.findall(C_STRING, source))

    def is_said(words: str) -> bool:
        """In one literal, or put together from several."""
        return words in literals or any(
            (f'{words[:cut]}"' in literals or f"{words[:cut]}%s" in literals)
            and (f'"{words[cut:]}' in literals or is_joined(words[cut:]))
            for cut in range(1, len(words))
        )

    def is_joined(words: str) -> bool:
        first, _, rest = words.partition(" ")
        return f'"{first}"' in literals and f"%s {rest}" in literals

    return [
        f"{VM_SENTENCES}: the VM no longer says {words!r}"
        for message in template
        if message.context == "vm"
        for words in message.english[0].replace('"', "'").split("%s")
        if not is_said(words)
    ]


def check_words(template: list[Message]) -> list[str]:
    return check_catalogues(template) + check_vm_sentences(template)


def merge(template: str, path: Path) -> None:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".pot") as file:
        file.write(template)
        file.flush()
        if not path.exists():
            start = ["msginit", "--no-translator", f"--locale={path.stem}.UTF-8"]
            subprocess.run([*start, "-i", file.name, "-o", str(path)], check=True)
        command = ["msgmerge", "--quiet", "--previous", str(path), file.name]
        merged = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    subprocess.run(["msgattrib", "--no-obsolete", *LAYOUT, "-o", path], input=merged, check=True)


def main() -> int:
    text = extract()
    template = parse(text)
    write_potfiles(template)
    for path in catalogues():
        merge(text, path)

    problems = check_words(template)
    print("\n".join([*problems, f"{len(template)} messages, {len(problems)} left to do"]))
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
