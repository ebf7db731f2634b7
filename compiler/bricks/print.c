#include "bricks/print.h"

#include "bricks/mend.h"
#include "check/checker.h"
#include "run/values.h"

#include <core/values/number.h>
#include <math.h>

#define DEEPEST_INDENT 40

typedef struct {
    GString *out;
    gboolean json;
} Printer;

/* Written here, as json-glib prints the float 0.1 with 17 digits and leaves U+001F bare. */
static void
put_quoted(GString *out, const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;

    if (!valid) {
        g_string_append(out, "null");
        return;
    }
    g_string_append_c(out, '"');
    for (const char *at = valid; *at; at++) {
        if ((guchar)*at < 0x20)
            g_string_append_printf(out, "\\u%04x", *at);
        else
            g_string_append_c(strchr("\"\\", *at) ? g_string_append_c(out, '\\') : out, *at);
    }
    g_string_append_c(out, '"');
}

static void
put_text(const Printer *printer, const char *text)
{
    if (printer->json)
        put_quoted(printer->out, text);
    else
        g_string_append(printer->out, text ? text : "none");
}

static void
put_floats(const Printer *printer, const float *numbers, guint count)
{
    const gboolean bracketed = printer->json && count > 1;

    g_string_append(printer->out, bracketed ? "[" : "");
    for (guint i = 0; i < count; i++) {
        g_string_append(printer->out, i == 0 ? "" : printer->json ? ", " : " ");
        if (isfinite(numbers[i]))
            bw_describe_float(printer->out, numbers[i] + 0.0F);
        else
            put_text(printer, NULL);
    }
    g_string_append(printer->out, bracketed ? "]" : "");
}

static void
put_constant(const Printer *printer, const BwExpr *value)
{
    const bw_word *words = value->words;
    GString *out = printer->out;

    switch (value->type->kind) {
    case BW_TYPE_BOOL:
        g_string_append(out, words[0] ? "true" : "false");
        break;
    case BW_TYPE_INT:
        g_string_append_printf(out, "%d", (gint32)words[0]);
        break;
    case BW_TYPE_FLOAT:
    case BW_TYPE_VEC3:
        put_floats(
            printer,
            (float[]){ bw_word_float(words[0]), bw_word_float(words[1]), bw_word_float(words[2]) },
            bw_type_words(value->type->kind));
        break;
    case BW_TYPE_STRING:
        put_text(printer, value->text);
        break;
    case BW_TYPE_TREE:
        put_text(printer, *value->text ? value->text : NULL);
        break;
    case BW_TYPE_ENUM:
        put_text(printer,
                 words[0] < value->type->values->len ? value->type->values->pdata[words[0]] : NULL);
        break;
    case BW_TYPE_LIST:
        g_string_append_c(out, '[');
        for (guint i = 0; i < value->count; i++) {
            g_string_append(out, i > 0 ? ", " : "");
            put_constant(printer, value->operands[i]);
        }
        g_string_append_c(out, ']');
        break;
    default:
        put_text(printer, NULL);
    }
}

static void
put_value(const Printer *printer, const BwProperty *property, const BwSetting *setting)
{
    const BwExpr *constant = setting ? setting->value : property->initial;
    const gboolean bracketed = printer->json && property->type && property->type->element;
    guint shown = 0;

    if (constant || !setting) {
        if (constant)
            put_constant(printer, constant);
        else
            put_text(printer, NULL);
        return;
    }
    g_string_append(printer->out, bracketed ? "[" : "");
    for (guint i = 0; i < setting->reference_count; i++) {
        const BwEntity *target = setting->references[i].entity;

        if (!target || target->state != BW_ENTITY_PRESENT)
            continue;
        g_string_append(printer->out, shown++ == 0 ? "" : printer->json ? ", " : " ");
        put_text(printer, target->id);
    }
    if (bracketed)
        g_string_append_c(printer->out, ']');
    else if (shown == 0)
        put_text(printer, NULL);
}

char *
bw_setting_to_text(const BwProperty *property, const BwSetting *setting)
{
    const Printer printer = { g_string_new(NULL), FALSE };
    const BwExpr *constant = setting ? setting->value : property->initial;
    const BwElement *declared = property->element;

    /* A list's items are spelled as in an expression, so its own text serves best. */
    if (constant && constant->type->element && constant->count > 0)
        g_string_append(printer.out,
                        setting ? setting->attribute->value : bw_element_get(declared, "default"));
    else
        put_value(&printer, property, setting);
    return g_string_free(printer.out, FALSE);
}

/* ---- JSON ---- */

static void
put_key(GString *out, const char *key)
{
    g_string_append(out, strchr("{[", out->str[out->len - 1]) ? "" : ", ");
    put_quoted(out, key);
    g_string_append(out, ": ");
}

static void
put_member(GString *out, const char *key, const char *text)
{
    put_key(out, key);
    put_quoted(out, text);
}

static void
begin_row(GString *out)
{
    g_string_append(out, out->str[out->len - 1] == '[' ? "\n    {" : ",\n    {");
}

static void
end_table(GString *out, const char *next)
{
    g_string_append(out, out->str[out->len - 1] == '[' ? "]" : "\n  ]");
    g_string_append_printf(out, next ? ",\n  \"%s\": [" : "\n}", next);
}

static void
put_origins(const Printer *printer, const BwProperty *property, const BwSetting *winner)
{
    g_autoptr(GPtrArray) origins = g_ptr_array_new();
    GString *out = printer->out;

    for (const BwSetting *setting = winner; setting; setting = setting->beaten)
        g_ptr_array_add(origins, (gpointer)setting);
    put_key(out, property->name);
    for (guint i = origins->len; i-- > 0;) {
        const BwSetting *setting = origins->pdata[i];
        g_autofree char *place = bw_describe_place(setting->element);

        g_string_append(out, i + 1 == origins->len ? "[{" : ", {");
        put_member(out, "brick", setting->brick->path);
        put_member(out, "place", place);
        put_key(out, "value");
        put_value(printer, property, setting);
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, ']');
}

static void
put_entity(const Printer *printer, const BwEntity *entity)
{
    const GPtrArray *properties = entity->type->properties;
    const bw_vec3 at = entity->pose.position;
    GString *out = printer->out;

    begin_row(out);
    put_member(out, "id", entity->id);
    put_member(out, "type", *entity->type->name ? entity->type->name : NULL);
    put_member(out, "name", entity->name);
    put_member(out, "parent", entity->parent.entity ? entity->parent.id : NULL);
    put_member(out, "brick", entity->brick->path);
    for (guint i = 0; i < BW_OWN_COUNT; i++) {
        put_key(out, ((BwProperty *)properties->pdata[i])->name + 1);
        put_value(printer, properties->pdata[i], entity->settings[i]);
    }
    put_key(out, "level_position");
    put_floats(printer, (float[]){ at.x, at.y, at.z }, 3);
    g_string_append(out, ", \"properties\": {");
    for (guint i = BW_OWN_COUNT; i < properties->len; i++) {
        put_key(out, ((BwProperty *)properties->pdata[i])->name);
        put_value(printer, properties->pdata[i], entity->settings[i]);
    }
    g_string_append(out, "}, \"origins\": {");
    for (guint i = 0; i < properties->len; i++) {
        if (entity->settings[i])
            put_origins(printer, properties->pdata[i], entity->settings[i]);
    }
    g_string_append(out, "}}");
}

static void
put_wires(GString *out, const BwBrick *brick)
{
    BW_EACH(BwWire, wire, brick->wires) {
        if (!wire->live)
            continue;
        begin_row(out);
        put_member(out, "from", wire->from.id);
        put_member(out, "event", wire->event);
        put_member(out, "to", wire->to.id);
        put_member(out, "input", wire->input);
        put_member(out, "brick", brick->path);
        g_string_append_c(out, '}');
    }
}

static void
put_deleted(GString *out, const BwEntity *entity)
{
    begin_row(out);
    put_member(out, "id", entity->id);
    put_member(out, "by", entity->deleted_by->brick->path);
    put_key(out, "implied");
    g_string_append(out, entity->state == BW_ENTITY_IMPLIED ? "true}" : "false}");
}

static void
put_issues(GString *out, const BwComposition *scene, const BwDiagnostics *diagnostics)
{
    g_autoptr(GHashTable) issues = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; scene && i < scene->issues->len; i++) {
        const BwIssue *issue = scene->issues->pdata[i];

        g_hash_table_insert(issues, g_strdup_printf("%p%s", (void *)issue->element, issue->message),
                            (gpointer)issue);
    }
    for (guint i = 0; i < bw_diagnostics_count(diagnostics); i++) {
        const BwDiagnostic *diagnostic = bw_diagnostics_get(diagnostics, i);
        g_autofree char *key =
            g_strdup_printf("%p%s", (void *)diagnostic->element, diagnostic->message);
        const BwIssue *issue = g_hash_table_lookup(issues, key);
        g_autofree char *fix = issue ? bw_describe_fix(issue) : NULL;

        begin_row(out);
        put_member(out, "file", diagnostic->path);
        g_string_append_printf(out, ", \"line\": %u, \"column\": %u", diagnostic->line,
                               diagnostic->column);
        put_member(out, "severity",
                   diagnostic->severity == BW_SEVERITY_ERROR ? "error" : "warning");
        put_member(out, "code", diagnostic->code);
        put_member(out, "message", diagnostic->message);
        put_member(out, "hint", diagnostic->hint);
        put_member(out, "entity", issue && issue->entity ? issue->entity->id : NULL);
        put_member(out, "fix", fix);
        g_string_append_c(out, '}');
    }
}

char *
bw_composition_to_json(const BwComposition *scene, const BwDiagnostics *diagnostics)
{
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    const GPtrArray *bricks = scene ? scene->bricks : none,
                    *entities = scene ? scene->entities : none;
    const Printer printer = { g_string_new("{\n  \"bricks\": ["), TRUE };
    GString *out = printer.out;

    BW_EACH(BwBrick, brick, bricks)
        put_quoted(g_string_append(out, brick->rank ? ",\n    " : "\n    "), brick->path);
    end_table(out, "entities");
    BW_EACH(BwEntity, entity, entities) {
        if (entity->state == BW_ENTITY_PRESENT)
            put_entity(&printer, entity);
    }
    end_table(out, "wires");
    BW_EACH(BwBrick, brick, bricks)
        put_wires(out, brick);
    end_table(out, "deleted");
    BW_EACH(BwEntity, entity, entities) {
        if (entity->state != BW_ENTITY_PRESENT)
            put_deleted(out, entity);
    }
    end_table(out, "issues");
    put_issues(out, scene, diagnostics);
    end_table(out, NULL);
    return g_string_free(out, FALSE);
}

/* ---- Text ---- */

static void
list_value(GString *out, int indent, const BwEntity *entity, guint position)
{
    const BwProperty *property = entity->type->properties->pdata[position];
    const BwSetting *winner = entity->settings[position];
    const gboolean quoted = property->type->kind == BW_TYPE_STRING;

    g_string_append_printf(out, "%*s  .%s = ", indent, "",
                           property->name + (position < BW_OWN_COUNT));
    put_value(&(Printer){ out, quoted || (winner->value && property->type->element) }, property,
              winner);
    for (const BwSetting *setting = winner;
         setting && (winner->beaten || winner->brick != entity->brick); setting = setting->beaten) {
        g_autofree char *place = bw_describe_place(setting->element);

        g_string_append_printf(out, setting == winner ? _("  from %s") : _(", over %s"), place);
    }
    g_string_append_c(out, '\n');
}

static void
list_entity(GString *out, const BwEntity *entity, int depth)
{
    const int indent = 2 * MIN(depth + 1, DEEPEST_INDENT);

    g_string_append_printf(out, "%*s%s", indent, "", entity->id);
    if (*entity->type->name)
        g_string_append_printf(out, ": %s", entity->type->name);
    if (entity->name)
        put_quoted(g_string_append_c(out, ' '), entity->name);
    g_string_append_printf(out, "  (%s)", entity->brick->path);
    if (entity->state == BW_ENTITY_DELETED)
        g_string_append_printf(out, _("  deleted by %s"), entity->deleted_by->brick->path);
    else if (entity->state == BW_ENTITY_IMPLIED)
        g_string_append_printf(out, _("  deleted with %s"), entity->deleted_by->target.id);
    g_string_append_c(out, '\n');
    for (guint i = 0; entity->state == BW_ENTITY_PRESENT && i < entity->type->properties->len;
         i++) {
        if (entity->settings[i])
            list_value(out, indent, entity, i);
    }
}

static void
list_subtree(GString *out, const BwEntity *top)
{
    int depth = 0;

    for (const BwEntity *at = top; at;) {
        list_entity(out, at, depth);
        if (at->first_child) {
            at = at->first_child;
            depth++;
            continue;
        }
        for (; at != top && !at->next_sibling; depth--)
            at = at->parent.entity;
        at = at == top ? NULL : at->next_sibling;
    }
}

char *
bw_composition_to_text(const BwComposition *scene)
{
    GString *out = g_string_new(_("Bricks, in load order:\n"));
    guint present = 0, wires = 0;

    BW_EACH(BwBrick, brick, scene->bricks)
        g_string_append_printf(out, "  %s  (%s%s)\n", brick->path, bw_layer_names[brick->layer],
                               brick->dynamic ? _(", dynamic") : "");
    g_string_append(out, _("Entities:\n"));
    BW_EACH(BwEntity, entity, scene->entities) {
        present += entity->state == BW_ENTITY_PRESENT;
        if (!entity->parent.entity)
            list_subtree(out, entity);
    }
    BW_EACH(BwBrick, brick, scene->bricks) {
        BW_EACH(BwWire, wire, brick->wires) {
            if (wire->live)
                g_string_append_printf(out, "%s  %s.%s → %s.%s  (%s)\n",
                                       wires++ == 0 ? _("Wires:\n") : "", wire->from.id,
                                       wire->event, wire->to.id, wire->input, brick->path);
        }
    }
    g_string_append_printf(
        out, g_dngettext(GETTEXT_PACKAGE, "%u entity\n", "%u entities\n", present), present);
    return g_string_free(out, FALSE);
}
