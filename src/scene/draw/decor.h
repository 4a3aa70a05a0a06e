/* What tools lay over a diagram, by node id: breakpoints, where a run stands, tags, tints and
 * traced wires. An id that names no node is ignored. */
#pragma once

#include "scene/scene.h"

typedef enum
{
  CF_DOT_NONE,
  CF_DOT_PLAIN,
  CF_DOT_CONDITIONAL,
} CfDot;

typedef struct CfDecor CfDecor;

CfDecor *cf_decor_new (void);
void cf_decor_free (CfDecor *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfDecor, cf_decor_free)

void cf_decor_set_dot (CfDecor *self, const char *id, CfDot dot);
void cf_decor_set_here (CfDecor *self, const char *id, CfColor color);
void cf_decor_set_tag (CfDecor *self, const char *id, const char *text, CfColor color);
void cf_decor_set_tint (CfDecor *self, const char *id, CfColor color);
void cf_decor_set_note_tint (CfDecor *self, guint serial, CfColor color);
/* The wire that leaves by that exit, or only its port if there is none. */
void cf_decor_trace (CfDecor *self, const char *id, const char *exit, CfColor color);
/* Puts a sign of one character, which is static, on a traced wire. */
void cf_decor_sign_wire (CfDecor *self, const char *id, const char *exit, const char *sign);

/* Both draw an array of CfDecor: the first over an item, the second over a card and its rings. */
void cf_draw_decor (CfDrawing *drawing, const CfScene *scene, const GPtrArray *layers,
                    const CfItem *item);
void cf_draw_decor_trim (CfDrawing *drawing, const GPtrArray *layers, const CfItem *card);

gboolean cf_decor_has_dot (const GPtrArray *layers, const CfNode *node);
const char *cf_decor_get_tag (const GPtrArray *layers, const CfNode *node); /* or NULL */
gboolean cf_decor_outlines (const GPtrArray *layers, const CfNode *node);
CfPoint cf_card_get_dot (CfRect card); /* where its breakpoint goes */
#define CF_DOT_RADIUS 7.0
