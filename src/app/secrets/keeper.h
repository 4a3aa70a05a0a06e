/* Knows which environment a document runs in, and does its errands to the keyring on other
 * threads. What is typed into a secret setting waits here, so that it never reaches the model.
 *
 * Signals: "changed", when the environment or a secret has; "failed" (const char *message);
 * "settled", when it is no longer busy. */
#pragma once

#include "engine/host/secrets.h"
#include "model/edit/editor.h"

#define CF_TYPE_SECRET_KEEPER (cf_secret_keeper_get_type ())
G_DECLARE_FINAL_TYPE (CfSecretKeeper, cf_secret_keeper, CF, SECRET_KEEPER, GObject)

CfSecretKeeper *cf_secret_keeper_get (CfEditor *editor); /* borrowed: each editor has one */

const char *cf_secret_keeper_get_environment (CfSecretKeeper *self); /* NULL for the default */
void cf_secret_keeper_set_environment (CfSecretKeeper *self, const char *name);

/* Looks for the secrets that a run would read. Finishing gives NULL only if it was cancelled. */
void cf_secret_keeper_fetch (CfSecretKeeper *self, GCancellable *cancellable,
                             GAsyncReadyCallback done, gpointer data);
CfSecrets *cf_secret_keeper_fetch_finish (GAsyncResult *result, gboolean *complete);

void cf_secret_keeper_set_secret (CfSecretKeeper *self, const char *name,
                                  const char *text); /* NULL removes */

/* Takes the text of a node's secret setting, whole or not. */
void cf_secret_keeper_type (CfSecretKeeper *self, const char *id, const char *setting,
                            const char *text);
gboolean cf_secret_keeper_is_typing (CfSecretKeeper *self, const char *id, const char *setting);
/* The typing is over: a password goes to the keyring, and then its name to the setting. */
void cf_secret_keeper_commit (CfSecretKeeper *self);
gboolean cf_secret_keeper_is_busy (CfSecretKeeper *self);
