core_sources += files('import-text.c')
subdir('text')
