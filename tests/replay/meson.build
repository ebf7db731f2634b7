test(
  'replay',
  executable(
    'test-replay',
    'command.c',
    'damage.c',
    'edits.c',
    'game.c',
    'main.c',
    'recorder.c',
    'reloads.c',
    '../vm/fixture.c',
    dependencies: test_support_dep,
  ),
  depends: brickwork,
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
