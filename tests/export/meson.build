tests += {'export': {'sources': files('test-export.c'), 'depends': cli}}
tests += {'temporal': {'sources': files('test-temporal.c'), 'depends': cli, 'timeout': 900}}
