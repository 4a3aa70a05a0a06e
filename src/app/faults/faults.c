#include "app/application.h"
#include "app/window/private.h"

#define NAME_LENGTH 60

gpointer
cf_faults_get (CfWindow *window, const char *widget)
{
  return gtk_builder_get_object (window->faults.widgets, widget);
}

const CfNode *
cf_faults_get_task (CfWindow *window)
{
  const CfNode *node = window->exhibit ? NULL : cf_canvas_get_selected_node (window->canvas);

  return node && node->type && cf_node_type_is_task (node->type) ? node : NULL;
}

char *
cf_faults_dup_name (CfWindow *window, const char *id)
{
  const CfNode *node = cf_workflow_find (cf_editor_get_workflow (window->editor), id);

  return cf_text_clip (node ? cf_node_get_name (node) : id, NAME_LENGTH);
}

void
cf_faults_add_panel (CfWindow *window, const char *name, const char *title, CfResults *panel,
                     void (*draw) (CfWindow *window))
{
  cf_window_add_panel (window, name, title, GTK_WIDGET (panel));
  g_signal_connect_object (panel, "map", G_CALLBACK (draw), window,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (panel, "unmap", G_CALLBACK (draw), window,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

gboolean
cf_faults_may_colour (CfWindow *window, CfResults *panel)
{
  return gtk_widget_get_mapped (GTK_WIDGET (panel)) && !window->run.runner;
}

static void
on_selection_changed (CfWindow *window)
{
  if (!window->editor)
    return;
  cf_marking_update (window);
  cf_trace_update (window);
}

static void
on_runner_changed (CfWindow *window)
{
  if (!window->editor)
    return;
  cf_tests_panel_draw (window);
  cf_explore_draw (window);
}

void
cf_faults_follow_edit (CfWindow *window, CfChange change)
{
  if (change == CF_CHANGE_LAYOUT)
    return;
  if (change & CF_CHANGE_STRUCTURE)
    cf_marking_follow_nodes (window);
  cf_marking_update (window);
  cf_tests_panel_reset (window);
  cf_explore_outdate (window);
}

void
cf_faults_init (CfWindow *window)
{
  GtkWidget *overlay = gtk_widget_get_ancestor (GTK_WIDGET (window->canvas), GTK_TYPE_OVERLAY);

  window->faults.widgets = gtk_builder_new_from_resource (CF_RESOURCE ("faults.ui"));
  gtk_box_append (GTK_BOX (window->inspector), cf_faults_get (window, "footer"));
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), cf_faults_get (window, "reminder"));
  cf_marking_init (window);
  cf_tests_panel_init (window);
  cf_explore_init (window);

  g_signal_connect_object (window->canvas, "selection-changed", G_CALLBACK (on_selection_changed),
                           window, G_CONNECT_SWAPPED);
  g_signal_connect (window, "diagram-changed", G_CALLBACK (on_selection_changed), NULL);
  g_signal_connect (window, "runner-changed", G_CALLBACK (on_runner_changed), NULL);
}

void
cf_faults_clear (CfWindow *window)
{
  CfFaults *faults = &window->faults;

  g_clear_object (&faults->widgets);
  g_clear_pointer (&faults->marks, cf_marks_free);
  g_clear_pointer (&faults->verdicts, g_ptr_array_unref);
  g_clear_pointer (&faults->coverage, cf_test_report_free);
  g_clear_pointer (&faults->exploration, cf_exploration_unref);
  cf_explore_forget_run (window);
}
