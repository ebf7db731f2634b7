/* On random bricks, the VM's scene after any switches is the one that the compiler composes from
   scratch, with what the game has written and destroyed laid over it. So is the picture that an
   observer keeps from what it is told. Saves, and patches of the first brick, change none of that.
 */
#include "fixture.h"

#include "bricks/print.h"

enum {
    BRICKS = 7,
    MOST_ENTITIES = 6,
    STEPS = 14
};

typedef struct {
    GRand *random;
    Stage *stage;
    GPtrArray *ids[BRICKS], *things[BRICKS];
    GPtrArray *roots;      /* The names of the dynamic bricks that are on, in order. */
    GHashTable *destroyed; /* Ids. */
    GHashTable *written;   /* An id, to its n. */
    GHashTable *seen;      /* An id, to its line as the observer last saw it. */
    GPtrArray *received;
    int next_value;
    char *first_entities; /* The XML of those of the first brick. */
    bw_program *first;
    gboolean patched; /* From then on, a new game links and numbers things in another order. */
} Trial;

static int
below(Trial *trial, guint count)
{
    return g_rand_int_range(trial->random, 0, (int)count);
}

static const char *
pick(Trial *trial, const GPtrArray *ids)
{
    return ids->len > 0 ? ids->pdata[below(trial, ids->len)] : NULL;
}

/* ---- Making bricks ---- */

static void
put_value(Trial *trial, GString *xml, const GPtrArray *reach)
{
    static const char *const colors[] = { "white", "red", "blue", "green" };
    static const char *const trees[] = { "none", "Idle", "Greet" };

    switch (below(trial, 9)) {
    case 0:
        g_string_append_printf(xml, "'n' value='%d'", below(trial, 50));
        break;
    case 1:
        g_string_append_printf(xml, "'color' value='%s'", colors[below(trial, 4)]);
        break;
    case 2:
        g_string_append_printf(xml, "'label' value='L%d'", below(trial, 50));
        break;
    case 3:
        g_string_append_printf(xml, "'watches' value='%s'", pick(trial, reach));
        break;
    case 4:
        g_string_append(xml, "'route' value='");
        for (int i = below(trial, 4); i > 0; i--)
            g_string_append_printf(xml, "%s ", pick(trial, reach));
        g_string_append_c(xml, '\'');
        break;
    case 5:
        g_string_append_printf(xml, "'position' value='%d 0.5 0'", below(trial, 9));
        break;
    case 6:
        g_string_append_printf(xml, "'rotation' value='%d'", below(trial, 360));
        break;
    case 7:
        g_string_append_printf(xml, "'scale' value='%d.5'", below(trial, 3));
        break;
    default:
        g_string_append_printf(xml, "'tree' value='%s'", trees[below(trial, 3)]);
    }
}

static void
put_statement(Trial *trial, GString *xml, const GPtrArray *reach, const GPtrArray *things)
{
    const int kind = below(trial, 10);

    if (kind == 0) {
        g_string_append_printf(xml, "<delete entity='%s'/>\n", pick(trial, reach));
    } else if (kind < 7) {
        g_string_append_printf(xml, "<override entity='%s' property=", pick(trial, things));
        put_value(trial, xml, reach);
        g_string_append(xml, "/>\n");
    } else {
        /* Among few, so that wires meet their like. */
        const char *from = things->pdata[below(trial, MIN(things->len, 2))];
        const char *to = things->pdata[below(trial, MIN(things->len, 3))];

        g_string_append_printf(xml, "<%sconnect from='%s' event='Used' to='%s' input='Toggle'/>\n",
                               kind == 9 ? "dis" : "", from, to);
    }
}

static void
make_brick(Trial *trial, int index)
{
    g_autoptr(GPtrArray) reach = g_ptr_array_new(), things = g_ptr_array_new();
    g_autoptr(GString) uses = g_string_new(NULL), xml = g_string_new(NULL);
    g_autofree char *name = g_strdup_printf("b%d", index);

    for (int i = index > 0 ? 1 + below(trial, 3) : 0; i > 0; i--) {
        const int used = below(trial, index);

        g_string_append_printf(uses, "b%d ", used);
        g_ptr_array_extend(reach, trial->ids[used], NULL, NULL);
        g_ptr_array_extend(things, trial->things[used], NULL, NULL);
    }
    trial->ids[index] = g_ptr_array_new_with_free_func(g_free);
    trial->things[index] = g_ptr_array_new();
    for (int i = 1 + below(trial, MOST_ENTITIES); i > 0; i--) {
        char *id = g_strdup_printf("e%d.%d", index, i);
        const char *parent = below(trial, 3) ? pick(trial, reach) : NULL;
        const int kind = things->len > 0 ? below(trial, 3) : 1;

        g_string_append_printf(xml, "<entity id='%s' type='%s' parent='%s'>", id,
                               (const char *[]){ "", "Thing", "Actor" }[kind],
                               parent ? parent : "");
        g_ptr_array_add(trial->ids[index], id);
        g_ptr_array_add(reach, id);
        for (int k = kind ? below(trial, 4) : 0; k > 0; k--) {
            put_value(trial, g_string_append(xml, "<property name="), reach);
            g_string_append(xml, "/>");
        }
        g_string_append(xml, "</entity>\n");
        if (kind) {
            g_ptr_array_add(trial->things[index], id);
            g_ptr_array_add(things, id);
        }
    }
    if (index == 0)
        trial->first_entities = g_strdup(xml->str);
    for (int i = below(trial, 12); i > 0; i--)
        put_statement(trial, xml, reach, things);
    write_brick(trial->stage, name, "mission", uses->str, xml->str);
}

static void
edit_first_brick(Trial *trial)
{
    g_autoptr(GString) xml = g_string_new(trial->first_entities);

    trial->patched = TRUE;
    for (int i = below(trial, 12); i > 0; i--)
        put_statement(trial, xml, trial->ids[0], trial->things[0]);
    write_brick(trial->stage, "b0", "mission", "", xml->str);
}

/* ---- What the scene should be ---- */

static gboolean
is_there(const Trial *trial, const BwEntity *entity)
{
    for (const BwEntity *at = entity; at; at = at->parent.entity) {
        if (at->state != BW_ENTITY_PRESENT || g_hash_table_contains(trial->destroyed, at->id))
            return FALSE;
    }
    return TRUE;
}

static void
put_targets(const Trial *trial, GString *line, const BwEntity *entity, const char *property,
            const char *format, const char *otherwise)
{
    g_autoptr(GPtrArray) targets = bw_entity_targets(entity, property);
    const gsize length = line->len;

    BW_EACH(BwEntity, target, targets) {
        if (is_there(trial, target))
            g_string_append(g_string_append(line, target->id), format);
    }
    g_string_append(line, line->len == length ? otherwise : "");
}

static char *
expect_entity(const Trial *trial, const BwEntity *entity)
{
    GString *line = g_string_new(NULL);
    const char *tree = bw_entity_value(entity, "tree")->text;
    const bw_vec3 at = entity->pose.position;
    gpointer written;

    g_string_printf(line, "%s %s in %s at %a %a %a %a %a runs %s", entity->id, entity->type->name,
                    entity->parent.entity ? entity->parent.id : "none", at.x, at.y, at.z,
                    entity->pose.heading, entity->scale, *tree ? tree : "none");
    if (!*entity->type->name)
        return g_string_free(line, FALSE);
    g_string_append_printf(line, " n=%d color=%u label=%s watches=",
                           g_hash_table_lookup_extended(trial->written, entity->id, NULL, &written)
                               ? GPOINTER_TO_INT(written)
                               : (int)bw_entity_value(entity, "n")->words[0],
                           bw_entity_value(entity, "color")->words[0],
                           bw_entity_value(entity, "label")->text);
    put_targets(trial, line, entity, "watches", "", "none");
    put_targets(trial, g_string_append(line, " route="), entity, "route", ",", "");
    return g_string_free(line, FALSE);
}

static void
check_wires(Trial *trial, const BwEntity *entity)
{
    const bw_entity_id source = bw_scene_find(trial->stage->scene, entity->id);
    g_autoptr(GPtrArray) expected = g_ptr_array_new();

    BW_EACH(BwBrick, brick, trial->stage->composed->bricks) {
        BW_EACH(BwWire, wire, brick->wires) {
            if (wire->live && wire->from.entity == entity && is_there(trial, wire->to.entity))
                g_ptr_array_add(expected, (gpointer)wire->to.id);
        }
    }
    g_ptr_array_set_size(trial->received, 0);
    assert_ok(trial->stage, bw_scene_fire(trial->stage->scene, source, "Used", source));

    g_autofree char *reached = join_sorted(trial->received);
    assert_text(join_sorted(expected), reached);
}

static void
check(Trial *trial, gboolean with_observer)
{
    Stage *stage = trial->stage;
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) with = g_string_new(NULL);
    guint agents = 0;

    BW_EACH(char, name, trial->roots)
        g_string_append_printf(with, "%s ", name);
    compose(stage, "b0", with->str);
    g_assert_cmpuint(bw_diagnostics_error_count(stage->diagnostics), ==, 0);
    BW_EACH(BwBrick, brick, stage->composed->bricks)
        g_assert_cmpstr(bw_scene_brick(stage->scene, brick->rank), ==, brick->name);
    BW_EACH(BwEntity, entity, stage->composed->entities) {
        if (!is_there(trial, entity))
            continue;

        char *line = expect_entity(trial, entity);
        g_ptr_array_add(lines, line);
        agents += *bw_entity_value(entity, "tree")->text != '\0';
        if (with_observer)
            g_assert_cmpstr(g_hash_table_lookup(trial->seen, entity->id), ==, line);
        if (*entity->type->name)
            check_wires(trial, entity);
    }
    g_assert_cmpuint(g_hash_table_size(trial->seen), ==, lines->len);

    bw_world_stats stats = { .size = sizeof stats };
    bw_world_get_stats(stage->world, &stats);
    g_assert_cmpuint(stats.agents, ==, agents);

    g_autofree char *expected = join_sorted(lines);
    assert_text(dump_scene(stage), expected);
}

/* ---- Playing ---- */

static const char *
id_of(const Trial *trial, bw_entity_id entity)
{
    bw_entity_info info;

    g_assert_true(bw_scene_describe(trial->stage->scene, entity, &info));
    /* A reload ends the life of the scene's own strings. */
    return g_intern_string(info.id);
}

static void
look(void *user, bw_entity_id entity)
{
    Trial *trial = user;

    g_hash_table_insert(trial->seen, (gpointer)id_of(trial, entity),
                        describe_entity(trial->stage, entity));
}

static void
on_changed(void *user, bw_entity_id entity, bw_property_id property G_GNUC_UNUSED,
           bw_entity_id by G_GNUC_UNUSED)
{
    look(user, entity);
}

static void
on_vanishing(void *user, bw_entity_id entity)
{
    g_assert_true(g_hash_table_remove(((Trial *)user)->seen, id_of(user, entity)));
}

static void
on_received(void *user, bw_entity_id entity, const char *input G_GNUC_UNUSED,
            bw_entity_id by G_GNUC_UNUSED)
{
    g_ptr_array_add(((Trial *)user)->received, (gpointer)id_of(user, entity));
}

static void
note_destroyed(Trial *trial, bw_entity_id entity)
{
    bw_entity_info info;

    bw_scene_describe(trial->stage->scene, entity, &info);
    g_hash_table_add(trial->destroyed, g_strdup(info.id));
    for (bw_entity_id child = info.first_child; child.generation; child = info.next_sibling) {
        note_destroyed(trial, child);
        bw_scene_describe(trial->stage->scene, child, &info);
    }
}

/* What the game does between switches: it writes a property, or its variable, or destroys. */
static void
meddle(Trial *trial)
{
    Stage *stage = trial->stage;
    const char *id = pick(trial, trial->things[below(trial, BRICKS)]);
    const bw_entity_id entity = bw_scene_find(stage->scene, id);
    const bw_variable_id n = bw_world_find_variable(stage->world, "n", "int");
    const int kind = below(trial, 6), value = trial->next_value++;

    if (!entity.generation)
        return;
    if (kind == 0) {
        note_destroyed(trial, entity);
        assert_ok(stage, bw_entity_destroy(stage->world, entity));
        return;
    }
    if (kind < 3 || bw_agent_set(stage->world, entity, n, (bw_value){ .integer = value }) != BW_OK)
        set_int(stage, id, "n", value);
    g_hash_table_insert(trial->written, (gpointer)id, GINT_TO_POINTER(value));
}

static void
toggle(Trial *trial)
{
    g_autofree char *name = g_strdup_printf("b%d", 1 + below(trial, BRICKS - 1));
    guint at;
    const gboolean was_on = g_ptr_array_find_with_equal_func(trial->roots, name, g_str_equal, &at);

    assert_ok(trial->stage, bw_scene_switch(trial->stage->scene, name, !was_on));
    if (was_on)
        g_ptr_array_remove_index(trial->roots, at);
    else
        g_ptr_array_add(trial->roots, g_steal_pointer(&name));
}

static void
start_game(Trial *trial)
{
    Stage *stage = trial->stage;

    load_brick(stage, "b0", NULL);
    trial->first = stage->latest;
    for (int i = BRICKS - 1; i > 0; i--) {
        g_autofree char *name = g_strdup_printf("b%d", i);

        add_brick(stage, name, i % 2 ? "b0" : NULL);
    }
    g_hash_table_remove_all(trial->seen);
    assert_ok(
        stage,
        bw_scene_observe(
            stage->scene,
            &(bw_scene_observer)BW_SCENE_OBSERVER(.appeared = look, .moved = look,
                                                  .changed = on_changed, .vanishing = on_vanishing,
                                                  .received = on_received, .user = trial)));
}

/* A hot reload, or a save that is loaded into this game, a new one or a patched one. */
static void
interrupt(Trial *trial)
{
    enum {
        RELOAD,
        SAME_GAME,
        NEW_GAME,
        PATCHED_GAME,
        KINDS
    };
    Stage *stage = trial->stage;
    g_autoptr(GBytes) save = save_world(stage);
    const int kind = below(trial, KINDS);
    g_test_message("Interruption %d", kind);

    if (kind == RELOAD || kind == PATCHED_GAME)
        edit_first_brick(trial);
    if (kind == RELOAD) {
        assert_ok(stage, replace_brick(stage, "b0", &trial->first));
        return;
    }
    if (kind == SAME_GAME) {
        assert_ok(stage, bw_scene_switch(stage->scene, "b3", true));
        assert_ok(stage, bw_scene_switch(stage->scene, "b1", false));
    } else {
        close_world(stage);
        start_game(trial);
    }
    load_world(stage, save);

    g_autoptr(GBytes) again = save_world(stage);
    g_assert_true(trial->patched || g_bytes_equal(save, again));
}

static void
run_trial(guint32 seed, gboolean interrupts)
{
    g_autoptr(Stage) stage = stage_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GPtrArray) roots = g_ptr_array_new_with_free_func(g_free),
                         received = g_ptr_array_new();
    g_autoptr(GHashTable) destroyed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) written = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    Trial trial = { .random = random,
                    .stage = stage,
                    .roots = roots,
                    .destroyed = destroyed,
                    .written = written,
                    .seen = seen,
                    .received = received,
                    .next_value = 1000 };
    /* An observer hears nothing of a variable, or of a reference to what the game destroys. */
    const gboolean meddles = seed % 2;

    for (int i = 0; i < BRICKS; i++)
        make_brick(&trial, i);
    start_game(&trial);
    for (int step = 0; step < STEPS; step++) {
        for (int i = 0; meddles && i < 3; i++)
            meddle(&trial);
        toggle(&trial);
        if (interrupts && step % 3 == 2)
            interrupt(&trial);
        check(&trial, !meddles);
        g_free(update(stage));
    }
    g_free(trial.first_entities);
    for (int i = 0; i < BRICKS; i++) {
        g_ptr_array_unref(trial.ids[i]);
        g_ptr_array_unref(trial.things[i]);
    }
}

static void
test_random_switches(gconstpointer interrupts)
{
    for (guint32 seed = 1; seed <= (g_test_thorough() ? 3000 : 40); seed++) {
        g_test_message("Seed %u", seed);
        run_trial(seed, GPOINTER_TO_INT(interrupts));
    }
}

void
add_switching_tests(void)
{
    g_test_add_data_func("/switching/random", NULL, test_random_switches);
    g_test_add_data_func("/switching/saves-and-patches", GINT_TO_POINTER(TRUE),
                         test_random_switches);
}
