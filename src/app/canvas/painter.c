/* Only plain colours, borders, textures and glyphs, which every renderer draws directly. */
#include "app/canvas/painter.h"

#include "export/paint/lettering.h"
#include "export/paint/tracing.h"

#include <adwaita.h>

/* Past this, what was kept is dropped, and made again as it comes into view. */
#define MAX_KEPT 8192

struct CfPainter
{
  GtkIconTheme *theme;
  PangoContext *context;
  gboolean dark;
  gboolean strong;
  int density;
  GHashTable *icons; /* "name size colour" to GdkTexture */
  GHashTable *kept;  /* CfDrawing to GskRenderNode */
};

static gboolean
wants_high_contrast (void)
{
  return adw_style_manager_get_high_contrast (adw_style_manager_get_default ());
}

CfPainter *
cf_painter_new (GtkWidget *widget, gboolean dark, int density)
{
  CfPainter *self = g_new0 (CfPainter, 1);

  self->theme = gtk_icon_theme_get_for_display (gtk_widget_get_display (widget));
  self->dark = dark;
  self->strong = wants_high_contrast ();
  self->density = density;
  self->icons = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  self->kept =
      g_hash_table_new_full (cf_drawing_hash, cf_drawing_equal, (GDestroyNotify) cf_drawing_free,
                             (GDestroyNotify) gsk_render_node_unref);

  self->context = gtk_widget_create_pango_context (widget);
  cf_lettering_prepare (self->context);
  return self;
}

void
cf_painter_free (CfPainter *self)
{
  g_hash_table_unref (self->kept);
  g_hash_table_unref (self->icons);
  g_object_unref (self->context);
  g_free (self);
}

gboolean
cf_painter_suits (const CfPainter *self, gboolean dark, int density)
{
  return self->dark == dark && self->density == density && self->strong == wants_high_contrast ();
}

GdkRGBA
cf_painter_get_color (const CfPainter *self, CfInk ink)
{
  guint32 rgb = (self->strong ? cf_color_get_strong_rgb : cf_color_get_rgb) (ink.color, self->dark);
  return (GdkRGBA){ (float) (rgb >> 16) / 255, (float) (rgb >> 8 & 0xff) / 255,
                    (float) (rgb & 0xff) / 255, ink.alpha };
}

static graphene_rect_t
to_graphene (CfRect rect)
{
  return GRAPHENE_RECT_INIT ((float) rect.x, (float) rect.y, (float) rect.width,
                             (float) rect.height);
}

static void
fill (GtkSnapshot *snapshot, CfRect rect, GdkRGBA color)
{
  graphene_rect_t bounds = to_graphene (rect);
  gtk_snapshot_append_color (snapshot, &color, &bounds);
}

static void
outline (GtkSnapshot *snapshot, const CfShape *shape, double width, GdkRGBA color)
{
  float top = shape->square_top ? 0 : (float) shape->radius;
  float bottom = shape->square_bottom ? 0 : (float) shape->radius;
  float side = (float) width;
  GskRoundedRect rounded = {
    to_graphene (shape->rect),
    { { top, top }, { top, top }, { bottom, bottom }, { bottom, bottom } }
  };

  gsk_rounded_rect_normalize (&rounded);
  gtk_snapshot_append_border (snapshot, &rounded, (float[]){ side, side, side, side },
                              (GdkRGBA[]){ color, color, color, color });
}

static void
paint_rect (CfPainter *self, GtkSnapshot *snapshot, const CfShape *shape)
{
  /* A border that reaches the middle is a rounded fill that needs no clip. */
  if (shape->fill.color && shape->radius > 0)
    outline (snapshot, shape, MIN (shape->rect.width, shape->rect.height) / 2,
             cf_painter_get_color (self, shape->fill));
  else if (shape->fill.color)
    fill (snapshot, shape->rect, cf_painter_get_color (self, shape->fill));
  if (shape->ink.color && shape->width > 0)
    outline (snapshot, shape, shape->width, cf_painter_get_color (self, shape->ink));
}

static void
paint_run (GtkSnapshot *snapshot, const CfShape *shape, CfPoint from, CfPoint to, GdkRGBA color)
{
  CfRect run = cf_rect_between (from, to);
  gboolean level = from.y == to.y;

  run = level ? (CfRect){ run.x, run.y - shape->width / 2, run.width, shape->width }
              : (CfRect){ run.x - shape->width / 2, run.y, shape->width, run.height };
  if (shape->dash == 0)
    {
      fill (snapshot, run, color);
      return;
    }

  graphene_rect_t bounds = to_graphene (run);
  float on = (float) CF_DASH_SHARE;
  GdkRGBA clear = { color.red, color.green, color.blue, 0 };
  GskColorStop stops[] = { { 0, clear }, { 0.04F, color }, { on, color }, { on + 0.04F, clear } };
  graphene_point_t end = { level ? (float) shape->dash : 0, level ? 0 : (float) shape->dash };

  g_autoptr (GskRenderNode) dashes = gsk_repeating_linear_gradient_node_new (
      &bounds, graphene_point_zero (), &end, stops, G_N_ELEMENTS (stops));

  /* GTK 4.8 overlooks a gradient's bounds when it works out what to redraw, but not a clip's. */
  g_autoptr (GskRenderNode) clip = gsk_clip_node_new (dashes, &bounds);
  gtk_snapshot_append_node (snapshot, clip);
}

/* A quarter of a ring, from `from` to `to` around the inside of `corner`. */
static void
paint_bend (GtkSnapshot *snapshot, CfPoint from, CfPoint corner, CfPoint to, double width,
            GdkRGBA color)
{
  CfPoint center = { from.x + to.x - corner.x, from.y + to.y - corner.y };
  double radius = cf_point_distance (from, corner) + width / 2;
  CfPoint outside = { center.x + copysign (radius + 1, corner.x - center.x),
                      center.y + copysign (radius + 1, corner.y - center.y) };
  graphene_rect_t quarter = to_graphene (cf_rect_between (center, outside));

  gtk_snapshot_push_clip (snapshot, &quarter);
  outline (snapshot, &(CfShape){ .rect = cf_rect_around (center, radius), .radius = radius }, width,
           color);
  gtk_snapshot_pop (snapshot);
}

static void
paint_line (CfPainter *self, GtkSnapshot *snapshot, const CfShape *shape)
{
  const CfPoint *points = shape->path.points;
  GdkRGBA color = cf_painter_get_color (self, shape->ink);
  CfPoint from = points[0];

  for (guint i = 1; i + 1 < shape->path.length; i++)
    {
      CfBend bend = cf_bend_round (points[i - 1], points[i], points[i + 1], shape->radius);

      paint_run (snapshot, shape, from, bend.from, color);
      if (bend.radius > 0)
        paint_bend (snapshot, bend.from, bend.corner, bend.to, shape->width, color);
      from = bend.to;
    }
  paint_run (snapshot, shape, from, points[shape->path.length - 1], color);
}

static void
paint_figure (CfPainter *self, GtkSnapshot *snapshot, const CfShape *shape)
{
  graphene_rect_t bounds =
      to_graphene (cf_rect_grow (cf_route_get_bounds (&shape->path), shape->width + 1));
  GdkRGBA color = cf_painter_get_color (self, shape->fill.color ? shape->fill : shape->ink);

  graphene_rect_round_extents (&bounds, &bounds);
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &bounds);

  gdk_cairo_set_source_rgba (cr, &color);
  cf_shape_trace (shape, cr, cf_coat_apply, NULL);
  cairo_destroy (cr);
}

static void
paint_text (CfPainter *self, GtkSnapshot *snapshot, const CfShape *shape)
{
  g_auto (CfLettering) lettering = cf_lettering_fit (self->context, shape);
  GdkRGBA color = cf_painter_get_color (self, shape->ink);

  paint_rect (self, snapshot, &lettering.plate);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot,
                          &GRAPHENE_POINT_INIT ((float) lettering.at.x, (float) lettering.at.y));
  gtk_snapshot_append_layout (snapshot, lettering.layout, &color);
  gtk_snapshot_restore (snapshot);
}

GdkTexture *
cf_texture_take_image (cairo_surface_t *image)
{
  int height = cairo_image_surface_get_height (image);
  gsize stride = cairo_image_surface_get_stride (image);

  cairo_surface_flush (image);
  g_autoptr (GBytes) pixels =
      g_bytes_new_with_free_func (cairo_image_surface_get_data (image), stride * height,
                                  (GDestroyNotify) cairo_surface_destroy, image);
  return gdk_memory_texture_new (cairo_image_surface_get_width (image), height, GDK_MEMORY_DEFAULT,
                                 pixels, stride);
}

void
cf_snapshot_append_at (GtkSnapshot *snapshot, GskRenderNode *node, CfPoint at)
{
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT ((float) at.x, (float) at.y));
  gtk_snapshot_append_node (snapshot, node);
  gtk_snapshot_restore (snapshot);
}

/* Tinted once, since a symbolic icon is otherwise recoloured off screen for every frame. */
static GdkTexture *
render_icon (CfPainter *self, const CfShape *shape)
{
  int size = (int) shape->rect.width * self->density;
  GdkRGBA color = cf_painter_get_color (self, shape->ink);
  g_autofree char *name = g_strdup_printf ("cf-%s-symbolic", shape->text);
  g_autoptr (GtkIconPaintable) icon =
      gtk_icon_theme_lookup_icon (self->theme, name, NULL, size, 1, GTK_TEXT_DIR_LTR, 0);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, size, size);
  cairo_t *cr = cairo_create (surface);
  GtkSnapshot *snapshot = gtk_snapshot_new ();

  gtk_symbolic_paintable_snapshot_symbolic (GTK_SYMBOLIC_PAINTABLE (icon), snapshot, size, size,
                                            &color, 1);
  g_autoptr (GskRenderNode) node = gtk_snapshot_free_to_node (snapshot);
  if (node)
    gsk_render_node_draw (node, cr);
  cairo_destroy (cr);
  return cf_texture_take_image (surface);
}

static void
paint_icon (CfPainter *self, GtkSnapshot *snapshot, const CfShape *shape)
{
  g_autofree char *key = g_strdup_printf ("%s %.0f %d %.2f", shape->text, shape->rect.width,
                                          shape->ink.color, shape->ink.alpha);
  graphene_rect_t bounds = to_graphene (shape->rect);

  if (!g_hash_table_contains (self->icons, key))
    g_hash_table_insert (self->icons, g_strdup (key), render_icon (self, shape));
  gtk_snapshot_append_texture (snapshot, g_hash_table_lookup (self->icons, key), &bounds);
}

void
cf_painter_paint (CfPainter *self, GtkSnapshot *snapshot, const CfDrawing *drawing)
{
  static void (*const paint[]) (CfPainter *, GtkSnapshot *, const CfShape *) = {
    [CF_SHAPE_RECT] = paint_rect, [CF_SHAPE_LINE] = paint_line, [CF_SHAPE_FIGURE] = paint_figure,
    [CF_SHAPE_TEXT] = paint_text, [CF_SHAPE_ICON] = paint_icon,
  };

  for (guint i = 0; i < drawing->shapes->len; i++)
    {
      const CfShape *shape = &g_array_index (drawing->shapes, CfShape, i);
      paint[shape->kind](self, snapshot, shape);
    }
}

GskRenderNode *
cf_painter_keep (CfPainter *self, CfDrawing *drawing)
{
  GskRenderNode *node = g_hash_table_lookup (self->kept, drawing);

  if (node)
    {
      cf_drawing_free (drawing);
      return gsk_render_node_ref (node);
    }

  GtkSnapshot *snapshot = gtk_snapshot_new ();
  cf_painter_paint (self, snapshot, drawing);
  node = gtk_snapshot_free_to_node (snapshot);
  if (!node)
    node = gsk_container_node_new (NULL, 0);
  if (g_hash_table_size (self->kept) == MAX_KEPT)
    g_hash_table_remove_all (self->kept);
  g_hash_table_insert (self->kept, drawing, node);
  return gsk_render_node_ref (node);
}
