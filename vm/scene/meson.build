vm_sources += files(
  'bricks/add.c',
  'bricks/build.c',
  'bricks/order.c',
  'bricks/read.c',
  'bricks/switch.c',
  'bricks/write.c',
  'entities/life.c',
  'entities/place.c',
  'entities/property.c',
  'entities/record.c',
  'entities/value.c',
  'entities/wire.c',
  'names.c',
  'nodes.c',
  'scene.c',
)

subdir('space')
