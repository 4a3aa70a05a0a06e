foreach part : ['files', 'local', 'servers']
  tests += {'examples-' + part: {
    'sources': files('stage.c', 'test-' + part + '.c'),
    'dependencies': dependency('sqlite3', include_type: 'system'),
    'depends': cli,
  }}
endforeach
