/* Bricks in a scratch folder, composed by the compiler and played by the VM. */
#pragma once

#include "bricks/composition.h"
#include "support/support.h"

#include <brickwork/brick.h>
#include <brickwork/module.h>

/* An allocator that keeps count, and can be told to fail. */
typedef struct {
    gsize bytes;
    guint allocations, fail_at;
} Heap;

typedef struct {
    BwScratch *scratch;
    BwDiagnostics *diagnostics;
    BwUnit *unit;
    const BwComposition *composed;
    Heap heap;
    bw_world *world;
    bw_scene *scene;
    bw_program *latest; /* The one that was added last, which the scene retains. */
    GString *log;       /* What trees log, and faults after a "!", each with a space behind it. */
} Stage;

/* The folder has types.xml: see fixture.c. */
Stage *stage_new(void);
void stage_free(Stage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stage, stage_free)

/* Writes NAME.brick.xml, whose `body` starts on line 2. `uses` has names with spaces. */
void write_brick(Stage *stage, const char *name, const char *layer, const char *uses,
                 const char *body);
/* `with` has names with spaces, or is NULL. */
const BwComposition *compose(Stage *stage, const char *name, const char *with);
/* "code@file:line" for each diagnostic of the latest composition, with spaces between them. */
char *list_problems(const Stage *stage);
const BwDiagnostic *problem_at(const Stage *stage, guint index);
guint count_present(const Stage *stage);
/* As a brick would spell it. */
char *composed_value(const Stage *stage, const char *id, const char *property);
void save_documents(const GPtrArray *documents);

/* `base` is a brick to leave out, or NULL. */
GBytes *compile_brick(Stage *stage, const char *name, const char *base);
bw_result add_bytes(Stage *stage, const void *bytes, gsize size);
bw_result open_world(Stage *stage);
void close_world(Stage *stage);
/* Compiles and adds it, in a world that this makes if need be. */
void add_brick(Stage *stage, const char *name, const char *base);
/* The same, and switches it on. */
void load_brick(Stage *stage, const char *name, const char *base);

/* Compiles it again, in the place of `*program`. */
bw_result replace_brick(Stage *stage, const char *name, bw_program **program);
GBytes *save_world(Stage *stage);
void load_world(Stage *stage, GBytes *save);

/* One line with its type, parent, place and properties. */
char *describe_entity(Stage *stage, bw_entity_id entity);
char *join_sorted(GPtrArray *lines);
/* The same for each entity, sorted. */
char *dump_scene(Stage *stage);
guint count_entities(const Stage *stage);
bw_value get_value(Stage *stage, const char *id, const char *property, const char *type);
void set_int(Stage *stage, const char *id, const char *property, int value);
/* Runs an update, and returns what was logged since the last. */
char *update(Stage *stage);

#define assert_ok(stage, call)                                                                     \
    G_STMT_START                                                                                   \
    {                                                                                              \
        if ((call) != BW_OK)                                                                       \
            g_error("%s: %s: %s", G_STRLOC, #call, bw_scene_error((stage)->scene));                \
    }                                                                                              \
    G_STMT_END

/* Frees the text. */
#define assert_text(text, expected)                                                                \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_autofree char *owned = (text);                                                           \
        g_assert_cmpstr(owned, ==, (expected));                                                    \
    }                                                                                              \
    G_STMT_END

void add_case_tests(void);
void add_error_tests(void);
void add_template_tests(void);
void add_mending_tests(void);
void add_runtime_tests(void);
void add_switching_tests(void);
void add_reload_tests(void);
void add_builder_tests(void);
void add_damage_tests(void);
void add_command_tests(void);
