/* The options --fail and --mock. */
#pragma once

#include "debug/testing/marks.h"

/* Either list may be NULL. On failure it has said why on standard error. */
CfMarks *cf_load_marks (const CfProgram *program, char **failures, char **mocks);
