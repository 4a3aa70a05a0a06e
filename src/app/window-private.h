/* What window.c shares with window-files.c and window-run.c. */
#pragma once

#include "app/canvas/canvas.h"
#include "app/inspector/inspector.h"
#include "app/message-list.h"
#include "app/palette.h"
#include "app/run-bar.h"
#include "app/window.h"
#include "debug/runner.h"

typedef struct
{
  CfRunner *runner; /* of the run in progress, or of the last one while its bar is shown */
  gboolean active;
  guint stops;
  guint logged;
} CfWindowRun;

struct _CfWindow
{
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  CfPalette *palette;
  CfCanvas *canvas;
  GtkWidget *hint;
  GtkButton *zoom_button;
  CfInspector *inspector;
  GtkStack *run_buttons;
  AdwButtonContent *stop_content;
  CfRunBar *run_bar;
  GtkStack *panels;
  CfMessageList *problems;
  CfMessageList *log;
  GtkButton *log_button;
  GtkImage *problems_icon;
  GtkLabel *problems_label;

  CfEditor *editor;
  GtkWidget *workspace; /* the content, while the welcome page is in its place */
  AdwToast *toast;
  GtkFileChooserNative *chooser;
  CfWindowRun run;
  guint stop_pause; /* a timer, while the Stop button takes no second click */
  GtkWindow *abandon_question;
  gboolean asking;      /* whether to save */
  gboolean may_discard; /* unsaved work need not be asked about */
  gboolean closing;     /* as soon as the run has finished */
};

/* window.c */
void cf_window_set_editor (CfWindow *self, CfEditor *editor);
void cf_window_enable (CfWindow *self, const char *action, gboolean enabled);
void cf_window_notify (CfWindow *self, const char *text);
void cf_window_alert (CfWindow *self, const char *heading, const char *text);
void cf_window_show_panel (CfWindow *self, const char *name);
char *cf_window_dup_name (CfWindow *self);

/* window-files.c */
void cf_window_add_file_actions (CfWindow *self);
void cf_window_ask_to_save (CfWindow *self); /* and then closes, unless that is called off */

/* window-run.c */
void cf_window_add_run_actions (CfWindow *self);
void cf_window_close_after_run (CfWindow *self);
