/* Seeded edits of every kind, across bricks, and all of them undone. */
#include "model/level/kinds.h"
#include "model/level/shaping.h"
#include "stage-fixture.h"

#define EDITS 1000
#define CROWD 45 /* From so many entities on, deletes become common. */

typedef enum {
    PLACE,
    BLOCK,
    WALLS,
    ROUTE,
    DUPLICATE,
    COPY_AND_PASTE,
    RESHAPE,
    SURFACE,
    SET,
    REVERT,
    RENAME,
    CHANGE_ID,
    MOVE,
    REPARENT,
    GROUP,
    UNGROUP,
    DELETE,
    UNDELETE,
    CONNECT,
    DISCONNECT,
    MOVE_TO_BRICK,
    FIX,
    ADD_USE,
    DROP_USE,
    KIND_COUNT,
} Kind;

typedef struct {
    Site *site;
    BwStage *stage;
    GRand *random;
    guint serial;
    BwClip *clip;
} Dice;

static guint
roll(const Dice *dice, guint sides)
{
    return (guint)g_rand_int_range(dice->random, 0, (gint32)sides);
}

static gpointer
any_of(const Dice *dice, const GPtrArray *array)
{
    return array->len ? array->pdata[roll(dice, array->len)] : NULL;
}

static bw_vec3
any_point(const Dice *dice)
{
    const float x = (float)roll(dice, 80) / 4 - 10;

    return (bw_vec3){ x, (float)roll(dice, 80) / 4 - 10, 0 };
}

static BwEntity *
any_entity(const Dice *dice)
{
    return any_of(dice, roll(dice, 3) ? bw_stage_get_active(dice->stage)->entities
                                      : bw_stage_get_scene(dice->stage)->entities);
}

static gboolean
make(Dice *dice, Kind kind)
{
    g_autoptr(GPtrArray) kinds = bw_stage_list_kinds(dice->stage);
    const BwKind *placed = any_of(dice, kinds);
    const bw_pose pose = { any_point(dice), 45 };
    const guint count = 3 + roll(dice, 3);
    bw_block_vertex outline[5];
    bw_vec3 points[5];

    for (guint i = 0; i < count; i++) {
        points[i] = any_point(dice);
        outline[i] = (bw_block_vertex){ points[i].x, points[i].y, 0 };
    }
    if (kind == BLOCK)
        return bw_stage_add_block(dice->stage, NULL, outline, count, 0, 2);
    if (kind == WALLS)
        return bw_stage_add_walls(dice->stage, outline, 3, 0.3F, 0, 3);
    if (kind == ROUTE)
        return bw_stage_add_route(dice->stage, roll(dice, 2) ? any_entity(dice) : NULL, points, 2);
    return placed->type
               ? bw_stage_place(dice->stage, placed->type, pose, NULL)
               : bw_stage_place_template(dice->stage, placed->brick, placed->template, pose);
}

static gboolean
set(Dice *dice, const GPtrArray *entities, gboolean reverts)
{
    static const char *const values[] = { "true", "3", "0.5", "1 2 3", "<a & \"b\">", "none" };
    const BwProperty *property = any_of(dice, ((BwEntity *)entities->pdata[0])->type->properties);
    const BwEntity *target = bw_property_holds_entities(property) ? any_entity(dice) : NULL;
    g_autofree char *name = g_strdup(property->name);

    if (reverts)
        return bw_stage_revert(dice->stage, entities, name);
    return bw_stage_set(dice->stage, entities, name,
                        target ? target->id : values[roll(dice, G_N_ELEMENTS(values))]);
}

/* In this order, so that many edits lie between a copy and its paste. */
static gboolean
paste_then_copy(Dice *dice, const GPtrArray *entities, bw_vec3 at)
{
    g_autoptr(BwClip) earlier = g_steal_pointer(&dice->clip);

    dice->clip = bw_stage_copy(dice->stage, entities, at);
    return earlier && bw_stage_paste(dice->stage, earlier, &at);
}

static gboolean
change(Dice *dice, Kind kind, BwEntity *entity, BwEntity *other)
{
    BwStage *stage = dice->stage;
    const GPtrArray entities = { (gpointer[]){ entity, other },
                                 other != entity && roll(dice, 3) == 0 ? 2 : 1 };
    g_autofree char *name = g_strdup_printf("é&%u", ++dice->serial);
    bw_block shape = entity->block ? *entity->block : (bw_block){ 0 };
    const bw_vec3 at = any_point(dice);

    switch (kind) {
    case DUPLICATE:
        return bw_stage_duplicate(stage, &entities, at);
    case COPY_AND_PASTE:
        return paste_then_copy(dice, &entities, at);
    case RESHAPE:
        if (entity->block)
            bw_shape_move_corner(&shape, roll(dice, shape.vertex_count), at.x, at.y);
        return bw_stage_reshape(stage, entity, &shape);
    case SURFACE:
        return bw_stage_set_surface(stage, entity, (gint)roll(dice, 5) - 1,
                                    &(bw_surface){ name, at.x, at.y, 2, 30 });
    case SET:
    case REVERT:
        return set(dice, &entities, kind == REVERT);
    case RENAME:
        return bw_stage_rename(stage, entity, name);
    case CHANGE_ID:
        return bw_stage_change_id(stage, entity, name);
    case MOVE:
        return bw_stage_move(stage, &entities, at, (float)roll(dice, 24) * 15, at);
    case REPARENT:
        return bw_stage_reparent(stage, &(GPtrArray){ (gpointer *)&entity, 1 }, other);
    case GROUP:
        return bw_stage_group(stage, &entities, at);
    case UNGROUP:
        return bw_stage_ungroup(stage, &entities);
    case DELETE:
        return bw_stage_delete(stage, &entities);
    default:
        return bw_stage_move_to_brick(stage, &entities,
                                      any_of(dice, bw_stage_get_scene(stage)->bricks));
    }
}

static gboolean
connect_any(Dice *dice)
{
    for (guint tries = 0; tries < 30; tries++) {
        const BwEntity *from = any_entity(dice), *to = any_entity(dice);

        if (from && to && from->type->events->len && to->type->inputs->len)
            return bw_stage_connect(dice->stage, from, from->type->events->pdata[0], to,
                                    any_of(dice, to->type->inputs));
    }
    return FALSE;
}

static gboolean
edit(Dice *dice, Kind kind)
{
    BwStage *stage = dice->stage;
    const BwBrick *brick = any_of(dice, bw_stage_get_scene(stage)->bricks);
    BwDelete *delete = any_of(dice, brick->deletes);
    BwEntity *entity = any_entity(dice);
    BwEntity *other = any_entity(dice);

    if (kind <= ROUTE)
        return make(dice, kind);
    if (kind == UNDELETE)
        return delete &&bw_stage_undelete(stage,
                                          &(GPtrArray){ (gpointer *)&delete->target.entity, 1 });
    if (kind == CONNECT)
        return connect_any(dice);
    if (kind == DISCONNECT)
        return brick->wires->len > 0 && bw_stage_disconnect(stage, any_of(dice, brick->wires));
    if (kind == FIX)
        return bw_stage_fix(stage, bw_stage_get_scene(stage)->issues);
    if (kind == ADD_USE)
        return bw_stage_add_use(
            stage,
            ((BwProjectFile *)any_of(dice, bw_project_get_files(dice->site->project)))->path);
    if (kind == DROP_USE)
        return bw_stage_drop_use(stage, brick);
    return entity && other && change(dice, kind, entity, other);
}

/* Of all files, as they would be saved. */
static char *
fingerprint(Site *site)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);

    BW_EACH(BwProjectFile, file, bw_project_get_files(site->project)) {
        g_autoptr(GBytes) bytes = bw_document_to_bytes(bw_draft_get_document(file->draft), NULL);

        g_checksum_update(sum, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    }
    return g_strdup(g_checksum_get_string(sum));
}

/* An edit may leave other bricks wanting, but never writes what cannot be read. */
static void
assert_sound(const Dice *dice)
{
    static const char *const expected[] = {
        "unknown-entity", "unreachable", "unknown-template", "unknown-type", "unknown-node",
        "unknown-tuning", NULL
    };

    BW_EACH(BwIssue, issue, bw_stage_get_scene(dice->stage)->issues) {
        if (issue->severity == BW_SEVERITY_ERROR && !g_strv_contains(expected, issue->code) &&
            !strstr(issue->code, "import"))
            g_error("%s: %s", issue->code, issue->message);
    }
    if (dice->site->refusal)
        bw_assert_lacks(dice->site->refusal, "same text");
}

static void
test_random_edits_undo_to_the_first_bytes(void)
{
    g_autoptr(Site) site = site_new((const char *const[]){
        "winter.brick.xml",
        "<brick format='1' layer='ambient'><uses href='town.brick.xml'/></brick>", NULL });
    g_autoptr(GRand) random = g_rand_new_with_seed(g_test_thorough() ? g_test_rand_int() : 8);
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_free);
    Dice dice = { site, site->stage, random, 0, NULL };
    guint done[KIND_COUNT] = { 0 };

    bw_stage_switch_brick(site->stage, bw_scratch_path(site->scratch, "winter.brick.xml"), TRUE);
    g_ptr_array_add(states, fingerprint(site));
    while (states->len <= EDITS) {
        const BwComposition *scene = bw_stage_get_scene(site->stage);
        const Kind kind =
            scene->entities->len > CROWD && roll(&dice, 3) == 0 ? DELETE : roll(&dice, KIND_COUNT);

        if (roll(&dice, 6) == 0)
            bw_stage_set_active(site->stage, any_of(&dice, scene->bricks));

        const gboolean accepted = edit(&dice, kind);
        g_autofree char *state = fingerprint(site);
        bw_stage_seal(site->stage);
        assert_sound(&dice);
        if (g_str_equal(state, states->pdata[states->len - 1]))
            continue;
        g_assert_true(accepted);
        g_ptr_array_add(states, g_steal_pointer(&state));
        done[kind]++;
    }
    g_clear_pointer(&dice.clip, bw_clip_unref);
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        g_assert_cmpuint(done[kind], >, 0);
    assert_modified(site, "main.brick.xml props.brick.xml town.brick.xml winter.brick.xml");
    for (guint i = EDITS; i-- > 0;) {
        g_assert_true(bw_stage_undo(site->stage));

        g_autofree char *state = fingerprint(site);
        g_assert_cmpstr(state, ==, states->pdata[i]);
    }
    g_assert_false(bw_stage_can_undo(site->stage));
    assert_modified(site, "");
    for (guint i = 1; i <= EDITS / 10; i++) {
        g_assert_true(bw_stage_redo(site->stage));

        g_autofree char *state = fingerprint(site);
        g_assert_cmpstr(state, ==, states->pdata[i]);
    }
}

void
add_stage_random_tests(void)
{
    g_test_add_func("/editor/stage/random-edits-undo-to-the-first-bytes",
                    test_random_edits_undo_to_the_first_bytes);
}
