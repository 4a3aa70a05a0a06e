/* Gives a run of one node the surroundings that the node had in another run. */
#include "engine/machine.h"

static CfValue
read_root (CfEnvironment *environment, CfRoot root)
{
  static const char *const keys[CF_ROOT_PAGE + 1] = {
    [CF_ROOT_ITEM] = "item",
    [CF_ROOT_INDEX] = "index",
    [CF_ROOT_CTX] = "ctx",
  };
  CfStrand *strand = (CfStrand *) environment;
  CfValue given = keys[root] ? cf_object_get (strand->run->assumed, keys[root]) : CF_UNDEFINED;

  return given.type != CF_VALUE_UNDEFINED ? cf_value_ref (given) : cf_step_read_root (strand, root);
}

static void
assume (CfValue *place, CfValue given)
{
  if (given.type != CF_VALUE_UNDEFINED)
    cf_value_replace (place, cf_value_ref (given));
}

void
cf_step_assume (CfStep *step, CfValue roots)
{
  const CfProgram *program = step->execution->program;

  for (guint slot = 0; slot < program->variables.length; slot++)
    assume (&step->execution->variables[slot],
            cf_object_lookup (cf_object_get (roots, "var"), program->variables.members[slot].key));
  for (const CfOp *op = program->ops; op < program->ops + program->n_ops; op++)
    if (op->output != CF_NO_SLOT)
      cf_outputs_set (step->outputs, op->output,
                      cf_value_ref (cf_object_lookup (cf_object_get (roots, "output"), op->id)));
  assume (&step->prev, cf_object_get (roots, "prev"));
  assume (&step->top->error, cf_object_get (roots, "error"));
  step->run->assumed = roots;
  step->environment.read_root = read_root;
}
