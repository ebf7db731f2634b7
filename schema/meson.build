schema_install = {'install_dir': get_option('datadir') / 'brickwork', 'install_tag': 'runtime'}
install_data('brickwork.xsd', 'bricks.xsd', kwargs: schema_install)
install_subdir('modules', kwargs: schema_install)
install_subdir('library', kwargs: schema_install)
