core_sources += files(
  'freeing.c',
  'json-parse.c',
  'json-print.c',
  'list.c',
  'number.c',
  'object.c',
  'redactor.c',
  'string.c',
  'time.c',
  'translations.c',
  'unescape.c',
  'url-passwords.c',
  'value.c',
  'word-set.c',
)
core_deps += dependency('yajl', version: '>= 2.1', include_type: 'system')
