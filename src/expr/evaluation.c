#include "expr/evaluation.h"

#include <glib/gi18n-lib.h>

CfValue
cf_raise (CfEvaluation *self, CfExprError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (!self->error)
    self->error = g_error_new_valist (CF_EXPR_ERROR, code, format, arguments);
  va_end (arguments);
  return CF_UNDEFINED;
}

CfValue
cf_fail (CfEvaluation *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return cf_raise (self, CF_EXPR_ERROR_FAILED, _ ("%s: %s"), cf_syntax_get_source (self->site),
                   cause);
}

CfValue
cf_fail_type (CfEvaluation *self, CfSyntax *source, CfValue found, const char *wanted)
{
  return cf_raise (self,
                   cf_value_is_nullish (found) ? CF_EXPR_ERROR_ARGUMENT_NULL : CF_EXPR_ERROR_FAILED,
                   _ ("%s is %s, but %s is needed"), cf_syntax_get_source (source),
                   cf_value_describe_type (found), wanted);
}

void
cf_poll (CfEvaluation *self)
{
  CfEnvironment *environment = self->environment;

  self->steps = 0;
  if (environment && environment->should_stop && environment->should_stop (environment))
    cf_raise (self, CF_EXPR_ERROR_INTERRUPTED, _ ("The expression was interrupted"));
}

gboolean
cf_next_piece (CfEvaluation *self, CfValue text, CfValue *piece)
{
  gsize done = piece->type == CF_VALUE_UNDEFINED ? 0 : piece->chars + piece->length - text.chars;

  *piece = (CfValue){ .type = CF_VALUE_STRING,
                      .length = MIN (text.length - done, CF_PIECE_BYTES),
                      .chars = text.chars + done };
  return piece->length > 0 && cf_keep_going (self, piece->length / 4);
}

gboolean
cf_allow_text (CfEvaluation *self, double bytes)
{
  if (bytes > CF_MAX_TEXT_BYTES)
    cf_fail (self, _ ("the text would be longer than the limit of %u MiB"),
             CF_MAX_TEXT_BYTES >> 20);
  return !self->error;
}

gboolean
cf_allow_list (CfEvaluation *self, double items)
{
  if (items > CF_MAX_LIST_ITEMS)
    cf_fail (self, _ ("the list would be longer than the limit of %u items"), CF_MAX_LIST_ITEMS);
  return !self->error;
}

void
cf_fail_excess (CfEvaluation *self, CfValue value)
{
  g_autofree char *excess = cf_value_describe_excess (value);
  cf_fail (self, "%s", excess);
}

static void
append_pieces (CfEvaluation *self, CfValue *string, const char *text, gsize length)
{
  for (gsize size; (size = MIN (length, CF_PIECE_BYTES)) > 0
                   && cf_keep_going (self, 1 + size / CF_BYTES_PER_STEP);
       text += size, length -= size)
    cf_string_append (string, text, size);
}

void
cf_add_text (CfEvaluation *self, CfValue *string, const char *text, gsize length)
{
  gsize needed = string->length + length;

  if (length == 0 || !cf_allow_text (self, (double) needed))
    return;

  /* Moving long text must be able to stop too. The old buffer is kept, as `text` may lie in it. */
  g_auto (CfValue) old = CF_UNDEFINED;
  if (needed > CF_PIECE_BYTES && !cf_string_has_room (*string, length))
    {
      old = *string;
      *string = cf_string_new_sized (needed + old.length);
      append_pieces (self, string, old.chars, old.length);
    }
  append_pieces (self, string, text, length);
  /* It may end inside a character. */
  if (self->error)
    cf_value_replace (string, CF_LITERAL (""));
}

CfValue
cf_copy_text (CfEvaluation *self, const char *text, gsize length)
{
  if (length <= CF_PIECE_BYTES)
    return cf_string_new (text, (gssize) length);

  g_auto (CfValue) copy = cf_string_new_sized (length);
  append_pieces (self, &copy, text, length);
  return self->error ? CF_LITERAL ("") : cf_value_steal (&copy);
}

static gboolean
allow_child (CfEvaluation *self, CfValue child)
{
  if (child.type == CF_VALUE_UNDEFINED || cf_is_non_finite (child))
    self->unsettled = TRUE;
  return cf_keep_going (self, 1);
}

void
cf_add_item (CfEvaluation *self, CfValue *list, CfValue item)
{
  if (cf_allow_list (self, list->length + 1) && allow_child (self, item))
    cf_list_append (list, item);
  else
    cf_value_unref (item);
  cf_check_fit (self, *list);
}

void
cf_add_items (CfEvaluation *self, CfValue *list, CfValue more, guint from, guint to)
{
  /* Sharing the first list lets the rest be appended in place. */
  if (list->length == 0 && from == 0 && to == more.length)
    cf_value_replace (list, cf_value_ref (more));
  else if (from < to && cf_allow_list (self, (double) list->length + (to - from)))
    for (guint i = from; i < to && cf_keep_going (self, 1); i++)
      cf_list_append (list, cf_value_ref (more.items[i]));
  cf_check_fit (self, *list);
}

void
cf_add_member (CfEvaluation *self, CfValue *object, CfValue key, CfValue value)
{
  if (cf_allow_list (self, object->length + 1) && allow_child (self, value))
    {
      cf_object_put (object, key, value);
      cf_check_fit (self, *object);
      return;
    }
  cf_value_unref (key);
  cf_value_unref (value);
}

static CfValue
settle_child (CfEvaluation *self, CfValue value)
{
  if (cf_is_non_finite (value))
    return cf_raise (self, CF_EXPR_ERROR_FAILED,
                     _ ("%s gives %s, which cannot be stored or sent; check the numbers it uses"),
                     cf_syntax_get_source (self->site), isnan (value.number) ? "NaN" : "Infinity");
  if (!cf_value_is_container (value))
    return cf_value_ref (cf_value_or_null (value));

  gboolean is_list = value.type == CF_VALUE_LIST;
  CfValue copy = is_list ? cf_list_new (value.length) : cf_object_new (value.length);
  gboolean changed = FALSE;

  for (guint i = 0; i < value.length && cf_keep_going (self, 4); i++)
    {
      CfValue child = is_list ? value.items[i] : value.members[i].value;
      CfValue settled = settle_child (self, child);

      changed |= settled.type != child.type || (child.counted && settled.data != child.data);
      if (is_list)
        cf_list_append (&copy, settled);
      else
        cf_object_put (&copy, cf_value_ref (value.members[i].key), settled);
    }
  if (!changed)
    cf_value_replace (&copy, cf_value_ref (value));
  return copy;
}

CfValue
cf_settle (CfEvaluation *self, CfValue value)
{
  if (value.type != CF_VALUE_UNDEFINED)
    cf_value_replace (&value, settle_child (self, value));
  self->unsettled = FALSE;
  return value;
}
