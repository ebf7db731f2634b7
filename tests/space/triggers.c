#include "level.h"

#define PEOPLE                                                                                     \
    "<type name='Person'/><type name='Thief' extends='Person'/>"                                   \
    "<entity id='ann' type='Person'/><entity id='hat' type='Mesh' parent='ann' position='0 0 2'/>"
#define THIN(id, x)                                                                                \
    "<entity id='" id "' type='Trigger' position='" #x                                             \
    " 0 0'><property name='size' value='0.1 2 2'/></entity>"

static void
step_to(Level *level, const char *id, bw_vec3 at)
{
    level_place(level, id, at);
    level_run(level, 1);
}

static void
test_moves(void)
{
    g_autoptr(Level) level = level_new(PEOPLE THIN("b", 12) THIN(
        "a", 11) "<entity id='hall' type='Trigger' position='5 0 0' rotation='45'><property "
                 "name='size' value='2 2 3'/></entity>");

    step_to(level, "ann", AT(4.1f, 0.9f, 0));
    assert_story(level, "");
    step_to(level, "ann", AT(3.7f, 0, 0));
    level_run(level, 3);
    assert_story(level, "hall.Entered(ann) ");
    step_to(level, "ann", AT(5, 0, 3));
    assert_story(level, "hall.Left(ann) ");

    /* A leap passes what lies between, and a teleport does not. */
    step_to(level, "ann", AT(10, 0, 0));
    step_to(level, "ann", AT(12.5f, 0, 0));
    assert_story(level, "a.Entered(ann) a.Left(ann) b.Entered(ann) b.Left(ann) ");
    step_to(level, "ann", AT(5, 0, 0));
    step_to(level, "ann", AT(12, 0, 0));
    assert_story(level, "hall.Entered(ann) hall.Left(ann) b.Entered(ann) ");

    /* A walker passes everything, however fast. */
    bw_scene_walk(level->scene, level_find(level, "ann"), AT(0, 0, 0), 1000, 0);
    level_run(level, 1);
    assert_story(level, "b.Left(ann) a.Entered(ann) a.Left(ann) hall.Entered(ann) hall.Left(ann) ");

    step_to(level, "hall", AT(0, 0, 0));
    assert_story(level, "hall.Entered(ann) ");
    bw_entity_destroy(level->world, level_find(level, "ann"));
    level_run(level, 1);
    assert_story(level, "hall.Left(ann) ");
}

static void
test_properties(void)
{
    g_autoptr(Level) level = level_new(PEOPLE "<entity id='bob' type='Thief'/>"
                                              "<entity id='once' type='Trigger' position='5 0 "
                                              "0'><property name='once' value='true'/></entity>"
                                              "<entity id='trap' type='Trigger' position='15 0 "
                                              "0'><property name='only' value='Thief'/></entity>");

    level_place(level, "ann", AT(5, 0, 0));
    step_to(level, "bob", AT(5, 0, 0));
    assert_story(level, "once.Entered(ann) ");
    g_assert_false(level_flag(level, "once", "enabled"));

    level_place(level, "ann", AT(15, 0, 0));
    step_to(level, "bob", AT(15, 0, 0));
    assert_story(level, "once.Left(ann) trap.Entered(bob) ");

    level_send(level, "trap", "Disable");
    step_to(level, "bob", AT(25, 0, 0));
    step_to(level, "bob", AT(15, 0, 0));
    assert_story(level, "trap.Left(bob) ");
    level_send(level, "trap", "Enable");
    level_run(level, 1);
    assert_story(level, "trap.Entered(bob) ");
}

static void
test_agents(void)
{
    g_autoptr(Level) level =
        level_new("<tree name='Idle'><Wait seconds='100'/></tree>"
                  "<tree name='In' on='EnteredTrigger'><Log text='in:{Id(trigger)}'/></tree>"
                  "<tree name='Out' on='LeftTrigger'><Log text='out:{Id(trigger)}'/></tree>"
                  "<entity id='ann' tree='Idle'/><entity id='statue' type='Mesh'/><entity "
                  "id='home' type='Trigger'/>");

    level_run(level, 2);
    assert_story(level, "home.Entered(ann) in:home ");
    level_add(level, "more", "<entity id='fire' type='Trigger'/>");
    level_switch(level, "more", true);
    level_run(level, 1);
    assert_story(level, "fire.Entered(ann) in:fire ");
    level_switch(level, "more", false);
    level_run(level, 1);
    assert_story(level, "out: ");
}

static void
destroy_visitor(void *user, bw_entity_id entity, const char *event, bw_entity_id by)
{
    (void)entity;
    if (g_str_equal(event, "Entered") || g_str_equal(event, "Opened"))
        bw_entity_destroy(user, by);
}

static void
test_destroyed_meanwhile(void)
{
    g_autoptr(Level) level = level_new(
        PEOPLE THIN("a", 1) THIN("b", 2) "<entity id='bob' type='Thief' position='0 9 0'/><entity "
                                         "id='door' type='Door' position='0 10 0'/>");

    bw_scene_observe(level->scene, &(bw_scene_observer)BW_SCENE_OBSERVER(.fired = destroy_visitor,
                                                                         .user = level->world));
    bw_scene_walk(level->scene, level_find(level, "ann"), AT(2, 0, 0), 100, 0);
    bw_scene_walk(level->scene, level_find(level, "bob"), AT(0, 12, 0), 100, 0);
    level_run(level, 2);
    assert_story(level, "door.Opened(bob) a.Entered(ann) a.Left(ann) b.Entered(ann) b.Left(ann) ");
    g_assert_cmpuint(bw_scene_find(level->scene, "ann").generation, ==, 0);
}

void
add_trigger_tests(void)
{
    g_test_add_func("/triggers/moves", test_moves);
    g_test_add_func("/triggers/properties", test_properties);
    g_test_add_func("/triggers/agents", test_agents);
    g_test_add_func("/triggers/destroyed-meanwhile", test_destroyed_meanwhile);
}
