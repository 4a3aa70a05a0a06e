#include "app/inspector/form.h"

#include "app/debugger/held-ids.h"
#include "app/problems.h"
#include "app/secrets/keeper.h"
#include "value/json.h"

typedef struct
{
  CfSlot slot;
  CfFormField *field;
  GtkExpander *fold; /* that it lies in, or NULL */
  gboolean secret;
  gboolean needed; /* it is required, and has no default */
} Binding;

struct _CfForm
{
  GtkBox parent_instance;

  CfEditor *editor;
  char *id;
  GArray *bindings;
  GtkLabel *problems; /* those that belong to no field */
  gboolean writing;
  char *former_name; /* while another is being typed */
};

G_DEFINE_FINAL_TYPE (CfForm, cf_form, GTK_TYPE_BOX)

/* A problem of a workflow's variable gives the variable's name as its setting. */
static const Binding *
find_binding (CfForm *self, const char *setting)
{
  const Binding *variables = NULL;

  for (guint i = 0; setting && i < self->bindings->len; i++)
    {
      const Binding *binding = &g_array_index (self->bindings, Binding, i);

      if (g_strcmp0 (binding->slot.name, setting) == 0)
        return binding;
      if (binding->slot.kind == CF_SLOT_VARIABLES)
        variables = binding;
    }
  return variables;
}

/* The problems of one field, or with NULL of none, a line each. Errors come first. */
static char *
gather_problems (CfForm *self, const Binding *binding, CfTone *tone)
{
  const GPtrArray *problems = cf_editor_get_problems (self->editor);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < problems->len && text->len < CF_PARAGRAPH_LENGTH; i++)
    {
      const CfProblem *problem = problems->pdata[i];

      if (g_strcmp0 (problem->node, self->id) != 0
          || find_binding (self, problem->setting) != binding)
        continue;
      if (text->len == 0)
        *tone = cf_problem_get_tone (problem);
      g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", problem->message);
    }
  return g_string_free (text, text->len == 0);
}

/* The checks leave the sample input alone, since the command line never reads it. */
static char *
find_input_fault (CfForm *self)
{
  const char *input = cf_editor_get_workflow (self->editor)->input;
  g_autoptr (GError) error = NULL;
  g_auto (CfValue) value = CF_UNDEFINED;

  if (cf_text_is_blank (input) || cf_json_parse (input, -1, &value, &error))
    return NULL;
  /* Translators: %s reads "line 3: cause" */
  return g_strdup_printf (_ ("In %s"), error->message);
}

/* One that holds something stays in sight, since it is still evaluated. */
static gboolean
is_idle (CfForm *self, const Binding *binding, const char *text)
{
  const CfNode *node = binding->slot.kind == CF_SLOT_SETTING
                           ? cf_workflow_find (cf_editor_get_workflow (self->editor), self->id)
                           : NULL;
  const CfSetting *setting =
      node && node->type ? cf_node_type_find_setting (node->type, binding->slot.name) : NULL;

  return setting && !cf_node_uses_setting (node, setting)
         && (!text || g_strcmp0 (text, setting->fallback) == 0)
         && !gtk_widget_get_focus_child (GTK_WIDGET (binding->field));
}

static void
refresh (CfForm *self, const CfFormField *typed_in)
{
  CfTone tone = CF_TONE_ERROR;
  g_autofree char *others = gather_problems (self, NULL, &tone);

  cf_label_show (self->problems, others);
  cf_widget_set_tone (self->problems, tone);

  for (guint i = 0; i < self->bindings->len; i++)
    {
      const Binding *binding = &g_array_index (self->bindings, Binding, i);
      gboolean is_input =
          binding->slot.kind == CF_SLOT_WORKFLOW && binding->slot.field == CF_WORKFLOW_INPUT;
      g_auto (GStrv) cells = cf_slot_read (&binding->slot, self->editor, self->id);

      tone = CF_TONE_ERROR;
      g_autofree char *problem =
          is_input ? find_input_fault (self) : gather_problems (self, binding, &tone);
      cf_form_field_set_problem (binding->field, tone, problem);
      gtk_widget_set_visible (GTK_WIDGET (binding->field),
                              problem || !is_idle (self, binding, cells[0]));
      if (binding->fold && (cells[0] || problem))
        gtk_expander_set_expanded (binding->fold, TRUE);
      if (binding->field != typed_in
          && !cf_secret_keeper_is_typing (cf_secret_keeper_get (self->editor), self->id,
                                          binding->slot.name))
        cf_form_field_set_cells (binding->field, (const char *const *) cells);
    }
  g_signal_emit_by_name (self, "refreshed");
}

void
cf_form_refresh (CfForm *self)
{
  refresh (self, NULL);
}

static void
take_id (CfForm *self, const char *id)
{
  g_free (self->id);
  self->id = g_strdup (id);
}

/* A new id touches the whole workflow, which is too much for each key. */
void
cf_form_commit_name (CfForm *self)
{
  g_autofree char *former = g_steal_pointer (&self->former_name);
  if (!former || cf_editor_holds_id (self->editor, self->id))
    return;

  self->writing = TRUE;
  const char *id = cf_edit_match_id_to_name (self->editor, self->id, former);
  gboolean renamed = id && !g_str_equal (id, self->id);
  if (renamed)
    take_id (self, id);
  self->writing = FALSE;
  if (renamed)
    cf_form_refresh (self);
}

void
cf_form_retire (CfForm *self)
{
  g_clear_pointer (&self->former_name, g_free);
}

static void
begin_naming (CfForm *self)
{
  const CfNode *node = cf_workflow_find (cf_editor_get_workflow (self->editor), self->id);

  if (!self->former_name)
    self->former_name = g_strdup (node->name ? node->name : "");
}

static void
on_edited (CfForm *self, CfFormField *field)
{
  const Binding *binding = &g_array_index (self->bindings, Binding, 0);
  g_auto (GStrv) cells = cf_form_field_dup_cells (field);
  g_autoptr (GError) error = NULL;

  while (binding->field != field)
    binding++;
  if (binding->secret)
    {
      cf_secret_keeper_type (cf_secret_keeper_get (self->editor), self->id, binding->slot.name,
                             cells[0]);
      return;
    }

  if (binding->slot.kind == CF_SLOT_NAME)
    begin_naming (self);
  self->writing = TRUE;
  if (cf_slot_write (&binding->slot, self->editor, self->id, (const char *const *) cells, &error)
      && binding->slot.kind == CF_SLOT_ID)
    take_id (self, cells[0]);
  self->writing = FALSE;

  refresh (self, field);
  if (error)
    cf_form_field_set_problem (field, CF_TONE_ERROR, error->message);
}

/* Enter goes on to what must still be given. */
static void
on_entered (CfForm *self, CfFormField *field)
{
  for (guint i = 0; i < self->bindings->len; i++)
    {
      const Binding *binding = &g_array_index (self->bindings, Binding, i);
      g_auto (GStrv) cells = cf_form_field_dup_cells (binding->field);

      if (binding->needed && binding->field != field && cf_text_is_blank (cells[0])
          && gtk_widget_grab_focus (GTK_WIDGET (binding->field)))
        return;
    }
}

static void
on_secrets_changed (CfForm *self)
{
  if (cf_workflow_find (cf_editor_get_workflow (self->editor), self->id))
    cf_form_refresh (self);
}

/* A visit to another window, such as a password manager's, does not end the typing. */
static void
on_secret_left (CfForm *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));

  if (root && gtk_window_is_active (GTK_WINDOW (root)))
    cf_secret_keeper_commit (cf_secret_keeper_get (self->editor));
}

static void
watch_leaving (CfForm *self, CfFormField *field, void (*left) (CfForm *self))
{
  GtkEventController *focus = gtk_event_controller_focus_new ();

  g_signal_connect_object (focus, "leave", G_CALLBACK (left), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (field, "entered", G_CALLBACK (left), self);
  gtk_widget_add_controller (GTK_WIDGET (field), focus);
}

static GtkExpander *
append_fold (GtkBox *box)
{
  GtkWidget *content =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                    CF_FORM_SPACING, "margin-top", CF_FORM_SPACING, NULL);
  GtkWidget *fold =
      g_object_new (GTK_TYPE_EXPANDER, "label", _ ("More Settings"), "child", content, NULL);

  cf_widget_set_label (fold, _ ("More Settings"));
  gtk_box_append (box, fold);
  return GTK_EXPANDER (fold);
}

void
cf_form_put (GtkBox *box, GtkWidget *widget)
{
  GtkWidget *last = gtk_widget_get_last_child (GTK_WIDGET (box));
  gtk_box_insert_child_after (box, widget,
                              GTK_IS_EXPANDER (last) ? gtk_widget_get_prev_sibling (last) : last);
}

void
cf_form_add (CfForm *self, GtkBox *box, const CfSetting *setting, CfSlotKind kind, int field)
{
  Binding binding = { { kind, field, setting->name }, cf_form_field_new (setting) };
  GtkWidget *last = gtk_widget_get_last_child (GTK_WIDGET (box));
  GtkExpander *fold = GTK_IS_EXPANDER (last) ? GTK_EXPANDER (last) : NULL;
  g_auto (GStrv) cells = cf_slot_read (&binding.slot, self->editor, self->id);

  if (setting->advanced && !cells[0])
    {
      binding.fold = fold ? fold : append_fold (box);
      gtk_box_append (GTK_BOX (gtk_expander_get_child (binding.fold)), GTK_WIDGET (binding.field));
    }
  else
    cf_form_put (box, GTK_WIDGET (binding.field));
  binding.secret = setting->secret && kind == CF_SLOT_SETTING;
  binding.needed = setting->required && !setting->fallback;
  if (binding.secret)
    watch_leaving (self, binding.field, on_secret_left);
  if (kind == CF_SLOT_NAME)
    watch_leaving (self, binding.field, cf_form_commit_name);
  g_array_append_val (self->bindings, binding);
  g_signal_connect_swapped (binding.field, "edited", G_CALLBACK (on_edited), self);
  g_signal_connect_swapped (binding.field, "entered", G_CALLBACK (on_entered), self);
}

void
cf_form_focus (CfForm *self, const char *setting)
{
  const Binding *binding = find_binding (self, setting);

  if (binding)
    gtk_widget_grab_focus (GTK_WIDGET (binding->field));
}

const char *
cf_form_get_id (CfForm *self)
{
  return self->id;
}

gboolean
cf_form_is_writing (CfForm *self)
{
  return self->writing;
}

CfForm *
cf_form_new (CfEditor *editor, const char *id)
{
  CfForm *self = g_object_new (CF_TYPE_FORM, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                               CF_FORM_SPACING, NULL);

  self->editor = g_object_ref (editor);
  self->id = g_strdup (id);
  g_signal_connect_object (cf_secret_keeper_get (editor), "changed",
                           G_CALLBACK (on_secrets_changed), self, G_CONNECT_SWAPPED);
  return self;
}

static void
cf_form_finalize (GObject *object)
{
  CfForm *self = CF_FORM (object);

  g_object_unref (self->editor);
  g_free (self->id);
  g_free (self->former_name);
  g_array_unref (self->bindings);
  G_OBJECT_CLASS (cf_form_parent_class)->finalize (object);
}

static void
cf_form_class_init (CfFormClass *class)
{
  G_OBJECT_CLASS (class)->finalize = cf_form_finalize;
  g_signal_new ("refreshed", CF_TYPE_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
cf_form_init (CfForm *self)
{
  self->bindings = g_array_new (FALSE, FALSE, sizeof (Binding));
  self->problems = GTK_LABEL (cf_label_new (NULL, "notice"));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->problems));
}
