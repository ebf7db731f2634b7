/* A <test> that holds a source against a recording. */
#include "debug/difference.h"
#include "run/loaded.h"
#include "run/tester.h"

#include <glib/gi18n-lib.h>

static char *
beside(const BwUnit *unit, const char *href)
{
    g_autofree char *folder = g_path_get_dirname(bw_document_path(bw_unit_document(unit)));

    return g_path_is_absolute(href) ? g_strdup(href) : g_build_filename(folder, href, NULL);
}

static BwDiagnostic *
fail(const BwTest *test, const char *attribute, const char *reason, BwDiagnostics *diagnostics)
{
    const BwElement *element = test->element;

    return bw_diagnose(diagnostics, BW_SEVERITY_ERROR, "test-failed", element,
                       bw_attribute_place(element, bw_element_attribute(element, attribute), -1),
                       _("Test “%s” failed: %s"), test->name, reason);
}

static BwLoaded *
compile_source(const BwUnit *unit, const BwTest *test, BwDiagnostics *diagnostics)
{
    g_autofree char *path = beside(unit, test->source);
    g_autoptr(BwDiagnostics) own = bw_diagnostics_new();
    BwLoaded *loaded = bw_loaded_new(&(BwLoadRequest){ .path = path }, own);

    for (guint i = 0; !loaded->program && i < bw_diagnostics_count(own); i++) {
        const BwDiagnostic *first = bw_diagnostics_get(own, i);

        if (first->severity == BW_SEVERITY_ERROR) {
            bw_diagnostic_hint(fail(test, "source", _("its source does not compile"), diagnostics),
                               "%s:%u: %s", first->path, first->line, first->message);
            break;
        }
    }
    return loaded;
}

static gboolean
compare(const BwUnit *unit, bw_program *program, const BwTest *test, BwDiagnostics *diagnostics)
{
    g_autofree char *path = beside(unit, test->recording);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) recording = bw_recording_load(path, &error);
    g_autoptr(BwDifference) found =
        recording ? bw_difference_find(recording, program, test->until, NULL, &error) : NULL;

    if (!found) {
        fail(test, "recording", error->message, diagnostics);
    } else if (found->first == found->last) {
        fail(test, "recording", _("there is no update to compare"), diagnostics);
    } else if (found->differs) {
        g_autofree char *text = bw_difference_describe(found);
        g_autoptr(GString) line = g_string_new(text);

        g_string_replace(line, "\n  ", ". ", 0);
        g_string_replace(line, ".\n", ". ", 0);
        g_string_replace(line, "\n", ". ", 0);
        bw_diagnostic_hint(
            fail(test, "recording", _("the trees do not decide as they did"), diagnostics), "%s",
            line->str);
    }
    return found && found->first < found->last && !found->differs;
}

gboolean
bw_run_recorded_test(const BwUnit *unit, bw_program *program, const BwTest *test,
                     BwDiagnostics *diagnostics)
{
    if (!test->source)
        return compare(unit, program, test, diagnostics);

    g_autoptr(BwLoaded) source = compile_source(unit, test, diagnostics);
    return source->program && compare(unit, source->program, test, diagnostics);
}
