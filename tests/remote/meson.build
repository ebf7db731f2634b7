remote_tests = files(
  '../vm/fixture.c',
  'game.c',
  'live.c',
  'main.c',
  'recordings.c',
  'safety.c',
  'sharing.c',
  'sockets.c',
  'sources.c',
)
remote_games = []

if vm_lua_dep.found() and get_option('debugger')
  remote_tests += files('moba.c')
  # The stand-in comes first, so the linker takes none of the link from the library.
  remote_games += [
    moba,
    executable(
      'moba-without-debugger',
      absent_remote_sources,
      objects: moba.extract_all_objects(recursive: false),
      dependencies: [vm_internal_dep, vm_lua_dep],
    ),
  ]
endif

test(
  'remote',
  executable(
    'test-remote',
    remote_tests,
    c_args: remote_games.length() > 0 ? '-DHAVE_MOBA' : [],
    dependencies: test_support_dep,
  ),
  depends: remote_games,
  env: test_env,
  protocol: 'tap',
  timeout: 600,
)
