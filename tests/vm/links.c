/* Several programs in a world, and one program in several worlds. */
#include "fixture.h"

#include <string.h>

#define SHARED                                                                                     \
    "<action name='A'/><enum name='Mood' values='calm angry'/><var name='mood' type='Mood'/>"      \
    "<var name='score' type='int' scope='world'/><var name='gold' type='int'/>"                    \
    "<event name='Paid'><in name='sum' type='int'/></event>"

static const char base[] =
    SHARED "<tree name='Main'><Sequence><Log text='old {score} {gold}'/><A _id='a'/>"
           "</Sequence></tree>";
static const char update[] = SHARED "<tree name='Main'><Log text='new {score} {gold}'/></tree>";

/* The world keeps its own reference. */
static bw_result
link_source(Fixture *f, const char *declarations)
{
    bw_program *program = load_source(declarations);
    const bw_result result = bw_world_link(f->world, program);

    bw_program_release(program);
    return result;
}

static void
test_shared_declarations(void)
{
    g_autoptr(Fixture) f = fixture_new(base, NULL);

    assert_ok(link_source(f, "<var name='first' type='vec3' scope='world'/>"
                             "<var name='score' type='int' scope='world'/><action name='A'/>"
                             "<tree name='Extra'><Sequence><Script code='score += 4'/><A _id='a'/>"
                             "</Sequence></tree>"));
    fixture_spawn(f, "Extra", 0);
    fixture_spawn(f, "Main", 0);
    assert_update(f, "A old 4 0 A");
}

static void
test_disagreements(void)
{
    static const char *const cases[][2] = {
        { "score", "<var name='score' type='float' scope='world'/>" },
        { "score", "<var name='score' type='int' scope='group'/>" },
        { "Mood", "<enum name='Mood' values='angry calm'/><var name='mood' type='Mood'/>" },
        { "Paid", "<event name='Paid'><in name='sum' type='float'/></event>" },
        { "A",
          "<action name='A'><in name='x' type='int'/></action><tree name='U'><A x='1'/></tree>" },
    };
    g_autoptr(Fixture) f = fixture_new(base, NULL);

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *source =
            g_strconcat("<var name='novel' type='int' scope='world'/>", cases[i][1],
                        "<tree name='Main'><Fail/></tree>", NULL);

        assert_result(link_source(f, source), BW_ERROR_TYPE);
        g_assert_nonnull(strstr(bw_world_error(f->world), cases[i][0]));
        g_assert_cmpuint(bw_world_find_variable(f->world, "novel", "int").index, ==, 0);
    }
    fixture_spawn(f, "Main", 0);
    assert_update(f, "old 0 0 A");
}

static void
test_new_agents_get_the_later_tree(void)
{
    g_autoptr(Fixture) f = fixture_new(base, NULL);

    fixture_spawn(f, "Main", 0);
    assert_ok(link_source(f, update));
    fixture_spawn(f, "Main", 0);
    assert_update(f, "old 0 0 A new 0 0");
}

static void
test_replace(void)
{
    g_autoptr(Fixture) f = fixture_new(base, NULL);
    const bw_agent_id agent = fixture_spawn(f, "Main", 0);
    bw_program *program = load_source(update);

    fixture_set_int(f, agent, "score", 3);
    fixture_set_int(f, agent, "gold", 8);
    assert_update(f, "old 3 8 A");
    assert_ok(bw_world_replace(f->world, f->program, program));
    bw_program_release(program);
    bw_program_release(g_steal_pointer(&f->program));
    assert_update(f, "[halted a] ~A new 3 8");
}

static gpointer
count_in_a_world(gpointer program)
{
    bw_world *world;
    bw_agent_id agent;
    bw_value value;

    assert_ok(bw_world_create(NULL, &world));
    assert_ok(bw_world_link(world, program));

    const bw_agent_def def = BW_AGENT_DEF(.tree = bw_world_find_tree(world, NULL));
    assert_ok(bw_agent_spawn(world, &def, &agent));
    for (int i = 0; i < 500; i++)
        assert_ok(bw_world_update(world, 1));
    assert_ok(bw_world_get(world, bw_world_find_variable(world, "text", "string"), &value));
    bw_world_destroy(world);
    return GUINT_TO_POINTER(value.string.length);
}

static void
test_worlds_on_threads(void)
{
    bw_program *program = load_source("<var name='text' type='string' scope='world' value='a'/>"
                                      "<tree name='T'><Script code='text += \"bc\"'/></tree>");
    GThread *threads[4];

    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new("world", count_in_a_world, program);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        g_assert_cmpuint(GPOINTER_TO_UINT(g_thread_join(threads[i])), ==, 1001);
    bw_program_release(program);
}

void
add_link_tests(void)
{
    g_test_add_func("/vm/links/shared-declarations", test_shared_declarations);
    g_test_add_func("/vm/links/disagreements", test_disagreements);
    g_test_add_func("/vm/links/new-agents-get-the-later-tree", test_new_agents_get_the_later_tree);
    g_test_add_func("/vm/links/replace", test_replace);
    g_test_add_func("/vm/links/worlds-on-threads", test_worlds_on_threads);
}
