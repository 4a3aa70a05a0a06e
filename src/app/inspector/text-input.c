#include "app/inspector/text-input.h"

#include "app/application.h"
#include "app/inspector/code-view.h"
#include "app/widgets/common.h"

/* Longer text gets many lines whatever the setting: an entry would cut it at 64 KiB. */
#define MAX_ENTRY_BYTES 1000

#define MIN_LINES 4
#define MAX_LINES 14
#define LINE_BYTES 36
#define LINE_HEIGHT 17

struct _CfTextInput
{
  AdwBin parent_instance;

  GtkEntry *entry;
  GtkWidget *area;
  GtkScrolledWindow *scroller;
  GtkTextView *view;
  GtkLabel *placeholder;

  char *text;
  gboolean many_lines;
  gboolean secret;
  gboolean revealed;
  gboolean filling;
};

G_DEFINE_FINAL_TYPE (CfTextInput, cf_text_input, ADW_TYPE_BIN)

static gboolean
is_masked (CfTextInput *self)
{
  return self->secret && !g_str_has_prefix (self->text, "{{");
}

/* A text view does not ask for the height of its text, so the area grows by an estimate. */
static int
estimate_height (const char *text)
{
  int lines = 1;

  for (int column = 0; *text && lines < MAX_LINES; text++)
    if (*text == '\n' || ++column > LINE_BYTES)
      {
        lines++;
        column = 0;
      }
  return (MAX (lines, MIN_LINES) + 1) * LINE_HEIGHT;
}

static void
update_look (CfTextInput *self)
{
  const char *icon = self->revealed ? "view-conceal-symbolic" : "view-reveal-symbolic";

  gtk_widget_set_visible (GTK_WIDGET (self->placeholder), *self->text == '\0');
  if (self->many_lines)
    gtk_scrolled_window_set_min_content_height (self->scroller, estimate_height (self->text));
  if (!self->secret)
    return;
  gtk_entry_set_visibility (self->entry, self->revealed || !is_masked (self));
  g_object_set (self->entry, "secondary-icon-name", icon, "secondary-icon-sensitive",
                is_masked (self), "secondary-icon-tooltip-text",
                self->revealed ? _ ("Hide Text") : _ ("Show Text"), NULL);
}

static void
use_view (CfTextInput *self, gboolean many_lines)
{
  self->many_lines = many_lines;
  gtk_widget_set_valign (GTK_WIDGET (self->scroller),
                         many_lines ? GTK_ALIGN_FILL : GTK_ALIGN_CENTER);
  gtk_widget_set_valign (GTK_WIDGET (self->placeholder),
                         many_lines ? GTK_ALIGN_START : GTK_ALIGN_CENTER);
  cf_code_view_set_one_line (CF_CODE_VIEW (self->view), !many_lines);
  gtk_scrolled_window_set_policy (self->scroller, GTK_POLICY_EXTERNAL,
                                  many_lines ? GTK_POLICY_EXTERNAL : GTK_POLICY_NEVER);
  gtk_widget_hide (GTK_WIDGET (self->entry));
  gtk_widget_show (self->area);
}

static void
take_edit (CfTextInput *self, char *text)
{
  g_free (self->text);
  self->text = text;
  update_look (self);
  g_signal_emit_by_name (self, "edited");
}

static void
on_entry_changed (CfTextInput *self)
{
  if (!self->filling)
    take_edit (self, g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry))));
}

static void
on_entry_activated (CfTextInput *self)
{
  g_signal_emit_by_name (self, "entered");
}

static void
on_buffer_changed (CfTextInput *self, GtkTextBuffer *buffer)
{
  char *text = NULL;

  if (self->filling)
    return;
  g_object_get (buffer, "text", &text, NULL);
  if (!self->many_lines && strchr (text, '\n'))
    use_view (self, TRUE);
  take_edit (self, text);
}

/* A scroll that began before the area grew would go on past the end of the text. */
static void
on_scrolled (GtkAdjustment *place)
{
  double end = MAX (gtk_adjustment_get_upper (place) - gtk_adjustment_get_page_size (place), 0);

  if (gtk_adjustment_get_value (place) > end)
    gtk_adjustment_set_value (place, end);
}

static void
on_icon_released (CfTextInput *self)
{
  self->revealed = !self->revealed;
  update_look (self);
}

void
cf_text_input_set_text (CfTextInput *self, const char *text)
{
  text = text ? text : "";
  if (g_str_equal (text, self->text))
    return;
  g_free (self->text);
  self->text = g_strdup (text);

  if (!is_masked (self) && (strchr (text, '\n') || strlen (text) > MAX_ENTRY_BYTES))
    use_view (self, TRUE);
  self->filling = TRUE;
  if (gtk_widget_get_visible (self->area))
    gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->view), text, -1);
  else
    {
      gtk_editable_set_text (GTK_EDITABLE (self->entry), text);
      if (gtk_widget_get_focus_child (GTK_WIDGET (self->entry)))
        gtk_editable_set_position (GTK_EDITABLE (self->entry), -1);
    }
  self->filling = FALSE;
  update_look (self);
  g_signal_emit_by_name (self, "replaced");
}

const char *
cf_text_input_get_text (CfTextInput *self)
{
  return self->text;
}

static gboolean
is_code (CfSettingKind kind)
{
  return kind == CF_SETTING_VALUE || kind == CF_SETTING_EXPRESSION || kind == CF_SETTING_URL
         || kind == CF_SETTING_JSON || kind == CF_SETTING_HTML || kind == CF_SETTING_PATH
         || kind == CF_SETTING_ARGUMENT || kind == CF_SETTING_FILTER || kind == CF_SETTING_DATABASE
         || kind == CF_SETTING_SQL || kind == CF_SETTING_NAME;
}

/* What is neither a node's setting nor a table, such as a name, is plain text. */
static gboolean
is_template (const CfSetting *setting)
{
  return (setting->name || setting->rows != CF_ROWS_NONE) && !setting->fixed && !setting->secret
         && setting->kind != CF_SETTING_NAME;
}

static void
assist (CfTextInput *self, const CfSetting *setting)
{
  CfCodeView *view = CF_CODE_VIEW (self->view);

  use_view (self, setting->multiline);
  cf_code_view_set_template (view, setting->kind, setting->rows);
  cf_completer_attach (GTK_WIDGET (self), view);
  gtk_box_append (GTK_BOX (adw_bin_get_child (ADW_BIN (self))), cf_preview_new (view));
}

CfTextInput *
cf_text_input_new (const CfSetting *setting, const char *label, const char *placeholder)
{
  CfTextInput *self = g_object_new (CF_TYPE_TEXT_INPUT, NULL);

  self->secret = setting->secret;
  gtk_entry_set_placeholder_text (self->entry, placeholder);
  gtk_label_set_text (self->placeholder, placeholder ? placeholder : "");
  cf_widget_set_label (self->entry, label);
  cf_widget_set_label (self->view, label);
  cf_widget_set_style (self->entry, "code", is_code (setting->kind));
  cf_widget_set_style (self->area, "code", is_code (setting->kind));
  if (is_template (setting))
    assist (self, setting);
  else if (setting->multiline && !setting->secret)
    use_view (self, TRUE);
  update_look (self);
  return self;
}

static gboolean
cf_text_input_grab_focus (GtkWidget *widget)
{
  CfTextInput *self = CF_TEXT_INPUT (widget);

  return gtk_widget_grab_focus (gtk_widget_get_visible (self->area) ? GTK_WIDGET (self->view)
                                                                    : GTK_WIDGET (self->entry));
}

/* By default, Shift+Tab would grab the focus for this widget, and so never leave it. */
static gboolean
cf_text_input_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return gtk_widget_child_focus (adw_bin_get_child (ADW_BIN (widget)), direction);
}

static void
cf_text_input_finalize (GObject *object)
{
  g_free (CF_TEXT_INPUT (object)->text);
  G_OBJECT_CLASS (cf_text_input_parent_class)->finalize (object);
}

static void
cf_text_input_class_init (CfTextInputClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = cf_text_input_finalize;
  widget_class->grab_focus = cf_text_input_grab_focus;
  widget_class->focus = cf_text_input_focus;
  g_signal_new ("entered", CF_TYPE_TEXT_INPUT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("edited", CF_TYPE_TEXT_INPUT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("replaced", CF_TYPE_TEXT_INPUT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);

  g_type_ensure (CF_TYPE_CODE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, CF_RESOURCE ("text-input.ui"));
  gtk_widget_class_bind_template_child (widget_class, CfTextInput, entry);
  gtk_widget_class_bind_template_child (widget_class, CfTextInput, area);
  gtk_widget_class_bind_template_child (widget_class, CfTextInput, scroller);
  gtk_widget_class_bind_template_child (widget_class, CfTextInput, view);
  gtk_widget_class_bind_template_child (widget_class, CfTextInput, placeholder);
  gtk_widget_class_bind_template_callback (widget_class, on_entry_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_entry_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_icon_released);
}

static void
cf_text_input_init (CfTextInput *self)
{
  self->text = g_strdup ("");
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (gtk_text_view_get_buffer (self->view), "changed",
                           G_CALLBACK (on_buffer_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect (gtk_scrolled_window_get_vadjustment (self->scroller), "value-changed",
                    G_CALLBACK (on_scrolled), NULL);
}
