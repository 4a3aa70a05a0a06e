/* The public names for how a run and a Try end. */
#pragma once

typedef enum
{
  CF_STATUS_RUNNING,
  CF_STATUS_SUCCEEDED,
  CF_STATUS_FAILED,
  CF_STATUS_CANCELLED,
  CF_STATUS_TIMED_OUT,
} CfStatus;

typedef enum
{
  CF_PATH_TRY_SUCCESS,
  CF_PATH_CATCH_HANDLED,
  CF_PATH_UNHANDLED,
  CF_PATH_CANCELLED,
  CF_PATH_TIMED_OUT,
  CF_PATHS,
} CfExecutionPath;

const char *cf_status_get_name (CfStatus status);
const char *cf_execution_path_get_name (CfExecutionPath path);
