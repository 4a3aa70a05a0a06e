subdir('canvas')

designer_deps = [
  core_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
]

designer_sources = files(
  'application.c',
  'debugger/breakpoints.c',
  'debugger/controls.c',
  'debugger/exhibit.c',
  'debugger/pause.c',
  'debugger/rescue.c',
  'debugger/timeline.c',
  'examples.c',
  'inspector/branch-list.c',
  'inspector/field.c',
  'inspector/form.c',
  'inspector/inspector.c',
  'inspector/node-form.c',
  'inspector/note-form.c',
  'inspector/probe-row.c',
  'inspector/rows.c',
  'inspector/slot.c',
  'inspector/text-input.c',
  'inspector/visit.c',
  'inspector/workflow-form.c',
  'message-list.c',
  'palette.c',
  'problems.c',
  'run-bar.c',
  'secrets/environments-page.c',
  'secrets/keeper.c',
  'secrets/secrets-page.c',
  'text.c',
  'window-files.c',
  'window-run.c',
  'window-welcome.c',
  'window-secrets.c',
  'window.c',
)

# A library, so that tests can host the same window.
designer_library = static_library('designer',
  designer_sources, canvas_sources, ui_resources, icon_resources, example_resources,
  dependencies: designer_deps,
)

designer = executable('catchflow-designer', 'main.c',
  link_whole: designer_library,
  dependencies: designer_deps,
  install: true,
  install_rpath: private_libdir,
)
