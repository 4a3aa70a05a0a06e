/* The run's errors and its Loops' passes, each leading to its moment. */
#include "app/debugger/pages.h"
#include "app/errand.h"
#include "debug/views/landmarks.h"

#define NAME_WIDTH 16

typedef struct Marks Marks;
struct Marks
{
  CfPage page;
  void (*list) (Marks *self); /* what was found */
  const char *placeholder;
  GtkWidget *frame;
  GtkListView *view;
  GtkWidget *remark;
  CfLandmarks *found;
  GCancellable *cancellable; /* of the latest search, even once that has ended */
  guint64 tick;              /* how far the run had got then */

  GtkWidget *search; /* the rest is for passes */
  GtkWidget *failed;
  GtkDropDown *loops;
  GPtrArray *loop_ids;
};

typedef struct
{
  Marks *marks;
  CfLoan *loan;
  GCancellable *cancellable;
  char *loop;
  char *text;
  gboolean failed;
  CfLandmarks *found;
} Search;

static void
go_to (Marks *self, guint64 moment)
{
  if (self->page.sight->run)
    cf_runner_seek (self->page.sight->runner, moment);
}

static void
forget (CfPage *page)
{
  Marks *self = (Marks *) page;

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  cf_list_refill (self->view, 0);
  cf_list_frame_set_placeholder (self->frame, self->placeholder);
  gtk_widget_hide (self->remark);
  g_clear_pointer (&self->found, cf_landmarks_free);
}

static gboolean
search (gpointer data, GError **error)
{
  Search *job = data;
  g_autoptr (CfSession) session = cf_loan_open (job->loan, error);

  if (session)
    job->found = cf_landmarks_find (session, (CfPassFilter){ job->loop, job->text, job->failed },
                                    job->cancellable);
  return session != NULL;
}

static void
on_searched (gpointer widget, gpointer data, const GError *error)
{
  Search *job = data;
  Marks *self = job->marks;

  if (g_cancellable_is_cancelled (job->cancellable))
    return;
  self->found = g_steal_pointer (&job->found);
  cf_list_frame_set_placeholder (self->frame,
                                 self->found ? self->placeholder
                                             : _ ("This run is too large to look back through"));
  if (self->found)
    self->list (self);
}

static void
free_search (gpointer data)
{
  Search *job = data;

  g_clear_pointer (&job->found, cf_landmarks_free);
  g_object_unref (job->cancellable);
  g_free (job->loop);
  g_free (job->text);
  g_free (job);
}

/* Looking at the past changes nothing here. */
static void
find (Marks *self, CfPassFilter filter)
{
  static const CfErrandType type = { search, on_searched, free_search };

  if (!self->page.sight->run)
    return;

  CfSession *session = cf_runner_get_session (self->page.sight->runner);
  guint64 tick = cf_run_get_tick (cf_session_get_run (session));
  if (self->cancellable && tick == self->tick)
    return;

  forget (&self->page);
  self->tick = tick;
  self->cancellable = g_cancellable_new ();
  cf_list_frame_set_placeholder (self->frame, _ ("Looking through the run…"));

  Search job = { self,
                 cf_session_lend (session),
                 g_object_ref (self->cancellable),
                 g_strdup (filter.loop),
                 g_strdup (filter.text),
                 filter.failed };
  cf_errand_start (&type, self->page.widget, g_memdup2 (&job, sizeof job));
}

static void
add_icon (GtkBox *row, CfTone tone)
{
  GtkWidget *icon = gtk_image_new ();

  cf_image_set_tone (GTK_IMAGE (icon), tone);
  gtk_box_append (row, icon);
}

static void
on_link_clicked (GObject *link, Marks *self)
{
  go_to (self, *(const guint64 *) g_object_get_data (link, "moment"));
}

static void
add_link (Marks *self, GtkBox *row, const char *title, guint64 moment)
{
  GtkWidget *link = gtk_button_new_with_label (title);

  g_object_set (gtk_button_get_child (GTK_BUTTON (link)), "ellipsize", PANGO_ELLIPSIZE_END,
                "max-width-chars", 2 * NAME_WIDTH, NULL);
  gtk_widget_add_css_class (link, "link");
  g_object_set_data_full (G_OBJECT (link), "moment", g_memdup2 (&moment, sizeof moment), g_free);
  g_signal_connect (link, "clicked", G_CALLBACK (on_link_clicked), self);
  gtk_box_append (row, link);
}

static void
fill_error (gpointer data, GtkBox *row, guint position)
{
  Marks *self = data;
  const CfErrorMark *mark = g_queue_peek_nth (&self->found->errors, position);
  GtkBox *lines = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  GtkBox *links = g_object_new (GTK_TYPE_BOX, "spacing", 12, NULL);
  /* Translators: %s is the name of a node */
  g_autofree char *raised = g_strdup_printf (_ ("Raised at %s"), mark->node_name);

  add_icon (row, mark->handler_name && !mark->escaped ? CF_TONE_WARNING : CF_TONE_ERROR);
  gtk_widget_set_tooltip_text (cf_cell_add (lines, mark->message, NULL, 0), mark->message);
  add_link (self, links, raised, mark->raised);
  if (mark->handler_name)
    {
      g_autofree char *handled = g_strdup_printf (
          mark->escaped ? _ ("Seen by %s") : _ ("Handled by %s"), mark->handler_name);
      add_link (self, links, handled, mark->handled);
    }
  if (mark->escaped)
    cf_cell_add (links, _ ("not handled"), "tag error", -1);
  gtk_box_append (lines, GTK_WIDGET (links));
  gtk_box_append (row, GTK_WIDGET (lines));
}

static void
show_errors (CfPage *page)
{
  find ((Marks *) page, (CfPassFilter){ .loop = "", .failed = TRUE });
}

static void
list_errors (Marks *self)
{
  g_autofree char *remark =
      g_strdup_printf (_ ("These are the last %u of %lu errors."), self->found->errors.length,
                       (gulong) self->found->n_errors);
  cf_label_show (GTK_LABEL (self->remark),
                 self->found->n_errors > CF_MAX_LANDMARKS ? remark : NULL);
  cf_list_refill (self->view, self->found->errors.length);
}

static void
fill_pass (gpointer data, GtkBox *row, guint position)
{
  const CfPassMark *mark = &g_array_index (((Marks *) data)->found->passes, CfPassMark, position);
  g_autofree char *number = g_strdup_printf (_ ("pass %u"), mark->index + 1);

  cf_cell_add (row, mark->loop_name, "heading", NAME_WIDTH);
  cf_cell_add (row, number, "dim-label numeric", -1);
  cf_cell_add (row, mark->item, "code", 0);
  if (mark->failed)
    cf_cell_add (row, _ ("failed"), "tag error", -1);
}

static void
on_pass_activated (Marks *self, guint position)
{
  go_to (self, g_array_index (self->found->passes, CfPassMark, position).moment);
}

/* A run only ever adds to its Loops, so the choice keeps its place. */
static void
list_loops (Marks *self)
{
  GtkStringList *names = GTK_STRING_LIST (gtk_drop_down_get_model (self->loops));

  for (guint i = self->loop_ids->len; i < self->found->loop_ids->len; i++)
    {
      g_ptr_array_add (self->loop_ids, g_strdup (self->found->loop_ids->pdata[i]));
      gtk_string_list_append (names, self->found->loop_names->pdata[i]);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->loops), self->loop_ids->len > 1);
}

static void
show_passes (CfPage *page)
{
  Marks *self = (Marks *) page;
  guint loop = gtk_drop_down_get_selected (self->loops) - 1;
  CfPassFilter filter = { loop < self->loop_ids->len ? self->loop_ids->pdata[loop] : NULL,
                          gtk_editable_get_text (GTK_EDITABLE (self->search)),
                          gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self->failed)) };

  find (self, filter);
}

static void
list_passes (Marks *self)
{
  g_autofree char *remark = g_strdup_printf (_ ("These are the first %u. Search to find others."),
                                             self->found->passes->len);
  cf_label_show (GTK_LABEL (self->remark), self->found->has_more_passes ? remark : NULL);
  cf_list_refill (self->view, self->found->passes->len);
  list_loops (self);
}

static void
on_filter_changed (Marks *self)
{
  forget (&self->page);
  show_passes (&self->page);
}

static void
forget_passes (CfPage *page)
{
  Marks *self = (Marks *) page;
  guint count = self->loop_ids->len;

  forget (page);
  g_ptr_array_set_size (self->loop_ids, 0);
  gtk_string_list_splice (GTK_STRING_LIST (gtk_drop_down_get_model (self->loops)), 1, count, NULL);
  gtk_widget_hide (GTK_WIDGET (self->loops));
}

static void
free_marks (gpointer data)
{
  Marks *self = data;

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_pointer (&self->found, cf_landmarks_free);
  g_clear_pointer (&self->loop_ids, g_ptr_array_unref);
  g_free (self);
}

static void
add_list (Marks *self, CfFillRowFunc fill, const char *label, const char *placeholder)
{
  self->view = cf_list_new_view (fill, self);
  self->remark = cf_label_new (NULL, "caption dim-label remark");
  self->placeholder = placeholder;
  self->frame = cf_list_frame_new (self->view, label, placeholder);
  gtk_box_append (GTK_BOX (self->page.widget), self->frame);
  gtk_box_append (GTK_BOX (self->page.widget), self->remark);
}

CfPage *
cf_errors_page_new (void)
{
  Marks *self = g_new0 (Marks, 1);

  cf_page_init (&self->page, show_errors, free_marks);
  self->page.forget = forget;
  self->list = list_errors;
  add_list (self, fill_error, _ ("Error List"), _ ("No error has been raised"));
  return &self->page;
}

CfPage *
cf_passes_page_new (void)
{
  Marks *self = g_new0 (Marks, 1);
  g_autoptr (GtkStringList) names = gtk_string_list_new ((const char *[]){ _ ("All Loops"), NULL });

  cf_page_init (&self->page, show_passes, free_marks);
  self->page.forget = forget_passes;
  self->list = list_passes;
  self->loop_ids = g_ptr_array_new_with_free_func (g_free);
  self->search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "hexpand", TRUE, "placeholder-text",
                               _ ("Search items"), NULL);
  self->failed = gtk_toggle_button_new_with_label (_ ("Failed Only"));
  self->loops = cf_page_new_choice (_ ("Loop"));
  cf_widget_set_label (self->search, _ ("Search items"));
  gtk_drop_down_set_model (self->loops, G_LIST_MODEL (names));
  gtk_widget_hide (GTK_WIDGET (self->loops));

  GtkBox *bar = cf_page_add_bar (&self->page);
  gtk_box_append (bar, self->search);
  gtk_box_append (bar, GTK_WIDGET (self->loops));
  gtk_box_append (bar, self->failed);
  add_list (self, fill_pass, _ ("Pass List"), _ ("No pass of a Loop to show"));
  gtk_list_view_set_single_click_activate (self->view, TRUE);
  g_signal_connect_swapped (self->view, "activate", G_CALLBACK (on_pass_activated), self);
  g_signal_connect_swapped (self->search, "search-changed", G_CALLBACK (on_filter_changed), self);
  g_signal_connect_swapped (self->failed, "toggled", G_CALLBACK (on_filter_changed), self);
  g_signal_connect_swapped (self->loops, "notify::selected", G_CALLBACK (on_filter_changed), self);
  return &self->page;
}
