vm_sources += files(
  'digest.c',
  'record/encode.c',
  'record/keyframe.c',
  'record/log.c',
  'record/recorder.c',
  'replay/answer.c',
  'replay/decode.c',
  'replay/edit.c',
  'replay/replay.c',
  'replay/stage.c',
  'replay/tape.c',
  'write.c',
)

subdir('remote')
