portable_programs = [
  brickwork,
  executable(
    'hashes',
    files('level.c', 'main.c', 'paths.c', 'replay.c'),
    c_args: vm_navigation_dep.found() ? '-DHAVE_NAVIGATION' : [],
    dependencies: [vm_internal_dep, vm_navigation_dep],
  ),
]

if vm_threads_dep.found() and get_option('debugger')
  portable_programs += executable('services', 'services.c', dependencies: vm_threads_dep)
endif
if vm_lua_dep.found()
  portable_programs += moba
endif

# A sanitizer would see nothing of the other targets.
if python.found() and get_option('b_sanitize') == 'none'
  test(
    'portable',
    python,
    args: ['-B', files('test_portable.py')],
    depends: portable_programs,
    env: test_env,
    protocol: 'tap',
    timeout: 1800,
    priority: 1,
  )
  test('single-names', python, args: ['-B', files('test_names.py')], env: test_env, protocol: 'tap')
endif
