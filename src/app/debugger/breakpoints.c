/* Where a debugged run pauses. All of it belongs to the window, and none is saved. */
#include "app/window/private.h"

#include "app/application.h"
#include "app/widgets/text.h"

static CfStepper *
get_stepper (CfWindow *window)
{
  return window->run.debugging ? cf_runner_get_stepper (window->run.runner) : NULL;
}

static GHashTable *
new_table (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                (GDestroyNotify) cf_breakpoint_free);
}

/* The breakpoints of the sub-workflow on show, or else the document's. */
static GHashTable *
get_table (CfWindow *window)
{
  const CfControls *self = &window->controls;

  if (!self->call_path)
    return self->breakpoints;
  if (!g_hash_table_contains (self->inner_breakpoints, self->call_path))
    g_hash_table_insert (self->inner_breakpoints, g_strdup (self->call_path), new_table ());
  return g_hash_table_lookup (self->inner_breakpoints, self->call_path);
}

static gboolean
has_some (gpointer path, gpointer table, gpointer data)
{
  return g_hash_table_size (table) > 0;
}

static CfDecor *
decorate (GHashTable *table)
{
  CfDecor *decor = cf_decor_new ();
  GHashTableIter iter;
  const char *id;
  const CfBreakpoint *point;

  g_hash_table_iter_init (&iter, table);
  while (g_hash_table_iter_next (&iter, (gpointer *) &id, (gpointer *) &point))
    cf_decor_set_dot (decor, id,
                      point->condition || point->hits > 1 ? CF_DOT_CONDITIONAL : CF_DOT_PLAIN);
  return decor;
}

static void
draw (CfWindow *window)
{
  const CfControls *self = &window->controls;

  cf_canvas_set_decor (window->canvas, "breakpoints", decorate (self->breakpoints));
  cf_canvas_set_decor (window->canvas, "run-breakpoints",
                       self->call_path ? decorate (get_table (window)) : NULL);
  cf_window_enable (window, "clear-breakpoints",
                    g_hash_table_size (self->breakpoints) > 0
                        || g_hash_table_find (self->inner_breakpoints, has_some, NULL));
}

void
cf_breakpoints_follow_view (CfWindow *window)
{
  CfControls *self = &window->controls;
  CfPosition position = cf_controls_get_position (window);
  g_autofree char *path = window->run.origin ? NULL : cf_position_dup_call_path (&position);

  /* A call stays on show while a step is taken inside it. */
  if ((self->in_call && !position.op) || g_strcmp0 (path, self->call_path) == 0)
    return;
  g_free (self->call_path);
  self->call_path = g_steal_pointer (&path);
  cf_canvas_allow_dots (window->canvas, self->call_path != NULL);
  draw (window);
}

/* Takes `point`; NULL removes it. */
static void
set (CfWindow *window, const char *id, CfBreakpoint *point)
{
  if (get_stepper (window))
    cf_stepper_set_breakpoint (get_stepper (window), window->controls.call_path, id, point);
  if (point)
    g_hash_table_insert (get_table (window), g_strdup (id), point);
  else
    g_hash_table_remove (get_table (window), id);
  draw (window);
}

static void
toggle (CfWindow *window, const char *id)
{
  set (window, id,
       g_hash_table_contains (get_table (window), id) ? NULL : g_new0 (CfBreakpoint, 1));
}

/* Gives the run the breakpoints of every sub-workflow, or takes them from it. */
static void
arm_inner (CfWindow *window, gboolean armed)
{
  GHashTableIter files;
  GHashTableIter points;
  gpointer path;
  gpointer table;
  gpointer id;
  gpointer point;

  g_hash_table_iter_init (&files, window->controls.inner_breakpoints);
  while (get_stepper (window) && g_hash_table_iter_next (&files, &path, &table))
    for (g_hash_table_iter_init (&points, table); g_hash_table_iter_next (&points, &id, &point);)
      cf_stepper_set_breakpoint (get_stepper (window), path, id, armed ? point : NULL);
}

/* The selected node, or else the one at which the run stands. */
static char *
choose_node (CfWindow *window)
{
  const CfNode *node = cf_canvas_get_selected_node (window->canvas);
  CfPosition position = cf_controls_get_position (window);
  g_autofree char *here = position.op ? cf_value_dup_text (position.op->id) : NULL;

  if (!node && here)
    node = cf_workflow_find (cf_editor_get_workflow (cf_window_get_shown_editor (window)), here);
  if (!node)
    cf_window_notify (window, _ ("Select one node for the breakpoint"));
  return node ? g_strdup (node->id) : NULL;
}

static void
toggle_activated (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autofree char *id = choose_node (window);

  if (id)
    toggle (window, id);
}

static void
apply_form (GtkBuilder *form)
{
  GtkWidget *popover = GTK_WIDGET (gtk_builder_get_object (form, "popover"));
  GtkSpinButton *hits = GTK_SPIN_BUTTON (gtk_builder_get_object (form, "hits"));
  g_autofree char *condition = g_strstrip (
      g_strdup (gtk_editable_get_text (GTK_EDITABLE (gtk_builder_get_object (form, "condition")))));
  g_autoptr (GError) error = NULL;
  g_autoptr (CfTemplate) parsed =
      *condition ? cf_template_parse (condition, CF_TEMPLATE_EXPRESSION, &error) : NULL;

  if (error)
    {
      g_autofree char *fault = g_strdup_printf (_ ("In %s"), error->message);
      cf_label_show (GTK_LABEL (gtk_builder_get_object (form, "fault")), fault);
      return;
    }

  CfBreakpoint *point = g_new (CfBreakpoint, 1);
  gtk_spin_button_update (hits);
  *point = (CfBreakpoint){ parsed ? g_steal_pointer (&condition) : NULL,
                           gtk_spin_button_get_value_as_int (hits) };
  set (CF_WINDOW (gtk_widget_get_root (popover)), g_object_get_data (G_OBJECT (form), "id"), point);
  gtk_popover_popdown (GTK_POPOVER (popover));
}

static void
edit_activated (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CfWindow *window = data;
  char *id = choose_node (window);
  if (!id)
    return;

  const CfBreakpoint *point = g_hash_table_lookup (get_table (window), id);
  GtkBuilder *form = gtk_builder_new_from_resource (CF_RESOURCE ("breakpoint.ui"));
  GObject *condition = gtk_builder_get_object (form, "condition");
  GtkSpinButton *hits = GTK_SPIN_BUTTON (gtk_builder_get_object (form, "hits"));

  g_object_set_data_full (G_OBJECT (form), "id", id, g_free);
  g_object_set (condition, "text", point && point->condition ? point->condition : "", NULL);
  gtk_spin_button_set_value (hits, point ? point->hits : 1);
  g_signal_connect_object (condition, "activate", G_CALLBACK (apply_form), form, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_editable_get_delegate (GTK_EDITABLE (hits)), "activate",
                           G_CALLBACK (apply_form), form, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_builder_get_object (form, "apply"), "clicked",
                           G_CALLBACK (apply_form), form, G_CONNECT_SWAPPED);
  cf_canvas_pop_up (window->canvas, GTK_POPOVER (gtk_builder_get_object (form, "popover")), id);
  g_object_set_data_full (G_OBJECT (window->controls.widgets), "breakpoint", form, g_object_unref);
}

static void
remove_breakpoints (CfWindow *window, gboolean all)
{
  GHashTableIter iter;
  char *id;
  CfBreakpoint *point;
  CfBreakpoint *moved = NULL;
  const char *new_id = NULL;

  g_hash_table_iter_init (&iter, window->controls.breakpoints);
  while (g_hash_table_iter_next (&iter, (gpointer *) &id, (gpointer *) &point))
    {
      if (!all && cf_workflow_find (cf_editor_get_workflow (window->editor), id))
        continue;
      if (get_stepper (window))
        cf_stepper_set_breakpoint (get_stepper (window), NULL, id, NULL);
      if (all || !cf_editor_get_new_id (window->editor, id))
        {
          g_hash_table_iter_remove (&iter);
          continue;
        }
      new_id = cf_editor_get_new_id (window->editor, id);
      moved = point;
      g_hash_table_iter_steal (&iter);
      g_free (id);
    }
  if (moved)
    set (window, new_id, moved);
  draw (window);
}

static void
clear_activated (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  arm_inner (window, FALSE);
  g_hash_table_remove_all (CF_WINDOW (window)->controls.inner_breakpoints);
  remove_breakpoints (window, TRUE);
}

void
cf_breakpoints_follow_edit (CfWindow *window)
{
  remove_breakpoints (window, FALSE);
}

static void
apply_error_mode (CfWindow *window)
{
  g_autoptr (GVariant) mode = g_action_group_get_action_state (G_ACTION_GROUP (window), "pause-on");
  const char *name = g_variant_get_string (mode, NULL);
  CfErrorMode pausing = g_str_equal (name, "any") ? CF_ERRORS_PAUSE : CF_ERRORS_PAUSE_IF_UNHANDLED;

  if (get_stepper (window))
    cf_stepper_set_error_mode (get_stepper (window),
                               g_str_equal (name, "none") ? CF_ERRORS_PASS : pausing);
}

static void
arm_one (gpointer id, gpointer point, gpointer stepper)
{
  cf_stepper_set_breakpoint (stepper, NULL, id, point);
}

void
cf_breakpoints_arm (CfWindow *window)
{
  if (get_stepper (window))
    g_hash_table_foreach (window->controls.breakpoints, arm_one, get_stepper (window));
  arm_inner (window, TRUE);
  apply_error_mode (window);
}

void
cf_breakpoints_init (CfWindow *window)
{
  static const GActionEntry actions[] = {
    { "toggle-breakpoint", toggle_activated },
    { "edit-breakpoint", edit_activated },
    { "clear-breakpoints", clear_activated },
    { "pause-on", NULL, "s", "'unhandled'" },
  };

  window->controls.breakpoints = new_table ();
  window->controls.inner_breakpoints =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_hash_table_unref);
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  g_signal_connect (window, "action-state-changed::pause-on", G_CALLBACK (apply_error_mode), NULL);
  g_signal_connect_object (window->canvas, "dot-clicked", G_CALLBACK (toggle), window,
                           G_CONNECT_SWAPPED);
}
