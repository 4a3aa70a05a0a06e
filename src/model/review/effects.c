#include "model/review/effects.h"

#include "model/callees.h"
#include "model/secret-names.h"

typedef struct
{
  GPtrArray *effects;
  GHashTable *seen;
  GHashTable *loaded; /* the paths of the workflows that are looked into */
  char *callee;
} Survey;

static void
free_effect (gpointer data)
{
  CfEffect *effect = data;

  g_free (effect->text);
  g_free (effect->callee);
  g_free (effect);
}

/* So that no line break or change of direction hides a part of it. */
static char *
make_visible (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *shown = g_string_new (NULL);

  for (const char *c = valid; *c; c = g_utf8_next_char (c))
    if (*c == '\n')
      g_string_append (shown, "↵");
    else if (*c == ' ' || g_unichar_isgraph (g_utf8_get_char (c)))
      g_string_append_unichar (shown, g_utf8_get_char (c));
    else
      g_string_append_printf (shown, "\\u%04x", g_utf8_get_char (c));
  return g_string_free (shown, FALSE);
}

static gboolean
has_hole (const char *text)
{
  return strstr (text, "{{") != NULL;
}

static void
add (Survey *self, CfEffectKind kind, const char *text, gboolean computed)
{
  const char *callee = self->callee ? self->callee : "";

  if (!g_hash_table_add (self->seen, g_strdup_printf ("%d %d %s/%s", kind, computed, callee, text)))
    return;

  CfEffect effect = { kind, make_visible (text), computed, g_strdup (self->callee) };
  g_ptr_array_add (self->effects, g_memdup2 (&effect, sizeof effect));
}

/* Only the host, as the rest may be a credential. A database's query may name another host. */
static void
add_address (Survey *self, const char *address, gboolean with_query)
{
  const char *scheme_end = strstr (address, "://");
  const char *host = scheme_end ? scheme_end + strlen ("://") : address;
  const char *end = host + strcspn (host, "/?#");
  const char *at = memrchr (host, '@', end - host);
  const char *query = with_query ? strchr (end, '?') : NULL;

  if (!scheme_end || g_strstr_len (address, end - address, "{{"))
    {
      add (self, CF_EFFECT_HOST, address, has_hole (address));
      return;
    }
  host = at ? at + 1 : host;

  g_autofree char *text = g_strdup_printf ("%.*s%s", (int) (end - host), host, query ? query : "");
  add (self, CF_EFFECT_HOST, *text ? text : "localhost", has_hole (text));
}

static void
append_word (GString *line, const char *word)
{
  gboolean plain = *word && !strpbrk (word, " '\"");
  g_autofree char *quoted = plain ? g_strdup (word) : g_shell_quote (word);

  g_string_append_printf (line, "%s%s", line->len > 0 ? " " : "", quoted);
}

/* Its input and its environment decide what a program does as much as its arguments do. */
static void
add_command (Survey *self, const CfNode *node, const CfSetting *program)
{
  g_autoptr (GString) line = g_string_new (NULL);
  g_autoptr (GString) rest = g_string_new (NULL);

  append_word (line, cf_node_get_setting (node, program->name));
  for (guint i = 0; i < node->params->len; i++)
    {
      const CfParam *param = &g_array_index (node->params, CfParam, i);
      const CfSetting *setting = cf_node_type_find_setting (node->type, param->name);
      const char *text = param->text ? param->text : "";

      if (!setting || setting == program)
        continue;
      if (setting->rows == CF_ROWS_LIST)
        append_word (line, text);
      else if (param->key)
        g_string_append_printf (rest, "  [%s: %s=%s]", _ (setting->title), param->key, text);
      else
        g_string_append_printf (rest, "  [%s: %s]", _ (setting->title), text);
    }
  g_string_append (line, rest->str);
  add (self, CF_EFFECT_COMMAND, line->str, has_hole (line->str));
}

static CfEffectKind
get_effect (const CfNode *node, const CfSetting *setting, const char *text)
{
  CfEffectKind usual = setting->effect;

  if (setting->kind == CF_SETTING_URL)
    usual = CF_EFFECT_HOST;
  if (setting->kind == CF_SETTING_DATABASE && !g_str_equal (text, CF_SQL_IN_MEMORY))
    usual =
        strstr (text, "://") || g_str_has_prefix (text, "{{") ? CF_EFFECT_HOST : CF_EFFECT_WRITE;
  return node->type->refine_effect ? node->type->refine_effect (node, setting, usual) : usual;
}

static void
survey_setting (Survey *self, const CfNode *node, const CfSetting *setting)
{
  const char *text = cf_node_get_setting (node, setting->name);
  CfEffectKind kind = text ? get_effect (node, setting, text) : CF_EFFECT_NONE;
  gboolean is_database = setting->kind == CF_SETTING_DATABASE;

  if (kind == CF_EFFECT_NONE)
    return;
  if (kind == CF_EFFECT_COMMAND)
    add_command (self, node, setting);
  else if (setting->kind == CF_SETTING_EXPRESSION)
    add (self, kind, text, TRUE);
  else if (kind == CF_EFFECT_HOST)
    add_address (self, text, is_database);
  else
    add (self, kind, text, has_hole (text));

  /* It may turn out to be an address or a file. */
  if (is_database && g_str_has_prefix (text, "{{"))
    add (self, CF_EFFECT_WRITE, text, TRUE);
}

static void
survey_call (Survey *self, const CfNode *node, const CfWorkflow *workflow)
{
  const char *text = cf_node_get_setting (node, node->type->callee_setting);
  g_autofree char *path = cf_node_dup_callee_path (node, workflow);

  if (text && (!path || !g_hash_table_contains (self->loaded, path)))
    add (self, CF_EFFECT_UNSEEN, text, has_hole (text));
}

static void
survey (Survey *self, const CfWorkflow *workflow)
{
  g_autoptr (GHashTable) secrets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < workflow->nodes->len; i++)
    {
      const CfNode *node = workflow->nodes->pdata[i];
      if (!node->type)
        continue;
      for (const CfSetting *setting = node->type->settings; setting && setting->name; setting++)
        survey_setting (self, node, setting);
      if (node->type->callee_setting)
        survey_call (self, node, workflow);
    }

  cf_workflow_gather_all_secrets (workflow, secrets);
  g_autoptr (GList) names = g_hash_table_get_keys (secrets);
  for (GList *link = names; link; link = link->next)
    add (self, CF_EFFECT_SECRET, link->data, FALSE);
}

static int
compare (gconstpointer a, gconstpointer b)
{
  const CfEffect *first = *(const CfEffect *const *) a;
  const CfEffect *second = *(const CfEffect *const *) b;
  int order = (int) first->kind - (int) second->kind;

  order = order != 0 ? order : g_strcmp0 (first->callee, second->callee);
  return order != 0 ? order : strcmp (first->text, second->text);
}

GPtrArray *
cf_workflow_list_effects (const CfWorkflow *self, const GPtrArray *callees)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) loaded = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Survey state = { g_ptr_array_new_with_free_func (free_effect), seen, loaded };

  if (self->path)
    g_hash_table_add (loaded, g_canonicalize_filename (self->path, NULL));
  for (guint i = 0; i < callees->len; i++)
    g_hash_table_add (loaded, g_strdup (((const CfWorkflow *) callees->pdata[i])->path));

  survey (&state, self);
  for (guint i = 0; i < callees->len; i++)
    {
      const CfWorkflow *callee = callees->pdata[i];
      g_autofree char *name = g_filename_display_basename (callee->path);

      state.callee = make_visible (name);
      survey (&state, callee);
      g_free (state.callee);
    }
  g_ptr_array_sort (state.effects, compare);
  return state.effects;
}
