tests += {'csv': {'sources': files('test-csv.c')}}
tests += {'import-text': {'sources': files('test-import-text.c')}}
tests += {
  'http': {'sources': files('test-http.c')},
  'mail': {'sources': files('test-mail.c')},
  'many-requests': {'sources': files('test-many-requests.c')},
  'network-probes': {'sources': files('test-network-probes.c', 'task-check.c')},
  'slack': {'sources': files('test-slack.c')},
  'pool': {
    'sources': files('test-pool.c', '../../src/drivers/network/pool.c'),
    'dependencies': curl_dep,
  },
}
tests += {'mongodb': {'sources': files('test-mongodb.c', 'task-check.c'), 'depends': cli, 'timeout': 240}}
tests += {
  'command': {'sources': files('test-command.c', 'task-check.c'), 'depends': cli},
  'file-operation': {'sources': files('test-file-operation.c', 'task-check.c')},
  'write-file': {'sources': files('test-write-file.c', 'task-check.c')},
}
tests += {
  'every-task': {
    'sources': files('test-every-task.c', 'stage.c', 'task-check.c'),
    'depends': cli,
    'timeout': 600,
  },
}
foreach name : ['sql', 'sqlite', 'postgres', 'transactions']
  tests += {
    name: {
      'sources': files('test-' + name + '.c', 'sql-cases.c', 'task-check.c'),
      'dependencies': name == 'sqlite' ? sqlite_dep : [],
      'depends': cli,
      'timeout': 240,
    },
  }
endforeach
tests += {'endurance': {'sources': files('test-endurance.c'), 'timeout': 600}}
tests += {'called-file': {'sources': files('test-called-file.c', 'task-check.c')}}
