#include "engine/step.h"

const CfNodeType cf_continue_node = {
  .name = "Continue",
  .title = N_ ("Continue"),
  .help = N_ ("Skips to the Loop’s next item. Each Finally on the way still runs."),
  .icon = "continue",
  .keywords = N_ ("skip next loop"),
  .category = CF_CATEGORY_FLOW,
  .role = CF_ROLE_CONTINUE,
  .exits = CF_NO_EXITS,
  .run = cf_step_continue,
};
