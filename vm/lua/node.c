/* A node's call: its `self`, its functions, its result, and the writing back of its ports. */
#include "module.h"

#include <string.h>

/* ---- self ---- */

/* The table of ports has a value at `index + 1`, and under the negative of that how it got there,
   since the value can be nil. */
enum {
    UNUSED,
    READ,
    ASSIGNED
};

static lua_Integer
port_use(lua_State *L, int ports, uint32_t index)
{
    lua_rawgeti(L, ports, -(lua_Integer)index - 1);

    const lua_Integer use = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return use;
}

/* Pops the value. */
static void
keep_port(lua_State *L, int ports, uint32_t index, int use)
{
    lua_rawseti(L, ports, (lua_Integer)index + 1);
    lua_pushinteger(L, use);
    lua_rawseti(L, ports, -(lua_Integer)index - 1);
}

static uint32_t
find_port(const bw_lua *lua, lua_State *L, const char *name, bw_member *port)
{
    for (uint32_t i = 0; (*port = bw_call_get_port(lua->call, i)).name; i++) {
        if (port->use == BW_MEMBER_RETURN || strcmp(port->name, name) != 0)
            continue;
        if (lua->halting && port->use != BW_MEMBER_STATE)
            bw_lua_throw(L, "A halt sees only the node's state, and \"%s\" is a port", name);
        return i;
    }
    bw_lua_throw(L, "\"%s\" declares no port or state \"%s\"", bw_call_get_host(lua->call)->name,
                 name);
}

static int
read_port(lua_State *L)
{
    const bw_lua *lua = bw_lua_in_node(L);
    bw_member port;
    const uint32_t index = find_port(lua, L, luaL_checkstring(L, 2), &port);

    bw_lua_push_slot(lua, L, BW_LUA_PORTS);
    if (port_use(L, 3, index) == UNUSED) {
        bw_lua_push_value(lua, L, port.type, lua->call->ports[index]);
        keep_port(L, 3, index, READ);
    }
    lua_rawgeti(L, 3, (lua_Integer)index + 1);
    return 1;
}

static int
assign_port(lua_State *L)
{
    const bw_lua *lua = bw_lua_in_node(L);
    bw_member port;
    const uint32_t index = find_port(lua, L, luaL_checkstring(L, 2), &port);

    if (port.use == BW_MEMBER_IN)
        bw_lua_throw(L, "\"%s\" is an in port, and cannot be written", port.name);
    /* It is checked now as well, so that the fault has this line. */
    bw_lua_check_value(lua, L, 3, port.type, port.name);
    bw_lua_push_slot(lua, L, BW_LUA_PORTS);
    lua_pushvalue(L, 3);
    keep_port(L, lua_gettop(L) - 1, index, ASSIGNED);
    return 0;
}

void
bw_lua_open_nodes(const bw_lua *lua, lua_State *L)
{
    static const luaL_Reg methods[] = { { "__index", read_port },
                                        { "__newindex", assign_port },
                                        { NULL, NULL } };

    lua_newtable(L);
    bw_lua_set_slot(lua, L, BW_LUA_NODES);
    lua_newuserdatauv(L, 0, 0);
    lua_newtable(L);
    bw_lua_add_functions(lua, L, methods);
    lua_pushliteral(L, "node");
    lua_setfield(L, -2, "__metatable");
    lua_setmetatable(L, -2);
    bw_lua_set_slot(lua, L, BW_LUA_SELF);
}

/* A first pass only checks, so that a node with a wrong value writes nothing. A vector or list that
   was only read is written if it has changed: writing it anyway would undo a bw.set(). */
static void
write_ports(const bw_lua *lua, lua_State *L, int ports, bool checking)
{
    const int top = lua_gettop(L);
    bw_member port;

    for (uint32_t i = 0; (port = bw_call_get_port(lua->call, i)).name; i++, lua_settop(L, top)) {
        const lua_Integer use = port.use == BW_MEMBER_IN ? UNUSED : port_use(L, ports, i);

        if (use == UNUSED ||
            (lua_rawgeti(L, ports, (lua_Integer)i + 1) != LUA_TTABLE && use == READ))
            continue;

        const bw_value value = bw_lua_check_value(lua, L, top + 1, port.type, port.name);
        if (!checking && (use == ASSIGNED ||
                          !bw_lua_same_value(lua->world, port.type, value, lua->call->ports[i])))
            bw_lua_require(L, bw_call_set(lua->call, i, value));
    }
}

/* ---- Calls ---- */

typedef struct {
    bw_lua_node *node;
    bw_status status;
} node_run;

/* Pushes its result, or nothing if the node has no such function. */
static bool
call_part(const bw_lua *lua, lua_State *L, int functions, const char *part)
{
    if (lua_getfield(L, functions, part) == LUA_TNIL) {
        lua_pop(L, 1);
        return false;
    }
    lua_pushvalue(L, -1);
    bw_lua_set_slot(lua, L, BW_LUA_FUNCTION);
    bw_lua_push_slot(lua, L, BW_LUA_SELF);
    lua_call(L, 1, 1);
    /* `return pcall(f)` runs no instruction after the limit's error. */
    if (lua->spent)
        bw_lua_throw(L, "The script has passed its limit of instructions");
    return true;
}

static bw_status
read_status(const bw_lua *lua, lua_State *L, const bw_host_info *host)
{
    static const bw_status statuses[] = { BW_SUCCESS, BW_FAILURE, BW_RUNNING, BW_WAITING };
    const bool lasts = host->kind == BW_HOST_ACTION;

    if (lua_isnil(L, -1))
        return host->kind == BW_HOST_CONDITION ? BW_FAILURE : BW_SUCCESS;
    if (lua_isboolean(L, -1))
        return lua_toboolean(L, -1) ? BW_SUCCESS : BW_FAILURE;
    for (int i = 0; lua_type(L, -1) == LUA_TSTRING && i < (lasts ? 4 : 2); i++) {
        if (strcmp(lua_tostring(L, -1), bw_status_name(statuses[i])) == 0)
            return statuses[i];
    }
    bw_lua_throw(L, "\"%s\" must return true, false, %s, not %s", host->name,
                 lasts ? "\"success\", \"failure\", \"running\" or \"waiting\""
                       : "\"success\" or \"failure\"",
                 bw_lua_describe(lua, L, -1));
}

static bw_status
return_value(const bw_lua *lua, lua_State *L)
{
    uint32_t last = 0;

    while (bw_call_get_port(lua->call, last + 1).name)
        last++;

    const bw_member result = bw_call_get_port(lua->call, last);
    if (result.use != BW_MEMBER_RETURN)
        bw_lua_throw(L, "The function has no result");
    bw_lua_require(
        L, bw_call_set(lua->call, last, bw_lua_check_value(lua, L, -1, result.type, "return")));
    return BW_SUCCESS;
}

static bw_status
tick_parts(const bw_lua *lua, lua_State *L, int functions)
{
    const bw_host_info *host = bw_call_get_host(lua->call);
    const bool first = lua->call->first;

    if (host->kind == BW_HOST_CONTROL)
        bw_lua_throw(L, "\"%s\" is a control, which Lua cannot serve", host->name);

    const bool settled = first && call_part(lua, L, functions, "start") && !lua_isnil(L, -1);
    if (!settled && !call_part(lua, L, functions, "tick")) {
        if (!first)
            return BW_RUNNING;
        lua_pushnil(L);
    }
    return host->kind == BW_HOST_FUNCTION ? return_value(lua, L) : read_status(lua, L, host);
}

static int
run_node(lua_State *L)
{
    node_run *run = lua_touserdata(L, 1);
    const bw_lua *lua = run->node->lua;
    const int ports = 2, functions = 4;

    lua_pushnil(L);
    bw_lua_set_slot(lua, L, BW_LUA_FUNCTION);
    lua_newtable(L);
    lua_pushvalue(L, ports);
    bw_lua_set_slot(lua, L, BW_LUA_PORTS);
    bw_lua_push_slot(lua, L, BW_LUA_NODES);
    lua_rawgetp(L, -1, run->node);
    if (lua->halting)
        call_part(lua, L, functions, "halt");
    else
        run->status = tick_parts(lua, L, functions);
    write_ports(lua, L, ports, true);
    write_ports(lua, L, ports, false);
    return 0;
}

static bw_status
serve(bw_call *call, bw_lua_node *node, bool halting)
{
    bw_lua *lua = node->lua;
    bw_world *const world = lua->world;
    node_run run = { node, BW_FAILURE };
    char message[BW_LUA_MESSAGE_SIZE];

    if (lua->busy)
        return bw_call_fault(call, "A Lua node cannot run while a script loads");
    lua->call = call;
    lua->halting = halting;
    /* That of a concurrent agent is a view. */
    lua->world = call->world;

    const bw_result result = bw_lua_protect(lua, run_node, &run, message);
    lua->call = NULL;
    lua->world = world;
    return result == BW_OK ? run.status : bw_call_fault(call, message);
}

static bw_status
tick(bw_call *call, void *user)
{
    return serve(call, user, false);
}

static void
halt(bw_call *call, void *user)
{
    serve(call, user, true);
}

bw_binding
bw_lua_node_binding(bw_lua_node *node)
{
    return (bw_binding)BW_BINDING(.name = node->name, .tick = tick, .halt = halt, .user = node);
}
