save_test_sources = files(
  'damage.c',
  'game.c',
  'inn.c',
  'main.c',
  'patches.c',
  'reloads.c',
    'renames.c',
  'samples.c',
  'survey.c',
  '../vm/fixture.c',
)
if vm_lua_dep.found()
  save_test_sources += files('moba.c', '../../samples/moba/host/arena.c', '../../samples/moba/host/nodes.c')
  save_test_sources += [moba_program[1]]
endif

test(
  'saves',
  executable(
    'test-saves',
    save_test_sources,
    include_directories: include_directories('../../samples/moba/host'),
    dependencies: test_support_dep,
  ),
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
