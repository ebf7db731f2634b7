install_data('brickwork-editor.desktop', install_dir: get_option('datadir') / 'applications')
install_data('brickwork.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
install_data('brickwork.xml', install_dir: get_option('datadir') / 'mime/packages')
