#include "document/private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

/* As many as the kernel follows. */
#define MAX_LINKS 40

gboolean
bw_check_file_size(const char *path, guint64 size, BwDiagnostics *diagnostics)
{
    if (size > BW_MAX_FILE_BYTES)
        bw_diagnose_file(diagnostics, "too-large", path,
                         _("The file is larger than the limit of %d MiB"),
                         (int)(BW_MAX_FILE_BYTES >> 20));
    return size <= BW_MAX_FILE_BYTES;
}

static char *
refuse_reading(const char *path, int reason, BwDiagnostics *diagnostics)
{
    if (reason == ENOENT)
        bw_diagnose_file(diagnostics, "no-file", path, _("There is no such file"));
    else if (reason == EISDIR)
        bw_diagnose_file(diagnostics, "unreadable-file", path, _("This is a folder, not a file"));
    else
        bw_diagnose_file(diagnostics, "unreadable-file", path, _("The file cannot be read: %s"),
                         g_strerror(reason));
    return NULL;
}

static char *
read_all(int file, const char *path, gsize *size, BwDiagnostics *diagnostics)
{
    struct stat status;

    if (fstat(file, &status) != 0)
        return refuse_reading(path, errno, diagnostics);
    if (!bw_check_file_size(path, (guint64)status.st_size, diagnostics))
        return NULL;

    /* A pipe tells no size, and a file may grow. */
    gsize capacity = (gsize)status.st_size + 1;
    g_autofree char *bytes = g_malloc(capacity);
    for (*size = 0;;) {
        const gssize count = read(file, bytes + *size, capacity - *size);
        if (count == 0)
            break;
        if (count < 0 && errno != EINTR)
            return refuse_reading(path, errno, diagnostics);
        *size += (gsize)MAX(count, 0);
        if (!bw_check_file_size(path, *size, diagnostics))
            return NULL;
        if (*size == capacity) {
            capacity = MIN(capacity * 2 + 4096, BW_MAX_FILE_BYTES + 1);
            bytes = g_realloc(bytes, capacity);
        }
    }
    bytes[*size] = '\0';
    return g_steal_pointer(&bytes);
}

char *
bw_read_terminated(const char *path, gsize *size, BwDiagnostics *diagnostics)
{
    const int file = g_open(path, O_RDONLY | O_CLOEXEC, 0);

    if (file < 0)
        return refuse_reading(path, errno, diagnostics);

    char *bytes = read_all(file, path, size, diagnostics);
    close(file);
    return bytes;
}

GBytes *
bw_read_file(const char *path, BwDiagnostics *diagnostics)
{
    gsize size = 0;
    char *bytes = bw_read_terminated(path, &size, diagnostics);

    return bytes ? g_bytes_new_take(bytes, size) : NULL;
}

struct BwStagedFile {
    char *path;      /* As given. */
    char *target;    /* With links followed. */
    char *temporary; /* Beside the target, until it is committed. */
    GBytes *direct;  /* For a device or a pipe, which cannot be replaced. */
};

static gboolean
refuse_writing(const BwStagedFile *file, int reason, GError **error)
{
    g_autofree char *name = g_filename_display_name(file->path);

    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(reason), _("Cannot write “%s”: %s"),
                name, g_strerror(reason));
    return FALSE;
}

/* Unlike realpath(), this also follows a link to a file that does not exist yet. */
static char *
follow_links(const char *path)
{
    char *target = g_strdup(path);

    for (int i = 0; i < MAX_LINKS; i++) {
        g_autofree char *link = g_file_read_link(target, NULL);
        if (!link)
            break;
        g_autofree char *folder = g_path_get_dirname(target);
        g_free(target);
        target = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
    }
    return target;
}

/* Returns errno's value, or 0. */
static int
write_and_close(int file, GBytes *bytes, gboolean durable)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    int reason = 0;

    for (gsize done = 0; done < size && reason == 0;) {
        const gssize count = write(file, data + done, size - done);
        if (count >= 0)
            done += (gsize)count;
        else if (errno != EINTR)
            reason = errno;
    }
    if (reason == 0 && durable && fsync(file) != 0 && errno != EINVAL)
        reason = errno;
    if (close(file) != 0 && reason == 0)
        reason = errno;
    return reason;
}

/* `old` describes the file to replace, if there is one. Returns errno's value, or 0. */
static int
write_temporary(BwStagedFile *file, GBytes *bytes, const GStatBuf *old)
{
    file->target = follow_links(file->path);

    g_autofree char *folder = g_path_get_dirname(file->target);
    g_autofree char *temporary = g_build_filename(folder, ".brickwork-XXXXXX", NULL);
    const int out = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, old ? 0600 : 0666);
    if (out < 0)
        return errno;
    file->temporary = g_steal_pointer(&temporary);

    if (old) {
        /* Only root may give a file away, and some file systems have no modes. */
        if (fchown(out, old->st_uid, old->st_gid) != 0 && fchown(out, (uid_t)-1, old->st_gid) != 0)
            g_debug("%s gets a new owner", file->path);
        (void)fchmod(out, old->st_mode & 07777);
    }
    return write_and_close(out, bytes, old != NULL);
}

BwStagedFile *
bw_staged_file_new(const char *path, GBytes *bytes, GError **error)
{
    g_autoptr(BwStagedFile) file = g_new0(BwStagedFile, 1);
    GStatBuf old;
    int reason = 0;

    file->path = g_strdup(path);
    if (g_stat(path, &old) != 0)
        reason = errno == ENOENT && *path ? write_temporary(file, bytes, NULL) : errno;
    else if (S_ISDIR(old.st_mode))
        reason = EISDIR;
    else if (g_access(path, W_OK) != 0)
        reason = errno;
    else if (S_ISREG(old.st_mode))
        reason = write_temporary(file, bytes, &old);
    else
        file->direct = g_bytes_ref(bytes);

    if (reason == 0)
        return g_steal_pointer(&file);
    refuse_writing(file, reason, error);
    return NULL;
}

gboolean
bw_staged_file_commit(BwStagedFile *file, GError **error)
{
    if (file->direct) {
        const int out = g_open(file->path, O_WRONLY | O_CLOEXEC, 0);
        const int reason = out < 0 ? errno : write_and_close(out, file->direct, FALSE);
        return reason == 0 || refuse_writing(file, reason, error);
    }
    if (g_rename(file->temporary, file->target) != 0)
        return refuse_writing(file, errno, error);
    g_clear_pointer(&file->temporary, g_free);
    return TRUE;
}

void
bw_staged_file_free(BwStagedFile *file)
{
    if (!file)
        return;
    if (file->temporary)
        g_unlink(file->temporary);
    g_clear_pointer(&file->direct, g_bytes_unref);
    g_free(file->temporary);
    g_free(file->target);
    g_free(file->path);
    g_free(file);
}

gboolean
bw_replace_file(const char *path, GBytes *bytes, GError **error)
{
    g_autoptr(BwStagedFile) file = bw_staged_file_new(path, bytes, error);

    return file && bw_staged_file_commit(file, error);
}

static GStrv
split_path(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);

    return g_strsplit(absolute, G_DIR_SEPARATOR_S, -1);
}

char *
bw_relative_path(const char *from, const char *to)
{
    g_auto(GStrv) base = split_path(from);
    g_auto(GStrv) parts = split_path(to);
    GString *path = g_string_new(NULL);
    guint shared = 0;

    while (base[shared + 1] && parts[shared + 1] && g_str_equal(base[shared], parts[shared]))
        shared++;
    for (guint i = shared; base[i + 1]; i++)
        g_string_append(path, "../");
    for (guint i = shared; parts[i]; i++)
        g_string_append_printf(path, parts[i + 1] ? "%s/" : "%s", parts[i]);
    return g_string_free(path, FALSE);
}
