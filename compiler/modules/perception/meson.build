compiler_sources += files('module.c', 'names.c', 'senses.c', 'speech.c', 'uses.c')
