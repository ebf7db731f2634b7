test(
  'compile-api',
  executable('test-compile', 'compile.c', dependencies: [compiler_api_dep, test_support_dep]),
  depends: brickwork,
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)

test(
  'compilers',
  executable('test-compilers', 'compilers.c', dependencies: test_support_dep),
  depends: brickwork,
  env: test_env,
  protocol: 'tap',
  timeout: 600,
)

bindings = custom_target(
  input: 'bindings.xml',
  output: ['bindings.bwc', 'bindings.h'],
  depfile: 'bindings.d',
  command: [
    brickwork, 'compile', '@INPUT@',
    '-o', '@OUTPUT0@',
    '--header', '@OUTPUT1@',
    '--depfile', '@DEPFILE@',
  ],
)

test(
  'bindings',
  executable('test-bindings', 'bindings.c', bindings[1], dependencies: vm_dep),
  args: bindings[0],
)

if add_languages('cpp', required: false, native: false)
  test(
    'game-in-c++',
    executable(
      'test-game',
      'game.cpp',
      bindings[1],
      dependencies: compiler_api_dep,
      override_options: 'cpp_std=c++17',
    ),
    args: files('bindings.xml'),
  )
endif

test(
  'project-schema',
  executable('test-schema', 'schema.c', dependencies: test_support_dep),
  depends: brickwork,
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)

if has_sdl_sample
  sdl_played = executable(
    'test-sdl',
    'keys.c',
    objects: sdl_sample.extract_all_objects(recursive: false),
    dependencies: [vm_navigation_dep, sdl_dep],
  )
  foreach route : ['careless', 'swift', 'patient']
    test(
      'sdl-' + route,
      sdl_played,
      depends: heist,
      env: {'BW_ROUTE': route, 'SDL_VIDEODRIVER': 'dummy', 'SDL_RENDER_DRIVER': 'software'},
      timeout: 120,
    )
  endforeach
endif
