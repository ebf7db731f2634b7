compiler_sources += files('block.c')
