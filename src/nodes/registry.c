#include "nodes/registry.h"

/* In palette order. Each is defined in a file of its own. */
/* clang-format off */
#define EACH_TYPE(X) \
  X (import_text) \
  X (write_file) \
  X (file_operation) \
  X (command) \
  X (http_request) \
  X (database_query) \
  X (database_insert) \
  X (email_smtp) \
  X (slack) \
  X (mongodb) \
  X (sub_workflow) \
  X (try_block) \
  X (catch_block) \
  X (finally_block) \
  X (workflow_exception) \
  X (retry) \
  X (throw) \
  X (start) \
  X (if_condition) \
  X (switch) \
  X (loop) \
  X (parallel) \
  X (break) \
  X (continue) \
  X (delay) \
  X (stop_workflow) \
  X (variable_assignment) \
  X (log)
/* clang-format on */

#define DECLARE(name) extern const CfNodeType cf_##name##_node;
#define LIST(name) &cf_##name##_node,

EACH_TYPE (DECLARE)

CfRegistry
cf_nodes_get_registry (void)
{
  static const CfNodeType *const types[] = { EACH_TYPE (LIST) NULL };
  return types;
}
