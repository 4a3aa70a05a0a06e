#include "drivers/sql/insert.h"

/* Neighbouring rows with the same columns share a statement, up to about this many values. */
#define VALUES_PER_STATEMENT 500

static void
append_name (GString *sql, CfValue name, gboolean is_table)
{
  g_string_append_c (sql, '"');
  for (guint i = 0; i < name.length; i++)
    if (name.chars[i] == '"')
      g_string_append (sql, "\"\"");
    else if (name.chars[i] == '.' && is_table)
      g_string_append (sql, "\".\"");
    else
      g_string_append_c (sql, name.chars[i]);
  g_string_append_c (sql, '"');
}

static void
append_parameter (GString *sql, guint number)
{
  if (number >= 10)
    append_parameter (sql, number / 10);
  else
    g_string_append_c (sql, '$');
  g_string_append_c (sql, (char) ('0' + number % 10));
}

static gboolean
is_key (const CfSqlInsertion *insertion, CfValue column)
{
  for (guint i = 0; i < insertion->keys.length; i++)
    if (cf_value_equal (insertion->keys.items[i], column))
      return TRUE;
  return FALSE;
}

static void
append_conflict (GString *sql, const CfSqlInsertion *insertion, CfValue row)
{
  guint updated = 0;

  g_string_append (sql, " ON CONFLICT");
  for (guint i = 0; i < insertion->keys.length; i++)
    {
      g_string_append (sql, i == 0 ? " (" : ", ");
      append_name (sql, insertion->keys.items[i], FALSE);
    }
  g_string_append (sql, insertion->keys.length > 0 ? ")" : "");

  for (guint i = 0; insertion->update && i < row.length; i++)
    {
      if (is_key (insertion, row.members[i].key))
        continue;
      g_string_append (sql, updated++ == 0 ? " DO UPDATE SET " : ", ");
      append_name (sql, row.members[i].key, FALSE);
      g_string_append (sql, " = excluded.");
      append_name (sql, row.members[i].key, FALSE);
    }
  g_string_append (sql, updated == 0 ? " DO NOTHING" : "");
}

static void
append_insert (GString *sql, const CfSqlInsertion *insertion, CfValue row, guint count)
{
  g_string_append (sql, "INSERT INTO ");
  append_name (sql, insertion->table, TRUE);
  if (row.length == 0)
    {
      g_string_append (sql, " DEFAULT VALUES");
      return;
    }

  for (guint i = 0; i < row.length; i++)
    {
      g_string_append (sql, i == 0 ? " (" : ", ");
      append_name (sql, row.members[i].key, FALSE);
    }
  g_string_append (sql, ") VALUES (");
  for (guint i = 0; i < count * row.length; i++)
    {
      if (i > 0)
        g_string_append (sql, i % row.length == 0 ? "), (" : ", ");
      append_parameter (sql, i + 1);
    }
  g_string_append_c (sql, ')');
  if (insertion->skip || insertion->update)
    append_conflict (sql, insertion, row);
}

static gboolean
has_same_columns (CfValue row, CfValue other)
{
  if (other.type != CF_VALUE_OBJECT || other.length != row.length)
    return FALSE;
  for (guint i = 0; i < row.length; i++)
    if (!cf_value_equal (row.members[i].key, other.members[i].key))
      return FALSE;
  return TRUE;
}

/* PostgreSQL lets one statement update a row only once. */
static gboolean
has_new_key (const CfSqlInsertion *insertion, CfValue row, GHashTable *seen)
{
  GString *key = g_string_new (NULL);

  for (guint i = 0; i < insertion->keys.length; i++)
    {
      cf_value_append_text (cf_object_lookup (row, insertion->keys.items[i]), key);
      g_string_append_c (key, '\n');
    }
  return g_hash_table_add (seen, g_string_free (key, FALSE));
}

static guint
count_batch (const CfSqlInsertion *insertion, const CfValue *rows, guint left)
{
  guint most = rows->length == 0 ? 1 : MIN (left, VALUES_PER_STATEMENT / rows->length);
  guint count = 0;

  if (most <= 1)
    return 1;

  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  while (count < most && has_same_columns (rows[0], rows[count])
         && (!insertion->update || has_new_key (insertion, rows[count], seen)))
    count++;
  return count;
}

gboolean
cf_sql_compose_insertion (CfSqlJob *job, const CfSqlInsertion *insertion)
{
  gboolean is_list = insertion->rows.type == CF_VALUE_LIST;
  const CfValue *rows = is_list ? insertion->rows.items : &insertion->rows;
  guint total = is_list ? insertion->rows.length : 1;
  g_autoptr (GString) sql = g_string_sized_new (256);

  if (insertion->update && insertion->keys.length == 0)
    return cf_sql_job_fail (job, CF_RETRY_CANNOT_HELP, NULL,
                            _ ("to update rows, “keys” must name the columns that identify one"));

  job->statements = cf_list_new (1);
  for (guint at = 0, count; at < total; at += count)
    {
      if (rows[at].type != CF_VALUE_OBJECT)
        return cf_sql_job_fail (job, CF_RETRY_CANNOT_HELP, NULL,
                                _ ("row %u is %s, but must be an object of columns and values"),
                                at + 1, cf_value_describe_type (rows[at]));

      count = count_batch (insertion, rows + at, total - at);
      append_insert (g_string_truncate (sql, 0), insertion, rows[at], count);
      if (strlen (sql->str) < sql->len)
        return cf_sql_job_fail (job, CF_RETRY_CANNOT_HELP, NULL,
                                _ ("the name of a table or column cannot hold a NUL character"));

      CfValue statement = cf_list_new (1 + count * rows[at].length);
      cf_list_append (&statement, cf_string_new (sql->str, (gssize) sql->len));
      for (guint i = at; i < at + count; i++)
        for (guint j = 0; j < rows[i].length; j++)
          cf_list_append (&statement, cf_value_ref (rows[i].members[j].value));
      cf_list_append (&job->statements, statement);
    }
  return TRUE;
}
