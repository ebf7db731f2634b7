project(
  'brickwork',
  'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: [
    'c_std=c11',
    'warning_level=2',
    'buildtype=debugoptimized',
    'default_library=both',
  ],
)

cc = meson.get_compiler('c')

# A fused multiply-add rounds differently, and results must match on every platform.
add_project_arguments(
  cc.get_supported_arguments(
    '-ffp-contract=off',
    '-Wshadow',
    '-Wmissing-prototypes',
    '-Wstrict-prototypes',
    '-Wvla',
  ),
  language: 'c',
)

# A game that has Brickwork as a subproject links it statically, and installs nothing of it.
standalone = not meson.is_subproject()
# Each folder adds the libraries that it builds. packaging/libraries tells what an entry holds.
libraries = []

# The x87 keeps more digits than a float has.
if host_machine.cpu_family() == 'x86'
  add_project_arguments(cc.get_supported_arguments('-msse2', '-mfpmath=sse'), language: 'c')
endif

subdir('vm')

if get_option('tools')
  subdir('compiler')
  if get_option('editor')
    subdir('editor')
  endif
  subdir('po')
  subdir('schema')
  subdir('samples')
endif

if standalone
  subdir('packaging')
endif

if standalone and get_option('tools') and get_option('tests')
  subdir('tests')
endif
