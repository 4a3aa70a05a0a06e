project('catchflow', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c17', 'buildtype=debugoptimized', 'warning_level=2'],
)

app_id = 'io.github.catchflow.Catchflow'
gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

# The core and its drivers share one private folder, so the core finds them beside itself.
private_libdir = get_option('prefix') / get_option('libdir') / 'catchflow'
pkgdatadir = get_option('prefix') / get_option('datadir') / 'catchflow'
schema_dir = get_option('prefix') / get_option('datadir') / 'glib-2.0' / 'schemas'

config = configuration_data()
config.set_quoted('CF_APP_ID', app_id)
config.set_quoted('CF_VERSION', meson.project_version())
config.set_quoted('CF_LOCALEDIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('CF_SCHEMADIR', schema_dir)
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="catchflow"',
  '-DG_LOG_DOMAIN="catchflow"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  cc.get_supported_arguments(
    '-fno-semantic-interposition',
    '-Wformat=2',
    '-Wimplicit-fallthrough',
    '-Wmissing-prototypes',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    # Callbacks take what their signature gives, and tables leave most fields out.
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
  ),
  language: 'c',
)

includes = include_directories('.', 'src')

subdir('data')
subdir('ui')
subdir('src')
subdir('po')
subdir('data/shell')
if get_option('designer')
  subdir('data/desktop')
endif
if get_option('tests')
  subdir('tests')
endif
