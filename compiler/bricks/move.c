/* Moves entities to another brick. The text is moved, and composing again shows what it lacks. */
#include "bricks/edits.h"
#include "bricks/mend.h"
#include "check/checker.h"

typedef struct {
    const BwUnit *unit;
    const BwBrick *to;
    BwBrickEdits *edits;
    GHashTable *entities; /* Those that move, with the parts of instances. */
    GHashTable *elements; /* What moves, each at the top of its brick. */
} Move;

#define refuse(error, ...)                                                                         \
    (g_set_error(error, BW_DOCUMENT_ERROR, BW_DOCUMENT_ERROR_EDIT, __VA_ARGS__), NULL)

static void
take_element(Move *move, const BwElement *element)
{
    if (!element->parent->parent)
        g_hash_table_add(move->elements, (gpointer)element);
}

static void
need_file(Move *move, const BwFile *file)
{
    if (file && !g_hash_table_contains(move->to->file->sees, file))
        bw_brick_edits_link(move->edits, move->to->document, file->is_brick ? "uses" : "import",
                            file->document);
}

static void
take_entities(Move *move, const BwEntity *top)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();

    g_ptr_array_add(waiting, (gpointer)top);
    while (waiting->len > 0) {
        const BwEntity *entity = g_ptr_array_steal_index(waiting, waiting->len - 1);
        const BwSetting *tree = entity->settings[BW_OWN_TREE];
        const BwDeclaration *runs = tree ? bw_unit_find_node(move->unit, tree->value->text) : NULL;

        if (!g_hash_table_add(move->entities, (gpointer)entity))
            continue;
        for (BwEntity *child = entity->first_child; child; child = child->next_sibling) {
            if (child->brick == entity->brick)
                g_ptr_array_add(waiting, child);
        }
        if (entity->instance)
            continue;
        take_element(move, entity->element);
        if (bw_element_get(entity->element, "type"))
            need_file(move, entity->type->file);
        if (runs && tree->brick == entity->brick)
            need_file(move, runs->file);
    }
}

/* A brick cannot reach one that uses it, so what it says of the entities goes up with them. */
static void
take_statements(Move *move, const BwBrick *from)
{
    BW_EACH(BwWire, wire, from->wires) {
        if (g_hash_table_contains(move->entities, wire->from.entity) ||
            g_hash_table_contains(move->entities, wire->to.entity))
            take_element(move, wire->element);
    }
    BW_EACH(BwSetting, setting, from->overrides) {
        if (g_hash_table_contains(move->entities, setting->entity))
            take_element(move, setting->element);
    }
    BW_EACH(BwDelete, delete, from->deletes) {
        if (g_hash_table_contains(move->entities, delete->target.entity))
            take_element(move, delete->target.element);
    }
}

/* ---- Paths of meshes and textures, which start at the brick's folder ---- */

static void
rebase_path(const Move *move, BwEdit *edit, const BwElement *element, const BwAttribute *attribute)
{
    if (!attribute || !*attribute->value || g_path_is_absolute(attribute->value))
        return;

    g_autofree char *folder = g_path_get_dirname(bw_document_path(element->document));
    g_autofree char *file = g_build_filename(folder, attribute->value, NULL);
    g_autofree char *path = bw_relative_path(bw_document_path(move->to->document), file);
    if (!g_str_equal(path, attribute->value))
        bw_edit_set_attribute(edit, element, attribute->name, path);
}

static gboolean
is_moving(const Move *move, const BwElement *element)
{
    while (element->parent->parent)
        element = element->parent;
    return g_hash_table_contains(move->elements, element);
}

static void
rebase_paths(const Move *move, BwEdit *edit, const BwEntity *entity)
{
    for (guint i = 0; i < entity->type->properties->len; i++) {
        const BwLook look = ((BwProperty *)entity->type->properties->pdata[i])->look;

        for (const BwSetting *setting = entity->settings[i];
             setting && (look == BW_LOOK_MESH || look == BW_LOOK_TEXTURE);
             setting = setting->beaten) {
            if (setting->brick == entity->brick && is_moving(move, setting->element))
                rebase_path(move, edit, setting->element, setting->attribute);
        }
    }
    for (guint i = 0; entity->block && !entity->instance && i <= entity->element->child_count;
         i++) {
        const BwElement *element = i > 0 ? entity->element->children[i - 1] : entity->element;

        rebase_path(move, edit, element, bw_element_attribute(element, "texture"));
    }
}

static gboolean
move_text(Move *move, const BwBrick *from, GString *xml, GError **error)
{
    const BwElement *root = bw_document_root(from->document);
    g_autoptr(BwEdit) edit = bw_edit_new(from->document);
    gboolean any = FALSE;

    BW_EACH(BwEntity, entity, from->entities) {
        if (g_hash_table_contains(move->entities, entity)) {
            rebase_paths(move, edit, entity);
            any = TRUE;
        }
    }
    if (!any)
        return TRUE;
    if (bw_brick_depends_on(move->to, from) || move->to->layer > from->layer)
        take_statements(move, from);

    g_autoptr(BwDocument) rebased = bw_edit_apply(edit, error);
    for (guint i = 0; rebased && i < root->child_count; i++) {
        if (!g_hash_table_contains(move->elements, root->children[i]))
            continue;

        g_autofree char *text = bw_element_to_xml(bw_document_root(rebased)->children[i]);
        g_string_append_printf(xml, xml->len ? "\n%s" : "%s", text);
        bw_edit_remove(bw_brick_edits_of(move->edits, from->document), root->children[i]);
    }
    return rebased != NULL;
}

/* What comes from an earlier brick goes before the overrides and wires of its new one, which must
   still beat it. */
static guint
place_in(const BwBrick *to, const GPtrArray *entities)
{
    const BwElement *root = bw_document_root(to->document);
    gboolean rises = FALSE;

    BW_EACH(BwEntity, entity, entities)
        rises |= entity->brick->rank < to->rank;
    for (guint i = 0; rises && i < root->child_count; i++) {
        if (bw_is_listed("override connect disconnect", root->children[i]->name))
            return i;
    }
    return G_MAXUINT;
}

/* ---- Composing again ---- */

static BwUnit *
recheck(const BwUnit *unit, const GPtrArray *changed, BwDiagnostics *diagnostics)
{
    g_autoptr(GPtrArray) project = g_ptr_array_new();
    g_autoptr(GPtrArray) with = g_ptr_array_new();
    BwDocument *main = unit->main->document;

    g_ptr_array_extend(project, (GPtrArray *)changed, NULL, NULL);
    g_ptr_array_extend(project, unit->documents, NULL, NULL);
    BW_EACH(BwBrick, brick, unit->composition->bricks) {
        if (brick->dynamic)
            g_ptr_array_add(with, (gpointer)bw_document_path(brick->document));
    }
    g_ptr_array_add(with, NULL);
    BW_EACH(BwDocument, document, changed) {
        if (g_str_equal(bw_document_path(document), bw_document_path(unit->main->document)))
            main = document;
    }
    return bw_unit_new_with_bricks(main, (const char *const *)with->pdata,
                                   bw_project_loader(project), diagnostics);
}

static gboolean
add_uses(const BwUnit *unit, GPtrArray *changed, GError **error)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwUnit) moved = recheck(unit, changed, diagnostics);
    g_autoptr(GPtrArray) issues = g_ptr_array_new();

    BW_EACH(BwIssue, issue, moved->composition->issues) {
        if (issue->fix == BW_FIX_USE)
            g_ptr_array_add(issues, issue);
    }

    g_autoptr(GPtrArray) fixed = bw_fix_issues(issues, NULL, error);
    for (guint i = 0; fixed && i < fixed->len; i++) {
        const char *path = bw_document_path(fixed->pdata[i]);

        for (guint k = changed->len; k-- > 0;) {
            if (g_str_equal(bw_document_path(changed->pdata[k]), path))
                g_ptr_array_remove_index(changed, k);
        }
        g_ptr_array_add(changed, bw_document_ref(fixed->pdata[i]));
    }
    return fixed != NULL;
}

/* The first error of the changed scene that the old one does not have, or NULL. */
static char *
find_new_error(const BwUnit *unit, const GPtrArray *changed)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwUnit) moved = recheck(unit, changed, diagnostics);
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);

    BW_EACH(BwIssue, issue, unit->composition->issues)
        g_hash_table_add(known, (gpointer)issue->message);
    BW_EACH(BwIssue, issue, moved->composition->issues) {
        if (issue->severity == BW_SEVERITY_ERROR && !g_hash_table_contains(known, issue->message))
            return g_strdup(issue->message);
    }
    return NULL;
}

GPtrArray *
bw_move_entities(const BwUnit *unit, const GPtrArray *entities, const BwBrick *to, GError **error)
{
    g_autoptr(BwBrickEdits) edits = bw_brick_edits_new();
    g_autoptr(GHashTable) moving = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) elements = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) xml = g_string_new(NULL);
    Move move = { unit, to, edits, moving, elements };

    BW_EACH(BwEntity, entity, entities) {
        if (entity->instance)
            return refuse(error, _("“%s” is a part of “%s”, and moves only with it"), entity->id,
                          entity->instance->id);
        if (entity->brick != to)
            take_entities(&move, entity);
    }
    BW_EACH(BwBrick, from, unit->composition->bricks) {
        if (!move_text(&move, from, xml, error))
            return NULL;
    }
    if (xml->len > 0)
        bw_edit_insert(bw_brick_edits_of(edits, to->document), bw_document_root(to->document),
                       place_in(to, entities), xml->str);

    g_autoptr(GPtrArray) changed = bw_brick_edits_apply(edits, error);
    if (!changed || !add_uses(unit, changed, error))
        return NULL;

    g_autofree char *problem = find_new_error(unit, changed);
    if (problem)
        return refuse(error, _("The move would leave an error: %s"), problem);
    return g_steal_pointer(&changed);
}
