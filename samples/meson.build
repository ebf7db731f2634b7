subdir('embed')
if vm_lua_dep.found()
  subdir('moba')
endif

sdl_dep = dependency('sdl2', version: '>= 2.0.18', include_type: 'system', required: false)
has_sdl_sample = sdl_dep.found() and vm_navigation_dep.found()
if has_sdl_sample
  subdir('sdl')
endif
