lua_dep = dependency(
  'lua5.4',
  'lua-5.4',
  'lua54',
  'lua',
  version: ['>= 5.4', '< 5.5'],
  include_type: 'system',
  required: get_option('lua'),
)
vm_lua_dep = dependency('', required: false)

if lua_dep.found()
  # It sees only the public headers, as a game does.
  vm_lua_lib = static_library(
    'brickwork-lua',
    files('library.c', 'module.c', 'node.c', 'order.c', 'protect.c', 'sandbox.c', 'value.c', 'vec3.c'),
    dependencies: [vm_dep, lua_dep],
    gnu_symbol_visibility: 'hidden',
    pic: true,
    install: standalone,
  )
  libraries += {
    'static': vm_lua_lib,
    'description': 'Nodes in Lua 5.4',
    'headers': files('../include/brickwork/lua.h'),
    'dependencies': [lua_dep, libm],
    'packages': [lua_dep.name()],
  }
  vm_lua_dep = declare_dependency(link_with: vm_lua_lib, dependencies: [vm_dep, lua_dep])
  meson.override_dependency('brickwork-lua', vm_lua_dep)
endif
