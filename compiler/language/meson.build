compiler_sources += files('language.c', 'vm-text.c')
