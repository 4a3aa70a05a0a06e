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

sqlite_dep = dependency('sqlite3', version: '>= 3.37', include_type: 'system')
drivers += {
  'sqlite': {'sources': files('sqlite-rounding.c', 'sqlite-values.c', 'sqlite.c'), 'dependencies': sqlite_dep},
  'postgres': {
    'sources': files(
      'postgres-link.c',
      'postgres-login.c',
      'postgres-lookout.c',
      'postgres-parameters.c',
      'postgres-rows.c',
      'postgres.c',
    ),
    'dependencies': dependency('libpq', include_type: 'system'),
  },
}
