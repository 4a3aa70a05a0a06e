#include "app/assist/assist.h"

#include "app/window/private.h"
#include "model/edit/edits.h"
#include "scene/edit/room.h"

#define FIX_FORMAT "(usss)"

GVariant *
cf_fix_to_variant (const CfFix *fix)
{
  return g_variant_new (FIX_FORMAT, fix->kind, fix->node, fix->what, fix->to);
}

static gboolean
is_offered (CfEditor *editor, GVariant *target, const CfFix **fix)
{
  const GPtrArray *problems = cf_editor_get_problems (editor);

  for (guint i = 0; i < problems->len; i++)
    {
      *fix = &((const CfProblem *) problems->pdata[i])->fix;

      g_autoptr (GVariant) offer = (*fix)->kind ? cf_fix_to_variant (*fix) : NULL;
      if (offer && g_variant_equal (offer, target))
        return TRUE;
    }
  return FALSE;
}

static void
fix_activated (GSimpleAction *action, GVariant *target, gpointer window)
{
  CfWindow *self = window;
  const CfFix *fix = NULL;

  /* The list lags a frame behind, so a second click may ask for what is done. */
  if (self->exhibit || !is_offered (self->editor, target, &fix))
    return;

  g_autofree char *node = g_strdup (fix->node);
  cf_editor_begin (self->editor, NULL);
  g_autofree char *added =
      cf_edit_fix (self->editor, fix, CF_CARD_WIDTH + CF_COLUMN_GAP, CF_LANE_HEIGHT);
  if (added)
    cf_make_room (self->editor, added);
  cf_editor_end (self->editor);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.reveal", "s", added ? added : node);
  /* The button goes with its row, and the focus would fall into a text field. */
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}

static void
on_diagram_changed (CfWindow *self)
{
  cf_window_enable (self, "fix", !self->exhibit);
}

void
cf_window_add_fixes (CfWindow *self)
{
  static const GActionEntry actions[] = { { "fix", fix_activated, FIX_FORMAT } };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect (self, "diagram-changed", G_CALLBACK (on_diagram_changed), NULL);
}
