/* PNG and PDF, which Cairo writes. */
#include "export/paint/icons.h"
#include "export/paint/lettering.h"
#include "export/paint/tracing.h"
#include "export/sheet.h"

#include <cairo-pdf.h>
#include <librsvg/rsvg.h>

#define MAX_PNG_SIDE 16384.0
#define MAX_PNG_PIXELS 32e6
#define PNG_DENSITY 2
#define MAX_PDF_SIDE 14400.0 /* points; PDF readers need not show more */
#define POINTS_PER_PIXEL 0.75
#define PDF_DATE "1970-01-01T00:00:00Z" /* not today's, or no two exports would be the same */

typedef struct
{
  const CfSheet *sheet;
  cairo_t *cr;
  PangoContext *context;
  GHashTable *icons; /* "name colour alpha" to a recording surface */
} Printer;

static void
set_ink (const Printer *self, CfInk ink)
{
  guint32 rgb = cf_color_get_rgb (ink.color, self->sheet->dark);

  cairo_set_source_rgba (self->cr, (rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0,
                         (rgb & 0xff) / 255.0, ink.alpha);
}

static void
apply_coat (cairo_t *cr, CfCoat coat, gpointer self)
{
  set_ink (self, coat.ink);
  cf_coat_apply (cr, coat, NULL);
}

/* An ellipsis goes without its text, which is all that was cut off: a PDF would keep that unseen.
 */
static void
print_run (Printer *self, CfPoint at, PangoLayoutIter *iter)
{
  PangoGlyphItem *run = pango_layout_iter_get_run_readonly (iter);
  PangoRectangle extents;

  if (run == NULL)
    return;
  pango_layout_iter_get_run_extents (iter, NULL, &extents);
  cairo_move_to (self->cr, at.x + pango_units_to_double (extents.x),
                 at.y + pango_units_to_double (pango_layout_iter_get_run_baseline (iter)));
  if (run->item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS)
    pango_cairo_show_glyph_string (self->cr, run->item->analysis.font, run->glyphs);
  else
    pango_cairo_show_glyph_item (self->cr,
                                 pango_layout_get_text (pango_layout_iter_get_layout (iter)), run);
}

static void
print_text (Printer *self, const CfShape *shape)
{
  g_auto (CfLettering) lettering = cf_lettering_fit (self->context, shape);
  g_autoptr (PangoLayoutIter) iter = pango_layout_get_iter (lettering.layout);

  cf_shape_trace (&lettering.plate, self->cr, apply_coat, self);
  set_ink (self, shape->ink);
  do
    print_run (self, lettering.at, iter);
  while (pango_layout_iter_next_run (iter));
}

static cairo_surface_t *
record_icon (const char *name, const char *style)
{
  g_autoptr (GBytes) svg = cf_icon_load (name);
  RsvgHandle *icon =
      rsvg_handle_new_from_data (g_bytes_get_data (svg, NULL), g_bytes_get_size (svg), NULL);
  cairo_surface_t *recording = cairo_recording_surface_create (
      CAIRO_CONTENT_COLOR_ALPHA, &(cairo_rectangle_t){ 0, 0, CF_ICON_SIZE, CF_ICON_SIZE });
  cairo_t *cr = cairo_create (recording);

  rsvg_handle_set_stylesheet (icon, (const guint8 *) style, strlen (style), NULL);
  rsvg_handle_render_document (icon, cr, &(RsvgRectangle){ 0, 0, CF_ICON_SIZE, CF_ICON_SIZE },
                               NULL);
  cairo_destroy (cr);
  g_object_unref (icon);
  return recording;
}

static void
print_icon (Printer *self, const CfShape *shape)
{
  g_autofree char *style = g_strdup_printf ("svg { fill: #%06x; opacity: %.0f%% }",
                                            cf_color_get_rgb (shape->ink.color, self->sheet->dark),
                                            shape->ink.alpha * 100);
  g_autofree char *key = g_strconcat (shape->text, style, NULL);

  if (!g_hash_table_contains (self->icons, key))
    g_hash_table_insert (self->icons, g_strdup (key), record_icon (shape->text, style));
  cairo_save (self->cr);
  cairo_translate (self->cr, shape->rect.x, shape->rect.y);
  cairo_scale (self->cr, shape->rect.width / CF_ICON_SIZE, shape->rect.height / CF_ICON_SIZE);
  cairo_set_source_surface (self->cr, g_hash_table_lookup (self->icons, key), 0, 0);
  cairo_paint (self->cr);
  cairo_restore (self->cr);
}

static void
print_drawing (Printer *self, const CfDrawing *drawing)
{
  cairo_save (self->cr);
  cairo_translate (self->cr, drawing->origin.x, drawing->origin.y);
  for (guint i = 0; i < drawing->shapes->len; i++)
    {
      const CfShape *shape = &g_array_index (drawing->shapes, CfShape, i);

      if (shape->kind == CF_SHAPE_TEXT)
        print_text (self, shape);
      else if (shape->kind == CF_SHAPE_ICON)
        print_icon (self, shape);
      else
        cf_shape_trace (shape, self->cr, apply_coat, self);
    }
  cairo_restore (self->cr);
}

/* Draws as the canvas does at `zoom`, with `scale` of the surface's units to a pixel. */
static cairo_status_t
print (const CfSheet *sheet, cairo_surface_t *surface, double zoom, double scale)
{
  PangoContext *context = cf_lettering_new_context ();
  g_autoptr (GHashTable) icons = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                        (GDestroyNotify) cairo_surface_destroy);
  Printer self = { sheet, cairo_create (surface), context, icons };

  set_ink (&self, CF_INK (CANVAS));
  cairo_paint (self.cr);
  cairo_scale (self.cr, scale, scale);
  for (guint i = 0; i < sheet->items->len; i++)
    {
      g_autoptr (CfDrawing) drawing = cf_sheet_draw (sheet, i, zoom);
      print_drawing (&self, drawing);
    }
  cairo_show_page (self.cr);

  cairo_status_t status = cairo_status (self.cr);
  cairo_destroy (self.cr);
  g_object_unref (context);
  return status;
}

static cairo_status_t
append (void *file, const unsigned char *bytes, unsigned int length)
{
  g_byte_array_append (file, bytes, length);
  return CAIRO_STATUS_SUCCESS;
}

/* Takes `file`. */
static gboolean
deliver (CfExport *export, GByteArray *file, cairo_status_t status, GError **error)
{
  cf_export_take (export, NULL, g_byte_array_free_to_bytes (file));
  if (status != CAIRO_STATUS_SUCCESS)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The picture could not be drawn: %s."),
                 cairo_status_to_string (status));
  return status == CAIRO_STATUS_SUCCESS;
}

static void
note_zoom (CfExport *export, const CfSheet *sheet, double zoom)
{
  g_autofree char *sentence =
      g_strdup_printf (_ ("The diagram is too large for a PNG, so it is drawn at %.2g%% of its "
                          "size. SVG and PDF keep every detail."),
                       fmin (zoom * 100, 99));

  cf_export_note (export, sheet->workflow, NULL, sentence);
}

gboolean
cf_sheet_write_png (const CfSheet *sheet, CfExport *export, GError **error)
{
  CfRect rect = sheet->rect;
  double room = fmin (MAX_PNG_SIDE / fmax (rect.width, rect.height),
                      sqrt (MAX_PNG_PIXELS / (rect.width * rect.height)));
  double zoom = fmin (room, 1);
  int density = room >= PNG_DENSITY ? PNG_DENSITY : 1;
  cairo_surface_t *image =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, density * (int) fmax (1, rect.width * zoom),
                                  density * (int) fmax (1, rect.height * zoom));
  GByteArray *file = g_byte_array_new ();
  cairo_status_t status = print (sheet, image, zoom, density);

  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_write_to_png_stream (image, append, file);
  cairo_surface_destroy (image);
  if (zoom < 1)
    note_zoom (export, sheet, zoom);
  return deliver (export, file, status, error);
}

gboolean
cf_sheet_write_pdf (const CfSheet *sheet, CfExport *export, GError **error)
{
  CfRect rect = sheet->rect;
  double scale = fmin (POINTS_PER_PIXEL, MAX_PDF_SIDE / fmax (rect.width, rect.height));
  g_autofree char *title = cf_sheet_dup_title (sheet);
  GByteArray *file = g_byte_array_new ();
  cairo_surface_t *page = cairo_pdf_surface_create_for_stream (
      append, file, ceil (rect.width * scale), ceil (rect.height * scale));

  cairo_pdf_surface_set_metadata (page, CAIRO_PDF_METADATA_TITLE, title);
  cairo_pdf_surface_set_metadata (page, CAIRO_PDF_METADATA_CREATOR, "Catchflow");
  cairo_pdf_surface_set_metadata (page, CAIRO_PDF_METADATA_CREATE_DATE, PDF_DATE);

  cairo_status_t status = print (sheet, page, 1, scale);
  cairo_surface_finish (page);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (page);
  cairo_surface_destroy (page);
  return deliver (export, file, status, error);
}
