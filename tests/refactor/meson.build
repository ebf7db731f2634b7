test(
  'refactor',
  executable(
    'test-refactor',
    files('bricks.c', 'diff.c', 'main.c', 'merge.c', 'refactor.c'),
    dependencies: test_support_dep,
  ),
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
