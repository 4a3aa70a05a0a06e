/* The text of a setting, in one line or many. A template gets colours, an underline at its fault,
 * and takes values that are dropped on it.
 *
 * Signal: "entered", for the Enter key while it has one line. */
#pragma once

#include "model/node-type.h"

#include <gtksourceview/gtksource.h>

/* A longer template is edited as plain text, so that typing stays quick. */
#define CF_MAX_ASSISTED_BYTES 20000

#define CF_TYPE_CODE_VIEW (cf_code_view_get_type ())
G_DECLARE_FINAL_TYPE (CfCodeView, cf_code_view, CF, CODE_VIEW, GtkSourceView)

/* Makes it a template of that kind, or with CF_ROWS_CASES the key of a case. */
void cf_code_view_set_template (CfCodeView *self, CfSettingKind kind, CfRowKeys keys);
void cf_code_view_set_one_line (CfCodeView *self, gboolean one_line);

const char *cf_code_view_get_template (CfCodeView *self); /* NULL if it is plain, or too long */
CfSettingKind cf_code_view_get_kind (CfCodeView *self);
gboolean cf_code_view_is_faulty (CfCodeView *self);
guint cf_code_view_get_cursor (CfCodeView *self); /* in bytes */

/* Both are one edit, as if typed. The first replaces the bytes from `start` to the cursor; the
 * second the selection, and adds braces where they are needed. */
void cf_code_view_complete (CfCodeView *self, guint start, const char *text);
void cf_code_view_insert (CfCodeView *self, const char *expression);

/* completer.c: a list of names at the cursor, and the key that leads to the values. It lives as
 * long as `field`, which holds `view`. */
void cf_completer_attach (GtkWidget *field, CfCodeView *view);
/* preview.c: a line that shows the template's value. */
GtkWidget *cf_preview_new (CfCodeView *view);
