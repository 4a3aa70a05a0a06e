#include "engine/step.h"

const CfNodeType cf_break_node = {
  .name = "Break",
  .title = N_ ("Break"),
  .help = N_ ("Leaves the innermost Loop. Each Finally on the way still runs."),
  .icon = "break",
  .keywords = N_ ("exit leave loop"),
  .category = CF_CATEGORY_FLOW,
  .role = CF_ROLE_BREAK,
  .exits = CF_NO_EXITS,
  .run = cf_step_break,
};
