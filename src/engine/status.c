#include "engine/status.h"

const char *
cf_status_get_name (CfStatus status)
{
  static const char *const names[] = { "running", "succeeded", "failed", "cancelled", "timed_out" };
  return names[status];
}

const char *
cf_execution_path_get_name (CfExecutionPath path)
{
  static const char *const names[] = { "try_success", "catch_handled", "unhandled", "cancelled",
                                       "timed_out" };
  return names[path];
}
