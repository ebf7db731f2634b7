#include "model/level/play/senses.h"

#include "model/level/work.h"
#include "modules/modules.h"

/* A ring of profiles is an error, but the unit holds it all the same. */
#define MOST_LAYERS 16

/* A profile has these even where it does not spell them out. */
static const struct {
    const char *element, *attribute;
    double initial;
} usual[] = {
#define BW_NUMBER(field, element, attribute, initial, ...) { element, attribute, initial },
#include <perception/tuning/senses.def>
#undef BW_NUMBER
};

GPtrArray *
bw_senses_list(BwStage *stage)
{
    g_autoptr(GArray) spots = bw_unit_top_elements(bw_stage_get_unit(stage), "senses");
    GPtrArray *names = g_ptr_array_new();

    for (guint i = 0; i < 2 * spots->len; i++) {
        const BwElement *element =
            g_array_index(spots, BwSpot, i < spots->len ? i : i - spots->len).element;
        const char *name = bw_element_get(element, "name");

        if (name && bw_document_is_module(element->document) == (i >= spots->len) &&
            !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, (gpointer)name);
    }
    return names;
}

/* The user's comes after the module's that it hides. */
static const BwElement *
find_profile(const GArray *spots, const char *name, const BwElement *except)
{
    for (guint i = spots->len; name && i-- > 0;) {
        const BwElement *element = g_array_index(spots, BwSpot, i).element;
        const gboolean means_module = name[0] == '_' && bw_document_is_module(element->document);

        if (element != except &&
            g_strcmp0(bw_element_get(element, "name"), name + means_module) == 0)
            return element;
    }
    return NULL;
}

static gboolean
read_numbers(const char *text, BwDial *dial)
{
    for (char *end; *(text += strspn(text, " ,\t\r\n")); text = end) {
        if (dial->count == BW_DIAL_MOST_NUMBERS)
            return FALSE;
        dial->numbers[dial->count++] = g_ascii_strtod(text, &end);
        if (end == text)
            return FALSE;
    }
    return dial->count > 0;
}

/* What a later layer must repeat to replace it: a whole named part, or else one attribute. */
static char *
key_of(const BwElement *element, const char *attribute)
{
    const gboolean is_shape = bw_is_listed("cone coffin", element->name);
    const char *name =
        g_str_equal(element->name, "senses")
            ? NULL
            : bw_element_get(element, g_str_equal(element->name, "light") ? "below" : "name");

    return g_strjoin(" ", is_shape ? "shape" : element->name,
                     name       ? name
                     : is_shape ? element->name
                                : attribute,
                     NULL);
}

static void
add_dials(GArray *dials, GHashTable *owners, const BwElement *element)
{
    for (guint i = 0; !bw_element_is_disabled(element) && i < element->attribute_count; i++) {
        const BwAttribute *attribute = &element->attributes[i];
        BwDial dial = { element, attribute->name, .count = 0 };

        if (attribute->name[0] == '_' ||
            bw_is_listed("name doc extends barks allies", attribute->name) ||
            !read_numbers(attribute->value, &dial))
            continue;

        char *key = key_of(element, attribute->name);
        const BwElement *owner = g_hash_table_lookup(owners, key);
        g_hash_table_insert(owners, key, (gpointer)(owner ? owner : element));
        if (!owner || owner == element)
            g_array_append_val(dials, dial);
    }
}

GArray *
bw_senses_list_dials(BwStage *stage, const char *profile)
{
    g_autoptr(GArray) spots = bw_unit_top_elements(bw_stage_get_unit(stage), "senses");
    g_autoptr(GHashTable) owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) layers = g_ptr_array_new();
    GArray *dials = g_array_new(FALSE, FALSE, sizeof(BwDial));

    for (const BwElement *layer = find_profile(spots, profile, NULL);
         layer && layers->len < MOST_LAYERS;
         layer = find_profile(spots, bw_element_get(layer, "extends"), layer))
        g_ptr_array_add(layers, (gpointer)layer);
    /* Shapes come first, as they are what the view draws. */
    for (int shapes = 1; shapes >= 0; shapes--) {
        BW_EACH(BwElement, layer, layers) {
            for (guint i = 0; i < layer->child_count; i++) {
                if (bw_is_listed("cone coffin", layer->children[i]->name) == shapes)
                    add_dials(dials, owners, layer->children[i]);
            }
        }
    }
    BW_EACH(BwElement, layer, layers)
        add_dials(dials, owners, layer);
    for (gsize i = 0; layers->len > 0 && i < G_N_ELEMENTS(usual); i++) {
        const BwDial dial = { layers->pdata[0], usual[i].attribute, 1, { usual[i].initial } };
        g_autofree char *key = key_of(dial.element, dial.attribute);

        if (g_str_equal(usual[i].element, "senses") && !g_hash_table_contains(owners, key))
            g_array_append_val(dials, dial);
    }
    return dials;
}

gboolean
bw_dial_is_built_in(const BwDial *dial)
{
    return bw_document_is_module(dial->element->document);
}

static gboolean
apply(BwStage *stage, const BwEdit *edit, const char *merge_key)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(BwDocument) after = bw_edit_apply(edit, &error);
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(GPtrArray) documents = g_ptr_array_new();

    if (!after)
        return bw_stage_refuse(stage, error->message);
    bw_unit_free(bw_unit_new_with_loader(after, bw_project_get_loader(bw_stage_get_project(stage)),
                                         diagnostics));
    /* An error that was there before is no reason to refuse. */
    for (guint i = 0;
         !bw_unit_has_errors(bw_stage_get_unit(stage)) && i < bw_diagnostics_count(diagnostics);
         i++) {
        if (bw_diagnostics_get(diagnostics, i)->severity == BW_SEVERITY_ERROR)
            return bw_stage_refuse(stage, bw_diagnostics_get(diagnostics, i)->message);
    }
    g_ptr_array_add(documents, after);
    return bw_stage_apply(stage, documents, NULL, merge_key);
}

gboolean
bw_senses_turn(BwStage *stage, const BwDial *dial, guint index, double number)
{
    g_autoptr(GString) value = g_string_new(NULL);

    if (bw_dial_is_built_in(dial))
        return bw_stage_refuse(stage, _("This profile is built in. Copy it first"));
    for (guint i = 0; i < dial->count; i++) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];

        g_string_append(value, i == 0 ? "" : i % 2 ? " " : ", ");
        g_string_append(value, g_ascii_formatd(text, sizeof text, "%.7g",
                                               i == index ? number : dial->numbers[i]));
    }

    g_autoptr(BwEdit) edit = bw_edit_new(dial->element->document);
    g_autofree char *key =
        g_strdup_printf("senses %zu %s %u", dial->element->start, dial->attribute, index);
    bw_edit_set_attribute(edit, dial->element, dial->attribute, value->str);
    return apply(stage, edit, key);
}

gboolean
bw_senses_copy(BwStage *stage, const BwDial *dial)
{
    const BwBrick *brick = bw_stage_get_active(stage);
    const BwElement *profile =
        g_str_equal(dial->element->name, "senses") ? dial->element : dial->element->parent;
    const BwElement *root = bw_document_root(brick->document);
    g_autoptr(BwEdit) edit = bw_edit_new(brick->document);
    g_autofree char *xml = bw_element_to_xml(profile);

    bw_edit_insert(edit, root, root->child_count, xml);
    return apply(stage, edit, NULL);
}
