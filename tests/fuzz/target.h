/* What libFuzzer calls with each input. A target aborts if a promise is broken. */
#pragma once

#include <glib.h>

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);
