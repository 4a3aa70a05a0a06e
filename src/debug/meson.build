core_sources += files(
  'picture.c',
  'probe.c',
  'runner.c',
)
