canvas_sources = files(
  'canvas.c',
  'drag.c',
  'drop.c',
  'overlay.c',
  'painter.c',
  'pointer.c',
  'render.c',
  'selection.c',
  'tiles.c',
  'tools.c',
  'view.c',
)
