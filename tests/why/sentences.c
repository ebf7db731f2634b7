/* The exact words. Each paragraph of sentences.txt is the body of a tree, and then questions of the
   form "? FRAME ID", each followed by its answer. */
#include "support/support.h"
#include "watched.h"

#include <brickwork/save.h>

#define PRELUDE                                                                                    \
    "<action name='Go'/><condition name='Armed'/>"                                                 \
    "<function name='Range' returns='float'><in name='of' type='int'/></function>"                 \
    "<event name='Noise'><in name='loud' type='int' default='0'/></event>"                         \
    "<var name='n' type='int' scope='agent'/><var name='foe' type='entity' scope='agent'/>"        \
    "<var name='dist' type='float' value='7.5' scope='agent'/>"                                    \
    "<var name='visible' type='bool' value='true' scope='agent'/>"                                 \
    "<var name='alarm' type='bool' scope='group'/>"                                                \
    "<tree name='Guarded'><in name='open' type='bool'/><If test='open'><Slot/></If></tree>"
#define TREE(body) PRELUDE "<tree name='T'>" body "</tree>"

static void
test_paragraph(gconstpointer paragraph)
{
    g_auto(GStrv) parts = g_strsplit(paragraph, "\n? ", -1);
    g_autofree char *source = g_strdup_printf(TREE("%s"), parts[0]);
    g_autoptr(Watched) watched = watched_new(source);

    watched_update(watched, 4);
    watched_replay(watched);
    g_assert_nonnull(parts[1]);
    for (guint i = 1; parts[i]; i++) {
        g_auto(GStrv) lines = g_strsplit(g_strchomp(parts[i]), "\n", 2);
        char *id;
        const guint32 frame = (guint32)g_ascii_strtoull(lines[0], &id, 10);

        assert_why(watched, frame, id + 1, lines[1]);
    }
}

static void
test_host_writes(void)
{
    g_autoptr(Watched) watched =
        watched_new(TREE("<If test='visible' abort='self'><If test='foe == none' abort='self'>"
                         "<Go _id='a' _label='Chase'/></If></If>"));
    bw_entity_id crate;

    assert_ok(bw_entity_create(watched->fixture->world, NULL, &crate));
    watched_update(watched, 11);
    watched_set(watched, "visible", "bool", (bw_value){ .boolean = false },
                "sight blocked by crate12");
    assert_ok(bw_world_update(watched->fixture->world, 1.4));
    watched_set(watched, "visible", "bool", (bw_value){ .boolean = true }, NULL);
    watched_set(watched, "foe", "entity", (bw_value){ .entity = crate }, NULL);
    watched_update(watched, 1);
    watched_replay(watched);
    assert_why(watched, 12, "a",
               "Chase was halted because visible became false at 12.4 s: sight blocked by crate12");
    assert_why(watched, 13, "a",
               "Chase did not run: foe == none was false (foe = crate1)\n"
               "foe became crate1 at 13.4 s, by the game");
}

static void
test_other_agents(void)
{
    g_autoptr(Watched) watched = watched_new(
        TREE("<If test='not alarm' abort='self'><Go _id='a'/></If>") "<tree name='Ring'>"
                                                                     "<Script code='alarm = true' "
                                                                     "_label='Bell'/></tree>");

    fixture_spawn(watched->fixture, "Ring", 5);
    watched_update(watched, 2);
    fixture_spawn(watched->fixture, "Ring", 0);
    watched_update(watched, 2);
    watched_replay(watched);
    assert_why(watched, 4, "a",
               "Go was halted because alarm became true at 3 s, by Bell (line 1) of entity 2");
}

static void
cut_short(Watched *watched, guint how)
{
    bw_world *world = watched->fixture->world;
    const void *bytes;
    size_t size;

    if (how == 0) {
        assert_ok(bw_entity_destroy(world, watched->agent));
    } else if (how == 1) {
        assert_ok(bw_agent_stop(world, watched->agent));
    } else if (how == 2) {
        assert_ok(bw_agent_swap(world, watched->agent, bw_world_find_tree(world, "Guarded")));
    } else if (how == 3) {
        assert_ok(fixture_replace(watched->fixture, TREE("<Go _id='b'/>")));
    } else {
        assert_ok(bw_world_save(world, NULL, &bytes, &size));

        g_autofree void *copy = g_memdup2(bytes, size);
        assert_ok(bw_world_load(world, copy, size, NULL));
    }
}

static void
on_trace(void *history, const bw_trace *trace)
{
    bw_agent_history_hear(history, trace);
}

/* On the world itself, since a replay meets a load as a new world. */
static void
test_from_outside(void)
{
    static const char *const causes[] = {
        "the agent was destroyed",
        "the game stopped the agent",
        "the game gave the agent another tree",
        "a reload removed or changed it, or a node around it",
        "the game loaded a save",
    };

    for (guint how = 0; how < G_N_ELEMENTS(causes); how++) {
        g_autoptr(Watched) watched = watched_new(TREE("<Go _id='a'/>"));
        g_autofree char *expected = g_strconcat("Go was halted because ", causes[how], NULL);
        bw_world *world = watched->fixture->world;

        watched->history = bw_agent_history_new(watched->agent, 0);
        assert_ok(bw_world_set_tracer(world, on_trace, watched->history));
        bw_agent_history_begin_frame(watched->history, 1, 0, world);
        watched_update(watched, 1);
        cut_short(watched, how);
        assert_why(watched, 1, "a", expected);
        assert_ok(bw_world_set_tracer(world, NULL, NULL));
    }
}

static void
test_tokens(void)
{
    g_autoptr(Watched) watched = watched_new(TREE("<Go _id='a'/>"));

    fixture_bind(watched->fixture, "Go", wait_for_token);
    watched_update(watched, 2);
    assert_ok(bw_token_complete(watched->fixture->world, watched->fixture->token, BW_FAILURE));
    watched_update(watched, 1);
    watched_replay(watched);
    assert_why(watched, 2, "a", "Go is running: it waits for the game to wake or complete it");
    assert_why(watched, 3, "a", "Go failed: the game completed it so");
}

void
add_sentence_tests(void)
{
    g_autofree char *path = bw_test_source_path("tests/why/sentences.txt");
    g_autofree char *text = NULL;

    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));

    g_auto(GStrv) paragraphs = g_strsplit(text, "\n\n", -1);
    for (guint i = 0; paragraphs[i]; i++) {
        g_autofree char *name = g_strdup_printf("/sentences/paragraph-%u", i + 1);

        g_test_add_data_func_full(name, g_strdup(paragraphs[i]), test_paragraph, g_free);
    }
    g_test_add_func("/sentences/host-writes", test_host_writes);
    g_test_add_func("/sentences/other-agents", test_other_agents);
    g_test_add_func("/sentences/from-outside", test_from_outside);
    g_test_add_func("/sentences/tokens", test_tokens);
}
