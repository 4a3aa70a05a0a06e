#include "app/inspector/field.h"

#include "app/application.h"
#include "app/inspector/rows.h"
#include "app/inspector/text-input.h"

struct _CfFormField
{
  GtkBox parent_instance;

  GtkLabel *title;
  GtkBox *heading;
  GtkToggleButton *as_text;
  GtkBox *controls;
  GtkLabel *problem;
  GtkLabel *help;

  CfSetting setting;
  CfRows *rows;
  CfTextInput *input; /* holds the text even while a picker stands in for it */
  GtkWidget *picker;  /* a switch or a drop-down, or NULL */
  gboolean filling;
};

G_DEFINE_FINAL_TYPE (CfFormField, cf_form_field, GTK_TYPE_BOX)

/* A drop-down with no default begins with a place for "not set". */
static const char *
get_option (CfFormField *self, guint position)
{
  static const char *const booleans[] = { "false", "true", NULL };

  if (GTK_IS_SWITCH (self->picker))
    return booleans[position];
  if (self->setting.fallback)
    return self->setting.choices[position];
  return position == 0 ? "" : self->setting.choices[position - 1];
}

static gboolean
find_option (CfFormField *self, const char *text, guint *position)
{
  if (!*text)
    text = self->setting.fallback ? self->setting.fallback : get_option (self, 0);
  for (*position = 0; get_option (self, *position); ++*position)
    if (g_ascii_strcasecmp (get_option (self, *position), text) == 0)
      return TRUE;
  return FALSE;
}

/* Text that is none of the options, such as a template, is shown as the text that it is. */
static void
update_picker (CfFormField *self)
{
  guint position = 0;
  gboolean found = find_option (self, cf_text_input_get_text (self->input), &position);
  gboolean as_text = !found || gtk_toggle_button_get_active (self->as_text);

  self->filling = TRUE;
  if (found && GTK_IS_SWITCH (self->picker))
    gtk_switch_set_active (GTK_SWITCH (self->picker), position == 1);
  else if (found)
    gtk_drop_down_set_selected (GTK_DROP_DOWN (self->picker), position);
  gtk_toggle_button_set_active (self->as_text, as_text);
  self->filling = FALSE;

  gtk_widget_set_visible (GTK_WIDGET (self->as_text), as_text || !self->setting.fixed);
  gtk_widget_set_visible (GTK_WIDGET (self->input), as_text);
  gtk_widget_set_visible (self->picker, !as_text);
  gtk_widget_set_visible (GTK_WIDGET (self->controls), as_text || !GTK_IS_SWITCH (self->picker));
}

static void
on_edited (CfFormField *self)
{
  g_signal_emit_by_name (self, "edited");
}

static void
on_entered (CfFormField *self)
{
  g_signal_emit_by_name (self, "entered");
}

static void
on_picked (CfFormField *self)
{
  if (self->filling)
    return;

  guint position = GTK_IS_SWITCH (self->picker)
                       ? (guint) gtk_switch_get_active (GTK_SWITCH (self->picker))
                       : gtk_drop_down_get_selected (GTK_DROP_DOWN (self->picker));
  cf_text_input_set_text (self->input, get_option (self, position));
  on_edited (self);
}

static void
on_as_text_toggled (CfFormField *self)
{
  guint position = 0;

  if (self->filling)
    return;
  if (!gtk_toggle_button_get_active (self->as_text)
      && !find_option (self, cf_text_input_get_text (self->input), &position))
    on_picked (self);
  update_picker (self);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
add_switch (CfFormField *self)
{
  self->picker = g_object_new (GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_box_append (self->heading, self->picker);
  g_signal_connect_swapped (self->picker, "notify::active", G_CALLBACK (on_picked), self);
}

/* A letter picks the next option that begins with it, which GTK's drop-down does not do. */
static gboolean
on_letter_pressed (GtkDropDown *picker, guint key, guint code, GdkModifierType state)
{
  GListModel *options = gtk_drop_down_get_model (picker);
  guint count = g_list_model_get_n_items (options);

  if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return FALSE;
  for (guint step = 1; step <= count; step++)
    {
      guint position = (gtk_drop_down_get_selected (picker) + step) % count;
      const char *option = gtk_string_list_get_string (GTK_STRING_LIST (options), position);

      if (g_unichar_tolower (g_utf8_get_char (option))
          == g_unichar_tolower (gdk_keyval_to_unicode (key)))
        {
          gtk_drop_down_set_selected (picker, position);
          return TRUE;
        }
    }
  return FALSE;
}

static void
add_drop_down (CfFormField *self)
{
  GtkStringList *options =
      gtk_string_list_new (self->setting.fallback ? NULL : CF_NAMES (_ ("Not set")));

  for (const char *const *choice = self->setting.choices; *choice; choice++)
    gtk_string_list_append (options, *choice);
  self->picker = gtk_drop_down_new (G_LIST_MODEL (options), NULL);
  cf_widget_watch_keys (self->picker, GTK_PHASE_BUBBLE, G_CALLBACK (on_letter_pressed),
                        self->picker);
  gtk_box_append (self->controls, self->picker);
  g_signal_connect_swapped (self->picker, "notify::selected", G_CALLBACK (on_picked), self);
}

static void
add_text_controls (CfFormField *self)
{
  const CfSetting *setting = &self->setting;
  /* Translators: an example in an empty field */
  g_autofree char *example =
      setting->example ? g_strdup_printf (_ ("e.g. %s"), setting->example) : NULL;

  self->input =
      cf_text_input_new (setting, _ (setting->title), example ? example : setting->fallback);
  g_signal_connect_swapped (self->input, "edited", G_CALLBACK (on_edited), self);
  g_signal_connect_swapped (self->input, "entered", G_CALLBACK (on_entered), self);
  gtk_box_append (self->controls, GTK_WIDGET (self->input));

  if (setting->kind == CF_SETTING_BOOLEAN)
    add_switch (self);
  else if (setting->kind == CF_SETTING_CHOICE)
    add_drop_down (self);
  else
    return;
  cf_widget_set_label (self->picker, _ (setting->title));
  update_picker (self);
}

static char *
describe (const CfSetting *setting)
{
  GString *text = g_string_new (setting->help ? _ (setting->help) : NULL);

  if (setting->secret)
    {
      g_string_append (text, text->len > 0 ? " " : "");
      g_string_append (text, _ ("One typed here goes to your keyring."));
    }
  if (setting->fallback && setting->kind != CF_SETTING_BOOLEAN)
    {
      g_string_append (text, text->len > 0 ? " " : "");
      g_string_append_printf (text, _ ("Default: %s"), setting->fallback);
    }
  if (setting->example && setting->rows != CF_ROWS_NONE)
    {
      g_string_append (text, text->len > 0 ? " " : "");
      g_string_append_printf (text, _ ("Example: %s"), setting->example);
    }
  return g_string_free (text, FALSE);
}

CfFormField *
cf_form_field_new (const CfSetting *setting)
{
  CfFormField *self = g_object_new (CF_TYPE_FORM_FIELD, NULL);
  g_autofree char *help = describe (setting);

  self->setting = *setting;
  cf_label_show (self->title, _ (setting->title));
  cf_label_show (self->help, help);
  if (setting->rows == CF_ROWS_NONE)
    {
      add_text_controls (self);
      return self;
    }
  self->rows = cf_rows_new (&self->setting);
  g_signal_connect_swapped (self->rows, "edited", G_CALLBACK (on_edited), self);
  gtk_box_append (self->controls, GTK_WIDGET (self->rows));
  return self;
}

void
cf_form_field_set_cells (CfFormField *self, const char *const *cells)
{
  if (self->rows)
    cf_rows_set_cells (self->rows, cells);
  else
    cf_text_input_set_text (self->input, cells[0]);
  if (self->picker)
    update_picker (self);
}

GStrv
cf_form_field_dup_cells (CfFormField *self)
{
  if (self->rows)
    return cf_rows_dup_cells (self->rows);
  return g_strdupv ((GStrv) CF_NAMES (cf_text_input_get_text (self->input)));
}

void
cf_form_field_set_problem (CfFormField *self, CfTone tone, const char *text)
{
  cf_label_show (self->problem, text);
  cf_widget_set_tone (self->problem, tone);
  cf_widget_set_style (self, "faulty", text && tone == CF_TONE_ERROR && !self->rows);
}

static gboolean
cf_form_field_grab_focus (GtkWidget *widget)
{
  CfFormField *self = CF_FORM_FIELD (widget);

  if (self->picker && gtk_widget_get_visible (self->picker))
    return gtk_widget_grab_focus (self->picker);
  return gtk_widget_grab_focus (self->rows ? GTK_WIDGET (self->rows) : GTK_WIDGET (self->input));
}

static void
cf_form_field_class_init (CfFormFieldClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  widget_class->grab_focus = cf_form_field_grab_focus;
  g_signal_new ("entered", CF_TYPE_FORM_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("edited", CF_TYPE_FORM_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  gtk_widget_class_set_template_from_resource (widget_class, CF_RESOURCE ("field.ui"));
  gtk_widget_class_bind_template_child (widget_class, CfFormField, title);
  gtk_widget_class_bind_template_child (widget_class, CfFormField, heading);
  gtk_widget_class_bind_template_child (widget_class, CfFormField, as_text);
  gtk_widget_class_bind_template_child (widget_class, CfFormField, controls);
  gtk_widget_class_bind_template_child (widget_class, CfFormField, problem);
  gtk_widget_class_bind_template_child (widget_class, CfFormField, help);
  gtk_widget_class_bind_template_callback (widget_class, on_as_text_toggled);
}

static void
cf_form_field_init (CfFormField *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
