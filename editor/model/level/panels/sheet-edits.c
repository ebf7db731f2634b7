/* From what is entered in a cell to an edit of all that is selected. */
#include "model/level/panels/sheet.h"
#include "model/level/work.h"

static void
check_number(BwWork *work, const BwCell *cell, const char *value)
{
    double number;

    if (!bw_parse_number(value, &number) || fabs(number) > G_MAXFLOAT)
        bw_work_refuse(work, _("That is not a number"));
    else if (cell->input->kind == BW_TYPE_INT && number != round(number))
        bw_work_refuse(work, _("That is not a whole number"));
    else if ((float)number < (float)cell->least)
        bw_work_refuse(work, _("The least that it can be is %g"), cell->least);
    else if ((float)number > (float)cell->most)
        bw_work_refuse(work, _("The most that it can be is %g"), cell->most);
}

/* What the active brick names already may stay, or a list with two wrong ids could never lose one.
 */
static char *
list_new_ids(const BwSetting *own, const char *value)
{
    g_auto(GStrv) ids = bw_split_ids(value);
    GString *fresh = g_string_new(NULL);

    for (char **id = ids; *id; id++) {
        gboolean known = FALSE;

        for (guint i = 0; own && i < own->reference_count; i++)
            known = known || g_strcmp0(own->references[i].id, *id) == 0;
        if (!known)
            g_string_append_printf(fresh, " %s", *id);
    }
    return g_string_free(fresh, FALSE);
}

static char *
replace_part(BwStage *stage, const BwEntity *entity, guint position, gint part, const char *value)
{
    g_autofree char *old =
        bw_sheet_spell(stage, entity, position, bw_sheet_find_setting(stage, entity, position));
    g_auto(GStrv) words = bw_split_words(old);

    if ((guint)part < g_strv_length(words)) {
        g_free(words[part]);
        words[part] = g_strdup(value);
    }
    return g_strjoinv(" ", words);
}

static void
set_property(BwWork *work, const BwCell *cell, gint part, const char *value)
{
    const BwProperty *checked = NULL;

    BW_EACH(BwEntity, entity, bw_stage_get_selection(work->stage)) {
        const gint position = bw_entity_type_find(entity->type, cell->property);

        if (position < 0)
            bw_work_refuse(work, _("“%s” has no property “%s”"), entity->id, cell->property);
        if (work->refusal)
            return;

        const BwProperty *property = entity->type->properties->pdata[position];
        g_autofree char *whole =
            cell->number_count > 1 && part != BW_ALL_PARTS
                ? replace_part(work->stage, entity, (guint)position, part, value)
                : g_strdup(value);
        if (cell->input->kind == BW_TYPE_ENTITY && cell->input->is_list) {
            g_autofree char *fresh =
                list_new_ids(bw_stage_own_setting(work->stage, entity, (guint)position), whole);

            bw_work_check_value(work, property, fresh);
        } else if (property != checked) {
            bw_work_check_value(work, checked = property, whole);
        }
        bw_work_set(work, entity, (guint)position, whole);
    }
}

static void
set_shape(BwWork *work, const BwCell *cell, gint part, const char *value)
{
    BW_EACH(BwEntity, entity, bw_stage_get_selection(work->stage)) {
        if (!entity->block ||
            (cell->kind == BW_CELL_CORNER && (guint)cell->index >= entity->block->vertex_count))
            bw_work_refuse(work, _("“%s” is not a block, or has an error"), entity->id);
        if (work->refusal || !entity->block)
            return;

        bw_block shape = *entity->block;
        bw_sheet_write_block(&shape, cell, part, value);
        bw_work_reshape(work, entity, &shape);
    }
}

char *
bw_cell_set(BwStage *stage, const BwCell *cell, gint part, const char *value)
{
    const GPtrArray *selection = bw_stage_get_selection(stage);

    if (cell->locked || selection->len == 0)
        return g_strdup(cell->locked);
    if (cell->kind == BW_CELL_ID)
        bw_stage_change_id(stage, selection->pdata[0], value);
    else if (cell->kind == BW_CELL_NAME)
        bw_stage_rename(stage, selection->pdata[0], value);
    else if (cell->kind == BW_CELL_PARENT)
        bw_stage_reparent(stage, selection, bw_stage_find(stage, value));
    if (cell->kind < BW_CELL_PROPERTY)
        return NULL;

    const gboolean is_number =
        cell->number_count == 1 || (cell->number_count > 1 && part != BW_ALL_PARTS);
    g_autofree char *text = is_number ? bw_trimmed(value) : g_strdup(value);
    g_autofree char *key = g_strdup_printf("<%s %d %d>", cell->input->label, cell->index, part);
    BwWork *work = bw_work_begin(stage);

    bw_work_merge(work, selection, key);
    if (is_number)
        check_number(work, cell, text);
    if (cell->kind == BW_CELL_PROPERTY)
        set_property(work, cell, part, text);
    else
        set_shape(work, cell, part, text);

    char *reason = g_steal_pointer(&work->refusal);
    if (reason)
        bw_work_commit_documents(work, g_ptr_array_new(), NULL);
    else
        bw_work_commit(work);
    return reason;
}
