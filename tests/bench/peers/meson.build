# Other libraries of behavior trees, measured only where they are already installed.
peer_deps = []

if add_languages('cpp', native: false, required: false)
  cpp = meson.get_compiler('cpp')
  peers = {}

  # bt.cc installs a header and a library, and nothing that would describe them.
  foreach prefix : get_option('cmake_prefix_path') + ['/usr/local', '/usr']
    bt_args = ['-isystem', prefix / 'include']
    bt_library = cpp.find_library('bt', dirs: prefix / 'lib', required: false)
    if bt_library.found() and cpp.has_header_symbol('bt.h', 'bt::Tree', args: bt_args + '-std=c++20')
      peers += {'bt-cc': declare_dependency(compile_args: bt_args, dependencies: bt_library)}
      break
    endif
  endforeach

  behaviortree_dep = dependency(
    'behaviortree_cpp',
    modules: 'BT::behaviortree_cpp',
    include_type: 'system',
    required: false,
  )
  if behaviortree_dep.found()
    peers += {'behaviortree-cpp': behaviortree_dep}
  endif

  foreach name, peer : peers
    adapter = static_library(name, name + '.cpp', dependencies: peer, override_options: ['cpp_std=c++20'])
    peer_deps += declare_dependency(
      compile_args: '-DHAVE_' + name.underscorify().to_upper(),
      link_with: adapter,
    )
  endforeach
endif
