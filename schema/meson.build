install_data('brickwork.xsd', 'bricks.xsd', install_dir: get_option('datadir') / 'brickwork')
install_subdir('modules', install_dir: get_option('datadir') / 'brickwork')
install_subdir('library', install_dir: get_option('datadir') / 'brickwork')
