/* Makes the entities of a brick, with the parts of the templates that they instance. */
#include "bricks/block.h"
#include "bricks/private.h"

#include <string.h>

static void read_contents(BwComposer *composer, const BwStatement *holder, const char *tags);

static BwSpot
spot_of(const BwComposer *composer, const BwStatement *statement, const char *attribute)
{
    const BwSpot spot = { .unit = composer->unit, .file = statement->file };

    return bw_spot_at(&spot, statement->element, attribute);
}

static const char *
read_optional(const BwSpot *spot, const char *attribute)
{
    const char *text = bw_element_get(spot->element, attribute);

    text = text ? bw_trim(spot->unit, text, NULL) : "";
    return *text ? text : NULL;
}

static const char *
read_id(const BwSpot *spot, const char *attribute)
{
    const BwSpot own = bw_spot_at(spot, spot->element, attribute);
    const char *id = bw_require_attribute(spot, attribute);

    if (!id || (!strpbrk(id, " \t\r\n,[]") && !g_str_equal(id, "none") && !g_str_equal(id, "self")))
        return id;
    bw_diagnostic_hint(bw_error_at(&own, 0, "bad-name", _("“%s” cannot be an id"), id),
                       _("An id has no spaces, commas or brackets, and is not “none” or “self”"));
    return NULL;
}

/* ---- Templates ---- */

static void
read_template(BwComposer *composer, BwBrick *brick, const BwSpot *spot)
{
    const char *name = read_id(spot, "name");
    const BwTemplate *other = name ? g_hash_table_lookup(composer->templates, name) : NULL;
    BwTemplate *template = bw_unit_new0(spot->unit, BwTemplate, 1);

    bw_check_attributes(spot, "name doc type tree group");
    if (other)
        bw_report_duplicate(spot, name, other->element);
    if (!name || other)
        return;
    *template = (BwTemplate){ .element = spot->element,
                              .brick = brick,
                              .name = name,
                              .ids = bw_unit_table(spot->unit, TRUE) };
    for (guint i = 0; i < spot->element->child_count; i++) {
        const BwSpot part = bw_spot_at(spot, spot->element->children[i], NULL);
        const char *id = read_optional(&part, "id");

        if (id && !bw_element_is_disabled(part.element))
            g_hash_table_add(template->ids, (gpointer)id);
    }
    g_hash_table_insert(composer->templates, (gpointer)name, template);
    g_ptr_array_add(brick->templates, (gpointer)spot->element);
}

void
bw_read_templates(BwComposer *composer, BwBrick *brick)
{
    const BwElement *root = bw_document_root(brick->document);

    for (guint i = 0; i < root->child_count; i++) {
        const BwSpot spot = { .unit = composer->unit,
                              .file = brick->file,
                              .element = root->children[i] };

        if (g_str_equal(spot.element->name, "template") && !bw_element_is_disabled(spot.element))
            read_template(composer, brick, &spot);
    }
}

static BwTemplate *
find_template(BwComposer *composer, const BwStatement *statement)
{
    const BwSpot spot = spot_of(composer, statement, "template");
    const char *name = read_optional(&spot, "template");
    BwTemplate *template = name ? g_hash_table_lookup(composer->templates, name) : NULL;
    BwBrick *user = statement->scope ? statement->scope->template->brick : statement->brick;

    if (name && !template) {
        g_autofree const char **names =
            (const char **)g_hash_table_get_keys_as_array(composer->templates, NULL);

        bw_suggest_among(
            bw_error_at(&spot, 0, "unknown-template", _("No template is named “%s”"), name), name,
            names);
    } else if (template && (template->open || composer->depth >= BW_MAX_DEPTH)) {
        bw_error_at(&spot, 0, "recursion",
                    _("The template “%s” holds itself, or templates nest more than %d deep"), name,
                    BW_MAX_DEPTH);
        return NULL;
    } else if (template && !bw_brick_reaches(user, template->brick)) {
        bw_report_unreachable(composer, &spot, name, user, template->element, template->brick);
    }
    return template;
}

/* ---- Entities ---- */

static const BwEntityType *
read_type(const BwComposer *composer, const BwStatement *statement)
{
    const BwSpot spot = spot_of(composer, statement, "type");
    const gboolean is_block = g_str_equal(statement->element->name, "block");
    const BwDeclaration *plain =
        is_block ? bw_find_declared(&spot, BW_NAMES_ENTITY_TYPES, "_Block") : NULL;

    if (!read_optional(&spot, "type"))
        return plain ? plain->entity_type : composer->unit->folder_type;

    const BwEntityType *type = bw_require_entity_type(&spot);
    if (type && is_block != bw_entity_type_is(type, "_Block"))
        bw_error_at(&spot, 0, "wrong-type",
                    _("A <block> needs a type that extends Block, and nothing else can have one"));
    return type;
}

static gboolean
enter(BwComposer *composer, const BwStatement *statement, BwEntity *entity)
{
    const BwSpot spot = spot_of(composer, statement, "id");
    const BwEntity *other = bw_composition_find(composer->scene, entity->id);

    if (other) {
        g_autofree char *place = bw_describe_place(other->element);
        BwDiagnostic *error =
            other->brick == entity->brick
                ? bw_error_at(&spot, 0, "duplicate-id", _("The id “%s” is in %s twice"), entity->id,
                              entity->brick->path)
                : bw_error_at(&spot, 0, "duplicate-id", _("The id “%s” is in both %s and %s"),
                              entity->id, other->brick->path, entity->brick->path);

        bw_diagnostic_hint(error, _("The other is at %s"), place);
        bw_note_issue(composer, error, other);
        return FALSE;
    }
    if (composer->made++ == BW_MAX_ELEMENTS) {
        bw_error_at(&spot, 0, "too-many",
                    composer->rehearsing ? _("The unused templates hold more than %d entities")
                                         : _("The scene has more than %d entities"),
                    BW_MAX_ELEMENTS);
        composer->overflowed = TRUE;
        return FALSE;
    }
    g_hash_table_insert(composer->scene->by_id, (gpointer)entity->id, entity);
    g_ptr_array_add(composer->scene->entities, entity);
    g_ptr_array_add(entity->brick->entities, entity);
    return TRUE;
}

static BwIdScope *
new_scope(const BwComposer *composer, BwIdScope given)
{
    BwIdScope *scope = bw_unit_new0(composer->unit, BwIdScope, 1);

    *scope = given;
    return scope;
}

static void
give_type(const BwComposer *composer, BwEntity *entity, const BwEntityType *type)
{
    entity->type = type ? type : composer->unit->folder_type;
    entity->mistyped = !type;
    g_assert(entity->type);
    entity->settings =
        bw_unit_new0(composer->unit, const BwSetting *, entity->type->properties->len);
}

static void
instance(BwComposer *composer, BwEntity *entity, BwTemplate *template)
{
    const BwStatement body = { template->element, template->brick->file, entity->brick,
                               new_scope(composer, (BwIdScope){ entity, template, NULL }), entity };

    give_type(composer, entity, read_type(composer, &body));
    g_array_append_val(composer->statements, body);
    template->open = template->instanced = TRUE;
    composer->depth++;
    read_contents(composer, &body, "property entity block connect disconnect override delete");
    composer->depth--;
    template->open = FALSE;
}

static void
read_entity(BwComposer *composer, BwStatement statement)
{
    const BwSpot spot = spot_of(composer, &statement, NULL);
    const gboolean is_block = g_str_equal(spot.element->name, "block");
    const char *id = read_id(&spot, "id");
    BwEntity *entity = bw_unit_new0(spot.unit, BwEntity, 1);

    bw_check_attributes(&spot, is_block ? "id name type parent position rotation scale tree group "
                                          "vertices bottom top rises texture"
                                        : "id name type parent position rotation scale tree group "
                                          "template");
    if (!id)
        return;
    *entity = (BwEntity){ .id = bw_scoped_id(spot.unit, statement.scope, id),
                          .name = read_optional(&spot, "name"),
                          .element = spot.element,
                          .brick = statement.brick,
                          .instance = statement.scope ? statement.scope->instance : NULL };
    if (!enter(composer, &statement, entity))
        return;

    const gboolean instances = !is_block && read_optional(&spot, "template");
    BwTemplate *template = instances ? find_template(composer, &statement) : NULL;
    if (template)
        instance(composer, entity, template);
    else
        give_type(composer, entity, instances ? NULL : read_type(composer, &statement));
    if (instances && read_optional(&spot, "type")) {
        const BwSpot own = spot_of(composer, &statement, "type");
        bw_error_at(&own, BW_AT_NAME, "misplaced", _("An instance has the type of its template"));
    }
    if (is_block) {
        bw_block *block = bw_unit_new0(spot.unit, bw_block, 1);
        entity->block = bw_read_block(&spot, block) ? block : NULL;
    }
    statement.entity = entity;
    g_array_append_val(composer->statements, statement);
    statement.scope =
        template ? new_scope(composer, (BwIdScope){ entity, NULL, statement.scope }) : NULL;
    if (template || !instances)
        read_contents(composer, &statement,
                      is_block    ? "property surface"
                      : instances ? "property override delete disconnect"
                                  : "property");
}

static void
report_misplaced(const BwSpot *spot, const char *tags)
{
    const char *tag = spot->element->name;
    BwDiagnostic *error = bw_error_at(spot, 0, "misplaced", _("<%s> cannot hold <%s>"),
                                      spot->element->parent->name, tag);
    g_auto(GStrv) choices = g_strsplit(tags, " ", -1);

    if (bw_is_listed("entity block", tag))
        bw_diagnostic_hint(error, _("Put it beside its parent, and name that: parent=\"…\""));
    else
        bw_suggest_among(error, tag, (const char *const *)choices);
}

/* With no `tags`, the checker of declarations reports what does not belong. What is said of
   entities comes after them all, so that an override beats a value that stands below it. */
static void
read_contents(BwComposer *composer, const BwStatement *holder, const char *tags)
{
    g_autoptr(GArray) later = NULL;

    for (guint i = 0; i < holder->element->child_count && !composer->overflowed; i++) {
        const BwStatement child = { holder->element->children[i], holder->file, holder->brick,
                                    holder->scope, NULL };
        const BwSpot spot = spot_of(composer, &child, NULL);
        const char *tag = child.element->name;

        if (bw_element_is_disabled(child.element))
            continue;
        if (tags && !bw_is_listed(tags, tag)) {
            report_misplaced(&spot, tags);
        } else if (bw_is_listed("entity block", tag)) {
            read_entity(composer, child);
        } else if (bw_is_listed("override delete connect disconnect", tag)) {
            later = later ? later : g_array_new(FALSE, FALSE, sizeof child);
            g_array_append_val(later, child);
        }
    }
    if (later)
        g_array_append_vals(composer->statements, later->data, later->len);
}

void
bw_read_entities(BwComposer *composer, BwBrick *brick)
{
    read_contents(
        composer,
        &(BwStatement){ bw_document_root(brick->document), brick->file, brick, NULL, NULL }, NULL);
}

void
bw_rehearse_template(BwComposer *composer, BwTemplate *template)
{
    BwEntity *entity = bw_unit_new0(composer->unit, BwEntity, 1);
    BwBrick *stage = bw_unit_new0(composer->unit, BwBrick, 1);

    *stage = *template->brick;
    stage->entities = bw_unit_array(composer->unit);
    stage->overrides = stage->deletes = stage->wires = bw_unit_array(composer->unit);
    *entity = (BwEntity){ .id = template->name, .element = template->element, .brick = stage };
    g_hash_table_insert(composer->scene->by_id, (gpointer)entity->id, entity);
    instance(composer, entity, template);
}
