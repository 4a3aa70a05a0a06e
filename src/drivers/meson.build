core_sources += files(
  'bytes.c',
  'driver.c',
)

drivers += {
  'keyring': {
    'sources': files('keyring/service.c'),
    'dependencies': dependency('libsecret-1', version: '>= 0.20', include_type: 'system'),
  },
}
subdir('sql')

sqlite_dep = dependency('sqlite3', version: '>= 3.37', include_type: 'system')
drivers += {
  'sqlite': {
    'sources': files(
      'sqlite/pragmas.c',
      'sqlite/rounding.c',
      'sqlite/sqlite.c',
      'sqlite/values.c',
    ),
    'dependencies': sqlite_dep,
  },
  'postgres': {
    'sources': files(
      'postgres/link.c',
      'postgres/login.c',
      'postgres/lookout.c',
      'postgres/parameters.c',
      'postgres/postgres.c',
      'postgres/rows.c',
    ),
    'dependencies': dependency('libpq', include_type: 'system'),
  },
}

curl_dep = dependency('libcurl', version: '>= 7.87', include_type: 'system')
drivers += {
  'network': {
    'sources': files(
      'network/download.c',
      'network/exchange.c',
      'network/http.c',
      'network/links.c',
      'network/mail.c',
      'network/mailbox.c',
      'network/message.c',
      'network/network.c',
      'network/pool.c',
      'network/request.c',
      'network/response.c',
      'network/slack.c',
      'network/smtp.c',
      'network/unpacker.c',
      'network/url.c',
    ),
    'dependencies': curl_dep,
  },
}

mongoc_dep = dependency('libmongoc-1.0', version: '>= 1.23', include_type: 'system')
drivers += {
  'mongodb': {
    'sources': files(
      'mongodb/exchange.c',
      'mongodb/from-bson.c',
      'mongodb/mongodb.c',
      'mongodb/outcome.c',
      'mongodb/request.c',
      'mongodb/to-bson.c',
    ),
    'dependencies': mongoc_dep,
  },
}
