/* What an interrupted run has left open, which a person should know before it is resumed. */
#pragma once

#include "engine/run.h"

/* Redacted names, each once. */
typedef struct
{
  GStrv tasks;    /* in flight, but for those in `tries` */
  GStrv tries;    /* whose transaction is lost */
  GStrv finallys; /* pending */
} CfLooseEnds;

CfLooseEnds *cf_loose_ends_new (const CfRun *run);
void cf_loose_ends_free (CfLooseEnds *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfLooseEnds, cf_loose_ends_free)
