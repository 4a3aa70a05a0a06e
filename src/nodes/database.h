/* What the two SQL nodes have in common. */
#pragma once

#include "drivers/sql/sql.h"

#define CF_DATABASE_SETTING                                                                        \
  {                                                                                                \
    "database", N_ ("Database"), CF_SETTING_DATABASE,                                              \
        N_ ("The path of a SQLite file, which is created if it is absent, or an address such as "  \
            "postgresql://user@host/name."),                                                       \
        .example = "orders.db", .required = TRUE, .connection = TRUE                               \
  }

#define CF_DATABASE_PASSWORD_SETTING                                                               \
  {                                                                                                \
    "password", N_ ("Password"), CF_SETTING_TEXT,                                                  \
        N_ ("For PostgreSQL. Use a secret, so that it stays out of the workflow file."),           \
        .example = "{{ $secret.DATABASE_PASSWORD }}", .secret = TRUE, .connection = TRUE           \
  }

/* The fields of a CfNodeType that say how it connects and fails. */
#define CF_DATABASE_TRAITS                                                                         \
  .joins_transactions = TRUE, .probe = cf_sql_probe, .error_type = "DatabaseException",            \
  .error_code = "DATABASE_FAILED", .timeout = "30s"
