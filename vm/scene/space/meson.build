vm_sources += files('block.c', 'grid.c', 'rays.c', 'slab.c', 'solids.c', 'triangles.c')
