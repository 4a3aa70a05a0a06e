/* A world that passes everything on to another, and writes down what that one says. */
#pragma once

#include "debug/recording.h"
#include "engine/run.h"

typedef struct
{
  CfWorld world;
  CfWorld *inner;
  CfRecording *recording;
  CfRun *run;                          /* NULL while it is being made */
  gboolean lacks_secrets;              /* each secret is a stand-in, and none is looked for */
  gsize weight;                        /* about how many bytes the entries in memory hold */
  guint64 marked;                      /* the tick of the last cf_recorder_mark() */
  void (*before_task) (gpointer data); /* or NULL */
  gpointer data;
} CfRecorder;

void cf_recorder_init (CfRecorder *self, CfWorld *inner, CfRecording *recording);
/* Notes how far the run has got. */
void cf_recorder_mark (CfRecorder *self);

/* Fills each slot of the program's secrets with CF_REDACTED. */
void cf_stand_in_for_secrets (const CfProgram *program, CfValue *secrets);
