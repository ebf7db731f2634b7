/* Finds a map's layers and objects, and the types that its classes mean. */
#include "import/tiled/private.h"
#include "modules/modules.h"

gboolean
bw_is_tiled_path(const char *path)
{
    const char *dot = strrchr(path, '.');

    return dot && g_ascii_strcasecmp(dot, ".tmx") == 0;
}

/* ---- Layers and objects ---- */

static void
free_item(gpointer data)
{
    TmxItem *item = data;

    g_free(item->id);
    g_clear_pointer(&item->stops, g_ptr_array_unref);
    g_free(item);
}

static void
free_template(gpointer document)
{
    if (document)
        bw_document_unref(document);
}

static const BwElement *
load_template(TmxImport *import, const BwElement *object)
{
    const char *name = tmx_get(object, "template");

    if (!name)
        return NULL;

    g_autofree char *folder = g_path_get_dirname(bw_document_path(object->document));
    g_autofree char *path =
        g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);
    if (!g_hash_table_contains(import->templates, path))
        g_hash_table_insert(import->templates, g_strdup(path),
                            g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                ? bw_document_load(path, import->diagnostics)
                                : NULL);

    const BwDocument *document = g_hash_table_lookup(import->templates, path);
    const BwElement *model = document ? tmx_child(bw_document_root(document), "object") : NULL;
    if (!model)
        tmx_report(import, BW_SEVERITY_ERROR, object, "template",
                   _("The template “%s” cannot be read, or has no object"), name);
    return model;
}

/* Tiled 1.9 wrote "class", and all other versions write "type". */
static const char *
class_of(const TmxItem *item)
{
    const BwElement *const holders[] = { item->element, item->model };

    for (gsize i = 0; i < 2 * G_N_ELEMENTS(holders); i++) {
        const char *class =
            holders[i / 2] ? tmx_get(holders[i / 2], i % 2 ? "type" : "class") : NULL;

        if (class && *class)
            return class;
    }
    return item->layer ? class_of(item->layer) : NULL;
}

static void
name_stops(TmxImport *import, TmxItem *item)
{
    g_autoptr(GArray) points = tmx_points(import, tmx_shape(item));

    item->stops = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (guint i = 0; points && i < points->len; i++) {
        g_autofree char *wish = g_strdup_printf("%s_%u", item->id, i + 1);

        g_ptr_array_add(item->stops, tmx_new_id(import, wish));
    }
}

static TmxItem *
add_item(TmxImport *import, const BwElement *element, const TmxItem *layer)
{
    const gboolean is_object = g_str_equal(element->name, "object");
    const char *number = tmx_get(element, "id");
    TmxItem *item = g_new(TmxItem, 1);

    *item = (TmxItem){ element, is_object ? load_template(import, element) : NULL, .layer = layer };
    if (is_object && tmx_shape(item) &&
        !bw_is_listed("ellipse point polygon polyline", tmx_shape(item)->name)) {
        tmx_report(import, BW_SEVERITY_WARNING, element, NULL,
                   _("An object with a <%s> is not imported"), tmx_shape(item)->name);
        free_item(item);
        return NULL;
    }

    const char *name = tmx_get(tmx_holder(item, "name"), "name");
    const char *class = is_object && !tmx_has_shape(item, "polyline") ? class_of(item) : NULL;
    item->class = g_strcmp0(class, "Block") == 0 ? NULL : class;

    g_autofree char *unnamed = g_strconcat(!is_object    ? "layer"
                                           : item->class ? item->class
                                                         : "object",
                                           "_", number, NULL);
    item->id = tmx_new_id(import, name && *name ? name : unnamed);
    if (is_object && tmx_has_shape(item, "polyline"))
        name_stops(import, item);
    if (is_object && number)
        g_hash_table_insert(import->by_number, (gpointer)number, item);
    g_ptr_array_add(import->items, item);
    return item;
}

static void
gather(TmxImport *import, const BwElement *parent, const TmxItem *layer)
{
    for (guint i = 0; i < parent->child_count; i++) {
        const BwElement *element = parent->children[i];

        if (bw_is_listed("group objectgroup", element->name))
            gather(import, element, add_item(import, element, layer));
        else if (g_str_equal(element->name, "object") && layer)
            add_item(import, element, layer);
        else if (bw_is_listed("layer imagelayer", element->name))
            tmx_report(import, BW_SEVERITY_WARNING, element, NULL,
                       _("This layer is left out: only object layers are imported"));
    }
}

/* ---- Types ---- */

static void
write_import(TmxImport *import, const char *href, const BwElement *origin)
{
    tmx_open(import, "import", 1, origin);
    tmx_set(import, "href", href);
    g_string_append(import->text, "/>\n");
}

/* The text so far, checked. Its errors show when the whole brick is. */
static BwUnit *
check_so_far(const TmxImport *import, BwDiagnostics *unseen)
{
    g_autofree char *text = g_strconcat(import->text->str, "</brick>\n", NULL);
    g_autoptr(BwDocument) document = bw_document_from_text(import->path, text, unseen);

    return bw_unit_new(document, unseen);
}

static void
declare_type(TmxImport *import, const TmxItem *first)
{
    g_autoptr(GHashTable) declared = g_hash_table_new(g_str_hash, g_str_equal);
    gboolean has_size = FALSE;

    tmx_open(import, "type", 1, first->element);
    tmx_set(import, "name", first->class);
    g_string_append(import->text, ">\n");
    BW_EACH(TmxItem, item, import->items) {
        if (g_strcmp0(item->class, first->class) != 0)
            continue;

        g_autoptr(GPtrArray) properties = tmx_properties(item);
        has_size |= tmx_get(tmx_holder(item, "width"), "width") || tmx_has_shape(item, "polygon");
        BW_EACH(BwElement, property, properties) {
            const char *name = tmx_property_name(property), *look;
            const char *type = tmx_property_type(import, property, &look);

            if (!type || tmx_is_placing(name) || !g_hash_table_add(declared, (gpointer)name))
                continue;
            tmx_open(import, "property", 2, property);
            tmx_set(import, "name", name);
            tmx_set(import, "type", type);
            tmx_set(import, "look", look);
            g_string_append(import->text, "/>\n");
        }
    }
    if (has_size && !g_hash_table_contains(declared, "size")) {
        tmx_open(import, "property", 2, first->element);
        g_string_append(import->text, " name=\"size\" type=\"vec3\" default=\"1 1 1\"/>\n");
    }
    g_string_append(import->text, "  </type>\n");
}

/* Imports the module that has a class, and declares one that nothing has. */
static void
write_types(TmxImport *import, BwDiagnostics *unseen)
{
    g_autoptr(BwUnit) given = check_so_far(import, unseen);
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) modules = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) undeclared = g_ptr_array_new();

    BW_EACH(BwEntityType, type, bw_unit_entity_types(given))
        g_hash_table_add(known, (gpointer)type->name);
    BW_EACH(TmxItem, item, import->items) {
        if (!item->class || !g_hash_table_add(known, (gpointer)item->class))
            continue;

        const char *module = bw_module_declaring(BW_NAMES_ENTITY_TYPES, item->class);
        g_autofree char *href = g_strconcat(BW_MODULE_PREFIX, module, NULL);
        if (!module)
            g_ptr_array_add(undeclared, item);
        else if (g_hash_table_add(modules, (gpointer)module))
            write_import(import, href, item->element);
    }
    BW_EACH(TmxItem, item, undeclared)
        declare_type(import, item);
}

/* ---- The whole ---- */

static gboolean
read_map(TmxImport *import, const BwElement *root)
{
    const char *orientation = tmx_get(root, "orientation");
    const BwElement *own =
        tmx_find_property(&(TmxItem){ .element = root }, "pixels_per_metre", FALSE);

    if (!g_str_equal(root->name, "map")) {
        tmx_report(import, BW_SEVERITY_ERROR, root, NULL,
                   _("This is not a Tiled map: its root is <%s>"), root->name);
        return FALSE;
    }
    if (orientation && !g_str_equal(orientation, "orthogonal")) {
        tmx_report(import, BW_SEVERITY_ERROR, root, "orientation",
                   _("Only an orthogonal map can be imported, and this is %s"), orientation);
        return FALSE;
    }
    if (import->scale <= 0)
        import->scale = tmx_number(import, own ? own : root, own ? "value" : "tilewidth");
    if (import->scale < 0.01) {
        tmx_report(import, BW_SEVERITY_ERROR, own ? own : root, own ? "value" : "tilewidth",
                   _("The map does not say how many pixels make a metre"));
        return FALSE;
    }
    gather(import, root, NULL);
    if (import->items->len == 0)
        tmx_report(import, BW_SEVERITY_ERROR, root, NULL, _("The map has no object layer"));
    return import->items->len > 0;
}

static void
set_origins(BwElement *element, const GPtrArray *origins, guint *next)
{
    bw_element_set_origin(element, bw_element_place(origins->pdata[(*next)++]));
    for (guint i = 0; i < element->child_count; i++)
        set_origins(element->children[i], origins, next);
}

BwDocument *
bw_tiled_convert(BwDocument *map, const char *path, BwTiledOptions options,
                 BwDiagnostics *diagnostics)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(free_item);
    g_autoptr(GHashTable) by_number = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) templates =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_template);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) origins = g_ptr_array_new();
    g_autoptr(BwDiagnostics) unseen = bw_diagnostics_new();
    TmxImport import = { diagnostics, path,      options.pixels_per_metre,
                         items,       by_number, ids,
                         templates,   NULL,      text,
                         origins };
    const BwElement *root = bw_document_root(map);
    const guint earlier_errors = bw_diagnostics_error_count(diagnostics);

    if (!read_map(&import, root) || bw_diagnostics_error_count(diagnostics) > earlier_errors)
        return NULL;
    tmx_open(&import, "brick", 0, root);
    g_string_append(text, " format=\"1\" layer=\"location\">\n");
    for (const char *const *file = options.types; file && *file; file++) {
        g_autofree char *href = bw_relative_path(path, *file);

        write_import(&import, href, root);
    }
    write_types(&import, unseen);

    g_autoptr(BwUnit) unit = check_so_far(&import, unseen);
    import.unit = unit;
    BW_EACH(TmxItem, item, items)
        tmx_write_item(&import, item);
    g_string_append(text, "</brick>\n");
    if (bw_diagnostics_error_count(diagnostics) > earlier_errors)
        return NULL;

    BwDocument *brick = bw_document_from_text(path, text->str, diagnostics);
    if (brick)
        set_origins(bw_document_root(brick), origins, &(guint){ 0 });
    return brick;
}
