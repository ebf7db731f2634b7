/* A world with one program, whose host nodes write down what happens to them. */
#pragma once

#include "emit/compile.h"

#include <brickwork/debug.h>
#include <brickwork/save.h>
#include <glib.h>

/* An allocator that keeps count, and can be told to fail. */
typedef struct {
    size_t bytes;
    guint allocations;
    guint fail_at; /* The allocation of this number fails, counting from 1. */
} Heap;

bw_allocator heap_allocator(Heap *heap);

typedef struct Fixture Fixture;
typedef bw_status (*Behavior)(Fixture *fixture, bw_call *call);

struct Fixture {
    bw_world *world;
    bw_program *program;
    Heap heap;
    GString *log;
    GPtrArray *bindings;
    bw_fault fault; /* The latest, with its message apart. */
    char fault_text[512];
    /* For behaviors to use as they like. */
    bw_token token;
    bw_agent_id other;
};

/* `declarations` is what stands inside <brickwork>. */
GBytes *compile_source(const char *declarations);
GBytes *compile_with(const char *declarations, BwCompileFlags flags);
bw_program *load_source(const char *declarations);

/* `def` may be NULL. Every host node is bound: it is logged, and then lasting actions run forever
   and the others succeed. */
Fixture *fixture_new(const char *declarations, const bw_world_def *def);
/* Checks that the world gives back all its memory. */
void fixture_free(Fixture *fixture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fixture, fixture_free)

/* Calls are logged as `Name(ports)`, halts as `~Name`, Log nodes as their text, faults as `!id`,
   and what a reload reports as `[halted id]` or `[dropped name]`. */
void fixture_bind(Fixture *fixture, const char *name, Behavior behavior);
/* Replaces its program, and binds the nodes that are new. */
bw_result fixture_replace(Fixture *fixture, const char *declarations);
bw_agent_id fixture_spawn(Fixture *fixture, const char *tree, uint32_t group);
void fixture_set_int(Fixture *fixture, bw_agent_id agent, const char *name, int32_t value);
int32_t fixture_get_int(Fixture *fixture, bw_agent_id agent, const char *name);
bw_world_stats fixture_stats(const Fixture *fixture);
GBytes *fixture_save(Fixture *f);

bw_status keep_running(Fixture *fixture, bw_call *call);
bw_status succeed(Fixture *fixture, bw_call *call);
/* Keeps its token in the fixture. */
bw_status wait_for_token(Fixture *fixture, bw_call *call);

bw_value text_value(const char *text);

#define assert_result(call, result) g_assert_cmpint(call, ==, result)
#define assert_ok(call) assert_result(call, BW_OK)
/* Compares what was logged since the last time. */
#define assert_log(fixture, expected)                                                              \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_assert_cmpstr((fixture)->log->str, ==, expected);                                        \
        g_string_truncate((fixture)->log, 0);                                                      \
    }                                                                                              \
    G_STMT_END
/* Updates by one second. */
#define assert_update(fixture, expected)                                                           \
    G_STMT_START                                                                                   \
    {                                                                                              \
        assert_ok(bw_world_update((fixture)->world, 1));                                           \
        assert_log(fixture, expected);                                                             \
    }                                                                                              \
    G_STMT_END

void add_agent_tests(void);
void add_bytecode_tests(void);
void add_chart_tests(void);
void add_concurrent_tests(void);
void add_event_tests(void);
void add_forgery_tests(void);
void add_host_tests(void);
void add_instance_tests(void);
void add_library_tests(void);
void add_limit_tests(void);
void add_link_tests(void);
void add_reflection_tests(void);
void add_reload_tests(void);
void add_edit_tests(void);
void add_save_tests(void);
void add_script_tests(void);
void add_turn_tests(void);
void add_shortcut_tests(void);
void add_variable_tests(void);
