core_deps += dependency('libxml-2.0', include_type: 'system')
core_sources += files(
  'disk.c',
  'draft.c',
  'effects.c',
  'review.c',
  'source.c',
  'editor.c',
  'edits-layout.c',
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
  'find.c',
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
core_sources += files('clip.c')
core_sources += files('edits-extract.c')
core_sources += files('edits-guard.c')
core_sources += files('edits-heal.c')
core_sources += files('extraction.c')
core_sources += files('extraction-flow.c')
core_sources += files('mentions.c')
core_sources += files('piece.c')
core_sources += files('prev-reach.c')
core_sources += files('credential-hints.c', 'diff.c', 'edits-fix.c', 'facts.c')
core_sources += files('curl-options.c', 'curl.c', 'shell-words.c')
core_sources += files('json-form.c')
core_deps += dependency('json-glib-1.0', include_type: 'system')
