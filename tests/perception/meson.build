test(
  'perception',
  executable(
    'test-perception',
    files(
      'hearing.c',
      'limits.c',
      'main.c',
      'saves.c',
      'scene.c',
      'sight.c',
      'social.c',
      'stage.c',
      'tactics.c',
      '../vm/fixture.c',
    ),
    dependencies: test_support_dep,
  ),
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
