core_sources += files(
  'process.c',
  'session.c',
)
