/* Runs an example with the built `catchflow`, from a copy in a temporary folder. */
#pragma once

#include "support/program.h"

typedef struct
{
  Folder *folder;
  char *example;
  GString *options; /* for every run */
} Stage;

/* Copies the example of that name, and the samples. */
Stage *stage_new (const char *example);
void stage_free (Stage *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Stage, stage_free)

/* Overrides a variable in each later run. */
void stage_set (Stage *self, const char *variable, const char *value);
/* `input` is JSON in which ' stands for ", or NULL for none. */
GSubprocess *stage_start (Stage *self, const char *input);
/* Runs it, and compares its traced report as assert_matches() does. */
void stage_expect (Stage *self, const char *input, const char *wanted);
/* Compares the rows of a query on the examples' SQLite file, as lists of texts. */
void stage_expect_rows (Stage *self, const char *sql, const char *wanted);

/* assert_matches() for a value that nobody else needs. */
void expect (CfValue got, const char *wanted);
