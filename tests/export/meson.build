test(
  'export',
  executable(
    'test-export',
    files('assets.c', 'gltf.c', 'main.c', 'plan.c', 'tiled.c'),
    dependencies: test_support_dep,
  ),
  env: test_env,
  depends: brickwork,
  protocol: 'tap',
  timeout: 300,
)
