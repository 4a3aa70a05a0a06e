/* Export in the designer: the "export" action and its dialog. */
#pragma once

#include "app/window/window.h"

void cf_window_add_export (CfWindow *window);
