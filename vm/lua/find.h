/* For our tools, which wrap the nodes of scripts in their mocks. */
#pragma once

#include <brickwork/lua.h>

/* Fills in the binding that a load has made. False if there is none. */
bool bw_lua_find_node(const bw_lua *lua, const char *name, bw_binding *out);
