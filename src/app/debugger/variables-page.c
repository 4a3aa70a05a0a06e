/* The variables, with what the last step changed, and a line for giving one another value. */
#include "app/debugger/pages.h"
#include "debug/views/scopes.h"
#include "engine/step.h"
#include "value/json.h"

#define NAME_WIDTH 16

typedef struct
{
  CfPage page;
  GtkWidget *bar;
  GtkWidget *name;
  GtkWidget *entry;
  GtkWidget *fault;
} Variables;

/* A change goes to the present, and to the branch whose turn it is. */
static gboolean
is_editable (const CfSight *sight)
{
  return sight->run && cf_runner_get_state (sight->runner) == CF_RUNNER_PAUSED
         && sight->run == cf_session_get_run (cf_runner_get_session (sight->runner))
         && sight->step == cf_run_get_current (sight->run);
}

static void
end_editing (Variables *self)
{
  if (gtk_widget_get_focus_child (self->bar))
    cf_value_tree_focus (self->page.tree);
  gtk_widget_hide (self->bar);
  gtk_widget_hide (self->fault);
}

static void
show (CfPage *page)
{
  static const CfRowAction edit = { N_ ("Edit Value"),
                                    "document-edit-symbolic",
                                    { GDK_KEY_Return, GDK_KEY_F2 } };
  const CfSight *sight = page->sight;
  CfOutline *root = cf_page_new_outline (page);

  end_editing ((Variables *) page);
  if (sight->run)
    cf_outline_add_members (root, "$var", cf_step_read_root (sight->step, CF_ROOT_VAR),
                            cf_branch_recall_variables (cf_runner_get_session (sight->runner),
                                                        sight->run, sight->step));
  cf_value_tree_show (page->tree, root, is_editable (sight) ? &edit : NULL);
}

static void
begin_editing (Variables *self, CfOutline *row)
{
  g_autofree char *source = cf_outline_dup_source (row);

  gtk_label_set_text (GTK_LABEL (self->name), cf_outline_get_row (row)->name);
  gtk_editable_set_text (GTK_EDITABLE (self->entry), source ? source : "");
  gtk_widget_hide (self->fault);
  gtk_widget_show (self->bar);
  gtk_widget_grab_focus (self->entry);
}

static void
apply (Variables *self)
{
  g_autoptr (GError) error = NULL;
  CfValue value = CF_UNDEFINED;

  if (!is_editable (self->page.sight))
    return;
  if (!cf_json_parse (gtk_editable_get_text (GTK_EDITABLE (self->entry)), -1, &value, NULL))
    {
      cf_label_show (GTK_LABEL (self->fault),
                     _ ("Write the value as JSON, such as 12, true or \"text in quotes\"."));
      return;
    }

  CfValue change = CF_OBJECT (
      { CF_LITERAL ("name"), cf_string_new (gtk_label_get_text (GTK_LABEL (self->name)), -1) },
      { CF_LITERAL ("value"), value });
  if (!cf_runner_deliver (self->page.sight->runner,
                          (CfEvent){ CF_EVENT_SET_VARIABLE, .outcome.value = change }, &error))
    cf_label_show (GTK_LABEL (self->fault), error->message);
}

static gboolean
on_key_pressed (Variables *self, guint key)
{
  if (key == GDK_KEY_Escape)
    end_editing (self);
  return key == GDK_KEY_Escape;
}

static void
add_editor (Variables *self)
{
  GtkBox *bar = cf_page_add_bar (&self->page);
  GtkWidget *button = gtk_button_new_with_label (_ ("Set"));
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->bar = GTK_WIDGET (bar);
  self->name = cf_cell_add (bar, NULL, "heading", NAME_WIDTH);
  self->entry = g_object_new (GTK_TYPE_ENTRY, "hexpand", TRUE, "placeholder-text",
                              _ ("New value, as JSON"), NULL);
  gtk_widget_set_margin_start (self->name, 8);
  gtk_widget_add_css_class (self->entry, "code");
  cf_widget_set_label (self->entry, _ ("New value"));
  gtk_box_append (bar, self->entry);
  gtk_box_append (bar, button);
  gtk_widget_add_controller (self->bar, keys);
  gtk_widget_hide (self->bar);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (apply), self);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (apply), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
}

CfPage *
cf_variables_page_new (void)
{
  Variables *self = g_new0 (Variables, 1);
  GtkBox *box = cf_page_init (&self->page, show, g_free);

  self->page.tree = cf_value_tree_new (_ ("Variable List"), _ ("No variable is set"));
  self->fault = cf_label_new (NULL, "caption error remark");
  g_signal_connect_swapped (self->page.tree, "acted", G_CALLBACK (begin_editing), self);
  gtk_box_append (box, GTK_WIDGET (self->page.tree));
  add_editor (self);
  gtk_box_append (box, self->fault);
  return &self->page;
}
