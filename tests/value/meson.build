tests += {
  'json': {'sources': files('test-json.c')},
  'number': {'sources': files('test-number.c')},
  'redactor': {'sources': files('test-redactor.c')},
  'time': {'sources': files('test-time.c')},
  'value': {'sources': files('test-value.c')},
}
