#include "export/relay/ending.h"

#include "engine/report.h"
#include "engine/snapshot.h"
#include "export/relay/parcel.h"

#define MAX_MESSAGE_LENGTH 1000

static void
omit (CfValue *report, const char *field)
{
  CfValue omitted = cf_object_get (*report, "omitted");

  omitted = omitted.type == CF_VALUE_LIST ? cf_value_ref (omitted) : cf_list_new (1);
  cf_list_append (&omitted, cf_string_new (field, -1));
  cf_object_set (report, field, CF_NULL);
  cf_object_set (report, "omitted", omitted);
}

static char *
find_largest (CfValue report)
{
  CfValue largest = CF_UNDEFINED;
  guint most = 0;

  for (guint i = 0; i < report.length; i++)
    {
      g_auto (CfValue) parcel = cf_parcel_pack (report.members[i].value);
      if (parcel.length > most)
        {
          most = parcel.length;
          largest = report.members[i].key;
        }
    }
  return cf_value_dup_text (largest);
}

/* A run whose result is lost has not succeeded. */
static void
fail_for_result (const CfRun *run, CfValue *report)
{
  const CfOp *op = cf_run_get_last_begun (run);
  g_autofree char *name = cf_value_dup_text (op->name);
  CfValue message = cf_string_printf (
      _ ("The run ended at “%s” with a result that is over Temporal’s 2 MB, even compressed. "
         "End it with a Stop workflow that gives a smaller one."),
      name);
  CfValue error = CF_OBJECT ({ CF_LITERAL ("type"), CF_LITERAL ("ExpressionException") },
                             { CF_LITERAL ("errorCode"), CF_LITERAL ("TOO_LARGE") },
                             { CF_LITERAL ("message"), message },
                             { CF_LITERAL ("nodeId"), cf_value_ref (op->id) },
                             { CF_LITERAL ("nodeName"), cf_value_ref (op->name) },
                             { CF_LITERAL ("nodeType"), cf_string_new_static (op->type->name) });
  CfValue others = cf_object_get (*report, "errors");
  CfValue errors = cf_list_new (others.length + 1);

  cf_list_append (&errors, cf_value_ref (error));
  for (guint i = 0; i < others.length; i++)
    cf_list_append (&errors, cf_value_ref (others.items[i]));
  cf_error_name_failed_task (error, cf_run_get_program (run)->registry, report);
  cf_object_set (report, "status", cf_string_new_static (cf_status_get_name (CF_STATUS_FAILED)));
  cf_object_set (report, "error", error);
  cf_object_set (report, "errors", errors);
}

CfValue
cf_relay_describe_ending (const CfRun *run, gboolean was_traced)
{
  static const char *const traced[] = { "variables", "path", "tries" };
  g_auto (CfValue) report = cf_run_report (run);

  for (guint i = 0; was_traced && i < G_N_ELEMENTS (traced); i++)
    if (cf_object_get (report, traced[i]).type == CF_VALUE_UNDEFINED)
      omit (&report, traced[i]);

  CfValue parcel = cf_parcel_pack (report);
  while (parcel.length > CF_MAX_PARCEL_BYTES)
    {
      g_autofree char *field = find_largest (report);
      omit (&report, field);
      if (g_str_equal (field, "result") && cf_run_get_status (run) == CF_STATUS_SUCCEEDED)
        fail_for_result (run, &report);
      cf_value_replace (&parcel, cf_parcel_pack (report));
    }

  g_autofree char *message = cf_value_dup_text (cf_object_get (report, "exceptionMessage"));
  g_autofree char *brief =
      g_utf8_substring (message, 0, MIN (g_utf8_strlen (message, -1), MAX_MESSAGE_LENGTH));
  return CF_OBJECT ({ CF_LITERAL ("status"), cf_value_ref (cf_object_get (report, "status")) },
                    { CF_LITERAL ("message"), cf_string_new (brief, -1) },
                    { CF_LITERAL ("report"), parcel });
}
