remote_sources = files('breakpoints.c', 'remote.c', 'replace.c', 'socket.c', 'tool.c')
absent_remote_sources = files('absent.c')
socket_libraries = host_machine.system() == 'windows' ? ['ws2_32'] : []
sockets_dep = socket_libraries == [] ? [] : cc.find_library('ws2_32')

vm_sources += get_option('debugger') ? remote_sources : absent_remote_sources
