test(
  'run',
  executable('test-run', 'expectations.c', 'forecast.c', 'main.c', 'reports.c', 'run.c', 'samples.c', 'test.c', 'watch.c', dependencies: test_support_dep),
  depends: [brickwork, courier, embed],
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
