core_sources += files(
  'freeing.c',
  'json-parse.c',
  'json-print.c',
  'list.c',
  'number.c',
  'object.c',
  'string.c',
  'time.c',
  'translations.c',
  'value.c',
  'redact/redactor.c',
  'redact/unescape.c',
  'redact/url-passwords.c',
  'redact/word-set.c',
)
core_deps += dependency('yajl', version: '>= 2.1', include_type: 'system')
