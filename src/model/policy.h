/* How long things may take and how a task is retried: the settings that no node type defines. */
#pragma once

#include "model/workflow.h"

extern const CfSetting cf_timeout_setting;                 /* of a task or a Try */
extern const CfSetting cf_run_timeout_setting;             /* of the workflow */
extern const CfSetting cf_cleanup_timeout_setting;         /* of the workflow */
extern const CfSetting cf_retry_settings[CF_RETRY_FIELDS]; /* by CfRetryField */

/* Times are in milliseconds, and a timeout of 0 is none. */
typedef struct
{
  gint64 timeout;
  guint attempts; /* 1 with no <retry> */
  gint64 delay;
  gint64 max_delay;
  double factor;
  double jitter;
  GStrv on; /* types, codes or HTTP statuses; NULL if not given */
} CfPolicy;

/* Fills in the defaults. */
gboolean cf_policy_read (const CfNode *node, CfPolicy *policy, GError **error);
/* Reads one field of a <retry> into `policy`; blank text gives its default. */
gboolean cf_policy_read_retry (CfRetryField field, const char *text, CfPolicy *policy,
                               GError **error);
void cf_policy_clear (CfPolicy *policy);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CfPolicy, cf_policy_clear)

gboolean cf_policy_read_duration (const CfSetting *setting, const char *text, gint64 *milliseconds,
                                  GError **error);
gboolean cf_workflow_read_timeouts (const CfWorkflow *workflow, gint64 *timeout,
                                    gint64 *cleanup_timeout, GError **error);
