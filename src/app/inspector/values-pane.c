#include "app/inspector/values-pane.h"

#include "app/secrets/keeper.h"
#include "app/widgets/value-tree.h"

#define MAX_HEIGHT 210

struct _CfValuesPane
{
  GtkBox parent_instance;

  GtkViewport *settings;
  GtkExpander *fold;
  GtkLabel *basis;
  CfValueTree *tree;

  CfEditor *editor;
  CfForm *form;       /* weak */
  CfCodeView *target; /* weak */
  CfRunner *runner;
  CfGlimpse *glimpse; /* made when first asked for */
  gboolean listed;
  guint idle;
};

G_DEFINE_FINAL_TYPE (CfValuesPane, cf_values_pane, GTK_TYPE_BOX)

const CfWorkflow *
cf_values_pane_get_workflow (CfValuesPane *self)
{
  return cf_editor_get_workflow (self->editor);
}

CfGlimpse *
cf_values_pane_get_glimpse (CfValuesPane *self)
{
  CfRun *view = self->runner && cf_runner_get_state (self->runner) != CF_RUNNER_DRIVING
                    ? cf_runner_get_view (self->runner)
                    : NULL;

  if (!self->glimpse)
    self->glimpse = cf_glimpse_new (
        cf_values_pane_get_workflow (self), self->form ? cf_form_get_id (self->form) : NULL,
        cf_secret_keeper_get_environment (cf_secret_keeper_get (self->editor)),
        view ? cf_runner_get_session (self->runner) : NULL, view ? cf_run_get_moment (view) : 0);
  return self->glimpse;
}

static void
list_values (CfValuesPane *self)
{
  static const CfRowAction insertion = {
    N_ ("Insert"), "list-add-symbolic", { GDK_KEY_Return, GDK_KEY_KP_Enter }, .takes_paths = TRUE
  };
  static const char *const bases[] = {
    [CF_BASIS_SAMPLE] = N_ ("Before a run"),
    [CF_BASIS_VISIT] = N_ ("Last run, at this node"),
    [CF_BASIS_RUN] = N_ ("Last run, where it stopped"),
  };

  if (self->listed || !gtk_widget_get_visible (GTK_WIDGET (self)))
    return;

  CfGlimpse *glimpse = cf_values_pane_get_glimpse (self);
  self->listed = TRUE;
  cf_label_show (self->basis, _ (bases[glimpse->basis]));
  cf_value_tree_show (self->tree, cf_glimpse_outline (glimpse, cf_values_pane_get_workflow (self)),
                      &insertion);
}

static void
on_idle (gpointer self)
{
  CF_VALUES_PANE (self)->idle = 0;
  list_values (self);
}

static void
forget (CfValuesPane *self)
{
  cf_value_tree_drop (self->tree);
  g_clear_pointer (&self->glimpse, cf_glimpse_free);
  self->listed = FALSE;
  if (!self->idle)
    self->idle = g_idle_add_once (on_idle, self);
  g_signal_emit_by_name (self, "changed");
}

/* Typing in a node's settings changes nothing that comes before it. */
static void
on_edited (CfValuesPane *self, CfChange change)
{
  if (change != CF_CHANGE_LAYOUT
      && !(self->form && cf_form_is_writing (self->form) && cf_form_get_id (self->form)))
    forget (self);
}

void
cf_values_pane_set_form (CfValuesPane *self, CfEditor *editor, CfForm *form)
{
  if (self->editor)
    {
      g_signal_handlers_disconnect_by_data (self->editor, self);
      g_signal_handlers_disconnect_by_data (cf_secret_keeper_get (self->editor), self);
    }
  g_set_object (&self->editor, editor);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (cf_secret_keeper_get (editor), "changed", G_CALLBACK (forget), self,
                           G_CONNECT_SWAPPED);
  g_set_weak_pointer (&self->form, form);
  g_clear_weak_pointer (&self->target);
  gtk_widget_hide (GTK_WIDGET (self));
  forget (self);
}

void
cf_values_pane_set_runner (CfValuesPane *self, CfRunner *runner)
{
  forget (self);
  if (self->runner)
    g_signal_handlers_disconnect_by_data (self->runner, self);
  g_set_object (&self->runner, runner);
  if (runner)
    g_signal_connect_object (runner, "leaving", G_CALLBACK (forget), self, G_CONNECT_SWAPPED);
}

void
cf_values_pane_serve (CfValuesPane *self, CfCodeView *view)
{
  GtkWidget *widget = GTK_WIDGET (self);

  g_set_weak_pointer (&self->target, view);
  if (gtk_widget_get_visible (widget))
    return;
  gtk_widget_set_size_request (
      GTK_WIDGET (self->tree), -1,
      MIN (MAX_HEIGHT, gtk_widget_get_height (GTK_WIDGET (self->settings)) * 3 / 10));
  gtk_widget_show (widget);
  list_values (self);
  /* The list takes its room from the settings, and must not hide the field that called for it. */
  cf_widget_keep_in_sight (GTK_WIDGET (view));
}

void
cf_values_pane_focus (CfValuesPane *self)
{
  gtk_expander_set_expanded (self->fold, TRUE);
  cf_value_tree_focus (self->tree);
}

static void
on_acted (CfValuesPane *self, CfOutline *row)
{
  if (self->target)
    cf_code_view_insert (self->target, cf_outline_get_row (row)->path);
}

static gboolean
on_key_pressed (CfValuesPane *self, guint key)
{
  return key == GDK_KEY_Escape && self->target && gtk_widget_grab_focus (GTK_WIDGET (self->target));
}

CfValuesPane *
cf_values_pane_new (GtkViewport *settings)
{
  CfValuesPane *self = g_object_new (CF_TYPE_VALUES_PANE, "orientation", GTK_ORIENTATION_VERTICAL,
                                     "visible", FALSE, "vexpand", FALSE, NULL);

  self->settings = settings;
  g_object_set_data_full (G_OBJECT (settings), "values-pane", g_object_ref (self), g_object_unref);
  return self;
}

CfValuesPane *
cf_values_pane_find (GtkWidget *field)
{
  GtkWidget *settings = gtk_widget_get_ancestor (field, GTK_TYPE_VIEWPORT);

  return settings && gtk_widget_get_root (settings) && gtk_widget_is_sensitive (settings)
             ? g_object_get_data (G_OBJECT (settings), "values-pane")
             : NULL;
}

static void
cf_values_pane_dispose (GObject *object)
{
  CfValuesPane *self = CF_VALUES_PANE (object);

  g_clear_handle_id (&self->idle, g_source_remove);
  g_clear_weak_pointer (&self->form);
  g_clear_weak_pointer (&self->target);
  G_OBJECT_CLASS (cf_values_pane_parent_class)->dispose (object);
  g_clear_pointer (&self->glimpse, cf_glimpse_free);
  g_clear_object (&self->runner);
  g_clear_object (&self->editor);
}

static void
cf_values_pane_class_init (CfValuesPaneClass *class)
{
  G_OBJECT_CLASS (class)->dispose = cf_values_pane_dispose;
  g_signal_new ("changed", CF_TYPE_VALUES_PANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
cf_values_pane_init (CfValuesPane *self)
{
  GtkBox *heading = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));

  self->basis = GTK_LABEL (cf_label_new (NULL, "caption dim-label"));
  g_object_set (self->basis, "wrap", FALSE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_box_append (heading, g_object_new (GTK_TYPE_LABEL, "label", _ ("Values"), "css-classes",
                                         CF_NAMES ("heading"), NULL));
  gtk_box_append (heading, GTK_WIDGET (self->basis));
  gtk_widget_set_tooltip_text (GTK_WIDGET (heading),
                               _ ("Drag a value into a setting, or press Alt+Down and then Enter"));
  self->fold = g_object_new (GTK_TYPE_EXPANDER, "label-widget", heading, "expanded", TRUE, NULL);
  cf_widget_set_label (self->fold, _ ("Show Values"));
  self->tree = cf_value_tree_new (_ ("Value List"), NULL);
  cf_value_tree_open (self->tree, "$json");
  cf_value_tree_open (self->tree, "$var");
  g_object_bind_property (self->fold, "expanded", self->tree, "visible", G_BINDING_DEFAULT);
  g_signal_connect_swapped (self->tree, "acted", G_CALLBACK (on_acted), self);
  cf_widget_watch_keys (self, GTK_PHASE_BUBBLE, G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_css_class (GTK_WIDGET (self), "values-pane");
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->fold));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->tree));
}
