#include "app/widgets/message-list.h"

#include "app/application.h"

#define SOURCE_WIDTH 14
#define BUTTON_LENGTH 40

G_DECLARE_FINAL_TYPE (CfMessage, cf_message, CF, MESSAGE, GObject)

struct _CfMessage
{
  GObject parent_instance;
  CfTone tone;
  char *source;
  char *text;
  char *id;
  const char *icon; /* in place of the tone's own */
  char *button;
  const char *action;
  GVariant *target;
};

G_DEFINE_FINAL_TYPE (CfMessage, cf_message, G_TYPE_OBJECT)

static void
cf_message_finalize (GObject *object)
{
  CfMessage *self = CF_MESSAGE (object);

  g_free (self->source);
  g_free (self->text);
  g_free (self->id);
  g_free (self->button);
  g_clear_pointer (&self->target, g_variant_unref);
  G_OBJECT_CLASS (cf_message_parent_class)->finalize (object);
}

static void
cf_message_class_init (CfMessageClass *class)
{
  G_OBJECT_CLASS (class)->finalize = cf_message_finalize;
}

static void
cf_message_init (CfMessage *self)
{
}

struct _CfMessageList
{
  AdwBin parent_instance;

  GtkLabel *placeholder;
  GtkListView *view;
  GListStore *shown;

  GQueue waiting; /* these reach `shown` once a frame at most, and only while it can be seen */
  gboolean cleared;
  gboolean scroll_due;
  gboolean focus_due;
  guint tick;
  gboolean follows;
};

enum
{
  PROP_PLACEHOLDER = 1,
  PROP_FOLLOWS,
};

G_DEFINE_FINAL_TYPE (CfMessageList, cf_message_list, ADW_TYPE_BIN)

static gboolean
is_at_end (CfMessageList *self)
{
  GtkAdjustment *place = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));

  return gtk_adjustment_get_value (place) + 1.5 * gtk_adjustment_get_page_size (place)
         >= gtk_adjustment_get_upper (place);
}

static gboolean
is_shown_at (CfMessageList *self, guint position, const CfMessage *message)
{
  g_autoptr (CfMessage) shown = g_list_model_get_item (G_LIST_MODEL (self->shown), position);

  return shown->tone == message->tone && g_str_equal (shown->source, message->source)
         && g_str_equal (shown->text, message->text) && g_strcmp0 (shown->id, message->id) == 0
         && (shown->target && message->target ? g_variant_equal (shown->target, message->target)
                                              : shown->target == message->target);
}

/* Leaves alone the rows that are the same, since rebuilding them all would slow down typing. */
static void
replace_shown (CfMessageList *self, guint count, const GPtrArray *fresh)
{
  guint start = 0;
  guint end = fresh->len;

  while (start < MIN (count, end) && is_shown_at (self, start, fresh->pdata[start]))
    start++;
  while (start < MIN (count, end) && is_shown_at (self, count - 1, fresh->pdata[end - 1]))
    {
      count--;
      end--;
    }
  g_list_store_splice (self->shown, start, count - start, start < end ? &fresh->pdata[start] : NULL,
                       end - start);
}

static void
show_waiting (CfMessageList *self)
{
  g_autoptr (GPtrArray) fresh = g_ptr_array_new_with_free_func (g_object_unref);
  guint count = g_list_model_get_n_items (G_LIST_MODEL (self->shown));
  guint kept = self->cleared ? 0 : MIN (count, CF_MAX_MESSAGES - self->waiting.length);

  while (self->waiting.head)
    g_ptr_array_add (fresh, g_queue_pop_head (&self->waiting));
  self->scroll_due = self->follows && fresh->len > 0 && (kept == 0 || is_at_end (self));
  self->cleared = FALSE;
  gtk_widget_set_visible (GTK_WIDGET (self->placeholder), kept + fresh->len == 0);

  if (kept == 0)
    {
      replace_shown (self, count, fresh);
      return;
    }
  g_list_store_splice (self->shown, 0, count - kept, NULL, 0);
  g_list_store_splice (self->shown, kept, 0, fresh->pdata, fresh->len);
}

/* Scrolling takes a frame of its own, since new rows have no size until they are laid out. */
static gboolean
catch_up (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  CfMessageList *self = CF_MESSAGE_LIST (widget);

  if (!gtk_widget_get_mapped (widget) || !(self->scroll_due || self->cleared || self->waiting.head))
    {
      /* Only now does a list that was hidden have its rows. */
      if (self->focus_due && gtk_widget_get_mapped (widget))
        gtk_widget_child_focus (widget, GTK_DIR_TAB_FORWARD);
      self->focus_due = FALSE;
      self->tick = 0;
      return G_SOURCE_REMOVE;
    }
  if (self->scroll_due)
    {
      self->scroll_due = FALSE;
      gtk_widget_activate_action (GTK_WIDGET (self->view), "list.scroll-to-item", "u",
                                  g_list_model_get_n_items (G_LIST_MODEL (self->shown)) - 1);
    }
  else
    show_waiting (self);
  return G_SOURCE_CONTINUE;
}

static void
queue_update (CfMessageList *self)
{
  if (!self->tick)
    self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), catch_up, NULL, NULL);
}

void
cf_message_list_focus (CfMessageList *self)
{
  self->focus_due = TRUE;
  queue_update (self);
}

void
cf_message_list_add (CfMessageList *self, CfTone tone, const char *source, const char *text,
                     const char *id)
{
  CfMessage *message = g_object_new (cf_message_get_type (), NULL);

  message->tone = tone;
  message->source = cf_text_clip (source, CF_LINE_LENGTH);
  message->text = cf_text_clip (text, CF_PARAGRAPH_LENGTH);
  message->id = g_strdup (id);
  g_queue_push_tail (&self->waiting, message);
  if (self->waiting.length > CF_MAX_MESSAGES)
    g_object_unref (g_queue_pop_head (&self->waiting));
  queue_update (self);
}

void
cf_message_list_set_icon (CfMessageList *self, const char *icon)
{
  CF_MESSAGE (g_queue_peek_tail (&self->waiting))->icon = icon;
}

void
cf_message_list_set_button (CfMessageList *self, const char *label, const char *action,
                            GVariant *target)
{
  CfMessage *message = g_queue_peek_tail (&self->waiting);

  message->button = cf_text_clip (label, BUTTON_LENGTH);
  message->action = action;
  message->target = g_variant_ref_sink (target);
}

void
cf_message_list_clear (CfMessageList *self)
{
  g_queue_clear_full (&self->waiting, g_object_unref);
  self->cleared = TRUE;
  queue_update (self);
}

static void
on_setup (CfMessageList *self, GtkListItem *item)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));
  GtkWidget *text = cf_label_new (NULL, NULL);

  gtk_widget_set_hexpand (text, TRUE);
  gtk_box_append (row,
                  g_object_new (GTK_TYPE_IMAGE, "valign", GTK_ALIGN_START, "margin-top", 1, NULL));
  gtk_box_append (
      row, g_object_new (GTK_TYPE_LABEL, "css-classes", (const char *[]){ "heading", NULL },
                         "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", SOURCE_WIDTH,
                         "max-width-chars", SOURCE_WIDTH, "xalign", 0.0, "yalign", 0.0, NULL));
  gtk_box_append (row, text);
  gtk_list_item_set_child (item, GTK_WIDGET (row));
}

/* Few rows have one, so it is made when it is needed. */
static void
show_button (GtkWidget *text, const CfMessage *message)
{
  GtkBox *row = GTK_BOX (gtk_widget_get_parent (text));

  if (gtk_widget_get_next_sibling (text))
    gtk_box_remove (row, gtk_widget_get_next_sibling (text));
  if (message->button)
    gtk_box_append (row, g_object_new (GTK_TYPE_BUTTON, "label", message->button, "valign",
                                       GTK_ALIGN_START, "css-classes",
                                       (const char *[]){ "row-action", NULL }, "action-target",
                                       message->target, "action-name", message->action, NULL));
}

static void
on_bind (CfMessageList *self, GtkListItem *item)
{
  CfMessage *message = gtk_list_item_get_item (item);
  GtkWidget *icon = gtk_widget_get_first_child (gtk_list_item_get_child (item));
  GtkWidget *source = gtk_widget_get_next_sibling (icon);
  GtkLabel *text = GTK_LABEL (gtk_widget_get_next_sibling (source));

  cf_image_set_tone (GTK_IMAGE (icon), message->tone);
  if (message->icon)
    gtk_image_set_from_icon_name (GTK_IMAGE (icon), message->icon);
  show_button (GTK_WIDGET (text), message);
  gtk_label_set_text (GTK_LABEL (source), message->source);
  cf_label_show (text, message->text);
  gtk_label_set_selectable (text, message->id == NULL);
  gtk_list_item_set_activatable (item, message->id != NULL);
}

static void
on_activate (CfMessageList *self, guint position)
{
  g_autoptr (CfMessage) message = g_list_model_get_item (G_LIST_MODEL (self->shown), position);

  if (message->id)
    g_signal_emit_by_name (self, "activated", message->id);
}

static void
cf_message_list_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  CfMessageList *self = CF_MESSAGE_LIST (object);

  if (id == PROP_PLACEHOLDER)
    gtk_label_set_text (self->placeholder, g_value_get_string (value));
  else
    self->follows = g_value_get_boolean (value);
}

static void
cf_message_list_finalize (GObject *object)
{
  g_queue_clear_full (&CF_MESSAGE_LIST (object)->waiting, g_object_unref);
  G_OBJECT_CLASS (cf_message_list_parent_class)->finalize (object);
}

static void
cf_message_list_class_init (CfMessageListClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  object_class->set_property = cf_message_list_set_property;
  object_class->finalize = cf_message_list_finalize;
  g_object_class_install_property (
      object_class, PROP_PLACEHOLDER,
      g_param_spec_string ("placeholder", NULL, NULL, "", G_PARAM_WRITABLE));
  g_object_class_install_property (
      object_class, PROP_FOLLOWS,
      g_param_spec_boolean ("follows", NULL, NULL, FALSE, G_PARAM_WRITABLE));
  g_signal_new ("activated", CF_TYPE_MESSAGE_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);

  gtk_widget_class_set_template_from_resource (widget_class, CF_RESOURCE ("message-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, CfMessageList, placeholder);
  gtk_widget_class_bind_template_child (widget_class, CfMessageList, view);
  gtk_widget_class_bind_template_child (widget_class, CfMessageList, shown);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, queue_update);
}

static void
cf_message_list_init (CfMessageList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
