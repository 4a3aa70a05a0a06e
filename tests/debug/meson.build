tests += {'session': {'sources': files('test-session.c')}}
tests += {'failures': {'sources': files('test-failures.c')}}
tests += {'testing': {'sources': files('test-testing.c')}}
