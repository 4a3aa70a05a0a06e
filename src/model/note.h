/* Notes on the canvas. They explain a workflow to its reader, and mean nothing to a run. */
#pragma once

#include "model/kept.h"

#define CF_NOTE_WIDTH 280 /* where the file gives none */

typedef struct
{
  guint serial; /* from 1: names the note through edits, and is not saved */
  int x;
  int y;
  int width;
  char *text;
  CfKept *kept;
} CfNote;

/* Arrays of CfNote that free what they hold. */
GArray *cf_notes_new (void);
GArray *cf_notes_copy (const GArray *notes);
gboolean cf_notes_equal (const GArray *a, const GArray *b);

CfNote *cf_notes_find (const GArray *notes, guint serial); /* or NULL */
guint cf_notes_append (GArray *notes, CfNote note);        /* takes it, and gives it its serial */
