tests += {'session': {'sources': files('test-session.c')}}
tests += {'failures': {'sources': files('test-failures.c')}}
tests += {'testing': {'sources': files('test-testing.c')}}
tests += {'history': {'sources': files('test-history.c'), 'depends': cli}}
executable('bench-recording', 'bench-recording.c', dependencies: core_dep)
tests += {'insight': {'sources': files('test-insight.c')}}
tests += {'glimpse': {'sources': files('test-glimpse.c')}}
