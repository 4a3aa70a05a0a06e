#include "debug/views/outline.h"

#include "debug/views/preview.h"
#include "model/workflow.h"
#include "value/json.h"

#define MAX_SOURCE_BYTES 4000

typedef struct
{
  CfRedactor *redactor;
  CfValue held; /* a list of all that the rows borrow from; undefined once dropped */
} Ground;

struct _CfOutline
{
  GObject parent_instance;
  CfOutlineRow row;
  Ground *ground;
  CfValue value;
  CfValue before;
  gboolean compares;
  gboolean is_range;
  char *base; /* the path of the container whose entries `first` to `end` lie under it */
  guint first, end;
  guint stride;    /* entries to a row */
  GPtrArray *rows; /* NULL where not yet made */
};

static void list_model_init (GListModelInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CfOutline, cf_outline, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static char *
describe (CfValue value, CfRedactor *redactor)
{
  g_autofree char *preview = cf_value_preview (value, redactor);

  if (value.type != CF_VALUE_LIST || value.length == 0)
    return g_steal_pointer (&preview);
  /* Translators: %s is the start of the list */
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u item  %s", "%u items  %s", value.length), value.length,
      preview);
}

static gboolean
is_same (CfValue a, CfValue b)
{
  return (a.type == b.type && a.length == b.length && a.counted && a.data == b.data)
         || cf_value_equal (a, b);
}

static gboolean
is_dropped (const CfOutline *self)
{
  return self->ground->held.type == CF_VALUE_UNDEFINED;
}

/* Takes `name`. */
static CfOutline *
new_row (const CfOutline *parent, char *name)
{
  CfOutline *self = g_object_new (CF_TYPE_OUTLINE, NULL);

  self->ground = g_rc_box_acquire (parent->ground);
  self->row.name = name;
  self->row.place = g_strconcat (parent->row.place, "\n", name, NULL);
  self->compares = parent->compares;
  return self;
}

static void
cover (CfOutline *self, const char *base, guint first, guint end)
{
  self->base = g_strdup (base);
  self->first = first;
  self->end = end;
  self->stride = 1;
  while ((guint64) self->stride * CF_OUTLINE_MAX_ROWS < end - first)
    self->stride *= CF_OUTLINE_MAX_ROWS;
  g_ptr_array_set_size (self->rows, (int) ((end - first + self->stride - 1) / self->stride));
}

/* Takes `path`. */
static void
set_value (CfOutline *self, char *path, CfValue value, CfValue before)
{
  self->value = value;
  self->before = before;
  self->row.path = path;
  self->row.text = describe (value, self->ground->redactor);
  self->row.is_summary = cf_value_is_container (value);
  self->row.changed = self->compares && !is_same (value, before);
  self->compares = self->row.changed && before.type == value.type;
  if (cf_value_is_container (value))
    cover (self, path, 0, value.length);
}

/* A key that is shortened or hidden has no path. */
static char *
join_path (const char *base, CfValue key, const char *shown)
{
  if (!base || !cf_string_is (key, shown))
    return NULL;
  if (cf_id_is_valid (shown))
    return g_strconcat (base, ".", shown, NULL);

  g_autofree char *quoted = cf_json_print (key, 0);
  return g_strdup_printf ("%s[%s]", base, quoted);
}

static CfOutline *
new_member (const CfOutline *parent, guint index)
{
  const CfMember *member = &parent->value.members[index];
  CfOutline *self = new_row (parent, cf_value_preview_bare (member->key, parent->ground->redactor));

  set_value (self, join_path (parent->base, member->key, self->row.name), member->value,
             cf_object_lookup (parent->before, member->key));
  return self;
}

static CfOutline *
new_item (const CfOutline *parent, guint index)
{
  CfOutline *self = new_row (parent, g_strdup_printf ("%u", index));
  gboolean existed = parent->before.type == CF_VALUE_LIST && index < parent->before.length;

  set_value (self, parent->base ? g_strdup_printf ("%s[%u]", parent->base, index) : NULL,
             parent->value.items[index], existed ? parent->before.items[index] : CF_UNDEFINED);
  return self;
}

static CfOutline *
new_range (const CfOutline *parent, guint first)
{
  guint end = first + MIN (parent->stride, parent->end - first);
  CfOutline *self = new_row (parent, g_strdup_printf ("%u … %u", first, end - 1));

  self->value = parent->value;
  self->before = parent->before;
  self->is_range = TRUE;
  cover (self, parent->base, first, end);
  return self;
}

static gpointer
get_item (GListModel *model, guint position)
{
  CfOutline *self = CF_OUTLINE (model);
  if (position >= self->rows->len)
    return NULL;

  gpointer *row = &self->rows->pdata[position];
  guint index = self->first + position * self->stride;

  if (*row)
    return g_object_ref (*row);
  if (is_dropped (self))
    *row = new_row (self, g_strdup ("…"));
  else if (self->stride > 1)
    *row = new_range (self, index);
  else
    *row = self->value.type == CF_VALUE_LIST ? new_item (self, index) : new_member (self, index);
  return g_object_ref (*row);
}

static guint
get_n_items (GListModel *model)
{
  return CF_OUTLINE (model)->rows->len;
}

static GType
get_item_type (GListModel *model)
{
  return CF_TYPE_OUTLINE;
}

CfOutline *
cf_outline_new (CfRedactor *redactor)
{
  CfOutline *self = g_object_new (CF_TYPE_OUTLINE, NULL);

  self->ground = g_rc_box_new (Ground);
  *self->ground = (Ground){ redactor, cf_list_new (0) };
  self->row.place = g_strdup ("");
  return self;
}

void
cf_outline_add (CfOutline *root, const char *name, const char *path, CfValue value)
{
  if (value.type == CF_VALUE_UNDEFINED)
    return;

  CfOutline *row = new_row (root, g_strdup (name));
  cf_list_append (&root->ground->held, value);
  row->compares = FALSE;
  set_value (row, g_strdup (path), value, CF_UNDEFINED);
  g_ptr_array_add (root->rows, row);
}

void
cf_outline_add_members (CfOutline *root, const char *path, CfValue object, CfValue before)
{
  cf_list_append (&root->ground->held, object);
  cf_list_append (&root->ground->held, cf_value_or_null (before));
  root->value = object;
  root->before = before;
  root->compares = before.type != CF_VALUE_UNDEFINED;
  root->base = g_strdup (path);
  root->end = object.length;
  root->stride = 1;
  g_ptr_array_set_size (root->rows, (int) object.length);
}

void
cf_outline_add_note (CfOutline *root, const char *name, const char *text, gboolean is_fault)
{
  CfOutline *row = new_row (root, g_strdup (name));

  row->row.text = cf_value_preview_bare (cf_string_new_static (text), root->ground->redactor);
  row->row.is_fault = is_fault;
  row->row.is_summary = TRUE;
  g_ptr_array_add (root->rows, row);
}

CfOutline *
cf_outline_expect (CfOutline *parent, const char *name, const char *path, const char *help)
{
  CfOutline *row = new_row (parent, g_strdup (name));

  row->row.path = g_strdup (path);
  row->row.text = g_strdup (help);
  row->row.is_summary = row->row.is_expected = TRUE;
  g_ptr_array_add (parent->rows, row);
  return row;
}

static void
clear_ground (gpointer ground)
{
  cf_value_clear (&((Ground *) ground)->held);
}

void
cf_outline_drop (CfOutline *root)
{
  clear_ground (root->ground);
}

const CfOutlineRow *
cf_outline_get_row (CfOutline *self)
{
  return &self->row;
}

static CfValue
hide_all (const CfOutline *self)
{
  if (is_dropped (self) || self->is_range)
    return CF_UNDEFINED;
  return self->ground->redactor ? cf_redactor_hide (self->ground->redactor, self->value)
                                : cf_value_ref (self->value);
}

char *
cf_outline_dup_value (CfOutline *self)
{
  g_auto (CfValue) hidden = hide_all (self);

  if (hidden.type == CF_VALUE_UNDEFINED)
    return NULL;
  return hidden.type == CF_VALUE_STRING ? cf_value_dup_text (hidden) : cf_json_print (hidden, 2);
}

/* Counts about how long the JSON is, and stops as soon as that is too long. */
static gboolean
fits (CfValue value, gssize *room)
{
  *room -= 2 + (gssize) value.length;
  for (guint i = 0; cf_value_is_container (value) && i < value.length && *room >= 0; i++)
    if (value.type == CF_VALUE_LIST)
      fits (value.items[i], room);
    else if (fits (value.members[i].key, room))
      fits (value.members[i].value, room);
  return *room >= 0;
}

char *
cf_outline_dup_source (CfOutline *self)
{
  if (is_dropped (self) || !fits (self->value, &(gssize){ MAX_SOURCE_BYTES }))
    return NULL;

  g_auto (CfValue) hidden = hide_all (self);
  return is_same (hidden, self->value) ? cf_json_print (hidden, 0) : NULL;
}

static void
cf_outline_finalize (GObject *object)
{
  CfOutline *self = CF_OUTLINE (object);

  for (guint i = 0; i < self->rows->len; i++)
    g_clear_object (&self->rows->pdata[i]);
  g_ptr_array_unref (self->rows);
  g_rc_box_release_full (self->ground, clear_ground);
  g_free (self->row.name);
  g_free (self->row.text);
  g_free (self->row.path);
  g_free (self->row.place);
  g_free (self->base);
  G_OBJECT_CLASS (cf_outline_parent_class)->finalize (object);
}

static void
list_model_init (GListModelInterface *interface)
{
  interface->get_item = get_item;
  interface->get_n_items = get_n_items;
  interface->get_item_type = get_item_type;
}

static void
cf_outline_class_init (CfOutlineClass *class)
{
  G_OBJECT_CLASS (class)->finalize = cf_outline_finalize;
}

static void
cf_outline_init (CfOutline *self)
{
  self->rows = g_ptr_array_new ();
}
