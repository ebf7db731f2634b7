/* Reads the <test> elements of the main file. */
#include "bricks/composition.h"
#include "check/checker.h"

#include <core/values/number.h>
#include <string.h>

#define USUAL_DT 0.1

/* In the order of bw_status, from success on. */
static const char *const statuses[] = { "success", "failure", "running", "skipped", NULL };

const char *const bw_fault_names[] = { "division", "range",   "memory", "host",
                                       "budget",   "cascade", NULL };

/* The place of the NULL that ends `choices`, if it is none of them. */
static guint
find_word(const char *word, const char *const *choices)
{
    guint i = 0;

    while (choices[i] && g_ascii_strcasecmp(word, choices[i]) != 0)
        i++;
    return i;
}

static GStrv
split_words(const char *text)
{
    GStrv words = g_strsplit_set(text, " \t\r\n", -1);
    guint kept = 0;

    for (guint i = 0; words[i]; i++) {
        if (*words[i])
            words[kept++] = words[i];
        else
            g_free(words[i]);
    }
    words[kept] = NULL;
    return words;
}

static void
read_results(const BwSpot *spot, BwStep *step, GStrv words)
{
    const bw_host_kind kind = step->host->host;
    const char *const choices[] = {
        "success",
        "failure",
        kind == BW_HOST_ACTION || kind == BW_HOST_CONTROL ? "running" : NULL,
        kind == BW_HOST_ACTION ? "waiting" : "skipped",
        NULL,
    };

    step->results = bw_unit_new0(spot->unit, bw_status, g_strv_length(words));
    for (; *words; words++) {
        const guint i = find_word(*words, choices);

        if (!choices[i])
            bw_suggest_among(bw_error_at(spot, 0, "bad-choice", _("“%s” cannot return “%s”"),
                                         step->host->name, *words),
                             *words, choices);
        step->results[step->result_count++] =
            g_strcmp0(choices[i], "waiting") == 0 ? BW_WAITING : (bw_status)(BW_SUCCESS + i);
    }
}

/* Words, for a type whose literals are single words. Any type can have a list in brackets. */
static void
read_return_values(const BwSpot *spot, BwStep *step, const char *text)
{
    const BwType *type = step->host->type;
    const gboolean several =
        type->kind == BW_TYPE_LIST
            ? g_str_has_prefix(text, "[[") && type->element->kind != BW_TYPE_LIST
            : text[0] == '[' ||
                  (type->kind != BW_TYPE_STRING && type->kind != BW_TYPE_VEC3 && text[0] != '{');
    BwExpr *value = bw_read_constant(spot, several ? bw_unit_list_of(spot->unit, type) : type);

    step->values = bw_unit_array(spot->unit);
    for (guint i = 0; value && i < (several ? value->count : 1); i++)
        g_ptr_array_add(step->values, several ? value->operands[i] : value);
    if (value && step->values->len == 0)
        bw_error_at(spot, 0, "bad-literal", _("A mock needs at least one result"));
}

/* ---- Values of ports ---- */

static BwPortValue *
read_port_value(const BwSpot *spot, const BwDeclaration *subject, gboolean written)
{
    const BwStorage wanted = written ? BW_STORAGE_OUT : BW_STORAGE_IN;
    const char *name = spot->attribute->name;
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (guint i = 0; i < subject->ports->len; i++) {
        const BwVariable *port = subject->ports->pdata[i];

        if (port->storage != wanted && port->storage != BW_STORAGE_INOUT)
            continue;
        g_ptr_array_add(names, (gpointer)port->name);
        if (!g_str_equal(port->name, name))
            continue;

        const char *text = bw_trim(spot->unit, spot->attribute->value, NULL);
        const gboolean is_self = port->type && port->type->kind == BW_TYPE_ENTITY &&
                                 (g_str_equal(text, "self") || g_str_equal(text, "{self}"));
        BwPortValue *value = bw_unit_new0(spot->unit, BwPortValue, 1);
        *value = (BwPortValue){ i, port, is_self ? NULL : bw_read_constant(spot, port->type) };
        return value;
    }

    const char *format = subject->kind == BW_DECLARED_EVENT ? _("“%s” has no field “%s”")
                         : written ? _("“%s” has no port “%s” to write")
                                   : _("“%s” has no port “%s” that it reads");
    bw_diagnostic_suggest(
        bw_error_at(spot, BW_AT_NAME, "unknown-port", format, subject->name, name), name, names);
    return NULL;
}

/* `naming` is the attribute that names the subject, or NULL for a <writes>. */
static BwPortValues *
read_port_values(const BwSpot *spot, BwDeclaration *subject, const char *naming)
{
    BwPortValues *values = bw_unit_new0(spot->unit, BwPortValues, 1);
    BwSpot each = *spot;

    *values = (BwPortValues){ spot->element, subject, bw_unit_array(spot->unit) };
    bw_check_no_text(spot);
    bw_check_no_children(spot);
    for (guint i = 0; subject && i < spot->element->attribute_count; i++) {
        each.attribute = &spot->element->attributes[i];

        const char *name = each.attribute->name;
        if (g_strcmp0(name, naming) == 0 || bw_is_foreign_attribute(name))
            continue;
        if (name[0] == '_')
            bw_check_own_attribute(&each);
        else
            g_ptr_array_add(values->values, read_port_value(&each, subject, naming == NULL));
    }
    return values;
}

static BwPortValues *
read_expected(const BwSpot *spot, gboolean is_call)
{
    const char *own = is_call ? "_node" : "_event";
    const char *naming = bw_element_get(spot->element, own) ? own : own + 1;

    return read_port_values(
        spot, bw_require_declared(spot, naming, is_call ? BW_DECLARED_HOST : BW_DECLARED_EVENT),
        naming);
}

/* ---- Steps ---- */

/* The place of the element's tag in `tags`, or -1 if it is disabled or, with an error, not there.
 */
static gint
find_tag(const BwSpot *spot, const char *parent, const char *const *tags)
{
    const char *tag = spot->element->name;

    if (bw_element_is_disabled(spot->element))
        return -1;
    for (gint i = 0; tags[i]; i++) {
        if (g_str_equal(tag, tags[i]))
            return i;
    }
    bw_suggest_among(bw_error_at(spot, 0, "misplaced", _("<%s> cannot hold <%s>"), parent, tag),
                     tag, tags);
    return -1;
}

static void
read_mock(const BwSpot *spot, BwStep *step)
{
    static const char *const tags[] = { "writes", NULL };
    const BwSpot returns = bw_spot_at(spot, spot->element, "returns");
    const char *text = returns.attribute || spot->element->child_count == 0
                           ? bw_require_attribute(spot, "returns")
                           : NULL;

    bw_check_attributes(spot, "node returns");
    step->host = bw_require_declared(spot, "node", BW_DECLARED_HOST);
    step->writes = bw_unit_array(spot->unit);
    for (guint i = 0; i < spot->element->child_count; i++) {
        const BwSpot child = bw_spot_at(spot, spot->element->children[i], NULL);

        if (find_tag(&child, "mock", tags) >= 0)
            g_ptr_array_add(step->writes, read_port_values(&child, step->host, NULL));
    }
    if (!step->host || !text)
        return;
    if (step->host->host != BW_HOST_FUNCTION) {
        g_auto(GStrv) words = split_words(text);
        read_results(&returns, step, words);
    } else if (step->host->type) {
        read_return_values(&returns, step, text);
    }
}

/* With one space between them. NULL if the attribute is absent. */
static const char *
read_words(const BwSpot *spot, const char *attribute)
{
    const char *text = bw_element_get(spot->element, attribute);
    g_auto(GStrv) words = split_words(text ? text : "");
    g_autofree char *joined = g_strjoinv(" ", words);

    return text ? bw_unit_copy(spot->unit, joined, strlen(joined)) : NULL;
}

static void
read_faults(const BwSpot *spot, BwStep *step)
{
    g_auto(GStrv) words = split_words(spot->attribute->value);

    step->checks_faults = TRUE;
    for (char **word = words; *word; word++) {
        const guint i = find_word(*word, bw_fault_names);

        if (!bw_fault_names[i])
            bw_suggest_among(
                bw_error_at(spot, 0, "bad-choice", _("“%s” is not a kind of fault"), *word), *word,
                bw_fault_names);
        step->faults |= 1U << (BW_FAULT_DIVISION + i);
    }
}

static void
read_tick(const BwSpot *spot, BwStep *step)
{
    static const char *const tags[] = { "called", "raised", NULL };
    const BwSpot count = bw_spot_at(spot, spot->element, "count");
    const BwSpot status = bw_spot_at(spot, spot->element, "status");
    const BwSpot faults = bw_spot_at(spot, spot->element, "faults");
    const BwExpr *number =
        count.attribute ? bw_read_constant(&count, bw_unit_type(spot->unit, BW_TYPE_INT)) : NULL;

    bw_check_attributes(spot, "count status calls events faults");
    step->count = number ? number->words[0] : 1;
    if ((gint32)step->count < 1)
        bw_error_at(&count, 0, "bad-literal", _("“%s” must be at least 1"), "count");
    if (status.attribute)
        step->status = (bw_status)(BW_SUCCESS + bw_read_choice(&status, statuses));
    if (faults.attribute)
        read_faults(&faults, step);
    step->calls = read_words(spot, "calls");
    step->events = read_words(spot, "events");
    step->expected = bw_unit_array(spot->unit);
    for (guint i = 0; i < spot->element->child_count; i++) {
        const BwSpot child = bw_spot_at(spot, spot->element->children[i], NULL);
        const gint tag = find_tag(&child, "tick", tags);

        if (tag >= 0)
            g_ptr_array_add(step->expected, read_expected(&child, tag == 0));
    }
}

static void
read_set(const BwSpot *spot, BwStep *step)
{
    const BwSpot target = bw_spot_at(spot, spot->element, "var");
    const BwSpot to = bw_spot_at(spot, spot->element, "to");
    const char *name = bw_require_attribute(spot, "var");
    BwVariable *variable = name ? bw_require_variable(&target, 0, name) : NULL;

    bw_check_attributes(spot, "var to");
    if (!to.attribute)
        bw_require_attribute(spot, "to");
    if (!to.attribute || !variable)
        return;

    BwExpr *value = bw_read_value(&to, variable->type);
    step->expr = bw_expr_new(spot->unit, BW_EXPR_ASSIGN, NULL, &value, 1);
    if (step->expr)
        step->expr->variable = variable;
}

static void
read_expect(const BwSpot *spot, BwStep *step)
{
    const BwSpot test = bw_spot_at(spot, spot->element, "test");

    bw_check_attributes(spot, "test");
    if (bw_require_attribute(spot, "test"))
        step->expr = bw_read_expression(&test, bw_unit_type(spot->unit, BW_TYPE_BOOL));
}

static void
read_raise(const BwSpot *spot, BwStep *step)
{
    const BwSpot name = bw_spot_of_param(spot, "event", NULL);
    BwDeclaration *event = bw_require_declared(
        spot, name.attribute ? name.attribute->name : "event", BW_DECLARED_EVENT);

    if (!event || !name.attribute)
        return;

    gboolean *taken = bw_unit_new0(spot->unit, gboolean, spot->element->attribute_count);
    taken[name.attribute - spot->element->attributes] = TRUE;

    BwExpr **fields = bw_read_arguments(spot, event, BW_ARGUMENTS_COPIED, taken);
    step->expr = bw_expr_new(spot->unit, BW_EXPR_RAISE, NULL, fields, event->ports->len);
    if (step->expr)
        step->expr->declaration = event;
}

static void
read_switch(const BwSpot *spot, BwStep *step)
{
    const BwComposition *scene = spot->unit->with_reserves;
    const BwFile *file = bw_linked_file(spot->unit, spot->element);

    bw_check_attributes(spot, "brick on");
    step->on = !bw_element_get(spot->element, "on") || bw_read_flag(spot, "on");
    if (!scene)
        bw_error_at(spot, 0, "misplaced", _("Only a test in a brick can switch bricks"));
    BW_EACH(BwBrick, brick, scene ? scene->bricks : spot->unit->nothing) {
        if (brick->file == file)
            step->brick = brick->name;
    }
}

static void
read_step(const BwSpot *spot, BwTest *test)
{
    /* In the order of BwStepKind. */
    static const char *const tags[] = { "mock", "tick", "set", "expect", "raise", "switch", NULL };
    static void (*const readers[])(const BwSpot *, BwStep *) = { read_mock,  read_tick,
                                                                 read_set,   read_expect,
                                                                 read_raise, read_switch };
    const gint kind = find_tag(spot, "test", tags);

    if (kind < 0)
        return;

    BwStep *step = bw_unit_new0(spot->unit, BwStep, 1);
    step->kind = (BwStepKind)kind;
    step->element = spot->element;
    g_ptr_array_add(test->steps, step);
    readers[kind](spot, step);
    if (step->kind != BW_STEP_MOCK && step->kind != BW_STEP_TICK)
        bw_check_no_children(spot);
    if (step->expr)
        step->probe = spot->unit->probe_count++;
}

static BwDeclaration *
read_entity_tree(const BwSpot *spot, BwTest *test)
{
    const BwSpot own = bw_spot_at(spot, spot->element, "entity");
    const char *id = test->entity = bw_require_attribute(spot, "entity");
    const BwEntity *entity = id ? bw_composition_find(spot->unit->composition, id) : NULL;
    const char *tree = entity ? bw_entity_value(entity, "_tree")->text : "";

    if (bw_element_get(spot->element, "tree"))
        bw_error_at(&own, BW_AT_NAME, "misplaced", _("A test names an entity or a tree, not both"));
    else if (id && (!entity || entity->state != BW_ENTITY_PRESENT))
        bw_error_at(&own, 0, "unknown-entity", _("No entity has the id “%s”"), id);
    else if (entity && !*tree && !entity->mistyped)
        bw_diagnostic_hint(bw_error_at(&own, 0, "unknown-tree", _("“%s” runs no tree"), id),
                           _("Leave “entity” off, and use Find('%s') in expressions"), id);
    return bw_unit_find_node(spot->unit, tree);
}

static BwDeclaration *
read_subject(const BwSpot *spot, BwTest *test)
{
    const BwUnit *unit = spot->unit;

    if (unit->composition && bw_element_get(spot->element, "entity"))
        return read_entity_tree(spot, test);
    if (bw_element_get(spot->element, "tree") || (!unit->composition && !unit->main_tree))
        return bw_require_declared(spot, "tree", BW_DECLARED_TREE);
    return unit->composition ? bw_unit_find_node(unit, "_Onlooker") : unit->main_tree;
}

static void
read_recorded_test(const BwSpot *spot, BwTest *test)
{
    const BwSpot until = bw_spot_at(spot, spot->element, "until");
    double seconds = 0;

    bw_check_attributes(spot, "name doc recording source until");
    bw_check_no_children(spot);
    test->recording = bw_require_attribute(spot, "recording");
    test->source =
        bw_element_get(spot->element, "source") ? bw_require_attribute(spot, "source") : NULL;
    if (until.attribute &&
        bw_read_decimal(&until, bw_trim(spot->unit, until.attribute->value, NULL), 0, &seconds) &&
        seconds < 0)
        bw_error_at(&until, 0, "bad-literal", _("“%s” cannot be negative"), "until");
    test->until = until.attribute ? bw_microseconds(seconds) : G_MAXINT64;
    if (test->name && test->recording)
        g_ptr_array_add(spot->unit->tests, test);
}

static void
read_test(BwSpot spot)
{
    const BwElement *element = spot.element;
    const BwSpot dt = bw_spot_at(&spot, element, "dt"), tree = bw_spot_at(&spot, element, "tree");
    BwUnit *unit = spot.unit;
    BwTest *test = bw_unit_new0(unit, BwTest, 1);

    *test = (BwTest){ .name = bw_require_attribute(&spot, "name"),
                      .element = element,
                      .dt = USUAL_DT,
                      .steps = bw_unit_array(unit) };
    if (bw_element_get(element, "recording")) {
        read_recorded_test(&spot, test);
        return;
    }
    bw_check_attributes(&spot, unit->composition ? "name doc tree entity dt" : "name doc tree dt");
    test->tree = read_subject(&spot, test);
    if (dt.attribute &&
        bw_read_decimal(&dt, bw_trim(unit, dt.attribute->value, NULL), 0, &test->dt) &&
        (test->dt < 0 || test->dt > 1e9))
        bw_error_at(&dt, 0, "bad-literal", _("“dt” must lie between 0 and 1e9 seconds"));
    if (!test->tree || !test->name)
        return;
    if (test->tree->event) {
        bw_diagnostic_hint(bw_error_at(&tree, 0, "event-tree",
                                       _("“%s” is an event tree, which only its event can run"),
                                       test->tree->name),
                           _("Test another tree of its file, and <raise> the event"));
        return;
    }

    g_ptr_array_add(unit->tests, test);
    spot.tree = test->tree;
    for (guint i = 0; i < element->child_count; i++) {
        const BwSpot step = bw_spot_at(&spot, element->children[i], NULL);

        read_step(&step, test);
    }
}

void
bw_check_tests(BwUnit *unit)
{
    const BwElement *root = bw_document_root(unit->main->document);

    for (guint i = 0; i < root->child_count; i++) {
        const BwElement *element = root->children[i];

        if (g_str_equal(element->name, "test") && !bw_element_is_disabled(element))
            read_test(
                (BwSpot){ .unit = unit, .file = unit->main, .in_test = TRUE, .element = element });
    }
}

BwExpr *
bw_unit_read_literal(BwUnit *unit, const BwVariable *variable, const char *text, GError **error)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    const gboolean had_errors = unit->has_errors;
    const BwSpot start = { .unit = unit, .file = unit->main };
    const BwSpot spot = bw_spot_at(&start, variable->element, "name");

    unit->diagnostics = diagnostics;

    BwExpr *value =
        bw_read_literal(&spot, bw_unit_copy(unit, text, strlen(text)), 0, variable->type);
    if (value && !bw_expr_is_constant(value))
        bw_error_at(&spot, 0, "not-constant", _("“%s” must be a constant"), variable->name);
    unit->diagnostics = NULL;
    unit->has_errors = had_errors;
    if (bw_diagnostics_error_count(diagnostics) == 0)
        return value;
    g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                        bw_diagnostics_get(diagnostics, 0)->message);
    return NULL;
}
