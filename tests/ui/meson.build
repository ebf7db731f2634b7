# The system's own Python, since another on the path would lack its GLib bindings.
ui_python = find_program('/usr/bin/python3', 'python3', required: false)

if ui_python.found()
  ui_env = test_env
  ui_env.set('BW_EDITOR', brickwork_editor.full_path())
  ui_tests = ['forms', 'window', 'canvas', 'workspace', 'safety', 'level', 'panels', 'play', 'locale']
  ui_tests += 'languages'
  ui_programs = [brickwork, brickwork_editor, catalogues]
  if is_variable('moba') and get_option('debugger')
    ui_env.set('BW_MOBA', moba.full_path())
    ui_tests += 'debug'
    ui_programs += moba
  endif
  foreach name : ui_tests
    test(
      'ui-' + name,
      ui_python,
      args: ['-B', files('test_' + name + '.py')],
      depends: ui_programs,
      env: ui_env,
      protocol: 'tap',
      timeout: 900,
      # The longest tests go first, so that others fill the time beside them.
      priority: 1,
    )
  endforeach
endif
