tests += {
  'flow': {'sources': files('test-flow.c')},
  'guards': {'sources': files('test-guards.c')},
  'promises': {'sources': files('test-promises.c')},
  'sub-workflow': {'sources': files('test-sub-workflow.c')},
}
tests += {'snapshot': {'sources': files('test-snapshot.c')}}
