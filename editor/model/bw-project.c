#include "model/bw-project.h"

#include "check/warnings/warnings.h"
#include "model/folder.h"

#include <glib/gi18n-lib.h>

/* Long enough for a run of keys, or for another program to finish writing. */
#define PAUSE_MS 120
/* A file may be opened from a home folder, and the window must not wait for all of that. */
#define MAX_NAMES 20000
#define MAX_FOLDERS 500

typedef struct {
    BwDraft *draft;
    char *real; /* Of the file that it saves to, or NULL. */
    gboolean held, stale;
} Member;

struct _BwProject {
    GObject parent_instance;

    char *folder;
    gboolean partial;
    GPtrArray *files, *drafts;
    GHashTable *members;  /* By draft. */
    GHashTable *stamps;   /* A path → its bw_file_stamp() at the last refresh. */
    GHashTable *monitors; /* By folder. */
    GPtrArray *links;     /* For each step that spans files, from 1: an array of their drafts. */
    guint refresh_timer, settle_timer;
    gboolean settling, has_confirmed;
};

enum {
    CHANGED,
    CONFLICT,
    SIGNAL_COUNT
};
static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(BwProject, bw_project, G_TYPE_OBJECT)

static void
file_free(gpointer data)
{
    BwProjectFile *file = data;

    g_free(file->path);
    g_free(file->failure);
    g_clear_object(&file->draft);
    g_free(file);
}

static void
member_free(gpointer data)
{
    Member *member = data;

    bw_draft_set_loader(member->draft, (BwLoader){ 0 });
    g_free(member->real);
    g_free(member);
}

static void
bw_project_finalize(GObject *object)
{
    BwProject *self = BW_PROJECT(object);

    g_clear_handle_id(&self->refresh_timer, g_source_remove);
    g_clear_handle_id(&self->settle_timer, g_source_remove);
    g_hash_table_unref(self->monitors);
    g_hash_table_unref(self->stamps);
    g_hash_table_unref(self->members);
    g_ptr_array_unref(self->links);
    g_ptr_array_unref(self->files);
    g_ptr_array_unref(self->drafts);
    g_free(self->folder);
    G_OBJECT_CLASS(bw_project_parent_class)->finalize(object);
}

static void
bw_project_class_init(BwProjectClass *class)
{
    G_OBJECT_CLASS(class)->finalize = bw_project_finalize;
    signals[CHANGED] = g_signal_new("changed", BW_TYPE_PROJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 0);
    signals[CONFLICT] = g_signal_new("conflict", BW_TYPE_PROJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                     NULL, G_TYPE_NONE, 1, BW_TYPE_DRAFT);
}

static void
bw_project_init(BwProject *self)
{
    self->files = g_ptr_array_new_with_free_func(file_free);
    self->drafts = g_ptr_array_new_with_free_func(g_object_unref);
    self->links = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    self->members = g_hash_table_new_full(NULL, NULL, NULL, member_free);
    self->stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    self->monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
}

BwProject *
bw_project_new(void)
{
    return g_object_new(BW_TYPE_PROJECT, NULL);
}

static Member *
member_of(BwProject *self, BwDraft *draft)
{
    return g_hash_table_lookup(self->members, draft);
}

/* ---- Checking drafts against each other ---- */

static BwDraft *
find_saved_at(BwProject *self, const char *real)
{
    BW_EACH(BwDraft, draft, self->drafts) {
        if (g_strcmp0(member_of(self, draft)->real, real) == 0)
            return draft;
    }
    return NULL;
}

static BwDocument *
lend(const char *real, gpointer self)
{
    BwDraft *draft = find_saved_at(self, real);

    return draft ? bw_draft_get_document(draft) : NULL;
}

BwLoader
bw_project_get_loader(BwProject *self)
{
    return (BwLoader){ .find = lend, .user = self };
}

static gboolean
on_settle_timer(gpointer data)
{
    BwProject *self = data;

    self->settle_timer = 0;
    bw_project_settle(self);
    return G_SOURCE_REMOVE;
}

static gboolean
may_depend_on(BwDraft *draft, const char *real)
{
    const GPtrArray *paths = bw_unit_paths(bw_draft_get_unit(draft));

    /* An import that could not be read is not among the paths. */
    if (bw_unit_has_errors(bw_draft_get_unit(draft)))
        return TRUE;
    for (guint i = 1; i < paths->len; i++) {
        g_autofree char *other = bw_real_path(paths->pdata[i]);

        if (g_str_equal(other, real))
            return TRUE;
    }
    return FALSE;
}

/* `cause` and `real` may each be NULL. */
static void
note_change(BwProject *self, BwDraft *cause, const char *real)
{
    BW_EACH(BwDraft, draft, self->drafts) {
        Member *member = member_of(self, draft);

        if (real && draft != cause && !member->stale)
            member->stale = may_depend_on(draft, real);
    }
    if (!self->settle_timer)
        self->settle_timer = g_timeout_add(PAUSE_MS, on_settle_timer, self);
}

/* A use in any file counts. One with errors may hide uses, and then the last answer stands. */
static void
confirm_warnings(BwProject *self)
{
    g_autoptr(GPtrArray) units = g_ptr_array_new();
    g_autoptr(BwDiagnostics) warnings = bw_diagnostics_new();

    if (self->drafts->len == 0 || (self->drafts->len == 1 && !self->has_confirmed))
        return;
    BW_EACH(BwDraft, draft, self->drafts) {
        if (bw_unit_has_errors(bw_draft_get_unit(draft)))
            return;
        g_ptr_array_add(units, bw_draft_get_unit(draft));
    }
    bw_warn((BwUnit **)units->pdata, units->len, warnings);
    self->has_confirmed = TRUE;
    BW_EACH(BwDraft, draft, self->drafts)
        bw_draft_confirm_warnings(draft, warnings);
}

void
bw_project_settle(BwProject *self)
{
    g_clear_handle_id(&self->settle_timer, g_source_remove);
    self->settling = TRUE;
    BW_EACH(BwDraft, draft, self->drafts) {
        if (member_of(self, draft)->stale)
            bw_draft_check(draft);
    }
    confirm_warnings(self);
    self->settling = FALSE;
    g_signal_emit(self, signals[CHANGED], 0);
}

static gboolean
on_refresh_timer(gpointer data)
{
    BwProject *self = data;

    self->refresh_timer = 0;
    bw_project_refresh(self);
    return G_SOURCE_REMOVE;
}

void
bw_project_refresh_soon(BwProject *self)
{
    if (!self->refresh_timer)
        self->refresh_timer = g_timeout_add(PAUSE_MS, on_refresh_timer, self);
}

static void
forget(BwProject *self, BwDraft *draft)
{
    note_change(self, draft, member_of(self, draft)->real);
    g_signal_handlers_disconnect_by_data(draft, self);
    g_hash_table_remove(self->members, draft);
    /* NULL takes its place, since half of such a step must not be undone. */
    BW_EACH(GPtrArray, link, self->links) {
        if (g_ptr_array_remove(link, draft))
            g_ptr_array_add(link, NULL);
    }
    g_ptr_array_remove(self->drafts, draft);
}

static void
on_draft_changed(BwProject *self, BwDraft *draft)
{
    Member *member = member_of(self, draft);
    const char *path = bw_draft_get_path(draft);

    member->stale = FALSE;
    if (self->settling)
        return;

    g_autofree char *real = path ? bw_real_path(path) : NULL;
    if (g_strcmp0(real, member->real) != 0) {
        BwDraft *replaced = real ? find_saved_at(self, real) : NULL;

        if (replaced && !member_of(self, replaced)->held)
            forget(self, replaced);
        if (member->real)
            g_hash_table_remove(self->stamps, member->real);
        note_change(self, draft, member->real);
        g_free(member->real);
        member->real = g_steal_pointer(&real);
        bw_project_refresh_soon(self);
    }
    note_change(self, draft, member->real);
}

static void
admit(BwProject *self, BwDraft *draft)
{
    Member *member = g_new0(Member, 1);
    const char *path = bw_draft_get_path(draft);

    member->draft = draft;
    member->real = path ? bw_real_path(path) : NULL;
    g_hash_table_insert(self->members, draft, member);
    g_ptr_array_add(self->drafts, g_object_ref(draft));
    bw_draft_set_loader(draft, bw_project_get_loader(self));
    g_signal_connect_object(draft, "changed", G_CALLBACK(on_draft_changed), self,
                            G_CONNECT_SWAPPED);
}

/* ---- Following the disk ---- */

static void
on_folder_changed(BwProject *self, GFile *file, G_GNUC_UNUSED GFile *other,
                  G_GNUC_UNUSED GFileMonitorEvent event)
{
    const char *path = g_file_peek_path(file);
    g_autofree char *name = g_file_get_basename(file);

    if (bw_is_source_name(name) || g_hash_table_contains(self->stamps, path) ||
        g_hash_table_contains(self->monitors, path) || g_file_test(path, G_FILE_TEST_IS_DIR))
        bw_project_refresh_soon(self);
}

static void
watch_folder(BwProject *self, const char *path)
{
    if (g_hash_table_contains(self->monitors, path))
        return;

    g_autoptr(GFile) folder = g_file_new_for_path(path);
    GFileMonitor *monitor = g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, NULL);
    if (!monitor)
        return;
    g_signal_connect_object(monitor, "changed", G_CALLBACK(on_folder_changed), self,
                            G_CONNECT_SWAPPED);
    g_hash_table_insert(self->monitors, g_strdup(path), monitor);
}

/* Watches the file from now on, and says whether it has changed since this was last asked. */
static gboolean
restamp(BwProject *self, const char *real)
{
    g_autofree char *folder = g_path_get_dirname(real);

    watch_folder(self, folder);

    char *stamp = bw_file_stamp(real);
    gboolean differs = g_strcmp0(stamp, g_hash_table_lookup(self->stamps, real)) != 0;
    g_hash_table_insert(self->stamps, g_strdup(real), stamp);
    return differs;
}

static void
follow_file(BwProject *self, BwDraft *draft)
{
    const Member *member = member_of(self, draft);

    if (!member->real || !restamp(self, member->real) || !bw_draft_is_outdated(draft))
        return;

    gboolean exists = g_file_test(member->real, G_FILE_TEST_EXISTS);
    if (exists && !bw_draft_is_modified(draft) && bw_draft_reload(draft, NULL))
        return;
    if (!member->held && !bw_draft_is_modified(draft))
        forget(self, draft);
    else if (exists)
        g_signal_emit(self, signals[CONFLICT], 0, draft);
    else
        bw_draft_overrule_disk(draft);
}

static void
list_file(BwProject *self, const char *path)
{
    BwProjectFile file = { .draft = find_saved_at(self, path) };
    BwFileKind kind = file.draft ? BW_FILE_BRICKWORK : bw_guess_file_kind(path);
    g_autoptr(GError) error = NULL;

    if (kind == BW_FILE_OTHER)
        return;
    if (!file.draft && restamp(self, path))
        note_change(self, NULL, path);
    if (!file.draft && kind == BW_FILE_BRICKWORK)
        file.draft = bw_project_open(self, path, &error);
    if (file.draft)
        g_object_ref(file.draft);
    file.path = g_strdup(path);
    file.failure = error ? g_strdup(error->message) : NULL;
    g_ptr_array_add(self->files, g_memdup2(&file, sizeof file));
}

/* The real paths of the files that are too much together for some open draft. To check each alone
   would hold the window up for several times as long as the refusal did. */
static GHashTable *
list_excess(BwProject *self)
{
    GHashTable *excess = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    BW_EACH(BwDraft, draft, self->drafts) {
        if (!member_of(self, draft)->held || !bw_unit_is_overfull(bw_draft_get_unit(draft)))
            continue;
        BW_EACH(char, path, bw_unit_paths(bw_draft_get_unit(draft)))
            g_hash_table_add(excess, bw_real_path(path));
    }
    return excess;
}

static void
leave_out(BwProject *self, const char *path)
{
    self->partial = TRUE;
    /* It has just been read, so its first stamp is no news. */
    if (!g_hash_table_contains(self->stamps, path))
        restamp(self, path);
}

static void
follow_imports(BwProject *self, BwDraft *draft)
{
    BW_EACH(char, path, bw_unit_paths(bw_draft_get_unit(draft))) {
        g_autofree char *real = bw_real_path(path);

        if (!find_saved_at(self, real) && g_file_test(real, G_FILE_TEST_EXISTS) &&
            restamp(self, real))
            note_change(self, NULL, real);
    }
}

void
bw_project_refresh(BwProject *self)
{
    g_autoptr(BwListing) listing =
        self->folder ? bw_listing_new(self->folder, MAX_NAMES, MAX_FOLDERS) : NULL;

    g_clear_handle_id(&self->refresh_timer, g_source_remove);
    for (guint i = self->drafts->len; i-- > 0;)
        follow_file(self, self->drafts->pdata[i]);
    g_ptr_array_set_size(self->files, 0);
    if (listing) {
        g_autoptr(GHashTable) excess = list_excess(self);

        self->partial = listing->partial;
        BW_EACH(char, folder, listing->folders)
            watch_folder(self, folder);
        BW_EACH(char, path, listing->sources) {
            if (g_hash_table_contains(excess, path) && !find_saved_at(self, path))
                leave_out(self, path);
            else
                list_file(self, path);
        }
    }
    BW_EACH(BwDraft, draft, self->drafts)
        follow_imports(self, draft);
    bw_project_settle(self);
}

void
bw_project_set_folder(BwProject *self, const char *folder)
{
    g_assert(!self->folder);
    self->folder = bw_real_path(folder);
    bw_project_refresh_soon(self);
}

const char *
bw_project_get_folder(BwProject *self)
{
    return self->folder;
}

const GPtrArray *
bw_project_get_files(BwProject *self)
{
    return self->files;
}

gboolean
bw_project_is_partial(BwProject *self)
{
    return self->partial;
}

/* ---- Drafts ---- */

const GPtrArray *
bw_project_get_drafts(BwProject *self)
{
    return self->drafts;
}

char *
bw_project_dup_name(BwProject *self, BwDraft *draft)
{
    const Member *member = member_of(self, draft);
    g_autofree char *prefix = g_strconcat(self->folder ? self->folder : "", "/", NULL);

    if (self->folder && member && member->real && g_str_has_prefix(member->real, prefix))
        return g_filename_display_name(member->real + strlen(prefix));
    return bw_draft_dup_name(draft);
}

BwDraft *
bw_project_find(BwProject *self, const char *path)
{
    g_autofree char *real = bw_real_path(path);

    BW_EACH(BwDraft, draft, self->drafts) {
        if (g_strcmp0(bw_draft_get_converted_from(draft), real) == 0)
            return draft;
    }
    return find_saved_at(self, real);
}

BwDraft *
bw_project_find_owner(BwProject *self, const BwElement *element)
{
    BW_EACH(BwDraft, draft, self->drafts) {
        if (element && bw_draft_get_document(draft) == element->document)
            return draft;
    }
    return NULL;
}

BwDraft *
bw_project_open(BwProject *self, const char *path, GError **error)
{
    BwDraft *known = bw_project_find(self, path);

    if (known)
        return known;

    g_autofree char *real = bw_real_path(path);
    g_autoptr(BwDraft) draft = bw_draft_open_with_loader(real, bw_project_get_loader(self), error);
    if (!draft)
        return NULL;
    admit(self, draft);
    note_change(self, draft, real);
    return self->drafts->pdata[self->drafts->len - 1];
}

void
bw_project_hold(BwProject *self, BwDraft *draft)
{
    if (!member_of(self, draft))
        admit(self, draft);
    member_of(self, draft)->held = TRUE;
    bw_project_refresh_soon(self);
}

void
bw_project_release(BwProject *self, BwDraft *draft)
{
    gboolean listed = FALSE;

    BW_EACH(BwProjectFile, file, self->files)
        listed |= file->draft == draft;
    member_of(self, draft)->held = FALSE;
    /* A listed file keeps its history, which a step that spans files may need. */
    if (!listed || !bw_draft_reload(draft, NULL))
        forget(self, draft);
    bw_project_refresh(self);
}

/* ---- Steps that span files ---- */

void
bw_project_apply(BwProject *self, const GPtrArray *commands)
{
    GPtrArray *link = g_ptr_array_new();

    g_ptr_array_add(self->links, link);
    BW_EACH(BwCommand, command, commands) {
        BwDraft *draft = bw_project_find_owner(self, bw_document_root(command->before));

        if (bw_draft_apply_linked(draft, command, self->links->len))
            g_ptr_array_add(link, draft);
    }
    bw_project_settle(self);
}

static gboolean
is_unsaved_brick(BwDraft *draft)
{
    return draft && bw_draft_is_modified(draft) && bw_draft_get_document(draft) &&
           bw_document_is_brick(bw_draft_get_document(draft));
}

void
bw_project_add_partners(BwProject *self, GPtrArray *drafts)
{
    for (guint i = 0; i < drafts->len; i++) {
        BW_EACH(GPtrArray, link, self->links) {
            if (!is_unsaved_brick(drafts->pdata[i]) ||
                !g_ptr_array_find(link, drafts->pdata[i], NULL))
                continue;
            BW_EACH(BwDraft, other, link) {
                if (is_unsaved_brick(other) && !g_ptr_array_find(drafts, other, NULL))
                    g_ptr_array_add(drafts, other);
            }
        }
    }
}

static gboolean
travel(BwProject *self, BwDraft *draft, gboolean forward, GError **error)
{
    void (*step)(BwDraft *) = forward ? bw_draft_redo : bw_draft_undo;
    guint link = bw_draft_get_link(draft, forward);

    if (link == 0) {
        step(draft);
        return TRUE;
    }

    GPtrArray *drafts = self->links->pdata[link - 1];
    if (g_ptr_array_find(drafts, NULL, NULL)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                            _("This step also changed a file that has been closed since"));
        return FALSE;
    }
    BW_EACH(BwDraft, other, drafts) {
        if (bw_draft_get_link(other, forward) == link)
            continue;

        g_autofree char *name = bw_project_dup_name(self, other);
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                    forward ? _("This step cannot be redone, since “%s” has been edited meanwhile")
                            : _("This step also changed “%s”. Undo the later edits there first."),
                    name);
        return FALSE;
    }
    BW_EACH(BwDraft, other, drafts)
        step(other);
    bw_project_settle(self);
    return TRUE;
}

gboolean
bw_project_undo(BwProject *self, BwDraft *draft, GError **error)
{
    return travel(self, draft, FALSE, error);
}

gboolean
bw_project_redo(BwProject *self, BwDraft *draft, GError **error)
{
    return travel(self, draft, TRUE, error);
}
