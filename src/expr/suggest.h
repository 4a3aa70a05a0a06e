/* Finds the name that a mistyped one was meant to be. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *typed;
  const char *best; /* NULL while nothing is close */
  guint distance;
} CfSuggestion;

void cf_suggestion_consider (CfSuggestion *self, const char *candidate);
