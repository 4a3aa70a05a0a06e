/* One recorded run in a list. */
#pragma once

#include "debug/history/history.h"

#include <gtk/gtk.h>

GObject *cf_history_item_new (CfPastRun *run); /* takes it */
const CfPastRun *cf_history_item_get_run (gpointer item);
GtkListItemFactory *cf_history_row_factory_new (void);

/* The statuses that a run can have, from 0 until the name is NULL. */
const char *cf_history_status_get_name (guint index);
const char *cf_history_status_get_title (guint index);
