/* Tickets in the order that they fall due, on the monotonic clock in microseconds. */
#pragma once

#include "engine/world.h"

typedef struct CfTimers CfTimers;

CfTimers *cf_timers_new (void);
void cf_timers_free (CfTimers *self);

void cf_timers_add (CfTimers *self, CfTicket ticket, gint64 due);
void cf_timers_remove (CfTimers *self, CfTicket ticket);

gint64 cf_timers_get_next_due (CfTimers *self); /* G_MAXINT64 if there is none */

/* The first that is due by `now` and passes the test, if one is given; else 0. */
typedef gboolean (*CfTicketTest) (CfTicket ticket, gpointer data);
CfTicket cf_timers_find_due (CfTimers *self, gint64 now, CfTicketTest test, gpointer data);
