#include "import/builtins.h"

#include "import/read/read.h"
#include "import/script/script.h"

#include <string.h>

#define MANY G_MAXUINT
#define PASSES BT_TRAIT_PASSES
#define WATCHES BT_TRAIT_WATCHES
#define YIELDS BT_TRAIT_YIELDS

/* clang-format off */
#define PARALLEL_PORTS "success_count", "failure_count", "success_threshold", "failure_threshold", "threshold"
#define SWITCH(cases, ...) \
    { "Switch" #cases, 0, (cases) + 1, (cases) + 1, BT_FORM_SWITCH, .ports = { "variable", "case_1", "case_2", __VA_ARGS__ }, WATCHES }
#define COMPARE(type, kind) \
    { "BlackboardCheck" type, 3, 1, 1, BT_FORM_COMPARE, .ports = { "value_A", "value_B", "return_on_mismatch" }, WATCHES, kind }
#define LOOP(type, kind) \
    { "Loop" type, 4, 1, 1, BT_FORM_LOOP, .ports = { "queue", "value", "if_empty" }, BT_TRAIT_NONE, kind }

static const BtBuiltin builtins[] = {
    { "Sequence", 0, 1, MANY, BT_FORM_PLAIN, "Sequence", .traits = PASSES },
    { "AsyncSequence", 4, 1, MANY, BT_FORM_PLAIN, "Sequence", .traits = PASSES | YIELDS },
    { "Fallback", 0, 1, MANY, BT_FORM_PLAIN, "Selector", .traits = PASSES },
    { "FallbackStar", 3, 1, MANY, BT_FORM_PLAIN, "Selector", .traits = PASSES },
    { "AsyncFallback", 4, 1, MANY, BT_FORM_PLAIN, "Selector", .traits = PASSES | YIELDS },
    { "SequenceWithMemory", 4, 1, MANY, BT_FORM_MEMORY, "MemorySequence", .traits = PASSES | YIELDS },
    { "SequenceStar", 0, 1, MANY, BT_FORM_MEMORY, "MemorySequence", .traits = PASSES | YIELDS },
    { "ReactiveSequence", 0, 1, MANY, BT_FORM_REACTIVE, "ReactiveSequence", .traits = PASSES | WATCHES },
    { "ReactiveFallback", 0, 1, MANY, BT_FORM_REACTIVE, "ReactiveSelector", .traits = PASSES | WATCHES },
    { "Parallel", 0, 1, MANY, BT_FORM_PARALLEL, .ports = { PARALLEL_PORTS }, PASSES | WATCHES },
    { "ParallelNode", 3, 1, MANY, BT_FORM_PARALLEL, .ports = { PARALLEL_PORTS }, PASSES | WATCHES },
    { "ParallelAll", 4, 1, MANY, BT_FORM_PARALLEL_ALL, .ports = { "max_failures" }, PASSES | WATCHES },
    { "IfThenElse", 0, 2, 3, BT_FORM_PLAIN, .tag = "IfElse" },
    { "WhileDoElse", 0, 2, 3, BT_FORM_PLAIN, "ReactiveIfElse", .traits = WATCHES },
    { "TryCatch", 4, 2, MANY, BT_FORM_TRY_CATCH, .ports = { "catch_on_halt" } },
    SWITCH(2, NULL),
    SWITCH(3, "case_3"),
    SWITCH(4, "case_3", "case_4"),
    SWITCH(5, "case_3", "case_4", "case_5"),
    SWITCH(6, "case_3", "case_4", "case_5", "case_6"),
    { "Inverter", 0, 1, 1, BT_FORM_PLAIN, .tag = "Invert" },
    { "ForceSuccess", 0, 1, 1, BT_FORM_PLAIN, .tag = "ForceSuccess" },
    { "ForceFailure", 0, 1, 1, BT_FORM_PLAIN, .tag = "ForceFailure" },
    { "KeepRunningUntilFailure", 0, 1, 1, BT_FORM_PLAIN, .tag = "Loop" },
    { "Repeat", 0, 1, 1, BT_FORM_REPEAT, "Repeat", .ports = { "num_cycles" }, YIELDS },
    { "RetryUntilSuccessful", 0, 1, 1, BT_FORM_REPEAT, "Retry", .ports = { "num_attempts" }, YIELDS },
    { "RetryUntilSuccesful", 3, 1, 1, BT_FORM_REPEAT, "Retry", .ports = { "num_attempts" }, YIELDS },
    { "Timeout", 0, 1, 1, BT_FORM_TIMEOUT, .ports = { "msec" } },
    { "Delay", 0, 1, 1, BT_FORM_DELAY, .ports = { "delay_msec" } },
    { "RunOnce", 4, 1, 1, BT_FORM_ONCE, .ports = { "then_skip" } },
    { "Precondition", 4, 1, 1, BT_FORM_PRECONDITION, .ports = { "if", "else" } },
    COMPARE("Bool", BT_BOOL),
    COMPARE("Int", BT_INT),
    COMPARE("Double", BT_FLOAT),
    COMPARE("String", BT_STRING),
    LOOP("Bool", BT_BOOL),
    LOOP("Int", BT_INT),
    LOOP("Double", BT_FLOAT),
    LOOP("String", BT_STRING),
    { "SkipUnlessUpdated", 4, 1, 1, BT_FORM_UPDATED, "skipped", .ports = { "entry" } },
    { "WaitValueUpdate", 4, 1, 1, BT_FORM_UPDATED, "running", .ports = { "entry" } },
    { "WasEntryUpdated", 4, 0, 0, BT_FORM_UPDATED, "failure", .ports = { "entry" } },
    { "AlwaysSuccess", 0, 0, 0, BT_FORM_PLAIN, .tag = "Succeed" },
    { "AlwaysFailure", 0, 0, 0, BT_FORM_PLAIN, .tag = "Fail" },
    { "Sleep", 4, 0, 0, BT_FORM_SLEEP, .ports = { "msec" } },
    { "Script", 4, 0, 0, BT_FORM_SCRIPT, .ports = { "code" } },
    { "ScriptCondition", 4, 0, 0, BT_FORM_CONDITION, .ports = { "code" } },
    { "SetBlackboard", 0, 0, 0, BT_FORM_SET, .ports = { "output_key", "value" } },
    { "UnsetBlackboard", 4, 0, 0, BT_FORM_UNSET, .ports = { "key" } },
};
/* clang-format on */

typedef struct {
    BtProject *project;
    BtTree *tree;
    BtNode *node;
    const BwElement *element;
    const char *id;
    const char *const *ports;
} Reader;

const BtBuiltin *
bt_builtin_find(const char *id)
{
    for (guint i = 0; i < G_N_ELEMENTS(builtins); i++)
        if (g_str_equal(builtins[i].id, id))
            return &builtins[i];
    return NULL;
}

gboolean
bt_builtin_has_port(const BtBuiltin *builtin, const char *name)
{
    for (guint i = 0; i < BT_MAX_PORTS && builtin->ports[i]; i++)
        if (g_str_equal(builtin->ports[i], name))
            return TRUE;
    return FALSE;
}

gboolean
bt_builtin_has_ports(const BtBuiltin *builtin, const BwElement *element)
{
    for (guint i = 0; i < element->attribute_count; i++)
        if (bt_attribute_is_port(element->attributes[i].name) &&
            !bt_builtin_has_port(builtin, element->attributes[i].name))
            return FALSE;
    return TRUE;
}

/* NULL, and for a port that is required also an error, if it is absent or blank. */
static const char *
get(Reader *reader, guint port, gboolean required)
{
    const char *text = bt_get(reader->project, reader->element, reader->ports[port]);

    if (!text && required)
        bt_error(reader->project, "import-port", reader->element, reader->ports[port],
                 _("“%s” needs a value for “%s”"), reader->id, reader->ports[port]);
    return text;
}

static BtValue
read_value(Reader *reader, guint port)
{
    const char *name = reader->ports[port];

    return reader->node->values[port] =
               bt_value(reader->project, reader->tree, bw_element_get(reader->element, name), name,
                        reader->element);
}

static void
check_literal(Reader *reader, guint port, BtKind kind)
{
    const char *text = reader->node->values[port].text;

    if (text && !bt_literal_fits(text, kind))
        bt_error(reader->project, "import-value", reader->element, reader->ports[port],
                 _("“%s” must be of the type “%s”, and “%s” is not"), reader->ports[port],
                 bt_kind_name(kind), text);
}

static void
read_as(Reader *reader, guint port, BtKind kind, gboolean required)
{
    if (!get(reader, port, required))
        return;

    BtValue value = read_value(reader, port);

    if (value.key)
        bt_slot_use(&value.key->slot, bt_kind_use(kind));
    check_literal(reader, port, kind);
}

/* The port is an int, but a fraction has an obvious meaning. */
static void
read_milliseconds(Reader *reader)
{
    const BtValue *value = &reader->node->values[0];

    if (!get(reader, 0, TRUE))
        return;
    read_value(reader, 0);
    if (value->key)
        bt_slot_use(&value->key->slot, BT_USE_INT);
    check_literal(reader, 0, BT_FLOAT);
}

static void
read_threshold(Reader *reader, guint port)
{
    guint children = reader->element->child_count;
    int count = 0;

    read_as(reader, port, BT_INT, FALSE);

    const char *text = reader->node->values[port].text;

    if (!text || !bt_literal_int(text, &count) || count <= (int)children)
        return;
    if (!strstr(reader->ports[port], "failure")) {
        bt_error(
            reader->project, "import-value", reader->element, reader->ports[port],
            g_dngettext(GETTEXT_PACKAGE,
                        "“%s” is %d, but the node has only %u child, so it can never succeed",
                        "“%s” is %d, but the node has only %u children, so it can never succeed",
                        children),
            reader->ports[port], count, children);
        return;
    }
    bt_warn(
        reader->project, "import-meaning", reader->element, reader->ports[port],
        _("“%s” is %d, which BehaviorTree.CPP refuses, so it becomes the number of children, %u"),
        reader->ports[port], count, children);
    reader->node->values[port].text = "-1";
}

static void
read_status(Reader *reader, guint port, const char *fallback)
{
    static const char *const words[] = { "success", "failure", "running", "skipped" };
    const char *text = get(reader, port, FALSE);

    reader->node->values[port].text = fallback;
    for (guint i = 0; text && i < G_N_ELEMENTS(words); i++) {
        if (g_ascii_strcasecmp(text, words[i]) == 0) {
            reader->node->values[port].text = words[i];
            return;
        }
    }
    if (text)
        bt_warn(reader->project, "import-meaning", reader->element, reader->ports[port],
                _("“%s” is not SUCCESS, FAILURE, RUNNING or SKIPPED, so the result is %s"), text,
                fallback);
}

/* A port that names an entry, with or without braces. */
static BtKey *
read_key(Reader *reader, guint port)
{
    const char *text = get(reader, port, TRUE);

    if (!text)
        return NULL;

    const char *name = bt_pointer(reader->project, text, reader->ports[port]);
    BtKey *key = bt_key(reader->project, reader->tree, name ? name : text, reader->element);

    key->bound = TRUE;
    return reader->node->values[port].key = key;
}

static void
read_script(Reader *reader, gboolean is_test)
{
    if (get(reader, 0, TRUE))
        reader->node->script = bt_script_read(reader->project, reader->tree, reader->element,
                                              reader->ports[0], is_test);
}

static void
assign(Reader *reader, BtKey *key, BtExpr *value)
{
    BtScript *script = bt_script_new(reader->project, reader->element, reader->ports[0]);

    g_ptr_array_add(script->assignments, bt_expr_assign(reader->project, key, value));
    reader->node->script = script;
}

static void
read_set(Reader *reader)
{
    BtProject *project = reader->project;
    BtKey *key = read_key(reader, 0);
    BtValue value = read_value(reader, 1);

    if (!key || (!value.key && !value.text && !get(reader, 1, TRUE)))
        return;
    if (reader->tree->file->version == 4 && bt_pointer(project, get(reader, 0, FALSE), ""))
        bt_warn(project, "import-meaning", reader->element, "output_key",
                _("Version 4 would read the name of the entry to set from “%s”, but here that "
                  "variable itself is set"),
                key->slot.name);
    if (value.key) {
        bt_types_flow(project->types, &value.key->slot, &key->slot, BT_FLOW_COPY, reader->element);
        assign(reader, key, bt_expr_name(project, value.key));
    } else {
        bt_warn_of_comma(project, reader->element, "value", &key->slot, value.text);
        bt_slot_literal(&key->slot, value.text);
        assign(reader, key, bt_expr_literal(project, value.text, BT_STRING));
    }
}

static void
read_unset(Reader *reader)
{
    BtKey *key = read_key(reader, 0);

    if (!key)
        return;
    assign(reader, key, bt_expr_literal(reader->project, "", BT_STRING));
    bt_warn(reader->project, "import-meaning", reader->element, NULL,
            _("A variable always has a value, so “%s” is set to zero instead of being removed"),
            key->slot.name);
}

static void
read_updated(Reader *reader)
{
    BtProject *project = reader->project;
    BtKey *key = read_key(reader, 0);

    if (!key)
        return;

    const char *name = key->slot.name + (key->global != NULL);
    BtKey *seen =
        bt_key_add(project, reader->tree, bt_format(project, "%s_seen", name), reader->element);

    bt_types_unify(project->types, &key->slot, &seen->slot, reader->element);
    assign(reader, seen, bt_expr_name(project, key));
    reader->node->script->test = bt_expr_new(project, BT_OP_UNEQUAL, bt_expr_name(project, key),
                                             bt_expr_name(project, seen), NULL);
    bt_warn(project, "import-meaning", reader->element, NULL,
            _("“%s” now counts as updated only when its value has changed, not at every write"),
            key->slot.name);
}

static void
read_switch(Reader *reader)
{
    if (!get(reader, 0, TRUE))
        return;

    BtKey *key = read_value(reader, 0).key;

    for (guint i = 1; i < reader->node->builtin->min_children; i++) {
        BtValue value = read_value(reader, i);

        if (key && value.key)
            bt_types_flow(reader->project->types, &key->slot, &value.key->slot, BT_FLOW_PEER,
                          reader->element);
        else if (key && value.text && *value.text)
            bt_slot_use(&key->slot, bt_use_of_literal(value.text));
    }
}

static void
read_compare(Reader *reader)
{
    BtProject *project = reader->project;
    BtKind kind = reader->node->builtin->kind;
    BtExpr *sides[2] = { NULL, NULL };

    for (guint i = 0; i < 2; i++) {
        BtValue value = read_value(reader, i);

        if (value.key) {
            bt_slot_use(&value.key->slot, kind == BT_STRING ? BT_USE_TEXT : bt_kind_use(kind));
            sides[i] = bt_expr_name(project, value.key);
        } else if (value.text && bt_literal_fits(value.text, kind)) {
            sides[i] = bt_expr_literal(project, value.text, kind);
        }
    }
    reader->node->script = bt_script_new(project, reader->element, NULL);
    if (sides[0] && sides[1]) {
        reader->node->script->test = bt_expr_new(project, BT_OP_EQUAL, sides[0], sides[1], NULL);
    } else {
        reader->node->script->test = bt_expr_literal(project, "false", BT_BOOL);
        bt_warn(project, "import-meaning", reader->element, NULL,
                _("“%s” lacks two values of the type “%s”, so its child never runs"), reader->id,
                bt_kind_name(kind));
    }
    read_status(reader, 2, "failure");
}

static void
require_kind(Reader *reader, BtKey *key, BtKind kind)
{
    BtSlot *slot = bt_new(reader->project, BtSlot, 1);

    bt_slot_declare(slot, kind, NULL);
    bt_types_unify(reader->project->types, &key->slot, slot, reader->element);
}

static void
read_loop(Reader *reader)
{
    BtKind kind = reader->node->builtin->kind, list = (BtKind)(kind - BT_BOOL + BT_BOOLS);
    BtValue queue = read_value(reader, 0);

    if (!queue.key && !queue.text)
        get(reader, 0, TRUE);
    check_literal(reader, 0, list);
    if (queue.key) {
        require_kind(reader, queue.key, list);
        bt_warn(reader->project, "import-meaning", reader->element, "queue",
                _("The loop goes through “%s” as it is on entry, and takes no items out of it"),
                queue.key->slot.name);
    }

    BtKey *item = get(reader, 1, FALSE)
                      ? read_key(reader, 1)
                      : bt_key_add(reader->project, reader->tree, "item", reader->element);

    item->written = TRUE;
    require_kind(reader, item, kind);
    reader->node->values[1].key = item;
    read_status(reader, 2, "success");
}

static void
read_try_catch(Reader *reader)
{
    const char *text = get(reader, 0, FALSE);
    gboolean on_halt = TRUE;

    if (text && (!bt_literal_bool(text, &on_halt) || on_halt))
        bt_warn(reader->project, "import-meaning", reader->element, reader->ports[0],
                _("A halt ticks no node, so the last child runs only after a failure"));
}

static void
read_ports(Reader *reader, BtForm form)
{
    switch (form) {
    case BT_FORM_PLAIN:
    case BT_FORM_REACTIVE:
    case BT_FORM_MEMORY:
        break;
    case BT_FORM_PARALLEL:
    case BT_FORM_PARALLEL_ALL:
        for (guint i = 0; reader->ports[i]; i++)
            read_threshold(reader, i);
        break;
    case BT_FORM_TRY_CATCH:
        read_try_catch(reader);
        break;
    case BT_FORM_SWITCH:
        read_switch(reader);
        break;
    case BT_FORM_REPEAT:
        read_as(reader, 0, BT_INT, TRUE);
        break;
    case BT_FORM_TIMEOUT:
    case BT_FORM_DELAY:
    case BT_FORM_SLEEP:
        read_milliseconds(reader);
        break;
    case BT_FORM_ONCE:
        read_as(reader, 0, BT_BOOL, FALSE);
        break;
    case BT_FORM_PRECONDITION:
        read_script(reader, TRUE);
        read_status(reader, 1, "failure");
        break;
    case BT_FORM_COMPARE:
        read_compare(reader);
        break;
    case BT_FORM_LOOP:
        read_loop(reader);
        break;
    case BT_FORM_SCRIPT:
    case BT_FORM_CONDITION:
        read_script(reader, form == BT_FORM_CONDITION);
        break;
    case BT_FORM_SET:
        read_set(reader);
        break;
    case BT_FORM_UNSET:
        read_unset(reader);
        break;
    case BT_FORM_UPDATED:
        read_updated(reader);
        break;
    }
}

static gboolean
fits_children(const BtBuiltin *builtin, const BwElement *element)
{
    return element->child_count >= builtin->min_children &&
           element->child_count <= builtin->max_children;
}

static void
report_children(Reader *reader, const BtBuiltin *builtin)
{
    guint count = reader->element->child_count;

    if (count < builtin->min_children)
        bt_error(reader->project, "import-children", reader->element, NULL,
                 g_dngettext(GETTEXT_PACKAGE, "“%s” needs at least %u child, but has %u",
                             "“%s” needs at least %u children, but has %u", builtin->min_children),
                 reader->id, builtin->min_children, count);
    else
        bt_error(reader->project, "import-children", reader->element, NULL,
                 g_dngettext(GETTEXT_PACKAGE, "“%s” takes at most %u child, but has %u",
                             "“%s” takes at most %u children, but has %u", builtin->max_children),
                 reader->id, builtin->max_children, count);
}

/* The port, if any, that takes from the blackboard what we must know at compile time. */
static const char *
find_dynamic_port(Reader *reader)
{
    static const char *const fixed[] = { "code",      "if",       "else",
                                         "then_skip", "if_empty", "return_on_mismatch",
                                         NULL };

    for (guint i = 0; i < BT_MAX_PORTS && reader->ports[i]; i++) {
        const char *text = g_strv_contains(fixed, reader->ports[i]) ? get(reader, i, FALSE) : NULL;

        if (text && bt_pointer(reader->project, text, ""))
            return reader->ports[i];
    }
    return NULL;
}

/* Projects had their own Sleep or RunOnce before the library did. */
static gboolean
is_namesake(Reader *reader, const BtBuiltin *builtin)
{
    if (!builtin->version)
        return FALSE;
    if (g_hash_table_contains(reader->project->models, reader->id))
        return TRUE;
    if (builtin->version != reader->tree->file->version)
        return !bt_builtin_has_ports(builtin, reader->element) ||
               !fits_children(builtin, reader->element) ||
               (builtin->max_children == 0 && !get(reader, 0, FALSE));
    if (bt_builtin_has_ports(builtin, reader->element) || !builtin->ports[0] ||
        get(reader, 0, FALSE))
        return FALSE;
    bt_warn(reader->project, "import-meaning", reader->element, NULL,
            _("This “%s” has other ports than the built-in one, so it becomes a host node"),
            reader->id);
    return TRUE;
}

gboolean
bt_builtin_read(BtProject *project, BtTree *tree, BtNode *node, const char *id)
{
    const BtBuiltin *builtin = bt_builtin_find(id);
    const BwElement *element = node->element;

    if (!builtin)
        return FALSE;

    Reader reader = { project, tree, node, element, id, builtin->ports };
    const char *dynamic = find_dynamic_port(&reader);

    if (is_namesake(&reader, builtin))
        return FALSE;
    if (dynamic) {
        bt_warn(project, "import-meaning", element, dynamic,
                _("“%s” cannot come from a variable here, so this “%s” becomes a host node"),
                dynamic, id);
        return FALSE;
    }
    node->builtin = builtin;
    if (!fits_children(builtin, element))
        report_children(&reader, builtin);
    for (guint i = 0; i < element->attribute_count; i++) {
        const char *name = element->attributes[i].name;

        if (bt_attribute_is_port(name) && !bt_builtin_has_port(builtin, name))
            bt_warn(project, "import-ignored", element, name,
                    _("“%s” has no port “%s”, so that is left out"), id, name);
    }
    if (builtin->ports[0])
        node->values = bt_new(project, BtValue, BT_MAX_PORTS);
    read_ports(&reader, builtin->form);
    return TRUE;
}

gboolean
bt_builtin_skips(const BtNode *node, gboolean any, gboolean all)
{
    const BtBuiltin *builtin = node->builtin;
    gboolean then_skip = TRUE;

    switch (builtin->form) {
    case BT_FORM_ONCE:
        if (node->values[0].text)
            bt_literal_bool(node->values[0].text, &then_skip);
        return any || then_skip;
    case BT_FORM_PRECONDITION:
        return any || g_str_equal(node->values[1].text, "skipped");
    case BT_FORM_COMPARE:
        return any || g_str_equal(node->values[2].text, "skipped");
    case BT_FORM_LOOP:
        return g_str_equal(node->values[2].text, "skipped");
    case BT_FORM_UPDATED:
        return any || g_str_equal(builtin->tag, "skipped");
    default:
        if (g_strcmp0(builtin->tag, "Loop") == 0)
            return FALSE;
        return builtin->traits & BT_TRAIT_PASSES ? all : any;
    }
}
