/* What only a whole scene shows. A later brick may bring more, so these are warnings. */
#include "modules/interaction/parts.h"

static void
check_call(const BwHostCall *call, gpointer user)
{
    const BwCast *cast = user;
    const BwSpot spot = { .unit = call->unit, .element = call->node->element };
    const BwExpr *name = call->host->ports->len > 1 ? call->arguments[1] : NULL;
    g_autoptr(GPtrArray) known = g_ptr_array_new();

    if (!name || name->kind != BW_EXPR_CONSTANT || !*name->text)
        return;

    const char *tag = ((BwVariable *)call->host->ports->pdata[1])->name;
    BW_EACH(BwRole, role, cast->roles) {
        BW_EACH(BwPart, part,
                role->parts[g_str_equal(tag, "need") ? BW_PART_NEED : BW_PART_INTERACTION])
            g_ptr_array_add(known, (gpointer)part->name);
    }
    if (!bw_has_name(known, name->text))
        bw_diagnostic_suggest(
            bw_warning_at(&spot, 0, "unknown-name", _("No <%s> is named “%s”"), tag, name->text),
            name->text, known);
}

static void
check_entity(const BwCast *cast, const BwEntity *entity)
{
    const BwRole *role = g_hash_table_lookup(cast->by_type, entity->type);
    const BwSpot spot = { .unit = cast->unit,
                          .file = entity->brick->file,
                          .element = entity->element };

    if (!role || entity->state != BW_ENTITY_PRESENT)
        return;

    const BwExpr *solid = bw_entity_value(entity, "solid"),
                 *tree = bw_entity_value(entity, "_tree");
    if ((role->hands || role->actor.queue) && bw_entity_type_is(entity->type, "_Mesh") && solid &&
        solid->words[0])
        bw_diagnostic_hint(
            bw_warning_at(&spot, 0, "solid-mover",
                          _("“%s” is solid, and would stand in the way of its own rays and paths"),
                          entity->id),
            _("Give its type <property name=\"solid\" default=\"false\"/>"));
    if (role->actor.queue && tree && !*tree->text)
        bw_diagnostic_hint(
            bw_warning_at(&spot, 0, "no-tree",
                          _("“%s” has no tree, and so cannot run those of interactions"),
                          entity->id),
            _("Have “%s” extend “Actor”"), entity->type->name);
}

void
bw_check_cast_in_scene(BwUnit *unit, gpointer data, const BwComposition *scene)
{
    bw_visit_host_calls(unit, "brickwork:interaction", check_call, data);
    BW_EACH(BwEntity, entity, scene->entities)
        check_entity(data, entity);
}
