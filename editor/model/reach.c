#include "model/reach.h"

#include "model/folder.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* A rename is worth a longer wait than the list of files. */
#define MAX_NAMES 500000
#define MAX_FOLDERS 50000

#define refuse(error, ...) (g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, __VA_ARGS__), FALSE)

/* The longest part of a name that is spelled alike in every encoding, quoted or not. May be "". */
static char *
plain_part(const char *name)
{
    const char *best = name;
    gsize longest = 0;

    for (const char *at = name; *at; at++) {
        gsize length = 0;

        while (g_ascii_isalnum(at[length]) || at[length] == '_')
            length++;
        if (length > longest) {
            best = at;
            longest = length;
        }
    }
    return g_strndup(best, longest);
}

static gboolean
file_may_hold(const char *path, const char *part)
{
    g_autoptr(BwDiagnostics) ignored = bw_diagnostics_new();
    g_autoptr(GBytes) bytes = bw_read_file(path, ignored);
    gsize size;

    if (!bytes)
        return TRUE;

    g_autofree char *text = g_bytes_unref_to_data(g_steal_pointer(&bytes), &size);
    text = g_realloc(text, size + 1);
    return strstr(bw_drop_zero_bytes(text, size), part) != NULL;
}

static gboolean
check_drafts(BwProject *project, const char *name, const char *part, GError **error)
{
    BW_EACH(BwDraft, draft, bw_project_get_drafts(project)) {
        const BwUnit *unit = bw_draft_get_unit(draft);

        if (bw_unit_document(unit))
            continue;

        g_autofree char *file = bw_project_dup_name(project, draft);
        /* Whatever its own text says, it may be what joins two declarations of the name. */
        if (bw_unit_is_overfull(unit))
            return refuse(
                error, _("Nothing can be renamed while %s is past the limit of nodes or entities"),
                file);
        if (strstr(bw_document_text(bw_draft_get_document(draft), NULL), part))
            return refuse(error, _("“%s” may also stand in %s, which cannot be read"), name, file);
    }
    return TRUE;
}

static gboolean
open_unlisted(BwProject *project, const char *name, const char *part, GError **error)
{
    const char *folder = bw_project_get_folder(project);
    g_autoptr(BwListing) listing = folder ? bw_listing_new(folder, MAX_NAMES, MAX_FOLDERS) : NULL;

    if (!listing)
        return TRUE;
    if (listing->partial)
        return refuse(error, _("The project’s folder is too large to be searched for “%s”"), name);
    BW_EACH(char, path, listing->sources) {
        if (bw_guess_file_kind(path) != BW_FILE_BRICKWORK || bw_project_find(project, path) ||
            !file_may_hold(path, part) || bw_project_open(project, path, NULL))
            continue;

        g_autofree char *file = g_filename_display_name(path);
        return refuse(error, _("“%s” may also stand in %s, which cannot be read"), name, file);
    }
    return TRUE;
}

gboolean
bw_project_reach(BwProject *project, const char *name, GError **error)
{
    g_autofree char *part = plain_part(name);

    /* The first check spares the opening of what is past a limit. */
    return check_drafts(project, name, part, error) && open_unlisted(project, name, part, error) &&
           check_drafts(project, name, part, error);
}
