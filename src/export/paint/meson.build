# The canvas paints with these too.
paint_sources = files('lettering.c', 'tracing.c')

if get_option('pictures')
  drivers += {
    'pictures': {
      'sources': [files('print.c', 'svg.c'), paint_sources, icon_resources],
      'dependencies': [
        dependency('cairo-pdf', version: '>= 1.16', include_type: 'system'),
        dependency('librsvg-2.0', version: '>= 2.54', include_type: 'system'),
        dependency('pangocairo', version: '>= 1.50', include_type: 'system'),
      ],
    },
  }
endif
