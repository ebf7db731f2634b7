compiler_sources += files(
  'compile.c',
  'disassemble.c',
  'emitter.c',
  'encode.c',
  'expressions.c',
  'facts.c',
  'flow.c',
  'header/declarations.c',
  'header/text.c',
  'header/types.c',
  'loops.c',
  'optimize.c',
)
