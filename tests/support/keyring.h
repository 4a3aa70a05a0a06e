/* A real gnome-keyring, with a temporary home, on a bus of the test's own. */
#pragma once

#include "support/server.h"

/* A session bus that can start no service, for this process and its later children. */
Server *keyring_start_bus (void);
/* Unlocked, on that bus or the desktop's. NULL, with the test skipped, if it is not installed. */
Server *keyring_start (void);
void keyring_lock (void);

void keyring_store (const char *environment, const char *name, const char *text);
void keyring_assert (const char *environment, const char *name, const char *wanted); /* or NULL */
