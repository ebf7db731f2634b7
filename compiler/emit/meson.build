compiler_sources += files(
  'compile.c',
  'disassemble.c',
  'emitter.c',
  'encode.c',
  'expressions.c',
  'facts.c',
  'flow.c',
  'header.c',
  'loops.c',
  'optimize.c',
)
