core_sources += files('import-text.c')
subdir('text')
core_sources += files(
  'break.c',
  'catch-block.c',
  'continue.c',
  'delay.c',
  'email-smtp.c',
  'finally-block.c',
  'http-request.c',
  'if-condition.c',
  'log.c',
  'loop.c',
  'registry.c',
  'retry.c',
  'start.c',
  'stop-workflow.c',
  'summary.c',
  'switch.c',
  'throw.c',
  'try-block.c',
  'variable-assignment.c',
  'workflow-exception.c',
)
