# Each folder adds 'name': {'sources': …, 'dependencies': …, 'depends': …, 'timeout': …} to `tests`.
tests = {}
foreach folder : ['value', 'expr', 'model', 'engine', 'nodes', 'debug', 'scene', 'export', 'cli', 'examples']
  subdir(folder)
endforeach
if get_option('designer')
  subdir('app')
endif
subdir('support')
subdir('fuzz')

test_env = environment({
  'G_TEST_SRCDIR': meson.project_source_root(),
  'G_TEST_BUILDDIR': meson.project_build_root(),
  'G_SLICE': 'always-malloc',
  'DBUS_SESSION_BUS_ADDRESS': '', # no test may reach the keyring of whoever runs it
  'LC_ALL': 'C.UTF-8',
  'MONGOC_DISABLE_SHM': '1', # or a test that is killed leaves a file in /dev/shm
})

foreach name, spec : tests
  test(name,
    executable('test-' + name, spec['sources'],
      dependencies: [support_dep, spec.get('dependencies', [])],
    ),
    env: test_env,
    protocol: 'tap',
    timeout: spec.get('timeout', 120),
    depends: [driver_modules, spec.get('depends', [])],
  )
endforeach
