moba_program = custom_target(
  input: 'moba.xml',
  output: ['moba.bwc', 'moba.h'],
  depfile: 'moba.d',
  command: [
    brickwork, 'compile', '@INPUT@', '-o', '@OUTPUT0@', '--header', '@OUTPUT1@',
    '--depfile', '@DEPFILE@',
  ],
)

moba = executable(
  'moba',
  files('host/arena.c', 'host/game.c', 'host/main.c', 'host/nodes.c', 'host/tools.c'),
  moba_program,
  c_args: [
    '-DMOBA_PROGRAM="@0@"'.format(moba_program[0].full_path()),
    '-DMOBA_SCRIPT="@0@"'.format(meson.current_source_dir() / 'shop.lua'),
  ],
  dependencies: vm_lua_dep,
)
