# A game with Brickwork in subprojects/brickwork. test_install.py puts it there.
project('courier', 'c')

brickwork = dependency('brickwork', fallback: 'brickwork', default_options: ['tools=false'])
executable('embed', 'embed.c', dependencies: brickwork, install: true)
