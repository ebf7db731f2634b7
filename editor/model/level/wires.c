#include "model/level/work.h"

static gboolean
is_own(const BwWork *work, const BwWire *wire)
{
    return wire->brick == work->brick && !bw_element_is_in_template(wire->element);
}

static gboolean
lists(GPtrArray *names, const char *name)
{
    return g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL);
}

gboolean
bw_stage_connect(BwStage *stage, const BwEntity *from, const char *event, const BwEntity *to,
                 const char *input)
{
    BwWork *work = bw_work_begin(stage);
    const BwWire *last = NULL, *before = NULL;

    if (!work)
        return FALSE;
    bw_work_claim(work, from, BW_ACCESS_REFER);
    bw_work_claim(work, to, BW_ACCESS_REFER);
    if (!lists(from->type->events, event))
        bw_work_refuse(work, _("“%s” has no event “%s”"), from->id, event);
    if (!lists(to->type->inputs, input))
        bw_work_refuse(work, _("“%s” has no input “%s”"), to->id, input);
    BW_EACH(BwBrick, brick, bw_stage_get_scene(stage)->bricks) {
        BW_EACH(BwWire, wire, brick->wires) {
            if (bw_brick_depends_on(work->brick, brick) && wire->from.entity == from &&
                wire->to.entity == to && g_str_equal(wire->event, event) &&
                g_str_equal(wire->input, input)) {
                before = last;
                last = wire;
            }
        }
    }
    if (last && !last->cuts)
        bw_work_refuse(work, _("That wire is there already"));
    else if (last && is_own(work, last) && before && !before->cuts)
        bw_edit_remove(work->edit, last->element);
    else
        g_string_append(bw_work_open(work, "connect", "from", from->id, "event", event, "to",
                                     to->id, "input", input, NULL),
                        "/>");
    return bw_work_commit(work);
}

gboolean
bw_stage_disconnect(BwStage *stage, const BwWire *wire)
{
    BwWork *work = bw_work_begin(stage);

    if (!work)
        return FALSE;
    bw_work_claim(work, wire->from.entity, BW_ACCESS_REFER);
    bw_work_claim(work, wire->to.entity, BW_ACCESS_REFER);
    if (is_own(work, wire))
        bw_edit_remove(work->edit, wire->element);
    else if (wire->cuts || !bw_brick_depends_on(work->brick, wire->brick))
        bw_work_refuse(work, _("That is in %s. Make that the active brick"), wire->brick->name);
    else
        g_string_append(bw_work_open(work, "disconnect", "from", wire->from.id, "event",
                                     wire->event, "to", wire->to.id, "input", wire->input, NULL),
                        "/>");
    return bw_work_commit(work);
}
