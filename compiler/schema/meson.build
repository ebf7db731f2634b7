compiler_sources += files('nodes.c', 'schema.c', 'values.c')

compiler_sources += import('gnome').compile_resources(
  'schema-resources',
  'schema.gresource.xml',
  source_dir: '../../schema',
  c_name: 'bw_schema',
)
