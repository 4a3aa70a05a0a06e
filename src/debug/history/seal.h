/* Takes $secret values out of text, and leaves notes from which the same secrets restore it. */
#pragma once

#include "engine/host/secrets.h"
#include "value/value.h"

typedef struct CfSealer CfSealer;

CfSealer *cf_sealer_new (void);
void cf_sealer_free (CfSealer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfSealer, cf_sealer_free)

/* Whether any of them was new to it. */
gboolean cf_sealer_learn (CfSealer *self, const CfSecrets *secrets);
CfValue cf_sealer_list_names (const CfSealer *self);
/* Whether it has met a spelling that it could not restore. */
gboolean cf_sealer_has_lost (const CfSealer *self);

/* Of text or a number: a list of texts and {secret, as}. Undefined if it holds no secret. */
CfValue cf_sealer_seal (CfSealer *self, CfValue value);
/* Undefined if the pieces are malformed. What cannot be restored reads [redacted], as everything
 * does when `secrets` is NULL. */
CfValue cf_unseal (CfValue pieces, const CfSecrets *secrets);
