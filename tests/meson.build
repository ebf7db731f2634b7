test_env = environment({
  'BW_SOURCE_DIR': meson.project_source_root(),
  'BW_BUILD_DIR': meson.project_build_root(),
  'BW_COMMAND': brickwork.full_path(),
  'BW_SHARED_DIR': meson.project_source_root() / '..' / 'shared',
  'G_DEBUG': 'fatal-warnings',
  # Lets the leak checker see GLib's small blocks.
  'G_SLICE': 'always-malloc',
  'LANGUAGE': 'en',
})

subdir('support')
subdir('document')
subdir('import')
subdir('library')
subdir('bench')
subdir('run')
subdir('scene')
subdir('vm')
subdir('cli')
subdir('embed')
subdir('fuzz')

if get_option('editor')
  subdir('editor')
  subdir('play')
  subdir('ui')
endif
subdir('compiler')
subdir('reference')
subdir('threads')
if vm_lua_dep.found()
  subdir('lua')
  subdir('moba')
endif
subdir('refactor')
subdir('space')
subdir('perception')
subdir('interaction')
subdir('export')
subdir('saves')
subdir('replay')
subdir('remote')
subdir('why')
subdir('memory')
subdir('files')
# The manual's programs link to the library without a sanitizer's runtime.
if get_option('b_sanitize') == 'none'
  subdir('docs')
endif

python = find_program('python3', required: false)
subdir('portable')
subdir('install')
subdir('release')
subdir('languages')
