/* Knows which environment a document runs in, and does its errands to the keyring on other
 * threads. What is typed into a secret setting waits here, so that it never reaches the model.
 *
 * Signals: "changed", when the environment or a secret has; "failed" (const char *message);
 * "settled", when it is no longer busy. */
#pragma once

#include "engine/secrets.h"
#include "model/editor.h"

#define CF_TYPE_KEEPER (cf_keeper_get_type ())
G_DECLARE_FINAL_TYPE (CfKeeper, cf_keeper, CF, KEEPER, GObject)

CfKeeper *cf_keeper_get (CfEditor *editor); /* borrowed: each editor has one */

const char *cf_keeper_get_environment (CfKeeper *self); /* NULL for the default */
void cf_keeper_set_environment (CfKeeper *self, const char *name);

/* Looks for the secrets that a run would read. Finishing gives NULL only if it was cancelled. */
void cf_keeper_fetch (CfKeeper *self, GCancellable *cancellable, GAsyncReadyCallback done,
                      gpointer data);
CfSecrets *cf_keeper_fetch_finish (GAsyncResult *result, gboolean *complete);

void cf_keeper_set_secret (CfKeeper *self, const char *name, const char *text); /* NULL removes */

/* Takes the text of a node's secret setting, whole or not. */
void cf_keeper_type (CfKeeper *self, const char *id, const char *setting, const char *text);
gboolean cf_keeper_is_typing (CfKeeper *self, const char *id, const char *setting);
/* The typing is over: a password goes to the keyring, and then its name to the setting. */
void cf_keeper_commit (CfKeeper *self);
gboolean cf_keeper_is_busy (CfKeeper *self);
