/* Values into and out of PostgreSQL. */
#pragma once

#include "drivers/sql/job.h"

#include <libpq-fe.h>

/* The limits of PostgreSQL itself. */
#define CF_POSTGRES_MAX_PARAMETERS 65535
#define CF_POSTGRES_MAX_VALUE_BYTES ((gsize) 1 << 30)
#define CF_POSTGRES_MAX_DIMENSIONS 6

/* In the shape that libpq takes them. */
typedef struct
{
  int count;
  Oid *types;
  char **texts;
} CfPostgresParameters;

/* Whether a list among them could be an array or JSON, which only the server can tell. */
gboolean cf_postgres_needs_description (CfValue statement);
/* SQL that finds the arrays among the types that were described for lists, or NULL if all are
 * well known. The second function takes its result, and makes those types CF_OID_ANYARRAY. */
char *cf_postgres_ask_for_arrays (CfValue statement, const GArray *wanted);
void cf_postgres_mark_arrays (GArray *wanted, const PGresult *result);
/* `wanted` has the types that the server described, or is empty. Fails the job if it returns FALSE.
 */
gboolean cf_postgres_parameters_init (CfPostgresParameters *self, CfSqlJob *job, CfValue statement,
                                      const GArray *wanted);
void cf_postgres_parameters_clear (CfPostgresParameters *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CfPostgresParameters, cf_postgres_parameters_clear)

/* CF_OID_UNKNOWN unless it is one of the arrays that are read as lists. */
Oid cf_postgres_find_element_type (Oid type);
/* Adds the rows to the job's result, or fails it. */
gboolean cf_postgres_read_rows (CfSqlJob *job, const PGresult *result);

/* Built-in types, whose numbers never change. */
enum
{
  CF_OID_UNKNOWN = 0,
  CF_OID_BOOL = 16,
  CF_OID_BYTEA = 17,
  CF_OID_NAME = 19,
  CF_OID_INT8 = 20,
  CF_OID_INT2 = 21,
  CF_OID_INT4 = 23,
  CF_OID_TEXT = 25,
  CF_OID_OID = 26,
  CF_OID_JSON = 114,
  CF_OID_FLOAT4 = 700,
  CF_OID_FLOAT8 = 701,
  CF_OID_BPCHAR = 1042,
  CF_OID_VARCHAR = 1043,
  CF_OID_DATE = 1082,
  CF_OID_TIMESTAMP = 1114,
  CF_OID_TIMESTAMPTZ = 1184,
  CF_OID_NUMERIC = 1700,
  CF_OID_ANYARRAY = 2277,
  CF_OID_UUID = 2950,
  CF_OID_JSONB = 3802,
};
