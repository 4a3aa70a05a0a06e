#include "app/diagram.h"

#include "app/canvas/private.h"
#include "app/window/private.h"
#include "support/scene.h"

/* Clear of the edges, where a drag scrolls the view. */
#define MARGIN 40
/* Every channel of text at full strength is below this. */
#define INK 0x70

static CfCanvas *
get_canvas (Driver *driver)
{
  return driver->window->canvas;
}

CfRect
diagram_get_card (Driver *driver, const char *id)
{
  g_assert_nonnull (driver_get_node (driver, id));
  return cf_scene_get_card (cf_canvas_get_scene (get_canvas (driver)), id);
}

CfPoint
diagram_beside (Driver *driver, const char *id, double columns, double rows)
{
  CfRect card = diagram_get_card (driver, id);

  return (CfPoint){ card.x + card.width / 2 + columns * (CF_CARD_WIDTH + CF_COLUMN_GAP),
                    card.y + CF_INPUT_Y + rows * (CF_CARD_HEIGHT + CF_ROW_GAP) };
}

static CfPoint
locate (Driver *driver, CfPoint point)
{
  CfCanvas *canvas = get_canvas (driver);
  return desktop_locate (GTK_WIDGET (canvas), cf_canvas_to_widget (canvas, point));
}

static void
bring_in_sight (Driver *driver, CfPoint point)
{
  CfCanvas *canvas = get_canvas (driver);

  while (
      !cf_rect_contains (cf_rect_grow (cf_canvas_get_view (canvas), -MARGIN / canvas->zoom), point))
    {
      double zoom = canvas->zoom;

      driver_press ("ctrl+minus");
      g_assert_cmpfloat (canvas->zoom, <, zoom);
    }
}

static void
move_to (CfPoint at)
{
  desktop_sendf ("mousemove %.0f %.0f", at.x, at.y);
}

void
diagram_drop (Driver *driver, const char *title, CfPoint at)
{
  CfCanvas *canvas = get_canvas (driver);
  const GPtrArray *nodes = cf_editor_get_workflow (driver_get_editor (driver))->nodes;
  guint count = nodes->len;

  bring_in_sight (driver, at);
  CfPoint from = driver_locate (driver_find (driver->window->palette, GTK_TYPE_WIDGET, title));
  CfPoint to = locate (driver, at);
  desktop_sendf ("mousemove %.0f %.0f mousedown 1", from.x, from.y);

  /* GTK takes its time to begin a drag, and then tells the canvas only of further motion. */
  gint64 since = g_get_monotonic_time ();
  for (int step = 0; !canvas->dropping; step++)
    {
      move_to ((CfPoint){ to.x + 1 + step % 2, to.y });
      desktop_turn (since, "the canvas to notice a drag");
    }
  move_to (to);
  desktop_sendf ("mouseup 1");
  AWAIT (nodes->len > count);
  desktop_settle ();
}

void
diagram_drag (Driver *driver, CfPoint from, CfPoint to)
{
  bring_in_sight (driver, from);
  bring_in_sight (driver, to);
  from = locate (driver, from);
  to = locate (driver, to);
  desktop_sendf ("mousemove %.0f %.0f mousedown 1", from.x, from.y);
  move_to (cf_rect_center (cf_rect_between (from, to)));
  move_to (to);
  desktop_sendf ("mouseup 1");
}

void
diagram_wire (Driver *driver, const char *from, const char *exit, const char *to)
{
  diagram_drag (driver, scene_get_exit (cf_canvas_get_scene (get_canvas (driver)), from, exit),
                diagram_beside (driver, to, 0, 0));
}

void
diagram_select (Driver *driver, const char *id)
{
  bring_in_sight (driver, diagram_beside (driver, id, 0, 0));

  CfPoint at = locate (driver, diagram_beside (driver, id, 0, 0));
  desktop_sendf ("mousemove %.0f %.0f click 1", at.x, at.y);
  diagram_assert_selection (driver, id);
}

static int
compare_ids (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

void
diagram_assert_selection (Driver *driver, const char *ids)
{
  g_auto (GStrv) selected = cf_canvas_dup_selection (get_canvas (driver));

  qsort ((void *) selected, g_strv_length (selected), sizeof *selected, compare_ids);
  g_autofree char *joined = g_strjoinv (" ", selected);
  g_assert_cmpstr (joined, ==, ids);
}

gboolean
diagram_is_in_sight (Driver *driver, const char *id)
{
  return cf_rect_encloses (cf_canvas_get_view (get_canvas (driver)), diagram_get_card (driver, id));
}

Look
diagram_get_look (Driver *driver, const char *id)
{
  CfRect card = diagram_get_card (driver, id);
  CfPoint corner = { cf_rect_right (card), cf_rect_bottom (card) };
  guint reddish = 0;
  guint inked = 0;

  g_assert_true (diagram_is_in_sight (driver, id));
  desktop_settle ();
  /* Inside its outline and its exits. */
  g_autoptr (GArray) pixels = desktop_capture (cf_rect_grow (
      cf_rect_between (locate (driver, (CfPoint){ card.x, card.y }), locate (driver, corner)),
      -CF_GRID * get_canvas (driver)->zoom));

  for (guint i = 0; i < pixels->len; i++)
    {
      guint32 rgb = g_array_index (pixels, guint32, i);
      guint red = rgb >> 16;
      guint green = (rgb >> 8) & 0xff;
      guint blue = rgb & 0xff;

      reddish += red > MAX (green, blue) + 8;
      inked += MAX (red, MAX (green, blue)) < INK;
    }
  if (reddish > pixels->len / 2)
    return LOOK_RED;
  return inked > 0 ? LOOK_PLAIN : LOOK_FADED;
}
