/* Saves: hooks, modules' parts, and what is refused. tests/reference checks that they change
 * nothing. */
#include "fixture.h"

#include <brickwork/module.h>
#include <core/format.h>

#define SOURCE(more)                                                                               \
    "<enum name='Mood' values='" more "calm wary'/><handle name='Sound'/>"                         \
    "<action name='Walk'><state name='steps' type='int'/></action>"                                \
    "<event name='Told'><in name='words' type='string[]'/></event>"                                \
    "<var name='mood' type='Mood' value='wary' scope='group'/><var name='sound' type='Sound'/>"    \
    "<var name='job' type='tree' value='Job' scope='world'/>"                                      \
    "<tree name='Job'><Walk _id='walk'/></tree>"                                                   \
    "<tree name='Hear' on='Told'><Log text='{words} {mood}'/></tree>"                              \
    "<tree name='T'><Sequence _id='s'><Start _id='go' tree='Job'/><Timeout _id='t' seconds='3'>"   \
    "<Run _id='r' tree='{job}'/></Timeout></Sequence></tree>"

static bw_status
walk(Fixture *fixture, bw_call *call)
{
    bw_call_set(call, 0, (bw_value){ .integer = call->ports[0].integer + 1 });
    g_string_append_printf(fixture->log, ":%d", call->ports[0].integer);
    return BW_RUNNING;
}

static Fixture *
new_game(const char *source)
{
    Fixture *f = fixture_new(source, NULL);

    fixture_bind(f, "Walk", walk);
    return f;
}

static GBytes *
save(Fixture *f, const bw_save_hooks *hooks)
{
    const void *bytes;
    size_t size;

    assert_ok(bw_world_save(f->world, hooks, &bytes, &size));
    return g_bytes_new(bytes, size);
}

static bw_result
load(Fixture *f, GBytes *saved, const bw_save_hooks *hooks)
{
    return bw_world_load(f->world, g_bytes_get_data(saved, NULL), g_bytes_get_size(saved), hooks);
}

/* An agent in the middle of things, with an event on its way. */
static GBytes *
save_busy_game(void)
{
    g_autoptr(Fixture) f = new_game(SOURCE(""));
    const bw_value words[] = { text_value("ä"), text_value("b") };
    const bw_agent_id gone = fixture_spawn(f, "T", 0);

    fixture_spawn(f, "T", 7);
    assert_ok(bw_entity_destroy(f->world, gone));
    assert_update(f, "Walk:1");
    assert_update(f, "Walk:2 Walk:1");
    assert_ok(bw_group_send(f->world, 7, bw_world_find_event(f->world, "Told", NULL),
                            &(bw_value){ .list = { words, 2, 0 } }));
    return save(f, NULL);
}

static void
assert_goes_on(Fixture *f)
{
    assert_update(f, "[\"ä\", \"b\"] wary Walk:3 Walk:2");
    assert_update(f, "~Walk Walk:3");
}

static void
test_goes_on(void)
{
    g_autoptr(GBytes) saved = save_busy_game();
    g_autoptr(Fixture) f = new_game(SOURCE(""));

    fixture_spawn(f, "Job", 3);
    assert_update(f, "Walk:1");
    assert_ok(load(f, saved, NULL));
    assert_log(f, "~Walk");
    g_assert_cmpint(bw_world_time(f->world), ==, 2000000);
    assert_goes_on(f);

    const bw_agent_id next = fixture_spawn(f, "Job", 0);
    g_assert_true(next.slot == 0 && next.generation == 3);
}

/* The files in tests/formats stay as they are for good. */
static void
test_format_1(void)
{
    g_autofree char *folder =
        g_build_filename(g_getenv("BW_SOURCE_DIR"), "tests", "formats", "1", NULL);
    g_autofree char *save_path = g_build_filename(folder, "walk.save", NULL);
    g_autofree char *program_path = g_build_filename(folder, "walk.bwc", NULL);
    g_autoptr(GMappedFile) save_file = g_mapped_file_new(save_path, FALSE, NULL);
    g_autoptr(GMappedFile) program_file = g_mapped_file_new(program_path, FALSE, NULL);
    g_autoptr(GBytes) saved = g_mapped_file_get_bytes(save_file);
    g_autoptr(Fixture) patched = new_game(SOURCE("angry ")), shipped = new_game(SOURCE(""));
    bw_program *program;

    assert_ok(load(patched, saved, NULL));
    assert_goes_on(patched);
    assert_ok(bw_program_load(g_mapped_file_get_contents(program_file),
                              g_mapped_file_get_length(program_file), NULL, &program, NULL));
    assert_ok(bw_world_replace(shipped->world, shipped->program, program));
    bw_program_release(program);
    assert_ok(load(shipped, saved, NULL));
    assert_goes_on(shipped);
}

static uint64_t
shift_handle(void *user, const char *type, uint64_t handle)
{
    g_assert_cmpstr(type, ==, "Sound");
    return handle + GPOINTER_TO_UINT(user);
}

static uint64_t
save_data(void *user G_GNUC_UNUSED, bw_entity_id entity G_GNUC_UNUSED, void *data)
{
    return *(char *)data - 'a';
}

static void *
load_data(void *user G_GNUC_UNUSED, bw_entity_id entity G_GNUC_UNUSED, uint64_t saved)
{
    return &"ABC"[saved];
}

static void
test_hooks(void)
{
    g_autoptr(Fixture) f = new_game(SOURCE(""));
    const bw_save_hooks hooks =
        BW_SAVE_HOOKS(.save_handle = shift_handle, .load_handle = shift_handle,
                      .save_data = save_data, .load_data = load_data,
                      .user = GUINT_TO_POINTER(100));
    const bw_variable_id sound = bw_world_find_variable(f->world, "sound", "Sound");
    const bw_agent_id loud = fixture_spawn(f, "T", 0), quiet = fixture_spawn(f, "T", 0);
    bw_entity_id prop;
    bw_value value;

    assert_ok(bw_entity_create(f->world, "b", &prop));
    assert_ok(bw_agent_set(f->world, loud, sound, (bw_value){ .handle = 1ULL << 40 }));

    g_autoptr(GBytes) saved = save(f, &hooks);
    assert_ok(load(f, saved, &hooks));
    assert_ok(bw_agent_get(f->world, loud, sound, &value));
    g_assert_cmpuint(value.handle, ==, (1ULL << 40) + 200);
    assert_ok(bw_agent_get(f->world, quiet, sound, &value));
    g_assert_cmpuint(value.handle, ==, 0);
    g_assert_cmpstr(bw_agent_data(f->world, prop), ==, "BC");
    assert_ok(load(f, saved, NULL));
    g_assert_null(bw_agent_data(f->world, prop));
}

static bw_instance_id
start_job(Fixture *f, bw_agent_id agent)
{
    bw_instance_id instance;

    assert_ok(bw_instance_start(f->world, agent, bw_world_find_tree(f->world, "Job"), NULL, 0,
                                &instance));
    return instance;
}

static void
test_later_instance_ids(void)
{
    g_autoptr(Fixture) f = new_game(SOURCE("")), other = new_game(SOURCE(""));
    const bw_agent_id agent = fixture_spawn(f, "T", 0);
    bw_instance_id started[4];

    for (int i = 0; i < 4; i++)
        started[i] = start_job(f, agent);
    bw_instance_stop(f->world, started[0]);
    bw_instance_stop(f->world, started[3]);
    bw_instance_stop(f->world, started[2]);

    g_autoptr(GBytes) saved = save(f, NULL);
    assert_ok(load(other, saved, NULL));
    for (int i = 0; i < 4; i++)
        g_assert_cmpuint(start_job(other, agent).place, ==, start_job(f, agent).place);
}

static void
save_score(void *user, bw_saver *saver)
{
    bw_save_word(saver, *(uint32_t *)user);
}

static bw_result
load_score(void *user, bw_save_reader *reader, bool apply, bw_error *error G_GNUC_UNUSED)
{
    const uint32_t score = reader ? bw_load_below(reader, 100) : 0;

    if (apply)
        *(uint32_t *)user = score;
    return BW_OK;
}

static void
test_parts_of_modules(void)
{
    g_autoptr(Fixture) f = new_game(SOURCE("")), plain = new_game(SOURCE(""));
    g_autoptr(GBytes) without = save(f, NULL);
    uint32_t score = 42;

    assert_result(
        bw_world_observe(
            f->world, &(bw_world_observer)BW_WORLD_OBSERVER(.name = "score", .save = save_score)),
        BW_ERROR_ARGUMENT);
    assert_ok(bw_world_observe(
        f->world, &(bw_world_observer)BW_WORLD_OBSERVER(.name = "score", .save = save_score,
                                                        .load = load_score, .user = &score)));
    g_autoptr(GBytes) good = save(f, NULL);
    score = 100;
    g_autoptr(GBytes) bad = save(f, NULL);
    assert_ok(load(f, good, NULL));
    g_assert_cmpuint(score, ==, 42);
    assert_result(load(f, bad, NULL), BW_ERROR_FORMAT);
    g_assert_cmpstr(bw_world_error(f->world), ==,
                    "The save's part \"score\" is not valid: a number is out of range");
    g_assert_cmpuint(score, ==, 42);
    assert_ok(load(f, without, NULL));
    g_assert_cmpuint(score, ==, 0);
    assert_ok(load(plain, good, NULL));
    assert_log(plain, "[dropped score]");
}

/* ---- Refusals ---- */

static void
assert_unchanged(Fixture *f, GBytes *before)
{
    g_autoptr(GBytes) after = save(f, NULL);

    assert_log(f, "");
    g_assert_true(g_bytes_equal(before, after));
}

/* The save has a group that the world lacks, and fails only at its end. */
static void
test_refused_save_leaves_no_group(void)
{
    g_autoptr(Fixture) f = new_game(SOURCE(""));
    g_autoptr(GBytes) before = save(f, NULL);
    gsize size;
    g_autofree guint32 *words = g_bytes_unref_to_data(save_busy_game(), &size);

    words[size / 4 - 1] = G_MAXUINT32;
    words[3] = GUINT32_TO_LE(bw_crc32((guint8 *)(words + 4), size - 16));
    assert_result(bw_world_load(f->world, words, size, NULL), BW_ERROR_FORMAT);
    assert_unchanged(f, before);
}

static void
test_damaged_and_newer(void)
{
    g_autoptr(GBytes) saved = save_busy_game();
    g_autoptr(Fixture) f = new_game(SOURCE(""));
    gsize size;
    g_autofree guint8 *bytes = g_bytes_unref_to_data(g_bytes_ref(saved), &size);

    assert_ok(load(f, saved, NULL));
    for (gsize i = 0; i < size; i++) {
        bytes[i] ^= 0x10;
        assert_result(bw_world_load(f->world, bytes, size, NULL),
                      i / 4 == 1 ? BW_ERROR_VERSION : BW_ERROR_FORMAT);
        bytes[i] ^= 0x10;
        assert_result(bw_world_load(f->world, bytes, i, NULL), BW_ERROR_FORMAT);
    }
    assert_unchanged(f, saved);
    assert_goes_on(f);
}

/* With a checksum that fits, as one made to harm would have. */
static void
test_mutations(void)
{
    g_autoptr(GBytes) saved = save_busy_game();
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    g_autoptr(Fixture) same = new_game(SOURCE("")), patched = new_game(SOURCE("angry "));
    guint accepted = 0, rounds = g_test_thorough() ? 300000 : 4000;
    const gsize size = g_bytes_get_size(saved), words = size / 4;

    for (guint round = 0; round < rounds; round++) {
        Fixture *f = round % 2 ? patched : same;
        g_autofree guint32 *copy = g_memdup2(g_bytes_get_data(saved, NULL), size);

        for (int i = g_rand_int_range(random, 1, 4); i > 0; i--)
            copy[g_rand_int_range(random, round % 8 < 6 ? (int)words - 110 : 4, (int)words)] =
                GUINT32_TO_LE(round % 5 ? (guint32)g_rand_int_range(random, 0, 12)
                                        : g_rand_int(random));
        copy[3] = GUINT32_TO_LE(bw_crc32((guint8 *)(copy + 4), size - 16));

        const bw_world_stats before = fixture_stats(f);
        if (bw_world_load(f->world, copy, size, NULL) != BW_OK) {
            assert_log(f, "");
            g_assert_cmpuint(fixture_stats(f).pool_bytes, ==, before.pool_bytes);
            continue;
        }
        accepted++;
        for (int i = 0; i < 3; i++)
            bw_world_update(f->world, 1);
        g_string_truncate(f->log, 0);
    }
    g_assert_cmpuint(accepted, >, rounds / 20);
    g_assert_cmpuint(accepted, <, rounds / 2);
}

static void
test_memory_runs_out(void)
{
    g_autoptr(GBytes) saved = save_busy_game();
    guint refusals = 0;

    for (guint at = 1, made = 1; at <= made; at++) {
        g_autoptr(Fixture) f = new_game(SOURCE("angry "));

        fixture_spawn(f, "Job", 7);
        assert_update(f, "Walk:1");

        g_autoptr(GBytes) before = save(f, NULL);
        const guint first = f->heap.allocations;
        f->heap.fail_at = first + at;

        const bw_result result = load(f, saved, NULL);
        made = result == BW_OK ? f->heap.allocations - first : at + 1;
        f->heap.fail_at = 0;
        if (result != BW_OK) {
            assert_result(result, BW_ERROR_MEMORY);
            /* It has halted the old world, and failed as agents moved to the changed program. */
            if (f->log->len > 0) {
                assert_ok(load(f, saved, NULL));
                continue;
            }
            assert_unchanged(f, before);
            refusals++;
        }
        assert_ok(bw_world_update(f->world, 1));
    }
    g_assert_cmpuint(refusals, >, 50);
}

void
add_save_tests(void)
{
    g_test_add_func("/saves/goes-on", test_goes_on);
    g_test_add_func("/saves/format-1", test_format_1);
    g_test_add_func("/saves/hooks", test_hooks);
    g_test_add_func("/saves/later-instance-ids", test_later_instance_ids);
    g_test_add_func("/saves/parts-of-modules", test_parts_of_modules);
    g_test_add_func("/saves/damaged-and-newer", test_damaged_and_newer);
    g_test_add_func("/saves/refused-save-leaves-no-group", test_refused_save_leaves_no_group);
    g_test_add_func("/saves/mutations", test_mutations);
    g_test_add_func("/saves/memory-runs-out", test_memory_runs_out);
}
