compiler_sources += files(
  'coverage.c',
  'cues.c',
  'faults.c',
  'junit.c',
  'level.c',
  'mocks.c',
  'scripts.c',
  'story.c',
  'tester.c',
  'values.c',
  'watch.c',
)
