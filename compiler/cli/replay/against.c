#include "debug/difference.h"
#include "document/edit.h"
#include "replay.h"
#include "run/story.h"

static void
append_path(GString *xml, const char *attribute, const char *from, const char *to)
{
    g_autofree char *href = bw_relative_path(from, to);

    bw_xml_append_attribute(xml, attribute, href);
}

static BwExit
write_test(const BwReplayOptions *options)
{
    g_autoptr(GString) xml = g_string_new("<brickwork format=\"1\">\n  <test");
    g_autofree char *file = g_filename_display_basename(options->path);
    g_autofree char *name = g_strdup_printf("decides as in %s", file);
    g_autofree char *until = bw_format_seconds(options->until);

    /* What is there already may be tests that somebody has written. */
    if (g_file_test(options->test, G_FILE_TEST_EXISTS))
        return bw_cli_fail(_("“%s” exists already"), options->test);
    bw_xml_append_attribute(xml, "name", name);
    append_path(xml, "recording", options->test, options->path);
    append_path(xml, "source", options->test, options->against);
    if (options->until != G_MAXINT64)
        bw_xml_append_attribute(xml, "until", until);
    g_string_append(xml, "/>\n</brickwork>\n");

    g_autoptr(GBytes) bytes = g_bytes_new(xml->str, xml->len);
    return bw_cli_write(options->test, bytes) ? BW_EXIT_OK : BW_EXIT_FAILED;
}

BwExit
bw_replay_against(const BwReplayOptions *options)
{
    g_autoptr(BwLoaded) edited = bw_cli_load_level(options->against, options->with, NULL,
                                                   BW_COMPILE_DEFAULT, options->test != NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *flaw = NULL;

    if (!edited)
        return BW_EXIT_FAILED;

    /* A test takes only a whole recording. */
    g_autoptr(BwDifference) found = bw_difference_find(
        options->recording, edited->program, options->until, options->test ? NULL : &flaw, &error);
    if (!found)
        return bw_cli_fail("%s: %s", options->path, error->message);
    bw_replay_warn(options, flaw);
    if (found->differs) {
        g_autofree char *text = bw_difference_describe(found);

        printf("%s\n", text);
        return options->test ? bw_cli_fail(_("The test would fail, and is not written. --until "
                                             "can end it before that time."))
                             : BW_EXIT_FAILED;
    }

    const guint32 count = found->last - found->first;
    g_autofree char *seconds = bw_format_seconds(found->time);
    if (count == 0)
        return bw_cli_fail(_("%s has no update to compare"), options->path);
    if (options->test)
        return write_test(options);
    printf(g_dngettext(GETTEXT_PACKAGE, "No decision differs in %u update, until %s s\n",
                       "No decision differs in %u updates, until %s s\n", count),
           count, seconds);
    return BW_EXIT_OK;
}
