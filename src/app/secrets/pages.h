/* The two pages of the window in which environments and secrets are edited. */
#pragma once

#include "model/edit/editor.h"

#include <adwaita.h>

#define CF_TYPE_ENVIRONMENTS_PAGE (cf_environments_page_get_type ())
G_DECLARE_FINAL_TYPE (CfEnvironmentsPage, cf_environments_page, CF, ENVIRONMENTS_PAGE,
                      AdwPreferencesPage)

#define CF_TYPE_SECRETS_PAGE (cf_secrets_page_get_type ())
G_DECLARE_FINAL_TYPE (CfSecretsPage, cf_secrets_page, CF, SECRETS_PAGE, AdwPreferencesPage)

AdwPreferencesPage *cf_environments_page_new (CfEditor *editor);
AdwPreferencesPage *cf_secrets_page_new (CfEditor *editor);
