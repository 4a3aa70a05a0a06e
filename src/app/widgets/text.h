/* Text of any length and origin, made fit for widgets and never parsed as markup. */
#pragma once

#include <gtk/gtk.h>

/* In characters. Laying out much more than this would stall a window. */
#define CF_LINE_LENGTH 120
#define CF_PARAGRAPH_LENGTH 2000
#define CF_PAGE_LENGTH 8000

#define CF_MAX_TYPED_BYTES (256 << 10) /* a text view stalls on much more */

/* Valid UTF-8 of at most `length` characters, and an ellipsis if there were more. */
char *cf_text_clip (const char *text, guint length);

/* A wrapping label that starts at the left. `styles` are style classes with spaces between. */
GtkWidget *cf_label_new (const char *text, const char *styles);
/* Hides the label if there is no text. */
void cf_label_show (GtkLabel *label, const char *text);
/* Makes it ask for at most `width` pixels, for a parent that gives no more height for less. */
void cf_label_fit (GtkLabel *label, int width);
