/* The Details panel: its pages, and the choice of a branch. */
#include "app/debugger/panels.h"

#include "app/debugger/pages.h"
#include "app/window/private.h"
#include "debug/views/scopes.h"

#define PANEL "debug"
#define HEIGHT 170

static const struct
{
  const char *title;
  CfPage *(*create) (void);
} kinds[] = {
  { N_ ("Variables"), cf_variables_page_new }, { N_ ("Data"), cf_data_page_new },
  { N_ ("Watch"), cf_watch_page_new },         { N_ ("Scopes"), cf_scopes_page_new },
  { N_ ("Errors"), cf_errors_page_new },       { N_ ("Passes"), cf_passes_page_new },
};

typedef struct
{
  CfWindow *window;
  GtkWidget *panel;
  GtkStack *stack;
  GtkDropDown *branches;
  CfPage *pages[G_N_ELEMENTS (kinds)];
  CfSight sight;
  gboolean listing; /* the branches are being set, not chosen */
  gboolean opened;  /* by itself, for this run */
} Panels;

static Panels *
get_panels (gpointer panel)
{
  return g_object_get_data (panel, "panels");
}

static void
show_page (GtkWidget *panel)
{
  Panels *self = get_panels (panel);
  GtkWidget *page = gtk_stack_get_visible_child (self->stack);

  if (!gtk_widget_get_mapped (panel) || (self->sight.runner && !self->sight.run))
    return;
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (self->pages[i]->widget == page)
      self->pages[i]->show (self->pages[i]);
}

static void
list_branches (Panels *self)
{
  g_autoptr (GPtrArray) branches = self->sight.run ? cf_run_list_branches (self->sight.run) : NULL;
  gboolean has_choice = branches && branches->len > 1;
  guint current = 0;

  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->branches)), has_choice);
  if (!has_choice)
    return;

  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  for (guint i = 0; i < branches->len; i++)
    gtk_string_list_take (names, cf_branch_describe (branches->pdata[i]));
  g_ptr_array_find (branches, self->sight.step, &current);
  self->listing = TRUE;
  gtk_drop_down_set_model (self->branches, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->branches, current);
  self->listing = FALSE;
}

static void
on_branch_chosen (GtkWidget *panel)
{
  Panels *self = get_panels (panel);
  if (self->listing || !self->sight.run)
    return;

  g_autoptr (GPtrArray) branches = cf_run_list_branches (self->sight.run);
  guint chosen = gtk_drop_down_get_selected (self->branches);
  if (chosen < branches->len)
    self->sight.step = branches->pdata[chosen];
  show_page (panel);
}

static void
on_leaving (GtkWidget *panel)
{
  Panels *self = get_panels (panel);

  self->sight = (CfSight){ self->sight.runner };
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (self->pages[i]->tree)
      cf_value_tree_drop (self->pages[i]->tree);
  gtk_widget_add_css_class (GTK_WIDGET (self->stack), "stale");
}

static void
look (GtkWidget *panel)
{
  Panels *self = get_panels (panel);
  CfRunner *runner = self->sight.runner;
  CfRun *run = runner ? cf_runner_get_view (runner) : NULL;

  self->sight = (CfSight){ runner, run, run ? cf_run_get_current (run) : NULL };
  cf_widget_set_style (self->stack, "stale", runner && !run);
  list_branches (self);
  show_page (panel);
}

static void
on_moved (GtkWidget *panel)
{
  Panels *self = get_panels (panel);

  look (panel);
  if (self->opened || cf_runner_get_state (self->sight.runner) != CF_RUNNER_PAUSED)
    return;
  self->opened = TRUE;
  if (!gtk_widget_get_visible (GTK_WIDGET (self->window->panels)))
    cf_window_show_panel (self->window, PANEL);
}

static void
on_runner_changed (GtkWidget *panel)
{
  Panels *self = get_panels (panel);
  CfRunner *runner = self->window->run.runner;

  on_leaving (panel);
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (self->pages[i]->forget)
      self->pages[i]->forget (self->pages[i]);
  if (self->sight.runner)
    g_signal_handlers_disconnect_by_data (self->sight.runner, panel);
  g_set_object (&self->sight.runner, runner);
  self->opened = FALSE;
  if (runner)
    {
      g_signal_connect_object (runner, "leaving", G_CALLBACK (on_leaving), panel,
                               G_CONNECT_SWAPPED);
      g_signal_connect_object (runner, "moved", G_CALLBACK (on_moved), panel, G_CONNECT_SWAPPED);
      gtk_widget_show (panel);
    }
  look (panel);
}

static void
show_variables_activated (GtkWidget *panel)
{
  Panels *self = get_panels (panel);

  gtk_widget_show (panel);
  cf_window_show_panel (self->window, PANEL);
  gtk_stack_set_visible_child (self->stack, self->pages[0]->widget);
  cf_value_tree_focus (self->pages[0]->tree);
}

static void
free_panels (gpointer data)
{
  g_clear_object (&((Panels *) data)->sight.runner);
  g_free (data);
}

static GtkWidget *
build_branch_bar (Panels *self)
{
  GtkWidget *bar = g_object_new (GTK_TYPE_BOX, "spacing", 8, "visible", FALSE, "css-classes",
                                 (const char *[]){ "bar", NULL }, NULL);

  self->branches = cf_page_new_choice (_ ("Branch"));
  gtk_widget_set_margin_start (cf_cell_add (GTK_BOX (bar), _ ("Branch"), "dim-label", -1), 8);
  gtk_box_append (GTK_BOX (bar), GTK_WIDGET (self->branches));
  g_signal_connect_object (self->branches, "notify::selected", G_CALLBACK (on_branch_chosen),
                           self->panel, G_CONNECT_SWAPPED);
  return bar;
}

void
cf_panels_init (CfWindow *window)
{
  Panels *self = g_new0 (Panels, 1);
  GtkWidget *panel = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "visible",
                                   FALSE, "height-request", HEIGHT, NULL);
  g_autoptr (GSimpleAction) action = g_simple_action_new ("show-variables", NULL);

  *self = (Panels){ window, panel, GTK_STACK (gtk_stack_new ()) };
  g_object_set_data_full (G_OBJECT (panel), "panels", self, free_panels);
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      self->pages[i] = kinds[i].create ();
      self->pages[i]->sight = &self->sight;
      gtk_stack_add_titled (self->stack, self->pages[i]->widget, NULL, _ (kinds[i].title));
    }

  GtkWidget *tabs =
      g_object_new (GTK_TYPE_STACK_SWITCHER, "stack", self->stack, "halign", GTK_ALIGN_START, NULL);
  gtk_widget_remove_css_class (tabs, "linked");
  gtk_widget_add_css_class (panel, "debug-panel");
  cf_widget_set_label (tabs, _ ("Debug Pages"));
  cf_widget_set_label (panel, _ ("Debug Panel"));
  gtk_box_append (GTK_BOX (panel),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", tabs, "hscrollbar-policy",
                                GTK_POLICY_EXTERNAL, "vscrollbar-policy", GTK_POLICY_NEVER, NULL));
  gtk_box_append (GTK_BOX (panel), build_branch_bar (self));
  gtk_box_append (GTK_BOX (panel), GTK_WIDGET (self->stack));

  g_signal_connect (panel, "map", G_CALLBACK (show_page), NULL);
  g_signal_connect_object (self->stack, "notify::visible-child", G_CALLBACK (show_page), panel,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (window, "runner-changed", G_CALLBACK (on_runner_changed), panel,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (action, "activate", G_CALLBACK (show_variables_activated), panel,
                           G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (action));
  cf_window_add_panel (window, PANEL, _ ("Details"), panel);
  cf_run_log_init (window);
  cf_trial_dialog_init (window);
}
