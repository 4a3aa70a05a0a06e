core_deps += dependency('libxml-2.0', include_type: 'system')
core_sources += files(
  'disk.c',
  'editor.c',
  'edits-notes.c',
  'edits-rename.c',
  'edits-settings.c',
  'edits.c',
  'check-credentials.c',
  'check-extras.c',
  'check-flow.c',
  'check-settings.c',
  'check-uses.c',
  'check-wires.c',
  'check.c',
  'file.c',
  'kept.c',
  'node-type.c',
  'node.c',
  'note.c',
  'policy.c',
  'reader.c',
  'regions.c',
  'structure.c',
  'swap.c',
  'wiring.c',
  'workflow.c',
  'writer.c',
  'xml.c',
)
core_sources += files('environments.c')
core_sources += files('callees.c')
core_sources += files('check-tests.c', 'edits-tests.c', 'test.c')
