/* What each program does first, so that no mishap in writing ends it before a Finally. */
#pragma once

void cf_prepare_process (void);
