# What a release has promised: see docs/compatibility.md.
if python.found()
  test(
    'release-files',
    python,
    args: ['-B', files('test_files.py')],
    depends: brickwork,
    env: test_env,
    protocol: 'tap',
    timeout: 300,
  )
endif

if standalone and build_shared
  released_libraries = []
  foreach name, library : shared_libraries
    released_libraries += library
  endforeach

  if host_machine.system() == 'linux'
    test(
      'release-surface',
      find_program('python3'),
      args: ['-B', files('surface.py'), meson.project_build_root()],
      depends: [brickwork, released_libraries],
      env: test_env,
      protocol: 'tap',
    )
  endif

  has_all = vm_lua_dep.found() and vm_navigation_dep.found() and threads_dep.found()
  if has_all and get_option('debugger')
    test(
      'release-game',
      executable(
        'game',
        'game.c',
        include_directories: [vm_public, compiler_api_public],
        link_with: released_libraries,
      ),
      args: files('game.brick.xml'),
      env: test_env,
    )
  endif
endif
