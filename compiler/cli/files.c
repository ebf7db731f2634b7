#include "cli.h"

#include <glib/gstdio.h>

gboolean
bw_cli_report(BwDiagnostics *diagnostics)
{
    fflush(stdout);
    bw_diagnostics_sort(diagnostics);
    bw_diagnostics_print(diagnostics, stderr);
    return bw_diagnostics_error_count(diagnostics) == 0;
}

void
bw_cli_print_line(char *line)
{
    for (char *at = line; *at; at++)
        *at = g_ascii_iscntrl(*at) ? ' ' : *at;
    g_print("%s\n", line);
    g_free(line);
}

gboolean
bw_cli_write(const char *path, GBytes *bytes)
{
    g_autoptr(GError) error = NULL;

    if (g_str_equal(path, "-")) {
        gsize size;
        const void *data = g_bytes_get_data(bytes, &size);
        /* main() reports what standard output refused. */
        return size == 0 || fwrite(data, 1, size, stdout) == size;
    }
    if (bw_replace_file(path, bytes, &error))
        return TRUE;
    bw_cli_fail("%s", error->message);
    return FALSE;
}

gboolean
bw_cli_spares_inputs(const char *output, const GPtrArray *inputs)
{
    GStatBuf target, source;

    if (g_stat(output, &target) != 0)
        return TRUE;
    for (guint i = 0; i < inputs->len; i++) {
        const char *input = inputs->pdata[i];
        if (g_stat(input, &source) == 0 && source.st_dev == target.st_dev &&
            source.st_ino == target.st_ino) {
            bw_cli_fail(_("Writing “%s” would overwrite the input “%s”"), output, input);
            return FALSE;
        }
    }
    return TRUE;
}
