/* Finds a unit's files: imports, modules and used bricks. Converts BehaviorTree.CPP's format. */
#include "import/import.h"
#include "modules/modules.h"

#include <stdlib.h>

typedef struct {
    BwUnit *unit;
    GHashTable *known; /* A real path, to its file; NULL for one that could not be read. */
    GPtrArray *open;   /* The real paths of the files that are being imported. */
    GPtrArray *links;  /* For each of those, the element that is being followed. */
    BwLoader loader;
    guint nodes, entities; /* In the files so far, without those that templates will make. */
} Importing;

/* What leads to a file. */
typedef enum {
    AS_SOURCE,
    AS_BRICK,
} Expected;

static BwFile *add_file(Importing *importing, BwDocument *document);

char *
bw_real_path(const char *path)
{
    char *resolved = realpath(path, NULL);
    g_autofree char *real = resolved ? g_strdup(resolved) : g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(real);
    const gboolean is_whole = resolved || g_str_equal(folder, real);

    free(resolved);
    if (is_whole)
        return g_steal_pointer(&real);

    g_autofree char *name = g_path_get_basename(real);
    resolved = realpath(folder, NULL);

    char *joined = g_build_filename(resolved ? resolved : folder, name, NULL);
    free(resolved);
    return joined;
}

/* Whether "folder/.." is the folder that its path names before it, which a link's is not. */
static gboolean
can_climb(const char *folder)
{
    g_autofree char *name = g_path_get_basename(folder);

    return !bw_is_listed(". .. /", name) && g_file_test(folder, G_FILE_TEST_IS_DIR) &&
           !g_file_test(folder, G_FILE_TEST_IS_SYMLINK);
}

/* Messages name the file by this path, so it does not go down into a folder and up again. */
static char *
resolve_href(const BwSpot *spot, const char *href)
{
    g_autofree char *folder = g_path_get_dirname(bw_document_path(spot->file->document));
    g_autofree char *slashed = g_strdelimit(g_strdup(href), "\\", '/');
    const char *rest = slashed;

    for (; g_str_has_prefix(rest, "../") && rest[3] != '/' && can_climb(folder); rest += 3) {
        g_autofree char *inner = folder;

        folder = g_path_get_dirname(inner);
    }
    if (g_path_is_absolute(rest) || g_str_equal(folder, "."))
        return g_strdup(rest);
    return g_build_filename(folder, rest, NULL);
}

static void
report_cycle(const Importing *importing, const BwSpot *spot, guint first, Expected expected)
{
    g_autoptr(GString) cycle = g_string_new(NULL);

    for (guint i = first; i <= importing->open->len; i++) {
        g_autofree char *name = g_filename_display_basename(
            importing->open->pdata[i < importing->open->len ? i : first]);
        g_string_append_printf(cycle, i > first ? " → %s" : "%s", name);
    }
    if (expected == AS_BRICK) {
        g_autoptr(GString) places = g_string_new(NULL);

        for (guint i = first; i < importing->links->len; i++) {
            g_autofree char *place = bw_describe_place(importing->links->pdata[i]);
            g_string_append_printf(places, i > first ? ", %s" : "%s", place);
        }
        bw_diagnostic_hint(
            bw_error_at(spot, 0, "brick-cycle", _("These bricks use each other in a cycle: %s"),
                        cycle->str),
            _("The uses are at %s. Move what they share to a brick that uses neither"),
            places->str);
        return;
    }
    bw_diagnostic_hint(
        bw_error_at(spot, 0, "import-cycle", _("These files import each other: %s"), cycle->str),
        _("Move what they share to a file that imports neither"));
}

static void
report_missing(const BwSpot *spot, const char *href, const char *path, Expected expected)
{
    BwDiagnostic *error =
        expected == AS_BRICK
            ? bw_error_at(spot, 0, "missing-brick", _("There is no brick “%s” to use"), href)
            : bw_error_at(spot, 0, "missing-import", _("There is no file “%s” to import"), href);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(GDir) listing = bw_wants_suggestions(spot->unit) ? g_dir_open(folder, 0, NULL) : NULL;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

    for (const char *other; listing && (other = g_dir_read_name(listing));)
        g_ptr_array_add(names, g_filename_display_name(other));
    bw_diagnostic_suggest(error, name, names);
}

static gboolean
is_overfull(const Importing *importing)
{
    return importing->nodes > BW_MAX_ELEMENTS || importing->entities > BW_MAX_ELEMENTS;
}

static guint
count_nodes(const BwElement *parent)
{
    guint count = 0;

    for (guint i = 0; i < parent->child_count; i++) {
        const BwElement *child = parent->children[i];

        if (g_ascii_islower(child->name[0]) && bw_is_listed("var in out inout", child->name))
            continue;
        count += 1 + count_nodes(child);
    }
    return count;
}

/* Files that are too much together are refused before anything in them is checked. */
static gboolean
take_stock(Importing *importing, const BwSpot *root)
{
    for (guint i = 0; i < root->element->child_count && !root->file->is_module; i++) {
        const BwSpot spot = bw_spot_at(root, root->element->children[i], NULL);
        const char *tag = spot.element->name;

        if (g_str_equal(tag, "tree"))
            importing->nodes += count_nodes(spot.element);
        else if (g_str_equal(tag, "entity") || g_str_equal(tag, "block"))
            importing->entities += root->file->is_brick;
        if (importing->nodes > BW_MAX_ELEMENTS)
            bw_error_at(&spot, 0, "too-many",
                        _("The file and its imports have more than %d nodes together"),
                        BW_MAX_ELEMENTS);
        else if (importing->entities > BW_MAX_ELEMENTS)
            bw_error_at(&spot, 0, "too-many", _("The scene has more than %d entities"),
                        BW_MAX_ELEMENTS);
        if (is_overfull(importing))
            return FALSE;
    }
    return TRUE;
}

/* NULL if there is no such module. */
static BwFile *
add_module(Importing *importing, const char *href)
{
    BwFile *file = g_hash_table_lookup(importing->known, href);

    if (file)
        return file;

    g_autoptr(BwDocument) document = bw_module_open(importing->unit, href);
    file = document ? add_file(importing, document) : NULL;
    if (file)
        g_hash_table_insert(importing->known, g_strdup(href), file);
    return file;
}

/* `spot` is NULL for a file that the user has named. */
static BwFile *
open_file(Importing *importing, const BwSpot *spot, const char *href, const char *path,
          Expected expected)
{
    g_autofree char *real = bw_real_path(path);
    gpointer known;
    guint first;

    if (is_overfull(importing))
        return NULL;
    if (spot && g_ptr_array_find_with_equal_func(importing->open, real, g_str_equal, &first)) {
        report_cycle(importing, spot, first, expected);
        return NULL;
    }
    if (g_hash_table_lookup_extended(importing->known, real, NULL, &known))
        return known;
    if (spot && importing->open->len >= BW_MAX_DEPTH) {
        bw_error_at(spot, 0, "too-deep", _("Imports nest more than %d deep"), BW_MAX_DEPTH);
        return NULL;
    }

    const BwLoader *loader = &importing->loader;
    BwDocument *lent = loader->find ? loader->find(real, loader->user) : NULL;
    GBytes *bytes = !lent && loader->read ? loader->read(real, loader->user) : NULL;
    if (spot && !lent && !bytes && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        report_missing(spot, href, path, expected);
        return NULL;
    }

    BwDiagnostics *diagnostics = importing->unit->diagnostics;
    g_autoptr(BwDocument) document = lent    ? bw_document_ref(lent)
                                     : bytes ? bw_document_from_bytes(path, bytes, diagnostics)
                                             : bw_document_load(path, diagnostics);
    BwFile *file = document ? add_file(importing, document) : NULL;
    g_hash_table_insert(importing->known, g_steal_pointer(&real), file);
    return file;
}

static BwFile *
follow(Importing *importing, const BwSpot *outer, const char *attribute, Expected expected)
{
    const char *href = bw_require_attribute(outer, attribute);
    const BwSpot spot = bw_spot_at(outer, outer->element, attribute);

    if (!href)
        return NULL;
    if (expected == AS_SOURCE && g_str_has_prefix(href, BW_MODULE_PREFIX)) {
        BwFile *module = add_module(importing, href);

        if (!module)
            bw_suggest_module(
                bw_error_at(&spot, 0, "missing-import", _("There is no module “%s”"), href), href);
        return module;
    }

    g_autofree char *path = resolve_href(&spot, href);
    g_ptr_array_add(importing->links, (gpointer)spot.element);

    BwFile *file = open_file(importing, &spot, href, path, expected);
    g_ptr_array_set_size(importing->links, (gint)importing->links->len - 1);
    if (file && expected == AS_BRICK && !file->is_brick)
        bw_diagnostic_hint(bw_error_at(&spot, 0, "wrong-root", _("“%s” is not a brick"), href),
                           _("A source file comes in by <import>"));
    else if (file && expected == AS_SOURCE && file->is_brick)
        bw_diagnostic_hint(
            bw_error_at(&spot, 0, "wrong-root", _("“%s” is a brick, and cannot be imported"), href),
            _("Another brick can have <uses href=\"%s\"/>"), href);
    else if (file) {
        g_hash_table_insert(importing->unit->linked_files, (gpointer)spot.element, file);
        return file;
    }
    return NULL;
}

BwFile *
bw_linked_file(const BwUnit *unit, const BwElement *element)
{
    return g_hash_table_lookup(unit->linked_files, element);
}

gboolean
bw_document_is_brick(const BwDocument *document)
{
    return g_str_equal(bw_document_root(document)->name, "brick");
}

static gboolean
check_root(const BwSpot *spot)
{
    if (!spot->file->is_brick && !g_str_equal(spot->element->name, "brickwork")) {
        bw_diagnostic_hint(bw_error_at(spot, 0, "wrong-root",
                                       _("This is not a Brickwork file: its root is <%s>"),
                                       spot->element->name),
                           _("A source file starts with <brickwork format=\"1\">"));
        return FALSE;
    }

    const BwSpot format = bw_spot_at(spot, spot->element, "format");
    const char *version = bw_require_attribute(spot, "format");
    if (version && !g_str_equal(version, "1")) {
        bw_error_at(&format, 0, "wrong-format",
                    _("The file has format “%s”, and this version of Brickwork reads format 1"),
                    version);
        return FALSE;
    }
    bw_check_attributes(spot,
                        spot->file->is_brick ? "format layer name doc" : "format main doc library");
    spot->file->is_library = bw_read_flag(spot, "library");
    return TRUE;
}

static BwDocument *
adopt(BwUnit *unit, BwDocument *source)
{
    BwDocument *document = bw_import_recognizes(source)
                               ? bw_import_convert(&source, 1, unit->diagnostics)
                               : bw_document_ref(source);

    g_ptr_array_add(unit->documents, bw_document_ref(source));
    if (!bw_document_is_module(source))
        g_ptr_array_add(unit->paths, (gpointer)bw_document_path(source));
    if (!document)
        return NULL;
    g_ptr_array_add(unit->documents, document);
    BW_EACH(BwDocument, other, bw_document_sources(document)) {
        if (other != source)
            g_ptr_array_add(unit->paths, (gpointer)bw_document_path(other));
    }
    return document;
}

/* `list` and `imported` may be NULL. */
static void
see_through(BwFile *file, GPtrArray *list, BwFile *imported)
{
    GHashTableIter seen;
    gpointer other;

    if (!imported)
        return;
    if (list)
        g_ptr_array_add(list, imported);
    g_hash_table_iter_init(&seen, imported->sees);
    while (g_hash_table_iter_next(&seen, &other, NULL))
        g_hash_table_add(file->sees, other);
}

static void
follow_links(Importing *importing, BwFile *file)
{
    const BwElement *root = bw_document_root(file->document);

    if (file->is_brick)
        see_through(file, file->imports, add_module(importing, BW_MODULE_PREFIX "scene"));
    for (guint i = 0; i < root->child_count; i++) {
        const BwSpot spot = { .unit = importing->unit, .file = file, .element = root->children[i] };
        const gboolean uses = file->is_brick && g_str_equal(spot.element->name, "uses");

        if ((!uses && !g_str_equal(spot.element->name, "import")) ||
            bw_element_is_disabled(spot.element))
            continue;
        bw_check_attributes(&spot, "href");
        bw_check_no_children(&spot);
        see_through(file, file->imports,
                    follow(importing, &spot, "href", uses ? AS_BRICK : AS_SOURCE));
    }
}

static BwFile *
add_file(Importing *importing, BwDocument *document)
{
    BwUnit *unit = importing->unit;
    BwFile *file = bw_unit_new0(unit, BwFile, 1);

    if (!(file->document = adopt(unit, document)))
        return NULL;
    file->is_module = bw_document_is_module(document);
    file->is_brick = bw_document_is_brick(file->document);

    const BwSpot root = { .unit = unit, .file = file, .element = bw_document_root(file->document) };
    if (!check_root(&root) || !take_stock(importing, &root))
        return NULL;

    file->imports = bw_unit_array(unit);
    file->sees = bw_unit_table(unit, FALSE);
    file->ids = bw_unit_table(unit, TRUE);
    g_hash_table_add(file->sees, file);
    g_ptr_array_add(importing->open, bw_real_path(bw_document_path(document)));
    follow_links(importing, file);
    g_ptr_array_remove_index(importing->open, importing->open->len - 1);
    file->index = unit->files->len;
    g_ptr_array_add(unit->files, file);
    return file;
}

static void
add_dynamic_brick(Importing *importing, const char *path)
{
    const BwFile *file = open_file(importing, NULL, path, path, AS_BRICK);

    if (file && !file->is_brick)
        bw_diagnose_file(importing->unit->diagnostics, "wrong-root", path,
                         _("This is a source file, and not a brick"));
}

/* What the tests of a brick need: a tree to stand in the level, and the bricks that they switch. */
static void
add_test_files(Importing *importing, BwFile *main)
{
    const BwElement *root = bw_document_root(main->document);

    for (guint i = 0; i < root->child_count; i++) {
        const BwElement *test = root->children[i];

        if (!g_str_equal(test->name, "test") || bw_element_is_disabled(test))
            continue;
        see_through(main, NULL, add_module(importing, BW_MODULE_PREFIX "onlooker"));
        for (guint k = 0; k < test->child_count; k++) {
            const BwSpot step = { .unit = importing->unit,
                                  .file = main,
                                  .element = test->children[k] };

            if (g_str_equal(step.element->name, "switch") && !bw_element_is_disabled(step.element))
                follow(importing, &step, "brick", AS_BRICK);
        }
    }
}

BwFile *
bw_add_files(BwUnit *unit, BwDocument *document, const char *const *with, BwLoader loader)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) open = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) links = g_ptr_array_new();
    Importing importing = { unit, known, open, links, loader, 0, 0 };
    BwFile *main = add_file(&importing, document);

    g_hash_table_insert(known, bw_real_path(bw_document_path(document)), main);
    unit->first_dynamic = unit->files->len;
    for (; main && with && *with; with++)
        add_dynamic_brick(&importing, *with);
    unit->first_reserve = unit->files->len;
    if (main && main->is_brick)
        add_test_files(&importing, main);
    unit->is_overfull = is_overfull(&importing);
    return unit->is_overfull ? NULL : main;
}
