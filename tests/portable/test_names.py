"""The renaming behind the single file, on the forms of C that could mislead it."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))

from tap import SOURCE, expect, run_cases

sys.path.append(str(SOURCE / "packaging/single"))

from names import Source, Unsound


def check(wanted):
    """What ends in _X must be renamed, and nothing else."""
    source = Source(wanted.replace("_X", ""))
    names = {name: f"{name}_X" for name in source.names()}
    expect(source.renamed(names, source.quoting_macros()), wanted)


def test_declarations():
    check("static const int a_X = LIMIT, b_X[2] = { 1, a_X }; int shared(void) { return *b_X; }")
    check("static uint32_t (*const hooks_X[2])(int other); typedef void (*hook_X)(int more);")
    check("typedef struct link_X { struct link_X *next; enum { A_X = MAX, B_X } kind; } item_X;")
    check("static BW_PRINTF(1, 2) void say_X(const char *format, ...) { } static int then_X;")


def test_members_stay():
    check("static void load_X(T *t) { t->load = (T){ .load = load_X }.load + offsetof(T, load); }")
    check("static int a_X; struct s_X { int a, b[sizeof a_X]; }; struct t_X { void (*a)(void); };")
    check("typedef int reader_X; typedef struct { reader_X *reader; } pair_X;")


def test_text_stays():
    check('static int a_X; /* a */ const char *f(void) { return a_X ? "a \\" a" : \'a\'; } // a')
    check("#include <a.h>\nstatic int a_X;\n#define TWICE_X (a_X + \\\n a_X)\nint b = TWICE_X;")


def test_refuses_to_change_a_spelling():
    try:
        check("#define NAME(x) #x\nstatic int a; const char *name = NAME(a);")
    except Unsound:
        return
    raise AssertionError("it was renamed")


if __name__ == "__main__":
    cases = [case for name, case in list(globals().items()) if name.startswith("test_")]
    sys.exit(run_cases(cases))
