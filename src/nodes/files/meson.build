core_sources += files(
  'append.c',
  'copy.c',
  'list.c',
  'remove.c',
  'transfer.c',
  'walk.c',
)
