#include "graph/render.h"
#include "graph/graph.h"

#include <core/memory.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>

/* Graphviz and Fontconfig never free their caches. */
#ifdef BW_ADDRESS_SANITIZER
#include <sanitizer/lsan_interface.h>

const char *__lsan_default_options(void);

const char *
__lsan_default_options(void)
{
    return "print_suppressions=0";
}

const char *
__lsan_default_suppressions(void)
{
    return "leak:libfontconfig.so\nleak:libgvc.so\n";
}
#endif

/* A line breaks at the first space past the first length, or else at the second. */
#define SOFT_LINE_LENGTH 36
#define HARD_LINE_LENGTH 60
#define MAX_LINES 8

gboolean
bw_graph_knows_format(const char *format)
{
    static const char *const formats[] = { "svg", "png", "pdf", "dot", NULL };

    return g_strv_contains(formats, format);
}

void
bw_graph_declare(Agraph_t *graph, int kind, const char *name, const char *value)
{
    agattr(graph, kind, (char *)name, (char *)value);
}

void
bw_graph_set(void *object, const char *name, const char *value)
{
    agset(object, (char *)name, (char *)value);
}

void
bw_graph_add_to_label(GString *label, const char *text)
{
    guint length = 0, lines = 1;

    if (label->len > 0)
        g_string_append(label, "\\n");
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        /* A control character would make the SVG unreadable. */
        const gboolean is_space = character == ' ' || g_unichar_iscntrl(character);

        if (character == '\n' || length >= (is_space ? SOFT_LINE_LENGTH : HARD_LINE_LENGTH)) {
            g_string_append(label, lines == MAX_LINES ? "…" : "\\n");
            if (lines++ == MAX_LINES)
                return;
            length = 0;
            if (is_space)
                continue;
        }
        if (character == '\\')
            g_string_append(label, "\\\\");
        else if (character == '&')
            g_string_append(label, "&amp;");
        else
            g_string_append_unichar(label, is_space ? ' ' : character);
        length++;
    }
}

GVC_t *
bw_graph_context(void)
{
    static GVC_t *context;

    if (!context)
        context = gvContext();
    return context;
}

static gboolean
draw(Agraph_t *graph, const char *format, FILE *stream)
{
    /* In inches. Cairo's bitmaps end at 32,767 pixels, and a square one that size takes 4 GB. */
    if (g_str_equal(format, "png"))
        bw_graph_declare(graph, AGRAPH, "size", "340,100");

    GVC_t *context = bw_graph_context();
    gboolean drawn = gvLayout(context, graph, "dot") == 0;

    if (drawn) {
        drawn = gvRender(context, graph, format, stream) == 0;
        gvFreeLayout(context, graph);
    }
    return drawn;
}

GBytes *
bw_graph_render(Agraph_t *graph, const char *format, GError **error)
{
    const gboolean is_dot = g_str_equal(format, "dot");

    if (!is_dot && agnnodes(graph) > BW_GRAPH_MAX_NODES) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                    _("A picture holds up to %d nodes, not %d. Draw one tree with --tree, or write "
                      "a .dot file"),
                    BW_GRAPH_MAX_NODES, agnnodes(graph));
        return NULL;
    }

    /* Graphviz would not notice a full disk, so it writes to memory. */
    char *data = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&data, &size);
    if (!stream)
        g_error("Out of memory");

    agreseterrors();
    const gboolean written = is_dot ? agwrite(graph, stream) == 0 : draw(graph, format, stream);
    const gboolean closed = fclose(stream) == 0;
    if (written && closed && size > 0 && agerrors() < AGERR)
        return g_bytes_new_with_free_func(data, size, free, data);

    free(data);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("Graphviz could not draw the graph as %s"),
                format);
    return NULL;
}
