test(
  'editor-panels',
  executable('test-panels', 'panels.c', dependencies: [test_support_dep, editor_model_dep]),
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)

test(
  'editor',
  executable(
    'test-editor',
    'commands.c',
    'completion.c',
    'draft.c',
    'fixture.c',
    'form.c',
    'layout.c',
    'main.c',
    'placing.c',
    'project.c',
    'trial.c',
    dependencies: [test_support_dep, editor_model_dep],
  ),
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)

test(
  'editor-stage',
  executable(
    'test-stage',
    'stage-blocks.c',
    'stage-fixture.c',
    'stage-main.c',
    'stage-random.c',
    'stage.c',
    dependencies: [test_support_dep, editor_model_dep],
  ),
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
