support_sources = files(
  'generator.c',
  'folder.c',
  'keyring.c',
  'match.c',
  'program.c',
  'pseudo-locale.c',
  'run.c',
  'simulation.c',
  'mail-server.c',
  'mongo-server.c',
  'postgres-server.c',
  'server.c',
  'web-server.c',
  'sketch.c',
)

support_dep = declare_dependency(
  link_with: static_library('test-support', support_sources,
    include_directories: include_directories('..'),
    dependencies: [core_dep, mongoc_dep],
  ),
  include_directories: include_directories('..'),
  dependencies: core_dep,
)
