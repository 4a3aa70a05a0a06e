/* The processes that a program has started, known by the session that it leads. That is its process
 * group, and any that its children have made for themselves, as `timeout` does. */
#pragma once

#include <glib.h>

/* Returns whether any of them was alive. A `signal` of 0 only asks. The leader must not have been
 * waited for, so that its number is no other process's. */
gboolean cf_session_signal (GPid leader, int signal);
