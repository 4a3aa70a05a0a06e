/* The subcommands of `catchflow`, one a file, and what they share. */
#pragma once

#include "model/check/check.h"

#include <stdio.h>

enum
{
  CF_EXIT_SUCCEEDED = 0,
  CF_EXIT_FAILED = 1,
  CF_EXIT_INVALID = 2,
  CF_EXIT_TIMED_OUT = 124,
  CF_EXIT_CANCELLED = 130,
};

typedef struct
{
  const char *name;
  const char *arguments; /* as usage shows them */
  const char *summary;
  guint least; /* how many arguments it takes, options aside */
  guint most;
  const GOptionEntry *options;
  int (*run) (char **arguments);
  char *(*describe) (void); /* what --help says after the options, or NULL */
} CfCommand;

extern const CfCommand cf_check_command;
extern const CfCommand cf_diff_command;
extern const CfCommand cf_explore_command;
extern const CfCommand cf_fmt_command;
extern const CfCommand cf_export_command;
extern const CfCommand cf_host_command;
extern const CfCommand cf_history_command;
extern const CfCommand cf_nodes_command;
extern const CfCommand cf_resume_command;
extern const CfCommand cf_run_command;
extern const CfCommand cf_test_command;

/* Says what is wrong on standard error, and returns CF_EXIT_INVALID. */
int cf_complain (const char *format, ...) G_GNUC_PRINTF (1, 2);
/* Writes text with its control characters made harmless, so that data cannot drive a terminal. */
void cf_print (FILE *stream, const char *format, ...) G_GNUC_PRINTF (2, 3);
void cf_print_json (CfValue value);
/* 0 if all that was printed has reached standard output, or else the errno of the first loss. */
int cf_flush_output (void);
void cf_print_problem (FILE *stream, const char *file, const CfProblem *problem);
