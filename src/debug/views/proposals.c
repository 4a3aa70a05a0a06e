#include "debug/views/proposals.h"

#include "debug/views/preview.h"
#include "expr/builtins.h"
#include "expr/parse/pieces.h"
#include "value/json.h"

#define LONGEST_NAME 120

static const CfOutputField roots[] = {
  { "$json", N_ ("The run’s input") },
  { "$var", N_ ("The variables") },
  { "$output", N_ ("Each node’s output, by its id") },
  { "$prev", N_ ("The latest output") },
  { "$item", N_ ("The Loop’s present item") },
  { "$index", N_ ("Its place, from 0") },
  { "$error", N_ ("The error being handled") },
  { "$ctx", N_ ("About this run") },
  { "$now", N_ ("The time") },
  { "$secret", N_ ("A secret, by its name") },
  { NULL },
};

typedef struct
{
  CfGlimpse *glimpse;
  const CfWorkflow *workflow;
  CfCaret caret;
  const char *typed;
  GPtrArray *list;
} Search;

static void
free_proposal (gpointer data)
{
  CfProposal *self = data;

  g_free (self->name);
  g_free (self->detail);
  g_free (self->text);
  g_free (self);
}

static gboolean
is_wanted (const Search *self, const char *name)
{
  if (!name || !*name || self->list->len == CF_MAX_PROPOSALS
      || g_ascii_strncasecmp (name, self->typed, strlen (self->typed)) != 0)
    return FALSE;
  for (guint i = 0; i < self->list->len; i++)
    if (g_str_equal (((CfProposal *) self->list->pdata[i])->name, name))
      return FALSE;
  return TRUE;
}

/* Takes `text`. */
static CfProposal *
add (Search *self, const char *name, const char *detail, char *text)
{
  CfProposal *proposal = g_new (CfProposal, 1);

  *proposal = (CfProposal){ g_strdup (name), g_strdup (detail), text, self->caret.word };
  g_ptr_array_add (self->list, proposal);
  return proposal;
}

/* A name that cannot follow a dot goes in brackets, which take the place of a plain dot. */
static void
offer (Search *self, const char *name, const char *detail)
{
  if (!is_wanted (self, name))
    return;
  if (self->caret.dot == self->caret.word || cf_id_is_valid (name))
    {
      add (self, name, detail, g_strdup (name));
      return;
    }

  g_autofree char *quoted = cf_json_print (cf_string_new_static (name), 0);
  CfProposal *proposal = add (self, name, detail, g_strdup_printf ("[%s]", quoted));
  if (self->caret.word - self->caret.dot == 1)
    proposal->start = self->caret.dot;
}

static void
offer_fields (Search *self, const CfOutputField *fields)
{
  for (; fields && fields->name; fields++)
    offer (self, fields->name, fields->help ? _ (fields->help) : NULL);
}

static void
offer_members (Search *self, CfValue object)
{
  gsize typed = strlen (self->typed);

  for (guint i = 0; i < object.length && self->list->len < CF_MAX_PROPOSALS; i++)
    {
      CfValue key = object.members[i].key;
      if (key.length < typed || key.length > LONGEST_NAME
          || g_ascii_strncasecmp (key.chars, self->typed, typed) != 0)
        continue;

      g_autofree char *name = cf_value_preview_bare (key, self->glimpse->redactor);
      g_autofree char *detail = cf_value_preview (object.members[i].value, self->glimpse->redactor);
      if (cf_string_is (key, name))
        offer (self, name, detail);
    }
}

/* Those whose names begin with `family`, such as "Math.". Returns whether there are any. */
static gboolean
offer_builtins (Search *self, const CfBuiltin *const *tables, const char *family,
                const char *detail)
{
  gboolean found = FALSE;

  for (; *tables; tables++)
    for (const CfBuiltin *builtin = *tables; builtin->name; builtin++)
      {
        if (!g_str_has_prefix (builtin->name, family))
          continue;

        const char *name = builtin->name + strlen (family);
        found = TRUE;
        if (is_wanted (self, name))
          add (self, name, builtin->run ? detail : NULL,
               g_strconcat (name, builtin->run ? "(" : "", NULL));
      }
  return found;
}

/* Of a value that is not known, those of every kind. */
static void
offer_methods (Search *self, CfValue value)
{
  gboolean any = value.type == CF_VALUE_UNDEFINED;

  if (any || value.type == CF_VALUE_STRING || value.type == CF_VALUE_LIST)
    offer (self, "length", NULL);
  if (any || value.type == CF_VALUE_STRING)
    offer_builtins (self, cf_method_tables[CF_RECEIVER_STRING], "", _ ("Method of text"));
  if (any || value.type == CF_VALUE_LIST)
    offer_builtins (self, cf_method_tables[CF_RECEIVER_LIST], "", _ ("Method of a list"));
  if (any || cf_value_is_numeric (value))
    offer_builtins (self, cf_method_tables[CF_RECEIVER_NUMBER], "", _ ("Method of a number"));
}

static void
offer_nodes (Search *self)
{
  for (guint i = 0; i < self->glimpse->earlier->len + self->workflow->nodes->len; i++)
    {
      const GPtrArray *earlier = self->glimpse->earlier;
      const CfNode *node = i < earlier->len ? cf_workflow_find (self->workflow, earlier->pdata[i])
                                            : self->workflow->nodes->pdata[i - earlier->len];

      if (node && node->type && node->type->output_help)
        offer (self, node->id, node->name ? node->name : _ (node->type->title));
    }
}

static void
offer_variables (Search *self)
{
  for (guint i = 0; i < self->workflow->variables->len; i++)
    offer (self, g_array_index (self->workflow->variables, CfParam, i).name, NULL);
  for (guint i = 0; i < self->workflow->nodes->len; i++)
    {
      const CfNode *node = self->workflow->nodes->pdata[i];

      for (guint k = 0; node->type && k < node->params->len; k++)
        {
          const CfParam *row = &g_array_index (node->params, CfParam, k);
          const CfSetting *setting = row->name && is_wanted (self, row->key)
                                         ? cf_node_type_find_setting (node->type, row->name)
                                         : NULL;

          if (setting && setting->rows == CF_ROWS_VARIABLES)
            offer (self, row->key, cf_node_get_name (node));
        }
    }
  if (self->glimpse->after_failure)
    {
      offer (self, "__exception_type__", NULL);
      offer (self, "__exception_message__", NULL);
    }
}

static void
offer_outputs (Search *self, const char *id)
{
  const CfNode *node = cf_workflow_find (self->workflow, id);

  if (node && node->type)
    offer_fields (self, node->type->outputs);
}

/* What the workflow itself says of a root. Returns whether that is sure to be an object. */
static gboolean
offer_declared (Search *self, const CfReference *use)
{
  guint before = self->list->len;

  if (use->root == CF_ROOT_OUTPUT && use->name)
    offer_outputs (self, use->name);
  else if (use->root == CF_ROOT_PREV && self->glimpse->earlier->len > 0
           && self->glimpse->basis != CF_BASIS_VISIT)
    offer_outputs (self, self->glimpse->earlier->pdata[0]);
  else if (use->root == CF_ROOT_OUTPUT)
    offer_nodes (self);
  else if (use->root == CF_ROOT_VAR && !use->name)
    offer_variables (self);
  else if (use->root == CF_ROOT_ERROR)
    offer_fields (self, cf_error_fields);
  return self->list->len > before
         || (!use->name && (use->root == CF_ROOT_OUTPUT || use->root == CF_ROOT_ERROR));
}

static void
offer_after_dot (Search *self, const char *receiver)
{
  g_autofree char *family = g_strconcat (receiver, ".", NULL);
  if (offer_builtins (self, cf_global_tables, family, _ ("Function")))
    return;

  g_autoptr (CfTemplate) template = cf_template_parse (receiver, CF_TEMPLATE_EXPRESSION, NULL);
  g_auto (CfValue) value = template ? cf_glimpse_evaluate (self->glimpse, template) : CF_UNDEFINED;
  const CfReference *use = template && cf_template_count_references (template) == 1
                               ? cf_template_get_reference (template, 0)
                               : NULL;
  gboolean is_root = use && use->start == 0 && use->end == strlen (receiver);

  if (value.type == CF_VALUE_OBJECT && !(is_root && use->root == CF_ROOT_OUTPUT && !use->name))
    offer_members (self, value);
  if (!(is_root && offer_declared (self, use)) && !g_str_equal (receiver, "$secret"))
    offer_methods (self, value);
}

GPtrArray *
cf_proposals_list (CfGlimpse *glimpse, const CfWorkflow *workflow, const char *text, gboolean bare,
                   guint cursor, gboolean asked)
{
  CfCaret caret = cf_caret_find (text, bare, cursor);
  g_autofree char *typed = g_strndup (text + caret.word, cursor - caret.word);
  g_autofree char *receiver = g_strndup (text + caret.receiver, caret.dot - caret.receiver);
  Search self = { glimpse, workflow, caret, typed, g_ptr_array_new_with_free_func (free_proposal) };

  if (caret.dot < caret.word)
    offer_after_dot (&self, receiver);
  else if (caret.in_code && (asked || *typed))
    {
      offer_fields (&self, roots);
      offer_builtins (&self, cf_global_tables, "", _ ("Function"));
    }

  /* A name that is typed in full needs no help. */
  if (!asked && self.list->len == 1
      && g_str_equal (((CfProposal *) self.list->pdata[0])->text, typed))
    g_ptr_array_set_size (self.list, 0);
  return self.list;
}
