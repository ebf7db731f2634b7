compiler_sources += files(
  'actors.c',
  'constraints.c',
  'module.c',
  'offers.c',
  'possible.c',
  'uses.c',
  'words.c',
)
