core_sources += files(
  'picture.c',
  'probe.c',
  'runner.c',
)
core_sources += files(
  'checkpoints.c',
  'player.c',
  'recorder.c',
  'recording.c',
  'session.c',
  'stepper.c',
)
