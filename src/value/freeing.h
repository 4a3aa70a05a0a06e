/* Freeing millions of values takes longer than a Stop may wait, so it goes a slice at a time. */
#pragma once

#include <glib.h>

/* While a thread hurries, releasing a value frees one slice of it and leaves the rest. What is left
 * may share parts with other values, so the hurry must end before those go to another thread. */
void cf_freeing_begin_hurry (void);
void cf_freeing_end_hurry (void); /* frees all that is left */

gboolean cf_freeing_continue (void); /* by one slice; FALSE if nothing was left */
