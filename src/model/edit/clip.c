#include "model/edit/clip.h"

#include "model/edit/piece.h"
#include "model/edit/reshape.h"
#include "model/file/file.h"
#include "model/mentions.h"
#include "model/note.h"

static CfNote
copy_note (const CfNote *note, int dx, int dy)
{
  return (CfNote){ 0,           note->x + dx,          note->y + dy,
                   note->width, g_strdup (note->text), cf_kept_ref (note->kept) };
}

static void
drop_loose_wires (CfWorkflow *clip)
{
  for (guint i = 0; i < clip->nodes->len; i++)
    {
      GArray *wires = ((CfNode *) clip->nodes->pdata[i])->wires;
      for (guint k = wires->len; k-- > 0;)
        if (!cf_workflow_find (clip, g_array_index (wires, CfWire, k).to))
          g_array_remove_index (wires, k);
    }
}

CfWorkflow *
cf_clip_new (CfEditor *editor, const char *const *ids, GHashTable *notes)
{
  g_autoptr (CfPiece) piece = cf_piece_new (editor, ids);
  g_autoptr (CfWorkflow) clip = cf_workflow_new (piece->workflow->registry);

  clip->id = g_strdup ("clip");
  for (guint i = 0; i < piece->nodes->len; i++)
    cf_workflow_add (clip, cf_node_copy (piece->nodes->pdata[i]));
  for (guint i = 0; notes && i < piece->workflow->notes->len; i++)
    {
      const CfNote *note = &g_array_index (piece->workflow->notes, CfNote, i);
      if (g_hash_table_contains (notes, GUINT_TO_POINTER (note->serial)))
        cf_notes_append (clip->notes, copy_note (note, 0, 0));
    }
  drop_loose_wires (clip);
  return clip->nodes->len + clip->notes->len > 0 ? g_steal_pointer (&clip) : NULL;
}

CfWorkflow *
cf_clip_parse (const char *text, CfRegistry registry, GError **error)
{
  if (!text || !strstr (text, "<workflow"))
    {
      cf_edit_refuse (error, _ ("The clipboard holds no steps. Copy some from a workflow first."));
      return NULL;
    }

  g_autoptr (CfWorkflow) clip = cf_workflow_parse (text, -1, _ ("Clipboard"), registry, error);
  if (!clip)
    {
      g_prefix_error_literal (error, _ ("This cannot be pasted as a workflow. "));
      return NULL;
    }
  if (g_hash_table_size (clip->nodes_by_id) < clip->nodes->len)
    {
      cf_edit_refuse (error, _ ("Two of the copied steps share an id. Give each its own first."));
      return NULL;
    }
  for (guint i = clip->nodes->len; i-- > 0;)
    if (cf_node_get_role (clip->nodes->pdata[i]) == CF_ROLE_START)
      cf_node_free (cf_workflow_steal (clip, clip->nodes->pdata[i]));
  drop_loose_wires (clip);
  if (clip->nodes->len + clip->notes->len > 0)
    return g_steal_pointer (&clip);
  cf_edit_refuse (error, _ ("The workflow in the clipboard has no steps to paste."));
  return NULL;
}

void
cf_edit_cut (CfEditor *editor, const char *const *ids)
{
  g_autoptr (CfPiece) piece = cf_piece_new (editor, ids);
  g_auto (GStrv) all = cf_piece_dup_ids (piece);

  cf_edit_remove (editor, (const char *const *) all);
}

/* Hands out words that are not in use, by numbering them. */
typedef struct
{
  const char *separator;
  GHashTable *taken;
  GHashTable *numbers; /* a stem to the last number that was tried for it */
} Namer;

static GHashTable *
new_table (GDestroyNotify free_value)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_value);
}

static char *
make_fresh (const Namer *self, const char *word)
{
  gsize length = strlen (word);
  gsize gap = strlen (self->separator);

  while (length > 0 && g_ascii_isdigit (word[length - 1]))
    length--;

  /* "Log 2" is followed by "Log 3", but "Wait for 404" keeps its number. */
  gboolean numbered = length > gap && strlen (word + length) == 1
                      && g_str_has_prefix (word + length - gap, self->separator);
  char *stem = numbered ? g_strndup (word, length - gap) : g_strdup (word);
  guint number = MAX (1, GPOINTER_TO_UINT (g_hash_table_lookup (self->numbers, stem)));
  char *fresh = NULL;

  do
    {
      g_free (fresh);
      fresh = g_strdup_printf ("%s%s%u", stem, self->separator, ++number);
    }
  while (g_hash_table_contains (self->taken, fresh));
  g_hash_table_insert (self->numbers, stem, GUINT_TO_POINTER (number));
  g_hash_table_add (self->taken, g_strdup (fresh));
  return fresh;
}

static char *
reserve_output (CfMention *mention, gpointer taken)
{
  if (mention->root == CF_ROOT_OUTPUT && mention->name)
    g_hash_table_add (taken, g_strdup (mention->name));
  return NULL;
}

/* A new id is none that an expression names, or that expression would read the wrong node. */
static void
reserve_ids (GHashTable *taken, const CfWorkflow *workflow)
{
  for (guint i = 0; i < workflow->nodes->len; i++)
    {
      const CfNode *node = workflow->nodes->pdata[i];

      g_hash_table_add (taken, g_strdup (node->id));
      if (cf_node_has_text (node, "$output"))
        cf_node_read_mentions (node, reserve_output, taken);
    }
}

/* Each id of the clip, to what it becomes. */
static GHashTable *
choose_ids (const CfWorkflow *workflow, const CfWorkflow *clip)
{
  g_autoptr (GHashTable) taken = new_table (NULL);
  g_autoptr (GHashTable) numbers = new_table (NULL);
  GHashTable *ids = new_table (g_free);

  reserve_ids (taken, workflow);
  reserve_ids (taken, clip);
  for (guint i = 0; i < clip->nodes->len; i++)
    {
      const char *id = ((const CfNode *) clip->nodes->pdata[i])->id;
      g_hash_table_insert (ids, g_strdup (id),
                           cf_workflow_find (workflow, id)
                               ? make_fresh (&(Namer){ "", taken, numbers }, id)
                               : g_strdup (id));
    }
  return ids;
}

static char *
follow_id (CfMention *mention, gpointer ids)
{
  const char *id = mention->root == CF_ROOT_OUTPUT && mention->name
                       ? g_hash_table_lookup (ids, mention->name)
                       : NULL;

  return id && !g_str_equal (id, mention->name) ? cf_mention_spell_as (mention, "$output", id)
                                                : NULL;
}

static CfNode *
adapt (const CfNode *original, GHashTable *ids, const Namer *names)
{
  CfNode *node = cf_node_rewrite (original, follow_id, ids);

  cf_text_replace (&node->id, g_hash_table_lookup (ids, node->id));
  if (!cf_text_is_blank (node->name) && !g_hash_table_add (names->taken, g_strdup (node->name)))
    {
      g_free (node->name);
      node->name = make_fresh (names, original->name);
    }
  for (guint i = 0; i < node->wires->len; i++)
    {
      CfWire *wire = &g_array_index (node->wires, CfWire, i);
      cf_text_replace (&wire->to, g_hash_table_lookup (ids, wire->to));
    }
  return node;
}

GStrv
cf_edit_paste (CfEditor *editor, const CfWorkflow *clip, int dx, int dy, GHashTable *notes)
{
  CfWorkflow *workflow = cf_editor_peek (editor);
  g_autoptr (GHashTable) ids = choose_ids (workflow, clip);
  g_autoptr (GHashTable) names = new_table (NULL);
  g_autoptr (GHashTable) numbers = new_table (NULL);
  g_autoptr (CfEdit) edit = cf_edit_open (editor, NULL, NULL);
  GStrv pasted = g_new0 (char *, clip->nodes->len + 1);
  GArray *all_notes = cf_notes_copy (workflow->notes);

  for (guint i = 0; i < workflow->nodes->len; i++)
    g_hash_table_add (names, g_strdup (cf_node_get_name (workflow->nodes->pdata[i])));
  for (guint i = 0; i < clip->nodes->len; i++)
    {
      CfNode *node = adapt (clip->nodes->pdata[i], ids, &(Namer){ " ", names, numbers });

      node->placed = TRUE;
      node->x += dx;
      node->y += dy;
      pasted[i] = g_strdup (node->id);
      cf_edit_apply (edit, cf_swap_new_arrival (node));
    }
  for (guint i = 0; i < clip->notes->len; i++)
    g_hash_table_add (notes,
                      GUINT_TO_POINTER (cf_notes_append (
                          all_notes, copy_note (&g_array_index (clip->notes, CfNote, i), dx, dy))));
  cf_edit_apply (edit, cf_swap_new_notes (&workflow->notes, all_notes));
  return pasted;
}
