#include "bricks/encode.h"
#include "cli.h"

static BwUnit *
check(BwDocument *document, GStrv with, gboolean needs_brick, BwDiagnostics *diagnostics)
{
    const BwElement *root = document ? bw_document_root(document) : NULL;
    const gboolean refused = root && needs_brick && !bw_document_is_brick(document);

    if (refused)
        bw_diagnostic_hint(bw_diagnose(diagnostics, BW_SEVERITY_ERROR, "wrong-root", root,
                                       bw_element_place(root),
                                       _("This is not a brick: its root is <%s>"), root->name),
                           _("A brick starts with <brick format=\"1\" layer=\"mission\">"));
    return bw_unit_new_with_bricks(refused ? NULL : document, (const char *const *)with,
                                   (BwLoader){ 0 }, diagnostics);
}

BwUnit *
bw_cli_load_bricks(const char *path, GStrv with, BwDiagnostics *diagnostics)
{
    g_autoptr(BwDocument) document = bw_document_load(path, diagnostics);

    return check(document, with, TRUE, diagnostics);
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
compile_source(BwLoaded *loaded, BwDocument *document, GStrv with, GStrv base, BwCompileFlags flags,
               BwDiagnostics *diagnostics)
{
    loaded->unit = check(document, with, with || base, diagnostics);
    for (; base && *base; base++)
        leave_out(loaded->unit, *base, diagnostics);
    return bw_unit_compile(loaded->unit, flags, diagnostics);
}

static void
verify(BwLoaded *loaded, const char *path, BwDiagnostics *diagnostics)
{
    gsize size = 0;
    const void *data = g_bytes_get_data(loaded->bytecode, &size);
    bw_error error = { { 0 } };

    if (bw_program_load(data, size, NULL, &loaded->program, &error) != BW_OK)
        bw_diagnose_file(diagnostics, "bad-bytecode", path, _("The bytecode cannot be loaded: %s"),
                         error.text);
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
bw_cli_load_level(const char *path, GStrv with, GStrv base, BwCompileFlags flags,
                  gboolean source_only)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwLoaded) loaded = g_new0(BwLoaded, 1);
    g_autoptr(GBytes) bytes = bw_read_file(path, diagnostics);

    if (bytes && !source_only && is_bytecode(path, bytes)) {
        loaded->bytecode = g_bytes_ref(bytes);
    } else if (bytes) {
        g_autoptr(BwDocument) document = bw_document_from_bytes(path, bytes, diagnostics);

        loaded->bytecode = compile_source(loaded, document, with, base, flags, diagnostics);
    }
    if (loaded->bytecode)
        verify(loaded, path, diagnostics);
    return bw_cli_report(diagnostics) && loaded->program ? g_steal_pointer(&loaded) : NULL;
}

BwLoaded *
bw_cli_load(const char *path, BwCompileFlags flags)
{
    return bw_cli_load_level(path, NULL, NULL, flags, FALSE);
}

BwLoaded *
bw_cli_load_source(const char *path, BwCompileFlags flags)
{
    return bw_cli_load_level(path, NULL, NULL, flags, TRUE);
}

void
bw_loaded_free(BwLoaded *loaded)
{
    if (!loaded)
        return;
    bw_program_release(loaded->program);
    g_clear_pointer(&loaded->bytecode, g_bytes_unref);
    g_clear_pointer(&loaded->unit, bw_unit_free);
    g_free(loaded);
}
