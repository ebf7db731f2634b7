compiler_sources += files('modules.c', 'scene.c')
subdir('perception')

compiler_sources += import('gnome').compile_resources(
  'modules-resources',
  'modules.gresource.xml',
  source_dir: '../../schema/modules',
  c_name: 'bw_modules',
)
