#include "model/declare.h"

#include "document/edit.h"

const char *
bw_declaration_starter(const char *tag, const char **attributes)
{
    static const struct {
        const char *tag, *stem, *attributes;
    } starters[] = {
        { "tree", "Tree", "" },
        { "action", "Action", "" },
        { "condition", "Condition", "" },
        { "control", "Control", "" },
        { "function", "Function", " returns=\"float\"" },
        { "event", "Event", "" },
        { "enum", "Enum", " values=\"first\"" },
        { "handle", "Handle", "" },
        { "type", "Thing", "" },
        { "property", "property", " type=\"float\"" },
        { "input", "Input", "" },
        { "import", NULL, " href=\"\"" },
        { "var", "variable", " type=\"float\"" },
        { "state", "state", " type=\"float\"" },
    };

    for (guint i = 0; i < G_N_ELEMENTS(starters); i++) {
        if (g_str_equal(starters[i].tag, tag)) {
            *attributes = starters[i].attributes;
            return starters[i].stem;
        }
    }
    *attributes = " type=\"float\"";
    return "port";
}

static void
extend(BwCommand *command, const BwEdit *edit)
{
    g_autoptr(GError) error = NULL;
    BwDocument *document = bw_edit_apply(edit, &error);

    g_clear_pointer(&command->merge_key, g_free);
    if (document) {
        bw_document_unref(command->after);
        command->after = document;
    } else {
        command->refusal = g_strdup(error->message);
    }
}

void
bw_command_also_set(BwCommand *command, const BwAddress *address, const char *attribute,
                    const char *value)
{
    if (command->refusal)
        return;

    g_autoptr(BwEdit) edit = bw_edit_new(command->after);
    bw_edit_set_attribute(edit, bw_address_find(address, command->after), attribute, value);
    extend(command, edit);
}

BwCommand *
bw_command_new_member(const BwUnit *unit, const BwElement *parent, const char *tag,
                      BwAddress *added)
{
    BwCommand *command = bw_command_new_declare(unit, parent, tag);
    guint index = 0;

    *added = bw_address_of(parent);

    /* Its name is one that no sibling has. */
    const BwElement *grown = bw_address_find(added, command->after);
    while (index < parent->child_count &&
           g_strcmp0(bw_element_get(parent->children[index], "name"),
                     bw_element_get(grown->children[index], "name")) == 0)
        index++;
    added->steps[added->depth++] = index;
    return command;
}

BwCommand *
bw_command_new_remove_member(const BwElement *member, const BwElement *selection)
{
    BwCommand *command = bw_command_new_delete(member);
    BwAddress removed = bw_address_of(member);

    command->focus = bw_address_of(selection);
    bw_address_follow_remove(&command->focus, &removed);
    return command;
}

const BwElement *
bw_member_neighbor(const BwElement *member, int direction)
{
    const BwElement *parent = member->parent;
    int index = (int)bw_element_index(member) + direction;

    if (index < 0 || index >= (int)parent->child_count ||
        bw_element_is_in_graph(parent->children[index]) ||
        bw_element_is_loose(parent->children[index]))
        return NULL;
    return parent->children[index];
}

BwCommand *
bw_command_new_shift_member(const BwElement *member, int direction)
{
    const BwElement *other = bw_member_neighbor(member, direction);
    BwCommand *command = bw_command_new_set(member, "name", bw_element_get(member, "name"));

    if (!other)
        return command;

    g_autoptr(BwEdit) edit = bw_edit_new(member->document);
    g_autofree char *own_xml = bw_element_to_xml(member);
    g_autofree char *other_xml = bw_element_to_xml(other);
    bw_edit_replace(edit, member, other_xml);
    bw_edit_replace(edit, other, own_xml);
    extend(command, edit);
    return command;
}
