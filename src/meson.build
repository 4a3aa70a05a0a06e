core_sources = []
core_deps = [
  dependency('gio-2.0', version: '>= 2.74', include_type: 'system'),
  dependency('gmodule-2.0', include_type: 'system'),
  cc.find_library('m'),
]
drivers = {}

# A folder uses only those before it.
foreach layer : ['value', 'expr', 'model', 'engine', 'drivers', 'nodes', 'debug', 'scene', 'export']
  subdir(layer)
endforeach

core = shared_library('catchflow-core', core_sources,
  include_directories: includes,
  dependencies: core_deps,
  link_args: cc.get_supported_link_arguments('-Wl,-Bsymbolic-functions'),
  install: true,
  install_dir: private_libdir,
)
core_dep = declare_dependency(
  link_with: core,
  include_directories: includes,
  dependencies: core_deps,
)

driver_modules = []
foreach name, driver : drivers
  driver_modules += shared_module('catchflow-' + name, driver['sources'],
    dependencies: [core_dep, driver['dependencies']],
    install: true,
    install_dir: private_libdir,
    install_rpath: '$ORIGIN',
  )
endforeach

subdir('cli')
if get_option('designer')
  subdir('app')
endif
