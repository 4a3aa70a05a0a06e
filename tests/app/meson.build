foreach name : ['bench-canvas', 'bench-actions']
  executable(name, name + '.c', 'bench.c', link_whole: designer_library, dependencies: designer_deps)
endforeach

atspi_dep = dependency('atspi-2', include_type: 'system', required: false)
x11_dep = dependency('x11', include_type: 'system', required: false)
if not atspi_dep.found() or not x11_dep.found()
  message('The window tests are left out: they need the headers of libatspi and libX11.')
  subdir_done()
endif

# It has none of the product's code, and libatspi leaks.
no_sanitizers = cc.get_supported_arguments('-fno-sanitize=all')
read_screen = executable('read-screen', 'read-screen.c',
  c_args: no_sanitizers,
  link_args: no_sanitizers,
  dependencies: [atspi_dep, dependency('gobject-2.0', include_type: 'system')],
)

window_driver = declare_dependency(
  link_with: static_library('window-driver',
    files('desktop.c', 'diagram.c', 'driver.c', 'runs.c'),
    include_directories: include_directories('..'),
    dependencies: [designer_deps, x11_dep],
  ),
  link_whole: designer_library,
  dependencies: [designer_deps, x11_dep],
)

window_tests = [
  'story',
  'editing',
  'fields',
  'reshaping',
  'building',
  'running',
  'debugging',
  'saving',
  'safety',
  'trust',
  'desk',
  'branches',
  'arranging',
  'assist',
  'export',
  'history',
  'recovery',
  'welcome',
  'language',
  'probe',
  'keyboard',
  'displays',
  'faults',
  'panels',
  'secrets',
]

foreach name : window_tests
  tests += {
    'window-' + name: {
      'sources': files('test-' + name + '.c'),
      'dependencies': window_driver,
      'depends': [read_screen, designer, cli],
      'timeout': 600,
    },
  }
endforeach
