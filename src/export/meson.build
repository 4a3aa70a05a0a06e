core_sources += [
  export_resources,
  files(
    'export.c',
    'family.c',
    'json.c',
    'pictures.c',
    'relay/parcel.c',
    'relay/server.c',
    'relay/turns.c',
    'sheet.c',
    'systemd.c',
    'temporal.c',
    'write.c',
  ),
]
subdir('paint')
