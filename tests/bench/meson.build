luajit_dep = dependency('luajit', include_type: 'system', required: false, disabler: true)

subdir('peers')

bench = executable(
  'bench',
  files('floor.c', 'luajit.c', 'main.c', 'programs.c', 'project.c', 'report.c', 'timing.c', 'vm.c'),
  files('walker/build.c', 'walker/game.c', 'walker/walk.c'),
  c_args: [
    '-DBENCH_FOLDER="@0@"'.format(meson.current_source_dir()),
    '-DBENCH_BUILD="@0@ @1@ at -O@2@"'.format(cc.get_id(), cc.version(), get_option('optimization')),
  ],
  dependencies: [
    compiler_without_lua_dep,
    luajit_dep,
    peer_deps,
    cc.find_library('m', required: false),
  ],
)

# The checksums, and no allocation in a steady tick. Times are never tested.
test(
  'bench',
  bench,
  args: ['guard', 'idle', 'events', 'deep', 'host', '--json', '--rounds', '1'],
  env: test_env,
  timeout: 120,
)

if get_option('editor')
  executable(
    'bench-editor',
    'editor-level.c',
    'editor.c',
    editor_resources,
    objects: brickwork_editor.extract_objects(editor_views),
    dependencies: [editor_model_dep, editor_toolkit_dep, test_support_dep],
  )
endif

executable(
  'bench-remote',
  files('remote.c', 'vm.c'),
  c_args: '-DBENCH_FOLDER="@0@"'.format(meson.current_source_dir()),
  dependencies: compiler_dep,
)
executable('bench-space', 'space.c', dependencies: compiler_dep)
executable('bench-scene', 'scene.c', dependencies: test_support_dep)
executable('bench-perception', 'perception.c', dependencies: compiler_dep)
executable(
  'bench-interaction',
  files(
    'interaction.c',
    '../interaction/dijkstra.c',
    '../interaction/home.c',
    '../interaction/walls.c',
    '../vm/fixture.c',
  ),
  c_args: '-DSOURCE_FOLDER="@0@"'.format(meson.project_source_root()),
  dependencies: test_support_dep,
)
executable(
  'bench-saves',
  'saves.c',
  c_args: '-DSOURCE_FOLDER="@0@"'.format(meson.project_source_root()),
  dependencies: test_support_dep,
)
executable(
  'bench-reload',
  'reload.c',
  c_args: '-DBENCH_FOLDER="@0@"'.format(meson.current_source_dir()),
  dependencies: test_support_dep,
)
executable(
  'bench-threads',
  files('threads.c', 'timing.c', 'vm.c'),
  c_args: '-DBENCH_FOLDER="@0@"'.format(meson.current_source_dir()),
  dependencies: [compiler_without_lua_dep, vm_threads_dep],
)
