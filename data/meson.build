subdir('export')
subdir('icons')
install_data('catchflow.rng', 'catchflow.schema.json', install_dir: pkgdatadir)

if get_option('designer')
  compiled_schemas = gnome.compile_schemas(depend_files: app_id + '.gschema.xml')
  install_data(app_id + '.gschema.xml', install_dir: schema_dir)
  gnome.post_install(glib_compile_schemas: true)
endif

# What the designer's welcome page offers, in this order. Each copy gets all of samples/.
example_files = [
  'first-run.catchflow',
  'load-csv.catchflow',
  'temporary-folder.catchflow',
  'audit-outcome.catchflow',
  'friendly-error.catchflow',
  'import-and-mail.catchflow',
  'release-slot.catchflow',
  'enrich-with-default.catchflow',
  'take-payment.catchflow',
  'route-by-error.catchflow',
  'stop-on-critical.catchflow',
  'nightly-sync.catchflow',
  'samples/order.json',
  'samples/products.csv',
  'samples/stock.csv',
]

# By name, as an example that was run in place leaves its output in that folder.
foreach name : example_files
  install_data('examples' / name, preserve_path: true, install_dir: pkgdatadir)
endforeach

configure_file(
  output: 'example-files.h',
  configuration: {'CF_EXAMPLE_FILES': '"' + '", "'.join(example_files) + '"'},
)
example_resources = gnome.compile_resources('example-resources',
  configure_file(
    input: 'examples.gresource.xml.in',
    output: 'examples.gresource.xml',
    configuration: {'FILES': '<file>' + '</file><file>'.join(example_files) + '</file>'},
  ),
  source_dir: 'examples',
  c_name: 'cf_examples',
)
