icon_resources = gnome.compile_resources('icon-resources', 'icons.gresource.xml',
  c_name: 'cf_icons',
)

if get_option('designer')
  icon_theme = get_option('datadir') / 'icons' / 'hicolor'
  install_data(app_id + '.svg', install_dir: icon_theme / 'scalable' / 'apps')
  install_data(app_id + '-symbolic.svg', install_dir: icon_theme / 'symbolic' / 'apps')
endif
