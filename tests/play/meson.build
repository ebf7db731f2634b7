test(
  'play',
  executable(
    'test-play',
    files('household.c', 'main.c', 'senses.c', 'steering.c', 'world.c'),
    dependencies: [test_support_dep, editor_model_dep],
  ),
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
