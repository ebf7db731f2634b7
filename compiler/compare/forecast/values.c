/* Variables, the state of host nodes, and queued events. */
#include "compare/forecast/private.h"
#include "run/reload/changes.h"

/* The fields of one tree, or those at the top, in both programs. */
typedef struct {
    const char *old_tree, *tree;   /* NULL at the top. */
    const bw_fields *old, *fields; /* The second is NULL if the tree is gone. */
    const bw_fields *old_table, *table;
    const uint32_t *sources;
    const bool *taken;
} Scope;

static gboolean
is_variable(const bw_field *field)
{
    return field->use >= BW_FIELD_AGENT && field->use <= BW_FIELD_VARIABLE;
}

static const BwElement *
find_declaration(const BwVersion *version, BwDeclarationKind kind, const char *name)
{
    if (!version->unit)
        return NULL;
    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(version->unit)) {
        if (declaration->kind == kind && g_str_equal(declaration->name, name))
            return declaration->element;
    }
    return NULL;
}

static const BwElement *
find_variable(const BwVersion *version, const char *tree, const char *name)
{
    if (!tree)
        return find_declaration(version, BW_DECLARED_VARIABLE, name);

    const BwDeclaration *owner = version->unit ? bw_unit_find_node(version->unit, tree) : NULL;
    if (!owner)
        return NULL;
    BW_EACH(BwVariable, variable, owner->variables) {
        if (g_str_equal(variable->name, name))
            return variable->element;
    }
    return NULL;
}

static BwOmen *
add(BwForecast *self, BwOmenKind kind, const BwVersion *version, const char *tree,
    const bw_field *field)
{
    const char *name = field->name;

    if (is_variable(field))
        return bw_omen_add(self, kind, name,
                           tree ? g_strdup_printf(_("variable “%s” in %s"), name, tree)
                                : g_strdup_printf(_("variable “%s”"), name),
                           version, find_variable(version, tree, name));

    const bw_node_info *owner = &version->program->nodes[field->owner].info;
    g_autofree char *title = bw_node_info_title(owner);
    BwOmen *omen =
        bw_omen_add(self, kind, name, g_strdup_printf(_("“%s” of %s"), name, title), version, NULL);
    bw_omen_place(omen, version, owner);
    return omen;
}

static char *
explain_drop(const BwForecast *self, const Scope *scope, const bw_field *old)
{
    const bw_type *old_type = &self->mapping.from->types[old->type];
    const char *newcomer = NULL;
    guint count = 0;

    for (uint32_t i = 0; i < scope->fields->count; i++) {
        const bw_field *field = &scope->fields->items[i];
        const bw_type *type = &self->mapping.to->types[field->type];

        if (scope->sources[field - scope->table->items] != BW_NONE ||
            (is_variable(old) ? !is_variable(field) : field->use != old->use))
            continue;
        if (g_str_equal(field->name, old->name) && !bw_type_carries_over(old_type, type))
            return g_strdup_printf(_("Its type was %s, and is now %s"), old_type->name, type->name);
        if (g_str_equal(field->name, old->name) && field->use != old->use)
            return g_strdup(_("Its scope has changed"));
        if (field->use == old->use && bw_type_carries_over(old_type, type) && count++ == 0)
            newcomer = field->name;
    }
    if (count == 1)
        return g_strdup_printf(_("If it is now “%s”, give that was=\"%s\""), newcomer, old->name);
    return count > 0 ? g_strdup_printf(_("If it has a new name, declare was=\"%s\""), old->name)
                     : NULL;
}

static void
forecast_drops(BwForecast *self, const Scope *scope)
{
    for (uint32_t i = 0; i < scope->old->count; i++) {
        const bw_field *old = &scope->old->items[i];
        const gboolean is_live_state = old->use == BW_FIELD_STATE &&
                                       old->owner < self->mapping.from->node_count &&
                                       self->mapping.fates[old->owner].survives;

        if (scope->taken[old - scope->old_table->items] || !(is_variable(old) || is_live_state))
            continue;

        BwOmen *omen = add(self, BW_OMEN_DROPPED, self->old, scope->old_tree, old);
        omen->implied = !scope->fields;
        omen->hint = scope->fields ? explain_drop(self, scope, old) : NULL;
    }
}

/* NULL if each value of an enum, or of a list of one, has its place. */
static char *
explain_reset(const bw_program *to, const bw_type *old, const bw_type *type)
{
    g_autoptr(GString) lost = g_string_new(NULL);
    const char *first = NULL;

    if (old->element)
        return explain_reset(to, old->element, type->element);
    for (uint32_t i = 0; i < old->value_count; i++) {
        if (bw_find_heir_value(to, type, old->values[i]) != BW_NONE)
            continue;
        g_string_append_printf(lost, first ? ", %s" : "%s", old->values[i]);
        first = first ? first : old->values[i];
    }
    return first
               ? g_strdup_printf(_("If it holds %s, which “%s” no longer has. For a new name, give "
                                   "the enum was=\"%s=NEW\""),
                                 lost->str, type->name, first)
               : NULL;
}

static void
forecast_resets(BwForecast *self, const Scope *scope)
{
    const bw_program *from = self->mapping.from, *to = self->mapping.to;

    for (uint32_t i = 0; scope->fields && i < scope->fields->count; i++) {
        const bw_field *field = &scope->fields->items[i];
        const uint32_t source = scope->sources[field - scope->table->items];
        char *hint = source == BW_NONE
                         ? NULL
                         : explain_reset(to, &from->types[scope->old_table->items[source].type],
                                         &to->types[field->type]);

        if (!hint)
            continue;
        if (field->use > BW_FIELD_INOUT || !scope->tree)
            add(self, BW_OMEN_RESET, self->new, scope->tree, field)->hint = hint;
        else
            bw_omen_add(self, BW_OMEN_RESET, field->name,
                        g_strdup_printf(_("port “%s” of %s"), field->name, scope->tree), self->new,
                        find_declaration(self->new, BW_DECLARED_TREE, scope->tree))
                ->hint = hint;
    }
}

static void
forecast_tree(BwForecast *self, uint32_t index)
{
    const bw_mapping *mapping = &self->mapping;
    const bw_tree *old = &mapping->from->trees[index];
    const bw_tree *heir =
        mapping->trees[index] == BW_NONE ? NULL : &mapping->to->trees[mapping->trees[index]];
    const Scope slots = { old->info.name,        heir ? heir->info.name : NULL,
                          &old->slots,           heir ? &heir->slots : NULL,
                          &mapping->from->slots, &mapping->to->slots,
                          mapping->slots,        mapping->slots_taken };

    forecast_drops(self, &slots);
    forecast_resets(self, &slots);
    if (heir)
        forecast_resets(self, &(Scope){ old->info.name, heir->info.name, &old->ports, &heir->ports,
                                        &mapping->from->ports, &mapping->to->ports, mapping->ports,
                                        mapping->ports_taken });
}

static void
forecast_events(BwForecast *self)
{
    const bw_program *from = self->mapping.from, *to = self->mapping.to;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);

    for (uint32_t i = 0; i < to->event_count; i++)
        g_hash_table_add(names, (gpointer)to->events[i].name);
    for (uint32_t i = 0; i < from->event_count; i++) {
        const char *name = from->events[i].name;

        if (!g_hash_table_contains(names, name))
            bw_omen_add(self, BW_OMEN_DROPPED, name, g_strdup_printf(_("queued events “%s”"), name),
                        self->old, find_declaration(self->old, BW_DECLARED_EVENT, name));
    }
}

void
bw_forecast_values(BwForecast *self)
{
    const bw_mapping *mapping = &self->mapping;
    const bw_fields *old = &mapping->from->variables, *fields = &mapping->to->variables;
    const Scope top = {
        NULL, NULL, old, fields, old, fields, mapping->variables, mapping->variables_taken
    };

    forecast_drops(self, &top);
    forecast_resets(self, &top);
    for (uint32_t i = 0; i < mapping->from->tree_count; i++)
        forecast_tree(self, i);
    forecast_events(self);
}
