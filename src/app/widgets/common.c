#include "app/widgets/common.h"

#include <glib/gi18n-lib.h>

#define ROOM_BELOW_FIELD 28 /* for its preview */

static const struct
{
  const char *style;
  const char *icon;
  const char *name;
} tones[] = {
  [CF_TONE_PLAIN] = { "dim-label", "cf-information-symbolic", N_ ("Information") },
  [CF_TONE_SUCCESS] = { "success", "cf-success-symbolic", N_ ("Success") },
  [CF_TONE_WARNING] = { "warning", "cf-warning-symbolic", N_ ("Warning") },
  [CF_TONE_ERROR] = { "error", "cf-error-symbolic", N_ ("Error") },
};

void
cf_widget_set_label (gpointer widget, const char *label)
{
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

void
cf_widget_set_style (gpointer widget, const char *style, gboolean on)
{
  if (on)
    gtk_widget_add_css_class (widget, style);
  else
    gtk_widget_remove_css_class (widget, style);
}

void
cf_widget_set_tone (gpointer widget, CfTone tone)
{
  for (CfTone each = 0; each < G_N_ELEMENTS (tones); each++)
    cf_widget_set_style (widget, tones[each].style, each == tone);
}

void
cf_image_set_tone (GtkImage *image, CfTone tone)
{
  gtk_image_set_from_icon_name (image, tones[tone].icon);
  cf_widget_set_label (image, _ (tones[tone].name));
  cf_widget_set_tone (image, tone);
}

void
cf_gtk_box_clear (GtkBox *box)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (box)));)
    gtk_box_remove (box, child);
}

void
cf_widget_watch_keys (gpointer widget, GtkPropagationPhase phase, GCallback pressed, gpointer data)
{
  GtkEventController *controller = gtk_event_controller_key_new ();

  gtk_event_controller_set_propagation_phase (controller, phase);
  g_signal_connect_swapped (controller, "key-pressed", pressed, data);
  gtk_widget_add_controller (widget, controller);
}

void
cf_widget_add_shortcut (gpointer widget, GtkPropagationPhase phase, const char *keys,
                        GtkShortcutAction *action)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();

  gtk_event_controller_set_propagation_phase (controller, phase);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (controller),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys), action));
  gtk_widget_add_controller (widget, controller);
}

static gboolean
scroll_once_placed (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (widget, GTK_TYPE_VIEWPORT);
  int *frames = data;
  graphene_rect_t bounds;

  /* A tick comes before its frame's layout. */
  if ((*frames)++ == 0)
    return G_SOURCE_CONTINUE;
  if (viewport
      && gtk_widget_compute_bounds (widget, gtk_viewport_get_child (GTK_VIEWPORT (viewport)),
                                    &bounds))
    gtk_adjustment_clamp_page (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport)),
                               bounds.origin.y,
                               bounds.origin.y + bounds.size.height + ROOM_BELOW_FIELD);
  return G_SOURCE_REMOVE;
}

void
cf_widget_keep_in_sight (GtkWidget *widget)
{
  gtk_widget_add_tick_callback (widget, scroll_once_placed, g_new0 (int, 1), g_free);
}
