#include "run/loaded.h"

#include "bricks/encode.h"
#include "language/vm-text.h"

#include <glib/gi18n-lib.h>

static BwUnit *
check(BwDocument *document, GStrv with, gboolean needs_brick, BwLoader loader,
      BwDiagnostics *diagnostics)
{
    const BwElement *root = document ? bw_document_root(document) : NULL;
    const gboolean refused = root && needs_brick && !bw_document_is_brick(document);

    if (refused)
        bw_diagnostic_hint(bw_diagnose(diagnostics, BW_SEVERITY_ERROR, "wrong-root", root,
                                       bw_element_place(root),
                                       _("This is not a brick: its root is <%s>"), root->name),
                           _("A brick starts with <brick format=\"1\" layer=\"mission\">"));
    return bw_unit_new_with_bricks(refused ? NULL : document, (const char *const *)with, loader,
                                   diagnostics);
}

BwUnit *
bw_unit_load_bricks(const char *path, GStrv with, BwDiagnostics *diagnostics)
{
    g_autoptr(BwDocument) document = bw_document_load(path, diagnostics);

    return check(document, with, TRUE, (BwLoader){ 0 }, diagnostics);
}

typedef struct {
    GPtrArray *paths;
    GHashTable *texts;
} Reading;

static GBytes *
note_and_lend(const char *real_path, gpointer data)
{
    const Reading *reading = data;

    g_ptr_array_add(reading->paths, g_strdup(real_path));
    return reading->texts ? g_hash_table_lookup(reading->texts, real_path) : NULL;
}

static GBytes *
read_main_file(const BwLoadRequest *request, BwDiagnostics *diagnostics)
{
    g_autofree char *real = request->texts ? bw_real_path(request->path) : NULL;
    GBytes *lent = real ? g_hash_table_lookup(request->texts, real) : NULL;

    return lent ? g_bytes_ref(lent) : bw_read_file(request->path, diagnostics);
}

static void
leave_out(BwUnit *unit, const char *path, BwDiagnostics *diagnostics)
{
    const BwComposition *scene = bw_unit_composition(unit);
    const BwBrick *base = scene ? bw_composition_find_brick(scene, path) : NULL;

    if (base)
        bw_unit_leave_out(unit, base);
    else if (scene)
        bw_diagnose_file(diagnostics, "missing-brick", path, _("%s does not use this brick"),
                         scene->main->path);
}

static GBytes *
compile_source(BwLoaded *loaded, BwDocument *document, const BwLoadRequest *request,
               BwDiagnostics *diagnostics)
{
    Reading reading = { loaded->paths, request->texts };

    loaded->unit = check(document, request->with, request->with || request->base,
                         (BwLoader){ .read = note_and_lend, .user = &reading }, diagnostics);
    for (char **base = request->base; base && *base; base++)
        leave_out(loaded->unit, *base, diagnostics);
    return bw_unit_compile(loaded->unit, request->flags, diagnostics);
}

static void
verify(BwLoaded *loaded, const char *path, BwDiagnostics *diagnostics)
{
    gsize size = 0;
    const void *data = g_bytes_get_data(loaded->bytecode, &size);
    bw_error error = { { 0 } };

    if (bw_program_load(data, size, NULL, &loaded->program, &error) != BW_OK)
        bw_diagnose_file(diagnostics, "bad-bytecode", path, _("The bytecode cannot be loaded: %s"),
                         bw_vm_error(error.text));
}

/* The name counts too, as the damage may be at the very start. */
static gboolean
is_bytecode(const char *path, GBytes *bytes)
{
    gsize size = 0;
    const void *data = g_bytes_get_data(bytes, &size);

    return bw_is_bytecode(data, size) || g_str_has_suffix(path, ".bwc");
}

BwLoaded *
bw_loaded_new(const BwLoadRequest *request, BwDiagnostics *diagnostics)
{
    const char *path = request->path;
    BwLoaded *loaded = g_new0(BwLoaded, 1);

    loaded->read_at = g_get_real_time();
    loaded->paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(loaded->paths, g_strdup(path));

    g_autoptr(GBytes) bytes = read_main_file(request, diagnostics);
    if (bytes && !request->source_only && is_bytecode(path, bytes)) {
        loaded->bytecode = g_bytes_ref(bytes);
    } else if (bytes) {
        g_autoptr(BwDocument) document =
            bw_document_take_bytes(path, g_steal_pointer(&bytes), diagnostics);

        loaded->bytecode = compile_source(loaded, document, request, diagnostics);
    }
    if (loaded->bytecode && bw_diagnostics_error_count(diagnostics) == 0)
        verify(loaded, path, diagnostics);
    return loaded;
}

void
bw_loaded_free(BwLoaded *loaded)
{
    if (!loaded)
        return;
    bw_program_release(loaded->program);
    g_clear_pointer(&loaded->bytecode, g_bytes_unref);
    g_clear_pointer(&loaded->unit, bw_unit_free);
    g_ptr_array_unref(loaded->paths);
    g_free(loaded);
}
