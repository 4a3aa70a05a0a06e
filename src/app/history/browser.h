/* The History dialog: recorded runs to filter, export and delete. It closes after "chosen"
 * (const char *execution_id), the signal that one is to be opened. */
#pragma once

#include <adwaita.h>

#define CF_TYPE_HISTORY_BROWSER (cf_history_browser_get_type ())
G_DECLARE_FINAL_TYPE (CfHistoryBrowser, cf_history_browser, CF, HISTORY_BROWSER, AdwWindow)

/* `workflow` is the id of the one that is open, or NULL. */
GtkWindow *cf_history_browser_new (GtkWindow *parent, const char *workflow);
