compiler_sources += files('diff.c', 'match.c', 'merge.c', 'weave.c')
compiler_sources += files('forecast/forecast.c', 'forecast/nodes.c', 'forecast/values.c')
