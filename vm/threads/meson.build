threads_dep = dependency('threads', required: get_option('threads'))
vm_threads_dep = disabler()

if threads_dep.found()
  vm_threads_lib = static_library(
    'brickwork-threads',
    'threads.c',
    dependencies: [vm_internal_dep, threads_dep],
    gnu_symbol_visibility: 'hidden',
    pic: true,
    install: standalone,
  )
  libraries += {
    'static': vm_threads_lib,
    'description': 'A pool of threads',
    'headers': files('../include/brickwork/threads.h'),
    'copies': vm_lib.extract_objects('core/memory.c'),
    'dependencies': [threads_dep],
    'system': host_machine.system() == 'windows' ? [] : ['pthread'],
  }
  vm_threads_dep = declare_dependency(link_with: vm_threads_lib, dependencies: [vm_dep, threads_dep])
  meson.override_dependency('brickwork-threads', vm_threads_dep)
endif
