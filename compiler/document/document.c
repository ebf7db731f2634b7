#include "document/private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

GQuark
bw_document_error_quark(void)
{
    return g_quark_from_static_string("bw-document-error");
}

BwDocument *
bw_document_new_unparsed(const char *path, char *text, gsize length, BwEncoding encoding)
{
    static int serial;
    BwDocument *document = g_atomic_rc_box_new0(BwDocument);

    document->path = g_strdup(path);
    document->text = text;
    document->length = length;
    document->encoding = encoding;
    document->sources = g_ptr_array_new_with_free_func((GDestroyNotify)bw_document_unref);
    document->source_set = g_hash_table_new(NULL, NULL);
    document->serial = (guint)g_atomic_int_add(&serial, 1) + 1;
    return document;
}

static void
clear_document(gpointer data)
{
    BwDocument *document = data;

    g_free(document->path);
    g_free(document->text);
    g_free(document->elements);
    g_free(document->children);
    g_free(document->attributes);
    g_free(document->milestones);
    g_clear_pointer(&document->names, xmlDictFree);
    g_clear_pointer(&document->values, g_string_chunk_free);
    g_clear_pointer(&document->hunks, g_array_unref);
    g_clear_pointer(&document->ids, g_hash_table_unref);
    g_ptr_array_unref(document->sources);
    g_hash_table_unref(document->source_set);
}

BwDocument *
bw_document_ref(BwDocument *document)
{
    return g_atomic_rc_box_acquire(document);
}

void
bw_document_unref(BwDocument *document)
{
    if (document)
        g_atomic_rc_box_release_full(document, clear_document);
}

/* Takes `bytes`, which has a NUL after its `size`. */
static BwDocument *
read_bytes(const char *path, char *bytes, gsize size, BwDiagnostics *diagnostics)
{
    g_autoptr(BwDocument) document = bw_decode(path, bytes, size, diagnostics);

    if (!document || !bw_document_parse(document, diagnostics))
        return NULL;
    return g_steal_pointer(&document);
}

BwDocument *
bw_document_load(const char *path, BwDiagnostics *diagnostics)
{
    gsize size = 0;
    char *bytes = bw_read_terminated(path, &size, diagnostics);

    return bytes ? read_bytes(path, bytes, size, diagnostics) : NULL;
}

BwDocument *
bw_document_take_bytes(const char *path, GBytes *bytes, BwDiagnostics *diagnostics)
{
    gsize size = g_bytes_get_size(bytes);

    if (!bw_check_file_size(path, size, diagnostics)) {
        g_bytes_unref(bytes);
        return NULL;
    }

    char *data = g_bytes_unref_to_data(bytes, &size);
    data = g_realloc(data, size + 1);
    data[size] = '\0';
    return read_bytes(path, data, size, diagnostics);
}

BwDocument *
bw_document_from_bytes(const char *path, GBytes *bytes, BwDiagnostics *diagnostics)
{
    return bw_document_take_bytes(path, g_bytes_ref(bytes), diagnostics);
}

/* Takes `text`. */
static BwDocument *
read_text(const char *path, char *text, gsize length, BwEncoding encoding,
          BwDiagnostics *diagnostics)
{
    g_autoptr(BwDocument) document = bw_document_new_unparsed(path, text, length, encoding);

    if (!g_utf8_validate_len(text, length, NULL)) {
        bw_diagnose_file(diagnostics, "bad-encoding", path, _("The text is not valid UTF-8"));
        return NULL;
    }
    return bw_document_parse(document, diagnostics) ? g_steal_pointer(&document) : NULL;
}

BwDocument *
bw_document_from_text(const char *path, const char *text, BwDiagnostics *diagnostics)
{
    const gsize length = strlen(text);

    if (!bw_check_file_size(path, length, diagnostics))
        return NULL;
    return read_text(path, g_strdup(text), length, (BwEncoding){ 0 }, diagnostics);
}

BwDocument *
bw_document_revise(const BwDocument *document, GString *text, GError **error)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    const gsize length = text->len;
    g_autofree char *bytes = g_string_free(text, FALSE);
    BwDocument *next = NULL;

    /* Decoding may have made the text longer than its file. */
    if (length <= document->length || !error ||
        bw_check_file_size(document->path, length, diagnostics))
        next = read_text(document->path, g_steal_pointer(&bytes), length, document->encoding,
                         diagnostics);
    if (!next)
        g_set_error_literal(error, BW_DOCUMENT_ERROR, BW_DOCUMENT_ERROR_EDIT,
                            bw_diagnostics_get(diagnostics, 0)->message);
    return next;
}

const char *
bw_document_path(const BwDocument *document)
{
    return document->path;
}

const char *
bw_document_text(const BwDocument *document, gsize *length)
{
    if (length)
        *length = document->length;
    return document->text;
}

BwElement *
bw_document_root(const BwDocument *document)
{
    return document->elements;
}

GBytes *
bw_document_to_bytes(const BwDocument *document, GError **error)
{
    return bw_encode(document->text, document->length, document->encoding, error);
}

void
bw_element_set_origin(BwElement *element, BwPlace origin)
{
    element->origin = origin;
    if (origin.document)
        bw_document_add_source(element->document, origin.document);
}

void
bw_document_add_source(BwDocument *document, BwDocument *source)
{
    if (source != document && g_hash_table_add(document->source_set, source))
        g_ptr_array_add(document->sources, bw_document_ref(source));
}

const GPtrArray *
bw_document_sources(const BwDocument *document)
{
    return document->sources;
}

const BwAttribute *
bw_element_attribute(const BwElement *element, const char *name)
{
    for (guint i = 0; i < element->attribute_count; i++) {
        if (strcmp(element->attributes[i].name, name) == 0)
            return &element->attributes[i];
    }
    return NULL;
}

const char *
bw_element_get(const BwElement *element, const char *name)
{
    const BwAttribute *attribute = bw_element_attribute(element, name);

    return attribute ? attribute->value : NULL;
}
