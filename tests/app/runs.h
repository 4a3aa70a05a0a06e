/* What the tests of recorded runs share. */
#pragma once

#include "app/driver.h"
#include "debug/history/history.h"
#include "support/web-server.h"

#define FACTS "What Will Happen"
#define CONTINUE "Continue the Failed Run?"

#define GUARDED(url)                                                                               \
  "start Start >t\n"                                                                               \
  "t TryBlock >lock catch>c\n"                                                                     \
  "lock HttpRequest url=WEB/status/201 fullResponse=true >charge\n"                                \
  "charge HttpRequest url=" url " @timeout=0\n"                                                    \
  "c CatchBlock behavior=rethrow finally>f\n"                                                      \
  "f FinallyBlock >unlock\n"                                                                       \
  "unlock HttpRequest url=WEB/status/202"

GPtrArray *list_runs (const char *status); /* which may be NULL */
guint count_runs (const char *status);
void forget_runs (void);
/* With an empty history. WEB in the sketch stands for the server's URL. */
void open_with_server (Driver *driver, WebServer *web, const char *sketch);
GtkWindow *open_history (void);
void open_run (Driver *driver, const char *status); /* as the History words it */
