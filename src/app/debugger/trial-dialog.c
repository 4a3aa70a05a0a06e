/* Run This Step: a dialog that waits for the trial, and shows what came of it. */
#include "app/application.h"
#include "app/debugger/panels.h"
#include "app/debugger/table-view.h"
#include "app/secrets/keeper.h"
#include "app/widgets/lists.h"
#include "app/widgets/value-tree.h"
#include "app/window/private.h"
#include "debug/trial/trial.h"

typedef struct
{
  CfWindow *window;
  char *id;
  GCancellable *cancellable; /* once it has begun */
  GtkWindow *dialog;
  GtkImage *icon;
  GtkLabel *verdict;
  GtkLabel *basis;
  GtkStack *pages;
  GtkWidget *switcher;
} Dialog;

static void
show_verdict (Dialog *self, CfTone tone, const char *text)
{
  g_autofree char *clipped = cf_text_clip (text, 3 * CF_LINE_LENGTH);

  cf_image_set_tone (self->icon, tone);
  cf_label_show (self->verdict, clipped);
  gtk_widget_show (GTK_WIDGET (self->icon));
  gtk_stack_remove (self->pages, gtk_stack_get_child_by_name (self->pages, "waiting"));
}

static GtkWidget *
build_tree (const Dialog *self, CfValue outcome)
{
  static const char *const parts[][2] = {
    { "error", N_ ("Error") },     { "output", N_ ("Output") },
    { "exit", N_ ("Exit taken") }, { "variables", N_ ("Variables") },
    { "log", N_ ("Log") },         { "settings", N_ ("Settings as evaluated") },
  };
  CfValueTree *tree = cf_value_tree_new (_ ("Result Tree"), _ ("It ran, and gave no output."));
  CfOutline *root = cf_outline_new (NULL);
  g_autofree char *output = g_strconcat ("$output.", self->id, NULL);
  const char *paths[G_N_ELEMENTS (parts)] = { "$error", output, NULL, "$var" };

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      cf_outline_add (root, _ (parts[i][1]), paths[i],
                      cf_value_ref (cf_object_get (outcome, parts[i][0])));
      if (!g_str_equal (parts[i][0], "settings"))
        cf_value_tree_open (tree, _ (parts[i][1]));
    }
  cf_value_tree_show (tree, root, NULL);
  return GTK_WIDGET (tree);
}

static void
show_outcome (Dialog *self, CfValue outcome)
{
  CfValue failure = cf_object_get (outcome, "error");
  gboolean failed = failure.type != CF_VALUE_UNDEFINED;
  g_autofree char *message = cf_value_dup_text (cf_object_get (failure, "message"));
  g_autoptr (CfTable) table = cf_table_new (cf_object_get (outcome, "output"));

  show_verdict (self, failed ? CF_TONE_ERROR : CF_TONE_SUCCESS,
                failed ? message : _ ("The step succeeded"));
  if (table)
    gtk_stack_add_titled (self->pages, cf_table_view_new (table), NULL, _ ("Table"));
  gtk_stack_add_titled (self->pages, build_tree (self, outcome), NULL, _ ("Tree"));
  gtk_widget_set_visible (self->switcher, table != NULL);
}

static void
on_tried (GObject *source, GAsyncResult *result, gpointer self)
{
  g_autoptr (GError) error = NULL;
  g_auto (CfValue) outcome = cf_trial_finish (result, &error);

  /* The dialog is gone. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  if (!error)
    {
      show_outcome (self, outcome);
      return;
    }
  show_verdict (self, CF_TONE_WARNING, _ ("The step was not run"));
  cf_label_show (((Dialog *) self)->basis, error->message);
}

/* Not before a password that was just typed has reached the keyring. */
static void
begin (GObject *dialog)
{
  static const char *const bases[] = {
    [CF_BASIS_SAMPLE] = N_ ("On the run input and the declared variables"),
    [CF_BASIS_VISIT] = N_ ("On the values that it had in the last run"),
    [CF_BASIS_RUN] = N_ ("On the latest values of the last run, which did not get to it"),
  };
  Dialog *self = g_object_get_data (dialog, "trial");
  if (self->cancellable)
    return;

  CfSecretKeeper *keeper = cf_secret_keeper_get (self->window->editor);
  const CfWorkflow *workflow = cf_editor_get_workflow (self->window->editor);
  const CfNode *node = cf_workflow_find (workflow, self->id);
  /* A run with a diagram of its own may be of another workflow, or of someone else's making. */
  CfRunner *runner = self->window->run.origin ? NULL : self->window->run.runner;
  CfRun *view = runner ? cf_runner_get_view (runner) : NULL;
  if (!node || cf_secret_keeper_is_busy (keeper))
    return;

  self->cancellable = g_cancellable_new ();
  CfTrialBasis basis =
      cf_trial_async (workflow, node, cf_secret_keeper_get_environment (keeper),
                      view ? cf_runner_get_session (runner) : NULL,
                      view ? cf_run_get_moment (view) : 0, self->cancellable, on_tried, self);
  cf_label_show (self->basis, _ (bases[basis]));
}

static void
cancel (Dialog *self)
{
  if (!self->cancellable)
    self->cancellable = g_cancellable_new ();
  g_cancellable_cancel (self->cancellable);
}

static void
free_dialog (gpointer data)
{
  Dialog *self = data;

  g_clear_object (&self->cancellable);
  g_free (self->id);
  g_free (self);
}

static void
open_dialog (CfWindow *window, const CfNode *node)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (CF_RESOURCE ("trial-dialog.ui"));
  g_autofree char *name = cf_text_clip (cf_node_get_name (node), CF_LINE_LENGTH);
  CfSecretKeeper *keeper = cf_secret_keeper_get (window->editor);
  Dialog *self = g_new (Dialog, 1);

  *self = (Dialog){ window,
                    g_strdup (node->id),
                    NULL,
                    GTK_WINDOW (gtk_builder_get_object (builder, "dialog")),
                    GTK_IMAGE (gtk_builder_get_object (builder, "icon")),
                    GTK_LABEL (gtk_builder_get_object (builder, "verdict")),
                    GTK_LABEL (gtk_builder_get_object (builder, "basis")),
                    GTK_STACK (gtk_builder_get_object (builder, "pages")),
                    GTK_WIDGET (gtk_builder_get_object (builder, "switcher")) };
  g_object_set_data_full (G_OBJECT (self->dialog), "trial", self, free_dialog);
  adw_window_title_set_subtitle (ADW_WINDOW_TITLE (gtk_builder_get_object (builder, "title")),
                                 name);
  g_signal_connect_swapped (self->dialog, "unrealize", G_CALLBACK (cancel), self);
  g_signal_connect_object (keeper, "failed", G_CALLBACK (gtk_window_close), self->dialog,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (keeper, "settled", G_CALLBACK (begin), self->dialog, G_CONNECT_SWAPPED);
  gtk_window_set_transient_for (self->dialog, GTK_WINDOW (window));
  gtk_window_present (self->dialog);
  cf_secret_keeper_commit (keeper);
  begin (G_OBJECT (self->dialog));
}

static void
run_step_again (gpointer window)
{
  g_action_group_activate_action (window, "run-step", g_object_get_data (window, "step-to-run"));
}

static gboolean
may_run (CfWindow *window, GVariant *id)
{
  g_object_set_data_full (G_OBJECT (window), "step-to-run", g_variant_ref (id),
                          (GDestroyNotify) g_variant_unref);
  return cf_window_may_run (window, run_step_again, window);
}

static void
run_step_activated (GSimpleAction *action, GVariant *id, gpointer data)
{
  CfWindow *window = data;
  const CfNode *node =
      cf_workflow_find (cf_editor_get_workflow (window->editor), g_variant_get_string (id, NULL));

  if (window->run.runner && !cf_runner_get_view (window->run.runner))
    cf_window_notify (window, _ ("Pause the run first, or wait for it to end"));
  else if (node && cf_trial_suits (node) && may_run (window, id))
    open_dialog (window, node);
}

void
cf_trial_dialog_init (CfWindow *window)
{
  static const GActionEntry actions[] = { { "run-step", run_step_activated, "s" } };

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
}
