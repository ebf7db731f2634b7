vm_sources += files(
  'bricks/add.c',
  'bricks/build.c',
  'bricks/order.c',
  'bricks/read.c',
  'bricks/recompose.c',
  'bricks/replace.c',
  'bricks/switch.c',
  'bricks/write.c',
  'entities/life.c',
  'entities/place.c',
  'entities/property.c',
  'entities/record.c',
  'entities/value.c',
  'entities/wire.c',
  'load.c',
  'names.c',
  'nodes.c',
  'renames.c',
  'save.c',
  'scene.c',
)

subdir('space')
