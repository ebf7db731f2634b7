/* Gathers the uses of names. Those inside values are noted as the checker resolves them, and the
   rest is read off the checked unit. */
#include "check/syntax.h"
#include "nodes/states.h"

#include <string.h>

static void
add(const BwSpot *spot, BwUse use)
{
    use.element = spot->element;
    use.attribute = spot->attribute;
    if (use.declaration && (use.attribute || use.spelling == BW_SPELLED_TAG))
        g_array_append_val(spot->unit->uses, use);
}

void
bw_note_use(const BwSpot *spot, gssize at, const BwElement *declaration, const char *name,
            gboolean is_value, BwUseKind kind)
{
    if (!spot->unit->uses || !spot->attribute)
        return;

    const char *found = spot->in_expression ? NULL : strstr(spot->attribute->value + at, name);
    if (!spot->in_expression && !found)
        return;
    if (found)
        at = found - spot->attribute->value;
    add(spot, (BwUse){ .declaration = declaration,
                       .value = is_value ? name : NULL,
                       .at = at,
                       .end = found ? at + (gssize)strlen(name) : bw_next_token(spot, at).end,
                       .kind = kind,
                       .spelling = found ? BW_SPELLED_PLAIN : BW_SPELLED_EXPRESSION });
}

const BwElement *
bw_type_element(const BwUnit *unit, const BwType *type)
{
    const BwEntry *entry = g_hash_table_lookup(unit->names[BW_NAMES_TYPES], type->name);

    return entry ? entry->declaration->element : NULL;
}

static const BwVariable *
find_member(const GPtrArray *members, const char *name)
{
    BW_EACH(BwVariable, member, members) {
        if (g_str_equal(member->name, name))
            return member;
    }
    return NULL;
}

/* Where the next word of a list with spaces starts, and its text. NULL at the end. */
static const char *
next_word(const BwSpot *spot, gssize *at)
{
    const char *value = spot->attribute ? spot->attribute->value : "";

    *at += (gssize)strspn(value + *at, " \t\r\n");
    return value[*at] ? bw_unit_copy(spot->unit, value + *at, strcspn(value + *at, " \t\r\n"))
                      : NULL;
}

/* Also for one that another file has declared alike, whose element the unit keeps. */
static void
note_declaration(const BwSpot *spot, BwNames names)
{
    const BwSpot own = bw_spot_at(spot, spot->element, "name");
    const BwSpot values = bw_spot_at(spot, spot->element, "values");
    const BwDeclaration *known =
        own.attribute
            ? bw_find_declared(spot, names, bw_trim(spot->unit, own.attribute->value, NULL))
            : NULL;
    gssize at = 0;

    if (!known)
        return;
    bw_note_use(&own, 0, known->element, known->name, FALSE, BW_USE_DECLARES);
    for (const char *value; (value = next_word(&values, &at)); at += (gssize)strlen(value))
        bw_note_use(&values, at, known->element, value, TRUE, BW_USE_DECLARES);
    for (guint i = 0; i < spot->element->child_count; i++) {
        const BwSpot child = bw_spot_at(spot, spot->element->children[i], "name");
        const char *name = child.attribute ? bw_trim(spot->unit, child.attribute->value, NULL) : "";
        const BwVariable *member = find_member(known->ports, name);

        member = member ? member : find_member(known->variables, name);
        if (member && !bw_element_is_disabled(child.element) &&
            g_str_equal(child.element->name, member->element->name))
            bw_note_use(&child, 0, member->element, name, FALSE, BW_USE_DECLARES);
    }
}

static void
note_declarations(BwUnit *unit, BwFile *file)
{
    static const struct {
        const char *tag;
        BwNames names;
    } forms[] = {
        { "enum", BW_NAMES_TYPES },      { "handle", BW_NAMES_TYPES },
        { "var", BW_NAMES_VARIABLES },   { "event", BW_NAMES_EVENTS },
        { "tree", BW_NAMES_NODES },      { "action", BW_NAMES_NODES },
        { "condition", BW_NAMES_NODES }, { "function", BW_NAMES_NODES },
        { "control", BW_NAMES_NODES },
    };
    const BwElement *root = bw_document_root(file->document);

    for (guint i = 0; i < root->child_count; i++) {
        for (gsize k = 0; k < G_N_ELEMENTS(forms); k++) {
            if (g_str_equal(root->children[i]->name, forms[k].tag) &&
                !bw_element_is_disabled(root->children[i]))
                note_declaration(
                    &(BwSpot){ .unit = unit, .file = file, .element = root->children[i] },
                    forms[k].names);
        }
    }
}

/* Giving a value to an input writes it. `reads` turns that around, and `naming` is no port. */
static void
note_ports(const BwSpot *spot, const BwDeclaration *owner, gboolean reads,
           const BwAttribute *naming)
{
    BW_EACH(BwVariable, port, owner ? owner->ports : spot->unit->nothing) {
        const BwSpot own = bw_spot_at(spot, spot->element, port->name);

        if (own.attribute != naming)
            add(&own, (BwUse){ .declaration = port->element,
                               .kind = (port->storage == BW_STORAGE_OUT) == reads ? BW_USE_WRITES
                                                                                  : BW_USE_READS,
                               .spelling = BW_SPELLED_ATTRIBUTE });
    }
}

static void
note_node(BwUnit *unit, const BwNode *node)
{
    const BwSpot spot = { .unit = unit, .file = node->tree->file, .element = node->element };
    const BwSpot called = bw_spot_at(&spot, node->element, "_node");

    if (node->callee && g_str_equal(node->element->name, "_Call"))
        bw_note_use(&called, 0, node->callee->element, node->name, FALSE, BW_USE_READS);
    else if (node->callee)
        add(&spot, (BwUse){ .declaration = node->callee->element,
                            .kind = BW_USE_READS,
                            .spelling = BW_SPELLED_TAG });
    note_ports(&spot, node->callee, FALSE, NULL);
    if (node->subject)
        note_ports(&spot, node->subject, node->kind->class->fields == BW_ARGUMENTS_STORED,
                   bw_spot_of_param(&spot, node->kind->class->params[0].name, NULL).attribute);

    const BwNode *state = bw_is_state(node) ? node : node->target;
    if (state && state->arguments[0]) {
        const BwSpot own = state == node ? bw_spot_at(&spot, node->element, "name")
                                         : bw_spot_of_param(&spot, "to", node->subject);
        bw_note_use(&own, 0, state->element, state->arguments[0]->text, FALSE,
                    state == node ? BW_USE_DECLARES : BW_USE_READS);
    }
}

/* Entries such as "Pick up:success", or names alone. A name may hold spaces. */
static void
note_listed(const BwSpot *spot, BwNames names)
{
    gssize at = 0, start = -1;

    for (const char *word; (word = next_word(spot, &at)); at += (gssize)strlen(word)) {
        const char *colon = names == BW_NAMES_NODES ? strrchr(word, ':') : NULL;
        const gssize end = at + (colon ? colon - word : (gssize)strlen(word));

        start = start < 0 ? at : start;

        const BwDeclaration *named = bw_find_declared(
            spot, names,
            bw_unit_copy(spot->unit, spot->attribute->value + start, (gsize)(end - start)));
        if (named)
            bw_note_use(spot, start, named->element, named->name, FALSE, BW_USE_READS);
        if (named || colon)
            start = -1;
    }
}

/* `host` is that of the mock that holds the step. */
static void
note_step(const BwSpot *spot, const BwDeclaration *host)
{
    const BwElement *element = spot->element;
    const BwSpot target = bw_spot_at(spot, element, "var");
    const BwSpot calls = bw_spot_at(spot, element, "calls"),
                 events = bw_spot_at(spot, element, "events");
    const gboolean has_event = g_str_has_prefix(element->name, "raise");
    const BwSpot naming = bw_spot_of_param(spot, has_event ? "event" : "node", NULL);
    const BwDeclaration *subject =
        naming.attribute && !host
            ? bw_find_declared(spot, has_event ? BW_NAMES_EVENTS : BW_NAMES_NODES,
                               bw_trim(spot->unit, naming.attribute->value, NULL))
            : NULL;

    if (g_str_equal(element->name, "set") && target.attribute) {
        const BwVariable *variable =
            bw_find_variable(spot, bw_trim(spot->unit, target.attribute->value, NULL));
        if (variable)
            bw_note_use(&target, 0, variable->element, variable->name, FALSE, BW_USE_WRITES);
    } else if (g_str_equal(element->name, "tick")) {
        note_listed(&calls, BW_NAMES_NODES);
        note_listed(&events, BW_NAMES_EVENTS);
    } else if (!g_str_equal(element->name, "mock")) {
        note_ports(spot, host ? host : subject, !g_str_equal(element->name, "raise"),
                   host ? NULL : naming.attribute);
    }
    for (guint i = 0; i < element->child_count; i++) {
        const BwSpot child = bw_spot_at(spot, element->children[i], NULL);
        note_step(&child, subject);
    }
}

void
bw_gather_uses(BwUnit *unit)
{
    BW_EACH(BwFile, file, unit->files)
        note_declarations(unit, file);
    BW_EACH(BwDeclaration, declaration, unit->declarations) {
        BW_EACH(BwNode, node, declaration->nodes)
            note_node(unit, node);
    }
    BW_EACH(BwTest, test, unit->tests) {
        for (guint i = 0; test->tree && i < test->element->child_count; i++)
            note_step(&(BwSpot){ .unit = unit,
                                 .file = unit->main,
                                 .tree = test->tree,
                                 .element = test->element->children[i] },
                      NULL);
    }
}

const GArray *
bw_unit_uses(const BwUnit *unit)
{
    return unit->uses;
}
