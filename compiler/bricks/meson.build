compiler_sources += files(
  'block.c',
  'compose.c',
  'edits.c',
  'encode.c',
  'entities.c',
  'fix.c',
  'move.c',
  'print.c',
  'reference.c',
  'settle.c',
  'split.c',
  'statements.c',
)
