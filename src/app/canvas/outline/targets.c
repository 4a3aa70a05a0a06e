/* Choosing where an exit leads. The nodes that it may lead to come first, and the rest say why. */
#include "app/canvas/outline/private.h"

#include <adwaita.h>

typedef struct
{
  CfCanvas *canvas;
  GtkWindow *dialog;
  GtkEditable *search;
  GtkListView *list;
  GtkLabel *verdict;
  char *from;
  char *exit;
  GArray *targets; /* Target; copies, since the workflow may be replaced meanwhile */
} Chooser;

typedef struct
{
  char *id;
  char *name;
  const char *refusal;
  int rank;
} Target;

static void
clear_target (gpointer target)
{
  g_free (((Target *) target)->id);
  g_free (((Target *) target)->name);
}

static void
free_chooser (gpointer data)
{
  Chooser *self = data;

  g_array_unref (self->targets);
  g_object_unref (self->canvas);
  g_free (self->from);
  g_free (self->exit);
  g_free (self);
}

static CfRowText
describe (gpointer chooser, guint position)
{
  const Target *target = &g_array_index (((Chooser *) chooser)->targets, Target, position);

  return (CfRowText){ g_strdup (target->name),
                      target->refusal ? g_strdup_printf (_ ("not allowed. %s"), target->refusal)
                                      : g_strdup (target->id),
                      .dim = target->refusal != NULL };
}

static int
compare_targets (gconstpointer a, gconstpointer b)
{
  const Target *first = a;
  const Target *second = b;

  return first->rank != second->rank ? first->rank - second->rank
                                     : strcmp (first->name, second->name);
}

static GtkSingleSelection *
get_selection (Chooser *self)
{
  return GTK_SINGLE_SELECTION (gtk_list_view_get_model (self->list));
}

static const Target *
get_chosen (Chooser *self)
{
  guint position = gtk_single_selection_get_selected (get_selection (self));
  return position < self->targets->len ? &g_array_index (self->targets, Target, position) : NULL;
}

/* A row has no room for the whole reason. */
static void
show_verdict (Chooser *self)
{
  const Target *target = get_chosen (self);
  cf_label_show (self->verdict, target ? target->refusal : _ ("No node has that name."));
}

static const CfPort *
find_port (Chooser *self)
{
  const CfNesting *nesting = cf_scene_get_nesting (cf_canvas_get_scene (self->canvas));
  const CfNode *node = cf_workflow_find (nesting->workflow, self->from);

  return node ? cf_nesting_find_port (nesting, node, self->exit) : NULL;
}

static void
list_targets (Chooser *self)
{
  const CfWorkflow *workflow = cf_editor_get_workflow (self->canvas->editor);
  const char *wanted = gtk_editable_get_text (self->search);
  g_autoptr (CfWiring) wiring =
      find_port (self) ? cf_wiring_new (workflow, self->from, self->exit) : NULL;

  g_array_set_size (self->targets, 0);
  for (guint i = 0; wiring && i < workflow->nodes->len; i++)
    {
      const CfNode *node = workflow->nodes->pdata[i];
      g_autofree char *name = cf_text_clip (cf_node_get_name (node), CF_LINE_LENGTH);
      gboolean exact = g_ascii_strcasecmp (wanted, name) == 0 || g_str_equal (wanted, node->id);
      const char *refusal = cf_wiring_get_refusal (wiring, node);

      /* A node that is named in full is never passed over for another that is allowed. */
      if (exact || !*wanted || g_str_match_string (wanted, name, TRUE))
        g_array_append_vals (self->targets,
                             &(Target){ g_strdup (node->id), g_steal_pointer (&name), refusal,
                                        2 * !exact + (refusal != NULL) },
                             1);
    }
  g_array_sort (self->targets, compare_targets);
  cf_row_list_refill (self->list, self->targets->len);
  if (self->targets->len > 0)
    {
      gtk_single_selection_set_selected (get_selection (self), 0);
      cf_row_list_scroll_to (self->list, 0, FALSE);
    }
  show_verdict (self);
}

static void
accept (Chooser *self)
{
  const Target *target = get_chosen (self);
  const CfPort *port = find_port (self);
  const CfNode *node =
      target ? cf_workflow_find (cf_editor_get_workflow (self->canvas->editor), target->id) : NULL;
  g_autoptr (GError) error = NULL;

  if (!port || !node || target->refusal || self->canvas->read_only)
    {
      gtk_widget_error_bell (GTK_WIDGET (self->dialog));
      return;
    }
  cf_canvas_wire (self->canvas, port, node, &error);
  if (error)
    cf_label_show (self->verdict, error->message);
  else
    gtk_window_destroy (self->dialog);
}

static GtkWidget *
build_content (Chooser *self)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));

  self->search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Search nodes"), NULL);
  self->list = cf_row_list_new (_ ("Targets"), FALSE, describe, self);
  self->verdict = GTK_LABEL (cf_label_new (NULL, "warning"));
  cf_widget_set_label (self->search, _ ("Search nodes"));
  gtk_list_view_set_single_click_activate (self->list, TRUE);
  gtk_widget_add_css_class (GTK_WIDGET (box), "targets");
  gtk_box_append (box, adw_header_bar_new ());
  gtk_box_append (box, GTK_WIDGET (self->search));
  gtk_box_append (box, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "vexpand", TRUE,
                                     "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  gtk_box_append (box, GTK_WIDGET (self->verdict));
  return GTK_WIDGET (box);
}

void
cf_outline_view_choose_target (CfCanvas *canvas, const CfPort *port)
{
  Chooser *self = g_new (Chooser, 1);
  CfRowText text = cf_outline_view_describe_exit (canvas, port);
  /* Translators: %s is such as: Exit “success” of Start */
  g_autofree char *title = g_strdup_printf (_ ("Wire %s"), text.title);

  g_free (text.title);
  g_free (text.detail);
  *self = (Chooser){ g_object_ref (canvas), .from = g_strdup (port->node->id),
                     .exit = g_strdup (port->exit),
                     .targets = g_array_new (FALSE, FALSE, sizeof (Target)) };
  g_array_set_clear_func (self->targets, clear_target);
  self->dialog =
      g_object_new (ADW_TYPE_WINDOW, "title", title, "content", build_content (self),
                    "transient-for", gtk_widget_get_root (GTK_WIDGET (canvas)), "modal", TRUE,
                    "destroy-with-parent", TRUE, "default-width", 560, "default-height", 400, NULL);
  g_object_set_data_full (G_OBJECT (self->dialog), "chooser", self, free_chooser);
  list_targets (self);

  cf_widget_add_shortcut (self->dialog, GTK_PHASE_CAPTURE, "Escape",
                          gtk_named_action_new ("window.close"));
  g_signal_connect_swapped (self->search, "changed", G_CALLBACK (list_targets), self);
  g_signal_connect_swapped (self->search, "activate", G_CALLBACK (accept), self);
  g_signal_connect_swapped (self->list, "activate", G_CALLBACK (accept), self);
  g_signal_connect_swapped (get_selection (self), "selection-changed", G_CALLBACK (show_verdict),
                            self);
  gtk_window_set_focus (self->dialog, GTK_WIDGET (self->search));
  gtk_window_present (self->dialog);
}
