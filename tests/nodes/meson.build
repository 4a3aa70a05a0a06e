tests += {'csv': {'sources': files('test-csv.c')}}
