# These know no scene and have no public function, so navigation can have a copy of them.
solids_sources = files('grid.c', 'rays.c', 'slab.c', 'slope.c', 'solids.c')

vm_sources += solids_sources
vm_sources += files(
  'block.c',
  'lights.c',
  'nodes.c',
  'parts.c',
  'paths.c',
  'save.c',
  'space.c',
  'triangles.c',
  'triggers.c',
  'walk.c',
)
