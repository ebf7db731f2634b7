# Its games link without a sanitizer's runtime.
if python.found() and get_option('b_sanitize') == 'none' and build_shared
  test(
    'install',
    python,
    args: ['-B', files('test_install.py')],
    depends: [man_pages, catalogues, brickwork],
    env: test_env,
    protocol: 'tap',
    timeout: 1800,
    priority: 1,
  )
endif

# The test builds it against what is installed. This is for the linter.
executable('parts', 'parts.c', dependencies: vm_dep, build_by_default: false)
