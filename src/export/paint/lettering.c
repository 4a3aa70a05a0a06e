#include "export/paint/lettering.h"

#define SHRINK 0.86

/* Unhinted text takes the same room at every zoom, so it does not flow differently. */
void
cf_lettering_prepare (PangoContext *context)
{
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  pango_context_set_round_glyph_positions (context, FALSE);
  cairo_font_options_destroy (options);
}

PangoContext *
cf_lettering_new_context (void)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string (CF_PICTURE_FONTS);

  pango_context_set_font_description (context, font);
  cf_lettering_prepare (context);
  return context;
}

static PangoLayout *
lay_out (PangoContext *context, const CfShape *shape, double width, double size)
{
  PangoLayout *layout = pango_layout_new (context);
  PangoFontDescription *font = pango_font_description_new ();

  pango_font_description_set_absolute_size (font, size * PANGO_SCALE);
  pango_font_description_set_weight (font, shape->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);

  pango_layout_set_text (layout, shape->text, -1);
  pango_layout_set_width (layout, pango_units_from_double (CLAMP (width, 1, 4000)));
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  if (shape->prose)
    {
      g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
      pango_attr_list_insert (attributes, pango_attr_line_height_new_absolute (
                                              pango_units_from_double (size * CF_PROSE_LEADING)));
      pango_layout_set_attributes (layout, attributes);
    }
  if (shape->wraps || shape->prose)
    pango_layout_set_height (layout, pango_units_from_double (shape->rect.height));
  if (shape->align == CF_ALIGN_CENTER)
    pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  if (!(shape->bold || shape->prose) || size < shape->size || !pango_layout_is_ellipsized (layout))
    return layout;

  g_object_unref (layout);
  return lay_out (context, shape, width, size * SHRINK);
}

CfLettering
cf_lettering_fit (PangoContext *context, const CfShape *shape)
{
  double padding = shape->fill.color ? round (CF_TEXT_PADDING * shape->size) : 0;
  PangoLayout *layout = lay_out (context, shape, shape->rect.width - 2 * padding, shape->size);
  double baseline = pango_units_to_double (pango_layout_get_baseline (layout));
  CfShape plate = *shape;
  PangoRectangle extents;

  pango_layout_get_pixel_extents (layout, NULL, &extents);
  plate.kind = CF_SHAPE_RECT;
  plate.rect.width = extents.width + 2 * padding;
  plate.rect.x += round ((shape->rect.width - plate.rect.width) * shape->align / CF_ALIGN_END);
  if (shape->wraps)
    {
      plate.rect.height = extents.height + round (padding * 1.5);
      plate.rect.y += round ((shape->rect.height - plate.rect.height) / 2);
    }
  if (shape->prose)
    plate.rect.height = extents.height;
  if (!shape->fill.color)
    plate.ink = CF_INK (NONE);

  double top = round (cf_rect_center (plate.rect).y - extents.height / 2.0 + baseline) - baseline;
  return (CfLettering){ layout, { plate.rect.x + padding - extents.x, top }, plate };
}

void
cf_lettering_clear (CfLettering *self)
{
  g_clear_object (&self->layout);
}
