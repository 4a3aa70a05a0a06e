/* Finds the name that a mistyped one was probably meant to be. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *typed;
  const char *nearest; /* NULL until a candidate is near enough */
  guint distance;
} CfSpelling;

void cf_spelling_consider (CfSpelling *self, const char *candidate);
void cf_spelling_consider_all (CfSpelling *self, const char *const *candidates);

/* A sentence: "Did you mean …?", or else `advice`. */
char *cf_spelling_advise (const CfSpelling *self, const char *advice);
