crowd = static_library('crowd', 'agree.c', 'crowd.c', dependencies: [vm_internal_dep, vm_threads_dep])

test(
  'threads',
  executable(
    'test-threads',
    'main.c',
    objects: reference.extract_objects(reference_generator),
    link_with: crowd,
    dependencies: [test_support_dep, vm_threads_dep, libm],
  ),
  env: test_env,
  protocol: 'tap',
  timeout: 600,
)

# `./dev test --threads` builds this one again, with ThreadSanitizer.
executable('play-packed', 'packed.c', link_with: crowd, dependencies: [vm_internal_dep, vm_threads_dep])
