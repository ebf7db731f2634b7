vm_sources += files('block.c', 'triangles.c')
