if python.found()
  foreach name : ['commands', 'checks']
    test(
      'languages-' + name,
      python,
      args: ['-B', files('test_' + name + '.py')],
      depends: [brickwork, catalogues],
      env: test_env,
      protocol: 'tap',
      timeout: 300,
    )
  endforeach
endif

test(
  'languages-vm-text',
  executable('test-vm-text', 'vm-text.c', dependencies: compiler_dep),
  depends: catalogues,
  env: test_env,
  protocol: 'tap',
)
