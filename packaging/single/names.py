"""Finds the names that a C file keeps to itself, and renames them without changing its meaning.

A name is replaced wherever it is spelled in the file, but for members of structs. Locals and
labels of the same spelling are thus renamed too, which keeps what hides what. Since no private
name stays, a use that is missed finds no declaration, and the C compiler says so.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

LEXEME = re.compile(
    r"""(?P<blank>/\*.*?\*/|//[^\n]*|\\\n|[ \t]+)
      | (?P<newline>\n)
      | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
      | \.?\d(?:[eEpP][-+]|[\w.])*
      | \w+ | -> | \.\.\. | \#\# | [=!<>]= | .""",
    re.VERBOSE | re.DOTALL,
)
OPENING, CLOSING = ("(", "[", "{"), (")", "]", "}")


@dataclass(frozen=True)
class Token:
    text: str
    start: int


class Unsound(Exception):
    """Renaming would change what the code does."""


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        self.code: list[Token] = []
        self.directives: list[list[Token]] = []
        line: list[Token] = []
        for match in LEXEME.finditer(text + "\n"):
            if match["newline"]:
                if line and line[0].text == "#":
                    self.directives.append(line)
                elif words(line) != ["extern", '"C"', "{"]:
                    self.code += line
                line = []
            elif not match["blank"]:
                line.append(Token(match[0], match.start()))

    def definitions(self) -> list[list[str]]:
        """The words of each macro, from its name on."""
        return [words(line[2:]) for line in self.directives if line[1].text == "define"]

    def quoting_macros(self) -> set[str]:
        """Those that use the spelling of an argument."""
        return {macro[0] for macro in self.definitions() if "#" in macro or "##" in macro}

    def names(self) -> set[str]:
        """All that it declares at file scope, but for what other files link to."""
        names = {macro[0] for macro in self.definitions()}
        for declaration in declarations(words(self.code)):
            names.update(tags_and_constants(declaration))
            if "static" in declaration or "typedef" in declaration:
                names.update(declarators(declaration))
        return {name for name in names if not name.startswith("_")}

    def renamed(self, names: Mapping[str, str], quoting: set[str]) -> str:
        runs = [self.code, *(line[2:] for line in self.directives if line[1].text != "include")]
        uses = [run[i] for run in runs for i in find_uses(words(run), names, quoting)]
        pieces, done = [], 0
        for token in sorted(uses, key=lambda token: token.start):
            pieces += [self.text[done : token.start], names[token.text]]
            done = token.start + len(token.text)
        return "".join([*pieces, self.text[done:]])


def words(tokens: list[Token]) -> list[str]:
    return [token.text for token in tokens]


def nested(code: list[str]) -> Iterator[tuple[int, list[int]]]:
    """Each index, with those of the brackets that are open around it."""
    around: list[int] = []
    for i, word in enumerate(code):
        if word in CLOSING and around:
            around.pop()
        yield i, around
        if word in OPENING:
            around.append(i)


def declarations(code: list[str]) -> Iterator[list[str]]:
    """Those at file scope. The body of a function becomes a semicolon."""
    start, in_function = 0, False
    for i, around in nested(code):
        if around:
            continue
        if code[i] == ";":
            yield code[start : i + 1]
            start = i + 1
        elif code[i] == "{" and code[i - 1] == ")" and "=" not in code[start:i]:
            yield [*code[start:i], ";"]
            in_function = True
        elif code[i] == "}" and in_function:
            start, in_function = i + 1, False


def body_keyword(code: list[str], bracket: int) -> str:
    """Gives "struct", "union" or "enum" if the bracket opens the body of one."""
    before = code[max(bracket - 2, 0) : bracket] if code[bracket] == "{" else []
    return next((word for word in before if word in ("struct", "union", "enum")), "")


def tags_and_constants(code: list[str]) -> Iterator[str]:
    for i, around in nested(code):
        if body_keyword(code, i) not in ("", code[i - 1]):
            # A tag with our prefix completes a type that a header has named.
            if not code[i - 1].startswith("bw_"):
                yield code[i - 1]
        elif around and body_keyword(code, around[-1]) == "enum" and code[i - 1] in ("{", ","):
            if code[i].isidentifier() and code[i + 1] != "(":
                yield code[i]


def is_pointer_declarator(code: list[str], i: int) -> bool:
    """As in (*name)(void) and (*const names[3])(void)."""
    before = [word for word in code[max(i - 3, 0) : i] if word != "const"]
    return before[-2:] == ["(", "*"] and code[i + 1] in (")", "[")


def declarators(code: list[str]) -> Iterator[str]:
    wanted = True
    for i, around in nested(code):
        if not around and code[i] in (",", "="):
            wanted = code[i] == ","
        elif wanted and code[i].isidentifier() and not code[i].startswith(("BW_", "_")):
            is_type = code[i + 1 : i + 3] == ["(", "*"]
            plain = not around and not is_type and code[i + 1] in ("(", "[", "=", ",", ";")
            if plain or (len(around) == 1 and is_pointer_declarator(code, i)):
                yield code[i]
                wanted = False


def is_member(code: list[str], i: int, around: list[int]) -> bool:
    if i > 0 and code[i - 1] in (".", "->"):
        return True
    if not around:
        return False
    if code[around[-1] - 1] == "offsetof":
        return code[i - 1] == ","
    if body_keyword(code, around[-1]) in ("struct", "union"):
        return code[i + 1] in (";", ",", "[", ":") and code[i - 1] != ":"
    in_struct = len(around) > 1 and body_keyword(code, around[-2]) in ("struct", "union")
    return in_struct and is_pointer_declarator(code, i)


def find_uses(code: list[str], names: Mapping[str, str], quoting: set[str]) -> Iterator[int]:
    for i, around in nested(code):
        if code[i] not in names or is_member(code, i, around):
            continue
        for bracket in around:
            if code[bracket] == "(" and code[bracket - 1] in quoting:
                raise Unsound(f"“{code[i]}” is private, and {code[bracket - 1]}() may spell it out")
        yield i
