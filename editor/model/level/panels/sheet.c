#include "model/level/panels/sheet.h"

#include "bricks/print.h"
#include "check/checker.h"
#include "export/scenery.h"
#include "language/language.h"
#include "model/level/panels/choices.h"
#include "model/level/work.h"

typedef struct {
    BwStage *stage;
    const GPtrArray *selection;
    const BwEntity *first;
    BwSheet *sheet;
    char *locks[2]; /* By BwAccess. */
} Reading;

BwCell *
bw_cell_ref(BwCell *cell)
{
    return g_rc_box_acquire(cell);
}

static void
cell_clear(gpointer data)
{
    BwCell *cell = data;

    bw_input_unref(cell->input);
    g_free(cell->property);
    g_free(cell->doc);
    g_free(cell->value);
    g_free(cell->locked);
    g_free(cell->note);
}

void
bw_cell_unref(BwCell *cell)
{
    g_rc_box_release_full(cell, cell_clear);
}

static BwCell *
add_cell(Reading *reading, BwSheetSection section, BwCellKind kind, const char *label,
         const char *doc)
{
    BwCell *cell = g_rc_box_new0(BwCell);

    *cell = (BwCell){
        .kind = kind,
        .section = section,
        .input = bw_input_new(label),
        .least = -INFINITY,
        .most = INFINITY,
        .doc = g_strdup(doc),
        .locked =
            g_strdup(reading->locks[kind == BW_CELL_PROPERTY ? BW_ACCESS_REFER : BW_ACCESS_EDIT])
    };
    g_ptr_array_add(reading->sheet->cells, cell);
    return cell;
}

/* Takes one entity's value. Returns whether another's could still tell something new. */
static gboolean
gather(BwCell *cell, char *value)
{
    if (!cell->value) {
        cell->value = value;
        return TRUE;
    }
    if (cell->number_count < 2) {
        cell->mixed |= !g_str_equal(cell->value, value);
    } else if (!g_str_equal(cell->value, value)) {
        g_auto(GStrv) first = bw_split_words(cell->value), own = bw_split_words(value);

        for (guint i = 0; first[i] && own[i]; i++)
            cell->mixed |= (guint)!g_str_equal(first[i], own[i]) << i;
    }
    g_free(value);
    return cell->mixed != (1U << MAX(cell->number_count, 1)) - 1;
}

/* ---- Properties ---- */

const BwSetting *
bw_sheet_find_setting(BwStage *stage, const BwEntity *entity, guint position)
{
    const BwSetting *setting = entity->settings[position];

    if (bw_stage_get_reach(stage, entity->brick) == BW_REACH_UNREACHABLE)
        return setting;
    while (setting && setting->brick->rank > bw_stage_get_active(stage)->rank)
        setting = setting->beaten;
    return setting;
}

char *
bw_sheet_rebase(BwStage *stage, const BwElement *from, const char *path)
{
    const BwDocument *active = bw_stage_get_active(stage)->document;

    if (!path || !*path || g_path_is_absolute(path) || from->document == active)
        return g_strdup(path ? path : "");

    g_autofree char *whole = bw_asset_path(from, path);
    return bw_relative_path(bw_document_path(active), whole);
}

char *
bw_sheet_spell(BwStage *stage, const BwEntity *entity, guint position, const BwSetting *setting)
{
    const BwProperty *property = entity->type->properties->pdata[position];
    const BwExpr *constant = setting ? setting->value : property->initial;
    const BwLook look = bw_property_look(entity->type, property);
    const bw_type_kind kind = property->type->kind;
    g_autoptr(GString) text = g_string_new(NULL);

    if (bw_property_holds_entities(property)) {
        /* Also those that are deleted or unknown, which an edit of the list must not lose. */
        for (guint i = 0; setting && i < setting->reference_count; i++) {
            if (setting->references[i].id)
                g_string_append_printf(text, text->len ? " %s" : "%s", setting->references[i].id);
        }
        return g_strdup(text->len || property->type->element ? text->str : "none");
    }
    if (constant && (kind == BW_TYPE_FLOAT || kind == BW_TYPE_VEC3)) {
        for (guint i = 0; i < bw_type_words(kind); i++) {
            g_autofree char *number = bw_format_float(bw_word_float(constant->words[i]));

            g_string_append_printf(text, i ? " %s" : "%s", number);
        }
        return g_strdup(text->str);
    }
    if (constant && kind == BW_TYPE_STRING && (look == BW_LOOK_MESH || look == BW_LOOK_TEXTURE))
        return bw_sheet_rebase(stage, setting ? setting->element : property->element,
                               constant->text);
    return bw_setting_to_text(property, setting);
}

static void
offer_trees(Reading *reading, BwInput *input)
{
    GHashTable *seen = bw_stage_get_active(reading->stage)->file->sees;

    g_ptr_array_add(input->choices, g_strdup("none"));
    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(bw_stage_get_unit(reading->stage))) {
        if (declaration->kind == BW_DECLARED_TREE && !declaration->event &&
            !declaration->built_in && g_hash_table_contains(seen, declaration->file))
            g_ptr_array_add(input->choices, g_strdup(declaration->name));
    }
}

static void
choose_control(Reading *reading, BwCell *cell, const BwType *type)
{
    static const char *const axes[] = { "x", "y", "z" }, *const colors[] = { N_("red"), N_("green"),
                                                                             N_("blue") };
    const BwType *item = type->element ? type->element : type;
    BwInput *input = cell->input;

    input->is_list = item != type;
    input->kind = item->kind;
    if (item->kind == BW_TYPE_BOOL) {
        input->control = BW_CONTROL_SWITCH;
    } else if (item->kind == BW_TYPE_INT || item->kind == BW_TYPE_FLOAT) {
        input->control = BW_CONTROL_NUMBER;
        cell->number_count = !input->is_list;
    } else if (item->kind == BW_TYPE_VEC3) {
        input->control = BW_CONTROL_VECTOR;
        cell->number_count = input->is_list ? 0 : 3;
        cell->parts = cell->look == BW_LOOK_COLOR ? colors : axes;
    } else if (item->kind == BW_TYPE_ENUM) {
        input->control = BW_CONTROL_CHOICE;
        BW_EACH(char, value, item->values)
            g_ptr_array_add(input->choices, g_strdup(value));
    } else if (item->kind == BW_TYPE_TREE) {
        input->control = BW_CONTROL_CHOICE;
        offer_trees(reading, input);
    }
    if (input->control == BW_CONTROL_CHOICE && !input->is_list && reading->selection->len > 1)
        input->placeholder = g_strdup(_("Mixed"));
}

/* Its position in the entity's type, or -1 if that has none of the same name and type. */
static gint
find_alike(const BwEntity *entity, const BwProperty *property)
{
    const gint position = bw_entity_type_find(entity->type, property->name);

    return position >= 0 &&
                   ((BwProperty *)entity->type->properties->pdata[position])->type == property->type
               ? position
               : -1;
}

static void
mark(Reading *reading, BwCell *cell, const BwEntity *entity, guint position)
{
    const BwSetting *winner = entity->settings[position];
    const BwCellMark own =
        !winner                                                             ? BW_CELL_MARK_NONE
        : winner != bw_sheet_find_setting(reading->stage, entity, position) ? BW_CELL_MARK_BEATEN
        : g_str_equal(winner->element->name, "override") ? BW_CELL_MARK_OVERRIDDEN
                                                         : BW_CELL_MARK_SET;

    cell->can_revert |= !cell->locked && bw_stage_own_setting(reading->stage, entity, position);
    if (own <= cell->mark)
        return;
    cell->mark = own;
    if (own == BW_CELL_MARK_SET)
        return;

    g_autofree char *value = bw_sheet_spell(reading->stage, entity, position, winner);
    g_free(cell->note);
    if (reading->selection->len > 1)
        cell->note = g_strdup_printf(_("%s overrides it on “%s”"), winner->brick->name, entity->id);
    else if (own == BW_CELL_MARK_BEATEN)
        cell->note = g_strdup_printf(_("%s overrides it with %s"), winner->brick->name, value);
    else
        cell->note = g_strdup_printf(_("Overridden by %s"), winner->brick->name);
}

static void
add_property(Reading *reading, BwSheetSection section, guint position)
{
    static const char *const own_docs[BW_OWN_COUNT] = {
        N_("In metres, as seen from its parent."),      N_("In degrees, counter-clockwise."),
        N_("One factor for all three axes."),           N_("The behavior tree that it runs."),
        N_("Agents of one group share its variables."),
    };
    const BwProperty *property = reading->first->type->properties->pdata[position];
    const gboolean is_own = position < BW_OWN_COUNT;
    gboolean curious = TRUE;

    BW_EACH(BwEntity, entity, reading->selection) {
        if (!property->type || find_alike(entity, property) < 0)
            return;
    }

    const gboolean is_hidden =
        is_own && bw_entity_type_find(reading->first->type, property->name + 1) != (gint)position;
    BwCell *cell =
        add_cell(reading, section, BW_CELL_PROPERTY, property->name + (is_own && !is_hidden),
                 is_own ? _(own_docs[position]) : bw_translate_doc(property->doc));
    cell->property = g_strdup(property->name);
    cell->look =
        property->type->element ? BW_LOOK_PLAIN : bw_property_look(reading->first->type, property);
    cell->least = cell->look == BW_LOOK_COLOR ? 0 : property->least;
    cell->most = cell->look == BW_LOOK_COLOR ? 1 : property->most;
    choose_control(reading, cell, property->type);
    BW_EACH(BwEntity, entity, reading->selection) {
        const guint own = (guint)find_alike(entity, property);

        if (curious)
            curious =
                gather(cell, bw_sheet_spell(reading->stage, entity, own,
                                            bw_sheet_find_setting(reading->stage, entity, own)));
        mark(reading, cell, entity, own);
    }
}

/* ---- Blocks ---- */

static BwCell *
add_block_cell(Reading *reading, BwCellKind kind, gint index, const char *label, const char *doc)
{
    static const char *const corner[] = { "x", "y", N_("rise") }, *const offset[] = { "u", "v" };
    const gboolean of_surface = kind >= BW_CELL_TEXTURE;
    BwCell *cell = add_cell(reading,
                            of_surface               ? BW_SECTION_SURFACES
                            : kind == BW_CELL_CORNER ? BW_SECTION_CORNERS
                                                     : BW_SECTION_HEIGHTS,
                            kind, label, doc);
    gboolean curious = TRUE;

    cell->index = index;
    cell->parts = kind == BW_CELL_OFFSET ? offset : corner;
    cell->number_count = kind == BW_CELL_TEXTURE                           ? 0
                         : kind == BW_CELL_CORNER                          ? 3
                         : kind == BW_CELL_SLOPE || kind == BW_CELL_OFFSET ? 2
                                                                           : 1;
    BW_EACH(BwEntity, entity, reading->selection) {
        const guint end =
            index < 0 ? BW_SURFACE_SIDES + entity->block->vertex_count : (guint)index + 1;

        for (guint i = (guint)MAX(index, 0); curious && i < end; i++)
            curious = gather(cell, bw_sheet_read_block(reading->stage, entity, kind, i));
    }
    return cell;
}

static void
add_block(Reading *reading, gint surface)
{
    guint fewest = G_MAXUINT;

    BW_EACH(BwEntity, entity, reading->selection) {
        if (!entity->block)
            return;
        fewest = MIN(fewest, BW_SURFACE_SIDES + entity->block->vertex_count);
    }
    reading->sheet->surface_count = fewest;
    if (surface >= (gint)fewest)
        surface = BW_ALL_SURFACES;
    add_block_cell(reading, BW_CELL_BOTTOM, 0, _("bottom"), _("In metres above its position."));
    add_block_cell(reading, BW_CELL_TOP, 0, _("top"),
                   _("In metres above its position, before any slope."));
    add_block_cell(reading, BW_CELL_SLOPE, 0, _("slope"),
                   _("How far the top rises for each metre along x and y."));
    add_block_cell(reading, BW_CELL_TEXTURE, surface, _("texture"), _("An image file."))->look =
        BW_LOOK_TEXTURE;
    add_block_cell(reading, BW_CELL_OFFSET, surface, _("offset"), _("In repeats of the texture."));
    add_block_cell(reading, BW_CELL_SCALE, surface, _("texture scale"), _("Metres for one repeat."))
        ->least = 0.001;
    add_block_cell(reading, BW_CELL_ANGLE, surface, _("angle"),
                   _("By how many degrees the texture is turned."));
    for (guint i = 0; reading->selection->len == 1 && i < reading->first->block->vertex_count;
         i++) {
        g_autofree char *label = g_strdup_printf(_("corner %u"), i + 1);

        add_block_cell(reading, BW_CELL_CORNER, (gint)i, label,
                       _("A rise tilts the top about the farthest side."));
    }
}

/* ---- The whole ---- */

static void
add_identity(Reading *reading)
{
    if (reading->selection->len == 1) {
        add_cell(reading, BW_SECTION_IDENTITY, BW_CELL_NAME, _("name"), _("For people."))->value =
            g_strdup(reading->first->name ? reading->first->name : "");
        add_cell(reading, BW_SECTION_IDENTITY, BW_CELL_ID, _("id"),
                 _("What bricks and trees call it. References follow a change."))
            ->value = g_strdup(reading->first->id);
    }

    BwCell *cell = add_cell(reading, BW_SECTION_IDENTITY, BW_CELL_PARENT, _("parent"),
                            _("It moves with its parent, and goes when that does."));
    cell->input->kind = BW_TYPE_ENTITY;
    BW_EACH(BwEntity, entity, reading->selection) {
        if (!gather(cell, g_strdup(entity->parent.id ? entity->parent.id : "none")))
            break;
    }
}

static void
read_scope(Reading *reading)
{
    const BwBrick *active = bw_stage_get_active(reading->stage);
    const BwEntity *limiting[2] = { NULL, NULL };
    BwSheet *sheet = reading->sheet;

    BW_EACH(BwEntity, entity, reading->selection) {
        for (BwAccess access = BW_ACCESS_REFER; access <= BW_ACCESS_EDIT; access++) {
            if (!limiting[access] &&
                !bw_stage_permits(reading->stage, entity, access, &reading->locks[access]))
                limiting[access] = entity;
        }
    }

    const BwEntity *entity =
        limiting[BW_ACCESS_REFER] ? limiting[BW_ACCESS_REFER] : limiting[BW_ACCESS_EDIT];
    if (reading->selection->len == 1 && reading->first->state != BW_ENTITY_PRESENT) {
        const BwDelete *cause = reading->first->deleted_by;

        sheet->scope = bw_entity_describe_standing(reading->stage, reading->first);
        sheet->can_restore = cause->brick == active && reading->first->state == BW_ENTITY_DELETED;
        sheet->home =
            cause->brick == active ? NULL : g_strdup(bw_document_path(cause->brick->document));
        return;
    }
    if (!entity)
        return;
    if (limiting[BW_ACCESS_REFER])
        sheet->scope = g_strdup_printf(_("%s. It cannot be changed from there."),
                                       reading->locks[BW_ACCESS_REFER]);
    else if (entity->brick == active)
        sheet->scope =
            g_strdup_printf(_("%s. Changes become overrides."), reading->locks[BW_ACCESS_EDIT]);
    else
        sheet->scope = g_strdup_printf(_("“%s” is in %s. Changes become overrides in %s."),
                                       entity->id, entity->brick->name, active->name);
    if (entity->brick != active)
        sheet->home = g_strdup(bw_document_path(entity->brick->document));
}

static void
read_titles(Reading *reading)
{
    const BwEntity *first = reading->first;
    const guint count = reading->selection->len;
    gboolean same_type = TRUE, same_brick = TRUE;

    BW_EACH(BwEntity, entity, reading->selection) {
        same_type = same_type &&
                    g_str_equal(bw_entity_describe_type(entity), bw_entity_describe_type(first));
        same_brick = same_brick && entity->brick == first->brick;
    }
    reading->sheet->title =
        count == 1 ? g_strdup(first->name ? first->name : first->id)
                   : g_strdup_printf(
                         g_dngettext(GETTEXT_PACKAGE, "%u Entity", "%u Entities", count), count);
    /* Translators: a type, and the brick that holds the entity. */
    reading->sheet->subtitle = g_strdup_printf(
        _("%s in %s"), same_type ? bw_entity_describe_type(first) : _("Several types"),
        same_brick ? first->brick->name : _("several bricks"));
}

BwSheet *
bw_sheet_new(BwStage *stage, gint surface)
{
    const GPtrArray *selection = bw_stage_get_selection(stage);
    Reading reading = { stage,
                        selection,
                        selection->len ? selection->pdata[0] : NULL,
                        g_new0(BwSheet, 1),
                        { NULL, NULL } };

    reading.sheet->cells = g_ptr_array_new_with_free_func((GDestroyNotify)bw_cell_unref);
    if (!reading.first)
        return reading.sheet;
    read_titles(&reading);
    read_scope(&reading);
    add_identity(&reading);
    for (guint i = BW_OWN_COUNT; i < reading.first->type->properties->len; i++)
        add_property(&reading, BW_SECTION_PROPERTIES, i);
    for (guint i = BW_OWN_POSITION; i <= BW_OWN_SCALE; i++)
        add_property(&reading, BW_SECTION_PLACE, i);
    add_block(&reading, surface);
    add_property(&reading, BW_SECTION_BEHAVIOR, BW_OWN_TREE);
    add_property(&reading, BW_SECTION_BEHAVIOR, BW_OWN_GROUP);
    g_free(reading.locks[BW_ACCESS_REFER]);
    g_free(reading.locks[BW_ACCESS_EDIT]);
    return reading.sheet;
}

void
bw_sheet_free(BwSheet *sheet)
{
    g_free(sheet->title);
    g_free(sheet->subtitle);
    g_free(sheet->scope);
    g_free(sheet->home);
    g_ptr_array_unref(sheet->cells);
    g_free(sheet);
}
