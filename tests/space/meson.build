test(
  'space',
  executable('test-space', files('blocks.c', 'main.c', 'rays.c'), dependencies: test_support_dep),
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
