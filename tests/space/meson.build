space_tests = files(
  'blocks.c',
  'fixtures.c',
  'graph.c',
  'level.c',
  'main.c',
  'rays.c',
  'saves.c',
  'triggers.c',
  'walks.c',
)
if vm_navigation_dep.found()
  space_tests += files('paths.c', 'tiles.c')
endif

test(
  'space',
  executable('test-space', space_tests, dependencies: test_support_dep),
  depends: brickwork,
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
