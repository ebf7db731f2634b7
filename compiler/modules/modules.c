#include "modules/modules.h"

#include "modules/modules-resources.h"

#include <string.h>

static const struct {
    const char *name, *href;
    const BwModule *module;
} modules[] = {
#define BW_MODULE(name) { #name, BW_MODULE_PREFIX #name, &bw_module_##name },
#include "modules/modules.def"
#undef BW_MODULE
};

const BwModule *
bw_module_at(guint index)
{
    return index < G_N_ELEMENTS(modules) ? modules[index].module : NULL;
}

gboolean
bw_document_is_module(const BwDocument *document)
{
    return g_str_has_prefix(bw_document_path(document), BW_MODULE_PREFIX);
}

BwDoc
bw_element_doc(const BwElement *element)
{
    return (BwDoc){ bw_element_get(element, "doc"), bw_document_is_module(element->document) };
}

static BwDocument *
read_declarations(const char *href, BwDiagnostics *diagnostics)
{
    g_autofree char *path =
        g_strdup_printf("/brickwork/modules/%s.xml", href + strlen(BW_MODULE_PREFIX));
    g_autoptr(GBytes) bytes = g_resource_lookup_data(bw_modules_get_resource(), path, 0, NULL);

    return bytes ? bw_document_from_bytes(href, bytes, diagnostics) : NULL;
}

BwDocument *
bw_module_open(BwUnit *unit, const char *href)
{
    BwDocument *document = read_declarations(href, unit->diagnostics);

    for (gsize i = 0; document && i < G_N_ELEMENTS(modules); i++) {
        if (g_str_equal(href, modules[i].href))
            g_hash_table_insert(unit->modules, (gpointer)modules[i].module, NULL);
    }
    return document;
}

void
bw_suggest_module(BwDiagnostic *diagnostic, const char *href)
{
    const char *hrefs[G_N_ELEMENTS(modules) + 1] = { NULL };

    for (gsize i = 0; i < G_N_ELEMENTS(modules); i++)
        hrefs[i] = modules[i].href;
    bw_suggest_among(diagnostic, href, hrefs);
}

/* Also looks in the parts of the module: files that it imports and that are no module. The first
   to declare a name keeps it. */
static void
list_names(GHashTable **tables, const char *href, const char *module)
{
    static const char *const tags[BW_NAMES_COUNT] = {
        [BW_NAMES_NODES] = "tree action condition function control",
        [BW_NAMES_VARIABLES] = "var",
        [BW_NAMES_TYPES] = "enum handle",
        [BW_NAMES_EVENTS] = "event",
        [BW_NAMES_ENTITY_TYPES] = "type",
    };
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwDocument) document = read_declarations(href, diagnostics);
    const BwElement *root = document ? bw_document_root(document) : NULL;

    for (guint i = 0; root && i < root->child_count; i++) {
        const BwElement *element = root->children[i];
        const char *part = bw_element_get(element, "href"), *name = bw_element_get(element, "name");

        if (part)
            list_names(tables, part, module);
        for (BwNames names = 0; name && names < BW_NAMES_COUNT; names++) {
            if (bw_is_listed(tags[names], element->name) &&
                !g_hash_table_contains(tables[names], name))
                g_hash_table_insert(tables[names], g_strdup(name), (gpointer)module);
        }
    }
}

/* Read once: a file that lacks an import can ask for hundreds of names. */
const char *
bw_module_declaring(BwNames names, const char *name)
{
    static GHashTable *tables[BW_NAMES_COUNT];
    static gsize ready;

    if (g_once_init_enter(&ready)) {
        for (BwNames each = 0; each < BW_NAMES_COUNT; each++)
            tables[each] = g_hash_table_new(g_str_hash, g_str_equal);
        for (gsize i = 0; i < G_N_ELEMENTS(modules); i++)
            list_names(tables, modules[i].href, modules[i].name);
        g_once_init_leave(&ready, 1);
    }
    return g_hash_table_lookup(tables[names], name);
}

/* The position of the module that reads such elements, or -1. */
static gint
find_reader(const char *tag, gboolean in_type)
{
    for (gint i = 0; i < (gint)G_N_ELEMENTS(modules); i++) {
        const char *tags = in_type ? modules[i].module->type_tags : modules[i].module->tags;

        if (tags && bw_is_listed(tags, tag))
            return i;
    }
    return -1;
}

gboolean
bw_module_takes(const BwSpot *spot, gboolean in_type)
{
    const gint reader = find_reader(spot->element->name, in_type);

    BW_EACH(BwFile, file, reader < 0 ? spot->unit->nothing : spot->unit->files) {
        if (g_str_equal(bw_document_path(file->document), modules[reader].href))
            return g_hash_table_contains(spot->file->sees, file);
    }
    return FALSE;
}

gboolean
bw_hint_module(BwDiagnostic *diagnostic, const char *tag, gboolean in_type)
{
    const gint reader = find_reader(tag, in_type);

    if (reader >= 0)
        bw_diagnostic_hint(diagnostic, _("It needs <import href=\"%s\"/>"), modules[reader].href);
    return reader >= 0;
}

void
bw_check_modules(BwUnit *unit)
{
    for (gsize i = 0; i < G_N_ELEMENTS(modules); i++) {
        const BwModule *module = modules[i].module;

        if (module->check && g_hash_table_contains(unit->modules, module))
            g_hash_table_insert(unit->modules, (gpointer)module, module->check(unit));
    }
}

void
bw_check_modules_scene(BwUnit *unit, const BwComposition *scene)
{
    for (gsize i = 0; i < G_N_ELEMENTS(modules); i++) {
        const BwModule *module = modules[i].module;

        if (module->check_scene && g_hash_table_contains(unit->modules, module))
            module->check_scene(unit, bw_unit_module_data(unit, module), scene);
    }
}

gpointer
bw_unit_module_data(const BwUnit *unit, const BwModule *module)
{
    return g_hash_table_lookup(unit->modules, module);
}

GArray *
bw_unit_top_elements(BwUnit *unit, const char *tag)
{
    GArray *spots = g_array_new(FALSE, FALSE, sizeof(BwSpot));

    BW_EACH(BwFile, file, unit->files) {
        const BwElement *root = bw_document_root(file->document);

        for (guint i = 0; i < root->child_count; i++) {
            const BwSpot spot = { .unit = unit, .file = file, .element = root->children[i] };

            if (g_str_equal(spot.element->name, tag) && !bw_element_is_disabled(spot.element))
                g_array_append_val(spots, spot);
        }
    }
    return spots;
}
