/* An XML file as its author wrote it: the text, and the place of every element and attribute.
   A document never changes; an edit (edit.h) makes a new one. */
#pragma once

#include <glib.h>

#define BW_MAX_FILE_BYTES ((gsize)256 * 1024 * 1024)
#define BW_MAX_DEPTH 200
#define BW_MAX_ELEMENTS 1000000
#define BW_MAX_ATTRIBUTES 10000 /* Of one element. */
#define BW_MAX_NAMES 250000     /* Different names of tags and attributes. */

#define BW_DOCUMENT_ERROR (bw_document_error_quark())
GQuark bw_document_error_quark(void);

typedef enum {
    BW_DOCUMENT_ERROR_EDIT,
    BW_DOCUMENT_ERROR_ENCODING,
} BwDocumentError;

typedef struct BwDocument BwDocument;
typedef struct BwDiagnostics BwDiagnostics;
typedef struct BwElement BwElement;

/* Offsets count bytes of the document's text, which is UTF-8 with the file's own line ends.
   A place with no document is nowhere. */
typedef struct {
    BwDocument *document;
    gsize offset;
} BwPlace;

typedef struct {
    const char *name;
    const char *value;            /* With entities replaced; not trimmed. */
    gsize start;                  /* Of the name. */
    gsize value_start, value_end; /* Inside the quotes. */
} BwAttribute;

struct BwElement {
    BwDocument *document;
    const char *name;
    BwElement *parent;
    BwElement **children;
    guint child_count;
    BwAttribute *attributes;
    guint attribute_count;
    const char *text; /* Its own character data, trimmed; NULL if there is none. */
    gsize start, end; /* From its "<" to past its last ">". */
    BwPlace origin;   /* Where a converted element came from, if it was converted. */
};

/* These report what is wrong with the file to `diagnostics`, and then return NULL. */
BwDocument *bw_document_load(const char *path, BwDiagnostics *diagnostics);
BwDocument *bw_document_from_bytes(const char *path, GBytes *bytes, BwDiagnostics *diagnostics);
BwDocument *bw_document_from_text(const char *path, const char *text, BwDiagnostics *diagnostics);
/* Takes the reference to `bytes`. If that is the only one, nothing is copied. */
BwDocument *bw_document_take_bytes(const char *path, GBytes *bytes, BwDiagnostics *diagnostics);
BwDocument *bw_document_ref(BwDocument *document);
void bw_document_unref(BwDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwDocument, bw_document_unref)

const char *bw_document_path(const BwDocument *document);
const char *bw_document_text(const BwDocument *document, gsize *length);
BwElement *bw_document_root(const BwDocument *document);
/* The file's bytes, in the encoding that it came in. */
GBytes *bw_document_to_bytes(const BwDocument *document, GError **error);

/* For converters, before they hand the document on. The element's document keeps the origin's
   alive, and lists it among its sources. */
void bw_element_set_origin(BwElement *element, BwPlace origin);
/* Notes a file that a converted document was made from. */
void bw_document_add_source(BwDocument *document, BwDocument *source);
/* The BwDocuments that a converted one was made from; empty for others. */
const GPtrArray *bw_document_sources(const BwDocument *document);

const BwAttribute *bw_element_attribute(const BwElement *element, const char *name);
/* The attribute's value, or NULL. */
const char *bw_element_get(const BwElement *element, const char *name);

/* Where to point a message. For a converted element both give its origin. `index` counts bytes
   of the attribute's value; -1 is its name. */
BwPlace bw_element_place(const BwElement *element);
BwPlace bw_attribute_place(const BwElement *element, const BwAttribute *attribute, gssize index);
/* Both count from 1; columns count characters. Quick, also on very long lines. */
void bw_place_locate(BwPlace place, guint *line, guint *column);

/* The bytes of a file or a pipe, up to BW_MAX_FILE_BYTES. Reports why not, and returns NULL. */
GBytes *bw_read_file(const char *path, BwDiagnostics *diagnostics);

/* The way from the folder of the file `from` to `to`, with slashes, as an href spells it. */
char *bw_relative_path(const char *from, const char *to);

/* Whether the bytes start as a .bwc file does. */
gboolean bw_is_bytecode(const void *bytes, gsize size);

/* Replaces the file in one step, through any symbolic link and keeping its permissions. On
   failure it stays as it was. */
gboolean bw_replace_file(const char *path, GBytes *bytes, GError **error);

/* The same in two steps, for files that change together: stage them all, then commit each. */
typedef struct BwStagedFile BwStagedFile;

BwStagedFile *bw_staged_file_new(const char *path, GBytes *bytes, GError **error);
gboolean bw_staged_file_commit(BwStagedFile *file, GError **error);
/* Leaves no trace of one that was not committed. */
void bw_staged_file_free(BwStagedFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwStagedFile, bw_staged_file_free)
