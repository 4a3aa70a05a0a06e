#include "app/inspector/visit.h"

#include "app/widgets/common.h"
#include "app/widgets/text.h"
#include "value/json.h"

#define INDENT 2

/* How much more may be shown of a value. The copy button gives all of it. */
typedef struct
{
  guint values;
  guint bytes; /* of each string */
  gboolean exceeded;
} Allowance;

/* A setting that is more than modest gets little room, so that the output stays in sight. */
static const Allowance modest = { 40, 400 };
static const Allowance brief = { 12, 400 };
static const Allowance ample = { 200, CF_PARAGRAPH_LENGTH };

static CfValue
abridge_string (CfValue string, Allowance *allowance)
{
  if (string.length <= allowance->bytes)
    return cf_value_ref (string);

  const char *end = g_utf8_find_prev_char (string.chars, string.chars + allowance->bytes);
  CfValue start = cf_string_new (string.chars, end - string.chars);
  cf_string_append (&start, "…", strlen ("…"));
  allowance->exceeded = TRUE;
  return start;
}

static CfValue
abridge (CfValue value, Allowance *allowance)
{
  if (value.type == CF_VALUE_STRING)
    return abridge_string (value, allowance);
  if (value.type != CF_VALUE_LIST && value.type != CF_VALUE_OBJECT)
    return cf_value_ref (value);

  CfValue copy = value.type == CF_VALUE_LIST ? cf_list_new (0) : cf_object_new (0);
  for (guint i = 0; i < value.length; i++)
    {
      if (allowance->values == 0)
        {
          allowance->exceeded = TRUE;
          break;
        }
      allowance->values--;
      if (value.type == CF_VALUE_LIST)
        cf_list_append (&copy, abridge (value.items[i], allowance));
      else
        cf_object_put (&copy, abridge_string (value.members[i].key, allowance),
                       abridge (value.members[i].value, allowance));
    }
  return copy;
}

static char *
print (CfValue value)
{
  return value.type == CF_VALUE_STRING ? cf_value_dup_text (value) : cf_json_print (value, INDENT);
}

static void
on_copy_clicked (GtkWidget *button, CfValue *value)
{
  g_autofree char *text = print (*value);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (button), text);
}

static void
free_value (gpointer value, GClosure *closure)
{
  cf_value_clear (value);
  g_free (value);
}

static GtkWidget *
build_heading (const char *title, CfValue value)
{
  /* Translators: %s is "Output", "Error" or a setting's title */
  g_autofree char *label = g_strdup_printf (_ ("Copy %s"), title);
  GtkWidget *heading = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *name = cf_label_new (title, "heading");
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "edit-copy-symbolic", "has-frame",
                                    FALSE, "tooltip-text", label, NULL);
  CfValue held = cf_value_ref (value);

  cf_widget_set_label (button, label);
  gtk_widget_add_css_class (button, "small");
  g_signal_connect_data (button, "clicked", G_CALLBACK (on_copy_clicked),
                         g_memdup2 (&held, sizeof held), free_value, 0);
  gtk_widget_set_hexpand (name, TRUE);
  gtk_box_append (GTK_BOX (heading), name);
  gtk_box_append (GTK_BOX (heading), button);
  return heading;
}

static void
add_value (GtkBox *view, const char *title, CfValue value, Allowance allowance, const char *styles)
{
  if (value.type == CF_VALUE_UNDEFINED)
    return;

  g_auto (CfValue) shown = abridge (value, &allowance);
  g_autofree char *text = print (shown);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 4));
  GtkWidget *label = cf_label_new (*text ? text : "\"\"", styles);

  gtk_label_set_selectable (GTK_LABEL (label), TRUE);
  gtk_box_append (box, build_heading (title, value));
  gtk_box_append (box, label);
  if (allowance.exceeded || g_utf8_strlen (text, -1) > CF_PAGE_LENGTH)
    gtk_box_insert_child_after (
        box, cf_label_new (_ ("Shortened here. Copy it to get the whole."), "caption dim-label"),
        gtk_widget_get_prev_sibling (label));
  gtk_box_append (view, GTK_WIDGET (box));
}

static Allowance
allow_for_setting (CfValue value)
{
  Allowance left = modest;

  cf_value_unref (abridge (value, &left));
  return left.exceeded ? brief : modest;
}

static void
add_settings (GtkBox *view, CfValue settings, const CfNode *node)
{
  if (settings.type != CF_VALUE_OBJECT || settings.length == 0)
    return;

  gtk_box_append (view, cf_label_new (_ ("Settings as evaluated"), "caption-heading dim-label"));
  for (guint i = 0; i < settings.length; i++)
    {
      g_autofree char *name = cf_value_dup_text (settings.members[i].key);
      const CfSetting *setting =
          node && node->type ? cf_node_type_find_setting (node->type, name) : NULL;

      if (setting && !cf_node_uses_setting (node, setting)
          && g_strcmp0 (cf_node_get_setting (node, name), setting->fallback) == 0)
        continue;
      add_value (view, setting ? _ (setting->title) : name, settings.members[i].value,
                 allow_for_setting (settings.members[i].value), "value code");
    }
}

/* For a node whose latest visit is not the one that failed. */
static void
add_history (GtkBox *view, const CfNodePicture *picture)
{
  g_autofree char *recovery = cf_picture_describe_recovery (picture);

  gtk_box_append (
      view, recovery ? cf_label_new (recovery, "notice success")
                     : cf_label_new (_ ("It failed earlier in the run. This is its latest visit."),
                                     "notice warning"));
}

GtkWidget *
cf_visit_view_new (CfValue visit, const CfNodePicture *picture, const CfNode *node)
{
  GtkBox *view = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 12));
  CfValue error = cf_object_get (visit, "error");
  CfValue message = cf_object_get (error, "message");
  gboolean is_past = picture && picture->error_is_past;

  if (is_past)
    add_history (view, picture);
  else
    add_value (view, _ ("Error"), message, ample, "notice error");
  add_settings (view, cf_object_get (visit, "settings"), node);
  add_value (view, _ ("Output"), cf_object_get (visit, "output"), ample, "value code");
  if (is_past)
    add_value (view, _ ("Earlier error"), message, ample, "notice warning");
  add_value (view, is_past ? _ ("Earlier error’s details") : _ ("Error details"), error, ample,
             "value code");

  if (visit.type == CF_VALUE_UNDEFINED)
    gtk_box_append (view, cf_label_new (_ ("The run did not reach this node."), "dim-label"));
  else if (!gtk_widget_get_first_child (GTK_WIDGET (view)))
    gtk_box_append (view, cf_label_new (_ ("It ran, and gave no output."), "dim-label"));
  return GTK_WIDGET (view);
}
