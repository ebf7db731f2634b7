/* <TreeNodesModel>, and the host nodes that have no entry there. */
#include "import/builtins.h"
#include "import/read/read.h"

static BtHost *
new_host(BtProject *project, const BtFile *file, const char *id, const BwElement *element)
{
    BtHost *host = bt_new(project, BtHost, 1);

    host->id = id;
    host->file = file;
    host->element = element;
    host->ports = bt_list(project);
    host->ports_by_name = bt_table(project);
    host->bound_ports = bt_list(project);
    host->is_condition = g_str_equal(element->name, "Condition");
    g_ptr_array_add(project->hosts, host);
    return host;
}

BtPort *
bt_host_port(BtProject *project, BtHost *host, const char *name, const BwElement *element)
{
    BtPort *port = g_hash_table_lookup(host->ports_by_name, name);

    if (port)
        return port;
    port = bt_new(project, BtPort, 1);
    port->slot.name = name;
    port->slot.element = element;
    g_ptr_array_add(host->ports, port);
    g_hash_table_insert(host->ports_by_name, (char *)name, port);
    return port;
}

static BtDirection
direction_of(const char *tag)
{
    if (g_str_equal(tag, "input_port") || g_str_equal(tag, "Parameter"))
        return BT_IN;
    if (g_str_equal(tag, "output_port"))
        return BT_OUT;
    if (g_str_equal(tag, "inout_port") || g_str_equal(tag, "bidirectional_port"))
        return BT_INOUT;
    return BT_GUESS;
}

static void
read_default(BtProject *project, BtHost *host, BtPort *port, const BwElement *element)
{
    const char *text = bw_element_get(element, "default");
    BtKind kind = port->slot.declared;

    if (!text || !*text || g_str_equal(text, "\"\""))
        return;
    if (g_str_equal(text, "="))
        text = "{=}";
    bt_warn_of_comma(project, element, "default", &port->slot, text);
    if (bt_pointer(project, text, port->slot.name)) {
        port->fallback = text;
        g_ptr_array_add(host->bound_ports, port);
    } else if (!host->is_subtree && (port->direction == BT_OUT || !bt_literal_fits(text, kind))) {
        /* The real default is in the host's code, and this only describes it. */
        port->doc = bt_format(project, "%s%s(default: %s)", port->doc ? port->doc : "",
                              port->doc ? " " : "", text);
    } else {
        port->fallback = text;
        bt_slot_literal(&port->slot, text);
    }
}

static void
read_port(BtProject *project, BtHost *host, const BwElement *element)
{
    const char *name = bt_get(project, element, "name");
    const char *type = bt_get(project, element, "type");

    if (!name) {
        bt_warn(project, "import-model", element, NULL, _("A port with no name is left out"));
        return;
    }
    /* Groot lists marks such as _collapsed among the ports. */
    if (name[0] == '_') {
        if (!g_str_equal(name, "_autoremap") && !g_str_equal(name, "__shared_blackboard"))
            bt_ignore_attribute(project, element, name);
        return;
    }

    BtPort *port = bt_host_port(project, host, name, element);
    BtDirection direction = direction_of(element->name);
    char *handle = NULL;

    if (port->direction != BT_GUESS) {
        if (port->direction != direction)
            port->direction = BT_INOUT;
        return;
    }
    port->direction = direction;
    port->doc = element->text ? element->text : bt_get(project, element, "description");
    if (type) {
        BtKind kind = bt_kind_from_cpp(type, &handle);

        bt_slot_declare(&port->slot, kind, bt_keep(project, handle));
    }
    read_default(project, host, port, element);
}

/* Editors list the built-in nodes too. A node of the host's may have the name of one that came
   later, and then its ports give it away. */
static gboolean
describes_builtin(const BtFile *file, const BwElement *element, const BtBuiltin *builtin)
{
    if (!builtin->version)
        return TRUE;
    for (guint i = 0; i < element->child_count; i++) {
        const char *name = bw_element_get(element->children[i], "name");

        if (name && !bt_builtin_has_port(builtin, name))
            return FALSE;
    }
    return builtin->version == file->version;
}

static void
read_model(BtProject *project, const BtFile *file, const BwElement *element)
{
    static const char *const prose[] = { "MetadataFields", "description", NULL };
    const char *id = bt_element_id(project, element);

    if (!id) {
        bt_warn(project, "import-model", element, NULL, _("A model with no “ID” is left out"));
        return;
    }

    gboolean subtree = bt_element_is_subtree(element);
    GHashTable *table = subtree ? project->subtree_models : project->models;
    const BtBuiltin *builtin = subtree ? NULL : bt_builtin_find(id);

    if (builtin && describes_builtin(file, element, builtin))
        return;

    /* Each file of a project tends to repeat the models; later ones may add ports. */
    BtHost *host = g_hash_table_lookup(table, id);

    if (!host) {
        host = new_host(project, file, id, element);
        host->is_model = TRUE;
        host->is_subtree = subtree;
        host->is_control =
            g_str_equal(element->name, "Control") || g_str_equal(element->name, "Decorator");
        g_hash_table_insert(table, (char *)id, host);
    }
    for (guint i = 0; i < element->child_count; i++) {
        const BwElement *child = element->children[i];

        if (direction_of(child->name) != BT_GUESS)
            read_port(project, host, child);
        else if (!g_strv_contains(prose, child->name) && !file->nearby)
            bt_ignore_element(project, child);
    }
}

void
bt_read_models(BtProject *project, const BtFile *file, const BwElement *models)
{
    for (guint i = 0; i < models->child_count; i++)
        read_model(project, file, models->children[i]);
}

BtHost *
bt_host(BtProject *project, const BtFile *file, const char *id, const BwElement *element)
{
    gboolean subtree = bt_element_is_subtree(element);
    gboolean control = element->child_count > 0 && !subtree;
    GHashTable *table = control ? project->controls : project->leaves;
    BtHost *host = g_hash_table_lookup(table, id);

    if (host)
        return host;
    host = subtree ? g_hash_table_lookup(project->subtree_models, id) : NULL;
    if (!host)
        host = g_hash_table_lookup(project->models, id);
    /* A name that is used both with and without children needs two declarations. */
    if (!host || host->used)
        host = new_host(project, file, id, element);
    host->used = TRUE;
    host->is_control = control;
    g_hash_table_insert(table, (char *)id, host);
    return host;
}
