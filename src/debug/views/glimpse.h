/* What the expressions of one node can read, as far as is known without running anything: the last
 * run's values, or else the sample input and the declared variables. It never sees the keyring.
 *
 * It shares values with its session, so it is freed before that is driven again. */
#pragma once

#include "debug/trial/trial.h"
#include "debug/views/outline.h"

typedef struct
{
  CfEnvironment environment;
  CfTrialBasis basis;
  CfValue roots[CF_ROOT_PAGE + 1]; /* undefined where unknown; not redacted */
  CfRedactor *redactor;
  GPtrArray *earlier;  /* the ids of the nearest nodes before it that have an output */
  GPtrArray *assigned; /* the nearest variables that earlier nodes set: name, setter, name… */
  gboolean in_loop;
  gboolean after_failure;

  /* Of the evaluation in progress */
  const CfTemplate *template;
  gint64 deadline;
  gboolean lacked;
  gboolean met_secret;
} CfGlimpse;

/* `id` is NULL for the workflow's variables, and `session` if there is no run. */
CfGlimpse *cf_glimpse_new (const CfWorkflow *workflow, const char *id, const char *environment,
                           CfSession *session, guint64 moment);
void cf_glimpse_free (CfGlimpse *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfGlimpse, cf_glimpse_free)

/* Undefined if it fails, is slow, or needs what is secret or unknown. It is not redacted. */
CfValue cf_glimpse_evaluate (CfGlimpse *self, CfTemplate *template);

typedef enum
{
  CF_PREVIEW_VALUE,
  CF_PREVIEW_NOTE, /* why there is no value */
  CF_PREVIEW_FAULT,
} CfPreviewKind;

/* One short, redacted line. NULL for plain text, and for bad syntax, which the checks report. */
char *cf_glimpse_preview (CfGlimpse *self, const CfSetting *setting, const char *text,
                          CfPreviewKind *kind);

/* Its values, and the names of those that a run would give. Drop it before the glimpse is freed. */
CfOutline *cf_glimpse_outline (CfGlimpse *self, const CfWorkflow *workflow);

extern const CfOutputField cf_error_fields[];
