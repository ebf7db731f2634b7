/* Runs workloads.lua. */
#include "bench.h"

#include <lauxlib.h>
#include <lualib.h>

/* Where the script's results stay on the stack. */
enum {
    ADVANCE = 1,
    CHECKSUM
};

static void
require(lua_State *lua, int status)
{
    if (status != 0)
        bench_fail("LuaJIT", lua_tostring(lua, -1));
}

static void *
create(const Workload *workload)
{
    lua_State *lua = luaL_newstate();

    if (!lua)
        bench_fail("LuaJIT", "out of memory");
    luaL_openlibs(lua);
    lua_settop(lua, 0);
    require(lua, luaL_loadfile(lua, BENCH_FOLDER "/workloads.lua"));
    lua_pushboolean(lua, workload->tree == TREE_EVENTS);
    lua_pushnumber(lua, workload->agents);
    lua_pushnumber(lua, workload->active);
    require(lua, lua_pcall(lua, 3, 2, 0));
    return lua;
}

static void
advance(void *state, uint32_t count)
{
    lua_pushvalue(state, ADVANCE);
    lua_pushnumber(state, count);
    require(state, lua_pcall(state, 1, 0, 0));
}

static uint32_t
checksum(void *state)
{
    lua_pushvalue(state, CHECKSUM);
    require(state, lua_pcall(state, 0, 1, 0));

    const uint32_t sum = (uint32_t)lua_tonumber(state, -1);
    lua_pop(state, 1);
    return sum;
}

static void
destroy(void *state)
{
    lua_close(state);
}

const Implementation bench_luajit = { "luajit", 1U << TREE_GUARD | 1U << TREE_EVENTS,
                                      create,   advance,
                                      checksum, destroy };
