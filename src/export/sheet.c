#include "export/sheet.h"

#include "scene/fold.h"
#include "scene/layout/layout.h"

#include <gio/gio.h>

#define MARGIN 40.0
#define REACH (2.0 * CF_CARD_WIDTH) /* further than any label lies from its item */
#define REPLACEMENT 0xfffd

static CfDrawing *
draw (const CfSheet *self, guint index, CfDetail detail)
{
  return cf_scene_draw (self->scene, self->items->pdata[index], cf_rect_grow (self->rect, REACH),
                        detail);
}

/* The scene's own bounds leave out the names of exits. */
static CfRect
measure (const CfSheet *self)
{
  CfRect whole = ((const CfItem *) self->items->pdata[0])->rect;

  for (guint i = 0; i < self->items->len; i++)
    {
      g_autoptr (CfDrawing) drawing = draw (self, i, CF_DETAIL_FULL);

      for (guint j = 0; j < drawing->shapes->len; j++)
        {
          const CfShape *shape = &g_array_index (drawing->shapes, CfShape, j);
          CfRect rect = shape->path.length > 0 ? cf_route_get_bounds (&shape->path) : shape->rect;

          rect.x += drawing->origin.x;
          rect.y += drawing->origin.y;
          whole = cf_rect_union (whole, rect);
        }
    }
  whole = cf_rect_grow (whole, MARGIN);
  return (CfRect){ floor (whole.x), floor (whole.y), ceil (whole.width), ceil (whole.height) };
}

static gboolean
check_size (CfRect rect, GError **error)
{
  if (fmax (rect.width, rect.height) <= CF_SHEET_MAX_SIDE)
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
               _ ("The diagram is more than %d pixels across, which is too large for a picture. "
                  "Move its nodes closer together."),
               CF_SHEET_MAX_SIDE);
  return FALSE;
}

CfSheet *
cf_sheet_new (const CfWorkflow *workflow, CfExportOptions options, GError **error)
{
  g_autoptr (CfSheet) self = g_new0 (CfSheet, 1);

  self->dark = options.dark;
  self->workflow = cf_workflow_copy (workflow);
  cf_layout_place_missing (self->workflow);

  g_autoptr (CfStructure) structure = cf_structure_new (self->workflow);
  CfNesting *nesting = cf_nesting_new (self->workflow, structure);
  cf_nesting_fold (nesting);
  self->scene = cf_scene_new (nesting, NULL);
  cf_scene_set_picture (self->scene, options.picture);
  self->rect = cf_scene_get_bounds (self->scene);
  self->items = cf_scene_query (self->scene, self->rect);
  if (!check_size (self->rect, error))
    return NULL;
  self->rect = measure (self);
  return g_steal_pointer (&self);
}

void
cf_sheet_free (CfSheet *self)
{
  g_ptr_array_unref (self->items);
  cf_scene_free (self->scene);
  cf_workflow_free (self->workflow);
  g_free (self);
}

/* XML has no control characters, and neither it nor Cairo takes Unicode's noncharacters.
 * SVG has no tab stops. */
static char *
make_printable (const char *text)
{
  GString *printable = g_string_new (NULL);

  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      gunichar c = g_utf8_get_char (text);
      gboolean is_control = g_unichar_iscntrl (c) && c != '\n' && c != '\r';
      gboolean is_noncharacter = (c & 0xfffe) == 0xfffe || (c >= 0xfdd0 && c <= 0xfdef);

      if (c == '\t')
        g_string_append (printable, "    ");
      else
        g_string_append_unichar (printable, is_control || is_noncharacter ? REPLACEMENT : c);
    }
  return g_string_free (printable, FALSE);
}

CfDrawing *
cf_sheet_draw (const CfSheet *self, guint item, double zoom)
{
  CfDrawing *drawing = draw (self, item, cf_detail_for_zoom (zoom));

  cf_drawing_fit_to_pixels (drawing, zoom);
  if (cf_items_is_covered (self->items, item))
    g_array_set_size (drawing->shapes, 0);
  drawing->origin.x -= round (self->rect.x * zoom);
  drawing->origin.y -= round (self->rect.y * zoom);
  for (guint i = 0; i < drawing->shapes->len; i++)
    {
      CfShape *shape = &g_array_index (drawing->shapes, CfShape, i);
      g_autofree char *text = (char *) shape->text;

      shape->text = text != NULL ? make_printable (text) : NULL;
    }
  return drawing;
}

char *
cf_sheet_dup_title (const CfSheet *self)
{
  const char *title = self->workflow->name != NULL ? self->workflow->name : self->workflow->id;
  return make_printable (title != NULL ? title : "");
}
