support_sources = files(
  'sketch.c',
)

support_dep = declare_dependency(
  link_with: static_library('test-support', support_sources, dependencies: core_dep),
  include_directories: include_directories('..'),
  dependencies: core_dep,
)
