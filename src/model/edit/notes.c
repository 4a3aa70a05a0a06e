/* Edits of the notes on the canvas. */
#include "model/edit/editor-private.h"
#include "model/edit/edits.h"
#include "model/note.h"

static GArray *
draft_notes (CfEditor *editor)
{
  return cf_notes_copy (cf_editor_get_workflow (editor)->notes);
}

/* Takes `draft`. */
static void
replace_notes (CfEditor *editor, GArray *draft, guint serial, const char *field)
{
  g_autoptr (CfEdit) edit = cf_edit_open (editor, GUINT_TO_POINTER (serial), field);
  cf_edit_apply (edit, cf_swap_new_notes (&cf_editor_peek (editor)->notes, draft));
}

guint
cf_edit_add_note (CfEditor *editor, int x, int y)
{
  GArray *draft = draft_notes (editor);
  guint serial = cf_notes_append (
      draft, (CfNote){ .x = x, .y = y, .width = CF_NOTE_WIDTH, .text = g_strdup ("") });

  replace_notes (editor, draft, serial, NULL);
  return serial;
}

void
cf_edit_set_note_text (CfEditor *editor, guint serial, const char *text)
{
  GArray *draft = draft_notes (editor);
  CfNote *note = cf_notes_find (draft, serial);

  if (note)
    cf_text_replace (&note->text, text ? text : "");
  replace_notes (editor, draft, serial, "note text");
}

void
cf_edit_set_note_width (CfEditor *editor, guint serial, int width)
{
  GArray *draft = draft_notes (editor);
  CfNote *note = cf_notes_find (draft, serial);

  if (note)
    note->width = width;
  replace_notes (editor, draft, serial, "note width");
}

void
cf_edit_move_each_note (CfEditor *editor, const CfShift *shifts)
{
  GArray *draft = draft_notes (editor);

  for (guint i = 0; i < draft->len; i++)
    {
      g_array_index (draft, CfNote, i).x += shifts[i].dx;
      g_array_index (draft, CfNote, i).y += shifts[i].dy;
    }
  replace_notes (editor, draft, 0, NULL);
}

void
cf_edit_move_notes (CfEditor *editor, GHashTable *serials, int dx, int dy)
{
  GArray *draft = draft_notes (editor);

  for (guint i = 0; i < draft->len; i++)
    {
      CfNote *note = &g_array_index (draft, CfNote, i);
      if (g_hash_table_contains (serials, GUINT_TO_POINTER (note->serial)))
        {
          note->x += dx;
          note->y += dy;
        }
    }
  replace_notes (editor, draft, 0, NULL);
}

void
cf_edit_delete_notes (CfEditor *editor, GHashTable *serials)
{
  GArray *draft = draft_notes (editor);

  for (guint i = draft->len; i-- > 0;)
    if (g_hash_table_contains (serials, GUINT_TO_POINTER (g_array_index (draft, CfNote, i).serial)))
      g_array_remove_index (draft, i);
  replace_notes (editor, draft, 0, NULL);
}
