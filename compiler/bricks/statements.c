/* Reads what bricks say of entities: parents, values, overrides, deletes and wires. */
#include "bricks/private.h"

static BwEntity *
read_target(BwComposer *composer, const BwStatement *statement, const BwSpot *spot,
            const char *attribute, BwReference *reference)
{
    const BwSpot own = bw_spot_at(spot, spot->element, attribute);
    const char *id = bw_require_attribute(spot, attribute);

    if (id)
        bw_resolve(composer, statement, &own, id, BW_FIX_DROP, reference);
    return reference->entity;
}

/* ---- Values ---- */

static gboolean
read_references(BwComposer *composer, const BwStatement *statement, const BwSpot *spot,
                const BwProperty *property, BwSetting *setting)
{
    g_auto(GStrv) ids = bw_split_ids(spot->attribute->value);
    BwStatement about = *statement;

    setting->reference_count = g_strv_length(ids);
    if (setting->reference_count > 1 && !property->type->element) {
        bw_error_at(spot, 0, "wrong-type", _("This has the type %s, but %s is needed"), "entity[]",
                    "entity");
        return FALSE;
    }
    /* The values of a part's override are the instancing brick's, and not parts. */
    if (about.scope && !about.scope->template)
        about.scope = about.scope->outer;
    about.entity = setting->entity;
    setting->references = bw_unit_new0(spot->unit, BwReference, setting->reference_count);
    for (guint i = 0; i < setting->reference_count; i++)
        bw_resolve(composer, &about, spot, ids[i], BW_FIX_CLEAR, &setting->references[i]);
    return TRUE;
}

static void
explain(BwComposer *composer, guint first, const BwEntity *entity, const BwProperty *property)
{
    const BwDiagnostics *diagnostics = composer->unit->diagnostics;
    BwDiagnostic *error = first < bw_diagnostics_count(diagnostics)
                              ? (BwDiagnostic *)bw_diagnostics_get(diagnostics, first)
                              : NULL;

    if (!error)
        return;
    bw_note_issue(composer, error, entity);
    if (error->hint || !property->element || !property->type)
        return;

    g_autofree char *declared = bw_describe_place(property->element);
    g_autofree char *placed = bw_describe_place(entity->element);
    bw_diagnostic_hint(error, _("“%s” (%s) has the property “%s” of the type %s (%s)"), entity->id,
                       placed, property->name, property->type->name, declared);
}

/* The spot's attribute holds the value. NULL after an error. */
static BwSetting *
read_setting(BwComposer *composer, const BwStatement *statement, const BwSpot *spot,
             BwEntity *entity, guint position)
{
    const BwProperty *property = entity->type->properties->pdata[position];
    const guint first = bw_diagnostics_count(spot->unit->diagnostics);
    BwSetting *setting = bw_unit_new0(spot->unit, BwSetting, 1);

    *setting = (BwSetting){ .brick = statement->brick,
                            .element = spot->element,
                            .attribute = spot->attribute,
                            .entity = entity,
                            .property = position,
                            .beaten = entity->settings[position] };
    if (bw_property_holds_entities(property)
            ? read_references(composer, statement, spot, property, setting)
            : (setting->value = bw_read_property_value(spot, property)) != NULL) {
        entity->settings[position] = setting;
        return setting;
    }
    explain(composer, first, entity, property);
    return NULL;
}

static void
report_unknown_property(BwComposer *composer, const BwSpot *spot, const BwEntity *entity,
                        const char *name)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    BwDiagnostic *error =
        *entity->type->name
            ? bw_error_at(spot, 0, "unknown-property",
                          _("The type %s of “%s” has no property “%s”"), entity->type->name,
                          entity->id, name)
            : bw_error_at(spot, 0, "unknown-property",
                          _("“%s” has no type, and so no property “%s”"), entity->id, name);

    BW_EACH(BwProperty, property, entity->type->properties)
        g_ptr_array_add(names, (gpointer)(property->name + (property->name[0] == '_')));
    g_ptr_array_add(names, NULL);
    bw_suggest_among(error, name, (const char *const *)names->pdata);
    bw_note_issue(composer, error, entity);
}

/* A <property> or an <override>. `entity` is NULL after an error. */
static BwSetting *
read_named_setting(BwComposer *composer, const BwStatement *statement, const BwSpot *spot,
                   const char *naming, BwEntity *entity)
{
    const BwSpot named = bw_spot_at(spot, spot->element, naming);
    const BwSpot value = bw_spot_at(spot, spot->element, "value");
    const char *name = bw_require_attribute(spot, naming);
    const gint position = name && entity ? bw_entity_type_find(entity->type, name) : -1;

    bw_check_no_children(spot);
    if (!value.attribute)
        bw_require_attribute(spot, "value");
    if (position < 0 && name && entity && !entity->mistyped)
        report_unknown_property(composer, &named, entity, name);
    return position >= 0 && value.attribute
               ? read_setting(composer, statement, &value, entity, (guint)position)
               : NULL;
}

static void
warn_if_repeated(const BwSpot *spot, const BwSetting *setting)
{
    const BwElement *first = setting && setting->beaten ? setting->beaten->element : NULL;
    const BwElement *holder = spot->element->parent;

    /* An attribute of the entity that holds the element, or another such element beside it. */
    if (!first || (first != holder &&
                   (first->parent != holder || !g_str_equal(first->name, spot->element->name))))
        return;

    g_autofree char *place = bw_describe_place(first);
    bw_diagnostic_hint(bw_warning_at(spot, 0, "repeated-value", _("This value is set twice")),
                       _("The other is at %s"), place);
}

static void
read_own_values(BwComposer *composer, const BwStatement *statement, const BwSpot *spot)
{
    BwEntity *entity = statement->entity;
    const BwSpot parent = bw_spot_at(spot, spot->element, "parent");
    const char *parent_id =
        parent.attribute ? bw_trim(spot->unit, parent.attribute->value, NULL) : "";

    if (*parent_id && !g_str_equal(parent_id, "none"))
        bw_resolve(composer, statement, &parent, parent_id, BW_FIX_CLEAR, &entity->parent);
    else if (entity->instance && entity->element == spot->element)
        entity->parent =
            (BwReference){ entity->instance->id, spot->element, NULL, entity->instance };
    for (guint i = 0; i < BW_OWN_COUNT; i++) {
        const BwProperty *property = entity->type->properties->pdata[i];
        const BwSpot own = bw_spot_at(spot, spot->element, property->name + 1);

        if (own.attribute)
            read_setting(composer, statement, &own, entity, i);
    }
    for (guint i = 0; i < spot->element->child_count; i++) {
        const BwSpot child = bw_spot_at(spot, spot->element->children[i], NULL);

        if (!g_str_equal(child.element->name, "property") || bw_element_is_disabled(child.element))
            continue;
        bw_check_attributes(&child, "name value");
        warn_if_repeated(&child, read_named_setting(composer, statement, &child, "name", entity));
    }
}

static void
read_override(BwComposer *composer, const BwStatement *statement, const BwSpot *spot)
{
    BwReference *target = bw_unit_new0(spot->unit, BwReference, 1);

    bw_check_attributes(spot, "entity property value");

    BwSetting *setting =
        read_named_setting(composer, statement, spot, "property",
                           read_target(composer, statement, spot, "entity", target));
    warn_if_repeated(spot, setting);
    if (setting)
        g_ptr_array_add(statement->brick->overrides, setting);
}

/* ---- Deletes and wires ---- */

static void
read_delete(BwComposer *composer, const BwStatement *statement, const BwSpot *spot)
{
    BwDelete *delete = bw_unit_new0(spot->unit, BwDelete, 1);

    bw_check_attributes(spot, "entity");
    bw_check_no_children(spot);
    delete->brick = statement->brick;
    if (read_target(composer, statement, spot, "entity", &delete->target))
        g_ptr_array_add(statement->brick->deletes, delete);
}

/* NULL after an error. */
static const char *
read_signal(BwComposer *composer, const BwSpot *spot, const BwEntity *entity, gboolean is_input)
{
    const char *attribute = is_input ? "input" : "event";
    const BwSpot own = bw_spot_at(spot, spot->element, attribute);
    const char *name = bw_require_attribute(spot, attribute);

    if (!name || !entity || entity->mistyped)
        return NULL;

    GPtrArray *names = is_input ? entity->type->inputs : entity->type->events;
    if (g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        return name;

    BwDiagnostic *error =
        is_input
            ? bw_error_at(&own, 0, "unknown-input", _("“%s” has no input “%s”"), entity->id, name)
            : bw_error_at(&own, 0, "unknown-event", _("“%s” has no event “%s”"), entity->id, name);
    g_autoptr(GPtrArray) choices = g_ptr_array_copy(names, NULL, NULL);
    g_ptr_array_add(choices, NULL);
    bw_suggest_among(error, name, (const char *const *)choices->pdata);
    if (!error->hint)
        bw_diagnostic_hint(error, _("Its type needs <%s name=\"%s\"/>"), attribute, name);
    bw_note_issue(composer, error, entity);
    return NULL;
}

static void
read_wire(BwComposer *composer, const BwStatement *statement, const BwSpot *spot)
{
    BwWire *wire = bw_unit_new0(spot->unit, BwWire, 1);

    bw_check_attributes(spot, "from event to input");
    bw_check_no_children(spot);
    wire->brick = statement->brick;
    wire->element = spot->element;
    wire->cuts = g_str_equal(spot->element->name, "disconnect");
    wire->event = read_signal(composer, spot,
                              read_target(composer, statement, spot, "from", &wire->from), FALSE);
    wire->input =
        read_signal(composer, spot, read_target(composer, statement, spot, "to", &wire->to), TRUE);
    if (wire->event && wire->input)
        g_ptr_array_add(statement->brick->wires, wire);
}

void
bw_read_statement(BwComposer *composer, const BwStatement *statement)
{
    const BwSpot spot = { .unit = composer->unit,
                          .file = statement->file,
                          .element = statement->element };

    composer->last_refused = NULL;
    if (statement->entity)
        read_own_values(composer, statement, &spot);
    else if (g_str_equal(spot.element->name, "override"))
        read_override(composer, statement, &spot);
    else if (g_str_equal(spot.element->name, "delete"))
        read_delete(composer, statement, &spot);
    else
        read_wire(composer, statement, &spot);
}
