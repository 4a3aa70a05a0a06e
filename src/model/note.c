#include "model/note.h"

static void
clear_note (gpointer data)
{
  CfNote *note = data;
  g_free (note->text);
  cf_kept_unref (note->kept);
}

GArray *
cf_notes_new (void)
{
  GArray *notes = g_array_new (FALSE, FALSE, sizeof (CfNote));
  g_array_set_clear_func (notes, clear_note);
  return notes;
}

GArray *
cf_notes_copy (const GArray *notes)
{
  GArray *copies = cf_notes_new ();
  for (guint i = 0; i < notes->len; i++)
    {
      CfNote copy = g_array_index (notes, CfNote, i);
      copy.text = g_strdup (copy.text);
      cf_kept_ref (copy.kept);
      g_array_append_val (copies, copy);
    }
  return copies;
}

gboolean
cf_notes_equal (const GArray *a, const GArray *b)
{
  if (a->len != b->len)
    return FALSE;
  for (guint i = 0; i < a->len; i++)
    {
      const CfNote *p = &g_array_index (a, CfNote, i);
      const CfNote *q = &g_array_index (b, CfNote, i);
      if (p->serial != q->serial || p->x != q->x || p->y != q->y || p->width != q->width
          || !g_str_equal (p->text, q->text))
        return FALSE;
    }
  return TRUE;
}

static int
compare_serials (const void *a, const void *b)
{
  return (int) ((const CfNote *) a)->serial - (int) ((const CfNote *) b)->serial;
}

CfNote *
cf_notes_find (const GArray *notes, guint serial)
{
  if (notes->len == 0)
    return NULL;
  return bsearch (&(CfNote){ serial }, notes->data, notes->len, sizeof (CfNote), compare_serials);
}

guint
cf_notes_append (GArray *notes, CfNote note)
{
  note.serial = notes->len > 0 ? g_array_index (notes, CfNote, notes->len - 1).serial + 1 : 1;
  g_array_append_val (notes, note);
  return note.serial;
}
