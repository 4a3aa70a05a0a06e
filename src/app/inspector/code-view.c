#include "app/inspector/code-view.h"

#include "app/inspector/values-pane.h"
#include "expr/fault.h"
#include "expr/parse/pieces.h"

struct _CfCodeView
{
  GtkSourceView parent_instance;

  GtkTextBuffer *buffer;
  char *text; /* NULL unless it is assisted */
  CfSettingKind kind;
  gboolean is_template;
  gboolean is_case;
  gboolean one_line;
};

G_DEFINE_FINAL_TYPE (CfCodeView, cf_code_view, GTK_SOURCE_TYPE_VIEW)

#define FAULT CF_PIECE_KINDS

static const struct
{
  const char *name;
  const char *property;
  const char *colors[2]; /* light and dark */
} looks[] = {
  [CF_PIECE_CODE] = { "hole",
                      "background-rgba",
                      { "rgba(53,132,228,0.11)", "rgba(120,174,237,0.14)" } },
  [CF_PIECE_BRACES] = { "braces", "foreground-rgba", { "#5e5c64", "#c0bfbc" } },
  [CF_PIECE_ROOT] = { "root", "foreground-rgba", { "#1a5fb4", "#99c1f1" } },
  [CF_PIECE_NAME] = { "name", "foreground-rgba", { NULL, NULL } },
  [CF_PIECE_CALL] = { "call", "foreground-rgba", { "#813d9c", "#e5a8e8" } },
  [CF_PIECE_CONSTANT] = { "constant", "foreground-rgba", { "#9c4100", "#ffbe6f" } },
  [CF_PIECE_TEXT] = { "text", "foreground-rgba", { "#17663f", "#8ff0a4" } },
  [CF_PIECE_SYMBOL] = { "symbol", "foreground-rgba", { NULL, NULL } },
  [FAULT] = { "fault", "underline-rgba", { "#e01b24", "#ff7b63" } },
};

static GtkTextTagTable *tag_table; /* shared by all views */
static GtkTextTag *tags[G_N_ELEMENTS (looks)];

static void
color_tags (AdwStyleManager *styles)
{
  for (guint i = 0; i < G_N_ELEMENTS (looks); i++)
    {
      const char *color = looks[i].colors[adw_style_manager_get_dark (styles) ? 1 : 0];
      GdkRGBA rgba;

      if (color && gdk_rgba_parse (&rgba, color))
        g_object_set (tags[i], looks[i].property, &rgba, NULL);
    }
}

static void
make_tags (void)
{
  tag_table = gtk_text_tag_table_new ();
  for (guint i = 0; i < G_N_ELEMENTS (looks); i++)
    {
      tags[i] = gtk_text_tag_new (looks[i].name);
      g_object_set (tags[i], "insert-hyphens", FALSE, NULL); /* one would read as a minus */
      gtk_text_tag_table_add (tag_table, tags[i]);
    }
  g_object_set (tags[FAULT], "underline", PANGO_UNDERLINE_ERROR, NULL);
  g_signal_connect (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (color_tags),
                    NULL);
  color_tags (adw_style_manager_get_default ());
}

static GtkTextIter
find_byte (CfCodeView *self, guint byte)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_offset (
      self->buffer, &iter, (int) g_utf8_pointer_to_offset (self->text, self->text + byte));
  return iter;
}

static void
paint (CfCodeView *self, GtkTextIter from, CfPiece piece)
{
  GtkTextIter to = from;

  gtk_text_iter_forward_chars (
      &to, (int) g_utf8_strlen (self->text + piece.start, piece.end - piece.start));
  gtk_text_buffer_apply_tag (self->buffer, tags[piece.kind], &from, &to);
}

static void
underline (CfCodeView *self, guint start, guint end)
{
  paint (self, find_byte (self, start), (CfPiece){ FAULT, start, end });
}

/* The token at that place; or the last one, if the text ends too soon. */
static void
underline_token (CfCodeView *self, const GArray *pieces, guint at)
{
  const char *end = self->text + at;

  for (guint i = 0; i < pieces->len; i++)
    {
      const CfPiece *piece = &g_array_index (pieces, CfPiece, i);

      if (piece->kind != CF_PIECE_CODE && piece->start <= at
          && (at < piece->end || (!*end && i + 1 == pieces->len && piece->kind != CF_PIECE_BRACES)))
        {
          underline (self, piece->start, piece->end);
          return;
        }
    }
  end = *end ? g_utf8_next_char (end) : end;
  underline (self, g_utf8_prev_char (end) - self->text, end - self->text);
}

static void
underline_faults (CfCodeView *self, const GArray *pieces)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CfTemplate) template =
      cf_setting_parse (&(CfSetting){ .kind = cf_code_view_get_kind (self) }, self->text, &error);
  CfValuesPane *pane = cf_values_pane_find (GTK_WIDGET (self));

  if (error && cf_expr_error_get_offset (error) >= 0)
    underline_token (self, pieces, cf_expr_error_get_offset (error));
  for (guint i = 0; pane && template && i < cf_template_count_references (template); i++)
    {
      const CfReference *use = cf_template_get_reference (template, i);

      if (use->root == CF_ROOT_OUTPUT && use->name
          && !cf_workflow_find (cf_values_pane_get_workflow (pane), use->name))
        underline (self, use->start, use->end);
    }
}

static void
highlight (CfCodeView *self)
{
  GtkTextIter start;
  GtkTextIter end;

  if (!self->is_template)
    return;
  gtk_text_buffer_get_bounds (self->buffer, &start, &end);
  g_free (self->text);
  self->text = gtk_text_buffer_get_text (self->buffer, &start, &end, TRUE);
  gtk_text_buffer_remove_all_tags (self->buffer, &start, &end);
  if (strlen (self->text) > CF_MAX_ASSISTED_BYTES)
    g_clear_pointer (&self->text, g_free);
  if (cf_text_is_blank (self->text))
    return;

  g_autoptr (GArray) pieces =
      cf_pieces_scan (self->text, cf_code_view_get_kind (self) == CF_SETTING_EXPRESSION);
  glong offset = 0;
  for (guint i = 0, byte = 0; i < pieces->len; i++)
    {
      CfPiece piece = g_array_index (pieces, CfPiece, i);

      offset += g_utf8_strlen (self->text + byte, piece.start - byte);
      byte = piece.start;
      gtk_text_buffer_get_iter_at_offset (self->buffer, &start, (int) offset);
      if (looks[piece.kind].colors[0]
          && (piece.kind != CF_PIECE_CODE || g_str_has_prefix (self->text + byte, "{{")))
        paint (self, start, piece);
    }
  underline_faults (self, pieces);
}

const char *
cf_code_view_get_template (CfCodeView *self)
{
  return self->text;
}

CfSettingKind
cf_code_view_get_kind (CfCodeView *self)
{
  return self->is_case && self->text && cf_template_is_condition (self->text)
             ? CF_SETTING_EXPRESSION
             : self->kind;
}

gboolean
cf_code_view_is_faulty (CfCodeView *self)
{
  GtkTextIter iter;

  gtk_text_buffer_get_start_iter (self->buffer, &iter);
  return gtk_text_iter_forward_to_tag_toggle (&iter, tags[FAULT]);
}

static char *
dup_text_before (const GtkTextIter *iter)
{
  GtkTextIter start;

  gtk_text_buffer_get_start_iter (gtk_text_iter_get_buffer (iter), &start);
  return gtk_text_iter_get_text (&start, iter);
}

static GtkTextIter
find_cursor (CfCodeView *self)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_mark (self->buffer, &iter, gtk_text_buffer_get_insert (self->buffer));
  return iter;
}

guint
cf_code_view_get_cursor (CfCodeView *self)
{
  GtkTextIter cursor = find_cursor (self);
  g_autofree char *before = dup_text_before (&cursor);

  return strlen (before);
}

static void
replace (CfCodeView *self, GtkTextIter start, GtkTextIter end, const char *text)
{
  gtk_text_buffer_begin_user_action (self->buffer);
  gtk_text_buffer_delete (self->buffer, &start, &end);
  gtk_text_buffer_insert (self->buffer, &start, text, -1);
  gtk_text_buffer_end_user_action (self->buffer);
  gtk_text_view_scroll_mark_onscreen (GTK_TEXT_VIEW (self),
                                      gtk_text_buffer_get_insert (self->buffer));
}

void
cf_code_view_complete (CfCodeView *self, guint start, const char *text)
{
  replace (self, find_byte (self, start), find_cursor (self), text);
}

void
cf_code_view_insert (CfCodeView *self, const char *expression)
{
  GtkTextIter start;
  GtkTextIter end;

  gtk_text_buffer_get_selection_bounds (self->buffer, &start, &end);
  g_autofree char *before = dup_text_before (&start);
  CfCaret caret = cf_caret_find (before, cf_code_view_get_kind (self) == CF_SETTING_EXPRESSION,
                                 strlen (before));
  g_autofree char *text =
      caret.in_code ? g_strdup (expression) : g_strdup_printf ("{{ %s }}", expression);

  replace (self, start, end, text);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static gboolean
on_dropped (CfCodeView *self, const GValue *value, double x, double y)
{
  GtkTextView *view = GTK_TEXT_VIEW (self);
  GtkTextIter place;
  int left;
  int top;

  gtk_text_view_window_to_buffer_coords (view, GTK_TEXT_WINDOW_WIDGET, (int) x, (int) y, &left,
                                         &top);
  if (!gtk_text_view_get_iter_at_location (view, &place, left, top) && self->one_line
      && left > gtk_text_view_get_left_margin (view))
    gtk_text_buffer_get_end_iter (self->buffer, &place);
  gtk_text_buffer_place_cursor (self->buffer, &place);
  cf_code_view_insert (self, cf_outline_get_row (g_value_get_object (value))->path);
  return TRUE;
}

void
cf_code_view_set_template (CfCodeView *self, CfSettingKind kind, CfRowKeys keys)
{
  GtkDropTarget *target = gtk_drop_target_new (CF_TYPE_OUTLINE, GDK_ACTION_COPY);

  self->is_template = TRUE;
  self->is_case = keys == CF_ROWS_CASES;
  self->kind = kind;
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_dropped), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
  /* Only in its place does it know the workflow's nodes. */
  g_signal_connect (self, "map", G_CALLBACK (highlight), NULL);
  highlight (self);
}

void
cf_code_view_set_one_line (CfCodeView *self, gboolean one_line)
{
  self->one_line = one_line;
  gtk_text_view_set_wrap_mode (GTK_TEXT_VIEW (self), one_line ? GTK_WRAP_NONE : GTK_WRAP_WORD_CHAR);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_MULTI_LINE,
                                  !one_line, -1);
}

static gboolean
on_key_pressed (CfCodeView *self, guint key)
{
  if (!self->one_line || (key != GDK_KEY_Return && key != GDK_KEY_KP_Enter))
    return FALSE;
  g_signal_emit_by_name (self, "entered");
  return TRUE;
}

/* Tab selects all of one line, as it does in an entry. */
static gboolean
cf_code_view_focus (GtkWidget *widget, GtkDirectionType direction)
{
  gboolean took = GTK_WIDGET_CLASS (cf_code_view_parent_class)->focus (widget, direction);

  if (took && CF_CODE_VIEW (widget)->one_line)
    g_signal_emit_by_name (widget, "select-all", TRUE);
  return took;
}

static void
cf_code_view_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                      int *natural, int *minimum_baseline, int *natural_baseline)
{
  GTK_WIDGET_CLASS (cf_code_view_parent_class)
      ->measure (widget, orientation, for_size, minimum, natural, minimum_baseline,
                 natural_baseline);
  if (orientation != GTK_ORIENTATION_VERTICAL || !CF_CODE_VIEW (widget)->one_line)
    return;

  g_autoptr (PangoLayout) line = gtk_widget_create_pango_layout (widget, "X");
  pango_layout_get_pixel_size (line, NULL, minimum);
  *natural = *minimum += 2 * gtk_text_view_get_top_margin (GTK_TEXT_VIEW (widget));
}

static void
cf_code_view_constructed (GObject *object)
{
  CfCodeView *self = CF_CODE_VIEW (object);

  G_OBJECT_CLASS (cf_code_view_parent_class)->constructed (object);
  self->buffer = g_object_new (GTK_SOURCE_TYPE_BUFFER, "tag-table", tag_table, "enable-undo", FALSE,
                               "style-scheme", NULL, "highlight-matching-brackets", FALSE, NULL);
  gtk_text_view_set_buffer (GTK_TEXT_VIEW (self), self->buffer);
  g_signal_connect_object (self->buffer, "changed", G_CALLBACK (highlight), self,
                           G_CONNECT_SWAPPED);
}

static void
cf_code_view_finalize (GObject *object)
{
  g_object_unref (CF_CODE_VIEW (object)->buffer);
  g_free (CF_CODE_VIEW (object)->text);
  G_OBJECT_CLASS (cf_code_view_parent_class)->finalize (object);
}

static void
cf_code_view_class_init (CfCodeViewClass *class)
{
  gtk_source_init ();
  make_tags ();
  G_OBJECT_CLASS (class)->constructed = cf_code_view_constructed;
  G_OBJECT_CLASS (class)->finalize = cf_code_view_finalize;
  GTK_WIDGET_CLASS (class)->focus = cf_code_view_focus;
  GTK_WIDGET_CLASS (class)->measure = cf_code_view_measure;
  g_signal_new ("entered", CF_TYPE_CODE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
cf_code_view_init (CfCodeView *self)
{
  cf_widget_watch_keys (self, GTK_PHASE_CAPTURE, G_CALLBACK (on_key_pressed), self);
}
