/* Moves a world's agents off the links that are marked `retired`: for a reload, and for a save of
   programs that have changed. All that can be refused is prepared first. Then what cannot go on is
   halted by its old code, and the rest is copied into frames of the new. */
#pragma once

#include "core/migrate/mapping.h"
#include "core/run/runner.h"

typedef struct bw_passage {
    struct bw_passage *next;
    bw_link *from, *to;
    bw_mapping mapping;
} bw_passage;

typedef struct {
    bw_world *world;
    bw_arena arena;
    bw_passage *passages;
    /* If set, its variables take their new defaults where they had the old ones. */
    const bw_program *renewed;
    /* A list that is shared is converted once: what each handle has become. */
    bw_word *converted;
    uint32_t converted_count;
    uint32_t shortfalls; /* Lists that found no room. */
} bw_migration;

/* migrate.c */
void bw_migration_init(bw_migration *migration, bw_world *world);
void bw_migration_release(bw_migration *migration);
/* Offers the trees of `from` that have no heir yet to `to`, and reserves their agents' blocks. */
bw_result bw_migration_offer(bw_migration *migration, bw_link *from, bw_link *to);
/* The world is busy and closing. */
void bw_migration_run(bw_migration *migration);
void bw_migration_note(const bw_world *world, bw_change_kind kind, bw_agent_id agent,
                       const bw_node_info *node, const char *name);

/* prune.c */
void bw_prune_agent(bw_world *world, uint32_t slot);
/* Halts all of an instance, in the middle of its agent's turn. */
void bw_halt_instance(bw_runner *runner, bw_word handle);

/* carry.c */
void bw_carry_agent(bw_migration *migration, uint32_t slot);

/* convert.c */
/* What the link's program gives a variable or port to start with. */
const bw_word *bw_link_default(const bw_link *link, const bw_field *field);
bool bw_link_is_default(const bw_world *world, const bw_link *link, const bw_field *field,
                        const bw_word *value);
/* Leaves `to` as it is, and gives false, if the value cannot be kept. */
bool bw_convert(bw_migration *migration, const bw_passage *passage, const bw_type *from_type,
                const bw_word *from, const bw_type *to_type, bw_word *to);
/* Whether `value` is not to be carried, since it is the default of `old` and those are renewed. */
bool bw_is_renewed(const bw_migration *migration, const bw_passage *passage, const bw_field *old,
                   const bw_word *value);
void bw_forget_conversions(bw_migration *migration);
