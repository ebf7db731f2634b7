/* Nodes written in Lua 5.4. Link libbrickwork-lua and Lua beside libbrickwork. docs/lua.md
   describes what a script sees.

   A bw_lua serves one world, on that world's thread. No Lua error leaves these functions or a
   node: a node's error fails that node, and reaches the world's `on_fault`. */
#ifndef BRICKWORK_LUA_H
#define BRICKWORK_LUA_H

#include <brickwork/brickwork.h>

#ifdef __cplusplus
extern "C" {
#endif

struct lua_State;
typedef struct bw_lua bw_lua;

typedef struct {
    size_t size;                /* Set by the default: lets the struct grow. */
    uint32_t instruction_limit; /* Of one call of a node, or one load. 0: none. */
    size_t memory_limit;        /* Bytes that a state of our own may hold. 0: no limit. */
    /* NULL: a new state, with the world's allocator and no access to files or the system.
       Otherwise the game's own, which must outlive the result. Scripts then read its globals;
       those, its stack, its hooks and its allocator are left as they are. */
    struct lua_State *state;
} bw_lua_def;

#define BW_LUA_DEF_DEFAULT                                                                         \
    BW_DEF(bw_lua_def, .instruction_limit = 1000000, .memory_limit = 16U << 20)

/* `def` may be NULL. On failure, *out is NULL. */
BW_API bw_result bw_lua_create(bw_world *world, const bw_lua_def *def, bw_lua **out);
/* Only after the world is destroyed, which halts the nodes that still run. Accepts NULL. */
BW_API void bw_lua_destroy(bw_lua *lua);

/* Runs a script's source, and binds each node in the table that it returns, before or after
   linking. `file` names it in messages. A node that is loaded again runs the new code from its
   next call, with its state as it is. Not from a callback. A script with an error gives
   BW_ERROR_FORMAT, and binds nothing. */
BW_API bw_result bw_lua_load(bw_lua *lua, const char *file, const char *text, size_t size);
/* Explains the latest failure of a load. */
BW_API const char *bw_lua_error(const bw_lua *lua);

/* For adding the game's own functions as globals. */
BW_API struct lua_State *bw_lua_state(const bw_lua *lua);
/* For those functions: the call of the node that is running, or NULL. */
BW_API bw_call *bw_lua_current_call(const bw_lua *lua);

#ifdef __cplusplus
}
#endif

#endif
