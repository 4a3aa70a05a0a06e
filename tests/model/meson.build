tests += {
  'edits': {'sources': files('test-edits.c')},
  'undo': {'sources': files('test-undo.c')},
  'wiring': {'sources': files('test-wiring.c')},
}
