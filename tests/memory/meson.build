test(
  'memory',
  executable(
    'test-memory',
    files('core.c', 'level.c', 'link.c', 'main.c', 'trial.c'),
    c_args: [
      vm_threads_dep.found() ? '-DHAVE_THREADS' : [],
      get_option('debugger') ? '-DHAVE_DEBUGGER' : [],
    ],
    dependencies: [test_support_dep, vm_threads_dep.found() ? vm_threads_dep : []],
  ),
  env: test_env,
  protocol: 'tap',
  timeout: 600,
)
