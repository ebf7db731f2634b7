/* Writes the marked parts of the manual, or with --check fails if one is stale. */
#include "parts.h"

#include "document/document.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OPENING "<!-- generated: "
#define CLOSING "<!-- end -->\n"

void
append_text(GString *markdown, const char *text)
{
    for (; text && *text; text++) {
        if (strchr("\\`*|<", *text))
            g_string_append_c(markdown, '\\');
        g_string_append_c(markdown, *text);
    }
}

/* Takes each part that the page marks out of `parts`, so that none can stand twice. */
static char *
fill_page(const char *path, const char *page, GHashTable *parts)
{
    g_autoptr(GString) filled = g_string_new(NULL);

    for (const char *mark; (mark = strstr(page, "\n" OPENING));) {
        const char *start = mark + strlen("\n" OPENING);
        const char *end = strstr(start, " -->\n");
        const char *closing = strstr(start, CLOSING);
        const char *next = strstr(start, "\n" OPENING);
        g_autofree char *name = g_strndup(start, end ? (gsize)(end - start) : 0);
        const char *part = g_hash_table_lookup(parts, name);

        if (!part || !closing || (next && next < closing)) {
            fprintf(stderr, "%s: “%s” %s\n", path, name,
                    part ? "has no end" : "is no part, or stands twice");
            return NULL;
        }
        g_string_append_len(filled, page, end - page);
        g_string_append_printf(filled, " -->\n%s\n", part);
        g_hash_table_remove(parts, name);
        page = closing;
    }
    g_string_append(filled, page);
    return g_string_free(g_steal_pointer(&filled), FALSE);
}

static gboolean
renew_page(const char *path, GHashTable *parts, gboolean only_check)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *page = NULL;

    if (!g_file_get_contents(path, &page, NULL, &error)) {
        fprintf(stderr, "%s\n", error->message);
        return FALSE;
    }

    g_autofree char *filled = fill_page(path, page, parts);
    if (!filled || g_str_equal(filled, page))
        return filled != NULL;
    if (only_check) {
        fprintf(stderr, "%s is stale: run ./dev docs\n", path);
        return FALSE;
    }

    g_autoptr(GBytes) bytes = g_bytes_new(filled, strlen(filled));
    if (!bw_replace_file(path, bytes, &error)) {
        fprintf(stderr, "%s\n", error->message);
        return FALSE;
    }
    printf("Wrote %s\n", path);
    return TRUE;
}

int
main(int argc, char **argv)
{
    const gboolean only_check = argc == 3 && g_str_equal(argv[2], "--check");

    if (argc != 2 && !only_check) {
        fputs("Usage: write-reference CHECKOUT [--check]\n", stderr);
        return 2;
    }

    g_autoptr(GHashTable) parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *modules = g_build_filename(argv[1], "schema", "modules", NULL);
    g_autofree char *docs = g_build_filename(argv[1], "docs", NULL);
    g_autoptr(GDir) pages = g_dir_open(docs, 0, NULL);
    gboolean ok = TRUE;

    if (!pages) {
        fprintf(stderr, "Cannot read %s\n", docs);
        return EXIT_FAILURE;
    }
    add_node_parts(parts);
    add_library_parts(parts);
    add_module_parts(parts, modules);
    for (const char *name; (name = g_dir_read_name(pages));) {
        g_autofree char *path = g_build_filename(docs, name, NULL);

        if (g_str_has_suffix(name, ".md"))
            ok &= renew_page(path, parts, only_check);
    }

    g_autofree char **left = (char **)g_hash_table_get_keys_as_array(parts, NULL);
    for (char **name = left; *name; name++)
        fprintf(stderr, "No page has these two lines:\n" OPENING "%s -->\n" CLOSING, *name);
    return ok && !left[0] ? EXIT_SUCCESS : EXIT_FAILURE;
}
