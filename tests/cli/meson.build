tests += {'cli': {'sources': files('test-cli.c'), 'depends': cli}}
tests += {'environments': {'sources': files('test-environments.c'), 'depends': cli}}
tests += {'failing': {'sources': files('test-failing.c'), 'depends': cli}}
tests += {'resume': {'sources': files('test-resume.c'), 'depends': cli, 'timeout': 300}}
tests += {'language': {'sources': files('test-language.c'), 'depends': cli}}
tests += {'shell': {'sources': files('test-shell.c'), 'depends': [cli, manual]}}
tests += {'diff': {'sources': files('test-diff.c'), 'depends': cli}}
tests += {'hardship': {'sources': files('test-hardship.c'), 'depends': cli, 'timeout': 300}}
