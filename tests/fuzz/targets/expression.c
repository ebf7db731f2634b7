/* A letter that picks a place in a tree, and any text for it. With and without optimization, what
   compiles must log the same values and faults. */
#include "../sources.h"
#include "../target.h"
#include "document/edit.h"

#include <brickwork/reflect.h>
#include <core/format.h>

static const char declarations[] =
    "<brickwork format='1'><enum name='Mood' values='calm wary'/><handle name='Gun'/>"
    "<function name='Ask' returns='int'><in name='about' type='int' default='0'/></function>"
    "<condition name='Armed'/><event name='Hit'><in name='by' type='int'/></event>"
    "<var name='i' type='int' value='3' scope='world'/>"
    "<var name='s' type='string' value='a,ü b' scope='group'/>"
    "<tree name='Main'><var name='b' type='bool'/><var name='f' type='float' value='-1.5'/>"
    "<var name='v' type='vec3' value='1 2 3'/><var name='e' type='entity'/>"
    "<var name='r' type='tree'/><var name='m' type='Mood'/><var name='g' type='Gun'/>"
    "<var name='I' type='int[]' value='{[2, 1, 7]}'/><var name='F' type='float[]' value='{[0.5]}'/>"
    "<var name='S' type='string[]' value='{[\"x\", \"\"]}'/>"
    "<var name='V' type='vec3[]' value='{[vec3(0, 1, 0)]}'/>"
    "<var name='L' type='int[][]' value='{[[1], [2, 3]]}'/><Sequence><ForceSuccess>";

static const char ending[] =
    "</ForceSuccess><Log text='{b} {i} {f} {s} {v} {m} {I} {F} {S} {V} {L}'/>"
    "</Sequence></tree></brickwork>";

static const struct {
    char letter;
    const char *open, *attribute, *prefix, *suffix, *close;
} places[] = {
    { 'v', "<Log", "text", "{", "}", "/>" },
    { 's', "<Log", "text", "", "", "/>" },
    { 'c', "<Script", "code", "", "", "/>" },
    { 't', "<If abort='self'", "test", "", "", "><Wait seconds='1'/></If>" },
    { 'l', "<ForEach as='{f}'", "in", "", "", "><Log text='{f}'/></ForEach>" },
};

/* ---- Seeds ---- */

static void
add_seed(GPtrArray *seeds, char letter, const char *text)
{
    char *seed = g_strdup_printf("%c%s", letter, text);

    g_ptr_array_add(seeds, g_bytes_new_take(seed, strlen(seed)));
}

/* A variable has the letter of its type in the table of functions. */
static char *
write_call(const bw_function_info *function)
{
    GString *call = g_string_new(function->name);

    g_string_append_c(call, '(');
    for (const char *letter = function->parameters; *letter; letter++) {
        const int name = *letter == 'T'   ? 'i'
                         : *letter == 'L' ? 'I'
                         : *letter == 'E' ? 'm'
                                          : *letter;

        g_string_append_printf(call, "%c%s", name, letter[1] ? ", " : "");
    }
    return g_string_free(g_string_append_c(call, ')'), FALSE);
}

static void
add_expressions(GPtrArray *seeds, const BwElement *element)
{
    if (bw_element_get(element, "test") && g_str_equal(element->name, "expect"))
        add_seed(seeds, 'v', bw_element_get(element, "test"));
    for (guint i = 0; i < element->child_count; i++)
        add_expressions(seeds, element->children[i]);
}

static void
add_seeds(GPtrArray *seeds)
{
    static const char *const written[] = {
        "ci += 1; I[0] *= i; v.x = f; s = s + 'a'; L[1][0] -= Ask(i); b = not b",
        "cI = append(I, len(S)); L = L + [I]; F[0] /= f; m = wary; e = self; r = Main",
        "ti < 5 and not Armed() or f >= -2.5e0 && !(m == Mood.calm) || g != none",
        "s{{i}} is {i // 2 % 3}, and {b ? 'yes' : \"n\\\"o\"} {[v, -v * 2][1].z}",
        "l1; 2.5; -3e2",
        "l{map(filter(I, x => x > 1), x => x / i)}",
        "vany(L, l => all(l, x => x < i)) ? count(S, t => t < s) : first(I, x => x > f)",
        "vsort(S, t => len(t))[best(I, x => -x)] + string(nearest(V, v)) + string(sum(I, x => x))",
        "vremap(f, 0, 1, i, 0x10) + nearest(I, v, x => v * x)",
    };
    const GPtrArray *documents = bw_fuzz_documents();

    for (gsize i = 0; i < G_N_ELEMENTS(written); i++)
        add_seed(seeds, written[i][0], written[i] + 1);
    for (int i = 0; i < BW_FUNCTION_COUNT; i++) {
        g_autofree char *call = write_call(bw_function_describe((bw_function)i));

        if (g_ascii_isalpha(*call))
            add_seed(seeds, 'v', call);
    }
    BW_EACH(BwDocument, document, documents) {
        if (g_str_has_suffix(bw_document_path(document), "/expressions.test.xml"))
            add_expressions(seeds, bw_document_root(document));
    }
}

/* ---- Mutation ---- */

static char *
make_operand(const char *old, GRand *random)
{
    static const char *const atoms[] = {
        "b",           "i",      "f",       "s",        "v",          "e",    "r",     "m",
        "g",           "I",      "F",       "S",        "V",          "L",    "x",     "0",
        "1",           "-1",     "0.0",     "-0.0",     "0.5",        "3e38", "1e-40", "2147483647",
        "-2147483648", "100000", "''",      "'ü'",      "'1e9'",      "[]",   "true",  "none",
        "self",        "Ask()",  "Armed()", "random()", "(3e38 * 9)",
    };
    static const char *const operators[] = { "+",  "-",  "*", "/",  "//",  "%",
                                             "==", "!=", "<", ">=", "and", "or" };
    const char *atom = BW_FUZZ_PICK(random, atoms);

    switch (bw_fuzz_below(random, 8)) {
    case 0:
        return g_strdup_printf("(%s %s %s)", old, BW_FUZZ_PICK(random, operators), atom);
    case 1:
        return g_strdup_printf("(%s %s %s)", old, BW_FUZZ_PICK(random, operators), old);
    case 2:
        return g_strdup_printf(g_rand_boolean(random) ? "[%s, %s][i - 3]" : "(b ? %s : %s)", old,
                               old);
    case 3:
    case 4:
        return write_call(bw_function_describe(bw_fuzz_below(random, BW_FUNCTION_COUNT)));
    default:
        return g_strdup(atom);
    }
}

/* Puts another operand in the place of a name or number. */
static gsize
mutate(guint8 *data, gsize size, gsize capacity, GRand *random)
{
    gsize start = 1 + bw_fuzz_below(random, size - 1), end;

    if (size < 2 || bw_fuzz_below(random, 3) == 0)
        return LLVMFuzzerMutate(data, size, capacity);
    while (start < size && !g_ascii_isalnum(data[start]))
        start++;
    while (start > 1 && g_ascii_isalnum(data[start - 1]))
        start--;
    for (end = start; end < size && g_ascii_isalnum(data[end]);)
        end++;

    g_autofree char *old = g_strndup((char *)data + start, end - start);
    g_autofree char *operand = make_operand(old, random);
    const gsize length = strlen(operand);
    if (size - (end - start) + length > capacity)
        return LLVMFuzzerMutate(data, size, capacity);
    memmove(data + start + length, data + end, size - end);
    memcpy(data + start, operand, length);
    return size - (end - start) + length;
}

/* ---- Running ---- */

typedef struct {
    GString *text;
    gboolean starved; /* The two forms do not need the same memory and work. */
} Outcome;

static void
on_log(void *user, G_GNUC_UNUSED bw_agent_id agent, G_GNUC_UNUSED const bw_node_info *node,
       const char *text)
{
    g_string_append_printf(((Outcome *)user)->text, "%s\n", text);
}

static void
on_fault(void *user, const bw_fault *fault)
{
    Outcome *outcome = user;

    outcome->starved |= fault->kind == BW_FAULT_MEMORY || fault->kind == BW_FAULT_BUDGET;
    g_string_append_printf(outcome->text, "fault: %s\n", fault->message);
}

static bw_status
answer(bw_call *call, void *user)
{
    GString *text = g_string_append(((Outcome *)user)->text, "call\n");

    if (bw_call_get_host(call)->kind == BW_HOST_FUNCTION)
        return bw_call_return(call, (bw_value){ .integer = (gint32)text->len });
    return text->len % 2 ? BW_SUCCESS : BW_FAILURE;
}

static void
play(GBytes *bytecode, Outcome *outcome)
{
    bw_world_def def = BW_WORLD_DEF_DEFAULT;
    bw_program *program;
    bw_world *world;
    bw_agent_id agent;
    bw_error error;

    def.step_budget = 100;
    def.pool_limit = 1 << 17;
    def.on_log = on_log;
    def.on_fault = on_fault;
    def.user = outcome;
    if (bw_program_load(g_bytes_get_data(bytecode, NULL), g_bytes_get_size(bytecode), NULL,
                        &program, &error) != BW_OK)
        g_error("The compiler's output does not load: %s", error.text);
    g_assert_cmpint(bw_world_create(&def, &world), ==, BW_OK);
    bw_world_bind(world, &(bw_binding)BW_BINDING(.name = "Ask", .tick = answer, .user = outcome));
    bw_world_bind(world, &(bw_binding)BW_BINDING(.name = "Armed", .tick = answer, .user = outcome));
    g_assert_cmpint(bw_world_link(world, program), ==, BW_OK);

    const bw_agent_def main = BW_AGENT_DEF(.tree = bw_world_find_tree(world, "Main"));
    g_assert_cmpint(bw_agent_spawn(world, &main, &agent), ==, BW_OK);
    for (int i = 0; i < 3; i++)
        bw_world_update(world, 0.5);
    bw_world_destroy(world);
    bw_program_release(program);
}

static char *
write_source(char letter, const char *text)
{
    gsize at = 0;

    while (at + 1 < G_N_ELEMENTS(places) && places[at].letter != letter)
        at++;

    g_autofree char *value = g_strconcat(places[at].prefix, text, places[at].suffix, NULL);
    GString *source = g_string_append(g_string_new(declarations), places[at].open);
    bw_xml_append_attribute(source, places[at].attribute, value);
    return g_string_free(g_string_append(g_string_append(source, places[at].close), ending), FALSE);
}

static gboolean
run(const guint8 *data, gsize size)
{
    if (size == 0 || !g_utf8_validate_len((const char *)data, size, NULL) || *data >= 0x80)
        return FALSE;

    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autofree char *text = g_strndup((const char *)data + 1, size - 1);
    g_autofree char *source = write_source((char)*data, text);
    g_autoptr(BwDocument) document =
        bw_document_from_text(BW_FUZZ_FOLDER "input.xml", source, diagnostics);
    g_autoptr(BwUnit) unit = document ? bw_unit_new(document, diagnostics) : NULL;
    g_autoptr(GBytes) fast = unit ? bw_unit_compile(unit, BW_COMPILE_DEFAULT, diagnostics) : NULL;
    g_autoptr(GBytes) plain = fast ? bw_unit_compile(unit, BW_COMPILE_PLAIN, diagnostics) : NULL;

    bw_fuzz_use_diagnostics(diagnostics);
    if (!plain)
        return FALSE;

    g_autoptr(GString) fast_text = g_string_new(NULL), plain_text = g_string_new(NULL);
    Outcome of_fast = { .text = fast_text }, of_plain = { .text = plain_text };
    play(fast, &of_fast);
    play(plain, &of_plain);
    if (!of_fast.starved && !of_plain.starved)
        g_assert_cmpstr(fast_text->str, ==, plain_text->str);
    return TRUE;
}

const BwFuzzTarget bw_fuzz_expression = { "expression", 512, add_seeds, mutate, run };
