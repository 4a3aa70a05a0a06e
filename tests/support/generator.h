/* Valid, deeply nested sketches that fail, jump, wait and time out at random, for simulate().
 * The Try tN has the Finally fN; Throws are named xN; every other node's id starts otherwise. */
#pragma once

#include <glib.h>

char *generate_sketch (guint32 seed);
