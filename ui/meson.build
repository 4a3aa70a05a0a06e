if get_option('designer')
  ui_resources = gnome.compile_resources('ui-resources', 'ui.gresource.xml', c_name: 'cf_ui')
endif
