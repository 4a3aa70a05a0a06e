tests += {'cli': {'sources': files('test-cli.c'), 'depends': cli}}
