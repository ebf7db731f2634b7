/* A loaded program: the file's tables, verified, with frames laid out and code translated. */
#pragma once

#include "core/format.h"
#include "core/memory.h"
#include "core/program/ranges.h"

#include <brickwork/debug.h>
#include <stdatomic.h>

#define BW_NONE UINT32_MAX

typedef struct bw_type {
    bw_type_kind kind;
    uint32_t words;
    bool pooled;   /* Its word counts as a reference into the world's pool. */
    bool one_word; /* And that is no such reference. */
    uint32_t depth;
    const char *name;
    const struct bw_type *element;
    uint32_t value_count;
    const char **values;
} bw_type;

/* What decides whether a write to a variable concerns an agent: see watch.c. An agent keeps a bit
   for each test that it has made, and these two. */
#define BW_WATCH_BITS 30
#define BW_WATCH_ALWAYS (1U << 30) /* Every agent has it. */
#define BW_WATCH_EVERY (1U << 31)  /* Every change turns it. */

typedef struct {
    bw_ranges ranges;
    uint32_t bits[BW_RANGES];
    uint32_t always;
} bw_watch;

/* Those of the `watched` tests that a change of the variable turns. */
static inline uint32_t
bw_watch_turned(const bw_watch *watch, uint32_t watched, bw_word before, bw_word after)
{
    if ((watch->always | BW_WATCH_EVERY) & watched)
        return watched & -(uint32_t)(before != after);
#if defined(__GNUC__)
    const bw_quad none = { 0 };
    const bw_quad turned = bw_ranges_miss(&watch->ranges, none + before) ^
                           bw_ranges_miss(&watch->ranges, none + after);

    return bw_quad_union(turned & BW_QUAD(watch->bits)) & watched;
#else
    uint32_t turned = 0;

    for (int i = 0; i < BW_RANGES; i++) {
        if (bw_range_misses(&watch->ranges, i, before) != bw_range_misses(&watch->ranges, i, after))
            turned |= watch->bits[i];
    }
    return turned & watched;
#endif
}

typedef enum {
    BW_SPACE_FRAME,
    BW_SPACE_AGENT,
    BW_SPACE_REGISTER,
    BW_SPACE_SHARED, /* `at` is a variable of the program. */
    BW_SPACE_PORT,   /* `at` is a port of the program. */
    BW_SPACE_NONE
} bw_place_space;
#define BW_DIRECT_SPACES 3

/* A port, field, variable, slot or register. */
typedef struct {
    const char *name;
    uint32_t type;
    uint8_t use; /* bw_field_use */
    /* What the loader needs at each use by code, so that it has nothing to look up. */
    uint8_t space; /* bw_place_space */
    uint8_t kind;  /* Its type's, as is the next. */
    bool one_word;
    uint32_t packed; /* A bw_place's `at` shifted left by 2, plus the space if that is direct. */

    uint32_t initial; /* A constant register, or BW_NONE for zero. */
    /* The node of a hidden slot, the tree of a tree's port, the file of a variable; or BW_NONE. */
    uint32_t owner;
    uint32_t offset;         /* In words, from the start of whatever holds it. */
    const uint8_t *constant; /* A constant register's value, as the file has it. */
    bw_watch *watch;         /* Of an agent's or a tree's variable. */
} bw_field;

typedef struct {
    bw_field *items;
    uint32_t count;
} bw_fields;

typedef struct {
    bw_host_info info;
    bool concurrent;
    bw_fields ports;
} bw_host;

typedef struct {
    const char *name, *signature;
    bw_fields fields;
    uint32_t words;
    uint32_t first_register; /* Of those that hold the fields while the event is delivered. */
    uint32_t offset;         /* Theirs. */
    bool caught;             /* A running node may wait for it. */
} bw_event;

typedef struct {
    const char *path;
    uint32_t *imports; /* Earlier files. */
    uint32_t import_count;
} bw_file;

typedef struct {
    bw_tree_info info;
    uint32_t file, event;
    bool concurrent;
    bool reaches_out; /* It does what a concurrent tree must not. Known if the program has one. */
    bool enabled;     /* An event tree, at first. */
    bool called;      /* Then its frame starts with its call's node plus 1, or 0 at the root. */
    bw_fields ports, slots;
    uint32_t first_port; /* In the program's ports. */
    uint32_t root, node_end;
    uint32_t first_site, site_end;
    uint32_t frame_words;
    uint32_t root_words; /* With the ports, which follow the frame when no caller holds them. */
    uint32_t depth;
    uint32_t *slot_nodes;
    uint32_t slot_count;
} bw_tree;

/* Nodes are numbered depth first. A strand is a part of a tree in which one node at most is the
   deepest that runs: the whole tree, or a child of a fork or call. It keeps two words in the frame,
   a cursor (that node plus 1, or 0) and what an action there waits for. A node therefore runs
   exactly when the cursor lies among its descendants, and composites need no state. */
typedef struct {
    bw_node_info info;
    uint32_t tree, parent, end;
    bw_role role;
    bool lasts;
    uint16_t depth; /* From 1, and with that of each tree which it or a node above it calls. */
    uint32_t site;
    uint32_t halt_entry;
    uint32_t listen_entry; /* Runs when the agent gets an event while this node runs. */
    uint32_t fill_entry;   /* Ticks a child of a call. */
    uint32_t strand;       /* The cursor's offset, if the node lasts. */
    uint32_t top;          /* The root of its strand. */
    uint32_t position;     /* A slot's, among those of its tree. */
    uint32_t filled;       /* The slot of a child of a call. */
    uint32_t frame; /* The offset of a called tree's frame, or of the word that holds a run one. */
    uint32_t child_count;
    uint32_t *children; /* Of a fork or call. */
} bw_node;

/* An operand, resolved. In the direct spaces `at` is an offset in words. */
typedef struct {
    bw_place_space space;
    uint32_t at;
    const bw_field *field;
} bw_place;

typedef struct {
    uint32_t operand;
    uint32_t entry; /* Code that fills the place before each read, or BW_NONE. */
    bw_place place;
} bw_argument;

/* A use of a host node, tree or event, with an argument for each of its ports. */
typedef struct {
    bw_site_kind kind;
    uint32_t target, node;
    bw_argument *arguments;
    uint32_t argument_count;
    bool constant; /* All its ports are inputs that never change. */
} bw_site;

typedef struct bw_instruction bw_instruction;

typedef struct {
    bw_instruction *instructions;
    const bw_instruction **trees;   /* Where each tree starts. */
    const bw_instruction **entries; /* Halt code, port expressions and probes. */
    const bw_instruction **nodes;   /* Each node's CALL, SLOT or AWAIT. */
    /* Each node's last ENTER, which is where it starts afresh. NULL for code without marks. */
    const bw_instruction **starts;
} bw_code;

struct bw_program {
    bw_arena arena;
    atomic_uint references;
    uint32_t flags, main_tree;
    bool concurrent; /* One of its trees is. */
    const uint8_t *sections, *bytes_end;

    const char *strings; /* A string is named by its offset here. */
    /* No offset below the second can lie within a character. */
    uint32_t strings_size, ascii_size;
    bw_type *types;
    bw_file *files;
    bw_host *hosts;
    bw_event *events;
    bw_tree *trees; /* Each after those that it calls. */
    bw_node *nodes;
    bw_site *sites;
    uint32_t *entry_trees;
    uint32_t *probes; /* Entries. */
    uint32_t type_count, file_count, host_count, event_count, tree_count, node_count, site_count,
        entry_count, probe_count;
    bw_fields registers, variables, ports, slots;

    uint32_t register_words, agent_words;
    uint32_t random_offset; /* Of the agent's stream, or BW_NONE if nothing draws from it. */
    bw_code fast;
};

static inline bool
bw_node_contains(const bw_program *program, uint32_t node, uint32_t other)
{
    return other >= node && other < program->nodes[node].end;
}

static inline bool
bw_role_forks(bw_role role)
{
    return role == BW_ROLE_FORK || role == BW_ROLE_CONTROL;
}

static inline bool
bw_role_splits(bw_role role)
{
    return bw_role_forks(role) || role == BW_ROLE_CALL;
}

/* The call whose child fills a slot in this frame, or NULL. */
static inline const bw_node *
bw_slot_call(const bw_program *program, const bw_word *frame, uint32_t slot)
{
    const bw_node *node = &program->nodes[slot];

    if (!program->trees[node->tree].called || frame[0] == 0)
        return NULL;
    return node->position < program->nodes[frame[0] - 1].child_count ? &program->nodes[frame[0] - 1]
                                                                     : NULL;
}

/* The format, size and checksum of the whole file, which stay when sections are left out. */
#define BW_IDENTITY_SIZE (BW_FORMAT_HEADER_SIZE - 4)

static inline const uint8_t *
bw_program_identity(const bw_program *program)
{
    return program->sections - BW_IDENTITY_SIZE;
}

/* Loads what a save or a recording has kept of a program. */
bw_result bw_program_load_sections(const uint8_t *identity, const uint8_t *sections, size_t size,
                                   const bw_allocator *allocator, bw_program **out,
                                   bw_error *error);

/* Verifies and translates the code that has marks for a tracer. That is most of the code and few
   games need it, so loading leaves it alone. What it allocates belongs to `arena`, also on failure.
   After a failure, or if the program has no other, *out is its fast code. */
bw_result bw_program_load_traced(bw_program *program, bw_arena *arena, const bw_code **out,
                                 bw_error *error);

/* The fields that a site gives arguments for. */
const bw_fields *bw_site_ports(const bw_program *program, const bw_site *site);
