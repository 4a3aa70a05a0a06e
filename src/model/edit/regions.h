/* Sorts nodes into regions: groups whose wires oblige them to share a scope. Unlike a scope, a
 * region ignores which way its wires run, so it also speaks for pieces that nothing reaches yet.
 * It borrows the workflow and is found in close to linear time. */
#pragma once

#include "model/workflow.h"

/* The ways to leave a scope other than by ending. */
typedef enum
{
  CF_LEAP_LOOP = 1 << 0, /* Break or Continue */
  CF_LEAP_RETRY = 1 << 1,
  CF_LEAP_STOP = 1 << 2,
  CF_LEAP_HANDLER = 1 << 3, /* a wire to a Workflow Exception */
} CfLeap;

typedef struct CfRegion CfRegion;
struct CfRegion
{
  const CfNode *opener; /* of its scope; NULL while it is in none */
  const CfRegion *outermost;
  CfLeap leaps;   /* those that leave it, from any depth */
  CfLeap barred;  /* those that may not, whatever it is wired to later */
  CfRole barrier; /* if CF_LEAP_LOOP is barred, the role of the opener that bars it */
};

typedef struct CfRegions CfRegions;

/* Leaves out the wire at the given exit. */
CfRegions *cf_regions_new (const CfWorkflow *workflow, const CfNode *from, const char *exit);
void cf_regions_free (CfRegions *self);

const CfRegion *cf_regions_get_home (CfRegions *self, const CfNode *node);
const CfRegion *cf_regions_get_lifted (CfRegions *self); /* where that exit leads */
