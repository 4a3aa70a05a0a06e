/* The files and servers that test-every-task.c gives a task to work on. */
#pragma once

#include "support/folder.h"
#include "support/mail-server.h"
#include "support/mongo-server.h"
#include "support/postgres-server.h"
#include "support/web-server.h"

#define WEB_PASSWORD "w3b-Pass"
#define WRONG_PASSWORD "wr0ng-Pass"

typedef struct Stage Stage;
struct Stage
{
  Folder *folder;
  GString *variables; /* a line of a sketch; `nowhere` is a host and port that refuse connections */
  int lock;
  WebServer *web;
  MailServer *mail;
  MongoServer *mongo;
  PostgresServer *postgres;

  /* For a network task: whether its server holds a stuck call yet. */
  gboolean (*has_call) (Stage *self);
};

/* It marks the test as skipped if its server is not installed. */
typedef void (*StageSetter) (Stage *self);

Stage *stage_new (StageSetter set);
void stage_free (Stage *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Stage, stage_free)

void stage_set_files (Stage *self);
void stage_set_web (Stage *self);
void stage_set_mail (Stage *self);
void stage_set_mongo (Stage *self);
/* Both have a table `items` with a key `id`, and one `stuck` into which an insert never ends. */
void stage_set_sqlite (Stage *self);
void stage_set_postgres (Stage *self);

void stage_kill_server (Stage *self);
