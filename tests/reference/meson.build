reference_generator = files(
  'generate-expressions.c',
  'generate-library.c',
  'generate-nodes.c',
  'generate.c',
  'make-choices.c',
  'make-core.c',
  'make-scripts.c',
  'model.c',
  'print.c',
  'values.c',
)

reference = executable(
  'test-reference',
  reference_generator,
  files(
    'coverage.c',
    'explained.c',
    'game.c',
    'interpret-events.c',
    'interpret-expressions.c',
    'interpret-library.c',
    'interpret-nodes.c',
    'interpret-turns.c',
    'interpret-world.c',
    'main.c',
    'operations.c',
    'reasons.c',
    'relay.c',
    'replayed.c',
    'subject.c',
    'tick-choices.c',
    'tick-composites.c',
    'tick-declared.c',
    'tick-decorators.c',
    'tick-instances.c',
    'tick-leaves.c',
    'tick-machines.c',
  ),
  dependencies: [test_support_dep, cc.find_library('m', required: false)],
)

test('reference', reference, protocol: 'tap', env: test_env, timeout: 600, priority: 10)
