/* JavaScript's regular expressions, run by PCRE2, whose callouts let a match be stopped. */
#pragma once

#include "expr/evaluation.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/* Of backtracking from one starting place. */
#define CF_MAX_PATTERN_STEPS 10000000
#define CF_MAX_PATTERN_MIB 256

struct CfPattern
{
  pcre2_code *code;
  gboolean global;
  CfValue names; /* a list of its groups' names */
};

/* Reads a literal such as /a+/gi, and moves `position` past it. */
CfPattern *cf_pattern_read (const char **position, GError **error);
void cf_pattern_free (CfPattern *self);
/* The closing slash of a literal that `at` is just inside, or NULL. */
const char *cf_pattern_find_end (const char *at);

/* Steps through the matches of a pattern or, if that is NULL, of plain text. */
typedef struct
{
  CfEvaluation *evaluation;
  CfValue text;
  const CfPattern *pattern;
  CfValue needle;
  gsize from;
  guint start, end; /* the bytes of the current match */
  gsize reached;    /* by the match under way, when it last called out */
  pcre2_match_data *match;
  pcre2_match_context *context;
} CfSearch;

void cf_search_clear (CfSearch *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CfSearch, cf_search_clear)

gboolean cf_search_next (CfSearch *self);
guint cf_search_count_groups (const CfSearch *self);
int cf_search_find_group (const CfSearch *self, CfValue name); /* -1 if there is none */

/* Group 0 is the whole match. Undefined for a group that took no part. */
CfValue cf_search_get_group (const CfSearch *self, guint number);
