test(
  'why',
  executable(
    'test-why',
    'command.c',
    'facts.c',
    'history.c',
    'main.c',
    'sentences.c',
    'watched.c',
    '../vm/fixture.c',
    dependencies: test_support_dep,
  ),
  depends: brickwork,
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
