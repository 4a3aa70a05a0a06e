/* A language made from the sources at test time, in which each Latin letter is a Cyrillic one. So a
 * Latin word that reaches the user was not translated. */
#pragma once

#include "support/folder.h"

/* Makes it in `folder`, and sets the environment so that programs speak it. */
void pseudo_locale_use (Folder *folder);

/* Fails the test if `text` has a Latin word that is neither a name of the workflow language nor
 * matched by the regular expression `foreign`. */
void assert_translated (const char *text, const char *foreign);
