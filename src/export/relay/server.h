/* `catchflow host`: takes turns and performs tasks for a worker, in JSON lines. */
#pragma once

#include "engine/host/host.h"

#include <stdio.h>

/* Returns once `input` has ended and the tasks in flight, which that cancels, have too. */
void cf_relay_serve (const CfWorkflow *workflow, const char *environment, CfHost *host, FILE *input,
                     FILE *output);
