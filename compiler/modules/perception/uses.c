/* Checks the names of tuning that nodes, types and entities give, and the layout of a scene. */
#include "modules/perception/tuning.h"

#include <perception/geometry.h>

/* The nodes whose first port names tuning. */
static const struct {
    const char *node;
    bw_tuning_kind kind;
} namers[] = {
    { "MakeSound", BW_TUNING_SOUND },        { "MakeSoundAt", BW_TUNING_SOUND },
    { "SetStance", BW_TUNING_STANCE },       { "SetDifficulty", BW_TUNING_DIFFICULTY },
    { "TakeRole", BW_TUNING_ROLE },          { "Bark", BW_TUNING_BARKS },
    { "StartTalk", BW_TUNING_CONVERSATION },
};

static const char *
constant_text(const BwExpr *value)
{
    return value && value->kind == BW_EXPR_CONSTANT && value->type->kind == BW_TYPE_STRING
               ? value->text
               : NULL;
}

static void
check_bark(const BwTuning *tuning, const BwSpot *spot, const char *event)
{
    if (g_hash_table_contains(tuning->bark_events, event))
        return;

    g_autoptr(GPtrArray) events = g_ptr_array_new();
    g_autoptr(GList) keys =
        g_list_sort(g_hash_table_get_keys(tuning->bark_events), (GCompareFunc)g_strcmp0);
    for (const GList *key = keys; key; key = key->next)
        g_ptr_array_add(events, key->data);
    bw_diagnostic_suggest(
        bw_error_at(spot, 0, "unknown-tuning", _("No <barks> has a bark for “%s”"), event), event,
        events);
}

static void
check_speakers(const BwSpot *spot, const BwTuned *conversation, const BwExpr *others)
{
    const BwSpot own = bw_spot_at(spot, spot->element, "with");
    const guint count = 1 + (others ? others->count : 0);

    if (conversation && (others ? others->kind == BW_EXPR_LIST : !own.attribute) &&
        count != conversation->count)
        bw_error_at(&own, 0, "speaker-count", _("The speakers of “%s” number %u, and here %u"),
                    conversation->name, conversation->count, count);
}

static void
check_node(const BwTuning *tuning, BwUnit *unit, const BwNode *node)
{
    for (gsize i = 0; node->callee && node->callee->built_in && i < G_N_ELEMENTS(namers); i++) {
        const char *name = g_str_equal(node->callee->name, namers[i].node) && node->arguments
                               ? constant_text(node->arguments[0])
                               : NULL;
        if (!name)
            continue;

        const BwVariable *port = node->callee->ports->pdata[0];
        const BwSpot spot = { .unit = unit,
                              .file = node->tree->file,
                              .element = node->element,
                              .attribute = bw_element_attribute(node->element, port->name) };
        if (namers[i].kind == BW_TUNING_BARKS)
            check_bark(tuning, &spot, name);
        else if (namers[i].kind == BW_TUNING_CONVERSATION)
            check_speakers(&spot, bw_tuning_require(tuning, &spot, namers[i].kind, name),
                           node->arguments[1]);
        else
            bw_tuning_require(tuning, &spot, namers[i].kind, name);
    }
}

/* A guard with no stance is no target. */
static void
check_property(const BwTuning *tuning, const BwSpot *spot, const BwEntityType *type,
               const char *property, const BwExpr *value)
{
    const gboolean is_guard = bw_entity_type_is(type, "_Guard");
    const char *name = constant_text(value);

    if (name && is_guard && g_str_equal(property, "senses"))
        bw_tuning_require(tuning, spot, BW_TUNING_SENSES, name);
    if (name && g_str_equal(property, "stance") &&
        (is_guard ? *name != 0 : bw_entity_type_is(type, "_Target")))
        bw_tuning_require(tuning, spot, BW_TUNING_STANCE, name);
}

static void
check_defaults(const BwTuning *tuning, BwUnit *unit, const BwEntityType *type)
{
    BW_EACH(BwProperty, property, type->properties) {
        if (!property->element || property->element->parent != type->element)
            continue;

        const BwSpot spot = { .unit = unit,
                              .file = type->file,
                              .element = property->element,
                              .attribute = bw_element_attribute(property->element, "default") };
        check_property(tuning, &spot, type, property->name, property->initial);
    }
}

/* A library may leave its tuning to the files that import it. */
void
bw_check_tuning_uses(BwUnit *unit, const BwTuning *tuning)
{
    if (unit->main->is_library)
        return;
    BW_EACH(BwDeclaration, declaration, unit->declarations) {
        BW_EACH(BwNode, node,
                declaration->kind == BW_DECLARED_TREE ? declaration->nodes : unit->nothing)
            check_node(tuning, unit, node);
    }
    BW_EACH(BwEntityType, type, bw_unit_entity_types(unit))
        check_defaults(tuning, unit, type);
}

/* ---- The scene ---- */

typedef struct {
    const BwEntity *entity;
    bw_room room;
    gboolean joined;
} Area;

/* Where the property is set, or else the entity. `property` may be NULL. */
static BwSpot
spot_of(BwUnit *unit, const BwEntity *entity, const char *property)
{
    const gint index = property ? bw_entity_type_find(entity->type, property) : -1;
    const BwSetting *setting = index >= 0 ? entity->settings[index] : NULL;

    if (!setting)
        return (BwSpot){ .unit = unit, .file = entity->brick->file, .element = entity->element };
    return (BwSpot){ .unit = unit,
                     .file = setting->brick->file,
                     .element = setting->element,
                     .attribute = setting->attribute };
}

static bw_value
value_of(BwUnit *unit, const BwEntity *entity, const char *property)
{
    return bw_constant_value(unit, bw_entity_value(entity, property), NULL);
}

static Area
read_area(BwUnit *unit, const BwEntity *entity)
{
    const bw_vec3 size = value_of(unit, entity, "size").vec3;
    const float scale = entity->scale;
    const BwSpot spot = spot_of(unit, entity, "size");

    if (!(size.x > 0 && size.y > 0 && size.z > 0))
        bw_error_at(&spot, 0, "out-of-range", _("The sizes of an area must be above 0"));
    return (Area){
        entity,
        bw_room_at(entity->pose, (bw_vec3){ size.x * scale, size.y * scale, size.z * scale }),
        FALSE,
    };
}

static void
join_by_place(BwUnit *unit, const BwEntity *choke, GArray *areas)
{
    const float reach = value_of(unit, choke, "reach").number;
    const BwSpot spot = spot_of(unit, choke, NULL);
    bw_nearest_rooms nearest = { 0 };

    for (guint i = 0; i < areas->len; i++)
        bw_nearest_consider(&nearest, i + 1, &g_array_index(areas, Area, i).room,
                            choke->pose.position, reach);
    for (int side = 0; side < 2 && nearest.rooms[side].number; side++)
        g_array_index(areas, Area, nearest.rooms[side].number - 1).joined = TRUE;
    if (!nearest.rooms[0].number)
        bw_diagnostic_hint(
            bw_warning_at(&spot, 0, "loose-choke", _("The choke “%s” joins no area"), choke->id),
            _("Move it to the edge of one, or name them in its “areas”"));
}

static void
join_by_name(BwUnit *unit, const BwEntity *choke, GPtrArray *named, GArray *areas)
{
    const BwSpot spot = spot_of(unit, choke, "areas");

    if (named->len > 2 || (named->len == 2 && named->pdata[0] == named->pdata[1]))
        bw_error_at(&spot, 0, "bad-choke",
                    _("A choke joins two different areas, or one to what lies outside"));
    BW_EACH(BwEntity, entity, named) {
        if (!bw_entity_type_is(entity->type, "_Area"))
            bw_error_at(&spot, 0, "bad-choke", _("“%s” is not an area"), entity->id);
        for (guint i = 0; i < areas->len; i++)
            g_array_index(areas, Area, i).joined |= g_array_index(areas, Area, i).entity == entity;
    }
}

static void
check_choke(BwUnit *unit, const BwEntity *choke, GArray *areas)
{
    g_autoptr(GPtrArray) named = bw_entity_targets(choke, "areas");
    g_autoptr(GPtrArray) doors = bw_entity_targets(choke, "door");
    const BwSpot spot = spot_of(unit, choke, "door");

    if (named->len > 0)
        join_by_name(unit, choke, named, areas);
    else
        join_by_place(unit, choke, areas);
    BW_EACH(BwEntity, door, doors) {
        const BwExpr *open = bw_entity_value(door, "open");

        if (!open || open->type->kind != BW_TYPE_BOOL)
            bw_error_at(&spot, 0, "bad-choke", _("“%s” is not a door"), door->id);
    }
}

static void
check_settings(BwUnit *unit, const BwTuning *tuning, const BwEntity *entity)
{
    static const char *const names[] = { "senses", "stance" };

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        const BwSpot spot = spot_of(unit, entity, names[i]);

        if (spot.attribute)
            check_property(tuning, &spot, entity->type, names[i],
                           bw_entity_value(entity, names[i]));
    }
}

void
bw_check_perception_scene(BwUnit *unit, gpointer data, const BwComposition *scene)
{
    g_autoptr(GArray) areas = g_array_new(FALSE, FALSE, sizeof(Area));
    g_autoptr(GPtrArray) chokes = g_ptr_array_new();

    BW_EACH(BwEntity, entity, scene->entities) {
        if (entity->state != BW_ENTITY_PRESENT)
            continue;
        check_settings(unit, data, entity);
        if (bw_entity_type_is(entity->type, "_Choke"))
            g_ptr_array_add(chokes, entity);
        if (bw_entity_type_is(entity->type, "_Area")) {
            const Area area = read_area(unit, entity);
            g_array_append_val(areas, area);
        }
    }
    BW_EACH(BwEntity, choke, chokes)
        check_choke(unit, choke, areas);
    for (guint i = 0; i < areas->len; i++) {
        const Area *area = &g_array_index(areas, Area, i);
        const BwSpot spot = spot_of(unit, area->entity, NULL);

        if (!area->joined)
            bw_diagnostic_hint(
                bw_warning_at(&spot, 0, "unconnected-area", _("Nothing connects to the area “%s”"),
                              area->entity->id),
                _("No sound gets in or out. Put a Choke in each of its doors and windows"));
    }
}
