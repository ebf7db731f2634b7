/* New entities, instances and routes. */
#include "model/level/work.h"

char *
bw_work_place(BwWork *work, const BwEntityType *type, const char *parent, bw_pose pose,
              const char *const *values)
{
    const gboolean is_typed = type && *type->name;
    /* Play steers the entity of this id. */
    const gboolean is_player =
        is_typed && bw_entity_type_is(type, "_Target") && !bw_work_has_id(work, "player");
    char *id =
        is_player ? g_strdup("player") : bw_work_new_id(work, is_typed ? type->name : "group");
    GString *xml =
        bw_work_open(work, "entity", "id", id, "type",
                     is_typed ? bw_work_need_type(work, type) : NULL, "parent", parent, NULL);
    g_autoptr(GString) children = g_string_new(NULL);

    type = type ? type : bw_unit_folder_type(bw_stage_get_unit(work->stage));
    if (bw_entity_type_is(type, "_Block"))
        bw_work_refuse(work, _("A block is drawn, and not placed"));
    if (!bw_pose_is_finite(pose))
        bw_work_refuse(work, _("“%s” cannot be put there"), id);

    const BwExpr *scale = ((BwProperty *)type->properties->pdata[BW_OWN_SCALE])->initial;
    bw_append_transform(xml, type, (bw_transform){ pose, bw_word_float(scale->words[0]) });
    for (; values && *values; values += 2) {
        const gint position = bw_entity_type_find(type, values[0]);

        if (position < 0)
            bw_work_refuse(work, _("“%s” has no property “%s”"), id, values[0]);
        else
            bw_work_check_value(work, type->properties->pdata[position], values[1]);
        bw_append_property(children, values[0], values[1]);
    }
    bw_close_element(xml, "entity", children);
    return id;
}

gboolean
bw_stage_place(BwStage *stage, const BwEntityType *type, bw_pose pose, const char *const *values)
{
    BwWork *work = bw_work_begin(stage);

    if (!work)
        return FALSE;
    g_ptr_array_add(work->selection, bw_work_place(work, type, NULL, pose, values));
    return bw_work_commit(work);
}

void
bw_work_claim_template(BwWork *work, const BwBrick *brick, const char *name)
{
    if (bw_stage_get_reach(work->stage, brick) == BW_REACH_UNREACHABLE)
        bw_work_refuse(work, _("“%s” is in %s, which the active brick %s does not use directly"),
                       name, brick->name, work->brick->name);
}

gboolean
bw_stage_place_template(BwStage *stage, const BwBrick *brick, const BwElement *template,
                        bw_pose pose)
{
    g_autofree char *name = g_strstrip(g_strdup(bw_element_get(template, "name")));
    BwWork *work = bw_work_begin(stage);

    if (!work)
        return FALSE;

    char *id = bw_work_new_id(work, name);
    GString *xml = bw_work_open(work, "entity", "id", id, "template", name, NULL);
    bw_work_claim_template(work, brick, name);
    bw_append_transform(xml, bw_unit_folder_type(bw_stage_get_unit(stage)),
                        (bw_transform){ pose, 1 });
    g_string_append(xml, "/>");
    g_ptr_array_add(work->selection, id);
    return bw_work_commit(work);
}

const BwProperty *
bw_route_property(const BwEntityType *type)
{
    const BwProperty *first = NULL;

    BW_EACH(BwProperty, property, type->properties) {
        if (!bw_property_holds_entities(property) || !property->type->element)
            continue;
        if (g_str_equal(property->name, "route"))
            return property;
        if (!first && !property->built_in)
            first = property;
    }
    return first;
}

gboolean
bw_stage_add_route(BwStage *stage, const BwEntity *walker, const bw_vec3 *points, guint count)
{
    const BwProperty *property = walker ? bw_route_property(walker->type) : NULL;
    const BwEntityType *waypoint = NULL;
    g_autoptr(GString) stops = g_string_new(NULL);
    BwWork *work = bw_work_begin(stage);

    if (!work)
        return FALSE;
    BW_EACH(BwEntityType, type, bw_unit_entity_types(bw_stage_get_unit(stage))) {
        if (g_str_equal(type->symbol, "_Waypoint") ||
            (!waypoint && g_str_equal(type->name, "Waypoint")))
            waypoint = type;
    }
    if (count == 0)
        bw_work_refuse(work, _("A route needs at least one stop"));
    if (walker && !property)
        bw_work_refuse(work, _("“%s” has no list of entities to hold a route"), walker->id);

    g_autofree char *route = bw_work_new_id(work, "route");
    g_string_append(bw_work_open(work, "entity", "id", route, NULL), "/>");
    for (guint i = 0; i < count; i++) {
        const bw_vec3 next = points[(i + 1) % count];
        const double heading =
            round(atan2f(next.y - points[i].y, next.x - points[i].x) * 180 / G_PI);
        g_autofree char *id =
            bw_work_place(work, waypoint, route, (bw_pose){ points[i], (float)heading }, NULL);

        g_string_append_printf(stops, i ? " %s" : "%s", id);
    }
    if (property)
        bw_work_set(work, walker, (guint)bw_entity_type_find(walker->type, property->name),
                    stops->str);
    bw_work_select(work, walker ? walker->id : route);
    return bw_work_commit(work);
}
