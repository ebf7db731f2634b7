fuzz_sources = files(
  'game.c',
  'level.c',
  'mutators/elements.c',
  'mutators/envelopes.c',
  'recordings.c',
  'sources.c',
  'targets/bytecode.c',
  'targets/expression.c',
  'targets/import.c',
  'targets/protocol.c',
  'targets/recording.c',
  'targets/save.c',
  'targets/source.c',
)

# With -Dfuzz=true, libFuzzer drives the targets. Otherwise a short seeded run keeps them working.
if get_option('fuzz')
  executable(
    'fuzz',
    fuzz_sources,
    'libfuzzer.c',
    dependencies: test_support_dep,
    link_args: '-fsanitize=fuzzer',
  )
else
  # Only so that the compiler and the linter see it.
  static_library('fuzz-driver', 'libfuzzer.c', dependencies: test_support_dep)
  test(
    'fuzz',
    executable('test-fuzz', fuzz_sources, 'seeded.c', dependencies: test_support_dep),
    env: test_env,
    protocol: 'tap',
    timeout: 300,
  )
endif
