core_sources += [
  export_resources,
  files(
    'export.c',
    'family.c',
    'json.c',
    'relay/parcel.c',
    'relay/server.c',
    'relay/turns.c',
    'systemd.c',
    'temporal.c',
    'write.c',
  ),
]
