#include "expr/world.h"

#define QUOTED "MALFORMED: *cannot stand inside SQL quotes*"
#define CONTROL "MALFORMED: *put the tasks in a Try*"

static const Case sql[] = {
  { "select 1", "[[\"select 1\"]]" },
  { "select {{ \"a'; --\" }}, {{ null }}", "[[\"select $1, $2\",\"a'; --\",null]]" },
  { "limit{{ 1 }}offset{{ 2 }}", "[[\"limit $1 offset $2\",1,2]]" },
  { "a {{ 1 }}; -- b;\n c ';' {{ 2 }};;", "[[\"a $1\",1],[\"c ';' $1\",2]]" },
  { "select 'it''s', E'\\'', a$b$, array[{{ 1 }}]",
    "[[\"select 'it''s', E'\\\\'', a$b$, array[$1]\",1]]" },
  { "do $x$ begin; $$ end $x$; b", "[[\"do $x$ begin; $$ end $x$\"],[\"b\"]]" },
  { "create trigger t begin select case when 1 then 2 end; end; b",
    "[[\"create trigger t begin select case when 1 then 2 end; end\"],[\"b\"]]" },
  { "/* /* */ a; */ b", "[[\"b\"]]" },
  { "/* /* */ a", "[[\"a\"]]" },
  { "select '{{ 1 }}'", QUOTED },
  { "select 'it''s %{{ 1 }}%'", QUOTED },
  { "select \"{{ 1 }}\"", QUOTED },
  { "select `{{ 1 }}`", QUOTED },
  { "select $$ {{ 1 }} $$", QUOTED },
  { "select 1 -- {{ 1 }}", "MALFORMED: *comment*" },
  { "select /* {{ 1 }} */ 1", "MALFORMED: *comment*" },
  { "select $1, {{ 1 }}", "MALFORMED: *numbered for you*" },
  { "{{ 'select 1' }}", "MALFORMED: *never as SQL*" },
  { "select {{ 1 + }}", "SYNTAX: *" },
  { "BEGIN", CONTROL },
  { "select 1; /* now */ Commit;", CONTROL },
  { "rollback to a", CONTROL },
  { "savepoint a", CONTROL },
  { "start transaction", CONTROL },
  { "prepare transaction 'a'", CONTROL },
  { NULL },
};

static const Case database[] = {
  { "{{ '/a b' }}/{{ 'c d' }}.db", "\"/a b/c d.db\"" },
  { "data/{{ '../a' }}.db", "FAILED: *climb out*" },
  { "{{ null }}", "NULL: *" },
  { "{{ 'postgresql://h/a' }}", "\"postgresql://h/a\"" },
  { "{{ 'postgresql://h' }}/{{ 'a?host=b' }}", "\"postgresql://h/a%3Fhost%3Db\"" },
  { "postgresql://u:{{ 'p@/' }}@h/a", "\"postgresql://u:p%40%2F@h/a\"" },
  { "{{ 'postgresql://h/a' }}.db", "FAILED: *into a server’s address*" },
  { "post{{ 'gres://h/a' }}", "FAILED: *into a server’s address*" },
  { NULL },
};

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  world_add_cases ("/expr/sql/statements", CF_TEMPLATE_SQL, sql);
  world_add_cases ("/expr/sql/database", CF_TEMPLATE_DATABASE, database);
  return g_test_run ();
}
