#include "model/level/work.h"

float
bw_tidy(double number)
{
    return (float)(round(number * 1e4) / 1e4) + 0.0F;
}

char *
bw_format_float(float number)
{
    char format[8], text[G_ASCII_DTOSTR_BUF_SIZE];

    /* Fewer digits than six would turn 100 into 1e+02. */
    for (int digits = 6; digits <= 9; digits++) {
        g_snprintf(format, sizeof format, "%%.%dg", digits);
        if ((float)g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, number + 0.0F),
                                  NULL) == number)
            break;
    }
    return g_strdup(text);
}

char *
bw_format_vec3(bw_vec3 vector)
{
    g_autofree char *x = bw_format_float(bw_tidy(vector.x));
    g_autofree char *y = bw_format_float(bw_tidy(vector.y));
    g_autofree char *z = bw_format_float(bw_tidy(vector.z));

    return g_strjoin(" ", x, y, z, NULL);
}

/* ---- Where the active brick says a value ---- */

const BwSetting *
bw_stage_own_setting(BwStage *stage, const BwEntity *entity, guint property)
{
    const BwSetting *setting = entity->settings[property];

    while (setting && (setting->brick != bw_stage_get_active(stage) ||
                       bw_element_is_in_template(setting->element)))
        setting = setting->beaten;
    return setting;
}

static const char *
written_name(const BwEntityType *type, guint position)
{
    const char *name = ((BwProperty *)type->properties->pdata[position])->name;

    return position < BW_OWN_COUNT && bw_entity_type_find(type, name + 1) == (gint)position
               ? name + 1
               : name;
}

static const BwElement *
find_override(BwWork *work, const BwEntity *entity, const char *name)
{
    g_autofree char *wanted = g_strjoin(" ", entity->id, name, NULL);

    if (work->overrides)
        return g_hash_table_lookup(work->overrides, wanted);
    work->overrides = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < work->root->child_count; i++) {
        BwElement *child = work->root->children[i];

        if (g_str_equal(child->name, "override") && !bw_element_is_disabled(child))
            g_hash_table_insert(work->overrides,
                                g_strjoin(" ", bw_element_get(child, "entity"),
                                          bw_element_get(child, "property"), NULL),
                                child);
    }
    return g_hash_table_lookup(work->overrides, wanted);
}

/* The element that holds it, or NULL. A value with an error has no setting, and is found by name.
 */
static const BwElement *
find_holder(BwWork *work, const BwEntity *entity, guint position, const char **attribute)
{
    const BwSetting *setting = bw_stage_own_setting(work->stage, entity, position);
    const char *name = written_name(entity->type, position);

    *attribute = setting ? setting->attribute->name : "value";
    if (setting)
        return setting->element;
    if (!bw_stage_permits(work->stage, entity, BW_ACCESS_EDIT, NULL))
        return find_override(work, entity, name);
    if (position < BW_OWN_COUNT) {
        *attribute = name + (name[0] == '_');
        return entity->element;
    }
    for (guint i = 0; i < entity->element->child_count; i++) {
        const BwElement *child = entity->element->children[i];

        if (g_str_equal(child->name, "property") && !bw_element_is_disabled(child) &&
            g_strcmp0(bw_element_get(child, "name"), name) == 0)
            return child;
    }
    return NULL;
}

void
bw_append_property(GString *children, const char *name, const char *value)
{
    bw_xml_append_attribute(g_string_append(children, "\n<property"), "name", name);
    bw_xml_append_attribute(children, "value", value);
    g_string_append(children, "/>");
}

void
bw_work_set(BwWork *work, const BwEntity *entity, guint position, const char *value)
{
    const char *name = written_name(entity->type, position), *attribute;

    if (!bw_work_claim(work, entity, BW_ACCESS_REFER))
        return;

    const BwElement *holder = find_holder(work, entity, position, &attribute);
    if (holder) {
        bw_edit_set_attribute(work->edit, holder, attribute, value);
    } else if (bw_stage_permits(work->stage, entity, BW_ACCESS_EDIT, NULL)) {
        g_autoptr(GString) xml = g_string_new(NULL);

        bw_append_property(xml, name, value);
        bw_edit_insert(work->edit, entity->element, G_MAXUINT, xml->str + 1);
    } else {
        g_string_append(bw_work_open(work, "override", "entity", entity->id, "property", name,
                                     "value", value, NULL),
                        "/>");
    }
}

/* ---- Position, rotation and scale ---- */

static char *
format_part(bw_transform transform, BwOwnProperty part)
{
    const float heading = bw_tidy(remainder(transform.pose.heading, 360));

    if (part == BW_OWN_POSITION)
        return bw_format_vec3(transform.pose.position);
    return bw_format_float(part == BW_OWN_SCALE ? bw_tidy(transform.scale)
                           : heading == -180    ? 180
                                                : heading);
}

/* Whether the constant already means what `text` says. */
static gboolean
says(const BwExpr *value, BwOwnProperty part, const char *text)
{
    const float first = bw_word_float(value->words[0]);
    const bw_transform transform = {
        { { first, bw_word_float(value->words[1]), bw_word_float(value->words[2]) }, first }, first
    };
    g_autofree char *own = format_part(transform, part);

    return g_str_equal(own, text);
}

void
bw_append_transform(GString *xml, const BwEntityType *type, bw_transform transform)
{
    for (BwOwnProperty part = BW_OWN_POSITION; part <= BW_OWN_SCALE; part++) {
        const BwProperty *property = type->properties->pdata[part];
        g_autofree char *text = format_part(transform, part);

        if (!says(property->initial, part, text))
            bw_xml_append_attribute(xml, property->name + 1, text);
    }
}

void
bw_work_set_transform(BwWork *work, const BwEntity *entity, bw_transform local)
{
    if (!bw_pose_is_finite(local.pose) || !(bw_tidy(local.scale) > 0))
        bw_work_refuse(work, _("“%s” cannot be put there"), entity->id);
    for (BwOwnProperty part = BW_OWN_POSITION; part <= BW_OWN_SCALE; part++) {
        const BwProperty *property = entity->type->properties->pdata[part];
        const BwSetting *winner = entity->settings[part];
        g_autofree char *text = format_part(local, part);

        if (says(winner ? winner->value : property->initial, part, text))
            continue;
        if (winner && winner->brick->rank > work->brick->rank)
            bw_work_refuse(work, _("%s overrides the %s of “%s”. Make that the active brick"),
                           winner->brick->name, property->name + 1, entity->id);
        bw_work_set(work, entity, part, text);
    }
}

/* ---- Edits ---- */

static void
check_references(BwWork *work, const BwProperty *property, const char *value)
{
    g_auto(GStrv) ids = bw_split_ids(value);

    if (g_strv_length(ids) > 1 && !property->type->element)
        bw_work_refuse(work, _("“%s” holds only one entity"), property->name);
    for (char **id = ids; *id; id++) {
        const BwEntity *target = bw_stage_find(work->stage, *id);

        if (target)
            bw_work_claim(work, target, BW_ACCESS_REFER);
        else if (!g_str_equal(*id, "self"))
            bw_work_refuse(work, _("No entity has the id “%s”"), *id);
    }
}

void
bw_work_check_value(BwWork *work, const BwProperty *property, const char *value)
{
    g_autoptr(GError) error = NULL;

    if (!property->type || property->type->kind == BW_TYPE_STRING)
        return;
    if (bw_property_holds_entities(property)) {
        check_references(work, property, value);
        return;
    }

    /* A type that is about to be imported belongs to another unit. */
    const gboolean is_plain = !property->type->element && property->type->kind <= BW_TYPE_TREE;
    const BwVariable variable = { .name = property->name,
                                  .element = work->root,
                                  .type = is_plain ? bw_unit_type(bw_stage_get_unit(work->stage),
                                                                  property->type->kind)
                                                   : property->type };
    const BwExpr *constant =
        bw_unit_read_literal(bw_stage_get_unit(work->stage), &variable, value, &error);
    const bw_type_kind kind = property->type->kind;
    if (!constant) {
        bw_work_refuse(work, "%s", error->message);
    } else if (kind == BW_TYPE_INT || kind == BW_TYPE_FLOAT) {
        const double number = kind == BW_TYPE_INT ? (double)(gint32)constant->words[0]
                                                  : bw_word_float(constant->words[0]);

        if (number < property->least)
            bw_work_refuse(work, _("The least that it can be is %g"), property->least);
        else if (number > property->most)
            bw_work_refuse(work, _("The most that it can be is %g"), property->most);
    }
}

static gint
require_property(BwWork *work, const BwEntity *entity, const char *property)
{
    const gint position = bw_entity_type_find(entity->type, property);

    if (position < 0)
        bw_work_refuse(work, _("“%s” has no property “%s”"), entity->id, property);
    return position;
}

gboolean
bw_stage_set(BwStage *stage, const GPtrArray *entities, const char *property, const char *value)
{
    BwWork *work = bw_work_begin(stage);
    const BwProperty *checked = NULL;

    if (!work)
        return FALSE;
    bw_work_merge(work, entities, property);
    BW_EACH(BwEntity, entity, entities) {
        const gint position = require_property(work, entity, property);

        if (position < 0)
            break;
        if (checked != entity->type->properties->pdata[position])
            bw_work_check_value(work, checked = entity->type->properties->pdata[position], value);
        bw_work_set(work, entity, (guint)position, value);
    }
    return bw_work_commit(work);
}

/* An entity that loses its only child closes its own tag again, unless it holds a comment. */
static void
remove_holder(BwWork *work, const BwElement *holder)
{
    const BwElement *owner = holder->parent;
    const char *text = bw_document_text(holder->document, &(gsize){ 0 });

    if (owner == work->root || owner->child_count > 1 ||
        g_strstr_len(text + owner->start, (gssize)(owner->end - owner->start), "<!--")) {
        bw_edit_remove(work->edit, holder);
        return;
    }

    const gsize end = owner->attributes[owner->attribute_count - 1].value_end + 1;
    g_autofree char *xml =
        g_strdup_printf("%.*s/>", (int)(end - owner->start), text + owner->start);
    bw_edit_replace(work->edit, owner, xml);
}

gboolean
bw_stage_revert(BwStage *stage, const GPtrArray *entities, const char *property)
{
    BwWork *work = bw_work_begin(stage);

    if (!work)
        return FALSE;
    BW_EACH(BwEntity, entity, entities) {
        const gint position = require_property(work, entity, property);
        const char *attribute;

        if (position < 0 || !bw_work_claim(work, entity, BW_ACCESS_REFER))
            break;

        const BwElement *holder = find_holder(work, entity, (guint)position, &attribute);
        const BwSetting *winner = entity->settings[position];
        if (holder == entity->element)
            bw_edit_set_attribute(work->edit, holder, attribute, NULL);
        else if (holder)
            remove_holder(work, holder);
        else if (winner && entities->len == 1)
            bw_work_refuse(work, _("That value is set in %s, and can be reverted only there"),
                           winner->brick->name);
    }
    return bw_work_commit(work);
}

gboolean
bw_stage_rename(BwStage *stage, const BwEntity *entity, const char *name)
{
    BwWork *work = bw_work_begin(stage);

    if (!work)
        return FALSE;
    bw_work_merge(work, &(GPtrArray){ (gpointer *)&entity, 1 }, "<name>");
    if (bw_work_claim(work, entity, BW_ACCESS_EDIT))
        bw_edit_set_attribute(work->edit, entity->element, "name", name && *name ? name : NULL);
    return bw_work_commit(work);
}
