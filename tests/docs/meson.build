write_reference = executable(
  'write-reference',
  'reference/library.c',
  'reference/main.c',
  'reference/modules.c',
  'reference/nodes.c',
  dependencies: compiler_dep,
)
test('docs-reference', write_reference, args: [meson.project_source_root(), '--check'])

docs_python = find_program('python3', required: false)

# The examples use the optional libraries too.
if docs_python.found() and vm_lua_dep.found() and vm_navigation_dep.found()
  test(
    'docs-examples',
    docs_python,
    args: ['-B', files('test_manual.py')],
    depends: [brickwork, embed, courier],
    env: test_env,
    protocol: 'tap',
    timeout: 600,
  )
endif

if get_option('editor') and ui_python.found()
  test(
    'docs-tutorial',
    ui_python,
    args: ['-B', files('test_tutorial.py')],
    depends: brickwork_editor,
    env: ui_env,
    protocol: 'tap',
    timeout: 600,
  )
endif
