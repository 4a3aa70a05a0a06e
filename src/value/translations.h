/* The language that both programs speak. */
#pragma once

/* Takes the locale from the environment. Catalogues come from the folder that CATCHFLOW_LOCALE_DIR
 * names, so that one can be tried without installing it, or else from the installed ones. */
void cf_use_translations (void);
