/* What helps with a template in the inspector. */
#pragma once

#include "app/inspector/code-view.h"

/* completer.c: a list of names at the cursor, and the key that leads to the values. It lives as
 * long as `field`, which holds `view`. */
void cf_completer_attach (GtkWidget *field, CfCodeView *view);
/* preview.c: a line that shows the template's value. */
GtkWidget *cf_preview_new (CfCodeView *view);
