vm_sources = files(
  'core/chart/bearings.c',
  'core/chart/calls.c',
  'core/chart/choices.c',
  'core/chart/events.c',
  'core/chart/facts.c',
  'core/chart/follow.c',
  'core/chart/halts.c',
  'core/chart/make.c',
  'core/chart/opaque.c',
  'core/chart/pack.c',
  'core/chart/regions.c',
  'core/chart/shortcuts.c',
  'core/chart/steps.c',
  'core/chart/stores.c',
  'core/chart/walk.c',
  'core/chart/words.c',
  'core/checksum.c',
  'core/format.c',
  'core/hash.c',
  'core/memory.c',
  'core/migrate/carry.c',
  'core/migrate/convert.c',
  'core/migrate/mapping.c',
  'core/migrate/migrate.c',
  'core/migrate/prune.c',
  'core/migrate/renames.c',
  'core/migrate/survival.c',
  'core/program/code.c',
  'core/program/confine.c',
  'core/program/layout.c',
  'core/program/load.c',
  'core/program/nodes.c',
  'core/program/sites.c',
  'core/program/tables.c',
  'core/program/unpack.c',
  'core/program/verify.c',
  'core/program/watch.c',
  'core/run/alarm.c',
  'core/run/apply.c',
  'core/run/charted.c',
  'core/run/course.c',
  'core/run/deliver.c',
  'core/run/errands.c',
  'core/run/event.c',
  'core/run/facts.c',
  'core/run/halt.c',
  'core/run/holding.c',
  'core/run/host.c',
  'core/run/hosted.c',
  'core/run/inquire.c',
  'core/run/instance.c',
  'core/run/interpret.c',
  'core/run/place.c',
  'core/run/report.c',
  'core/run/tick.c',
  'core/run/token.c',
  'core/run/update.c',
  'core/save/load.c',
  'core/save/programs.c',
  'core/save/read.c',
  'core/save/save.c',
  'core/save/stream.c',
  'core/save/turns.c',
  'core/schedule/crew.c',
  'core/schedule/gate.c',
  'core/schedule/jobs.c',
  'core/schedule/journal.c',
  'core/schedule/lane.c',
  'core/schedule/pace.c',
  'core/schedule/turns.c',
  'core/tailor/copy.c',
  'core/tailor/fuse.c',
  'core/tailor/ports.c',
  'core/values/decimal.c',
  'core/values/elementary.c',
  'core/values/lease.c',
  'core/values/lists.c',
  'core/values/math.c',
  'core/values/number.c',
  'core/values/pool.c',
  'core/values/pooled.c',
  'core/values/random.c',
  'core/values/strings.c',
  'core/values/text.c',
  'core/values/value.c',
  'core/values/vectors.c',
  'core/world/agent.c',
  'core/world/bind.c',
  'core/world/blocks.c',
  'core/world/breed.c',
  'core/world/constants.c',
  'core/world/decision.c',
  'core/world/declarations.c',
  'core/world/input.c',
  'core/world/link.c',
  'core/world/notify.c',
  'core/world/observe.c',
  'core/world/reflect.c',
  'core/world/sequel.c',
  'core/world/set.c',
  'core/world/shape.c',
  'core/world/stream.c',
  'core/world/symbols.c',
  'core/world/variable.c',
  'core/world/world.c',
)

subdir('scene')
subdir('perception')
subdir('interaction')
subdir('debug')

vm_public = include_directories('include')
vm_private = include_directories('.')
libm = cc.find_library('m', required: false)

vm_lib = static_library(
  'brickwork',
  vm_sources,
  include_directories: [vm_public, vm_private],
  dependencies: [libm, sockets_dep],
  gnu_symbol_visibility: 'hidden',
  pic: true,
  install: standalone,
)

vm_headers = []
foreach name : [
  'block', 'brick', 'brickwork', 'debug', 'interaction', 'module', 'perception', 'record',
  'reflect', 'remote', 'save', 'scene', 'schedule', 'space',
]
  vm_headers += files('include/brickwork' / name + '.h')
endforeach

libraries += {
  'static': vm_lib,
  'description': 'Behavior trees and level scripts for games',
  'headers': vm_headers,
  'dependencies': [libm, sockets_dep],
  'system': (libm.found() ? ['m'] : []) + socket_libraries,
}

# What a game uses, and what our own tools use.
vm_dep = declare_dependency(link_with: vm_lib, include_directories: vm_public, dependencies: libm)
vm_internal_dep = declare_dependency(include_directories: vm_private, dependencies: vm_dep)
meson.override_dependency('brickwork', vm_dep)

subdir('lua')
subdir('navigation')
subdir('threads')
