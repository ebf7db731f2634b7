compiler_sources += files(
  'block.c',
  'compose.c',
  'encode.c',
  'entities.c',
  'reference.c',
  'settle.c',
  'statements.c',
)
