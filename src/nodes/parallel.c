#include "engine/step.h"

const CfNodeType cf_parallel_node = {
  .name = "Parallel",
  .title = N_ ("Parallel"),
  .help = N_ ("Starts all its branches together, and takes “done” when they have ended. If one "
              "fails, the others are cancelled and their Finally lanes run."),
  .icon = "parallel",
  .keywords = N_ ("fork join concurrent together branches"),
  .category = CF_CATEGORY_FLOW,
  .role = CF_ROLE_PARALLEL,
  .exits = CF_NAMES ("done", "exception"),
  .output_help = N_ ("The last output of each branch, by the branch’s name."),
  .run = cf_step_enter_parallel,
};
