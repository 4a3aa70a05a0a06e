core_sources += files(
  'picture.c',
  'probe.c',
  'revival.c',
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
core_sources += files('answer.c')
core_sources += files('capture.c')
core_sources += files('exploration.c')
core_sources += files('marks.c')
core_sources += files('rehearsal.c')
core_sources += files('route.c')
core_sources += files('testing.c')
core_sources += files('verdict.c')
core_sources += files(
  'censor.c',
  'history-store.c',
  'history.c',
  'journal-value.c',
  'journal.c',
  'keeper.c',
  'recovery.c',
  'run-file.c',
  'seal.c',
)
drivers += {'history': {'sources': files('history-sqlite.c'), 'dependencies': sqlite_dep}}
core_sources += files(
  'excerpt.c',
  'landmarks.c',
  'glimpse.c',
  'outline.c',
  'proposals.c',
  'scopes.c',
  'table.c',
  'trial.c',
)
