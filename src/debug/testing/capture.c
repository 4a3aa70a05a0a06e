/* From a session to a test. The test is tried at once, and keeps only the expectations that hold.
 */
#include "debug/testing/testing.h"

#include "debug/testing/verdict.h"
#include "engine/insight.h"
#include "engine/report.h"
#include "model/file/file.h"
#include "value/json.h"
#include "value/time.h"

#define LONGEST_LINE 72
#define NEW_LINE "\n    "

typedef struct
{
  CfTest *test;
  CfRedactor *redactor;
  GHashTable *visits;    /* an op's index to an array of Visit */
  const CfEntry *cancel; /* the journal's first, until the replay has passed it */
  guint64 cancel_after;
} Capture;

typedef struct
{
  gboolean ended;
  CfOutcome outcome;
} Visit;

static void
clear_visit (gpointer visit)
{
  cf_value_unref (((Visit *) visit)->outcome.value);
}

static GArray *
get_visits (Capture *self, const CfOp *op, guint64 at_least)
{
  GArray *visits = g_hash_table_lookup (self->visits, GUINT_TO_POINTER (op->index));

  if (visits == NULL)
    {
      visits = g_array_new (FALSE, TRUE, sizeof (Visit));
      g_array_set_clear_func (visits, clear_visit);
      g_hash_table_insert (self->visits, GUINT_TO_POINTER (op->index), visits);
    }
  return g_array_set_size (visits, MAX (visits->len, at_least));
}

static void
note_task (CfStep *step, guint64 number, CfOutcome outcome, gpointer data)
{
  CfPosition position = cf_step_get_position (step);
  if (position.call_depth > 0)
    return;

  Visit *visit = &g_array_index (get_visits (data, position.op, number), Visit, number - 1);
  clear_visit (visit);
  cf_value_ref (outcome.value);
  *visit = (Visit){ TRUE, outcome };
}

static gboolean
note_moment (CfRun *run, gpointer data)
{
  Capture *self = data;

  if (self->cancel != NULL && cf_run_get_tick (run) >= self->cancel->tick)
    {
      self->cancel_after = cf_run_count_steps (run);
      self->cancel = NULL;
    }
  return FALSE;
}

/* A long value gets a line for each part, so that a change to it is a small diff. */
static CfTestItem *
add_json (CfTest *test, CfTestItemKind kind, const char *name, CfValue value)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (value.type != CF_VALUE_UNDEFINED)
    cf_json_append (value, 0, text);
  if (text->len <= LONGEST_LINE)
    return cf_test_add (test, kind, name, text->str);

  g_autofree char *spread = cf_json_print (value, 2);
  g_string_truncate (text, 0);
  for (const char *c = spread; *c != '\0'; c++)
    if (*c == '\n')
      g_string_append (text, NEW_LINE);
    else
      g_string_append_c (text, *c);
  return cf_test_add (test, kind, name, text->str);
}

static void
add_answer (Capture *self, const char *id, const Visit *visit)
{
  g_auto (CfValue) value = cf_redactor_hide (self->redactor, visit->outcome.value);

  if (!visit->ended || visit->outcome.kind != CF_OUTCOME_FAILED)
    {
      add_json (self->test, visit->ended ? CF_TEST_OUTPUT : CF_TEST_HANG, id, value);
      return;
    }

  g_auto (CfValue) details = cf_object_new (value.length);
  for (const CfMember *field = value.members; field < value.members + value.length; field++)
    if (!cf_string_is (field->key, "type"))
      cf_object_put (&details, cf_value_ref (field->key), cf_value_ref (field->value));
  add_json (self->test, CF_TEST_FAILURE, id, details)->type =
      cf_value_dup_text (cf_object_get (value, "type"));
}

static gboolean
same_visit (const Visit *a, const Visit *b)
{
  return a->ended == b->ended && a->outcome.kind == b->outcome.kind
         && a->outcome.value.type == b->outcome.value.type
         && cf_value_equal (a->outcome.value, b->outcome.value);
}

static void
add_answers (Capture *self, const CfRun *run, const CfOp *op)
{
  const GArray *visits = get_visits (self, op, cf_run_get_tally (run, op)->visits);
  g_autofree char *id = cf_value_dup_text (op->id);
  guint count = visits->len;

  while (count > 1
         && same_visit (&g_array_index (visits, Visit, count - 1),
                        &g_array_index (visits, Visit, count - 2)))
    count--;
  for (guint i = 0; i < count; i++)
    add_answer (self, id, &g_array_index (visits, Visit, i));
}

static const CfEntry *
find_entry (const CfRecording *recording, CfEntryKind kind, CfEventKind event)
{
  for (guint i = 0; i < recording->entries->len; i++)
    {
      const CfEntry *entry = &g_array_index (recording->entries, CfEntry, i);
      if (entry->kind == kind && (kind != CF_ENTRY_EVENT || entry->event.kind == event))
        return entry;
    }
  return NULL;
}

static void
add_givens (Capture *self, const CfRecording *recording)
{
  const CfEntry *clock = find_entry (recording, CF_ENTRY_CLOCK, CF_EVENT_TASK);
  g_auto (CfValue) input = cf_redactor_hide (self->redactor, recording->input);

  if (input.type != CF_VALUE_UNDEFINED)
    add_json (self->test, CF_TEST_INPUT, NULL, input);
  for (guint i = 0; recording->overrides != NULL && recording->overrides[i] != NULL; i++)
    {
      g_auto (GStrv) parts = g_strsplit (recording->overrides[i], "=", 2);
      g_autofree char *text = cf_redactor_hide_text (self->redactor, parts[1]);
      cf_test_add (self->test, CF_TEST_VARIABLE, parts[0], text);
    }
  if (clock != NULL)
    {
      g_auto (CfValue) time = cf_timestamp_new ((gint64) clock->event.ticket);
      g_autofree char *text = cf_value_dup_text (time);
      cf_test_add (self->test, CF_TEST_CLOCK, NULL, text);
    }
  if (recording->timeout != 0)
    {
      g_autofree char *text = cf_duration_print (MAX (recording->timeout, 0));
      cf_test_add (self->test, CF_TEST_TIMEOUT, NULL, text);
    }
  if (self->cancel_after != G_MAXUINT64)
    add_json (self->test, CF_TEST_CANCEL, NULL, CF_NUMBER (self->cancel_after));
}

static void
add_path (CfTest *test, CfValue path)
{
  g_autoptr (GString) text = g_string_new (NULL);
  gsize line = 0;

  for (guint i = 0; i < path.length; i++)
    {
      gboolean is_full = text->len - line + path.items[i].length > LONGEST_LINE;
      if (i > 0)
        g_string_append (text, is_full ? NEW_LINE "  " : " ");
      line = is_full ? text->len : line;
      cf_value_append_text (path.items[i], text);
    }
  cf_test_add (test, CF_TEST_PATH, NULL, text->str);
}

/* Branches take their turns in another order when no task takes time. */
static gboolean
has_same_visits (const CfRun *a, const CfRun *b)
{
  const CfProgram *program = cf_run_get_program (a);

  for (guint i = 0; i < program->n_ops; i++)
    if (cf_run_get_tally (a, &program->ops[i])->visits
        != cf_run_get_tally (b, &cf_run_get_program (b)->ops[i])->visits)
      return FALSE;
  return TRUE;
}

/* Removes the last item unless it holds. */
static void
try_last (CfTest *test, CfValue report, GStrvBuilder *left_out)
{
  const CfTestItem *item = &g_array_index (test->items, CfTestItem, test->items->len - 1);
  g_autofree char *difference = cf_verdict_judge_item (item, report);
  if (difference == NULL)
    return;

  g_autofree char *sentence =
      g_strdup_printf (_ ("Left out, as a test cannot repeat it: %s"), difference);
  g_strv_builder_add (left_out, sentence);
  g_array_set_size (test->items, test->items->len - 1);
}

static GStrv
add_expectations (CfTest *test, const CfRun *real, const CfRun *rehearsed)
{
  g_autoptr (GStrvBuilder) left_out = g_strv_builder_new ();
  g_auto (CfValue) then = cf_run_report (real);
  g_auto (CfValue) now = cf_run_report (rehearsed);
  CfValue variables = cf_object_get (then, "variables");

  cf_test_add (test, CF_TEST_STATUS, NULL, cf_status_get_name (cf_run_get_status (real)));
  try_last (test, now, left_out);
  add_path (test, cf_object_get (has_same_visits (real, rehearsed) ? now : then, "path"));
  try_last (test, now, left_out);
  for (guint i = 0; i < variables.length; i++)
    {
      g_autofree char *name = cf_value_dup_text (variables.members[i].key);
      add_json (test, CF_TEST_EXPECT, name, variables.members[i].value);
      try_last (test, now, left_out);
    }
  return g_strv_builder_end (left_out);
}

static GStrv
rehearse (CfTest *test, const CfRecording *recording, const CfRun *real, GError **error)
{
  g_autofree char *xml = cf_recording_dup_latest_xml (recording);
  g_autoptr (CfWorkflow) workflow =
      cf_workflow_parse (xml, -1, recording->path, recording->registry, error);
  g_autoptr (CfRehearsal) rehearsal =
      workflow != NULL ? cf_rehearsal_new (test, workflow, error) : NULL;
  if (rehearsal == NULL)
    return NULL;

  const CfRun *rehearsed = cf_rehearsal_run (rehearsal, (CfRehearsalOptions){ .trace = TRUE });
  g_autofree char *unfinished = cf_verdict_judge_end (rehearsal, rehearsed);
  if (unfinished == NULL)
    return add_expectations (test, real, rehearsed);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("A test cannot repeat this run. %s"),
               unfinished);
  return NULL;
}

CfTest *
cf_test_new_from_session (CfSession *session, const char *name, GStrv *left_out, GError **error)
{
  const CfRecording *recording = cf_session_get_recording (session);
  g_autoptr (CfTest) test = cf_test_new (name, recording->environment);
  g_autoptr (GHashTable) visits =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  Capture self = { test, cf_session_get_redactor (session), visits,
                   find_entry (recording, CF_ENTRY_EVENT, CF_EVENT_CANCEL), G_MAXUINT64 };

  g_autoptr (CfRun) real =
      cf_session_replay (session, &(CfObserver){ note_moment, note_task, &self });
  if (real == NULL || cf_run_get_status (real) == CF_STATUS_RUNNING)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                           real == NULL ? _ ("This run is too long to be kept as a test.")
                                        : _ ("Only a run that has ended can be kept as a test."));
      return NULL;
    }
  note_moment (real, &self);

  const CfProgram *program = cf_run_get_program (real);
  add_givens (&self, recording);
  for (const CfOp *op = program->ops; op < program->ops + program->n_ops; op++)
    if (cf_node_type_is_task (op->type))
      add_answers (&self, real, op);

  g_auto (GStrv) sentences = rehearse (test, recording, real, error);
  if (sentences == NULL)
    return NULL;
  if (left_out != NULL)
    *left_out = g_steal_pointer (&sentences);
  return g_steal_pointer (&test);
}

CfTest *
cf_test_new_from_loan (CfLoan *loan, const char *name, GStrv *left_out, GError **error)
{
  g_autoptr (CfSession) session = cf_loan_open (loan, error);
  return session != NULL ? cf_test_new_from_session (session, name, left_out, error) : NULL;
}
