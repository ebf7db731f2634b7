compiler_api_public = include_directories('include')

# Only shared: the linker takes just those objects of the tools and of the VM that compiling needs,
# hides their names, and drops the libraries that the others would have needed.
compiler_api_lib = shared_library(
  'brickwork-compiler',
  'compiler.c',
  include_directories: compiler_api_public,
  dependencies: compiler_without_lua_dep,
  gnu_symbol_visibility: 'hidden',
  link_args: cc.get_supported_link_arguments('-Wl,--exclude-libs,ALL'),
  version: meson.project_version(),
  soversion: meson.project_version().split('.')[0],
  install: standalone,
)
libraries += {
  'shared': compiler_api_lib,
  'description': 'The compiler, for the tools of a game',
  'headers': files('include/brickwork/compiler.h'),
}

compiler_api_dep = declare_dependency(
  link_with: compiler_api_lib,
  include_directories: compiler_api_public,
  dependencies: vm_dep,
)
meson.override_dependency('brickwork-compiler', compiler_api_dep)
