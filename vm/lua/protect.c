/* Runs Lua so that nothing escapes: no error, no longjmp and no endless loop. */
#include "module.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Its address is the registry's key for the module whose script runs, since a hook has no data. */
static const char running_key;

void
bw_lua_throw(lua_State *L, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    lua_pushvfstring(L, format, arguments);
    va_end(arguments);
    lua_error(L);
    abort();
}

void
bw_lua_require(lua_State *L, bw_result result)
{
    if (result == BW_ERROR_MEMORY)
        bw_lua_throw(L, "The world has no room for more strings, lists or events");
    if (result == BW_ERROR_CASCADE)
        bw_lua_throw(L, "Events keep raising each other");
    if (result == BW_ERROR_BUSY)
        bw_lua_throw(L, "A node of a concurrent tree can use only its own agent's variables, and "
                        "read shared ones");
    if (result != BW_OK)
        bw_lua_throw(L, "The world refuses the value");
}

/* ---- Text ---- */

size_t
bw_lua_valid_text(const char *text, size_t length)
{
    static const uint32_t least[] = { 0, 0x80, 0x800, 0x10000 };
    const unsigned char *bytes = (const unsigned char *)text;
    size_t at = 0;

    while (at < length) {
        const unsigned lead = bytes[at];
        const size_t more = (size_t)(lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
        uint32_t code = more > 0 ? lead & (0x3FU >> more) : lead;

        if ((lead >= 0x80 && more == 0) || lead >= 0xF8 || more >= length - at)
            break;
        for (size_t i = 1; i <= more; i++) {
            if ((bytes[at + i] & 0xC0) != 0x80)
                return at;
            code = code << 6 | (bytes[at + i] & 0x3FU);
        }
        if (code < least[more] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
            break;
        at += more + 1;
    }
    return at;
}

void
bw_lua_repair_text(char *text)
{
    const size_t length = strlen(text);

    for (size_t at = 0; (at += bw_lua_valid_text(text + at, length - at)) < length;)
        text[at++] = '?';
}

/* ---- The instruction limit ---- */

static void
on_limit(lua_State *L, lua_Debug *event)
{
    (void)event;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &running_key);

    bw_lua *lua = lua_touserdata(L, -1);
    lua_pop(L, 1);
    if (!lua) {
        /* A coroutine has inherited the hook, and the game resumes it later. */
        lua_sethook(L, NULL, 0, 0);
        return;
    }
    /* From now on each instruction throws, so that no pcall can carry on. */
    lua->spent = true;
    lua_sethook(L, on_limit, LUA_MASKCOUNT, 1);
    lua_sethook(lua->worker, on_limit, LUA_MASKCOUNT, 1);
    bw_lua_throw(L, "The script has passed its limit of %I instructions",
                 (lua_Integer)lua->def.instruction_limit);
}

/* ---- Errors ---- */

/* Where the error happened, or else where the function that gave a wrong result begins. */
static bool
find_place(const bw_lua *lua, lua_Debug *place)
{
    for (int level = 0; lua_getstack(lua->worker, level, place); level++) {
        if (lua_getinfo(lua->worker, "Sl", place) && place->currentline > 0)
            return true;
    }
    bw_lua_push_slot(lua, lua->keeper, BW_LUA_FUNCTION);
    if (!lua_isfunction(lua->keeper, -1)) {
        lua_pop(lua->keeper, 1);
        return false;
    }
    lua_getinfo(lua->keeper, ">S", place);
    place->currentline = place->linedefined > 0 ? place->linedefined : 1;
    return place->linedefined >= 0;
}

static bool
names_a_place(const char *text)
{
    const char *colon = strchr(text, ':');

    for (; colon && colon - text < LUA_IDSIZE; colon = strchr(colon + 1, ':')) {
        const size_t digits = strspn(colon + 1, "0123456789");

        if (digits > 0 && strncmp(colon + 1 + digits, ": ", 2) == 0)
            return !memchr(text, '"', (size_t)(colon - text));
    }
    return false;
}

/* It allocates nothing, as memory may be what ran out. */
static void
explain(const bw_lua *lua, int status, char *message)
{
    const char *text = "The script has raised an error that is not a string";
    lua_Debug place;

    if (status == LUA_ERRMEM)
        text = "Lua has run out of memory";
    else if (lua_type(lua->worker, -1) == LUA_TSTRING)
        text = lua_tostring(lua->worker, -1);

    if (!names_a_place(text) && find_place(lua, &place))
        (void)snprintf(message, BW_LUA_MESSAGE_SIZE, "%s:%d: %s", place.short_src,
                       place.currentline, text);
    else
        (void)snprintf(message, BW_LUA_MESSAGE_SIZE, "%s", text);
    bw_lua_repair_text(message);
}

/* ---- Running ---- */

static int
make_worker(lua_State *L)
{
    /* With the key in place, setting it allocates nothing and cannot throw. */
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &running_key) == LUA_TNIL) {
        lua_pushboolean(L, false);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &running_key);
    }
    lua_newthread(L);
    return 1;
}

static bool
has_worker(bw_lua *lua)
{
    if (!lua->worker) {
        lua_pushcfunction(lua->keeper, make_worker);
        if (lua_pcall(lua->keeper, 0, 1, 0) == LUA_OK)
            lua->worker = lua_tothread(lua->keeper, -1);
        else
            lua_pop(lua->keeper, 1);
    }
    return lua->worker != NULL;
}

/* A thread that fails keeps its stack, which lua_pcall() would unwind. That gives even a lack of
   memory its line, for which Lua calls no message handler. */
bw_result
bw_lua_protect(bw_lua *lua, lua_CFunction body, void *data, char message[BW_LUA_MESSAGE_SIZE])
{
    const uint32_t limit = lua->def.instruction_limit;
    int results = 0;

    if (!has_worker(lua)) {
        (void)snprintf(message, BW_LUA_MESSAGE_SIZE, "Lua has run out of memory");
        return BW_ERROR_MEMORY;
    }

    /* A script of another world in the same state may be what updates this one. */
    lua_rawgetp(lua->keeper, LUA_REGISTRYINDEX, &running_key);
    lua_pushlightuserdata(lua->keeper, lua);
    lua_rawsetp(lua->keeper, LUA_REGISTRYINDEX, &running_key);
    lua->busy = true;
    lua->spent = false;
    lua_sethook(lua->worker, on_limit, limit > 0 ? LUA_MASKCOUNT : 0,
                limit < INT_MAX ? (int)limit : INT_MAX);
    lua_pushcfunction(lua->worker, body);
    lua_pushlightuserdata(lua->worker, data);

    const int status = lua_resume(lua->worker, NULL, 1, &results);
    lua->busy = false;
    lua_rawsetp(lua->keeper, LUA_REGISTRYINDEX, &running_key);
    if (status == LUA_OK)
        return BW_OK;

    /* An error in a hook leaves the thread's hooks off for good, so it is not used again. */
    explain(lua, status, message);
    lua->worker = NULL;
    lua_settop(lua->keeper, 0);
    return status == LUA_ERRMEM ? BW_ERROR_MEMORY : BW_ERROR_FORMAT;
}
