/* Runs a sketch for real, in this process, and compares its report. */
#pragma once

#include "engine/run.h"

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
CfValue parse_json (const char *json);   /* undefined for NULL */

/* `wanted` is JSON, in which ' may stand for ". Objects match on the keys that it names, lists
 * match whole, null also matches nothing, and the text "/pattern/" is a regular expression. */
void assert_matches (CfValue got, const char *wanted);
