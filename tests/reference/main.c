/* Runs random programs on the interpreter and on the VM, and compares all that a game could see.

   BW_REFERENCE_SEED=N runs that one program, and prints it with its whole transcript.
   BW_REFERENCE_COUNT=N runs so many programs, and BW_REFERENCE_FIRST=N starts at that seed. */
#include "check/warnings/warnings.h"
#include "coverage.h"
#include "emit/compile.h"
#include "explained.h"
#include "interpreter.h"
#include "relay.h"
#include "replayed.h"

#include <core/memory.h>
#include <string.h>

enum {
    ROUNDS = 40,
    EXPLAINED_ROUNDS = 12,
    TRACE_EVERY = 4,
    MOVE_EVERY = 5,
    REPLAY_EVERY = 7,
    RELAY_COUNT = 1000,
    CONTEXT_LINES = 12,
#ifdef BW_ADDRESS_SANITIZER
    PROGRAM_COUNT = 1500,
    EXPLAINED_COUNT = 150,
#else
    PROGRAM_COUNT = 10000,
    EXPLAINED_COUNT = 600,
#endif
};

typedef struct {
    uint64_t seed;
    const Program *program;
    const char *xml;
    BwUnit *unit;
    int rounds;
    GString *expected, *actual;
} Trial;

static uint64_t unreachable_count;
static uint64_t rounds_played;
static Relay *relay; /* Or NULL. */
static Subject plain, optimized, moved, traced = { .traced = true };
static Replayed replayed;

static void
print_failure(const Trial *trial, const char *how, const char *what)
{
    g_printerr("%s\nSeed %" G_GUINT64_FORMAT ", %s: %s\n"
               "Run it alone with BW_REFERENCE_SEED=%" G_GUINT64_FORMAT "\n",
               trial->xml, trial->seed, how, what, trial->seed);
}

static char *
describe_difference(const char *expected, const char *actual)
{
    size_t line = 0;

    for (size_t i = 0; expected[i] == actual[i]; i++) {
        if (expected[i] == '\n')
            line = i + 1;
    }

    size_t context = line;
    for (int lines = 0; context > 0; context--) {
        if (expected[context - 1] == '\n' && ++lines > CONTEXT_LINES)
            break;
    }
    return g_strdup_printf("after\n%.*s"
                           "interpreter: %.*s\n"
                           "VM:          %.*s",
                           (int)(line - context), expected + context,
                           (int)strcspn(expected + line, "\n"), expected + line,
                           (int)strcspn(actual + line, "\n"), actual + line);
}

static bool
agrees(const Trial *trial, Subject *vm, bw_program *program, const char *how)
{
    const Engine engine = vm == &replayed.subject ? replayed_engine() : subject;

    vm->program = program;
    game_play(&engine, vm, trial->program, trial->seed, trial->rounds, trial->actual);
    if (g_string_equal(trial->expected, trial->actual))
        return true;

    g_autofree char *difference = describe_difference(trial->expected->str, trial->actual->str);
    print_failure(trial, how, difference);
    return false;
}

static bool
replays(const Trial *trial, bw_program *program, bw_program *twin)
{
    replayed.twin = twin;
    if (!agrees(trial, &replayed.subject, program, "recorded"))
        return false;
    if (replayed.complaint)
        print_failure(trial, "replayed", replayed.complaint);
    return !replayed.complaint;
}

static bw_program *
compile(const Trial *trial, BwCompileFlags flags, BwDiagnostics *diagnostics, GBytes **file)
{
    const char *how = flags == BW_COMPILE_PLAIN ? "with -O0" : "optimized";
    g_autoptr(GBytes) bytes = trial->unit ? bw_unit_compile(trial->unit, flags, diagnostics) : NULL;
    bw_program *program = NULL;
    bw_error error;

    if (!bytes) {
        print_failure(trial, how, "it does not compile");
        bw_diagnostics_print(diagnostics, stderr);
    } else if (bw_program_load(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL,
                               &program, &error) != BW_OK) {
        print_failure(trial, how, error.text);
    }
    if (file)
        *file = g_steal_pointer(&bytes);
    return program;
}

static bool
compiles_and_agrees(const Trial *trial, BwDiagnostics *diagnostics)
{
    g_autoptr(GBytes) file = NULL;
    bw_program *slow = moved.twin = compile(trial, BW_COMPILE_PLAIN, diagnostics, NULL);
    bw_program *fast = slow ? compile(trial, BW_COMPILE_DEFAULT, diagnostics, &file) : NULL;
    Dice dice = { trial->seed };

    optimized.save_at = relay && relay_count(relay) < RELAY_COUNT && trial->rounds > 0
                            ? 1 + roll(&dice, trial->rounds)
                            : 0;

    const bool agreed =
        fast && agrees(trial, &plain, slow, "with -O0") &&
        agrees(trial, &optimized, fast, "optimized") &&
        (trial->seed % TRACE_EVERY != 0 || agrees(trial, &traced, fast, "optimized and traced")) &&
        (trial->seed % MOVE_EVERY != 0 || agrees(trial, &moved, fast, "saved and reloaded")) &&
        (trial->seed % REPLAY_EVERY != 0 || replays(trial, fast, slow));

    if (agreed && optimized.save)
        relay_add(relay, trial->seed, trial->rounds, &optimized, file, trial->expected);
    g_clear_pointer(&optimized.save, g_bytes_unref);
    bw_program_release(slow);
    bw_program_release(fast);
    return agreed;
}

static bool
was_ticked(const Node *node, const char *id)
{
    for (int i = 0; i < node->child_count; i++) {
        if (was_ticked(node->children[i], id))
            return true;
    }
    return node->ticked && g_strcmp0(node->id, id) == 0;
}

/* What the checker says can never run must not have run. */
static bool
warns_truly(const Trial *trial)
{
    g_autoptr(BwDiagnostics) warnings = bw_diagnostics_new();

    bw_warn(&trial->unit, 1, warnings);
    for (guint i = 0; i < bw_diagnostics_count(warnings); i++) {
        const BwDiagnostic *warning = bw_diagnostics_get(warnings, i);

        if (!g_str_equal(warning->code, "unreachable"))
            continue;
        unreachable_count++;
        for (int k = 0; k < trial->program->tree_count; k++) {
            const char *id = bw_element_get(warning->element, "_id");

            if (was_ticked(trial->program->trees[k].root, id)) {
                print_failure(trial, "a false warning that this never runs", id);
                return false;
            }
        }
    }
    return true;
}

static bool
try_seed(uint64_t seed, bool show)
{
    const Program *program = generate_program(seed);
    g_autofree char *xml = print_program(program);
    g_autoptr(GString) expected = g_string_sized_new(1 << 15);
    g_autoptr(GString) actual = g_string_sized_new(1 << 15);
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwDocument) document = bw_document_from_text("random.xml", xml, diagnostics);
    g_autoptr(BwUnit) unit = document ? bw_unit_new(document, diagnostics) : NULL;
    Trial trial = { seed, program, xml, unit, ROUNDS, expected, actual };

    /* Where a value or a number of trees or events grows out of bounds, the game ends a round
     * earlier. */
    for (int played; (played = game_play(&interpreter, NULL, program, seed, trial.rounds,
                                         expected)) < trial.rounds;)
        trial.rounds = played;
    rounds_played += (uint64_t)MAX(trial.rounds, 0);
    cover_program(program);
    if (show)
        g_printerr("%s\n%s\n", xml, expected->str);

    const bool agreed = compiles_and_agrees(&trial, diagnostics) && warns_truly(&trial);
    arena_clear();
    return agreed;
}

static uint64_t
setting(const char *name, uint64_t absent)
{
    const char *text = g_getenv(name);

    return text ? g_ascii_strtoull(text, NULL, 10) : absent;
}

static void
test_one_seed(void)
{
    g_assert_true(try_seed(setting("BW_REFERENCE_SEED", 0), true));
}

static void
test_random_programs(void)
{
    const uint64_t first = setting("BW_REFERENCE_FIRST", 1);
    const uint64_t count = setting("BW_REFERENCE_COUNT", PROGRAM_COUNT);
    uint64_t failures = 0;

    relay = relay_new();
    for (uint64_t seed = first; seed < first + count; seed++) {
        if (!try_seed(seed, false) && ++failures >= setting("BW_REFERENCE_FAILURES", 1))
            break;
    }
    g_assert_cmpuint(failures, ==, 0);
    g_assert_cmpuint(relay_count(relay), >=, MIN(RELAY_COUNT, count / 10 * 9));
    relay_finish(g_steal_pointer(&relay));
    g_test_message("%" G_GUINT64_FORMAT " programs; %" G_GUINT64_FORMAT
                   " rounds; asleep in %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT
                   " agent-ticks, and on a chart in %" G_GUINT64_FORMAT,
                   count, rounds_played, optimized.slept, optimized.agent_ticks, optimized.charted);

    g_autofree char *gaps = coverage_gaps((int)(count / 1000));
    g_assert_cmpstr(gaps, ==, "");
    g_assert_cmpuint(unreachable_count, >, count / 100);
    g_assert_cmpuint(rounds_played, >, count * ROUNDS * 8 / 10);
    g_assert_cmpuint(optimized.slept, >, optimized.agent_ticks / 10);
    g_assert_cmpuint(optimized.charted, >, optimized.agent_ticks / 10);
    g_assert_cmpuint(moved.moves, >, count / 2);
    g_assert_cmpuint(replayed.frames, >, count * ROUNDS / REPLAY_EVERY / 2);
    g_assert_cmpuint(replayed.keyframes, >, replayed.frames / 50);
    g_assert_cmpuint(replayed.writes_traced, >, replayed.frames / 50);
    g_assert_cmpuint(traced.traces, >, traced.agent_ticks);
}

static bool
explains(uint64_t seed, Explained *counts)
{
    const Program *program = generate_program(seed);
    g_autofree char *xml = print_program(program);
    g_autoptr(GString) transcript = g_string_new(NULL);
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwDocument) document = bw_document_from_text("random.xml", xml, diagnostics);
    g_autoptr(BwUnit) unit = bw_unit_new(document, diagnostics);
    Trial trial = { .seed = seed, .xml = xml, .unit = unit, .rounds = EXPLAINED_ROUNDS };

    for (int played; (played = game_play(&interpreter, NULL, program, seed, trial.rounds,
                                         transcript)) < trial.rounds;)
        trial.rounds = played;

    bw_program *compiled =
        compile(&trial, seed % 4 ? BW_COMPILE_DEFAULT : BW_COMPILE_PLAIN, diagnostics, NULL);
    g_assert_nonnull(compiled);

    g_autofree char *difference = explained_play(counts, program, compiled, seed, trial.rounds);
    if (difference)
        g_printerr("%s\nSeed %" G_GUINT64_FORMAT ", %s\n", xml, seed, difference);
    bw_program_release(compiled);
    arena_clear();
    return !difference;
}

static void
test_reasons(void)
{
    const uint64_t first = setting("BW_REFERENCE_FIRST", 1);
    const uint64_t count = setting("BW_REFERENCE_COUNT", EXPLAINED_COUNT);
    Explained counts = { 0 };
    uint64_t failures = 0;

    for (uint64_t seed = first; seed < first + count; seed++) {
        if (!explains(seed, &counts) && ++failures >= setting("BW_REFERENCE_FAILURES", 1))
            break;
    }
    g_assert_cmpuint(failures, ==, 0);
    g_test_message("%" G_GUINT64_FORMAT " programs; %" G_GUINT64_FORMAT
                   " reasons, and %" G_GUINT64_FORMAT " for starts",
                   count, counts.reasons, counts.entries);

    g_autofree char *gaps = explained_gaps(&counts);
    g_assert_cmpstr(gaps, ==, "");
}

int
main(int argc, char **argv)
{
    if (argc == 2 && g_str_equal(argv[1], RELAY_OPTION))
        return relay_resume();
    g_test_init(&argc, &argv, NULL);
    if (g_getenv("BW_REFERENCE_SEED")) {
        g_test_add_func("/reference/one-seed", test_one_seed);
    } else {
        g_test_add_func("/reference/random-programs", test_random_programs);
        g_test_add_func("/reference/reasons", test_reasons);
    }
    return g_test_run();
}
