/* Cut, copy, paste and duplicate. */
#include "app/canvas/private.h"
#include "model/curl/curl.h"
#include "model/edit/clip.h"
#include "model/edit/edits.h"
#include "model/file/file.h"
#include "scene/layout/layout.h"

static CfWorkflow *
clip_selection (CfCanvas *self)
{
  g_auto (GStrv) ids = cf_canvas_dup_whole_selection (self);
  CfWorkflow *clip = cf_clip_new (self->editor, (const char *const *) ids, self->selected_notes);

  if (!clip)
    cf_canvas_refuse (self, _ ("Select one or more steps first."));
  return clip;
}

static gboolean
copy (CfCanvas *self)
{
  g_autoptr (CfWorkflow) clip = clip_selection (self);
  g_autofree char *text = clip ? cf_workflow_print (clip) : NULL;

  if (text)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text);
  return text != NULL;
}

void
cf_canvas_copy (CfCanvas *self)
{
  copy (self);
}

void
cf_canvas_cut (CfCanvas *self)
{
  g_auto (GStrv) ids = cf_canvas_dup_whole_selection (self);

  if (self->read_only || !copy (self))
    return;
  cf_editor_begin (self->editor, NULL);
  cf_edit_cut (self->editor, (const char *const *) ids);
  cf_edit_delete_notes (self->editor, self->selected_notes);
  cf_editor_end (self->editor);
}

static CfRect
measure (const CfWorkflow *clip)
{
  g_autoptr (CfStructure) structure = cf_structure_new (clip);
  g_autoptr (CfScene) scene = cf_scene_new (cf_nesting_new (clip, structure), NULL);

  return cf_scene_get_bounds (scene);
}

/* In the middle of `area`, or in the first free place below that. */
static void
place (CfCanvas *self, const CfWorkflow *clip, CfRect area)
{
  CfRect bounds = measure (clip);
  CfPoint at = cf_find_free_place (cf_canvas_get_scene (self), bounds.width, bounds.height, area);
  g_autoptr (GHashTable) notes = g_hash_table_new (NULL, NULL);
  g_auto (GStrv) ids = cf_edit_paste (self->editor, clip, (int) cf_snap (at.x - bounds.x),
                                      (int) cf_snap (at.y - bounds.y), notes);

  cf_canvas_select_many (self, (const char *const *) ids, notes);
  cf_canvas_scroll_to (self, (CfRect){ at.x, at.y, bounds.width, bounds.height });
}

static void
on_text_read (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (CfCanvas) self = data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  g_autoptr (GError) error = NULL;

  if (!self->editor || self->read_only || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  if (text && cf_curl_recognize (text))
    {
      gtk_widget_activate_action (GTK_WIDGET (self), "win.paste-curl", NULL);
      return;
    }

  g_autoptr (CfWorkflow) clip =
      cf_clip_parse (text, cf_editor_get_workflow (self->editor)->registry, &error);
  if (!clip)
    {
      cf_canvas_refuse (self, error->message);
      return;
    }
  cf_layout_place_missing (clip);
  place (self, clip, self->paste_area);
}

void
cf_canvas_paste (CfCanvas *self)
{
  self->paste_area = cf_canvas_is_pointed_at (self)
                         ? cf_rect_around (cf_canvas_get_pointer (self), 1)
                         : cf_canvas_get_view (self);
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (self)), NULL, on_text_read,
                                 g_object_ref (self));
}

void
cf_canvas_duplicate (CfCanvas *self)
{
  g_autoptr (CfWorkflow) clip = self->read_only ? NULL : clip_selection (self);

  if (clip)
    place (self, clip, measure (clip));
}
