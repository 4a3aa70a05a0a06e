/* Answers that take the place of a task's work: “make this fail” and “use this output”.
 * They are plain text, so a copy may go to another thread. */
#pragma once

#include "engine/world.h"
#include "model/test.h"

typedef struct CfMarks CfMarks;

CfMarks *cf_marks_new (void);
CfMarks *cf_marks_copy (const CfMarks *self);
void cf_marks_free (CfMarks *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfMarks, cf_marks_free)

/* Each replaces the task's mark. A NULL `type` is the task's usual one. */
void cf_marks_set_failure (CfMarks *self, const char *id, const char *type);
gboolean cf_marks_set_output (CfMarks *self, const char *id, const char *json, GError **error);
void cf_marks_remove (CfMarks *self, const char *id);

/* A CF_TEST_FAILURE with its `type`, a CF_TEST_OUTPUT with its `text`, or NULL. */
const CfTestItem *cf_marks_get (const CfMarks *self, const char *id);
guint cf_marks_count (const CfMarks *self);
GStrv cf_marks_list (const CfMarks *self); /* the ids, sorted */

/* A `substitute` (engine/host/host.h) whose data is a CfMarks that nobody changes meanwhile. */
gboolean cf_marks_substitute (const CfRequest *request, CfOutcome *outcome, gpointer marks);

/* The error types worth offering for a task, its usual one first. The strings are static. */
GPtrArray *cf_marks_list_failure_types (const CfNodeType *type);
