/* Values of every type, to Lua and back. */
#include "module.h"

#include <string.h>

/* What a conversion needs of the stack at each depth of lists. */
#define STACK_ROOM 12

/* ---- Entities and handles ---- */

/* There is one object for each, so that they compare with == and serve as keys. */
void
bw_lua_push_reference(const bw_lua *lua, lua_State *L, const char *type, uint64_t number)
{
    if (number == 0) {
        lua_pushnil(L);
        return;
    }
    bw_lua_push_slot(lua, L, BW_LUA_REFERENCES);
    if (lua_getfield(L, -1, type) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_createtable(L, 0, 1);
        lua_pushliteral(L, "v");
        lua_setfield(L, -2, "__mode");
        lua_setmetatable(L, -2);
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, type);
    }
    if (lua_rawgeti(L, -1, (lua_Integer)number) == LUA_TNIL) {
        lua_pop(L, 1);

        bw_lua_reference *reference = lua_newuserdatauv(L, sizeof *reference, 1);
        reference->number = number;
        lua_pushstring(L, type);
        lua_setiuservalue(L, -2, 1);
        bw_lua_push_slot(lua, L, BW_LUA_REFERENCE);
        lua_setmetatable(L, -2);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, (lua_Integer)number);
    }
    lua_replace(L, -3);
    lua_pop(L, 1);
}

const char *
bw_lua_reference_type(const bw_lua *lua, lua_State *L, int index)
{
    const char *type = NULL;

    index = lua_absindex(L, index);
    if (lua_type(L, index) != LUA_TUSERDATA || !lua_getmetatable(L, index))
        return NULL;
    bw_lua_push_slot(lua, L, BW_LUA_REFERENCE);
    if (lua_rawequal(L, -1, -2)) {
        lua_getiuservalue(L, index, 1);
        type = lua_tostring(L, -1);
        lua_pop(L, 1);
    }
    lua_pop(L, 2);
    return type;
}

static bool
to_reference(const bw_lua *lua, lua_State *L, int index, const char *wanted, uint64_t *number)
{
    const char *type = bw_lua_reference_type(lua, L, index);

    *number = type ? ((const bw_lua_reference *)lua_touserdata(L, index))->number : 0;
    return type ? strcmp(type, wanted) == 0
                : lua_isnil(L, index) || (lua_isboolean(L, index) && !lua_toboolean(L, index));
}

void
bw_lua_push_entity(const bw_lua *lua, lua_State *L, bw_entity_id entity)
{
    bw_lua_push_reference(lua, L, "entity", (uint64_t)entity.slot << 32 | entity.generation);
}

bool
bw_lua_to_entity(const bw_lua *lua, lua_State *L, int index, bw_entity_id *entity)
{
    uint64_t number;
    const bool fits = to_reference(lua, L, index, "entity", &number);

    *entity = (bw_entity_id){ (uint32_t)(number >> 32), (uint32_t)number };
    return fits;
}

static uint64_t
check_reference(lua_State *L, const char **type)
{
    if (!(*type = bw_lua_reference_type(bw_lua_of(L), L, 1)))
        bw_lua_throw(L, "This is neither an entity nor a handle");
    return ((const bw_lua_reference *)lua_touserdata(L, 1))->number;
}

static int
reference_text(lua_State *L)
{
    const char *type;
    const uint64_t number = check_reference(L, &type);

    lua_pushfstring(L, "%s %I", type,
                    (lua_Integer)(strcmp(type, "entity") == 0 ? number >> 32 : number));
    return 1;
}

static int
reference_field(lua_State *L)
{
    const char *type;
    const uint64_t number = check_reference(L, &type);
    const char *name = luaL_checkstring(L, 2);
    const bool entity = strcmp(type, "entity") == 0;

    if (entity && strcmp(name, "slot") == 0)
        lua_pushinteger(L, (lua_Integer)(number >> 32));
    else if (entity && strcmp(name, "generation") == 0)
        lua_pushinteger(L, (uint32_t)number);
    else if (!entity && strcmp(name, "id") == 0)
        lua_pushinteger(L, (lua_Integer)number);
    else
        bw_lua_throw(L, "A value of the type %s has no field \"%s\"", type, name);
    return 1;
}

void
bw_lua_open_values(const bw_lua *lua, lua_State *L)
{
    static const luaL_Reg methods[] = { { "__tostring", reference_text },
                                        { "__index", reference_field },
                                        { NULL, NULL } };

    lua_newtable(L);
    bw_lua_set_slot(lua, L, BW_LUA_REFERENCES);
    lua_newtable(L);
    bw_lua_add_functions(lua, L, methods);
    lua_pushliteral(L, "reference");
    lua_setfield(L, -2, "__metatable");
    bw_lua_set_slot(lua, L, BW_LUA_REFERENCE);
}

/* ---- To Lua ---- */

static void
push_list(const bw_lua *lua, lua_State *L, const bw_type *element, bw_list list)
{
    lua_createtable(L, (int)list.count, 0);
    for (uint32_t i = 0; i < list.count; i++) {
        bw_lua_push_value(lua, L, element, bw_list_item(lua->world, list, i));
        /* A nil would end the list here. */
        if (lua_isnil(L, -1)) {
            lua_pop(L, 1);
            lua_pushboolean(L, false);
        }
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

void
bw_lua_push_value(const bw_lua *lua, lua_State *L, const bw_type *type, bw_value value)
{
    luaL_checkstack(L, STACK_ROOM, NULL);
    switch (bw_type_get_kind(type)) {
    case BW_VALUE_BOOL:
        lua_pushboolean(L, value.boolean);
        break;
    case BW_VALUE_INT:
        lua_pushinteger(L, value.integer);
        break;
    case BW_VALUE_FLOAT:
        lua_pushnumber(L, value.number);
        break;
    case BW_VALUE_STRING:
        lua_pushlstring(L, value.string.text, value.string.length);
        break;
    case BW_VALUE_VEC3:
        bw_lua_push_vec3(lua, L, value.vec3);
        break;
    case BW_VALUE_ENTITY:
        bw_lua_push_entity(lua, L, value.entity);
        break;
    case BW_VALUE_TREE:
        lua_pushstring(L, bw_tree_get_name(lua->world, value.tree));
        break;
    case BW_VALUE_ENUM:
        lua_pushstring(L, bw_type_get_value(type, (uint32_t)value.integer));
        break;
    case BW_VALUE_HANDLE:
        bw_lua_push_reference(lua, L, bw_type_get_name(type), value.handle);
        break;
    case BW_VALUE_LIST:
        push_list(lua, L, bw_type_get_element(type), value.list);
        break;
    }
}

/* ---- From Lua ---- */

typedef struct {
    const bw_lua *lua;
    lua_State *L;
    const char *name;
    int anchors; /* On the stack: nil, or a table of the lists' items. */
} conversion;

static bw_value convert(const conversion *job, int index, const bw_type *type, bool item);

const char *
bw_lua_describe(const bw_lua *lua, lua_State *L, int index)
{
    index = lua_absindex(L, index);
    luaL_checkstack(L, STACK_ROOM, NULL);
    if (lua_type(L, index) == LUA_TSTRING)
        return lua_pushfstring(L, "the string \"%s\"", lua_tostring(L, index));
    if (lua_type(L, index) == LUA_TNUMBER)
        return lua_pushfstring(L, "the number %s", luaL_tolstring(L, index, NULL));
    if (lua_isnil(L, index) || lua_isboolean(L, index) || bw_lua_reference_type(lua, L, index))
        return luaL_tolstring(L, index, NULL);
    return lua_pushfstring(L, "a %s", luaL_typename(L, index));
}

static bool
to_int(lua_State *L, int index, int32_t *integer)
{
    int exact = false;
    const lua_Integer wide =
        lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &exact) : 0;

    *integer = (int32_t)wide;
    return exact && wide == *integer;
}

static bool
to_string(lua_State *L, int index, bw_string *string)
{
    size_t length = 0;

    if (lua_type(L, index) != LUA_TSTRING)
        return false;
    string->text = lua_tolstring(L, index, &length);
    string->length = (uint32_t)length;
    return string->length == length && bw_lua_valid_text(string->text, length) == length;
}

static bool
to_enum(lua_State *L, int index, const bw_type *type, int32_t *position)
{
    const char *name;

    for (*position = 0; (name = bw_type_get_value(type, (uint32_t)*position)); ++*position) {
        if (lua_type(L, index) == LUA_TSTRING && strcmp(name, lua_tostring(L, index)) == 0)
            return true;
    }
    return false;
}

/* No metamethod is asked, so no script runs while the pointers into its values are held. */
static bool
to_list(const conversion *job, int index, const bw_type *element, bw_list *list)
{
    lua_State *L = job->L;
    lua_Unsigned keys = 0;

    if (!lua_istable(L, index))
        return false;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1))
        keys++;
    if (keys != lua_rawlen(L, index) || keys > INT32_MAX / sizeof(bw_value))
        bw_lua_throw(L, "\"%s\" takes a list, but the table has gaps or other keys", job->name);

    if (lua_isnil(L, job->anchors)) {
        lua_newtable(L);
        lua_replace(L, job->anchors);
    }

    bw_value *items = lua_newuserdatauv(L, (size_t)keys * sizeof *items, 0);
    lua_rawsetp(L, job->anchors, items);
    *list = (bw_list){ .items = items, .count = (uint32_t)keys };
    for (uint32_t i = 0; i < list->count; i++) {
        lua_rawgeti(L, index, (lua_Integer)i + 1);
        items[i] = convert(job, lua_gettop(L), element, true);
        lua_pop(L, 1);
    }
    return true;
}

static bool
fits(const conversion *job, int index, const bw_type *type, bw_value *value)
{
    lua_State *L = job->L;

    switch (bw_type_get_kind(type)) {
    case BW_VALUE_BOOL:
        value->boolean = lua_toboolean(L, index);
        return lua_isboolean(L, index);
    case BW_VALUE_INT:
        return to_int(L, index, &value->integer);
    case BW_VALUE_FLOAT:
        value->number = (float)lua_tonumber(L, index);
        return lua_type(L, index) == LUA_TNUMBER;
    case BW_VALUE_STRING:
        return to_string(L, index, &value->string);
    case BW_VALUE_VEC3:
        return bw_lua_to_vec3(L, index, &value->vec3);
    case BW_VALUE_ENTITY:
        return bw_lua_to_entity(job->lua, L, index, &value->entity);
    case BW_VALUE_TREE:
        if (lua_type(L, index) == LUA_TSTRING)
            value->tree = bw_world_find_tree(job->lua->world, lua_tostring(L, index));
        return value->tree.index != 0 || !lua_toboolean(L, index);
    case BW_VALUE_ENUM:
        return to_enum(L, index, type, &value->integer);
    case BW_VALUE_HANDLE:
        return to_reference(job->lua, L, index, bw_type_get_name(type), &value->handle);
    case BW_VALUE_LIST:
        return to_list(job, index, bw_type_get_element(type), &value->list);
    }
    return false;
}

static bw_value
convert(const conversion *job, int index, const bw_type *type, bool item)
{
    lua_State *L = job->L;
    bw_value value;

    memset(&value, 0, sizeof value);
    luaL_checkstack(L, STACK_ROOM, NULL);
    if (fits(job, index, type, &value))
        return value;
    if (bw_type_get_kind(type) == BW_VALUE_STRING && lua_type(L, index) == LUA_TSTRING)
        bw_lua_throw(L, "\"%s\" takes text in UTF-8", job->name);
    bw_lua_throw(L, "%s\"%s\" has the type %s, and cannot be %s", item ? "An item of " : "",
                 job->name, bw_type_get_name(type), bw_lua_describe(job->lua, L, index));
}

bw_value
bw_lua_check_value(const bw_lua *lua, lua_State *L, int index, const bw_type *type,
                   const char *name)
{
    index = lua_absindex(L, index);
    lua_pushnil(L);
    return convert(&(conversion){ lua, L, name, lua_gettop(L) }, index, type, false);
}

bool
bw_lua_same_value(const bw_world *world, const bw_type *type, bw_value one, bw_value other)
{
    switch (bw_type_get_kind(type)) {
    case BW_VALUE_BOOL:
        return one.boolean == other.boolean;
    case BW_VALUE_INT:
    case BW_VALUE_ENUM:
        return one.integer == other.integer;
    case BW_VALUE_FLOAT:
        return one.number == other.number;
    case BW_VALUE_STRING:
        return one.string.length == other.string.length &&
               (one.string.length == 0 ||
                memcmp(one.string.text, other.string.text, one.string.length) == 0);
    case BW_VALUE_VEC3:
        return one.vec3.x == other.vec3.x && one.vec3.y == other.vec3.y &&
               one.vec3.z == other.vec3.z;
    case BW_VALUE_ENTITY:
        return bw_same_entity(one.entity, other.entity);
    case BW_VALUE_TREE:
        return one.tree.index == other.tree.index;
    case BW_VALUE_HANDLE:
        return one.handle == other.handle;
    case BW_VALUE_LIST:
        break;
    }

    bool same = one.list.count == other.list.count;
    for (uint32_t i = 0; same && i < one.list.count; i++)
        same = bw_lua_same_value(world, bw_type_get_element(type), bw_list_item(world, one.list, i),
                                 bw_list_item(world, other.list, i));
    return same;
}
