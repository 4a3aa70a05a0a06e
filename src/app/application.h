/* The designer as a whole: its windows, its keys and the commands that need no document. */
#pragma once

#include <adwaita.h>

#define CF_RESOURCE(name) "/io/github/catchflow/Catchflow/" name

AdwApplication *cf_application_new (void);
