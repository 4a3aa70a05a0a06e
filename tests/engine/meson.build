tests += {
  'flow': {'sources': files('test-flow.c')},
  'guards': {'sources': files('test-guards.c')},
  'promises': {'sources': files('test-promises.c')},
  'snapshot': {'sources': files('test-snapshot.c')},
  'sub-workflow': {'sources': files('test-sub-workflow.c')},
}
