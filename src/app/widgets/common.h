/* What is done to widgets of any kind: names, styles, tones, keys and scrolling. */
#pragma once

#include <gtk/gtk.h>

typedef enum
{
  CF_TONE_PLAIN,
  CF_TONE_SUCCESS,
  CF_TONE_WARNING,
  CF_TONE_ERROR,
} CfTone;

void cf_widget_set_label (gpointer widget, const char *label); /* for assistive technology */
void cf_widget_set_style (gpointer widget, const char *style, gboolean on);
void cf_widget_set_tone (gpointer widget, CfTone tone);
void cf_image_set_tone (GtkImage *image, CfTone tone); /* its shape as well as its colour */
void cf_gtk_box_clear (GtkBox *box);

/* `pressed` gets `data`, the key, its code and the modifiers, and says whether it took the key. */
void cf_widget_watch_keys (gpointer widget, GtkPropagationPhase phase, GCallback pressed,
                           gpointer data);
/* `keys` are such as "Menu|<Shift>F10". It takes `action`. */
void cf_widget_add_shortcut (gpointer widget, GtkPropagationPhase phase, const char *keys,
                             GtkShortcutAction *action);

/* Scrolls the viewport around it to it, once what has just changed is laid out. */
void cf_widget_keep_in_sight (GtkWidget *widget);
