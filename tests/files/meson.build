files_python = find_program('python3', required: false)

if files_python.found()
  foreach name : ['forms', 'limits']
    test(
      'files-' + name,
      files_python,
      args: ['-B', files('test_' + name + '.py')],
      depends: brickwork,
      env: test_env,
      protocol: 'tap',
      timeout: 600,
    )
  endforeach
endif
