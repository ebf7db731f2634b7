#include "debug/recording.h"

#include "language/vm-text.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

GBytes *
bw_recording_take(bw_recorder *recorder)
{
    GString *file = g_string_new(NULL);
    uint64_t cursor = 0;
    const void *bytes;
    size_t size;

    while (bw_recorder_read(recorder, &cursor, &bytes, &size))
        g_string_append_len(file, bytes, (gssize)size);
    return g_string_free_to_bytes(file);
}

gboolean
bw_recording_check_file(const char *path, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    GStatBuf status;

    if (g_stat(path, &status) != 0)
        return TRUE;
    if (!S_ISREG(status.st_mode))
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE, _("“%s” is not a file"), name);
    else if ((guint64)status.st_size > BW_MAX_RECORDING_BYTES)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    _("The recording “%s” is larger than the limit of %d GiB"), name,
                    (int)(BW_MAX_RECORDING_BYTES >> 30));
    else
        return TRUE;
    return FALSE;
}

GBytes *
bw_recording_load(const char *path, GError **error)
{
    char *bytes;
    gsize size;

    if (!bw_recording_check_file(path, error))
        return NULL;
    return g_file_get_contents(path, &bytes, &size, error) ? g_bytes_new_take(bytes, size) : NULL;
}

static bw_replay *
refuse(GError **error, const char *message)
{
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, message);
    return NULL;
}

bw_replay *
bw_recording_open(GBytes *recording, const bw_replay_def *def, char **flaw, GError **error)
{
    g_autoptr(bw_replay) replay = bw_replay_create(def);
    gsize size;
    const void *bytes = g_bytes_get_data(recording, &size);
    uint32_t first, last;

    if (!replay)
        return refuse(error, _("There is not enough memory"));

    const char *problem = bw_replay_feed(replay, bytes, size) != BW_OK
                              ? bw_vm_error(bw_replay_error(replay))
                          : bw_replay_is_cut_short(replay) ? _("The recording is cut short")
                          : size == 0                      ? _("The file is empty")
                                                           : NULL;
    if (!bw_replay_get_span(replay, &first, &last) || (problem && !flaw))
        return refuse(error, problem);

    g_autofree char *kept = g_strdup(problem);
    if (bw_replay_seek(replay, first) != BW_OK)
        return refuse(error, bw_vm_error(bw_replay_error(replay)));
    if (flaw)
        *flaw = g_steal_pointer(&kept);
    return g_steal_pointer(&replay);
}

guint32
bw_recording_find_frame(const bw_replay *replay, gint64 time)
{
    uint32_t first, last;

    bw_replay_get_span(replay, &first, &last);
    while (last > first && bw_replay_get_time(replay, last) > time)
        last--;
    return last;
}

char *
bw_recording_name_agent(const bw_replay *replay, bw_agent_id agent)
{
    const char *name = bw_replay_get_name(replay, agent);

    return name ? g_strdup(name) : g_strdup_printf(_("agent %u"), agent.slot);
}
