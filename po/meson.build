# `./dev translate` keeps the catalogues up to date.
catalogues = import('i18n').gettext(
  'brickwork',
  preset: 'glib',
  args: ['--add-comments=Translators'],
  data_dirs: '.',
)[0]
