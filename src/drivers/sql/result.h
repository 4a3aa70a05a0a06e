/* The rows that a statement gives, and the spellings of values that JSON has no kind for. */
#pragma once

#include "value/value.h"

typedef struct
{
  CfValue columns; /* an object, for its keys */
  CfValue rows;    /* undefined while there are none */
  CfValue row;
  gsize bytes;
  gint64 changed;
} CfSqlResult;

void cf_sql_result_clear (CfSqlResult *self);
void cf_sql_result_forget_rows (CfSqlResult *self);

/* Before the first row. A name that is repeated gets a number: id, id_2. Takes `names`. */
void cf_sql_result_set_columns (CfSqlResult *self, CfValue names);
void cf_sql_result_add_cell (CfSqlResult *self, CfValue cell); /* takes it */

/* {"$binary": {"base64": …, "subType": "00"}} */
CfValue cf_sql_bytes_new (const void *bytes, gsize length);
/* Text, or bytes if it is not UTF-8. */
CfValue cf_sql_text_new (const char *text, gsize length);
CfValue cf_sql_name_new (const char *name);

typedef enum
{
  CF_SQL_JSON,
  CF_SQL_BYTES,
  CF_SQL_DATE,
  CF_SQL_MALFORMED,
} CfSqlSpelling;

/* What a list or an object stands for. Appends its JSON, its bytes or its ISO 8601 text, or else
 * what is wrong with it. */
CfSqlSpelling cf_sql_spell (CfValue container, GString *out);

/* Whether a number is whole and fits 64 bits. */
gboolean cf_sql_get_integer (CfValue number, gint64 *integer);
