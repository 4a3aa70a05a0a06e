/* What the parts of the window share.
 *
 * Signals of the window, in the order in which a run meets them:
 *   "run-requested"  (gboolean debugging) Run or Debug was chosen. A handler that returns TRUE
 *                    holds it up, and may go on later with cf_window_begin_run().
 *   "run-preparing"  (CfRunnerOptions *options, gboolean debugging) the options may be changed
 *   "run-made"       (CfRunner *runner) a new run of the document, parked before its first step
 *   "runner-changed" `run.runner` is another, or NULL: let go of the old one's values
 *   "diagram-changed" the canvas has gone from the document to a read-only diagram, or back */
#pragma once

#include "app/canvas/canvas.h"
#include "app/debugger/controls.h"
#include "app/faults/faults.h"
#include "app/inspector/inspector.h"
#include "app/safety/safety.h"
#include "app/widgets/message-list.h"
#include "app/widgets/palette.h"
#include "app/window/run-bar.h"
#include "app/window/window.h"
#include "debug/runner.h"

typedef struct
{
  CfRunner *runner; /* of the run in progress, or of the last one while its bar is shown */
  gboolean active;  /* it is driving or paused */
  gboolean debugging;
  gboolean continued; /* from a pause, so that one more F5 may be on its way */
  char *origin;       /* what the banner calls a run that has its own diagram, else NULL */
  char *xml;          /* and that diagram */
  char *path;
  guint stops;
} CfWindowRun;

/* The commands that wait for a typed password to reach the keyring. */
typedef enum
{
  CF_COMMAND_SAVE = 1 << 0,
  CF_COMMAND_SAVE_AS = 1 << 1,
  CF_COMMAND_RUN = 1 << 2,
  CF_COMMAND_CLOSE = 1 << 3,
  CF_COMMAND_CONTINUE = 1 << 4, /* a failed run */
} CfWindowCommand;

struct _CfWindow
{
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *title;
  GtkMenuButton *recent_button;
  GtkMenuButton *menu_button;
  AdwToastOverlay *toasts;
  CfPalette *palette;
  CfCanvas *canvas;
  GtkWidget *minimap;
  GtkWidget *hint;
  GtkButton *zoom_button;
  CfInspector *inspector;
  GtkMenuButton *environment_button;
  GtkLabel *environment_label;
  GMenu *environment_menu;
  GtkStack *run_buttons;
  AdwButtonContent *stop_content;
  CfRunBar *run_bar;
  GtkStack *panels;
  GtkBox *panel_buttons;
  CfMessageList *problems;
  CfMessageList *log;
  GtkButton *log_button;
  GtkImage *problems_icon;
  GtkLabel *problems_label;

  CfEditor *editor;
  GtkWidget *workspace; /* the content, while the welcome page is in its place */
  GStrv suspended;      /* the actions that are off meanwhile */
  AdwToast *toast;
  GtkFileChooserNative *chooser;
  CfWindowRun run;
  CfWindowRun next;    /* the runner and origin to show once a paused run has been stopped */
  gboolean restarting; /* or else a new run begins then */
  CfStride first_stride;
  CfControls controls;
  CfFaults faults;
  CfSafety safety;
  CfEditor *exhibit; /* a read-only diagram that is shown in place of the document, or NULL */
  gboolean wants_debugging; /* the run that is being asked for */
  GCancellable *fetching;   /* secrets, for `use_secrets` */
  void (*use_secrets) (CfWindow *self, const CfSecrets *secrets);
  guint put_off;    /* CfWindowCommand */
  guint stop_pause; /* a timer, while the Stop button takes no second click */
  GtkWindow *abandon_question;
  gboolean asking;      /* whether to save */
  gboolean may_discard; /* unsaved work need not be asked about */
  gboolean closing;     /* as soon as the run has finished */
};

/* window.c */
void cf_window_set_editor (CfWindow *self, CfEditor *editor);
CfEditor *cf_window_get_shown_editor (CfWindow *self); /* the exhibit, or else the document */
void cf_window_set_exhibit (CfWindow *self, CfEditor *exhibit); /* NULL shows the document */
const char *cf_window_get_path (CfWindow *self);                /* of the document, or NULL */
void cf_window_enable (CfWindow *self, const char *action, gboolean enabled);
char *cf_window_dup_name (CfWindow *self);
char *cf_workflow_dup_title (const CfWorkflow *workflow);
void cf_window_update_title (CfWindow *self);

/* canvas.c */
void cf_window_add_canvas_actions (CfWindow *self);

/* notices.c */
void cf_window_notify (CfWindow *self, const char *text);
void cf_window_alert (CfWindow *self, const char *heading, const char *text);

/* panes.c */
void cf_window_add_pane_actions (CfWindow *self);
void cf_window_show_panel (CfWindow *self, const char *name);
/* A bottom panel, with a short title. Its button shows while the panel is "visible". */
void cf_window_add_panel (CfWindow *self, const char *name, const char *title, GtkWidget *panel);

/* arrange.c */
void cf_window_add_arranging (CfWindow *self);

/* reshaping.c */
void cf_window_add_reshaping (CfWindow *self);

/* files.c */
void cf_window_add_file_actions (CfWindow *self);
CfWindow *cf_window_find_vacant (CfWindow *self); /* itself if it is untouched, else a new one */
/* Reports its own failure. It fills an empty `source`. */
CfEditor *cf_window_load (CfWindow *self, const char *path, CfSource *source);
/* Asks for a workflow to read. `chosen` (CfWindow *self, int response) takes the choice, which
 * is NULL if there was none. */
void cf_window_choose_workflow (CfWindow *self, const char *title, GCallback chosen);
GFile *cf_window_take_choice (CfWindow *self, int response);
const char *cf_file_require_path (GFile *file, GError **error);
void cf_window_ask_to_save (CfWindow *self); /* and then closes, unless that is called off */

/* keyboard.c */
void cf_window_add_keyboard (CfWindow *self);

/* secrets.c */
void cf_window_add_secret_actions (CfWindow *self);
void cf_window_watch_secrets (CfWindow *self);
void cf_window_unwatch_secrets (CfWindow *self);
/* Whether the command cannot go on now. It is given again once the keyring has the password. */
gboolean cf_window_put_off (CfWindow *self, CfWindowCommand command);
/* Calls `use` once all secrets are at hand (NULL if there are none), or shows the Secrets page. */
void cf_window_fetch_secrets (CfWindow *self,
                              void (*use) (CfWindow *self, const CfSecrets *secrets));

/* run.c */
void cf_window_add_run_actions (CfWindow *self);
gboolean cf_window_is_paused (CfWindow *self);
void cf_window_show_run (CfWindow *self);           /* as it stands now */
gboolean cf_window_check_problems (CfWindow *self); /* FALSE, with them shown, for any error */
void cf_window_request_run (CfWindow *self, gboolean debugging, CfStride first_stride);
void cf_window_begin_run (CfWindow *self, gboolean debugging);
/* Shows a parked runner, and keeps a reference; NULL shows none. With an `origin` ("Run of 2 May,
 * 03:00") it is shown on the diagram that it recorded, read-only, under a banner with that text.
 * The window follows it if it is then revived or driven. A paused run is stopped first, and so
 * this may take effect later. FALSE, with a toast, while another run is at work. */
gboolean cf_window_show_runner (CfWindow *self, CfRunner *runner, const char *origin);
void cf_window_drop_run (CfWindow *self); /* as the window goes */
void cf_window_close_after_run (CfWindow *self);
