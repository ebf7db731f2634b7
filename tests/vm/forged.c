/* Programs that verify, but that no compiler writes. Each once broke the VM. */
#include "debug/history.h"
#include "emit/encoding.h"
#include "fixture.h"

#include <core/format.h>

#define NUMBERS(...) (const guint32[]){ __VA_ARGS__ }, sizeof((guint32[]){ __VA_ARGS__ }) / 4
#define PUT(forge, section, ...) put((forge)->sections[section], NUMBERS(__VA_ARGS__))
#define DO(forge, op, in_node, ...)                                                                \
    put_instruction(forge, (bw_plain){ BW_OP_##op, in_node, { __VA_ARGS__ }, 0 })
#define REGISTER(index) BW_OPERAND(BW_TABLE_REGISTER, index)

enum {
    STRS,
    TYPE,
    REGS,
    DECL,
    TREE,
    NODE,
    SITE,
    CODE,
    SECTION_COUNT
};
/* Offsets of strings. */
enum {
    MAIN = 0,
    INNER = MAIN + sizeof "Main",
    GO = INNER + sizeof "Inner",
    STRING = GO + sizeof "Go",
    TREE_TYPE = STRING + sizeof "string",
    INT = TREE_TYPE + sizeof "tree",
    FIRST_FREE_STRING = INT + sizeof "int"
};

typedef struct {
    GByteArray *sections[SECTION_COUNT];
    BwCodeCursor cursor;
} Forge;

static void
put(GByteArray *bytes, const guint32 *numbers, gsize count)
{
    for (gsize i = 0; i < count; i++) {
        guint32 rest = numbers[i];

        for (; rest >= 0x80; rest >>= 7)
            g_byte_array_append(bytes, &(guint8){ (guint8)(rest | 0x80) }, 1);
        g_byte_array_append(bytes, &(guint8){ (guint8)rest }, 1);
    }
}

static void
put_word(GByteArray *bytes, guint32 word)
{
    g_byte_array_append(bytes, (guint8 *)&(guint32){ GUINT32_TO_LE(word) }, 4);
}

/* It has the strings of the enum, and then `extra`. */
static Forge
begin(const char *extra)
{
    const char *const strings[] = { "Main", "Inner", "Go", "string", "tree", "int", extra };
    Forge forge = { 0 };

    for (int i = 0; i < SECTION_COUNT; i++)
        forge.sections[i] = g_byte_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(strings); i++)
        g_byte_array_append(forge.sections[STRS], (const guint8 *)strings[i],
                            (guint)strlen(strings[i]) + 1);
    return forge;
}

/* `halt_entry` counts from 1. If it has a site, that is the first of its tree. */
static void
put_node(Forge *forge, guint32 descendants, bw_role role, gboolean lasts, guint32 halt_entry)
{
    put_word(forge->sections[NODE],
             descendants << 8 | role | (lasts ? BW_NODE_LASTS : 0) | BW_NODE_EXTRAS);
    for (int i = 1; i < BW_NODE_WORDS; i++)
        put_word(forge->sections[NODE], MAIN);
    PUT(forge, NODE, 1, MAIN, MAIN, halt_entry, 0, 0);
    if (bw_role_has_site(role))
        PUT(forge, NODE, 0);
}

static void
put_constant(Forge *forge, guint32 type, guint32 word)
{
    PUT(forge, REGS, type, 1);
    put_word(forge->sections[REGS], word);
}

static void
begin_code(Forge *forge, guint32 root, guint32 instructions)
{
    PUT(forge, CODE, instructions);
    forge->cursor.node = root;
}

static void
put_instruction(Forge *forge, bw_plain plain)
{
    plain.next = forge->cursor.at + 1;
    bw_put_instruction(forge->sections[CODE], &forge->cursor, &plain);
}

/* NULL if it is refused. `error` may be NULL if it must load. */
static bw_program *
finish(Forge *forge, bw_error *error)
{
    g_autoptr(GByteArray) body = g_byte_array_new(), file = g_byte_array_new();
    bw_program *program;
    bw_error ours;

    for (gsize i = 0; i < SECTION_COUNT; i++) {
        g_autoptr(GByteArray) section = forge->sections[i];

        g_byte_array_append(body, (const guint8 *)&"STRSTYPEREGSDECLTREENODESITECODE"[4 * i], 4);
        put_word(body, section->len);
        g_byte_array_append(body, section->data, section->len);
    }
    g_byte_array_append(file, (const guint8 *)BW_FORMAT_MAGIC, 4);
    put_word(file, BW_FORMAT_VERSION);
    put_word(file, BW_FORMAT_HEADER_SIZE + body->len);
    put_word(file, bw_crc32(body->data, body->len));
    g_byte_array_append(file, body->data, body->len);
    if (bw_program_load(file->data, file->len, NULL, &program, error ? error : &ours) && !error)
        g_error("%s", ours.text);
    return program;
}

static Fixture *
link_forged(Forge *forge)
{
    Fixture *f = fixture_new("<action name='Go'/><tree name='Idle'><Go/></tree>", NULL);
    bw_program *program = finish(forge, NULL);

    assert_ok(bw_world_link(f->world, program));
    bw_program_release(program);
    return f;
}

/* ---- Code ---- */

/* The deepest node's halt code halts the whole tree again, which is a thousand walks in one. */
static void
test_halts_within_halts(void)
{
    const guint32 depth = BW_MAX_RUN_DEPTH, last = depth - 1;
    Forge forge = begin("");

    PUT(&forge, TYPE, 0);
    PUT(&forge, REGS, 0);
    PUT(&forge, DECL, 0, 0, 1, MAIN, 0, 0, 0, 0);
    PUT(&forge, TREE, 0, 0, 1, MAIN, 0, 0, 0, 0, 0, 0, depth, 0, FALSE, 1, 1, 0, 0);
    PUT(&forge, SITE, 0);
    PUT(&forge, CODE, depth + 4);
    begin_code(&forge, 0, depth + 4);
    for (guint32 i = 0; i < depth; i++) {
        put_node(&forge, last - i, BW_ROLE_FORK, TRUE, i == last);
        DO(&forge, SUSPEND, i, 0);
    }
    DO(&forge, END, 0, BW_RUNNING);
    DO(&forge, SUSPEND, last, 0);
    DO(&forge, HALT, last, 0, 0);
    DO(&forge, END, last, BW_SUCCESS);
    PUT(&forge, CODE, depth + 1);

    g_autoptr(Fixture) f = link_forged(&forge);
    const bw_agent_id agent = fixture_spawn(f, "Main", 0);
    assert_update(f, "");
    assert_ok(bw_entity_destroy(f->world, agent));
    assert_log(f, "!Main");
    g_assert_cmpint(f->fault.kind, ==, BW_FAULT_BUDGET);
}

/* Inner is the action Go. Main has a node with halt code, 2, and one that runs Inner, 3. */
static Forge
begin_with_run(guint32 instructions)
{
    Forge forge = begin("");

    PUT(&forge, TYPE, 1, BW_TYPE_TREE, TREE_TYPE);
    PUT(&forge, REGS, 1);
    put_constant(&forge, 0, INNER);
    PUT(&forge, DECL, 0, 0, 1, MAIN, 0, 0, 1, GO, BW_HOST_ACTION, 0, 0, 0);
    PUT(&forge, TREE, 0, 0, 2, INNER, 0, 0, 0, 0, 0, 0, 1, 1, MAIN, 0, 0, 0, 0, 0, 0, 3, 0);
    PUT(&forge, TREE, FALSE, FALSE, 2, 1, 1, 0);
    put_node(&forge, 0, BW_ROLE_ACTION, TRUE, 0);
    put_node(&forge, 2, BW_ROLE_PREEMPTS, TRUE, 0);
    put_node(&forge, 0, BW_ROLE_PLAIN, TRUE, 1);
    put_node(&forge, 0, BW_ROLE_RUN, TRUE, 0);
    PUT(&forge, SITE, 0, 0, BW_SITE_HOST, 0);
    PUT(&forge, CODE, 4 + instructions);
    begin_code(&forge, 0, 4);
    DO(&forge, AWAIT, 0, 2);
    DO(&forge, PREEMPT, 0, 0);
    DO(&forge, ACTION, 0, 3, 3);
    DO(&forge, END, 0, BW_RUNNING);
    begin_code(&forge, 1, instructions);
    return forge;
}

static bw_status
check_frame_is_kept(Fixture *f, G_GNUC_UNUSED bw_call *call)
{
    g_assert_cmpuint(fixture_stats(f).pool_bytes, >, 0);
    return BW_RUNNING;
}

/* The action's start displaces a node outside, whose halt code halts the Run node. */
static void
test_run_tree_ended_under_its_code(void)
{
    Forge forge = begin_with_run(6);

    DO(&forge, SUSPEND, 2, 0);
    DO(&forge, RUN, 3, REGISTER(0), 6, 6, 6);
    DO(&forge, END, 1, BW_RUNNING);
    DO(&forge, SUSPEND, 3, 0);
    DO(&forge, HALT, 3, 3, 3);
    DO(&forge, END, 2, BW_SUCCESS);
    PUT(&forge, CODE, 7);

    g_autoptr(Fixture) f = link_forged(&forge);
    fixture_bind(f, "Go", check_frame_is_kept);
    fixture_spawn(f, "Main", 0);
    assert_update(f, "Go");
}

/* The Run node stops running and keeps its tree, which no halt then finds. */
static void
test_run_tree_left_behind(void)
{
    Forge forge = begin_with_run(3);

    DO(&forge, RUN, 3, REGISTER(0), 5, 5, 5);
    DO(&forge, FINISH, 3, 0);
    DO(&forge, END, 1, BW_RUNNING);
    PUT(&forge, CODE, 6);

    g_autoptr(Fixture) f = link_forged(&forge);
    const bw_agent_id agent = fixture_spawn(f, "Main", 0);
    assert_update(f, "Go");
    g_assert_cmpuint(fixture_stats(f).pool_bytes, >, 0);
    assert_ok(bw_entity_destroy(f->world, agent));
    g_assert_cmpuint(fixture_stats(f).pool_bytes, ==, 0);
}

/* Inner reads its port without end, and the work runs out just as Main's code for it begins. The
   node that was in that code is owed its clean-up. */
static void
test_work_spent_at_a_port(void)
{
    Forge forge = begin("");

    PUT(&forge, TYPE, 2, BW_TYPE_INT, INT, BW_TYPE_STRING, STRING);
    PUT(&forge, REGS, 2, 0, 0);
    put_constant(&forge, 1, GO);
    PUT(&forge, DECL, BW_PROGRAM_RESTLESS, 0, 1, MAIN, 0, 0, 0, 0);
    /* Main has a variable, so that the two frames begin at different words. */
    PUT(&forge, TREE, 1, GO, 0, BW_FIELD_IN, 0, 0, 1, GO, 0, BW_FIELD_VARIABLE, 0, 0);
    PUT(&forge, TREE, 2, INNER, 0, 0, 0, 0, 1, 0, 1, 0, MAIN, 0, 0, 0, 0, 0, 1, 1, 1);
    PUT(&forge, TREE, TRUE, FALSE, 2, 2, 1, 1, 0);
    put_node(&forge, 0, BW_ROLE_PLAIN, FALSE, 0);
    put_node(&forge, 0, BW_ROLE_CALL, FALSE, 2);
    PUT(&forge, SITE, 1, 0, BW_SITE_TREE, 0, REGISTER(0), 1);
    PUT(&forge, CODE, 7);
    begin_code(&forge, 0, 3);
    DO(&forge, NEXT, 0, 1);
    DO(&forge, LOAD, 0, REGISTER(0), BW_OPERAND(BW_TABLE_PORT, 0), 2);
    DO(&forge, NEXT, 0, 1);
    begin_code(&forge, 1, 4);
    DO(&forge, CALL, 1, 4, 4, 4);
    DO(&forge, END, 1, BW_SUCCESS);
    DO(&forge, LOG, 1, REGISTER(1));
    DO(&forge, END, 1, BW_SUCCESS);
    PUT(&forge, CODE, 4, 5);

    g_autoptr(Fixture) f = link_forged(&forge);
    fixture_spawn(f, "Main", 0);
    assert_update(f, "!Main Go");
}

static void
hear(void *history, const bw_trace *trace)
{
    bw_agent_history_hear(history, trace);
}

/* The owner of state is a node, and the debugger must not take it for a tree. */
static void
test_state_told_as_read(void)
{
    const guint32 state = BW_OPERAND(BW_TABLE_SLOT, 0);
    Forge forge = begin("");

    PUT(&forge, TYPE, 1, BW_TYPE_INT, INT);
    PUT(&forge, REGS, 0);
    PUT(&forge, DECL, BW_PROGRAM_RESTLESS, 0, 1, MAIN, 0, 0, 0, 0);
    PUT(&forge, TREE, 0, 1, GO, 0, BW_FIELD_STATE, 0, 0);
    PUT(&forge, TREE, 1, MAIN, 0, 0, 0, 0, 0, 1, 1, 0, FALSE, 1, 0, 0);
    put_node(&forge, 0, BW_ROLE_PLAIN, FALSE, 0);
    PUT(&forge, SITE, 0);
    PUT(&forge, CODE, 2);
    begin_code(&forge, 0, 2);
    DO(&forge, SAY_READ, 0, GO, state, state);
    DO(&forge, END, 0, BW_SUCCESS);

    g_autoptr(Fixture) f = link_forged(&forge);
    g_autoptr(BwAgentHistory) history = bw_agent_history_new(fixture_spawn(f, "Main", 0), 0);
    assert_ok(bw_world_set_tracer(f->world, hear, history));
    bw_agent_history_begin_frame(history, 1, 1, f->world);
    assert_update(f, "");
    assert_ok(bw_world_set_tracer(f->world, NULL, NULL));

    g_autoptr(GArray) variables = bw_agent_history_get_variables(history, BW_END_OF(1));
    g_assert_cmpuint(variables->len, ==, 1);
    g_assert_cmpstr(g_array_index(variables, BwVariableState, 0).tree, ==, "Main");
}

static bw_status
run_once_then_succeed(Fixture *f, G_GNUC_UNUSED bw_call *call)
{
    g_assert_cmpuint(f->log->len, <, 100);
    return bw_world_time(f->world) == 1000000 ? BW_RUNNING : BW_SUCCESS;
}

/* Its jumps all lead forward, so going from action to action without them must end too. */
static void
test_action_that_follows_itself(void)
{
    Forge forge = begin("");

    PUT(&forge, TYPE, 0);
    PUT(&forge, REGS, 0);
    PUT(&forge, DECL, 0, 0, 1, MAIN, 0, 0, 1, GO, BW_HOST_ACTION, 0, 0, 0);
    PUT(&forge, TREE, 0, 0, 1, MAIN, 0, 0, 0, 0, 0, 0, 2, 1, FALSE, 1, 0, 0);
    put_node(&forge, 1, BW_ROLE_PLAIN, TRUE, 0);
    put_node(&forge, 0, BW_ROLE_ACTION, TRUE, 0);
    PUT(&forge, SITE, 0, 1, BW_SITE_HOST, 0);
    PUT(&forge, CODE, 9);
    begin_code(&forge, 0, 9);
    DO(&forge, IF_IDLE, 0, 1, 1, 2);
    bw_put_instruction(forge.sections[CODE], &forge.cursor,
                       &(bw_plain){ BW_OP_AWAIT, 1, { 3 }, .next = 3 });
    for (int i = 0; i < 2; i++) {
        DO(&forge, PREEMPT, 1, 0);
        DO(&forge, ACTION, 1, 7, 8);
    }
    DO(&forge, END, 0, BW_SUCCESS);
    DO(&forge, END, 0, BW_FAILURE);
    DO(&forge, END, 0, BW_RUNNING);

    g_autoptr(Fixture) f = link_forged(&forge);
    fixture_bind(f, "Go", run_once_then_succeed);
    fixture_spawn(f, "Main", 0);
    assert_update(f, "Go");
    assert_update(f, "Go Go");
}

/* It stands at 2, in the middle one of three trees. That has nodes 1 and 2, and code from 1 to 3.
 */
static gboolean
loads_with(bw_plain plain)
{
    Forge forge = begin("");
    bw_error error;

    PUT(&forge, TYPE, 1, BW_TYPE_INT, INT);
    PUT(&forge, REGS, 2, 0, 0);
    put_constant(&forge, 0, 7);
    PUT(&forge, DECL, 0, 0, 1, MAIN, 0, 0, 1, GO, BW_HOST_CONDITION, 0, 0, 0);
    PUT(&forge, TREE, 0, 0, 3, INNER, 0, 0, 0, 0, 0, 0, 1, 1, MAIN, 0, 0, 0, 0, 0, 0, 2, 1);
    PUT(&forge, TREE, GO, 0, 0, 0, 0, 0, 0, 1, 1, FALSE, FALSE, FALSE, 2, 0, 0);
    for (guint32 i = 0; i < 4; i++)
        put_node(&forge, i == 1, BW_ROLE_PLAIN, TRUE, 0);
    PUT(&forge, SITE, 0, 0, BW_SITE_HOST, 0, 0, BW_SITE_HOST, 0, 0, BW_SITE_HOST, 0);
    PUT(&forge, CODE, 5);
    begin_code(&forge, 0, 1);
    DO(&forge, END, 0, BW_SUCCESS);
    begin_code(&forge, 1, 3);
    forge.cursor.first_site = 1;
    DO(&forge, PASS, 1, 0);
    bw_put_instruction(forge.sections[CODE], &forge.cursor, &plain);
    DO(&forge, END, 1, BW_SUCCESS);
    begin_code(&forge, 3, 1);
    DO(&forge, END, 3, BW_SUCCESS);

    bw_program *program = finish(&forge, &error);
    bw_program_release(program);
    return program != NULL;
}

/* What lies before the start of a range takes the wide form, and must not wrap into it. */
static void
test_ends_of_each_range(void)
{
    for (guint32 i = 0; i < 6; i++) {
        const gboolean is_ours = i == 1 || i == 2;

        g_assert_cmpint(loads_with((bw_plain){ BW_OP_PASS, i, { 0 }, 3 }), ==, is_ours);
        g_assert_cmpint(loads_with((bw_plain){ BW_OP_HALT, 2, { i, i }, 3 }), ==, is_ours);
        g_assert_cmpint(loads_with((bw_plain){ BW_OP_PASS, 1, { 0 }, i }), ==, i == 3);
        g_assert_cmpint(loads_with((bw_plain){ BW_OP_JUMP, 1, { i }, 0 }), ==, i == 3);
        g_assert_cmpint(loads_with((bw_plain){ BW_OP_AGAIN, 1, { i }, 0 }), ==, i >= 1 && i <= 3);
        g_assert_cmpint(loads_with((bw_plain){ BW_OP_CALL_HOST, 1, { i, 3 }, 3 }), ==, i == 1);
        g_assert_cmpint(loads_with((bw_plain){ BW_OP_MOVE, 1, { REGISTER(0), REGISTER(i) }, 3 }),
                        ==, i < 2);
        g_assert_cmpint(loads_with((bw_plain){ BW_OP_MOVE, 1, { REGISTER(i), REGISTER(0) }, 3 }),
                        ==, i == 0);
        g_assert_cmpint(loads_with((bw_plain){ BW_OP_MOVE, 1, { REGISTER(0), i }, 3 }), ==,
                        i == REGISTER(0));
    }
}

/* ---- Names ---- */

/* It declares `hosts` actions, each with `ports` of the last type and of the extra name. */
static bw_program *
forge_declaration(const guint32 *types, gsize count, const char *extra, guint32 ports,
                  guint32 hosts, bw_error *error)
{
    Forge forge = begin(extra);

    put(forge.sections[TYPE], types, count);
    PUT(&forge, REGS, 0);
    PUT(&forge, DECL, 0, 0, 0, 0, hosts);
    for (guint32 i = 0; i < hosts; i++) {
        PUT(&forge, DECL, INNER, BW_HOST_INSTANT_ACTION, 0, ports);
        for (guint32 k = 0; k < ports; k++)
            PUT(&forge, DECL, FIRST_FREE_STRING, types[0] - 1, BW_FIELD_IN, 0, 0);
    }
    PUT(&forge, DECL, 0);
    PUT(&forge, TREE, 0, 0, 0, 0, 0, 0);
    PUT(&forge, SITE, 0);
    PUT(&forge, CODE, 0);
    return finish(&forge, error);
}

static void
assert_types_refused(const guint32 *types, gsize count, const char *extra)
{
    bw_error error;

    g_assert_null(forge_declaration(types, count, extra, 1, 1, &error));
    g_assert_cmpstr(error.text, ==, "The bytecode is not valid: a type has the name of another");
}

/* A host that is bound with "string text" would take such a value for a pointer. */
static void
test_types_under_false_names(void)
{
    assert_types_refused(NUMBERS(1, BW_TYPE_INT, STRING), "text");
    assert_types_refused(NUMBERS(1, BW_TYPE_HANDLE, STRING), "text");
    assert_types_refused(NUMBERS(1, BW_TYPE_ENUM, FIRST_FREE_STRING, 1, GO), "string[]");
    assert_types_refused(NUMBERS(2, BW_TYPE_INT, INT, BW_TYPE_LIST, FIRST_FREE_STRING, 0),
                         "string[]");
    bw_program_release(forge_declaration(
        NUMBERS(2, BW_TYPE_INT, INT, BW_TYPE_LIST, FIRST_FREE_STRING, 0), "int[]", 1, 1, NULL));
}

static bw_status
never(G_GNUC_UNUSED bw_call *call, G_GNUC_UNUSED void *user)
{
    g_assert_not_reached();
}

static bw_result
bind_as(const char *declarations, const char *signature)
{
    bw_program *program = load_source(declarations);
    bw_world *world;

    assert_ok(bw_world_create(NULL, &world));
    assert_ok(bw_world_link(world, program));

    const bw_result result = bw_world_bind(
        world, &(bw_binding)BW_BINDING(.name = "Use", .signature = signature, .tick = never));
    bw_world_destroy(world);
    bw_program_release(program);
    return result;
}

#define USE(declarations, type, name)                                                              \
    declarations "<action name='Use'><in name='" name "' type='" type "'/></action>"

static void
test_names_that_spell_other_ports(void)
{
    assert_result(bind_as(USE("", "int", "a, string b"), "int a, string b"), BW_ERROR_TYPE);
    assert_result(bind_as(USE("<handle name='str'/>", "str", "ingtext"), "string text"),
                  BW_ERROR_TYPE);
    assert_result(bind_as(USE("<handle name='out'/>", "out", "string b"), "out string b"),
                  BW_ERROR_TYPE);
    assert_ok(bind_as(USE("<handle name='long int'/>", "long int", "a b"), "long_int a_b"));
    assert_ok(bind_as(USE("", "int[]", "a"), "  int [ ]a\n"));
}

/* The host must get whole characters, also where the section begins with a long run of ASCII. */
static void
test_name_within_a_character(void)
{
    for (guint32 ascii = 0; ascii < 300; ascii += 7) {
        g_autofree char *start = g_strnfill(ascii, 'a'), *name = g_strconcat(start, "äb", NULL);
        const guint32 letter = FIRST_FREE_STRING + ascii;
        bw_error error;

        bw_program_release(forge_declaration(NUMBERS(1, BW_TYPE_HANDLE, letter), name, 1, 1, NULL));
        g_assert_null(
            forge_declaration(NUMBERS(1, BW_TYPE_HANDLE, letter + 1), name, 1, 1, &error));
        g_assert_cmpstr(error.text, ==, "The bytecode is not valid: an index is out of range");
        g_assert_null(
            forge_declaration(NUMBERS(1, BW_TYPE_HANDLE, letter + 4), name, 1, 1, &error));
        g_assert_cmpstr(error.text, ==, "The bytecode is not valid: an index is out of range");
        name[ascii] = 'a';
        g_assert_null(forge_declaration(NUMBERS(1, BW_TYPE_INT, INT), name, 1, 1, &error));
        g_assert_cmpstr(error.text, ==, "The bytecode is not valid: a text is not UTF-8");
    }
}

static void
test_long_name_used_often(void)
{
    g_autofree char *name = g_strnfill(20000, 'n');
    bw_error error;

    bw_program_release(forge_declaration(NUMBERS(1, BW_TYPE_INT, INT), name, 40, 1, NULL));
    g_assert_null(forge_declaration(NUMBERS(1, BW_TYPE_INT, INT), name, 100, 100, &error));
    g_assert_cmpstr(error.text, ==, "The bytecode is not valid: long names are used too often");
}

void
add_forgery_tests(void)
{
    g_test_add_func("/vm/forged/halts-within-halts", test_halts_within_halts);
    g_test_add_func("/vm/forged/run-tree-ended-under-its-code", test_run_tree_ended_under_its_code);
    g_test_add_func("/vm/forged/run-tree-left-behind", test_run_tree_left_behind);
    g_test_add_func("/vm/forged/work-spent-at-a-port", test_work_spent_at_a_port);
    g_test_add_func("/vm/forged/state-told-as-read", test_state_told_as_read);
    g_test_add_func("/vm/forged/action-that-follows-itself", test_action_that_follows_itself);
    g_test_add_func("/vm/forged/ends-of-each-range", test_ends_of_each_range);
    g_test_add_func("/vm/forged/types-under-false-names", test_types_under_false_names);
    g_test_add_func("/vm/forged/names-that-spell-other-ports", test_names_that_spell_other_ports);
    g_test_add_func("/vm/forged/name-within-a-character", test_name_within_a_character);
    g_test_add_func("/vm/forged/long-name-used-often", test_long_name_used_often);
}
