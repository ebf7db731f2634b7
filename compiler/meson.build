tool_args = [
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="brickwork"',
  '-DBW_VERSION="@0@"'.format(meson.project_version()),
  '-DBW_LOCALEDIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
]

if vm_lua_dep.found()
  tool_args += '-DBW_HAVE_LUA'
endif

if vm_navigation_dep.found()
  tool_args += '-DBW_HAVE_NAVIGATION'
endif

compiler_deps = [
  vm_internal_dep,
  vm_navigation_dep,
  dependency('gio-2.0', version: '>= 2.74', include_type: 'system'),
  dependency('json-glib-1.0', include_type: 'system'),
  dependency('libxml-2.0', include_type: 'system'),
]

# Each folder adds its files to compiler_sources.
compiler_sources = []
subdir('language')
subdir('document')
subdir('check')
subdir('bricks')
subdir('nodes')
subdir('emit')
subdir('modules')
subdir('import')
subdir('export')
subdir('compare')
subdir('refactor')
subdir('graph')
subdir('run')
subdir('debug')
subdir('starter')
subdir('schema')

compiler_lib = static_library(
  'brickwork-compiler',
  compiler_sources,
  c_args: tool_args,
  dependencies: compiler_deps,
)

# Only run/scripts.c needs Lua 5.4, whose symbols would clash with those of the benchmarks' LuaJIT.
compiler_without_lua_dep = declare_dependency(
  link_with: compiler_lib,
  compile_args: tool_args,
  include_directories: include_directories('.'),
  dependencies: compiler_deps,
)
compiler_dep = declare_dependency(dependencies: [compiler_without_lua_dep, vm_lua_dep])

subdir('api')

cli_sources = []
subdir('cli')
brickwork = executable('brickwork', cli_sources, dependencies: compiler_dep, install: true)
