write_reference = executable(
  'write-reference',
  'reference/library.c',
  'reference/main.c',
  'reference/modules.c',
  'reference/nodes.c',
  dependencies: compiler_dep,
)
test('docs-reference', write_reference, args: [meson.project_source_root(), '--check'])
