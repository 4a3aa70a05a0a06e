/* The form for a note on the canvas. */
#include "app/inspector/parts.h"
#include "scene/note.h"

static const CfSetting text_setting = {
  .title = N_ ("Text"),
  .help = N_ ("For whoever reads the workflow. It has no effect on a run."),
  .multiline = TRUE
};

typedef struct
{
  CfEditor *editor;
  guint serial;
  CfFormField *text;
  GtkRange *width;
  gboolean filling;
} NoteForm;

static void
on_changed (CfEditor *editor, CfChange change, GObject *box)
{
  NoteForm *self = g_object_get_data (box, "form");
  const CfNote *note = cf_notes_find (cf_editor_get_workflow (editor)->notes, self->serial);

  if (!note)
    return;
  self->filling = TRUE;
  cf_form_field_set_cells (self->text, CF_NAMES (note->text));
  gtk_range_set_value (self->width, note->width);
  self->filling = FALSE;
}

static void
on_text_edited (NoteForm *self)
{
  g_auto (GStrv) cells = cf_form_field_dup_cells (self->text);
  cf_edit_set_note_text (self->editor, self->serial, cells[0]);
}

static void
on_width_changed (NoteForm *self)
{
  if (!self->filling)
    cf_edit_set_note_width (self->editor, self->serial,
                            (int) cf_snap (gtk_range_get_value (self->width)));
}

GtkWidget *
cf_note_form_new (CfEditor *editor, guint serial)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *width = gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, CF_NOTE_MIN_WIDTH,
                                               CF_NOTE_MAX_WIDTH, CF_GRID);
  GtkWidget *title = cf_label_new (_ ("Width"), "heading");
  NoteForm *self = g_new (NoteForm, 1);

  *self = (NoteForm){ editor, serial, cf_form_field_new (&text_setting), GTK_RANGE (width) };
  g_object_set_data_full (G_OBJECT (box), "form", self, g_free);
  cf_widget_set_label (width, _ ("Width"));
  gtk_widget_set_margin_top (title, CF_FORM_SPACING);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->text));
  gtk_box_append (GTK_BOX (box), title);
  gtk_box_append (GTK_BOX (box), width);

  on_changed (editor, CF_CHANGE_LAYOUT, G_OBJECT (box));
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_changed), box, 0);
  g_signal_connect_swapped (self->text, "edited", G_CALLBACK (on_text_edited), self);
  g_signal_connect_swapped (width, "value-changed", G_CALLBACK (on_width_changed), self);
  return box;
}
