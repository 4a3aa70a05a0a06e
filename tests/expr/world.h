/* An environment for templates to run in, and tables of what they must give there. */
#pragma once

#include "expr/template.h"

#define WORLD_NOW "2025-03-15T09:45:22.000Z"

typedef struct
{
  CfEnvironment environment;
  CfValue json;
  CfValue variables; /* an object, which is also $output and $secret */
  const CfTemplate *template;
  guint64 random_state;
  guint polls;
  guint stop_at_poll; /* 0 for never */
} World;

extern const char world_json[];

void world_init (World *self);
void world_clear (World *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (World, world_clear)

gboolean world_run (World *self, const CfTemplate *template, CfValue *result, GError **error);

/* The result as JSON or "undefined", or the error as "CODE: message". */
char *world_describe (World *self, const char *text, CfTemplateKind kind);

/* In `expected`, an error's message is a glob. */
typedef struct
{
  const char *text;
  const char *expected;
} Case;

void world_check (const char *text, CfTemplateKind kind, const char *expected);

/* The table ends with an empty row. */
void world_add_cases (const char *path, CfTemplateKind kind, const Case *cases);
