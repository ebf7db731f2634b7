test(
  'play',
  executable(
    'test-play',
    files('debugging.c', 'household.c', 'main.c'),
    files('preview.c', 'reload.c', 'senses.c', 'steering.c', 'world.c'),
    files('../../editor/views/level/preview/camera.c', '../../editor/views/level/preview/thumbnail.c'),
    dependencies: [test_support_dep, editor_model_dep, editor_toolkit_dep],
  ),
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
