tests += {'csv': {'sources': files('test-csv.c')}}
tests += {'import-text': {'sources': files('test-import-text.c')}}
