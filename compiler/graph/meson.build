compiler_sources += files('render.c', 'trees.c')
compiler_deps += [
  dependency('libcgraph', include_type: 'system'),
  dependency('libgvc', include_type: 'system'),
]
compiler_sources += files('bricks.c', 'differences.c', 'forest.c')
