#include "drivers/driver.h"
#include "model/check/checker.h"
#include "nodes/summary.h"

static char *
summarize (const CfNode *node)
{
  g_autofree char *operation = cf_summarize_setting (node, "operation");
  g_autofree char *collection = cf_summarize_setting (node, "collection");

  return operation && collection ? g_strdup_printf ("%s %s", operation, collection) : NULL;
}

static char *
check (const CfNode *node)
{
  gboolean inserts = cf_node_setting_is (node, "operation", "insert");
  gboolean updates = cf_node_setting_is (node, "operation", "update");
  gboolean deletes = cf_node_setting_is (node, "operation", "delete");

  if ((updates || deletes) && cf_text_is_blank (cf_node_get_setting (node, "filter")))
    return g_strdup (_ ("An update or a delete needs a “filter”. To match every document, write "
                        "{} there."));
  if ((inserts || updates) && cf_text_is_blank (cf_node_get_setting (node, "document")))
    return g_strdup (_ ("An insert or an update needs a “document” with the fields to write."));
  return NULL;
}

static void
perform (CfTask *task)
{
  cf_driver_perform (task, "mongodb", "cf_mongodb_perform");
}

static void
probe (CfTask *task)
{
  cf_driver_perform (task, "mongodb", "cf_mongodb_probe");
}

static const CfSetting settings[] = {
  { "uri", N_ ("Address"), CF_SETTING_URL,
    N_ ("A mongodb:// or mongodb+srv:// address, with the user and the database in it."),
    .example = "mongodb://robot@db.example.org/shop", .required = TRUE, .connection = TRUE },
  { "password", N_ ("Password"), CF_SETTING_TEXT,
    N_ ("The password to log in with. Use a secret, so that it stays out of the workflow file."),
    .example = "{{ $secret.MONGODB_PASSWORD }}", .secret = TRUE, .connection = TRUE },
  { "collection", N_ ("Collection"), CF_SETTING_TEXT, N_ ("The collection to read or write."),
    .example = "orders", .required = TRUE },
  { "operation", N_ ("Operation"), CF_SETTING_CHOICE, N_ ("What to do in the collection."),
    .choices = CF_NAMES ("insert", "find", "update", "delete", "count"), .required = TRUE },
  { "filter", N_ ("Filter"), CF_SETTING_FILTER,
    N_ ("Which documents to find, count, update or delete. An inserted value only matches itself, "
        "and is never an operator."),
    .example = "{ orderId: {{ $json.orderId }} }", .multiline = TRUE, .chooser = "operation",
    .applies_to = CF_NAMES ("find", "update", "delete", "count") },
  { "document", N_ ("Document"), CF_SETTING_JSON,
    N_ ("The document to insert, or a list of them. For an update, the fields to set."),
    .example = "{ status: \"paid\", at: {{ $mongoDate($now) }} }", .multiline = TRUE,
    .chooser = "operation", .applies_to = CF_NAMES ("insert", "update") },
  { "many", N_ ("Change every match"), CF_SETTING_BOOLEAN,
    N_ ("Updates or deletes all the documents that match, and not only the first."),
    .fallback = "false", .chooser = "operation", .applies_to = CF_NAMES ("update", "delete") },
  { "upsert", N_ ("Insert if missing"), CF_SETTING_BOOLEAN,
    N_ ("An update that matches nothing inserts a document."), .fallback = "false",
    .chooser = "operation", .applies_to = CF_NAMES ("update") },
  { NULL },
};

const CfNodeType cf_mongodb_node = {
  .name = "MongoDB",
  .title = N_ ("MongoDB"),
  .help = N_ ("Inserts, finds, updates, deletes or counts documents in a MongoDB collection."),
  .icon = "documents",
  .keywords = N_ ("mongo database nosql document collection upsert"),
  .category = CF_CATEGORY_TASKS,
  .settings = settings,
  .output_help = N_ ("What was read, and how much was written."),
  .outputs = CF_OUTPUTS (
      { "documents", N_ ("The documents found or inserted; for a count, their number.") },
      { "changed", N_ ("How many documents were inserted, altered or deleted.") }),
  .summarize = summarize,
  .check = check,
  .perform = perform,
  .probe = probe,
  .error_type = "DatabaseException",
  .error_code = "DATABASE_FAILED",
  .timeout = "30s",
};
