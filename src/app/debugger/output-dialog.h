/* Asks for the JSON that stands in for a step's output. */
#pragma once

#include "app/window/window.h"

typedef struct
{
  const char *heading;
  const char *body;
  const char *verb;
  const char *text;        /* to begin with */
  const char *last_output; /* which a button offers, or NULL */
  const char *id;          /* for `use` */
  void (*use) (CfWindow *window, const char *id, const char *json);
} CfOutputQuestion;

void cf_output_dialog_show (CfWindow *window, CfOutputQuestion question);
