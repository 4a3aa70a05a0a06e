/* A dialog that asks something, with any facts that bear on it. */
#pragma once

#include "app/widgets/common.h"
#include "app/widgets/text.h"

#include <adwaita.h>

/* With no buttons yet. `answered` gets the dialog, the response and `data`, which the dialog frees.
 * It may be NULL. */
AdwMessageDialog *cf_question_new (gpointer window, const char *heading, const char *body,
                                   GCallback answered, gpointer data, GDestroyNotify free);
/* Over the widget's window, with a Cancel button whose response is "close". `answered` gets the
 * widget, the response and the dialog. */
AdwMessageDialog *cf_question_new_with_cancel (gpointer widget, const char *heading,
                                               const char *body, GCallback answered);
/* For a window that may have only just opened: it waits until that has a size. */
void cf_question_present (AdwMessageDialog *self);

void cf_question_add_row (AdwMessageDialog *self, GtkWidget *widget); /* below the body */
/* A titled remark below the body, which is left out if it has no text. */
void cf_question_add_fact (AdwMessageDialog *self, CfTone tone, const char *title,
                           const char *text);
void cf_question_add_names (AdwMessageDialog *self, CfTone tone, const char *title, GStrv names);
void cf_question_extend_fact (AdwMessageDialog *self, GtkWidget *widget); /* the last one */
