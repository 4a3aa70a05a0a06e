/* Runs a sketch for real, in this process. */
#pragma once

#include "engine/run.h"
#include "support/match.h"

typedef struct
{
  const char *input;            /* JSON */
  const char *folder;           /* where relative paths begin */
  const char *const *variables; /* "name=text", ending with NULL */
  const char *cancel_at;        /* cancels 100 ms after the node with this id begins */
} RunOptions;

/* The report of `catchflow run --json --trace`, with `path` as "start a b", `tries` as
 * "t:try_success u:unhandled", and `log` as a list of messages. */
CfValue run_sketch (const char *sketch, RunOptions options);

/* The parts of that. */
CfProgram *compile_sketch (const char *sketch, RunOptions options);
CfValue run_program (CfProgram *program, RunOptions options);
CfValue report_briefly (const CfRun *run);
CfValue abridge_report (CfValue report); /* takes it */
