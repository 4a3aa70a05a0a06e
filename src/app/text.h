/* Text of any length and origin, made fit for widgets and never parsed as markup, and the other
 * small things that many widgets need. */
#pragma once

#include <gtk/gtk.h>

/* In characters. Laying out much more than this would stall a window. */
#define CF_LINE_LENGTH 120
#define CF_PARAGRAPH_LENGTH 2000
#define CF_PAGE_LENGTH 8000

#define CF_MAX_TYPED_BYTES (256 << 10) /* a text view stalls on much more */

typedef enum
{
  CF_TONE_PLAIN,
  CF_TONE_SUCCESS,
  CF_TONE_WARNING,
  CF_TONE_ERROR,
} CfTone;

/* Valid UTF-8 of at most `length` characters, and an ellipsis if there were more. */
char *cf_text_clip (const char *text, guint length);

/* A wrapping label that starts at the left. `styles` are style classes with spaces between. */
GtkWidget *cf_label_new (const char *text, const char *styles);
/* Hides the label if there is no text. */
void cf_label_show (GtkLabel *label, const char *text);
/* Makes it ask for at most `width` pixels, for a parent that gives no more height for less. */
void cf_label_fit (GtkLabel *label, int width);

void cf_widget_set_label (gpointer widget, const char *label); /* for assistive technology */
void cf_widget_set_style (gpointer widget, const char *style, gboolean on);
void cf_widget_set_tone (gpointer widget, CfTone tone);
void cf_image_set_tone (GtkImage *image, CfTone tone); /* its shape as well as its colour */
void cf_box_clear (GtkBox *box);

/* `pressed` gets `data`, the key, its code and the modifiers, and says whether it took the key. */
void cf_widget_watch_keys (gpointer widget, GtkPropagationPhase phase, GCallback pressed,
                           gpointer data);
/* `keys` are such as "Menu|<Shift>F10". It takes `action`. */
void cf_widget_add_shortcut (gpointer widget, GtkPropagationPhase phase, const char *keys,
                             GtkShortcutAction *action);

/* Scrolls the viewport around it to it, once what has just changed is laid out. */
void cf_widget_keep_in_sight (GtkWidget *widget);
