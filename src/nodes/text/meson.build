core_sources += files(
  'csv-formula.c',
  'csv-grid.c',
  'csv-layout.c',
  'csv-reader.c',
  'csv-writer.c',
  'text-file.c',
)
core_deps += cc.find_library('csv', has_headers: ['csv.h'])
