# Makes a shared library and the files for pkg-config and CMake of each entry of `libraries`:
#
#   static        Its static library, whose objects serve the shared one too.
#   shared        Or else its shared library, if it has no other.
#   description   For pkg-config.
#   headers       Its public headers.
#   dependencies  What it links with, beside the core.
#   packages      The same for those who link statically: names for pkg-config,
#   system        and names of libraries.
#   copies        Objects of the core whose private functions it calls. The core exports none of
#                 those and has no globals, so the shared library gets hidden copies.
#   language      That of its linker, if it is not C.

windows = host_machine.system() in ['windows', 'cygwin']
build_shared = (
  get_option('default_library') != 'static'
  and host_machine.system() not in ['wasi', 'emscripten', 'none']
)
soversion = meson.project_version().split('.')[0]

# The files find the prefix from their own place, unless a folder lies outside it.
fs = import('fs')
libdir = get_option('libdir')
relocatable = not fs.is_absolute(libdir)
up_from_libdir = ''
foreach part : libdir.split('/')
  up_from_libdir += '/..'
endforeach

shared_libraries = {}
cmake_components = []

foreach entry : libraries
  name = entry.get('static', entry.get('shared', '')).name()
  is_core = name == 'brickwork'
  install_headers(entry['headers'], subdir: 'brickwork')

  if 'shared' in entry
    shared_libraries += {name: entry['shared']}
  elif build_shared
    exports = {}
    if windows
      # With dllexport in the objects, a game that links statically would export them too.
      exports += {
        'vs_module_defs': custom_target(
          input: entry['headers'],
          output: name + '.def',
          command: [find_program('python3'), files('exports.py'), '@OUTPUT@', '@INPUT@'],
        ),
      }
    endif
    shared_libraries += {
      name: shared_library(
        name,
        objects: [entry['static'].extract_all_objects(recursive: false), entry.get('copies', [])],
        link_with: is_core ? [] : shared_libraries['brickwork'],
        link_language: entry.get('language', 'c'),
        dependencies: entry['dependencies'],
        version: meson.project_version(),
        soversion: soversion,
        install: true,
        kwargs: exports,
      ),
    }
  endif

  packages = ' '.join(entry.get('packages', []))
  system_flags = ''
  foreach system_library : entry.get('system', [])
    system_flags += ' -l' + system_library
  endforeach
  requires = is_core ? '' : 'brickwork = ' + meson.project_version()

  configure_file(
    input: 'library.pc.in',
    output: name + '.pc',
    configuration: {
      'PREFIX': relocatable ? '${pcfiledir}/..' + up_from_libdir : get_option('prefix'),
      'LIBDIR': '${prefix}' / libdir,
      'INCLUDEDIR': '${prefix}' / get_option('includedir'),
      'NAME': name,
      'DESCRIPTION': entry['description'],
      'VERSION': meson.project_version(),
      # With no shared library, even a plain --libs must name all.
      'REQUIRES': build_shared ? requires : ' '.join([requires, packages]).strip(),
      'REQUIRES_PRIVATE': build_shared ? packages : '',
      'LIBS': build_shared ? '' : system_flags,
      'LIBS_PRIVATE': build_shared ? system_flags : '',
    },
    install_dir: libdir / 'pkgconfig',
  )

  cmake_components += '_brickwork_add(@0@ "@1@" "@2@" "@3@" "@4@")'.format(
    is_core ? name : name.replace('brickwork-', ''),
    'static' in entry ? fs.name(entry['static'].full_path()) : '',
    name in shared_libraries ? fs.name(shared_libraries[name].full_path()) : '',
    ';'.join(entry.get('packages', [])),
    ';'.join(entry.get('system', [])),
  )
endforeach

cmake_values = {
  'PREFIX': relocatable ? '${_brickwork_here}/../..' + up_from_libdir : get_option('prefix'),
  'LIBDIR': '${_brickwork_prefix}' / libdir,
  'BINDIR': '${_brickwork_prefix}' / get_option('bindir'),
  'INCLUDEDIR': '${_brickwork_prefix}' / get_option('includedir'),
  'VERSION': meson.project_version(),
  'SOVERSION': soversion,
  'POINTER_SIZE': cc.sizeof('void *'),
  'COMPONENTS': '\n'.join(cmake_components),
  'COMMAND': get_option('tools') ? fs.name(brickwork.full_path()) : '',
}
foreach name : ['BrickworkConfig.cmake', 'BrickworkConfigVersion.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    format: 'cmake@',
    configuration: cmake_values,
    install_dir: libdir / 'cmake' / 'Brickwork',
    install_tag: 'devel',
  )
endforeach
