/* JavaScript's regular expressions, run by GRegex. */
#pragma once

#include "expr/evaluation.h"

/* GRegex cannot be interrupted, and limits the work for each starting place alone. So one call
 * tries only a window of starting places, within one limit of backtracking steps and memory. */
#define CF_PATTERN_WINDOW 256
#define CF_MAX_PATTERN_STEPS 10000000
#define CF_MAX_PATTERN_KIB 262144

struct CfPattern
{
  GRegex *regex;
  gboolean global;
  gboolean sticky;
  CfValue names; /* a list of its groups' names */
};

/* Reads a literal such as /a+/gi, and moves `position` past it. */
CfPattern *cf_pattern_read (const char **position, GError **error);
void cf_pattern_free (CfPattern *self);

/* Steps through the matches of a pattern or, if that is NULL, of plain text. */
typedef struct
{
  CfEvaluation *evaluation;
  CfValue text;
  const CfPattern *pattern;
  CfValue needle;
  gsize from;
  guint start, end; /* the bytes of the current match */
  GMatchInfo *info;
} CfSearch;

void cf_search_clear (CfSearch *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CfSearch, cf_search_clear)

gboolean cf_search_next (CfSearch *self);
guint cf_search_count_groups (const CfSearch *self);
int cf_search_find_group (const CfSearch *self, CfValue name); /* -1 if there is none */

/* Group 0 is the whole match. Undefined for a group that took no part. */
CfValue cf_search_get_group (const CfSearch *self, guint number);
