tests += {
  'edits': {'sources': files('test-edits.c')},
  'undo': {'sources': files('test-undo.c')},
  'wiring': {'sources': files('test-wiring.c')},
}
tests += {'check': {'sources': files('test-check.c')}}
tests += {'file': {'sources': files('test-file.c')}}
tests += {'save': {'sources': files('test-save.c')}}
tests += {'structure': {'sources': files('test-structure.c')}}
tests += {'environment-edits': {'sources': files('test-environment-edits.c')}}
tests += {'reshape': {'sources': files('test-reshape.c')}}
tests += {'fixes': {'sources': files('test-fixes.c')}}
tests += {'curl': {'sources': files('test-curl.c')}}
