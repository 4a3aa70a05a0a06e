/* What the parts of the Export dialog share. */
#pragma once

#include "app/window/window.h"
#include "export/export.h"

/* job.c: one export, made on another thread and, with an `output`, written there. */
typedef struct
{
  const CfTarget *target;
  CfWorkflow *workflow;
  char *environment;
  char *schedule;
  CfPicture *picture;
  gboolean dark;
  char *output;

  CfExport *export;    /* what came of it */
  GdkPixbuf *likeness; /* of a picture that was not to be written, if one could be made */
} CfExportJob;

gboolean cf_export_job_work (gpointer job, GError **error);
void cf_export_job_free (gpointer job);

/* files.c: an export's files, with the text of the selected one. */
GtkWidget *cf_export_files_new (void);
void cf_export_files_show (GtkWidget *files, const CfExport *export, const char *single_name);

/* steps.c: what to do with a job that has been written. */
void cf_export_steps_fill (GtkBox *box, const CfExportJob *job);

/* targets.c: the list to choose from. */
void cf_export_targets_fill (GtkListBox *list, const CfTarget *selected); /* NULL for the first */
const CfTarget *cf_export_targets_get_selected (GtkListBox *list);
/* Tab would select each row on its way through, so only the selected one takes the focus. */
void cf_list_box_make_one_stop (GtkListBox *list);

/* notes.c: a row for what a target says of a node. If that is in the window's diagram, activating
 * the row closes the dialog and shows the node. The row of a refusal leaves out the sentence. */
GtkWidget *cf_export_note_row_new (CfWindow *window, const CfExportNote *note, gboolean refusal);

/* place.c: the entry that says where to write. */
void cf_export_place_init (GtkEntry *entry, const CfWorkflow *workflow);
void cf_export_place_follow (GtkEntry *entry, const CfTarget *target);
char *cf_export_place_dup_path (GtkEntry *entry, GError **error);
void cf_export_place_browse (GtkEntry *entry);
