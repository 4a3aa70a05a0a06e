/* Written here because Cairo's own SVG turns text into outlines. */
#include "export/paint/icons.h"
#include "export/paint/lettering.h"
#include "export/paint/tracing.h"
#include "export/sheet.h"

typedef struct
{
  const CfSheet *sheet;
  GString *out;
  cairo_t *cr; /* only holds paths */
  PangoContext *context;
  GHashTable *icons; /* the names of those that have been defined */
} Writer;

static void
add_number (Writer *self, double number)
{
  cf_value_append_text (CF_NUMBER (round (number * 100) / 100), self->out);
}

/* Each # in `pattern` stands for the next number. */
static void
add_numbers (Writer *self, const char *pattern, const double *numbers)
{
  for (; *pattern != '\0'; pattern++)
    if (*pattern == '#')
      add_number (self, *numbers++);
    else
      g_string_append_c (self->out, *pattern);
}

#define ADD(self, pattern, ...) add_numbers (self, pattern, (const double[]){ __VA_ARGS__ })

static void
add_ink (Writer *self, const char *attribute, CfInk ink)
{
  g_string_append_printf (self->out, " %s=\"#%06x\"", attribute,
                          cf_color_get_rgb (ink.color, self->sheet->dark));
  if (ink.alpha < 1)
    ADD (self, " opacity=\"#\"", ink.alpha);
}

static void
add_path_data (Writer *self)
{
  static const char *const patterns[] = {
    [CAIRO_PATH_MOVE_TO] = "M# #",
    [CAIRO_PATH_LINE_TO] = "L# #",
    [CAIRO_PATH_CURVE_TO] = "C# # # # # #",
    [CAIRO_PATH_CLOSE_PATH] = "Z",
  };
  cairo_path_t *path = cairo_copy_path (self->cr);

  for (int i = 0; i < path->num_data; i += path->data[i].header.length)
    {
      const cairo_path_data_t *step = &path->data[i];
      double numbers[6] = { 0 };

      for (int j = 1; j < step->header.length; j++)
        {
          numbers[2 * j - 2] = step[j].point.x;
          numbers[2 * j - 1] = step[j].point.y;
        }
      add_numbers (self, patterns[step->header.type], numbers);
      if (step->header.type == CAIRO_PATH_CLOSE_PATH)
        break;
    }
  cairo_path_destroy (path);
}

static void
add_coat (cairo_t *cr, CfCoat coat, gpointer writer)
{
  Writer *self = writer;

  g_string_append (self->out, "<path d=\"");
  add_path_data (self);
  g_string_append_c (self->out, '"');
  add_ink (self, coat.width > 0 ? "stroke" : "fill", coat.ink);
  if (coat.width > 0)
    ADD (self, " fill=\"none\" stroke-width=\"#\"", coat.width);
  if (coat.round)
    g_string_append (self->out, " stroke-linecap=\"round\" stroke-linejoin=\"round\"");
  if (coat.dash > 0)
    ADD (self, " stroke-dasharray=\"# #\" stroke-dashoffset=\"#\"", coat.dash * CF_DASH_SHARE,
         coat.dash * (1 - CF_DASH_SHARE), coat.phase);
  g_string_append (self->out, "/>\n");
}

/* What shows of a line: it may have been cut short, or end in the middle of a word. */
static char *
spell_line (PangoLayoutLine *line)
{
  const char *start = pango_layout_get_text (line->layout) + line->start_index;
  int length = line->length;
  const char *ending = "";

  /* The space at which a line wraps takes no room. */
  if (length > 0 && start[length - 1] == ' ' && strchr ("\r\n", start[length]) == NULL)
    length--;
  for (const GSList *run = line->runs; run != NULL; run = run->next)
    {
      const PangoItem *item = ((const PangoGlyphItem *) run->data)->item;

      if (item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS)
        {
          length = item->offset - line->start_index;
          ending = "…";
          break;
        }
      if (item->analysis.flags & PANGO_ANALYSIS_FLAG_NEED_HYPHEN)
        ending = "-";
    }

  g_autofree char *text = g_strndup (start, length);
  return g_markup_printf_escaped ("%s%s", text, ending);
}

/* With its length, so that it keeps to its room where the reader has another font. */
static void
add_line (Writer *self, const CfShape *shape, CfPoint at, PangoLayoutIter *iter)
{
  PangoLayoutLine *line = pango_layout_iter_get_line_readonly (iter);
  const PangoFontDescription *font = pango_layout_get_font_description (line->layout);
  gboolean leftward = line->resolved_dir == PANGO_DIRECTION_RTL;
  g_autofree char *text = spell_line (line);
  PangoRectangle extents;

  if (*text == '\0')
    return;
  pango_layout_iter_get_line_extents (iter, NULL, &extents);
  ADD (self, "<text x=\"#\" y=\"#\" font-size=\"#\" textLength=\"#\"",
       at.x + pango_units_to_double (extents.x + (leftward ? extents.width : 0)),
       at.y + pango_units_to_double (pango_layout_iter_get_baseline (iter)),
       pango_units_to_double (pango_font_description_get_size (font)),
       pango_units_to_double (extents.width));
  add_ink (self, "fill", shape->ink);
  g_string_append_printf (
      self->out, "%s%s xml:space=\"preserve\" lengthAdjust=\"spacingAndGlyphs\">%s</text>\n",
      shape->bold ? " font-weight=\"bold\"" : "", leftward ? " direction=\"rtl\"" : "", text);
}

static void
add_text (Writer *self, const CfShape *shape)
{
  g_auto (CfLettering) lettering = cf_lettering_fit (self->context, shape);
  g_autoptr (PangoLayoutIter) iter = pango_layout_get_iter (lettering.layout);

  cf_shape_trace (&lettering.plate, self->cr, add_coat, self);
  do
    add_line (self, shape, lettering.at, iter);
  while (pango_layout_iter_next_line (iter));
}

static void
add_icon (Writer *self, const CfShape *shape)
{
  if (g_hash_table_add (self->icons, g_strdup (shape->text)))
    {
      g_autoptr (GBytes) icon = cf_icon_load (shape->text);
      g_string_append_printf (self->out, "<defs><g id=\"cf-%s\">%s</g></defs>\n", shape->text,
                              (const char *) g_bytes_get_data (icon, NULL));
    }
  g_string_append_printf (self->out, "<use xlink:href=\"#cf-%s\"", shape->text);
  ADD (self, " x=\"#\" y=\"#\"", shape->rect.x, shape->rect.y);
  add_ink (self, "fill", shape->ink);
  g_string_append (self->out, "/>\n");
}

static void
add_drawing (Writer *self, const CfDrawing *drawing)
{
  ADD (self, "<g transform=\"translate(# #)\">\n", drawing->origin.x, drawing->origin.y);
  for (guint i = 0; i < drawing->shapes->len; i++)
    {
      const CfShape *shape = &g_array_index (drawing->shapes, CfShape, i);

      if (shape->kind == CF_SHAPE_TEXT)
        add_text (self, shape);
      else if (shape->kind == CF_SHAPE_ICON)
        add_icon (self, shape);
      else
        cf_shape_trace (shape, self->cr, add_coat, self);
    }
  g_string_append (self->out, "</g>\n");
}

static void
add_head (Writer *self)
{
  CfRect rect = self->sheet->rect;
  g_autofree char *title = cf_sheet_dup_title (self->sheet);
  g_autofree char *element = g_markup_printf_escaped ("<title>%s</title>\n", title);

  ADD (self,
       "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
       "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\""
       " width=\"#\" height=\"#\" viewBox=\"0 0 # #\" font-family=\"" CF_PICTURE_FONTS "\""
       " text-rendering=\"geometricPrecision\">\n",
       rect.width, rect.height, rect.width, rect.height);
  g_string_append (self->out, element);
  cf_shape_trace (
      &(CfShape){ CF_SHAPE_RECT, { 0, 0, rect.width, rect.height }, .fill = CF_INK (CANVAS) },
      self->cr, add_coat, self);
}

gboolean
cf_sheet_write_svg (const CfSheet *sheet, CfExport *export, GError **error)
{
  PangoContext *context = cf_lettering_new_context ();
  g_autoptr (GHashTable) icons = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  cairo_surface_t *nowhere = cairo_image_surface_create (CAIRO_FORMAT_A8, 0, 0);
  Writer self = { sheet, g_string_new (NULL), cairo_create (nowhere), context, icons };

  add_head (&self);
  for (guint i = 0; i < sheet->items->len; i++)
    {
      g_autoptr (CfDrawing) drawing = cf_sheet_draw (sheet, i, 1);
      add_drawing (&self, drawing);
    }
  g_string_append (self.out, "</svg>\n");
  cairo_destroy (self.cr);
  g_object_unref (context);
  cairo_surface_destroy (nowhere);
  cf_export_take (export, NULL, g_string_free_to_bytes (self.out));
  return TRUE;
}
