#include "export/scenery.h"
#include "run/loaded.h"

#include <brickwork/compiler.h>
#include <core/memory.h>
#include <libintl.h>
#include <libxml/parser.h>

struct bw_compilation {
    GBytes *bytecode;    /* NULL after errors. */
    GArray *diagnostics; /* bw_diagnostic */
    GPtrArray *files;    /* char * */
    GStringChunk *strings;
};

/* The linker takes this in the place of export/issues.c, which would bring Assimp, GdkPixbuf and
   Pango into a game's tool for the sake of two warnings. */
void
bw_check_assets(BwUnit *unit G_GNUC_UNUSED, const BwComposition *scene G_GNUC_UNUSED)
{
}

static gpointer
set_up(gpointer unused G_GNUC_UNUSED)
{
    /* The first call must not race with another. */
    xmlInitParser();
    bindtextdomain(GETTEXT_PACKAGE, BW_LOCALEDIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    return NULL;
}

/* NULL if a source lacks its path or its bytes. */
static GHashTable *
index_sources(const bw_compile_def *def)
{
    g_autoptr(GHashTable) texts =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);

    for (size_t i = 0; i < def->source_count; i++) {
        const bw_source *source = def->sources ? &def->sources[i] : NULL;

        if (!source || !source->path || (!source->bytes && source->size > 0))
            return NULL;
        g_hash_table_insert(texts, bw_real_path(source->path),
                            g_bytes_new_static(source->bytes, source->size));
    }
    return g_steal_pointer(&texts);
}

static GStrv
null_if_empty(const char *const *paths)
{
    return paths && *paths ? (GStrv)paths : NULL;
}

static const char *
keep(bw_compilation *self, const char *text)
{
    return g_string_chunk_insert_const(self->strings, text ? text : "");
}

/* Copies, so that the documents can go. */
static void
keep_diagnostics(bw_compilation *self, BwDiagnostics *diagnostics)
{
    const BwDiagnostic *found;

    bw_diagnostics_sort(diagnostics);
    for (guint i = 0; (found = bw_diagnostics_get(diagnostics, i)); i++) {
        const bw_diagnostic copy = {
            .severity =
                found->severity == BW_SEVERITY_ERROR ? BW_DIAGNOSTIC_ERROR : BW_DIAGNOSTIC_WARNING,
            .file = keep(self, found->path),
            .line = found->line,
            .column = found->column,
            .code = found->code,
            .message = keep(self, found->message),
            .hint = keep(self, found->hint),
            .node = keep(self, found->element ? bw_element_get(found->element, "_id") : NULL),
        };

        g_array_append_val(self->diagnostics, copy);
    }
}

static void
keep_files(bw_compilation *self, const GPtrArray *paths, GHashTable *seen)
{
    BW_EACH(char, path, paths) {
        g_autofree char *real = bw_real_path(path);
        gpointer kept = (gpointer)keep(self, real);

        if (g_hash_table_add(seen, kept))
            g_ptr_array_add(self->files, kept);
    }
}

bw_result
bw_compile(const bw_compile_def *def, bw_compilation **out)
{
    static GOnce once = G_ONCE_INIT;
    bw_compile_def ours = { 0 };

    *out = NULL;
    if (!bw_adopt_definition(&ours, sizeof ours, def, offsetof(bw_compile_def, sources)) ||
        !ours.path)
        return BW_ERROR_ARGUMENT;

    g_autoptr(GHashTable) texts = index_sources(&ours);
    if (!texts)
        return BW_ERROR_ARGUMENT;
    g_once(&once, set_up, NULL);

    const BwLoadRequest request = {
        .path = ours.path,
        .with = null_if_empty(ours.with),
        .base = null_if_empty(ours.base),
        .flags = ours.no_optimize ? BW_COMPILE_PLAIN : BW_COMPILE_DEFAULT,
        .source_only = TRUE,
        .texts = texts,
    };
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwLoaded) loaded = bw_loaded_new(&request, diagnostics);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    bw_compilation *self = g_new(bw_compilation, 1);

    *self = (bw_compilation){
        .bytecode = loaded->program ? g_bytes_ref(loaded->bytecode) : NULL,
        .diagnostics = g_array_new(FALSE, FALSE, sizeof(bw_diagnostic)),
        .files = g_ptr_array_new(),
        .strings = g_string_chunk_new(1024),
    };
    keep_diagnostics(self, diagnostics);
    keep_files(self, loaded->paths, seen);
    if (loaded->unit)
        keep_files(self, bw_unit_paths(loaded->unit), seen);
    *out = self;
    return self->bytecode ? BW_OK : BW_ERROR_FORMAT;
}

void
bw_compilation_destroy(bw_compilation *compilation)
{
    if (!compilation)
        return;
    g_clear_pointer(&compilation->bytecode, g_bytes_unref);
    g_array_unref(compilation->diagnostics);
    g_ptr_array_unref(compilation->files);
    g_string_chunk_free(compilation->strings);
    g_free(compilation);
}

const void *
bw_compilation_bytecode(const bw_compilation *compilation, size_t *size)
{
    GBytes *bytecode = compilation ? compilation->bytecode : NULL;

    *size = bytecode ? g_bytes_get_size(bytecode) : 0;
    return bytecode ? g_bytes_get_data(bytecode, NULL) : NULL;
}

const bw_diagnostic *
bw_compilation_diagnostic(const bw_compilation *compilation, uint32_t index)
{
    return compilation && index < compilation->diagnostics->len
               ? &g_array_index(compilation->diagnostics, bw_diagnostic, index)
               : NULL;
}

const char *
bw_compilation_file(const bw_compilation *compilation, uint32_t index)
{
    return compilation && index < compilation->files->len ? compilation->files->pdata[index] : NULL;
}
