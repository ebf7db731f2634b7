subdir('libraries')
