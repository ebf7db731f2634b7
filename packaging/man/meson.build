man_programs = {'brickwork': brickwork}
if get_option('editor')
  man_programs += {'brickwork-editor': brickwork_editor}
endif

man_pages = []
foreach name, program : man_programs
  man_pages += custom_target(
    input: name + '.1.in',
    output: name + '.1',
    command: [
      find_program('python3'), files('fill.py'), '@INPUT@', '@OUTPUT@', program,
      meson.project_version(), get_option('prefix') / data_folder,
    ],
    install: true,
    install_dir: get_option('mandir') / 'man1',
    install_tag: 'man',
  )
endforeach
