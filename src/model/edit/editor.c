#include "model/edit/editor-private.h"
#include "model/file/file.h"

#define UNREACHABLE G_MAXUINT

struct _CfEditor
{
  GObject parent_instance;

  CfWorkflow *workflow;
  CfStructure *structure;
  CfChecker *checker;
  GPtrArray *problems;

  GPtrArray *steps; /* each a GPtrArray of CfSwap */
  guint done;       /* how many of them are applied */
  guint saved;      /* what `done` was at the last save */

  guint step_depth;
  char *merge_key;
  gboolean adopts_key; /* the open step waits for its first edit to give it one */
  gboolean recording;  /* the open step has changed something */
  /* While the last step can still grow: its key, and the parts whose old version it holds. */
  char *last_merge_key;
  GHashTable *parts;

  guint edit_depth;
  char *field_key;
  CfNode *origin;
  CfChange change; /* yet to be announced */
  char *former_id; /* of a node that this change gave `latest_id` */
  char *latest_id;
};

G_DEFINE_FINAL_TYPE (CfEditor, cf_editor, G_TYPE_OBJECT)

static guint changed_signal;
static guint saved_signal;

static void
forget_checks (CfEditor *self)
{
  g_clear_pointer (&self->problems, g_ptr_array_unref);
  g_clear_pointer (&self->checker, cf_checker_free);
}

static void
cf_editor_finalize (GObject *object)
{
  CfEditor *self = CF_EDITOR (object);

  forget_checks (self);
  g_clear_pointer (&self->structure, cf_structure_free);
  g_ptr_array_unref (self->steps);
  g_hash_table_unref (self->parts);
  g_clear_pointer (&self->origin, cf_node_free);
  g_clear_pointer (&self->workflow, cf_workflow_free);
  g_free (self->merge_key);
  g_free (self->last_merge_key);
  g_free (self->field_key);
  g_free (self->former_id);
  g_free (self->latest_id);
  G_OBJECT_CLASS (cf_editor_parent_class)->finalize (object);
}

static void
cf_editor_class_init (CfEditorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cf_editor_finalize;
  changed_signal = g_signal_new ("changed", CF_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_UINT);
  saved_signal = g_signal_new ("saved", CF_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
cf_editor_init (CfEditor *self)
{
  self->steps = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  self->parts = g_hash_table_new (NULL, NULL);
}

CfEditor *
cf_editor_new (CfWorkflow *workflow)
{
  CfEditor *self = g_object_new (CF_TYPE_EDITOR, NULL);
  self->workflow = workflow;
  return self;
}

CfEditor *
cf_editor_new_blank (CfRegistry registry)
{
  CfWorkflow *workflow = cf_workflow_new (registry);
  workflow->id = g_strdup_printf ("wf_%08x", g_random_int ());

  CfNode *start = cf_node_new (registry, "start", "Start");
  start->name = start->type ? g_strdup (_ (start->type->title)) : NULL;
  start->placed = TRUE;
  cf_workflow_add (workflow, start);
  return cf_editor_new (workflow);
}

const CfWorkflow *
cf_editor_get_workflow (CfEditor *self)
{
  return self->workflow;
}

CfWorkflow *
cf_editor_peek (CfEditor *editor)
{
  return editor->workflow;
}

CfNode *
cf_editor_find (CfEditor *editor, const char *id)
{
  return cf_workflow_find (editor->workflow, id);
}

const CfStructure *
cf_editor_get_structure (CfEditor *self)
{
  if (!self->structure)
    self->structure = cf_structure_new (self->workflow);
  return self->structure;
}

const GPtrArray *
cf_editor_get_problems (CfEditor *self)
{
  if (self->checker && !cf_checker_catch_up (self->checker, cf_editor_get_structure (self)))
    forget_checks (self);
  if (!self->checker)
    self->checker =
        cf_checker_new (self->workflow, cf_editor_get_structure (self), CF_NAMING_TITLES);
  if (!self->problems)
    self->problems = cf_checker_list_problems (self->checker);
  return self->problems;
}

const char *
cf_editor_get_new_id (CfEditor *self, const char *id)
{
  return g_strcmp0 (id, self->former_id) == 0 && cf_editor_find (self, self->latest_id)
             ? self->latest_id
             : NULL;
}

static void
announce (CfEditor *self)
{
  guint change = self->change;
  self->change = 0;
  g_object_ref (self);
  g_signal_emit (self, changed_signal, 0, change);
  g_clear_pointer (&self->former_id, g_free);
  g_object_unref (self);
}

static gboolean
warn_checker (CfChecker *checker, const CfSwap *swap, CfChange change)
{
  if (cf_swap_get_presence (swap))
    return cf_checker_expect_presence (checker, cf_swap_get_presence (swap));
  return cf_swap_get_node (swap) && cf_swap_get_part (swap)
         && cf_checker_expect_change (checker, cf_swap_get_node (swap),
                                      (change & CF_CHANGE_STRUCTURE) != 0);
}

/* Forgets no more than a swap is about to affect. */
static void
outdate (CfEditor *self, const CfSwap *swap, CfChange change)
{
  if (change == CF_CHANGE_LAYOUT)
    return;
  if (self->checker && !warn_checker (self->checker, swap, change))
    forget_checks (self);
  if (change & CF_CHANGE_STRUCTURE)
    g_clear_pointer (&self->structure, cf_structure_free);
  g_clear_pointer (&self->problems, g_ptr_array_unref);
}

static void
apply (CfEditor *self, CfSwap *swap)
{
  /* Even equal notes are new ones to those who borrow them. */
  CfChange change =
      cf_swap_get_part (swap) == &self->workflow->notes ? CF_CHANGE_LAYOUT : cf_swap_compare (swap);
  const CfNode *renamed = cf_swap_get_part (swap) ? NULL : cf_swap_get_node (swap);

  outdate (self, swap, change);
  self->change |= change;
  if (renamed && !self->former_id)
    self->former_id = g_strdup (renamed->id);
  cf_swap_apply (swap, self->workflow);
  if (!renamed)
    return;
  g_free (self->latest_id);
  self->latest_id = g_strdup (renamed->id);
}

static void
seal_last_step (CfEditor *self)
{
  self->recording = FALSE;
  g_clear_pointer (&self->last_merge_key, g_free);
  g_hash_table_remove_all (self->parts);
}

gboolean
cf_editor_is_modified (CfEditor *self)
{
  return self->done != self->saved;
}

void
cf_editor_mark_unsaved (CfEditor *self)
{
  self->saved = UNREACHABLE;
}

gboolean
cf_editor_save (CfEditor *self, const char *path, GError **error)
{
  if (!cf_workflow_save (self->workflow, path, error))
    return FALSE;

  g_autofree char *old_path = self->workflow->path;
  self->workflow->path = g_strdup (path);
  self->saved = self->done;
  seal_last_step (self);
  g_signal_emit (self, saved_signal, 0);
  return TRUE;
}

void
cf_editor_begin (CfEditor *self, const char *merge_key)
{
  if (self->step_depth++ == 0 || self->adopts_key)
    self->merge_key = g_strdup (merge_key);
  self->adopts_key = FALSE;
}

void
cf_editor_begin_around (CfEditor *self)
{
  cf_editor_begin (self, NULL);
  self->adopts_key = self->step_depth == 1;
}

static gboolean
changes_anything (const GPtrArray *step)
{
  for (guint i = 0; i < step->len; i++)
    if (cf_swap_compare (step->pdata[i]))
      return TRUE;
  return FALSE;
}

/* Returns whether that dropped a step which had come back to where it began. */
static gboolean
end_step (CfEditor *self)
{
  if (--self->step_depth > 0)
    return FALSE;

  gboolean dropped = self->recording && !changes_anything (self->steps->pdata[self->done - 1]);
  self->recording = FALSE;
  g_clear_pointer (&self->merge_key, g_free);
  if (dropped)
    {
      g_ptr_array_remove_index (self->steps, --self->done);
      seal_last_step (self);
    }
  return dropped;
}

void
cf_editor_end (CfEditor *self)
{
  g_return_if_fail (self->step_depth > 0);

  if (end_step (self))
    announce (self);
}

static GPtrArray *
get_growing_step (CfEditor *self)
{
  gboolean joins = self->merge_key && g_strcmp0 (self->merge_key, self->last_merge_key) == 0;
  if (!self->recording && !joins)
    {
      seal_last_step (self);
      self->last_merge_key = g_strdup (self->merge_key);
      if (self->saved > self->done)
        self->saved = UNREACHABLE;
      g_ptr_array_set_size (self->steps, (int) self->done++);
      g_ptr_array_add (self->steps, g_ptr_array_new_with_free_func ((GDestroyNotify) cf_swap_free));
    }
  self->recording = TRUE;
  return self->steps->pdata[self->done - 1];
}

CfEdit *
cf_edit_open (CfEditor *editor, gconstpointer owner, const char *field)
{
  g_autofree char *key = field ? g_strdup_printf ("%p %s", owner, field) : NULL;
  cf_editor_begin (editor, key);
  if (editor->edit_depth++ == 0 && g_strcmp0 (key, editor->field_key) != 0)
    {
      g_clear_pointer (&editor->origin, cf_node_free);
      g_free (editor->field_key);
      editor->field_key = g_steal_pointer (&key);
    }
  return editor;
}

void
cf_edit_close (CfEdit *edit)
{
  end_step (edit);
  if (--edit->edit_depth > 0)
    return;
  if (!edit->field_key)
    g_clear_pointer (&edit->origin, cf_node_free);
  if (edit->change)
    announce (edit);
}

const CfNode *
cf_edit_get_origin (CfEdit *edit, const CfNode *node)
{
  if (!edit->origin)
    edit->origin = cf_node_copy (node);
  return edit->origin;
}

void
cf_edit_apply (CfEdit *edit, CfSwap *swap)
{
  g_autoptr (CfSwap) owned = swap;
  if (!cf_swap_compare (swap))
    return;

  GPtrArray *step = get_growing_step (edit);
  apply (edit, swap);

  /* A step needs only the oldest version of each part, however long the drag or the typing. */
  gconstpointer part = cf_swap_get_part (swap);
  if (!part)
    g_hash_table_remove_all (edit->parts);
  if (!part || g_hash_table_add (edit->parts, (gpointer) part))
    g_ptr_array_add (step, g_steal_pointer (&owned));
}

gboolean
cf_editor_can_undo (CfEditor *self)
{
  return self->done > 0;
}

gboolean
cf_editor_can_redo (CfEditor *self)
{
  return self->done < self->steps->len;
}

static void
replay (CfEditor *self, const GPtrArray *step, gboolean backwards)
{
  seal_last_step (self);
  g_clear_pointer (&self->origin, cf_node_free);
  for (guint i = 0; i < step->len; i++)
    apply (self, step->pdata[backwards ? step->len - 1 - i : i]);
  announce (self);
}

void
cf_editor_undo (CfEditor *self)
{
  if (cf_editor_can_undo (self))
    replay (self, self->steps->pdata[--self->done], TRUE);
}

void
cf_editor_redo (CfEditor *self)
{
  if (cf_editor_can_redo (self))
    replay (self, self->steps->pdata[self->done++], FALSE);
}

gboolean
cf_edit_refuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (
      error, g_error_new_valist (G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, format, arguments));
  va_end (arguments);
  return FALSE;
}

void
cf_text_replace (char **field, const char *text)
{
  g_autofree char *old = *field;
  *field = g_strdup (text);
}
