/* The parts of the window that keep work from being lost, and strangers' files from running. */
#pragma once

#include "app/window/window.h"
#include "model/edit/editor.h"
#include "model/file/draft.h"

typedef struct
{
  CfSource source;

  CfDraft *draft;
  guint draft_timer;
  gboolean draft_is_stale;
  gboolean draft_has_failed;
  gboolean keeps_draft; /* as the window closes */

  GtkBuilder *banner;
  GFileMonitor *monitor;
  guint look_timer;
  char *noticed; /* the digest of the outside change that was last announced */
} CfSafety;

/* drafts.c */
void cf_window_add_drafts (CfWindow *self);
void cf_window_update_draft (CfWindow *self); /* shortly */

/* recovery.c */
void cf_window_offer_drafts (CfWindow *self);

/* outside.c */
void cf_window_add_outside_watch (CfWindow *self);
/* Shows a document that came from `source`, which it takes, and watches its file. */
void cf_window_set_document (CfWindow *self, CfEditor *editor, CfSource *source);
/* Shows the banner if the file is not as it was read. Returns whether saving would write over
 * someone else's change. */
gboolean cf_window_look_at_file (CfWindow *self);
void cf_window_note_saved (CfWindow *self);

/* consent.c: whether the document may run. If not, it asks, and after a yes calls `again`, unless
 * `subject` has gone by then. */
gboolean cf_window_may_run (CfWindow *self, void (*again) (gpointer subject), gpointer subject);
