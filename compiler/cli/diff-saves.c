/* diff --saves */
#include "cli.h"
#include "compare/forecast/forecast.h"

#include <json-glib/json-glib.h>

static void
print_text(const GPtrArray *omens)
{
    BW_EACH(BwOmen, omen, omens) {
        g_autofree char *line = omen->line ? g_strdup_printf(":%u", omen->line) : g_strdup("");

        if (omen->implied)
            continue;
        bw_cli_print_line(g_strdup_printf("%s%s: %s: %s", omen->path, line,
                                          _(bw_omen_verb(omen->kind)), omen->subject));
        if (omen->hint)
            bw_cli_print_line(g_strconcat("    ", omen->hint, NULL));
    }
    if (omens->len == 0)
        g_print("%s\n", _("All goes on as it was saved"));
}

static void
print_json(const GPtrArray *omens)
{
    g_autoptr(JsonNode) root = json_node_new(JSON_NODE_ARRAY);

    json_node_take_array(root, json_array_new());
    BW_EACH(BwOmen, omen, omens) {
        JsonObject *object = json_object_new();

        json_object_set_string_member(object, "kind", bw_omen_verb(omen->kind));
        json_object_set_string_member(object, "name", omen->name);
        json_object_set_string_member(object, "id", omen->node ? omen->node->id : NULL);
        json_object_set_string_member(object, "file", omen->path);
        json_object_set_int_member(object, "line", omen->line);
        json_object_set_string_member(object, "subject", omen->subject);
        json_object_set_string_member(object, "hint", omen->hint);
        json_object_set_boolean_member(object, "implied", omen->implied);
        json_array_add_object_element(json_node_get_array(root), object);
    }

    g_autofree char *text = json_to_string(root, TRUE);
    (void)puts(text);
}

BwExit
bw_cli_diff_saves(const char *old_path, const char *new_path, gboolean json)
{
    g_autoptr(BwLoaded) old = bw_cli_load(old_path, BW_COMPILE_DEFAULT);
    g_autoptr(BwLoaded) new = bw_cli_load(new_path, BW_COMPILE_DEFAULT);
    g_autoptr(GError) error = NULL;

    if (!old || !new)
        return BW_EXIT_FAILED;

    g_autoptr(GPtrArray) omens =
        bw_forecast(&(BwVersion){ old->program, old->unit, old_path },
                    &(BwVersion){ new->program, new->unit, new_path }, &error);
    if (!omens)
        return bw_cli_fail("%s", error->message);
    (json ? print_json : print_text)(omens);
    return BW_EXIT_OK;
}
