heist = custom_target(
  input: '../stealth/heist.brick.xml',
  output: ['heist.bwc', 'heist.h'],
  depfile: 'heist.d',
  command: [
    brickwork, 'compile', '@INPUT@', '-o', '@OUTPUT0@', '--header', '@OUTPUT1@',
    '--depfile', '@DEPFILE@',
  ],
)

sdl_sample = executable(
  'stealth',
  files('draw.c', 'game.c', 'main.c', 'text.c'),
  heist,
  c_args: '-DLEVEL_PATH="@0@"'.format(heist[0].full_path()),
  dependencies: [vm_navigation_dep, sdl_dep],
)
