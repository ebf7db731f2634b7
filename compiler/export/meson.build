compiler_sources += files(
  'assets.c',
  'color.c',
  'export.c',
  'gltf.c',
  'issues.c',
  'model.c',
  'place.c',
  'plan.c',
  'scenery.c',
  'shape.c',
)
compiler_deps += [
  dependency('assimp', include_type: 'system'),
  dependency('gdk-pixbuf-2.0', include_type: 'system'),
  dependency('pango', include_type: 'system'),
]
