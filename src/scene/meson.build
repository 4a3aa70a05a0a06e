core_sources += files(
  'color.c',
  'draw-card.c',
  'draw-frame.c',
  'draw-wire.c',
  'drawing.c',
  'hit.c',
  'index.c',
  'layout.c',
  'nesting.c',
  'route.c',
  'scene.c',
)
