/* What the pages of the Details panel share. Only the page in sight is kept up to date. */
#pragma once

#include "app/widgets/lists.h"
#include "app/widgets/value-tree.h"
#include "debug/runner.h"
#include "engine/insight.h"

/* What is being looked at. All three are NULL if there is no run, and the last two while it is
 * driven. */
typedef struct
{
  CfRunner *runner;
  CfRun *run;
  CfStep *step; /* the chosen branch */
} CfSight;

/* A page is the start of a larger structure, which its widget frees. */
typedef struct CfPage CfPage;
struct CfPage
{
  GtkWidget *widget;
  CfValueTree *tree; /* if it has one */
  void (*show) (CfPage *self);
  void (*forget) (CfPage *self); /* the run, for another; may be NULL */
  const CfSight *sight;
};

CfPage *cf_variables_page_new (void);
CfPage *cf_data_page_new (void);
CfPage *cf_watch_page_new (void);
CfPage *cf_scopes_page_new (void);
CfPage *cf_errors_page_new (void);
CfPage *cf_passes_page_new (void);

/* Makes `widget` a column that owns the page. */
GtkBox *cf_page_init (CfPage *self, void (*show) (CfPage *self), GDestroyNotify destroy);
CfOutline *cf_page_new_outline (const CfPage *self);
/* A line of controls above or below a page's list. */
GtkBox *cf_page_add_bar (CfPage *self);
GtkDropDown *cf_page_new_choice (const char *label); /* it may be narrower than its words */
