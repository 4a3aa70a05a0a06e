/* “Make This Fail” and “Use This Output”. Marks belong to the window, and none is saved. */
#include "app/debugger/output-dialog.h"
#include "app/widgets/question.h"
#include "app/window/private.h"
#include "value/json.h"

#define MAX_NAMED 5
#define INDENT 2

static char *
describe (const CfTestItem *mark)
{
  if (mark->kind == CF_TEST_OUTPUT)
    return g_strdup (_ ("In Debug, it gives your output"));
  /* Translators: %s is a type of error, such as TimeoutException */
  return g_strdup_printf (_ ("In Debug, it fails with %s"), mark->type);
}

static void
copy_mark (CfMarks *marks, const char *id, const CfTestItem *mark)
{
  if (!mark)
    cf_marks_remove (marks, id);
  else if (mark->kind == CF_TEST_OUTPUT)
    cf_marks_set_output (marks, id, mark->text, NULL);
  else
    cf_marks_set_failure (marks, id, mark->type);
}

static void
list_types (GMenu *menu, const CfNode *task)
{
  g_autoptr (GPtrArray) types = task ? cf_marks_list_failure_types (task->type) : NULL;

  g_menu_remove_all (menu);
  for (guint i = 0; types && i < types->len; i++)
    {
      g_autofree char *action = g_strconcat ("win.make-fail::", types->pdata[i], NULL);
      g_menu_append (menu, types->pdata[i], action);
    }
}

void
cf_marking_update (CfWindow *window)
{
  const CfNode *task = cf_faults_get_task (window);
  const CfTestItem *mark = task ? cf_marks_get (window->faults.marks, task->id) : NULL;
  guint count = cf_marks_count (window->faults.marks);
  g_autofree char *description = mark ? describe (mark) : NULL;
  g_autofree char *reminder = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u task is marked", "%u tasks are marked", count), count);

  cf_window_enable (window, "make-fail", task != NULL);
  cf_window_enable (window, "use-output", task != NULL);
  cf_window_enable (window, "clear-mark", mark != NULL);
  cf_window_enable (window, "clear-marks", count > 0);
  list_types (cf_faults_get (window, "types"), task);

  cf_label_show (cf_faults_get (window, "mark_label"), description);
  gtk_widget_set_visible (cf_faults_get (window, "mark"), mark != NULL);
  gtk_label_set_text (cf_faults_get (window, "reminder_label"), reminder);
  gtk_widget_set_visible (cf_faults_get (window, "reminder"), count > 0 && !window->exhibit);
}

static void
draw (CfWindow *window)
{
  g_auto (GStrv) ids = cf_marks_list (window->faults.marks);
  CfDecor *decor = cf_decor_new ();

  for (char **id = ids; *id; id++)
    if (cf_marks_get (window->faults.marks, *id)->kind == CF_TEST_OUTPUT)
      cf_decor_set_tag (decor, *id, _ ("Given output"), CF_COLOR_DATA);
    else
      cf_decor_set_tag (decor, *id, _ ("Made to fail"), CF_COLOR_ERROR);
  cf_canvas_set_decor (window->canvas, "debug-marks", decor);
  cf_marking_update (window);
}

/* While a run is paused its marks are this thread's to change. It knows no newer id, though. */
static void
tell_run (CfWindow *window, const char *id)
{
  CfFaults *faults = &window->faults;

  if (!window->run.active)
    return;
  if (window->run.debugging && !window->run.origin && cf_window_is_paused (window)
      && !faults->restructured)
    copy_mark (faults->run_marks, id, cf_marks_get (faults->marks, id));
  else
    cf_window_notify (window, _ ("This counts from the next Debug, not in the run at work"));
}

static void
settle (CfWindow *window, const CfNode *task)
{
  tell_run (window, task->id);
  cf_explore_outdate (window);
  draw (window);
}

static void
set_output (CfWindow *window, const char *id, const char *json)
{
  const CfNode *task = cf_workflow_find (cf_editor_get_workflow (window->editor), id);

  if (task && cf_marks_set_output (window->faults.marks, id, json, NULL))
    settle (window, task);
}

void
cf_marking_follow_nodes (CfWindow *window)
{
  CfMarks *marks = window->faults.marks;
  g_auto (GStrv) ids = cf_marks_list (marks);

  window->faults.restructured = TRUE;
  for (char **id = ids; *id; id++)
    {
      const CfNode *node = cf_workflow_find (cf_editor_get_workflow (window->editor), *id);
      const char *new_id = node ? NULL : cf_editor_get_new_id (window->editor, *id);

      if (new_id)
        copy_mark (marks, new_id, cf_marks_get (marks, *id));
      if (!node || !node->type || !cf_node_type_is_task (node->type))
        cf_marks_remove (marks, *id);
    }
  draw (window);
}

static void
fail_activated (GSimpleAction *action, GVariant *type, gpointer data)
{
  CfWindow *window = data;
  const CfNode *task = cf_faults_get_task (window);

  cf_marks_set_failure (window->faults.marks, task->id, g_variant_get_string (type, NULL));
  settle (window, task);
}

static char *
print_last_output (CfWindow *window, const CfNode *task)
{
  g_auto (CfValue) visit =
      window->run.runner ? cf_runner_inspect (window->run.runner, task->id) : CF_UNDEFINED;
  CfValue output = cf_object_get (visit, "output");
  const CfTest *cleared = window->run.runner ? NULL : window->faults.last_run;

  for (guint i = cleared ? cleared->items->len : 0; i-- > 0;)
    {
      const CfTestItem *item = &g_array_index (cleared->items, CfTestItem, i);

      if (item->kind == CF_TEST_OUTPUT && *item->text && g_str_equal (item->name, task->id))
        return g_strdup (item->text);
    }
  return output.type == CF_VALUE_UNDEFINED ? NULL : cf_json_print (output, INDENT);
}

static void
output_activated (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CfWindow *window = data;
  const CfNode *task = cf_faults_get_task (window);
  const CfTestItem *mark = cf_marks_get (window->faults.marks, task->id);
  const char *text = mark && mark->kind == CF_TEST_OUTPUT ? mark->text : "";
  g_autofree char *last = print_last_output (window, task);
  g_autofree char *name = cf_faults_dup_name (window, task->id);
  g_autofree char *body =
      g_strdup_printf (_ ("In Debug, “%s” does no work and gives this JSON."), name);

  cf_output_dialog_show (window, (CfOutputQuestion){ _ ("Use This Output"), body, _ ("_Use"), text,
                                                     last, task->id, set_output });
}

static void
clear_activated (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CfWindow *window = data;
  const CfNode *task = cf_faults_get_task (window);

  cf_marks_remove (window->faults.marks, task->id);
  settle (window, task);
}

static void
clear_all_activated (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CfWindow *window = data;
  g_auto (GStrv) ids = cf_marks_list (window->faults.marks);

  for (char **id = ids; *id; id++)
    {
      cf_marks_remove (window->faults.marks, *id);
      tell_run (window, *id);
    }
  cf_explore_outdate (window);
  draw (window);
}

static void
on_answered (CfWindow *window, const char *response)
{
  if (!g_str_equal (response, "close"))
    cf_window_begin_run (window, g_str_equal (response, "debug"));
}

static gboolean
on_run_requested (CfWindow *window, gboolean debugging)
{
  g_auto (GStrv) ids = cf_marks_list (window->faults.marks);
  guint count = g_strv_length (ids);
  if (debugging || count == 0)
    return FALSE;

  g_autoptr (GString) body = g_string_new (
      g_dngettext (GETTEXT_PACKAGE, "Only Debug honours marks. Run does this task for real:",
                   "Only Debug honours marks. Run does these tasks for real:", count));
  g_string_append_c (body, '\n');
  for (guint i = 0; i < MIN (count, MAX_NAMED); i++)
    {
      g_autofree char *name = cf_faults_dup_name (window, ids[i]);
      g_string_append_printf (body, "\n%s", name);
    }
  if (count > MAX_NAMED)
    g_string_append (body, "\n…");

  AdwMessageDialog *dialog = cf_question_new_with_cancel (window, _ ("Ignore the Marks?"),
                                                          body->str, G_CALLBACK (on_answered));
  adw_message_dialog_add_responses (dialog, "run", _ ("_Run for Real"), "debug", _ ("_Debug"),
                                    NULL);
  adw_message_dialog_set_response_appearance (dialog, "run", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "debug");
  gtk_window_present (GTK_WINDOW (dialog));
  return TRUE;
}

static void
on_run_preparing (CfWindow *window, CfRunnerOptions *options, gboolean debugging)
{
  window->faults.restructured = FALSE;
  window->faults.run_marks = debugging ? cf_marks_copy (window->faults.marks) : NULL;
  if (!debugging)
    return;
  options->substitute = cf_marks_substitute;
  options->substitute_data = window->faults.run_marks;
  options->free_substitute_data = (GDestroyNotify) cf_marks_free;
}

void
cf_marking_init (CfWindow *window)
{
  static const GActionEntry actions[] = {
    { "make-fail", fail_activated, "s" },
    { "use-output", output_activated },
    { "clear-mark", clear_activated },
    { "clear-marks", clear_all_activated },
  };
  GMenu *menu = cf_canvas_get_card_menu (window->canvas);

  window->faults.marks = cf_marks_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  g_menu_append_section (menu, _ ("Make This Fail With"), cf_faults_get (window, "types"));
  g_menu_append_section (menu, NULL, cf_faults_get (window, "task_menu"));
  g_signal_connect (window, "run-requested", G_CALLBACK (on_run_requested), NULL);
  g_signal_connect (window, "run-preparing", G_CALLBACK (on_run_preparing), NULL);
}
