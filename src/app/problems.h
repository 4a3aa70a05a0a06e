/* A workflow's problems as people see them. */
#pragma once

#include "app/widgets/message-list.h"
#include "model/edit/editor.h"

CfTone cf_problem_get_tone (const CfProblem *problem);
/* FALSE if there is an error, which it gives as the list does: by its node, and not by a line. */
gboolean cf_problems_check (CfEditor *editor, GError **error);

/* Fills `list`, and sums it up in `icon` and `counts`. */
void cf_problems_show (CfEditor *editor, CfMessageList *list, GtkImage *icon, GtkLabel *counts);
