compiler_sources += files(
  'causes.c',
  'choices.c',
  'clauses.c',
  'hearing.c',
  'heat.c',
  'history.c',
  'lookup.c',
  'nodes.c',
  'queries.c',
  'results.c',
  'sentences.c',
  'surveys.c',
  'variables.c',
  'visits.c',
  'why.c',
)

compiler_sources += files(
  'client-streams.c',
  'client.c',
  'difference-reasons.c',
  'difference.c',
  'recording.c',
  'session-moves.c',
  'session-replay.c',
  'session-world.c',
  'session.c',
)

# The editor debugs its own Play also where games get a library without the link.
if not get_option('debugger')
  compiler_sources += remote_sources
endif
