#include "stage.h"

#include <brickwork/module.h>
#include <string.h>

/* ---- Changed objects ---- */

static const char doors[] = "<change name='Ajar' lifetime='30'/>"
                            "<tree name='Idle'><WaitUntil test='false'/></tree>"
                            "<tree name='A' on='SawChange'><Log text='{name} {lead}'/></tree>";

typedef enum {
    LEFT_OPEN,
    SHUT_AT_5,
    OPENED_BY_GUARD,
    FIRST_GOES_DOWN
} Twist;

static void
assert_witnesses(gconstpointer hz, double first_at, Twist twist, const char *expected)
{
    g_autoptr(Stage) stage = stage_new(hz, doors);
    const bw_entity_id first = stage_guard(stage, "Case", "Idle", 0, 1);
    const bw_entity_id second = stage_guard(stage, "Case", "Idle", 0, -1);
    const bw_entity_id door = stage_entity(stage, NULL, 8, 0);

    stage_wall(stage, 4, 0, 5, 3);
    stage_pose(stage, second)->heading = 180;
    assert_ok(bw_perception_change(stage->perception, door, "Ajar", true,
                                   twist == OPENED_BY_GUARD ? second : NOBODY));
    stage_run(stage, 5);
    if (twist == SHUT_AT_5)
        assert_ok(bw_perception_change(stage->perception, door, "Ajar", false, NOBODY));
    stage_run(stage, first_at - 5);
    assert_gathered(stage->log, "");
    g_array_set_size(stage->walls, 0);
    stage_run(stage, 2);
    if (twist == FIRST_GOES_DOWN)
        assert_ok(bw_entity_destroy(stage->world, first));
    stage_pose(stage, second)->heading = 0;
    stage_run(stage, 2);
    assert_gathered(stage->log, expected);
}

static void
test_changes(gconstpointer hz)
{
    assert_witnesses(hz, 10, LEFT_OPEN, "0:Ajar change ");
    assert_witnesses(hz, 29.9, LEFT_OPEN, "0:Ajar change ");
    assert_witnesses(hz, 31, LEFT_OPEN, "");
    assert_witnesses(hz, 10, SHUT_AT_5, "");
    assert_witnesses(hz, 10, OPENED_BY_GUARD, "");
    assert_witnesses(hz, 10, FIRST_GOES_DOWN, "0:Ajar change 1:Ajar change ");
}

/* ---- Barks ---- */

static const char barks[] =
    "<senses name='Talker' extends='Case' barks='Table'/><sound name='Tap' radius='1'/>"
    "<barks name='Table'>"
    "  <bark event='Noise'><tier><line text='any'/></tier></bark>"
    "  <bark event='Noise' state='calm suspicious'>"
    "    <tier><line text='a'/><line text='b'/></tier>"
    "    <tier><line text='c'/><line text='d'/><line text='e'/></tier>"
    "    <tier><line text='f'/><line text='g'/><line text='h'/><line text='i'/></tier>"
    "  </bark>"
    "  <bark event='Noise' state='fighting' gap='3'>"
    "    <tier><line text='any'/><line text='war'/></tier>"
    "  </bark>"
    "</barks>"
    "<tree name='Idle'><WaitUntil test='false'/></tree>"
    "<tree name='A' on='Heard'><Bark event='Noise'/></tree>";

static void
react(Stage *stage, int guard)
{
    stage_sound(stage, "Tap", 0, 10.0F * (float)guard);
    stage_run(stage, 0.5);
}

static void
test_barks(gconstpointer hz)
{
    g_autoptr(Stage) stage = stage_new(hz, barks);
    bw_entity_id guards[3];
    char before = 0;

    for (int i = 0; i < 3; i++)
        guards[i] = stage_guard(stage, "Talker", "Idle", 0, 10.0F * (float)i);
    for (int round = 0; round < 4; round++) {
        /* Counts outlast a change of tuning. */
        for (int i = 0; i < 9; i++) {
            react(stage, i % 3);
            if (round == 1 && i == 3)
                stage_link(stage, barks);
        }
        assert_gathered(stage->tiers, "1 1 2 2 2 3 3 3 3 ");
        for (int line = 'a'; line <= 'i'; line++)
            g_assert_nonnull(strchr(stage->speech->str, line));
        g_assert_cmpint(stage->speech->str[2], !=, before);
        before = stage->speech->str[stage->speech->len - 2];
        g_string_truncate(stage->speech, 0);
    }

    react(stage, 0);
    react(stage, 0);
    bw_perception_reset_barks(stage->perception);
    react(stage, 0);
    assert_gathered(stage->tiers, "1 1 1 ");
    g_string_truncate(stage->speech, 0);

    /* A text is used up wherever it stands, and a gap holds for the group. */
    assert_ok(bw_perception_set_alertness(stage->perception, guards[0], BW_ALERTNESS_SEARCHING));
    for (int i = 1; i < 3; i++)
        assert_ok(bw_perception_set_alertness(stage->perception, guards[i], BW_ALERTNESS_FIGHTING));
    for (int i = 0; i < 3; i++)
        react(stage, i);
    assert_gathered(stage->speech, "0:any 1:war ");
    g_assert_cmpstr(stage_info(stage, guards[1]).speech.topic, ==, "Noise");
    stage_run(stage, 2.1);
    react(stage, 2);
    assert_gathered(stage->speech, "2:any ");
}

/* ---- Partners and bodies ---- */

static const char mates[] =
    "<senses name='Mate' extends='Case'><partners distance='8' together='10' silence='5'/></senses>"
    "<tree name='Idle'><WaitUntil test='false'/></tree>"
    "<tree name='A' on='MissedPartner'><Log text='missed {where} {lead}'/></tree>"
    "<tree name='B' on='FoundBody'><Log text='{verdict} {lead}'/></tree>";

/* When the partner is looked for, or -1. */
static double
time_of_search(gconstpointer hz, float apart, double removed_at, gboolean walled)
{
    g_autoptr(Stage) stage = stage_new(hz, mates);
    const bw_entity_id guard = stage_guard(stage, "Mate", "Idle", 0, 0);
    const bw_entity_id partner = stage_guard(stage, "Mate", NULL, -apart, 0);

    if (walled)
        stage_area(stage, -1, -1, 1, 1, 0);
    stage_run(stage, removed_at);
    assert_ok(bw_entity_destroy(stage->world, partner));
    while (stage_time(stage) < 40 && stage->log->len == 0)
        stage_tick(stage);
    if (stage->log->len == 0)
        return -1;

    const double found_at = stage_time(stage);
    stage_run(stage, 10);
    assert_gathered(stage->log, "0:missed (-3, 0, 0) partner ");
    g_assert_cmpint(stage_info(stage, guard).lead.kind, ==, BW_LEAD_PARTNER);
    return found_at;
}

static void
test_partners(gconstpointer hz)
{
    const double tick = 1.0 / GPOINTER_TO_INT(hz) + 1e-6;

    g_assert_cmpfloat_with_epsilon(time_of_search(hz, 3, 12, FALSE), 17, tick);
    g_assert_cmpfloat_with_epsilon(time_of_search(hz, 3, 10, FALSE), 15, tick);
    g_assert_cmpfloat(time_of_search(hz, 3, 8, FALSE), <, 0);
    g_assert_cmpfloat(time_of_search(hz, 3, 9.9, FALSE), <, 0);
    g_assert_cmpfloat(time_of_search(hz, 8.1F, 12, FALSE), <, 0);
    g_assert_cmpfloat(time_of_search(hz, 3, 12, TRUE), <, 0);
}

static void
test_bodies(gconstpointer hz)
{
    static const struct {
        double together, unseen;
        bw_alertness victim;
        const char *log;
    } rows[] = {
        { 1, 0, BW_ALERTNESS_CALM, "0:witnessed body " },
        { 1, 10, BW_ALERTNESS_CALM, "0:fresh body " },
        { 1, 40, BW_ALERTNESS_CALM, "0:cold body " },
        { 1, 10, BW_ALERTNESS_FIGHTING, "0:in_battle nothing " },
        { 12, 3, BW_ALERTNESS_CALM, "0:companion body " },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Stage) stage = stage_new(hz, mates);

        stage_guard(stage, "Mate", "Idle", 0, 0);
        stage_guard(stage, "Mate", "Idle", 0, 1);
        stage_wall(stage, 2, -5, 5, 3);

        const bw_entity_id victim = stage_guard(stage, "Mate", NULL, 5, 0);
        assert_ok(bw_perception_set_alertness(stage->perception, victim, rows[i].victim));
        stage_run(stage, rows[i].together);
        assert_ok(bw_perception_set_body(stage->perception, victim));
        assert_same(bw_perception_next(stage->perception, BW_PART_BODY, NOBODY), victim);
        stage_run(stage, rows[i].unseen);
        g_array_set_size(stage->walls, 0);
        stage_run(stage, 10);
        assert_gathered(stage->log, rows[i].log);
    }
}

/* ---- Conversations ---- */

static const char gossip[] =
    "<sound name='Noise' radius='20'/><sound name='Gunshot' radius='50' priority='9'/>"
    "<conversation name='Gossip' seconds='2' patience='20'>"
    "  <line text='one'/><line text='two'/><line text='three'/>"
    "  <line text='four'/><line text='five'/><line text='six'/>"
    "  <resume text='anyway'/>"
    "</conversation>"
    "<var name='mate' type='entity' host='true'/>"
    "<tree name='Chat'><var name='post' type='vec3' host='true'/><Selector>"
    "  <If test='lead != nothing' abort='lower'><Sequence>"
    "    <Log text='{talk}'/><Walk to='{lead_position}'/><DropLead/><Walk to='{post}'/>"
    "  </Sequence></If>"
    "  <Sequence>"
    "    <Once><ForceSuccess><StartTalk conversation='Gossip' "
    "with='{[mate]}'/></ForceSuccess></Once>"
    "    <WaitUntil test='false'/>"
    "  </Sequence>"
    "</Selector></tree>";

/* Runs until just after the third line. */
static Stage *
start_gossip(gconstpointer hz, bw_entity_id *pair)
{
    Stage *stage = stage_new(hz, gossip);

    pair[0] = stage_guard(stage, "Case", "Chat", 0, 0);
    pair[1] = stage_guard(stage, "Case", "Chat", 0, 2);
    assert_ok(bw_agent_set(stage->world, pair[0],
                           bw_world_find_variable(stage->world, "mate", "entity"),
                           (bw_value){ .entity = pair[1] }));
    stage_run(stage, 4.5);
    assert_gathered(stage->speech, "0:one 1:two 0:three ");
    return stage;
}

static void
test_conversation(gconstpointer hz)
{
    bw_entity_id pair[2];
    g_autoptr(Stage) paused = start_gossip(hz, pair);

    stage_sound(paused, "Noise", 0, 14);
    stage_run(paused, 4);
    assert_gathered(paused->log, "1:checking ");
    assert_gathered(paused->speech, "");
    g_assert_cmpint(stage_info(paused, pair[0]).talk, ==, BW_TALK_WAITING);
    assert_near(stage_pose(paused, pair[0])->position.y, 0);
    stage_run(paused, 15);
    assert_gathered(paused->speech, "1:anyway 1:four 0:five 1:six ");
    g_assert_cmpint(stage_info(paused, pair[0]).talk, ==, BW_TALK_SILENT);

    g_autoptr(Stage) ended = start_gossip(hz, pair);
    stage_sound(ended, "Gunshot", 0, 14);
    stage_run(ended, 30);
    assert_gathered(ended->log, "0:silent 1:silent ");
    assert_gathered(ended->speech, "");
}

static void
test_checker_never_returns(gconstpointer hz)
{
    bw_entity_id pair[2];
    g_autoptr(Stage) stage = start_gossip(hz, pair);

    stage_sound(stage, "Noise", 0, 14);
    stage_run(stage, 2);
    assert_ok(bw_entity_destroy(stage->world, pair[1]));
    stage_run(stage, 17.9);
    g_assert_cmpint(stage_info(stage, pair[0]).talk, ==, BW_TALK_WAITING);
    stage_run(stage, 0.2);
    g_assert_cmpint(stage_info(stage, pair[0]).lead.kind, ==, BW_LEAD_PARTNER);
    assert_near(stage_info(stage, pair[0]).lead.position.y, 14);
    assert_gathered(stage->speech, "");
}

static const char monologue[] = "<sound name='Noise' radius='20'/>"
                                "<conversation name='Mutter' speakers='1' seconds='9'>"
                                "  <line text='one'/><line text='two'/><pause text='hush'/>"
                                "</conversation>"
                                "<tree name='Talk'><Sequence>"
                                "  <StartTalk conversation='Mutter'/><WaitUntil test='false'/>"
                                "</Sequence></tree>";

/* Frees the tuning, moves the table of guards, and has more said. */
static void
meddle(Stage *stage, const bw_speech *speech)
{
    stage_link(stage, monologue);
    for (int i = 0; i < 20; i++)
        stage_guard(stage, "Case", NULL, 100, 0);
    if (g_str_equal(speech->text, "one"))
        stage_sound(stage, "Noise", 0, 0);
    else if (speech->speaker.slot == 0)
        assert_ok(bw_entity_destroy(
            stage->world, bw_perception_next(stage->perception, BW_PART_GUARD, speech->speaker)));
}

static void
test_game_answers_speech(void)
{
    g_autoptr(Stage) stage = stage_new(GINT_TO_POINTER(20), monologue);
    const bw_entity_id first = stage_guard(stage, "Case", "Talk", 0, 0);

    stage_guard(stage, "Case", "Talk", 0, 5);
    stage->answer = meddle;
    stage_run(stage, 1);
    /* The second was destroyed with its "hush" still to come. */
    assert_gathered(stage->speech, "0:one 1:one 0:hush ");
    g_assert_cmpint(stage_info(stage, first).talk, ==, BW_TALK_CHECKING);
}

/* ---- Roles ---- */

static void
test_roles(void)
{
    g_autoptr(Stage) stage =
        stage_new(GINT_TO_POINTER(20),
                  "<role name='scout' count='2'/>"
                  "<tree name='Ask'><Sequence>"
                  "  <Retry count='forever'><TakeRole role='scout' near='10 0 0'/></Retry>"
                  "  <Log text='{role}'/><WaitUntil test='false'/>"
                  "</Sequence></tree>");
    bw_entity_id guards[5];

    for (int i = 0; i < 5; i++)
        guards[i] = stage_guard(stage, "Case", "Ask", (float)i, 0);
    assert_ok(bw_agent_set_group(stage->world, guards[0], 7));
    stage_run(stage, 1);
    assert_gathered(stage->log, "0:scout 3:scout 4:scout ");
    assert_ok(bw_entity_destroy(stage->world, guards[4]));
    stage_run(stage, 1);
    assert_gathered(stage->log, "2:scout ");
    g_assert_cmpstr(stage_info(stage, guards[1]).role, ==, "");
}

void
add_social_tests(void)
{
    add_at_both_rates("case-7-changes", test_changes);
    add_at_both_rates("case-8-barks", test_barks);
    add_at_both_rates("case-9-partners", test_partners);
    add_at_both_rates("case-10-conversation", test_conversation);
    add_at_both_rates("checker-never-returns", test_checker_never_returns);
    add_at_both_rates("bodies", test_bodies);
    g_test_add_func("/perception/game-answers-speech", test_game_answers_speech);
    g_test_add_func("/perception/roles", test_roles);
}
