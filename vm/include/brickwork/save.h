/* Saves of a whole world, which also load into a game whose programs have changed since.

   A save holds the agents, timers, queued events, random streams and the declared state of host
   actions, and what each module adds. It is the same on every platform. Entity ids, tokens and
   instance ids stay valid across it, so the game can keep them in its own part of a save. */
#ifndef BRICKWORK_SAVE_H
#define BRICKWORK_SAVE_H

#include <brickwork/brickwork.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each function is optional. Without them a handle is stored as it is, and an entity's data is
   lost. Neither is called for a handle of 0 or for no data. A load may call them and still fail. */
typedef struct {
    size_t size; /* Set by the default: lets the struct grow. */
    /* `type` is the name of the handle's type. */
    uint64_t (*save_handle)(void *user, const char *type, uint64_t handle);
    uint64_t (*load_handle)(void *user, const char *type, uint64_t saved);
    uint64_t (*save_data)(void *user, bw_entity_id entity, void *data);
    void *(*load_data)(void *user, bw_entity_id entity, uint64_t saved);
    void *user;
} bw_save_hooks;

#define BW_SAVE_HOOKS(...) BW_DEF(bw_save_hooks, __VA_ARGS__)

/* Not from a callback. `hooks` may be NULL. The bytes belong to the world, and last until it is
   next saved or destroyed. */
BW_API bw_result bw_world_save(bw_world *world, const bw_save_hooks *hooks, const void **bytes,
                               size_t *size);

/* Halts all that runs, and puts the save in its place. Link, bind and add to the scene first. Where
   a program differs from the one that was saved, its agents move to the trees of the same names as
   by bw_world_replace(). Not from a callback.

   A damaged save gives BW_ERROR_FORMAT and a newer one BW_ERROR_VERSION. On failure the world is
   unchanged, unless memory runs out as a module takes its part or as agents move to a changed
   program. The world then has only some of the save, and is safe to run, but load again. */
BW_API bw_result bw_world_load(bw_world *world, const void *bytes, size_t size,
                               const bw_save_hooks *hooks);

/* ---- For modules: see bw_world_observer ---- */

typedef struct bw_saver bw_saver;
typedef struct bw_save_reader bw_save_reader;

/* If memory runs out, bw_world_save() says so. */
BW_API void bw_save_word(bw_saver *saver, uint32_t word);
BW_API void bw_save_wide(bw_saver *saver, uint64_t wide);
BW_API void bw_save_float(bw_saver *saver, float number);
BW_API void bw_save_vec3(bw_saver *saver, bw_vec3 vector);
BW_API void bw_save_entity(bw_saver *saver, bw_entity_id entity);
/* NULL is stored as "". */
BW_API void bw_save_text(bw_saver *saver, const char *text);
/* For a module that is in the middle of its update: bw_world_save() gives BW_ERROR_BUSY. */
BW_API void bw_save_refuse(bw_saver *saver);

/* After the first problem each gives zero, and the load is refused. */
BW_API uint32_t bw_load_word(bw_save_reader *reader);
BW_API uint32_t bw_load_below(bw_save_reader *reader, uint32_t limit);
/* Of items that each take a word or more, which bounds what a save can make you allocate. */
BW_API uint32_t bw_load_count(bw_save_reader *reader);
BW_API uint64_t bw_load_wide(bw_save_reader *reader);
/* Refuses what is not finite, as does the next. */
BW_API float bw_load_float(bw_save_reader *reader);
BW_API bw_vec3 bw_load_vec3(bw_save_reader *reader);
BW_API bw_entity_id bw_load_entity(bw_save_reader *reader);
/* UTF-8, where it lies in the save. */
BW_API const char *bw_load_text(bw_save_reader *reader);
/* Notes `problem`, a phrase that outlasts the load, unless `holds`. Returns whether all is well. */
BW_API bool bw_load_require(bw_save_reader *reader, bool holds, const char *problem);
/* Whether the entity exists in the save that is being loaded. */
BW_API bool bw_load_has_entity(const bw_save_reader *reader, bw_entity_id entity);
/* Whether the linked programs are other than those that were saved. */
BW_API bool bw_load_is_patched(const bw_save_reader *reader);
/* Tells `on_change` that `name` has no place any more. `entity` may be none. It does nothing while
   the part is only being checked. */
BW_API void bw_load_drop(const bw_save_reader *reader, bw_entity_id entity, const char *name);

#ifdef __cplusplus
}
#endif

#endif
