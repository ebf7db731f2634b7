compiler_sources += files('calls.c', 'modules.c', 'scene.c', 'values.c')
subdir('perception')
subdir('interaction')

compiler_sources += import('gnome').compile_resources(
  'modules-resources',
  'modules.gresource.xml',
  source_dir: '../../schema/modules',
  c_name: 'bw_modules',
)
