/* A long list of one-line rows, each read out as one sentence. Only the rows near the view have
 * widgets, and those are filled in place, so that the focus outlives a change. */
#pragma once

#include "app/widgets/common.h"
#include "app/widgets/text.h"

typedef struct
{
  char *title;
  char *detail; /* or NULL */
  CfTone tone;  /* of the detail */
  guint indent;
  gboolean strong;
  gboolean dim;
} CfRowText;

/* The list frees the strings. */
typedef CfRowText (*CfDescribeRowFunc) (gpointer data, guint position);

/* Its model is a GtkMultiSelection if `many`, else a GtkSingleSelection. */
GtkListView *cf_row_list_new (const char *label, gboolean many, CfDescribeRowFunc describe,
                              gpointer data);
void cf_row_list_refill (GtkListView *self, guint count);
void cf_row_list_select (GtkListView *self, guint position); /* alone; Shift extends from it */
void cf_row_list_scroll_to (GtkListView *self, guint position, gboolean focus);
guint cf_row_list_get_focus (GtkListView *self); /* or GTK_INVALID_LIST_POSITION */
