/* Runs one task, given as the rest of a sketch's line, with a folder as the workflow's. */
#pragma once

#include "support/folder.h"
#include "support/run.h"

CfValue run_task (Folder *folder, const char *task);
/* With its probe in the place of its work. */
CfValue run_probe (const char *task, RunOptions options);
void assert_gives (Folder *folder, const char *task, const char *result);
void assert_fails (Folder *folder, const char *task, const char *type, const char *pattern);

void assert_holds (Folder *folder, const char *name, const char *text); /* NULL for no such file */
/* A shell script that sets files up or looks at them. It must succeed. */
void assert_shell (Folder *folder, const char *script);
/* Makes a write past that size fail, as on a full disk. 0 lifts the limit. */
void limit_file_size (gsize bytes);
