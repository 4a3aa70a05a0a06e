core_deps += dependency('libxml-2.0', include_type: 'system')
core_sources += files(
  'file.c',
  'kept.c',
  'node-type.c',
  'node.c',
  'policy.c',
  'reader.c',
  'structure.c',
  'workflow.c',
  'writer.c',
  'xml.c',
)
