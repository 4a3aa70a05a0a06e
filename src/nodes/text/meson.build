core_sources += files(
  'csv-grid.c',
  'csv-layout.c',
  'csv-reader.c',
  'text-file.c',
)
core_deps += cc.find_library('csv', has_headers: ['csv.h'])
