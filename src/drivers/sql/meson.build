core_sources += files(
  'deadlock.c',
  'insert.c',
  'job.c',
  'pool.c',
  'queue.c',
  'result.c',
  'settle.c',
  'sql.c',
)
