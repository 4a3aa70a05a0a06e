/* One connection to PostgreSQL, as a series of exchanges that never block. */
#pragma once

#include "drivers/sql/job.h"

#include <libpq-fe.h>

typedef struct CfPostgresLink CfPostgresLink;
typedef void (*CfPostgresStep) (CfPostgresLink *link);

struct CfPostgresLink
{
  PGconn *handle; /* NULL if there is no connection */
  CfSqlJob *job;

  CfPostgresStep next;
  void (*read) (CfPostgresLink *link, const PGresult *result);
  GSource *watch;
  GSource *deadline;
  GCancellable *cancelling; /* while a request to cancel is on its way */
  GCancellable *lookout;    /* see lookout.h */
  gboolean failed;          /* the last exchange; the job has been failed too */
  gboolean dropped;         /* in it, the connection ended with no word on the outcome */

  /* Where the job has got to. */
  guint statement;
  GArray *types; /* Oid: of its parameters, if the server was asked */
  gboolean is_fresh;
  gboolean is_bare; /* in no transaction, for a statement that allows none */
  gboolean is_interruptible;
  gboolean stopping;
};

CfPostgresLink *cf_postgres_link_new (void);
void cf_postgres_link_free (gpointer link);
/* Closes the connection, which rolls back whatever is open on it. */
void cf_postgres_link_drop (CfPostgresLink *self);

/* Follows a PQsend…(), which gave `sent`. `read` may be NULL, and gets each good result. */
void cf_postgres_link_await (CfPostgresLink *self, int sent,
                             void (*read) (CfPostgresLink *link, const PGresult *result),
                             CfPostgresStep next);

/* Asks the server to stop the statement at work. */
void cf_postgres_link_interrupt (CfPostgresLink *self);
/* Drops the connection unless the job is over soon. */
void cf_postgres_link_hurry (CfPostgresLink *self);
