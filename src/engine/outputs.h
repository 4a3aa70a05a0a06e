/* The outputs that a strand sees, by slot. Copies share each page until one of them writes to it,
 * so a branch or a checkpoint costs little however many nodes there are. */
#pragma once

#include "value/value.h"

#define CF_OUTPUTS_PER_PAGE 64

typedef struct
{
  guint references;
  CfValue values[CF_OUTPUTS_PER_PAGE];
} CfOutputPage;

typedef struct
{
  CfOutputPage **pages; /* NULL stands for a page with nothing on it */
  guint n_pages;
} CfOutputs;

CfOutputs cf_outputs_new (guint count);
CfOutputs cf_outputs_copy (CfOutputs self);
void cf_outputs_free (CfOutputs self);

static inline CfValue
cf_outputs_get (CfOutputs self, guint slot)
{
  const CfOutputPage *page = self.pages[slot / CF_OUTPUTS_PER_PAGE];

  return page != NULL ? page->values[slot % CF_OUTPUTS_PER_PAGE] : CF_UNDEFINED;
}

void cf_outputs_set (CfOutputs self, guint slot, CfValue value); /* takes `value` */

/* These work on the slots from `first` up to `end`. */
void cf_outputs_clear (CfOutputs self, guint first, guint end);
void cf_outputs_adopt (CfOutputs self, CfOutputs other, guint first, guint end); /* those it has */
