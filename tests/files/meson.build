files_python = find_program('python3', required: false)

if files_python.found()
  # The forms take hundreds of commands, which are slow to start under the sanitizers.
  foreach name : get_option('b_sanitize') == 'none' ? ['forms', 'limits'] : ['limits']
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
