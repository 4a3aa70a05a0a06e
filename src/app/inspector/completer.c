#include "app/inspector/code-view.h"
#include "app/inspector/values-pane.h"
#include "app/widgets/common.h"
#include "app/widgets/lists.h"
#include "app/widgets/text.h"
#include "debug/views/proposals.h"

#define ROWS 7
#define WIDTH 300

/* It has a few rows, through which the proposals move, so that a key costs no new widgets. */
typedef struct
{
  GtkWidget *field;
  CfCodeView *view;
  GtkWidget *popover; /* made when first needed */
  GtkListBox *list;
  GtkLabel *more;
  GPtrArray *proposals; /* NULL while it is closed */
  guint first, chosen;
  gboolean accepting;
} Completer;

static void
close_list (Completer *self)
{
  g_clear_pointer (&self->proposals, g_ptr_array_unref);
  if (self->popover)
    gtk_widget_hide (self->popover);
}

static void
accept (Completer *self, guint index)
{
  g_autoptr (GPtrArray) proposals = g_ptr_array_ref (self->proposals);
  const CfProposal *proposal = proposals->pdata[index];

  self->accepting = TRUE;
  close_list (self);
  cf_code_view_complete (self->view, proposal->start, proposal->text);
  self->accepting = FALSE;
}

static void
on_row_activated (Completer *self, GtkListBoxRow *row)
{
  if (self->proposals)
    accept (self, self->first + gtk_list_box_row_get_index (row));
}

static void
build (Completer *self)
{
  GtkBox *content = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));

  self->list = GTK_LIST_BOX (gtk_list_box_new ());
  self->more = GTK_LABEL (cf_label_new (NULL, "caption dim-label more"));
  for (guint i = 0; i < ROWS; i++)
    {
      GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12));

      cf_cell_add (row, NULL, "code", 24);
      gtk_label_set_xalign (GTK_LABEL (cf_cell_add (row, NULL, "caption dim-label", 0)), 1);
      gtk_list_box_append (
          self->list, g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", row, "focusable", FALSE, NULL));
    }
  gtk_box_append (content, GTK_WIDGET (self->list));
  gtk_box_append (content, GTK_WIDGET (self->more));
  self->popover = g_object_new (GTK_TYPE_POPOVER, "autohide", FALSE, "has-arrow", FALSE,
                                "can-focus", FALSE, "width-request", WIDTH, "child", content, NULL);
  gtk_widget_add_css_class (self->popover, "proposals");
  cf_widget_set_label (self->popover, _ ("Completions"));
  gtk_widget_set_parent (self->popover, self->field);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (on_row_activated), self);
}

static void
choose (Completer *self, guint index)
{
  guint count = self->proposals->len;
  /* Translators: the place of the chosen completion in the list */
  g_autofree char *place = g_strdup_printf (_ ("%u of %u"), index + 1, count);

  self->chosen = index;
  self->first = CLAMP (self->first, MAX (index + 1, ROWS) - ROWS, index);
  for (guint i = 0; i < ROWS; i++)
    {
      GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, (int) i);
      GtkWidget *cells = gtk_list_box_row_get_child (row);

      gtk_widget_set_visible (GTK_WIDGET (row), self->first + i < count);
      if (self->first + i >= count)
        continue;

      const CfProposal *proposal = self->proposals->pdata[self->first + i];
      g_autofree char *name = cf_text_clip (proposal->name, CF_LINE_LENGTH);
      g_autofree char *detail =
          cf_text_clip (proposal->detail ? proposal->detail : "", CF_LINE_LENGTH);
      gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (cells)), name);
      gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (cells)), detail);
      if (self->first + i == index)
        gtk_list_box_select_row (self->list, row);
    }
  cf_label_show (self->more, count > ROWS ? place : NULL);
}

/* Below the cursor's line, and level with the field. */
static void
place_list (Completer *self)
{
  GtkTextView *view = GTK_TEXT_VIEW (self->view);
  GdkRectangle line;

  gtk_text_view_get_cursor_locations (view, NULL, &line, NULL);
  gtk_text_view_buffer_to_window_coords (view, GTK_TEXT_WINDOW_WIDGET, 0, line.y, NULL, &line.y);
  gtk_popover_set_pointing_to (
      GTK_POPOVER (self->popover),
      &(GdkRectangle){ 0, line.y - gtk_text_view_get_top_margin (view),
                       gtk_widget_get_width (self->field),
                       line.height + 2 * gtk_text_view_get_top_margin (view) + 2 });
}

static void
propose (Completer *self, gboolean asked)
{
  CfValuesPane *pane = cf_values_pane_find (self->field);
  const char *text = cf_code_view_get_template (self->view);

  g_clear_pointer (&self->proposals, g_ptr_array_unref);
  if (pane && text && gtk_widget_is_focus (GTK_WIDGET (self->view)))
    self->proposals =
        cf_proposals_list (cf_values_pane_get_glimpse (pane), cf_values_pane_get_workflow (pane),
                           text, cf_code_view_get_kind (self->view) == CF_SETTING_EXPRESSION,
                           cf_code_view_get_cursor (self->view), asked);
  if (!self->proposals || self->proposals->len == 0)
    {
      close_list (self);
      return;
    }
  if (!self->popover)
    build (self);
  choose (self, 0);
  place_list (self);
  gtk_widget_show (self->popover);
}

static Completer *
get_completer (GtkWidget *field)
{
  return g_object_get_data (G_OBJECT (field), "completer");
}

static void
on_typed (GtkWidget *field)
{
  if (!get_completer (field)->accepting)
    propose (get_completer (field), FALSE);
}

static void
on_mark_set (GtkWidget *field, GtkTextIter *place, GtkTextMark *mark, GtkTextBuffer *buffer)
{
  if (mark == gtk_text_buffer_get_insert (buffer))
    close_list (get_completer (field));
}

static gboolean
on_key_pressed (Completer *self, guint key, guint code, GdkModifierType state)
{
  CfValuesPane *pane = cf_values_pane_find (self->field);
  guint count = self->proposals ? self->proposals->len : 0;

  state &= gtk_accelerator_get_default_mod_mask ();
  gboolean in_list = !state && count > 0;
  if (state == GDK_CONTROL_MASK && key == GDK_KEY_space)
    propose (self, TRUE);
  else if (state == GDK_ALT_MASK && key == GDK_KEY_Down && pane)
    cf_values_pane_focus (pane);
  else if (in_list && (key == GDK_KEY_Down || key == GDK_KEY_Up))
    choose (self, (self->chosen + (key == GDK_KEY_Down ? 1 : count - 1)) % count);
  else if (in_list && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter))
    accept (self, self->chosen);
  else if (in_list && key == GDK_KEY_Escape)
    close_list (self);
  else
    return FALSE;
  return TRUE;
}

static void
on_entered (Completer *self)
{
  CfValuesPane *pane = cf_values_pane_find (self->field);

  if (pane)
    cf_values_pane_serve (pane, self->view);
}

static void
on_unrealized (Completer *self)
{
  close_list (self);
  g_clear_pointer (&self->popover, gtk_widget_unparent);
}

void
cf_completer_attach (GtkWidget *field, CfCodeView *view)
{
  Completer *self = g_memdup2 (&(Completer){ field, view }, sizeof (Completer));
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));
  GtkEventController *focus = gtk_event_controller_focus_new ();

  g_object_set_data_full (G_OBJECT (field), "completer", self, g_free);
  g_signal_connect_swapped (focus, "enter", G_CALLBACK (on_entered), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (close_list), self);
  cf_widget_watch_keys (field, GTK_PHASE_CAPTURE, G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (field, focus);
  g_signal_connect_swapped (field, "unrealize", G_CALLBACK (on_unrealized), self);
  g_signal_connect_swapped (field, "replaced", G_CALLBACK (close_list), self);
  g_signal_connect_object (buffer, "end-user-action", G_CALLBACK (on_typed), field,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (buffer, "mark-set", G_CALLBACK (on_mark_set), field, G_CONNECT_SWAPPED);
}
