compiler_sources += files('module.c', 'senses.c', 'speech.c', 'uses.c', 'values.c')
