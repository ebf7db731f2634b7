vm_navigation_dep = dependency('', required: false)
navigation_wanted = get_option('navigation')

if add_languages('cpp', native: false, required: navigation_wanted)
  cpp = meson.get_compiler('cpp')
  recast_dep = dependency('recastnavigation', include_type: 'system', required: false)
  recast_found = recast_dep.found()
  recast_packages = recast_found ? ['recastnavigation'] : []

  # Releases before 1.6 have no file for pkg-config.
  if not recast_found
    recast_libraries = [
      cpp.find_library('Recast', has_headers: 'recastnavigation/Recast.h', required: navigation_wanted),
      cpp.find_library('Detour', required: navigation_wanted),
    ]
    recast_found = recast_libraries[0].found() and recast_libraries[1].found()
    recast_dep = declare_dependency(dependencies: recast_libraries)
  endif

  if recast_found
    vm_navigation_lib = static_library(
      'brickwork-navigation',
      files('mesh.cpp', 'navigation.c', 'route.c', 'search.c', 'tile.c'),
      cpp_args: cpp.get_supported_arguments('-fno-exceptions', '-ffp-contract=off', '-Wshadow'),
      dependencies: [vm_internal_dep, recast_dep],
      gnu_symbol_visibility: 'hidden',
      override_options: ['cpp_std=c++17'],
      pic: true,
      install: standalone,
    )
    cpp_runtime = []
    if cpp.get_argument_syntax() == 'gcc'
      cpp_runtime += cpp.get_define('_LIBCPP_VERSION', prefix: '#include <cstddef>') == '' ? 'stdc++' : 'c++'
    endif
    libraries += {
      'static': vm_navigation_lib,
      'description': 'Paths around walls, on Recast and Detour',
      'headers': files('../include/brickwork/navigation.h'),
      'copies': vm_lib.extract_objects('core/memory.c', 'core/values/elementary.c', solids_sources),
      'dependencies': [recast_dep, libm],
      'packages': recast_packages,
      'system': (recast_packages == [] ? ['Recast', 'Detour'] : []) + cpp_runtime,
      'language': 'cpp',
    }
    vm_navigation_dep = declare_dependency(
      link_with: vm_navigation_lib,
      dependencies: [vm_dep, recast_dep],
    )
    meson.override_dependency('brickwork-navigation', vm_navigation_dep)
  endif
endif
