#include "nodes/files/walk.h"
#include "nodes/job.h"
#include "nodes/summary.h"
#include "nodes/text/text-file.h"

#include <errno.h>
#include <glib/gstdio.h>

typedef struct Operation Operation;

typedef struct
{
  const char *name;
  const char *summary; /* these two with {path} and {to} */
  const char *failure;
  gboolean (*run) (Operation *self);
  gboolean has_destination;
} Kind;

struct Operation
{
  const Kind *kind;
  char *path;
  char *to;
  char *workflow_folder;
  CfWalk walk;
  CfValue entries;
};

static gboolean
copy (Operation *self)
{
  return cf_walk_copy (&self->walk, self->path, self->to);
}

static gboolean
move (Operation *self)
{
  return cf_walk_move (&self->walk, self->path, self->to);
}

static gboolean
erase (Operation *self)
{
  return cf_walk_delete (&self->walk, self->path);
}

static gboolean
list (Operation *self)
{
  return cf_walk_list (&self->walk, self->path, &self->entries);
}

static gboolean
make_folder (Operation *self)
{
  if (g_mkdir_with_parents (self->path, 0777) == 0)
    return TRUE;
  return errno == ENOTDIR ? cf_walk_refuse (&self->walk, NULL, _ ("a file is in the way"))
                          : cf_walk_fail (&self->walk, NULL, errno);
}

static gboolean
make_temporary (Operation *self)
{
  self->to = g_build_filename (self->path, "catchflow-XXXXXX", NULL);
  return g_mkdtemp_full (self->to, 0700) != NULL || cf_walk_fail (&self->walk, NULL, errno);
}

/* Translators: keep {path} and {to} as they are */
static const Kind kinds[] = {
  { "copy", N_ ("Copy {path} to {to}"), N_ ("Could not copy “{path}” to “{to}”"), copy, TRUE },
  { "move", N_ ("Move {path} to {to}"), N_ ("Could not move “{path}” to “{to}”"), move, TRUE },
  { "delete", N_ ("Delete {path}"), N_ ("Could not delete “{path}”"), erase },
  { "list", N_ ("List {path}"), N_ ("Could not list “{path}”"), list },
  { "makeFolder", N_ ("Make the folder {path}"), N_ ("Could not make the folder “{path}”"),
    make_folder },
  { "makeTemporary", N_ ("Make a temporary folder"),
    N_ ("Could not make a temporary folder in “{path}”"), make_temporary },
};

static const Kind *
find_kind (const char *name)
{
  g_autofree char *bare = g_strdup (name != NULL ? name : "");

  g_strstrip (bare);
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_ascii_strcasecmp (kinds[i].name, bare) == 0)
      return &kinds[i];
  return NULL;
}

static char *
fill_in (const char *sentence, const char *path, const char *to)
{
  GString *text = g_string_new (_ (sentence));

  g_string_replace (text, "{to}", to != NULL ? to : "…", 1);
  g_string_replace (text, "{path}", path != NULL ? path : "…", 1);
  return g_string_free (text, FALSE);
}

/* A sentence about a setting that this kind lacks, or NULL. */
static char *
check_settings (const Kind *kind, const char *path, const char *to)
{
  if (path == NULL && kind->run != make_temporary)
    return g_strdup_printf (_ ("The operation “%s” needs a “path”. Give it one."), kind->name);
  if (to == NULL && kind->has_destination)
    return g_strdup_printf (_ ("The operation “%s” needs a “to”. Give it one."), kind->name);
  return NULL;
}

static void
operation_free (gpointer data)
{
  Operation *self = data;

  g_free (self->path);
  g_free (self->to);
  g_free (self->workflow_folder);
  cf_value_unref (self->entries);
  g_free (self);
}

static gboolean
work (gpointer data, GCancellable *cancellable, GError **error)
{
  Operation *self = data;

  self->walk.cancellable = cancellable;
  self->walk.error = error;
  return self->kind->run (self);
}

static void
fail (CfTask *task, Operation *self, const GError *error)
{
  g_autofree char *what = fill_in (self->kind->failure, self->path, self->to);
  CfFailure failure = { .type = error->domain == G_IO_ERROR ? cf_text_file_get_error_type (error)
                                                            : NULL };

  if (self->walk.has_changed)
    failure.advice = CF_RETRY_MAY_HARM;
  cf_task_fail (task, failure,
                self->walk.has_changed ? _ ("%s: %s. A part of the work is done.") : _ ("%s: %s"),
                what, error->message);
}

static void
end_task (CfTask *task, gpointer data, const GError *error)
{
  Operation *self = data;
  g_autoptr (GError) cancelled = NULL;

  /* An interrupted task has no output, so no Finally could learn the folder's name. */
  if (error == NULL && self->kind->run == make_temporary
      && g_cancellable_set_error_if_cancelled (cf_task_get_cancellable (task), &cancelled))
    {
      g_rmdir (self->to);
      error = cancelled;
    }
  if (error != NULL)
    {
      fail (task, self, error);
      return;
    }

  g_autofree char *path = g_utf8_make_valid (self->to != NULL ? self->to : self->path, -1);
  if (self->kind->run == list)
    cf_task_mark_harmless (task);
  cf_task_succeed (task, CF_OBJECT ({ CF_LITERAL ("path"), cf_string_new (path, -1) },
                                    { CF_LITERAL ("entries"), cf_value_steal (&self->entries) }));
}

/* With a slash at its end, the path of a link would name what the link leads to. */
static char *
locate (CfTask *task, const char *path)
{
  char *whole = cf_task_resolve_path (task, path);

  for (gsize length = strlen (whole); length > 1 && whole[length - 1] == '/'; length--)
    whole[length - 1] = '\0';
  return whole;
}

static char *
locate_destination (CfTask *task, const char *from, const char *to)
{
  g_autofree char *name = g_path_get_basename (from);
  g_autofree char *path = g_strconcat (to, g_str_has_suffix (to, "/") ? name : NULL, NULL);

  return locate (task, path);
}

static void
perform (CfTask *task)
{
  static const CfJobClass class = { work, end_task, operation_free };
  g_autofree char *name = cf_task_dup_text (task, "operation");
  g_autofree char *path = cf_task_dup_text (task, "path");
  g_autofree char *to = cf_task_dup_text (task, "to");
  const Kind *kind = find_kind (name);
  g_autofree char *fault = check_settings (kind, path, to);

  if (fault != NULL)
    {
      cf_task_fail (task, (CfFailure){ .advice = CF_RETRY_CANNOT_HELP }, "%s", fault);
      return;
    }

  Operation *self = g_new (Operation, 1);
  *self = (Operation){
    .kind = kind,
    .path = locate (task, path != NULL ? path : g_get_tmp_dir ()),
    .workflow_folder = cf_task_resolve_path (task, ""),
    .entries = cf_list_new (0),
  };
  self->to = kind->has_destination ? locate_destination (task, self->path, to) : NULL;
  self->walk = (CfWalk){
    .home = g_get_home_dir (),
    .workflow_folder = self->workflow_folder,
    .overwrite = cf_value_is_truthy (cf_task_get (task, "overwrite")),
    .recursive = cf_value_is_truthy (cf_task_get (task, "recursive")),
  };
  cf_job_start (task, &class, self);
}

static char *
summarize (const CfNode *node)
{
  const Kind *kind = find_kind (cf_node_get_setting (node, "operation"));
  g_autofree char *path = cf_summarize_setting (node, "path");
  g_autofree char *to = cf_summarize_setting (node, "to");

  return kind != NULL ? fill_in (kind->summary, path, to) : g_steal_pointer (&path);
}

static char *
check (const CfNode *node)
{
  const Kind *kind = find_kind (cf_node_get_setting (node, "operation"));

  if (kind == NULL)
    return NULL;
  return check_settings (kind, cf_node_get_setting (node, "path"),
                         cf_node_get_setting (node, "to"));
}

static const CfSetting settings[] = {
  { "operation", N_ ("Operation"), CF_SETTING_CHOICE,
    N_ ("What to do. Deleting what is absent succeeds, and so does making a folder that exists."),
    .choices = CF_NAMES ("copy", "move", "delete", "list", "makeFolder", "makeTemporary"),
    .required = TRUE },
  { "path", N_ ("Path"), CF_SETTING_PATH,
    N_ ("The file or folder. A relative path begins at the workflow’s folder. A temporary folder "
        "is made inside this one, or else in the system’s."),
    .example = "inbox/orders.csv", .effect = CF_EFFECT_DELETE },
  { "to", N_ ("To"), CF_SETTING_PATH,
    N_ ("The new path of what is copied or moved. End it with a slash to keep the name and go "
        "inside that folder."),
    .example = "archive/", .effect = CF_EFFECT_WRITE, .chooser = "operation",
    .applies_to = CF_NAMES ("copy", "move") },
  { "overwrite", N_ ("Overwrite"), CF_SETTING_BOOLEAN,
    N_ ("Whether a copy or a move may replace files that exist."), .fallback = "false",
    .chooser = "operation", .applies_to = CF_NAMES ("copy", "move") },
  { "recursive", N_ ("Include contents"), CF_SETTING_BOOLEAN,
    N_ ("Whether to copy, delete or list all that a folder holds, at every depth."),
    .fallback = "false", .chooser = "operation",
    .applies_to = CF_NAMES ("copy", "move", "delete", "list") },
  { NULL },
};

/* An operation that an expression chooses may be the worst. */
static CfEffectKind
refine_effect (const CfNode *node, const CfSetting *setting, CfEffectKind usual)
{
  if (usual != CF_EFFECT_DELETE)
    return usual;
  if (cf_node_setting_is (node, "operation", "copy")
      || cf_node_setting_is (node, "operation", "list"))
    return CF_EFFECT_NONE;
  if (cf_node_setting_is (node, "operation", "makeFolder")
      || cf_node_setting_is (node, "operation", "makeTemporary"))
    return CF_EFFECT_WRITE;
  return usual;
}

const CfNodeType cf_file_operation_node = {
  .name = "FileOperation",
  .title = N_ ("File operation"),
  .help = N_ ("Copies, moves, deletes or lists files, or makes a folder."),
  .icon = "folder",
  .keywords = N_ ("copy move rename delete remove list folder directory temporary clean"),
  .category = CF_CATEGORY_TASKS,
  .settings = settings,
  .output_help = N_ ("The path, and what a listed folder holds."),
  .outputs = CF_OUTPUTS (
      { "path", N_ ("The full path of what was made, moved, deleted or listed.") },
      { "entries", N_ ("After a list: the name, path, type, size and modified time of each.") }),
  .summarize = summarize,
  .check = check,
  .refine_effect = refine_effect,
  .perform = perform,
  .error_type = "IOException",
  .error_code = "FILE_FAILED",
};
