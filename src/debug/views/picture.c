#include "debug/views/picture.h"

#include "engine/insight.h"
#include "engine/report.h"

static void
free_node (gpointer data)
{
  CfNodePicture *node = data;

  g_free (node->id);
  g_free (node->name);
  g_free (node->message);
  g_strfreev (node->exits);
  g_free (node);
}

static char *
dup_field (const CfRun *run, CfValue error, const char *key)
{
  g_auto (CfValue) hidden =
      cf_redactor_hide (cf_run_get_redactor (run), cf_object_get (error, key));
  return cf_value_is_nullish (hidden) ? NULL : cf_value_dup_text (hidden);
}

static CfNodeState
choose_state (const CfTally *tally)
{
  if (tally->failures > MIN (tally->retried, tally->handled))
    return tally->failures > tally->handled ? CF_NODE_FAILED : CF_NODE_HANDLED;
  return tally->interrupted ? CF_NODE_INTERRUPTED : CF_NODE_DONE;
}

static GStrv
list_taken_exits (const CfRun *run, const CfOp *op)
{
  GStrv names = g_new0 (char *, op->n_exits + 1);

  for (guint i = 0, count = 0; i < op->n_exits; i++)
    if (cf_run_took_exit (run, &op->exits[i]))
      names[count++] = g_strdup (op->exits[i].name);
  return names;
}

static void
add_node (CfPicture *self, const CfRun *run, const CfOp *op)
{
  const CfTally *tally = cf_run_get_tally (run, op);
  CfNodePicture *node = g_new (CfNodePicture, 1);
  guint64 ends = 0;

  *node = (CfNodePicture){
    .id = cf_value_dup_text (op->id),
    .name = cf_value_dup_text (op->name),
    .state = choose_state (tally),
    .visits = tally->visits,
    .failures = tally->failures,
    .error_is_past = tally->error_is_past,
    .message = dup_field (run, tally->error, "message"),
    .exits = list_taken_exits (run, op),
  };
  for (guint path = 0; path < CF_PATHS; path++)
    ends += node->paths[path] = tally->paths[path];
  if (ends > 0)
    g_ptr_array_add (self->tries, node);
  self->handled += tally->handled;
  g_hash_table_insert (self->nodes, node->id, node);
}

static void
mark_running (CfPicture *self, const CfRun *run)
{
  g_autoptr (GPtrArray) busy = cf_run_list_begun (run);
  CfPosition here = cf_run_is_at_moment (run) ? cf_step_get_position (cf_run_get_current (run))
                                              : (CfPosition){ 0 };
  const CfOp *just_failed = here.error.type != CF_VALUE_UNDEFINED ? here.op : NULL;

  for (guint i = 0; i < busy->len; i++)
    {
      g_autofree char *id = cf_value_dup_text (((const CfOp *) busy->pdata[i])->id);
      CfNodePicture *node = g_hash_table_lookup (self->nodes, id);
      if (node != NULL && busy->pdata[i] != just_failed)
        node->state = CF_NODE_RUNNING;
    }
}

static void
add_errors (CfPicture *self, const CfRun *run)
{
  g_auto (CfValue) errors =
      self->status != CF_STATUS_RUNNING ? cf_run_list_errors (run) : cf_list_new (0);
  gboolean ended_by_error = self->status > CF_STATUS_SUCCEEDED;
  const CfOp *last_handled = cf_run_get_last_handled (run);
  g_autoptr (GStrvBuilder) others = g_strv_builder_new ();
  CfValue shown = CF_UNDEFINED;

  if (ended_by_error)
    shown = errors.items[0];
  else if (last_handled != NULL)
    shown = cf_run_get_tally (run, last_handled)->error;
  if (shown.type != CF_VALUE_UNDEFINED)
    self->failed_task_id = cf_value_dup_text (cf_object_get (shown, "nodeId"));
  self->failed_task_name = dup_field (run, shown, "nodeName");
  self->message = dup_field (run, shown, "message");

  for (guint i = ended_by_error; i < errors.length; i++)
    {
      g_autofree char *name = dup_field (run, errors.items[i], "nodeName");
      g_autofree char *message = dup_field (run, errors.items[i], "message");
      g_autofree char *line = g_strdup_printf ("%s: %s", name, message);
      g_strv_builder_add (others, line);
    }
  self->other_errors = g_strv_builder_end (others);
}

CfPicture *
cf_picture_new (const CfRun *run)
{
  const CfProgram *program = cf_run_get_program (run);
  CfPicture *self = g_atomic_rc_box_new0 (CfPicture);

  self->status = cf_run_get_status (run);
  self->steps = cf_run_count_steps (run);
  self->nodes = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_node);
  self->tries = g_ptr_array_new ();
  for (const CfOp *op = program->ops; op < program->ops + program->n_ops; op++)
    if (cf_run_get_tally (run, op)->visits > 0)
      add_node (self, run, op);
  mark_running (self, run);
  add_errors (self, run);
  return self;
}

void
cf_picture_interrupt (CfPicture *self)
{
  GHashTableIter iter;
  CfNodePicture *node;

  g_hash_table_iter_init (&iter, self->nodes);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &node))
    if (node->state == CF_NODE_RUNNING)
      node->state = CF_NODE_INTERRUPTED;
}

static void
clear (gpointer data)
{
  CfPicture *self = data;

  g_ptr_array_unref (self->tries);
  g_hash_table_unref (self->nodes);
  g_free (self->failed_task_id);
  g_free (self->failed_task_name);
  g_free (self->message);
  g_strfreev (self->other_errors);
}

CfPicture *
cf_picture_ref (CfPicture *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
cf_picture_unref (CfPicture *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

char *
cf_picture_describe_status (const CfPicture *self)
{
  static const char *const words[] = { N_ ("Running"), N_ ("Succeeded"), N_ ("Failed"),
                                       N_ ("Cancelled"), N_ ("Timed out") };
  GString *text = g_string_new (_ (words[self->status]));
  gulong handled = self->handled;
  gulong unhandled = self->status == CF_STATUS_SUCCEEDED ? g_strv_length (self->other_errors) : 0;

  if (handled > 0)
    g_string_append_printf (text,
                            g_dngettext (GETTEXT_PACKAGE, ", with %lu error handled",
                                         ", with %lu errors handled", handled),
                            handled);
  if (unhandled > 0)
    g_string_append_printf (text,
                            g_dngettext (GETTEXT_PACKAGE, ", but %lu error was not handled",
                                         ", but %lu errors were not handled", unhandled),
                            unhandled);
  return g_string_free (text, FALSE);
}

char *
cf_picture_describe_paths (const CfNodePicture *node)
{
  GString *text = g_string_new (NULL);

  for (CfExecutionPath path = 0; path < CF_PATHS; path++)
    {
      if (node->paths[path] == 0)
        continue;
      if (text->len > 0)
        g_string_append (text, ", ");
      if (node->visits > 1)
        g_string_append_printf (text, "%" G_GUINT64_FORMAT " ", node->paths[path]);
      g_string_append (text, cf_execution_path_get_name (path));
    }
  return g_string_free (text, FALSE);
}

char *
cf_picture_describe_recovery (const CfNodePicture *node)
{
  gulong count = node->failures;

  if (node->state != CF_NODE_DONE || count == 0)
    return NULL;
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Succeeded after %lu failure",
                                       "Succeeded after %lu failures", count),
                          count);
}
