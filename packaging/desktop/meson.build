foreach file, folder : {
  'brickwork-editor.desktop': 'applications',
  'brickwork.svg': 'icons/hicolor/scalable/apps',
  'brickwork.xml': 'mime/packages',
}
  install_data(file, install_dir: get_option('datadir') / folder, install_tag: 'runtime')
endforeach
