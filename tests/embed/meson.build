test(
  'compile-api',
  executable('test-compile', 'compile.c', dependencies: [compiler_api_dep, test_support_dep]),
  depends: brickwork,
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
