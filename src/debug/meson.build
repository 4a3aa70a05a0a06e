core_sources += files(
  'picture.c',
  'runner.c',
)
