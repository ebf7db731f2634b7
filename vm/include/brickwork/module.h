/* For modules: code beside the core that adds nodes, keeps data in programs and follows a world.
   Scenes, perception and interactions are built on it, and a game's own systems can be. */
#ifndef BRICKWORK_MODULE_H
#define BRICKWORK_MODULE_H

#include <brickwork/reflect.h>
#include <brickwork/save.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Adds a reference, for bw_program_release() to drop. Any thread. */
BW_API void bw_program_retain(bw_program *program);
/* The bytes of the section with that tag of four lower-case letters, or NULL. They belong to the
   program. The core has not verified them. */
BW_API const uint8_t *bw_program_section(const bw_program *program, const char *tag, size_t *size);

/* Each function is optional. None is called while the world is being destroyed. */
typedef struct {
    size_t size; /* Set by the default: lets the struct grow. */
    /* After a link or a replace. `behind` marks one that a scene has added: what is known by name
       should then stay as it is. */
    void (*linked)(void *user, bw_program *program, bool behind);
    /* Its tree is halted, and it exists until this returns. The rules of a callback hold. */
    void (*destroying)(void *user, bw_entity_id entity);

    /* Of its part of a save. It must last. A module has all of these three, or none. */
    const char *name;
    void (*save)(void *user, bw_saver *saver);
    /* Called twice. Without `apply` it only reads all of its part, to refuse what is wrong, while
       the world is still the old one. With it the world has the save's entities, and no observer
       has heard of the old ones going: the module drops all that it had and takes its part. It
       cannot make entities yet. `reader` is NULL if the save has no such part. */
    bw_result (*load)(void *user, bw_save_reader *reader, bool apply, bw_error *error);
    /* After that, once agents have moved to the linked programs and the world is at rest. It can
       fail only for memory. */
    bw_result (*loaded)(void *user);

    /* What recordings and the debugger call the entity, or NULL. It must not change the world. */
    const char *(*name_entity)(void *user, bw_entity_id entity);
    void *user;
} bw_world_observer;

#define BW_WORLD_OBSERVER(...) BW_DEF(bw_world_observer, __VA_ARGS__)

/* `linked` is called at once for the programs that are there already, oldest first. Not from a
   callback. */
BW_API bw_result bw_world_observe(bw_world *world, const bw_world_observer *observer);
/* Drops the observers and bindings that have that `user`, for a module whose creation fails. */
BW_API void bw_world_forget(bw_world *world, const void *user);

/* From the first observer that knows it, or NULL. It lasts until the next call. */
BW_API const char *bw_entity_get_name(const bw_world *world, bw_entity_id entity);
/* Whether a callback of the world is under way. */
BW_API bool bw_world_is_busy(const bw_world *world);

/* ---- Trees that the host starts ---- */

/* All zero is "none". */
typedef struct {
    uint32_t place, serial;
} bw_instance_id;

/* A value for a port, which bw_world_find_variable() finds by its name and type. One that the tree
   does not have is passed over. */
typedef struct {
    bw_variable_id port;
    bw_value value;
} bw_port_value;

/* Starts a tree beside the agent's own, as a Start node does. The id holds a little memory
   until bw_instance_stop(), also once the tree has ended. On failure, *out is none. */
BW_API bw_result bw_instance_start(bw_world *world, bw_agent_id agent, bw_tree_id tree,
                                   const bw_port_value *ports, uint32_t count, bw_instance_id *out);
/* BW_RUNNING, or what the tree has ended with. BW_IDLE if it was halted, or the id is stale. */
BW_API bw_status bw_instance_status(const bw_world *world, bw_instance_id instance);
/* Halts it if it still runs, and makes the id stale. From a callback, the halt waits for the end
   of the agent's tick. Accepts none and stale ids. */
BW_API void bw_instance_stop(bw_world *world, bw_instance_id instance);
/* Ticks a tree once for the agent, now, and halts it if it has not ended. Not from a callback. */
BW_API bw_result bw_agent_evaluate(bw_world *world, bw_agent_id agent, bw_tree_id tree,
                                   const bw_port_value *ports, uint32_t count, bw_status *out);

#ifdef __cplusplus
}
#endif

#endif
