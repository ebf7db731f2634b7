subdir('libraries')

if get_option('tools')
  # Side by side as in the checkout, so that the links between them hold.
  data_folder = get_option('datadir') / 'brickwork'
  install_data('../README.md', '../LICENSE', install_dir: data_folder, install_tag: 'doc')
  install_subdir('../docs', install_dir: data_folder, install_tag: 'doc')
  install_subdir(
    '../samples',
    install_dir: data_folder,
    # The editor's welcome page offers them.
    install_tag: 'runtime',
    # These need the rest of the checkout.
    exclude_files: ['meson.build', 'embed/meson.build', 'moba/meson.build', 'sdl/meson.build'],
  )

  subdir('man')
  if get_option('editor')
    subdir('desktop')
  endif
endif
