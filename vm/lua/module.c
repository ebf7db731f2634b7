/* The module's life, and the loading of scripts. */
#include "module.h"
#include "find.h"

#include <stdio.h>
#include <string.h>

void
bw_lua_push_slot(const bw_lua *lua, lua_State *L, bw_lua_slot slot)
{
    lua_rawgetp(L, LUA_REGISTRYINDEX, lua);
    lua_rawgeti(L, -1, slot);
    lua_remove(L, -2);
}

void
bw_lua_set_slot(const bw_lua *lua, lua_State *L, bw_lua_slot slot)
{
    lua_rawgetp(L, LUA_REGISTRYINDEX, lua);
    lua_insert(L, -2);
    lua_rawseti(L, -2, slot);
    lua_pop(L, 1);
}

void
bw_lua_add_functions(const bw_lua *lua, lua_State *L, const luaL_Reg *functions)
{
    bw_lua_push_slot(lua, L, BW_LUA_BOX);
    luaL_setfuncs(L, functions, 1);
}

bw_lua *
bw_lua_of(lua_State *L)
{
    bw_lua **box = lua_touserdata(L, lua_upvalueindex(1));

    if (!*box)
        bw_lua_throw(L, "The script's world is gone");
    return *box;
}

bw_lua *
bw_lua_in_node(lua_State *L)
{
    bw_lua *lua = bw_lua_of(L);

    if (!lua->call)
        bw_lua_throw(L, "This works only while a node runs");
    return lua;
}

/* ---- Creating and destroying ---- */

static void *
reallocate(void *user, void *block, size_t old_size, size_t size)
{
    bw_lua *lua = user;
    void *moved = NULL;

    /* For a new block, Lua passes the kind of object instead. */
    if (!block)
        old_size = 0;
    if (size > 0) {
        const size_t limit = lua->def.memory_limit;

        if (limit > 0 && size > old_size && size - old_size > limit - lua->bytes)
            return NULL;
        if (!(moved = lua->allocator.allocate(lua->allocator.user, size)))
            return NULL;
        if (block)
            memcpy(moved, block, size < old_size ? size : old_size);
    }
    if (block)
        lua->allocator.release(lua->allocator.user, block, old_size);
    lua->bytes += size - old_size;
    return moved;
}

static int
open_module(lua_State *L)
{
    bw_lua *lua = lua_touserdata(L, 1);

    if (!lua->def.state)
        bw_lua_open_standard(L);
    lua_createtable(L, BW_LUA_SLOT_END, 0);
    lua_rawsetp(L, LUA_REGISTRYINDEX, lua);

    lua_State *keeper = lua_newthread(L);
    lua_sethook(keeper, NULL, 0, 0);
    bw_lua_set_slot(lua, L, BW_LUA_KEEPER);
    lua->keeper = keeper;
    lua->box = lua_newuserdatauv(L, sizeof(bw_lua *), 0);
    *lua->box = lua;
    bw_lua_set_slot(lua, L, BW_LUA_BOX);

    bw_lua_open_values(lua, L);
    bw_lua_open_vec3(lua, L);
    bw_lua_open_nodes(lua, L);
    bw_lua_open_environment(lua, L);
    return 0;
}

static bool
open_state(bw_lua *lua)
{
    lua_State *L = lua->state = lua->def.state ? lua->def.state : lua_newstate(reallocate, lua);

    if (!L || !lua_checkstack(L, 2))
        return false;
    lua_pushcfunction(L, open_module);
    lua_pushlightuserdata(L, lua);
    if (lua_pcall(L, 1, 0, 0) == LUA_OK)
        return true;
    lua_pop(L, 1);
    return false;
}

bw_result
bw_lua_create(bw_world *world, const bw_lua_def *def, bw_lua **out)
{
    const bw_allocator allocator = bw_world_get_allocator(world);
    bw_lua_def ours = BW_LUA_DEF_DEFAULT;

    *out = NULL;
    if (def && def->size < offsetof(bw_lua_def, state) + sizeof(lua_State *))
        return BW_ERROR_ARGUMENT;
    if (def)
        memcpy(&ours, def, def->size < sizeof ours ? def->size : sizeof ours);

    bw_lua *lua = allocator.allocate(allocator.user, sizeof *lua);
    if (!lua)
        return BW_ERROR_MEMORY;
    *lua = (bw_lua){ .world = world, .def = ours, .allocator = allocator };
    if (!open_state(lua)) {
        bw_lua_destroy(lua);
        return BW_ERROR_MEMORY;
    }
    *out = lua;
    return BW_OK;
}

static size_t
node_size(const char *name)
{
    return sizeof(bw_lua_node) + strlen(name) + 1;
}

void
bw_lua_destroy(bw_lua *lua)
{
    if (!lua)
        return;

    const bw_allocator allocator = lua->allocator;
    lua_State *L = lua->keeper ? lua->keeper : lua->state;
    if (lua->box)
        *lua->box = NULL;
    if (L && !lua->def.state) {
        lua_close(lua->state);
    } else if (L && lua_checkstack(L, 1)) {
        lua_pushnil(L);
        lua_rawsetp(L, LUA_REGISTRYINDEX, lua);
    }
    for (bw_lua_node *node; (node = lua->nodes);) {
        lua->nodes = node->next;
        allocator.release(allocator.user, node, node_size(node->name));
    }
    allocator.release(allocator.user, lua, sizeof *lua);
}

/* ---- Loading ---- */

typedef struct {
    bw_lua *lua;
    const char *file, *text;
    size_t size;
    bw_result refusal; /* The world's, or the allocator's. */
} loading;

static bw_lua_node *
find_node(const bw_lua *lua, const char *name)
{
    bw_lua_node *node = lua->nodes;

    while (node && strcmp(node->name, name) != 0)
        node = node->next;
    return node;
}

static _Noreturn void
refuse(loading *load, lua_State *L, bw_result result, const char *reason)
{
    load->refusal = result;
    bw_lua_throw(L, "%s", reason);
}

/* Replaces a node's definition, on top, with a table of its functions. */
static void
read_definition(const bw_lua *lua, lua_State *L, const char *name)
{
    static const char *const parts[] = { "start", "tick", "halt" };
    const int given = lua_gettop(L);
    int found = 0;

    lua_createtable(L, 0, 3);
    if (lua_isfunction(L, given)) {
        lua_pushvalue(L, given);
        lua_setfield(L, given + 1, "tick");
    } else if (lua_istable(L, given)) {
        for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
            const int type = lua_getfield(L, given, parts[i]);

            if (type != LUA_TNIL && type != LUA_TFUNCTION)
                bw_lua_throw(L, "The %s of \"%s\" must be a function", parts[i], name);
            found += type == LUA_TFUNCTION;
            lua_setfield(L, given + 1, parts[i]);
        }
        for (lua_pushnil(L); lua_next(L, given); lua_pop(L, 1)) {
            lua_pushvalue(L, -2);
            if (lua_rawget(L, given + 1) == LUA_TNIL)
                bw_lua_throw(L, "\"%s\" may have only start, tick and halt, but has %s as a key",
                             name, bw_lua_describe(lua, L, -3));
            lua_pop(L, 1);
        }
    }
    if (found == 0 && !lua_isfunction(L, given))
        bw_lua_throw(L, "\"%s\" must be a function, or a table with start, tick or halt", name);
    lua_replace(L, given);
}

/* Pops the node's functions. */
static void
bind_node(loading *load, lua_State *L, const char *name)
{
    bw_lua *lua = load->lua;
    bw_lua_node *node = find_node(lua, name);

    if (!node) {
        if (!(node = lua->allocator.allocate(lua->allocator.user, node_size(name))))
            refuse(load, L, BW_ERROR_MEMORY, "There is not enough memory");
        node->lua = lua;
        node->next = lua->nodes;
        memcpy(node->name, name, strlen(name) + 1);
        lua->nodes = node;
    }

    /* An earlier binding may be in force, so the code changes only once the world agrees. */
    bw_lua_push_slot(lua, L, BW_LUA_NODES);
    if (lua_rawgetp(L, -1, node) == LUA_TNIL) {
        lua_pushvalue(L, -3);
        lua_rawsetp(L, -3, node);
    }
    lua_pop(L, 1);

    const bw_binding binding = bw_lua_node_binding(node);
    const bw_result result = bw_world_bind(lua->world, &binding);
    if (result != BW_OK)
        refuse(load, L, result, bw_world_error(lua->world));
    lua_insert(L, -2);
    lua_rawsetp(L, -2, node);
    lua_pop(L, 1);
}

static int
load_script(lua_State *L)
{
    loading *load = lua_touserdata(L, 1);
    const size_t mark = load->size >= 3 && memcmp(load->text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;

    lua_pushnil(L);
    bw_lua_set_slot(load->lua, L, BW_LUA_FUNCTION);

    /* Text alone: Lua does not verify its bytecode. */
    const int status = luaL_loadbufferx(L, load->text + mark, load->size - mark,
                                        lua_pushfstring(L, "@%s", load->file), "t");
    if (status != LUA_OK)
        return lua_error(L);
    bw_lua_push_slot(load->lua, L, BW_LUA_ENVIRONMENT);
    lua_setupvalue(L, -2, 1);
    lua_pushvalue(L, -1);
    bw_lua_set_slot(load->lua, L, BW_LUA_FUNCTION);
    lua_call(L, 0, 1);
    if (!lua_istable(L, -1))
        bw_lua_throw(L, "The script must return a table of its nodes");

    const int given = lua_gettop(L), checked = given + 1;
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, given);) {
        if (lua_type(L, -2) != LUA_TSTRING)
            bw_lua_throw(L, "The keys of the script's table must be the names of nodes");
        read_definition(load->lua, L, lua_tostring(L, -2));
        lua_setfield(L, checked, lua_tostring(L, -2));
    }
    for (lua_pushnil(L); lua_next(L, checked);)
        bind_node(load, L, lua_tostring(L, -2));
    return 0;
}

bw_result
bw_lua_load(bw_lua *lua, const char *file, const char *text, size_t size)
{
    loading load = { lua, file, text ? text : "", size, BW_OK };

    if (lua->busy || !file || (!text && size > 0)) {
        (void)snprintf(lua->error, sizeof lua->error, "%s",
                       lua->busy ? "A script cannot be loaded while another runs"
                                 : "A script needs a name and its text");
        return lua->busy ? BW_ERROR_BUSY : BW_ERROR_ARGUMENT;
    }

    const bw_result result = bw_lua_protect(lua, load_script, &load, lua->error);
    return load.refusal != BW_OK ? load.refusal : result;
}

const char *
bw_lua_error(const bw_lua *lua)
{
    return lua->error;
}

bool
bw_lua_find_node(const bw_lua *lua, const char *name, bw_binding *out)
{
    bw_lua_node *node = find_node(lua, name);

    if (node)
        *out = bw_lua_node_binding(node);
    return node != NULL;
}

lua_State *
bw_lua_state(const bw_lua *lua)
{
    return lua->state;
}

bw_call *
bw_lua_current_call(const bw_lua *lua)
{
    return lua->call;
}
