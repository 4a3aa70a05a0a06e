/* The server cannot see that the holder of a lock is waiting for the very job that wants it. So
 * while a job works beside a transaction around it, a second connection asks who is in its way. */
#pragma once

#include "drivers/postgres/link.h"

/* If the job would wait for ever, this fails and interrupts it. Cancelling what it gives ends the
 * watch. NULL if no transaction surrounds the job. */
GCancellable *cf_postgres_post_lookout (CfPostgresLink *link);
