/* The words on a node. */
#include "model/address.h"
#include "model/catalog.h"
#include "model/parts.h"

#include <glib/gi18n-lib.h>

#define SUMMARY_CHARACTERS 120

/* Ports that read better as a phrase than as "name: value". */
static const struct {
    const char *tag, *port, *phrase;
} phrases[] = {
    { "Raise", "to", N_("to %s") },
    { "WaitFor", "test", N_("if %s") },
    { "Every", "seconds", N_("every %s s") },
    { "Limit", "count", N_("at most × %s") },
    { "Option", "score", N_("score %s") },
    { "Transition", "event", N_("on %s") },
    { "Transition", "test", N_("if %s") },
    { "Transition", "after", N_("after %s") },
    { "Transition", "end", N_("ends in %s") },
};

/* For nodes whose name leaves their use in doubt, and that have no port to show. */
static const struct {
    const char *tag, *words;
} plain_words[] = {
    { "Random", N_("One child, by chance") },
    { "RandomSequence", N_("All, shuffled") },
    { "RandomSelector", N_("First to succeed, shuffled") },
    { "Utility", N_("The best score") },
    { "Finally", N_("Body, then clean-up") },
    { "Slot", N_("The caller’s child") },
};

const char *
bw_node_name(const BwElement *element)
{
    const char *name = NULL;

    if (bw_element_is_tree(element))
        name = bw_element_get(element, "name");
    else if (g_str_equal(element->name, "_Call"))
        name = bw_element_get(element, "_node");
    return name && *name ? name : element->name;
}

const char *
bw_element_title(const BwElement *element)
{
    const char *label = bw_element_get(element, "_label");

    if (!(label && *label) && bw_element_is_state(element))
        label = bw_element_get(element, "name");
    return label && *label ? label : bw_node_name(element);
}

static gboolean
is_kind(const BwNodeType *type, const char *tag)
{
    return type->kind && type->kind->tag[0] == tag[0] && g_str_equal(type->kind->tag, tag);
}

static GString *
next_phrase(GString *line)
{
    return line->len > 0 ? g_string_append(line, " · ") : line;
}

static void
append_pair(GString *line, const char *name, const char *value)
{
    g_string_append(g_string_append(g_string_append(line, name), ": "), value);
}

/* The parameter that an attribute gives: NULL for a field, and for our own _id and the like. */
static const BwParam *
find_param(const BwNodeType *type, const BwElement *element, const char *name)
{
    for (const BwParam *param = type->kind ? bw_node_kind_params(type->kind) : NULL;
         param && param->name; param++) {
        if (!bw_tag_is(name, param->name))
            continue;

        for (guint i = 0; name[0] != '_' && i < element->attribute_count; i++) {
            const char *other = element->attributes[i].name;

            if (other[0] == '_' && g_str_equal(other + 1, name))
                return NULL;
        }
        return param;
    }
    return NULL;
}

static void
append_param(GString *line, const BwNodeType *type, const BwParam *param, const char *value)
{
    for (guint i = 0; i < G_N_ELEMENTS(phrases); i++) {
        if (is_kind(type, phrases[i].tag) && g_str_equal(param->name, phrases[i].port)) {
            g_auto(GStrv) around = g_strsplit(_(phrases[i].phrase), "%s", 2);
            g_autofree char *phrase = g_strjoinv(value, around);

            g_string_append(line, phrase);
            return;
        }
    }
    if (param != bw_node_kind_params(type->kind) || !param->required) {
        append_pair(line, param->name, value);
    } else if (param->kind == BW_PARAM_SECONDS) {
        /* Translators: a number of seconds. */
        g_string_append_printf(line, _("%s s"), value);
    } else if (param->kind == BW_PARAM_COUNT) {
        g_string_append_printf(line, "× %s", value);
    } else if (param->kind == BW_PARAM_TEXT) {
        g_string_append_printf(line, _("“%s”"), value);
    } else {
        g_string_append(line, value);
    }
}

/* Whether the canvas shows it by other means. */
static gboolean
is_shown_elsewhere(const BwUnit *unit, const BwNodeType *type, const BwElement *element,
                   const BwAttribute *port)
{
    if (is_kind(type, "State"))
        return port->value == bw_element_title(element);
    if (is_kind(type, "Transition"))
        return bw_element_is_transition(element) &&
               g_str_equal(port->name, bw_transition_port(unit, element));
    return is_kind(type, "If") && g_str_equal(port->name, "abort");
}

static void
append_ports(GString *line, const BwUnit *unit, const BwNodeType *type, const BwElement *element)
{
    for (guint i = 0; i < element->attribute_count; i++) {
        const BwAttribute *port = &element->attributes[i];
        const BwParam *param = find_param(type, element, port->name);

        if (is_shown_elsewhere(unit, type, element, port))
            continue;
        if (param)
            append_param(next_phrase(line), type, param, port->value);
        else if (port->name[0] != '_')
            append_pair(next_phrase(line), port->name, port->value);
    }
}

static void
append_plain_words(GString *line, const BwNodeType *type, const BwElement *element)
{
    if (is_kind(type, "StateMachine")) {
        g_autoptr(GPtrArray) states = bw_machine_states(element);

        g_string_append_printf(
            line, g_dngettext(GETTEXT_PACKAGE, "%u state", "%u states", states->len), states->len);
    } else if (is_kind(type, "Transition")) {
        g_string_append(line, _("no trigger yet"));
    }
    for (guint i = 0; i < G_N_ELEMENTS(plain_words); i++) {
        if (is_kind(type, plain_words[i].tag))
            g_string_append(line, _(plain_words[i].words));
    }
}

char *
bw_node_summary(const BwUnit *unit, const BwNodeType *type, const BwElement *element)
{
    g_autoptr(GString) line = g_string_new(NULL);
    const char *label = bw_element_get(element, "_label");

    if (bw_element_is_tree(element) && !bw_element_get(element, "on"))
        return g_strdup(_("Tree"));
    if (bw_element_is_tree(element)) {
        g_string_printf(line,
                        bw_element_says(element, "enabled", "false") ? _("On %s, once enabled")
                                                                     : _("On %s"),
                        bw_element_get(element, "on"));
    } else {
        /* A transition has this line alone. */
        if (label && *label)
            g_string_append(line,
                            bw_element_is_transition(element) ? label : bw_node_name(element));
        append_ports(line, unit, type, element);
        if (line->len == 0)
            append_plain_words(line, type, element);
    }
    g_strdelimit(line->str, "\n\r\t", ' ');
    if (line->len <= SUMMARY_CHARACTERS)
        return g_string_free(g_steal_pointer(&line), FALSE);
    return g_utf8_substring(line->str, 0, MIN(g_utf8_strlen(line->str, -1), SUMMARY_CHARACTERS));
}

const char *
bw_node_watch(const BwUnit *unit, const BwNodeType *type, const BwElement *element)
{
    if (is_kind(type, "If") && bw_element_get(element, "abort")) {
        g_autofree char *mode = g_strstrip(g_strdup(bw_element_get(element, "abort")));

        if (g_str_equal(mode, "self"))
            return _("aborts self");
        if (g_str_equal(mode, "lower"))
            return _("aborts lower");
        if (g_str_equal(mode, "both"))
            return _("aborts both");
    }
    if (type->family != BW_FAMILY_CONDITION)
        return NULL;

    BwNodeType parent = bw_catalog_type_of(unit, element->parent);
    gboolean is_last = element->parent->children[element->parent->child_count - 1] == element;
    if ((is_kind(&parent, "ReactiveIfElse") && element->parent->children[0] == element) ||
        (!is_last &&
         (is_kind(&parent, "ReactiveSequence") || is_kind(&parent, "ReactiveSelector"))))
        return _("every tick");
    return NULL;
}
