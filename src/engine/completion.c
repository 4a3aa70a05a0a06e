/* Errors, and what becomes of one when two ways out meet. An error leaves this file in one of
 * three ways: counted as handled, as the cause of another, or in the report's `errors`. */
#include "engine/machine.h"

#include "value/time.h"

CfValue
cf_error_describe (CfValue type, CfValue code, CfValue message)
{
  return CF_OBJECT ({ CF_LITERAL ("type"), type }, { CF_LITERAL ("errorCode"), code },
                    { CF_LITERAL ("message"), message });
}

static void
append_trace_line (GString *trace, const CfOp *op)
{
  g_string_append (trace, trace->len > 0 ? "\nin " : "at ");
  cf_value_append_text (op->name, trace);
  g_string_append (trace, " (");
  g_string_append (trace, op->type->name);
  g_string_append_c (trace, ')');
}

static CfValue
trace_stack (const CfStrand *strand)
{
  g_autoptr (GString) trace = g_string_sized_new (120);

  append_trace_line (trace, strand->op);
  for (const CfFrame *frame = strand->top; frame != NULL; frame = frame->parent)
    if (frame->kind != CF_FRAME_FORK && cf_frame_get_opener (frame) != strand->op)
      append_trace_line (trace, cf_frame_get_opener (frame));
  return cf_string_new (trace->str, (gssize) trace->len);
}

/* Outermost first. */
static CfValue
list_loops (const CfFrame *frame)
{
  if (frame == NULL)
    return cf_list_new (0);

  CfValue loops = list_loops (frame->parent);
  if (cf_frame_is_pass (frame) && frame->item != CF_NO_SLOT)
    cf_list_append (
        &loops, CF_OBJECT ({ CF_LITERAL ("nodeId"), cf_value_ref (frame->op->id) },
                           { CF_LITERAL ("index"), CF_NUMBER (frame->item) },
                           { CF_LITERAL ("item"),
                             cf_value_ref (cf_fork_get_item (frame->parent->fork, frame->item)) }));
  return loops;
}

CfValue
cf_error_new (CfStrand *strand, CfValue fields)
{
  const CfOp *op = strand->op;
  CfRun *run = strand->run;
  g_auto (CfValue) loops = list_loops (strand->top);
  /* Workflows send the message on to people, so it is the one value that is redacted at once. */
  CfValue error = CF_OBJECT (
      { CF_LITERAL ("type"), cf_value_ref (cf_object_get (fields, "type")) },
      { CF_LITERAL ("errorCode"), cf_value_ref (cf_object_get (fields, "errorCode")) },
      { CF_LITERAL ("message"),
        cf_redactor_hide (run->redactor, cf_object_get (fields, "message")) },
      { CF_LITERAL ("nodeId"), cf_value_ref (op->id) },
      { CF_LITERAL ("nodeName"), cf_value_ref (op->name) },
      { CF_LITERAL ("nodeType"), cf_string_new_static (op->type->name) },
      { CF_LITERAL ("timestamp"), cf_timestamp_new (run->world->read_clock (run->world)) },
      { CF_LITERAL ("stackTrace"), trace_stack (strand) });

  for (const CfMember *field = fields.members; field < fields.members + fields.length; field++)
    if (cf_object_lookup (error, field->key).type == CF_VALUE_UNDEFINED)
      cf_object_put (&error, cf_value_ref (field->key), cf_value_ref (field->value));
  if (loops.length > 0)
    cf_object_set (&error, "loops", cf_value_steal (&loops));
  cf_value_unref (fields);
  return error;
}

CfCompletion
cf_completion_raise (CfStrand *strand, CfWay way, CfValue fields)
{
  CfTally *tally = &strand->execution->tallies[strand->op->index];
  CfCompletion raised = { way, .fresh = TRUE, .value = cf_error_new (strand, fields),
                          .blamed = cf_list_new (1) };

  cf_list_append (&raised.blamed, CF_NUMBER (strand->op->index));
  cf_value_replace (&tally->error, cf_value_ref (raised.value));
  tally->failures++;
  tally->failed_attempt = cf_strand_get_attempt (strand);
  tally->error_is_past = FALSE;
  return raised;
}

static gboolean
is_stronger (const CfCompletion *a, const CfCompletion *b)
{
  if (a->way != b->way)
    return a->way > b->way;
  return a->way == CF_WAY_TIMEOUT ? a->depth < b->depth : b->echo && !a->echo;
}

CfCompletion
cf_completion_meet (CfExecution *execution, CfCompletion older, CfCompletion newer)
{
  gboolean newer_wins = is_stronger (&newer, &older);
  CfCompletion *loser = newer_wins ? &older : &newer;

  if (loser->way >= CF_WAY_ERROR && !loser->echo)
    cf_list_append (&execution->errors, cf_value_steal (&loser->value));
  cf_completion_clear (loser);
  return newer_wins ? newer : older;
}

/* The cause goes to the end of the chain, since the error may already have causes of its own. */
static void
add_cause (CfValue *error, CfValue cause)
{
  CfValue known = cf_value_ref (cf_object_get (*error, "cause"));

  if (known.type == CF_VALUE_OBJECT)
    add_cause (&known, cause);
  cf_object_set (error, "cause", known.type == CF_VALUE_OBJECT ? known : cause);
}

CfCompletion
cf_completion_supersede (CfExecution *execution, CfCompletion older, CfCompletion newer)
{
  gboolean older_gives_way = older.way == CF_WAY_ERROR
                                 ? newer.way == CF_WAY_ERROR || newer.way == CF_WAY_HALT
                                 : older.way == CF_WAY_TIMEOUT && newer.way == CF_WAY_HALT;
  if (!older_gives_way)
    return cf_completion_meet (execution, older, newer);

  add_cause (&newer.value, cf_value_steal (&older.value));
  for (guint i = 0; i < older.blamed.length; i++)
    cf_list_append (&newer.blamed, older.blamed.items[i]);
  cf_completion_clear (&older);
  return newer;
}

void
cf_completion_handle (CfExecution *execution, CfCompletion handled)
{
  for (guint i = handled.blamed.length; i-- > 0;)
    {
      guint index = (guint) handled.blamed.items[i].number;
      execution->tallies[index].handled++;
      execution->last_handled = &execution->program->ops[index];
    }
  cf_completion_clear (&handled);
}
