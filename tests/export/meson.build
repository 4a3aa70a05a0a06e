tests += {'export': {'sources': files('test-export.c'), 'depends': cli}}
if get_option('pictures')
  tests += {'pictures': {'sources': files('test-pictures.c'), 'depends': cli}}
endif
tests += {'bpmn': {'sources': files('test-bpmn.c'), 'depends': cli, 'timeout': 300}}
tests += {'temporal': {'sources': files('test-temporal.c', 'temporal-limits.c', 'temporal-parity.c', 'temporal-rig.c'), 'depends': cli, 'timeout': 1800}}
tests += {'export-json': {'sources': files('test-json.c'), 'depends': cli}}
tests += {'export-systemd': {'sources': files('test-systemd.c'), 'depends': cli}}
