#include "model/bw-draft.h"

#include "check/warnings/warnings.h"
#include "import/import.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define EMPTY_FILE "<brickwork format=\"1\">\n  <tree name=\"Main\"/>\n</brickwork>\n"
#define EMPTY_BRICK "<brick format=\"1\" layer=\"mission\"/>\n"

struct _BwDraft {
    GObject parent_instance;

    char *path;
    char *converted_from;
    BwDiagnostics *conversion_notes;
    BwDocument *saved; /* What is on disk, or what the draft started as. May be NULL. */
    char *base;
    BwLoader loader;
    GStrv dynamic_bricks;
    BwHistory *history;

    BwDocument *document;
    BwUnit *unit;
    BwDiagnostics *diagnostics;
    BwDiagnostics *warnings;
    GHashTable *pardoned; /* Messages of warnings that other files answer. */
    GPtrArray *problems;
    const BwElement *selection;
    const BwElement *tree;
};

enum {
    CHANGED,
    SELECTION_CHANGED,
    REFUSED,
    SIGNAL_COUNT
};
static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(BwDraft, bw_draft, G_TYPE_OBJECT)

static void
bw_draft_finalize(GObject *object)
{
    BwDraft *self = BW_DRAFT(object);

    g_free(self->path);
    g_free(self->converted_from);
    g_free(self->base);
    g_strfreev(self->dynamic_bricks);
    g_ptr_array_unref(self->problems);
    g_hash_table_unref(self->pardoned);
    g_clear_pointer(&self->warnings, bw_diagnostics_free);
    g_clear_pointer(&self->conversion_notes, bw_diagnostics_free);
    g_clear_pointer(&self->diagnostics, bw_diagnostics_free);
    g_clear_pointer(&self->unit, bw_unit_free);
    g_clear_pointer(&self->document, bw_document_unref);
    g_clear_pointer(&self->saved, bw_document_unref);
    bw_history_free(self->history);
    G_OBJECT_CLASS(bw_draft_parent_class)->finalize(object);
}

static void
bw_draft_class_init(BwDraftClass *class)
{
    G_OBJECT_CLASS(class)->finalize = bw_draft_finalize;
    signals[CHANGED] = g_signal_new("changed", BW_TYPE_DRAFT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 0);
    signals[SELECTION_CHANGED] = g_signal_new("selection-changed", BW_TYPE_DRAFT, G_SIGNAL_RUN_LAST,
                                              0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    signals[REFUSED] = g_signal_new("refused", BW_TYPE_DRAFT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
bw_draft_init(BwDraft *self)
{
    self->base = g_strdup("");
    self->history = bw_history_new();
    self->problems = g_ptr_array_new();
    self->pardoned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* The tree of that name, or else the main tree, or else the first. */
static const BwElement *
find_tree(BwDraft *self, const char *name)
{
    const BwElement *root = bw_document_root(self->document);
    const BwDeclaration *main_tree = bw_unit_main_tree(self->unit);
    const BwElement *found = NULL;

    for (guint i = 0; i < root->child_count; i++) {
        const BwElement *child = root->children[i];

        if (!bw_element_is_tree(child))
            continue;
        if (name && g_strcmp0(bw_element_get(child, "name"), name) == 0)
            return child;
        if (!found || (main_tree && main_tree->element == child))
            found = child;
    }
    return found;
}

static void
set_selection(BwDraft *self, const BwElement *element)
{
    while (element && element->parent && element->parent->parent &&
           !bw_element_is_in_graph(element))
        element = element->parent;
    if (bw_element_tree(element))
        self->tree = bw_element_tree(element);
    self->selection = element && element->parent ? element : self->tree;
}

static void
add_problems(BwDraft *self, const BwDiagnostics *diagnostics)
{
    for (guint i = 0; diagnostics && i < bw_diagnostics_count(diagnostics); i++)
        g_ptr_array_add(self->problems, (gpointer)bw_diagnostics_get(diagnostics, i));
}

static void
list_problems(BwDraft *self)
{
    g_ptr_array_set_size(self->problems, 0);
    add_problems(self, self->diagnostics);
    for (guint i = 0; i < bw_diagnostics_count(self->warnings); i++) {
        const BwDiagnostic *warning = bw_diagnostics_get(self->warnings, i);

        if (!g_hash_table_contains(self->pardoned, warning->message))
            g_ptr_array_add(self->problems, (gpointer)warning);
    }
    add_problems(self, self->conversion_notes);
}

/* Takes `document`. */
static void
set_document(BwDraft *self, BwDocument *document, const BwAddress *selection)
{
    /* Views still point into these until they have heard of the change. */
    G_GNUC_UNUSED g_autoptr(BwDocument) old_document = self->document;
    G_GNUC_UNUSED g_autoptr(BwUnit) old_unit = self->unit;
    G_GNUC_UNUSED g_autoptr(BwDiagnostics) old_diagnostics = self->diagnostics;
    G_GNUC_UNUSED g_autoptr(BwDiagnostics) old_warnings = self->warnings;

    self->document = document;
    self->diagnostics = bw_diagnostics_new();
    self->unit = bw_unit_new_with_bricks(document, (const char *const *)self->dynamic_bricks,
                                         self->loader, self->diagnostics);
    self->warnings = bw_diagnostics_new();
    bw_warn(&self->unit, 1, self->warnings);
    bw_diagnostics_sort(self->warnings);
    list_problems(self);

    self->tree = find_tree(self, self->tree ? bw_element_get(self->tree, "name") : NULL);
    set_selection(self, bw_address_find(selection, document));
    g_signal_emit(self, signals[CHANGED], 0);
    g_signal_emit(self, signals[SELECTION_CHANGED], 0);
}

/* Takes `document`. */
static void
start(BwDraft *self, BwDocument *document)
{
    self->saved = bw_document_ref(document);
    set_document(self, document, &(BwAddress){ 0 });
}

BwDraft *
bw_draft_new(const char *path)
{
    BwDraft *self = g_object_new(BW_TYPE_DRAFT, NULL);
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    const char *text = path && g_str_has_suffix(path, ".brick.xml") ? EMPTY_BRICK : EMPTY_FILE;

    self->path = g_strdup(path);
    start(self, bw_document_from_text(path ? path : "untitled.xml", text, diagnostics));
    return self;
}

static void
set_first_error(GError **error, const BwDiagnostics *diagnostics)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < bw_diagnostics_count(diagnostics) && text->len == 0; i++) {
        const BwDiagnostic *problem = bw_diagnostics_get(diagnostics, i);

        if (problem->severity != BW_SEVERITY_ERROR)
            continue;
        if (problem->line > 0)
            g_string_printf(text, _("Line %u, column %u: %s"), problem->line, problem->column,
                            problem->message);
        else
            g_string_assign(text, problem->message);
        if (problem->hint)
            g_string_append_printf(text, "\n%s", problem->hint);
    }
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, text->str);
}

static gboolean
is_ours(const BwDocument *document)
{
    return g_str_equal(bw_document_root(document)->name, "brickwork") ||
           bw_document_is_brick(document);
}

/* `bytes` may be NULL. */
static char *
checksum(GBytes *bytes)
{
    return bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, bytes) : g_strdup("");
}

static void
set_base(BwDraft *self, char *base)
{
    g_free(self->base);
    self->base = base;
}

BwDraft *
bw_draft_open(const char *path, GError **error)
{
    return bw_draft_open_with_loader(path, (BwLoader){ 0 }, error);
}

BwDraft *
bw_draft_open_with_loader(const char *path, BwLoader loader, GError **error)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(GBytes) bytes = bw_read_file(path, diagnostics);
    g_autoptr(BwDocument) document =
        bytes ? bw_document_from_bytes(path, bytes, diagnostics) : NULL;
    gboolean foreign = document && bw_import_recognizes(document);

    if (foreign) {
        g_autoptr(BwDocument) source = g_steal_pointer(&document);
        document = bw_import_convert(&source, 1, diagnostics);
    }
    if (!document) {
        set_first_error(error, diagnostics);
        return NULL;
    }
    if (!is_ours(document)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                            _("This is neither a Brickwork file nor a BehaviorTree.CPP file"));
        return NULL;
    }

    BwDraft *self = g_object_new(BW_TYPE_DRAFT, NULL);
    if (foreign) {
        self->converted_from = g_strdup(path);
        bw_diagnostics_sort(diagnostics);
        self->conversion_notes = g_steal_pointer(&diagnostics);
    } else {
        self->path = g_strdup(path);
        set_base(self, checksum(bytes));
    }
    self->loader = loader;
    start(self, g_steal_pointer(&document));
    return self;
}

void
bw_draft_set_loader(BwDraft *self, BwLoader loader)
{
    self->loader = loader;
}

BwLoader
bw_draft_get_loader(BwDraft *self)
{
    return self->loader;
}

static guint
hash_warning(gconstpointer data)
{
    const BwDiagnostic *warning = data;

    return g_direct_hash(warning->element) ^ g_str_hash(warning->message);
}

static gboolean
is_same_warning(gconstpointer a, gconstpointer b)
{
    const BwDiagnostic *one = a, *other = b;

    return one->element == other->element && g_str_equal(one->message, other->message);
}

static GHashTable *
warning_set_new(const BwDiagnostics *list)
{
    GHashTable *set = g_hash_table_new(hash_warning, is_same_warning);

    for (guint i = 0; i < bw_diagnostics_count(list); i++)
        g_hash_table_add(set, (gpointer)bw_diagnostics_get(list, i));
    return set;
}

void
bw_draft_confirm_warnings(BwDraft *self, const BwDiagnostics *warnings)
{
    g_autoptr(GPtrArray) before = g_ptr_array_copy(self->problems, NULL, NULL);
    g_autoptr(GHashTable) known = warning_set_new(self->warnings);
    g_autoptr(GHashTable) unconfirmed = warning_set_new(self->warnings);
    GHashTableIter each;
    gpointer warning;

    for (guint i = 0; i < bw_diagnostics_count(warnings); i++) {
        const BwDiagnostic *other = bw_diagnostics_get(warnings, i);

        g_hash_table_remove(unconfirmed, other);
        if (other->place.document == self->document && g_hash_table_add(known, (gpointer)other))
            bw_diagnose(self->warnings, other->severity, other->code, other->element, other->place,
                        "%s", other->message)
                ->hint = g_strdup(other->hint);
    }
    g_hash_table_remove_all(self->pardoned);
    g_hash_table_iter_init(&each, unconfirmed);
    while (g_hash_table_iter_next(&each, &warning, NULL))
        g_hash_table_add(self->pardoned, g_strdup(((BwDiagnostic *)warning)->message));
    list_problems(self);
    if (before->len == self->problems->len &&
        (before->len == 0 ||
         memcmp(before->pdata, self->problems->pdata, before->len * sizeof(gpointer)) == 0))
        return;
    g_signal_emit(self, signals[CHANGED], 0);
    g_signal_emit(self, signals[SELECTION_CHANGED], 0);
}

void
bw_draft_check(BwDraft *self)
{
    BwAddress selection = bw_address_of(self->selection);

    set_document(self, bw_document_ref(self->document), &selection);
}

void
bw_draft_set_dynamic_bricks(BwDraft *self, const char *const *paths)
{
    g_strfreev(self->dynamic_bricks);
    self->dynamic_bricks = g_strdupv((GStrv)paths);
    bw_draft_check(self);
}

const char *
bw_draft_get_source(BwDraft *self)
{
    return self->path ? self->path : self->converted_from;
}

const char *
bw_draft_get_path(BwDraft *self)
{
    return self->path;
}

const char *
bw_draft_get_converted_from(BwDraft *self)
{
    return self->converted_from;
}

char *
bw_draft_dup_name(BwDraft *self)
{
    if (self->path)
        return g_filename_display_basename(self->path);
    if (!self->converted_from)
        return g_strconcat(_("Untitled"), ".xml", NULL);

    g_autofree char *stem = g_filename_display_basename(self->converted_from);
    char *dot = strrchr(stem, '.');
    if (dot)
        *dot = '\0';
    return g_strconcat(stem, ".brickwork.xml", NULL);
}

gboolean
bw_draft_is_modified(BwDraft *self)
{
    return !self->saved || !bw_document_same_text(self->document, self->saved);
}

static gboolean
is_foreign_file(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return FALSE;

    g_autoptr(BwDiagnostics) ignored = bw_diagnostics_new();
    g_autoptr(BwDocument) document = bw_document_load(path, ignored);
    return document && bw_import_recognizes(document);
}

/* The system would let root write it, and would let anyone replace it. */
static gboolean
is_read_only(const char *path)
{
    GStatBuf status;

    return g_stat(path, &status) == 0 && (status.st_mode & 0222) == 0;
}

gboolean
bw_draft_save(BwDraft *self, const char *path, GError **error)
{
    if (is_read_only(path)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_READ_ONLY, _("The file is read-only."));
        return FALSE;
    }
    if (is_foreign_file(path)) {
        g_set_error_literal(
            error, G_IO_ERROR, G_IO_ERROR_EXISTS,
            _("That is a BehaviorTree.CPP file, which is never overwritten. Choose another name."));
        return FALSE;
    }

    g_autoptr(BwCommand) relocation = bw_command_new_relocate(self->document, path);
    g_autoptr(GBytes) bytes = bw_document_to_bytes(relocation->after, error);
    if (!bytes)
        return FALSE;

    /* Read back first: imports go by the new path, and what cannot be read is never written. */
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwDocument) document = bw_document_from_bytes(path, bytes, diagnostics);
    if (!document) {
        set_first_error(error, diagnostics);
        return FALSE;
    }
    if (!bw_replace_file(path, bytes, error))
        return FALSE;

    G_GNUC_UNUSED g_autofree char *old_path = self->path;
    G_GNUC_UNUSED g_autoptr(BwDiagnostics) old_notes = g_steal_pointer(&self->conversion_notes);
    BwAddress selection = bw_address_of(self->selection);
    self->path = g_strdup(path);
    g_clear_pointer(&self->converted_from, g_free);
    set_base(self, checksum(bytes));
    g_clear_pointer(&self->saved, bw_document_unref);
    self->saved = bw_document_ref(document);
    if (!bw_document_same_text(relocation->before, relocation->after))
        bw_history_record(self->history, relocation, &selection);
    bw_history_seal(self->history);
    set_document(self, g_steal_pointer(&document), &selection);
    return TRUE;
}

const char *
bw_draft_get_base(BwDraft *self)
{
    return self->base;
}

static GBytes *
read_own_file(BwDraft *self, BwDiagnostics *diagnostics)
{
    /* Reading a pipe again would wait for ever. */
    if (g_file_test(self->path, G_FILE_TEST_EXISTS) &&
        !g_file_test(self->path, G_FILE_TEST_IS_REGULAR))
        return NULL;
    return bw_read_file(self->path, diagnostics);
}

static char *
checksum_on_disk(BwDraft *self)
{
    g_autoptr(BwDiagnostics) ignored = bw_diagnostics_new();
    g_autoptr(GBytes) bytes = self->path ? read_own_file(self, ignored) : NULL;

    return checksum(bytes);
}

gboolean
bw_draft_is_outdated(BwDraft *self)
{
    g_autofree char *now = checksum_on_disk(self);

    return self->path && !g_str_equal(now, self->base);
}

void
bw_draft_overrule_disk(BwDraft *self)
{
    set_base(self, checksum_on_disk(self));
    g_clear_pointer(&self->saved, bw_document_unref);
    bw_draft_check(self);
}

static BwDocument *
parse_own(BwDraft *self, GBytes *bytes, BwDiagnostics *diagnostics, GError **error)
{
    g_autoptr(BwDocument) document =
        bytes ? bw_document_from_bytes(bw_document_path(self->document), bytes, diagnostics) : NULL;

    if (!document)
        set_first_error(error, diagnostics);
    else if (!is_ours(document))
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                            _("It is no longer a Brickwork file"));
    else
        return g_steal_pointer(&document);
    return NULL;
}

/* Takes `document`. */
static void
replace_document(BwDraft *self, BwDocument *document)
{
    BwAddress selection = bw_address_of(self->selection);
    BwCommand command = { .before = self->document, .after = document, .focus = selection };

    if (!bw_document_same_text(self->document, document))
        bw_history_record(self->history, &command, &selection);
    set_document(self, document, &selection);
}

gboolean
bw_draft_reload(BwDraft *self, GError **error)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(GBytes) bytes = read_own_file(self, diagnostics);
    BwDocument *document = parse_own(self, bytes, diagnostics, error);

    if (!document)
        return FALSE;
    set_base(self, checksum(bytes));
    g_clear_pointer(&self->saved, bw_document_unref);
    self->saved = bw_document_ref(document);
    replace_document(self, document);
    return TRUE;
}

gboolean
bw_draft_restore(BwDraft *self, GBytes *bytes, const char *base, GError **error)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    BwDocument *document = parse_own(self, bytes, diagnostics, error);

    if (!document)
        return FALSE;
    if (!self->saved || !bw_document_same_text(document, self->saved))
        set_base(self, g_strdup(base));
    replace_document(self, document);
    return TRUE;
}

BwDocument *
bw_draft_get_document(BwDraft *self)
{
    return self->document;
}

BwUnit *
bw_draft_get_unit(BwDraft *self)
{
    return self->unit;
}

const GPtrArray *
bw_draft_get_problems(BwDraft *self)
{
    return self->problems;
}

gboolean
bw_draft_apply(BwDraft *self, BwCommand *command)
{
    g_autoptr(BwCommand) owned = command;

    g_assert(owned->before == self->document);
    if (owned->refusal) {
        g_signal_emit(self, signals[REFUSED], 0, owned->refusal);
        return FALSE;
    }
    if (bw_document_same_text(owned->before, owned->after))
        return TRUE;

    BwAddress selection = bw_address_of(self->selection);
    bw_history_record(self->history, owned, &selection);
    set_document(self, bw_document_ref(owned->after), &owned->focus);
    return TRUE;
}

gboolean
bw_draft_apply_linked(BwDraft *self, const BwCommand *command, guint link)
{
    BwAddress selection = bw_address_of(self->selection);

    if (bw_document_same_text(command->before, command->after))
        return FALSE;
    bw_history_seal(self->history);
    bw_history_record(self->history, command, &selection);
    bw_history_link(self->history, link);
    set_document(self, bw_document_ref(command->after), &command->focus);
    return TRUE;
}

guint
bw_draft_get_link(BwDraft *self, gboolean forward)
{
    return bw_history_get_link(self->history, forward);
}

BwStepTimes
bw_draft_get_step_times(BwDraft *self, gboolean forward)
{
    return bw_history_get_times(self->history, forward);
}

void
bw_draft_seal(BwDraft *self)
{
    bw_history_seal(self->history);
}

gboolean
bw_draft_can_undo(BwDraft *self)
{
    return bw_history_can_undo(self->history);
}

gboolean
bw_draft_can_redo(BwDraft *self)
{
    return bw_history_can_redo(self->history);
}

void
bw_draft_undo(BwDraft *self)
{
    BwAddress selection;

    if (bw_draft_can_undo(self))
        set_document(self, bw_history_undo(self->history, self->document, &selection), &selection);
}

void
bw_draft_redo(BwDraft *self)
{
    BwAddress selection;

    if (bw_draft_can_redo(self))
        set_document(self, bw_history_redo(self->history, self->document, &selection), &selection);
}

const BwElement *
bw_draft_get_selection(BwDraft *self)
{
    return self->selection;
}

void
bw_draft_select(BwDraft *self, const BwElement *element)
{
    const BwElement *old = self->selection;

    g_assert(!element || element->document == self->document);
    set_selection(self, element);
    if (self->selection != old) {
        bw_history_seal(self->history);
        g_signal_emit(self, signals[SELECTION_CHANGED], 0);
    }
}

const BwElement *
bw_draft_get_tree(BwDraft *self)
{
    return self->tree;
}
