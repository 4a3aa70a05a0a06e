/* Shows an outline, and keeps rows open and selected from one outline to the next.
 *
 * Signal: "acted" (CfOutline *row), when the action of a row is chosen. */
#pragma once

#include "debug/views/outline.h"

#include <adwaita.h>

#define CF_TYPE_VALUE_TREE (cf_value_tree_get_type ())
G_DECLARE_FINAL_TYPE (CfValueTree, cf_value_tree, CF, VALUE_TREE, AdwBin)

typedef struct
{
  const char *title; /* marked with N_() */
  const char *icon;
  guint keys[2];
  gboolean takes_paths; /* it is for each row with a path, and those drag as a CfOutline */
} CfRowAction;

CfValueTree *cf_value_tree_new (const char *label, const char *placeholder);
/* Takes the root, which may be NULL. `action` is static, or NULL if the top rows have none. */
void cf_value_tree_show (CfValueTree *self, CfOutline *root, const CfRowAction *action);
void cf_value_tree_drop (CfValueTree *self); /* the values; what is in sight stays */
/* Opens a top row, from the next outline on. */
void cf_value_tree_open (CfValueTree *self, const char *name);
void cf_value_tree_focus (CfValueTree *self);
