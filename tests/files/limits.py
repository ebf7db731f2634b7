"""Each limit that docs/limits.md states, and input of any size for it."""

import struct
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

MIB = 1 << 20
MILLION = 1_000_000

Files = dict[str, str | bytes]


@dataclass
class Limit:
    name: str
    most: int
    make: Callable[[int], Files]
    """The first of the files is the one to open."""
    refusal: str
    """Words of the message for one more than `most`."""
    command: str = "compile {} -o out.bwc"
    large: bool = False
    """Too large for the tests, and left to the benchmark."""
    editor: bool = False
    on_run: bool = False
    """Only compiling finds it, which the editor does when the tree is run."""
    warns: bool = False
    """What is past it is left out, and the rest goes on."""


def each(pattern: str, numbers: int | Iterable[int], between: str = "\n") -> str:
    """The pattern for each number, which stands for {0}. {1} is the one after it."""
    numbers = range(numbers) if isinstance(numbers, int) else numbers
    return between.join(pattern.format(n, n + 1) for n in numbers)


def source(body: str) -> str:
    return f'<brickwork format="1">\n{body}\n</brickwork>\n'


def tree(body: str, name: str = "Main") -> str:
    return f'<tree name="{name}">{body}</tree>'


def brick(body: str) -> str:
    return f'<brick format="1">\n{body}\n</brick>\n'


def foreign(body: str, before: str = "", name: str = "Main") -> str:
    return f'<root BTCPP_format="4">{before}<BehaviorTree ID="{name}">{body}</BehaviorTree></root>'


def tiled(body: str) -> str:
    return f'<map tilewidth="32"><objectgroup id="1">\n{body}\n</objectgroup></map>\n'


def nest(before: str, middle: str, after: str, count: int) -> str:
    return before * count + middle + after * count


def sequence(nodes: int, leaf: str = "<Succeed/>") -> str:
    return "<Sequence>\n" + f"{leaf}\n" * (nodes - 1) + "</Sequence>"


def in_source(make: Callable[[int], str]) -> Callable[[int], Files]:
    return lambda n: {"a.xml": source(make(n))}


def in_brick(make: Callable[[int], str]) -> Callable[[int], Files]:
    return lambda n: {"a.brick.xml": brick(make(n))}


def in_script(make: Callable[[int], str]) -> Callable[[int], Files]:
    return in_source(lambda n: '<var name="n" type="int"/>' + tree(f'<Script code="n = {make(n)}"/>'))


def in_module(name: str, make: Callable[[int], str]) -> Callable[[int], Files]:
    start = f'<import href="brickwork:{name}"/>' + tree("<Succeed/>")
    return in_source(lambda n: start + make(n))


def in_type(make: Callable[[int], str], base: str = "Mesh") -> Callable[[int], Files]:
    return in_module("interaction", lambda n: f'<type name="T" extends="{base}">{make(n)}</type>')


def in_interaction(make: Callable[[int], str]) -> Callable[[int], Files]:
    return in_type(lambda n: f'<interaction name="Use" seconds="1">{make(n)}</interaction>')


def padded(name: str, text: str) -> Callable[[int], Files]:
    return lambda size: {name: f"{text}<!--{' ' * (size - len(text) - 7)}-->"}


def parabola(count: int, pattern: str, between: str) -> str:
    """The corners of a convex outline."""
    return between.join(pattern.format(x, x * x) for x in range(count))


def wordy_nodes(count: int, encoding: str, letter: str = "é") -> Files:
    """Nearly as large as a file may be, so that the element too many comes after all of that."""
    label = letter * (240 // len(letter.encode(encoding).lstrip(b"\xff\xfe")) - 24)
    nodes = sequence(count - 2, f'<Succeed _label="{label}"/>')
    declaration = f'<?xml version="1.0" encoding="{encoding}"?>'
    return {"a.xml": (declaration + source(tree(nodes))).encode(encoding)}


def many_names(count: int) -> Files:
    # The other six are brickwork, format, condition, tree, name and Sequence.
    calls = each("<A{0}/>", count - 6)
    declarations = each('<condition name="A{0}"/>', count - 6)
    return {"a.xml": source(declarations + tree(f"<Sequence>{calls}</Sequence>"))}


def many_attributes(count: int) -> str:
    ports = each('<in name="p{0}" type="int"/>', count)
    values = each('p{0}="1"', count, " ")
    return tree(f"<Callee {values}/>") + tree(ports + "<Succeed/>", "Callee")


def spread_nodes(count: int, files: int) -> Files:
    share = count // files
    main = each('<import href="{0}.xml"/>', files - 1) + tree(sequence(count - share * (files - 1)))
    parts = {f"{i}.xml": source(tree(sequence(share), f"T{i}")) for i in range(files - 1)}
    return {"a.xml": source(main), **parts}


def spread_foreign_nodes(count: int) -> Files:
    leaf, half = "<AlwaysSuccess/>", count // 2
    return {
        "a.xml": foreign(sequence(count - half, leaf), '<include path="b.xml"/>'),
        "b.xml": foreign(sequence(half, leaf), name="Other"),
    }


def spread_entities(count: int, files: int) -> Files:
    def entities(file: int) -> str:
        return each('<entity id="e{0}"/>', range(file, count, files))

    parts = {f"{i}.brick.xml": brick(entities(i)) for i in range(1, files)}
    uses = each('<uses href="{0}.brick.xml"/>', range(1, files))
    return {"a.brick.xml": brick(uses + entities(0)), **parts}


def instanced_entities(count: int) -> str:
    template = '<template name="Block">' + each('<entity id="p{0}"/>', 999) + "</template>"
    instances = each('<entity id="i{0}" template="Block"/>', count // 1000)
    return template + instances + each('<entity id="e{0}"/>', count % 1000)


def doubling_templates(count: int) -> str:
    """Up to the limit it has nearly that many entities, and past it a billion."""
    levels = 18 if count <= MILLION else 30
    parts = '<entity id="a" template="T{0}"/><entity id="b" template="T{0}"/>'
    templates = each('<template name="T{1}">' + parts + "</template>", levels)
    return f'<template name="T0"/>{templates}<entity id="top" template="T{levels}"/>'


def unused_templates(count: int) -> str:
    """Past the limit they hold a billion entities."""
    inner = '<template name="Block">' + each('<entity id="p{0}"/>', 999) + "</template>"
    middle = '<template name="Town">' + each('<entity id="b{0}" template="Block"/>', 99) + "</template>"
    outer = '<template name="T{0}"><entity id="t" template="Town"/></template>'
    return each(outer, 10 if count <= MILLION else 10_000) + middle + inner


def chain(count: int, name: str, make: Callable[[str, int], str], link: str) -> Files:
    """Files of which each but the last links to the next."""
    links = [link.format(name.format(i + 1)) for i in range(count - 1)] + [""]
    return {name.format(i): make(text, i) for i, text in enumerate(links)}


def nested_templates(count: int) -> str:
    inner = each('<template name="T{0}"><entity id="p" template="T{1}"/></template>', count - 1)
    return f'{inner}<template name="T{count - 1}"/><entity id="top" template="T0"/>'


def called_trees(count: int) -> str:
    return each(tree("<T{1}/>", "T{0}"), count - 1) + tree("<Succeed/>", f"T{count - 1}")


def large_frame(size: int) -> str:
    # The tree and its Wait take five words themselves.
    words = (size + 3) // 4 - 5
    return tree(each('<var name="v{0}" type="int"/>', words) + '<Wait seconds="1"/>')


def repeated_recording(size: int) -> Files:
    """All of it is read and checked, and the replay starts at its last repetition."""
    once = (Path(__file__).parent.parent / "formats/1/game.bwr").read_bytes()
    return {"a.bwr": once * (size // len(once)) + once[: size % len(once)]}


def saw(count: int) -> Files:
    teeth = " ".join(f"{x * 32},{x % 2 * 32}" for x in range(count - 2))
    outline = f'<polygon points="0,-64 {teeth} {(count - 3) * 32},-64"/>'
    return {"a.tmx": tiled(f'<object id="1" x="0" y="0">{outline}</object>')}


def textured(side: int) -> Files:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", side, 1, 8, 0, 0, 0, 0))
    pixels = chunk(b"IDAT" + zlib.compress(bytes(side + 1)))
    return {
        "a.brick.xml": brick('<block id="b" vertices="0 0, 1 0, 0 1" top="1" texture="a.png"/>'),
        "a.png": b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND"),
    }


def many_postures(count: int) -> str:
    def actor(first: int) -> str:
        own = each('<posture name="p{0}" from="stand"/>', range(first, min(first + 7, count)))
        return f'<type name="A{first}" extends="Actor">{own}</type>'

    return "".join(actor(first) for first in range(1, count, 7))


IMPORT = "import {} -o out.xml"
IMPORT_MAP = "import {} -o out.brick.xml"
SIZE, ELEMENTS = "limit of 256 MiB", "more elements than the limit"
NODES, ENTITIES = "more than 1000000 nodes", "more than 1000000 entities"
DEPTH, COUNT = "deeper than the limit of 200", "There may be at most"
POINT = '<object id="{1}" x="{0}" y="0"><point/></object>'

# fmt: off
LIMITS = [
    Limit("Bytes of a source", 256 * MIB, padded("a.xml", source(tree("<Succeed/>"))), SIZE, large=True, editor=True),
    Limit("Bytes of a brick", 256 * MIB, padded("a.brick.xml", brick('<entity id="a"/>')), SIZE, large=True, editor=True),
    Limit("Bytes of a BehaviorTree.CPP file", 256 * MIB, padded("a.xml", foreign("<AlwaysSuccess/>")), SIZE, IMPORT, True),
    Limit("Bytes of a Tiled map", 256 * MIB, padded("a.tmx", tiled(each(POINT, 1))), SIZE, IMPORT_MAP, True),
    Limit("Bytes of a recording", 1024 * MIB, repeated_recording, "limit of 1 GiB", "replay {}", True, editor=True),
    Limit("Elements of a source", MILLION, in_source(lambda n: tree(sequence(n - 2))), ELEMENTS, large=True, editor=True),
    Limit("The same in 200 MiB of UTF-8", MILLION, lambda n: wordy_nodes(n, "UTF-8"), ELEMENTS, large=True),
    Limit("The same in 200 MiB of UTF-16", MILLION, lambda n: wordy_nodes(n, "UTF-16"), ELEMENTS, large=True),
    Limit("The same in 200 MiB of Latin-1", MILLION, lambda n: wordy_nodes(n, "ISO-8859-1"), ELEMENTS, large=True),
    Limit("The same in 200 MiB of Shift JIS", MILLION, lambda n: wordy_nodes(n, "Shift_JIS", "あ"), ELEMENTS, large=True),
    Limit("Elements of a brick", MILLION, in_brick(lambda n: each('<entity id="e{0}"/>', n - 1)), ELEMENTS, large=True, editor=True),
    Limit("Elements of a BehaviorTree.CPP file", MILLION, lambda n: {"a.xml": foreign(sequence(n - 2, "<AlwaysSuccess/>"))}, ELEMENTS, IMPORT, True),
    Limit("Elements of a Tiled map", MILLION, lambda n: {"a.tmx": tiled(each(POINT, n // 2 - 1) + "<properties/>" * (n % 2))}, ELEMENTS, IMPORT_MAP, True),
    Limit("Nodes in 100 imports", MILLION, lambda n: spread_nodes(n, 100), NODES, large=True, editor=True),
    Limit("Nodes in 2 BehaviorTree.CPP files", MILLION - 3, spread_foreign_nodes, "more than 1000000 elements", IMPORT, True),
    Limit("Entities in 100 bricks", MILLION, lambda n: spread_entities(n, 100), ENTITIES, large=True, editor=True),
    Limit("Entities from 1,000 instances", MILLION, in_brick(instanced_entities), ENTITIES, large=True, editor=True),
    Limit("Entities from templates that double", MILLION, in_brick(doubling_templates), ENTITIES, large=True),
    Limit("Entities in unused templates", MILLION, in_brick(unused_templates), ENTITIES, large=True),
    Limit("Different names", 250_000, many_names, "different tags and attributes", large=True, editor=True),
    Limit("Bytes of a frame", MIB, in_source(large_frame), "1 MiB", large=True, editor=True, on_run=True),
    Limit("Attributes of an element", 10_000, in_source(many_attributes), "more attributes than", large=True, editor=True),
    Limit("Nodes in a picture", 5000, in_source(lambda n: tree(sequence(n - 1))), "A picture holds", "graph {} -o out.svg", True),
    Limit("Depth of a source", 200, in_source(lambda n: tree(nest("<Invert>", "<Fail/>", "</Invert>", n - 3))), DEPTH, editor=True),
    Limit("Depth of a BehaviorTree.CPP file", 200, lambda n: {"a.xml": foreign(nest("<Inverter>", "<AlwaysFailure/>", "</Inverter>", n - 3))}, DEPTH, IMPORT),
    Limit("Depth of a Tiled map", 200, lambda n: {"a.tmx": '<map tilewidth="32">' + nest("<group>", "<objectgroup/>", "</group>", n - 2) + "</map>"}, DEPTH, IMPORT_MAP),
    Limit("Depth of imports", 200, lambda n: chain(n, "{}.xml", lambda link, i: source(link + tree("<Fail/>", f"T{i}")), '<import href="{}"/>'), "more than 200 deep", editor=True),
    Limit("Depth of uses", 200, lambda n: chain(n, "{}.brick.xml", lambda link, _: brick(link), '<uses href="{}"/>'), "more than 200 deep", editor=True),
    Limit("Depth of includes", 200, lambda n: chain(n, "{}.xml", lambda link, i: foreign("<AlwaysFailure/>", link, f"T{i}"), '<include path="{}"/>'), "more than 200 deep", IMPORT),
    Limit("Depth of templates", 200, in_brick(nested_templates), "more than 200 deep", editor=True),
    Limit("Depth of types", 200, in_module("scene", lambda n: each('<type name="T{0}" extends="T{1}"/>', n - 1) + f'<type name="T{n - 1}"/>'), "more than 200 deep", editor=True),
    Limit("Depth of types, bases first", 200, in_module("scene", lambda n: '<type name="T0"/>' + each('<type name="T{1}" extends="T{0}"/>', n - 1)), "more than 200 deep"),
    Limit("Depth of sense profiles", 200, in_module("perception", lambda n: '<senses name="S0"/>' + each('<senses name="S{1}" extends="S{0}"/>', n - 1)), "extends more than"),
    Limit("Depth through calls", 1000, in_source(called_trees), "more than 1000 nodes deep", editor=True),
    Limit("Brackets in an expression", 199, in_script(lambda n: nest("(", "n", ")", n)), "too deep"),
    Limit("Operators in a chain", 998, in_script(lambda n: "n" + " + n" * n), "too deep"),
    Limit("Brackets in a BehaviorTree.CPP script", 198, lambda n: {"a.xml": foreign(f'<Script code="n := {nest("(", "1", ")", n)}"/>')}, "too deep", IMPORT),
    Limit("Lists within lists", 8, in_source(lambda n: f'<var name="v" type="int{"[]" * n}"/>' + tree("<Fail/>")), "more than 8 deep"),
    Limit("Ports of a host node", 127, in_source(lambda n: '<action name="A">' + each('<in name="p{0}" type="int" default="0"/>', n) + "</action>" + tree("<A/>")), "more than 127"),
    Limit("Fields of an event", 127, in_source(lambda n: '<event name="E">' + each('<in name="p{0}" type="int" default="0"/>', n) + "</event>" + tree('<Raise event="E"/>')), "more than 127"),
    Limit("Vertices of a block", 14, in_brick(lambda n: f'<block id="b" vertices="{parabola(n, "{} {}", ", ")}" top="1"/>'), "14"),
    Limit("Points of a Tiled outline", 1000, saw, "at most 1000 points", IMPORT_MAP, True),
    Limit("Pixels along a texture", 16_384, textured, "over 16384 pixels", "export {} -o out.glb", warns=True),
    Limit("Widths of a coffin", 32, in_module("perception", lambda n: f'<senses name="S"><coffin name="c" time="1" widths="{each("{0} 1", n, ", ")}"/></senses>'), "to 64 numbers"),
    Limit("Postures of a type", 8, in_type(lambda n: each('<posture name="p{0}" from="stand"/>', n - 1), "Actor"), COUNT),
    Limit("Postures of all types", 32, in_module("interaction", many_postures), "at most 32 postures"),
    Limit("Needs of a type", 16, in_type(lambda n: each('<need name="n{0}" seconds="9"/>', n), "Actor"), COUNT),
    Limit("Slots of a type", 32, in_type(lambda n: each('<slot name="s{0}" posture="stand" position="{0} 0"/>', n)), COUNT),
    Limit("Surfaces of a type", 8, in_type(lambda n: each('<surface size="1 1" position="{0} 0"/>', n)), COUNT),
    Limit("Places of a surface", 32, in_type(lambda n: f'<surface size="9 9" places="{n}"/>'), "32"),
    Limit("Alternatives of an interaction", 8, in_interaction(lambda n: '<constraint posture="stand"/>' * n), COUNT),
    Limit("Shapes of an interaction", 12, in_interaction(lambda n: "<constraint>" + '<circle radius="3"/>' * n + "</constraint>"), "more than 12 shapes"),
    Limit("Vertices of a region", 32, in_interaction(lambda n: f'<constraint><polygon vertices="{parabola(n, "{} {}e-1", ", ")}"/></constraint>'), "to 64 numbers"),
    Limit("Sub-actions of an interaction", 32, in_interaction(lambda n: each('<subaction name="S{0}" seconds="1"/>', n)), COUNT),
]
# fmt: on


def write(limit: Limit, count: int, folder: Path) -> str:
    """Gives the name of the file to open."""
    files = limit.make(count)
    for name, contents in files.items():
        (folder / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return next(iter(files))


def misjudgement(limit: Limit, count: int, status: int, errors: str) -> str | None:
    """What is wrong with the command's answer, if anything."""
    right = status == 0 if count <= limit.most else status == (not limit.warns) and limit.refusal in errors
    return None if right else f"{limit.name}, with {count}: status {status}, {errors[:600]!r}"
