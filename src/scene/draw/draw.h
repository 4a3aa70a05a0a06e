/* What each part of a diagram looks like. */
#pragma once

#include "scene/scene.h"

#define CF_PORT_RADIUS 5.0
#define CF_BADGE_RADIUS 9.0

void cf_draw_card (CfDrawing *drawing, const CfScene *scene, const CfItem *item);
void cf_draw_message (CfDrawing *drawing, const CfScene *scene, const CfItem *item);
void cf_draw_note (CfDrawing *drawing, const CfScene *scene, const CfItem *item);
void cf_draw_frame (CfDrawing *drawing, const CfScene *scene, const CfItem *item);
void cf_draw_wire (CfDrawing *drawing, const CfScene *scene, const CfItem *item);

/* The chevron that collapses or expands a frame. */
void cf_draw_toggle (CfDrawing *drawing, const CfBox *box, gboolean lit);
void cf_draw_card_as (CfDrawing *drawing, const CfScene *scene, const CfItem *item, gboolean faded);
/* What sits on the edge of a card: its exits, its mark and its badge. */
void cf_draw_trim (CfDrawing *drawing, const CfScene *scene, const CfNode *node);
/* The exits of a node that lie on its frame, or those on its card. */
void cf_draw_ports (CfDrawing *drawing, const CfScene *scene, const CfNode *node,
                    gboolean on_frame);
void cf_draw_arrow (CfDrawing *drawing, CfRoute route, CfInk ink, double width, gboolean dashed);
void cf_draw_lit_wire (CfDrawing *drawing, const CfPort *port, CfRoute route, CfInk ink);
void cf_draw_disc (CfDrawing *drawing, CfPoint center, double radius, CfInk fill, CfInk outline);
/* A card's icon and text. `summary` may be NULL, and `type` too if it is unknown. */
void cf_draw_face (CfDrawing *drawing, CfRect card, const CfNodeType *type, const char *name,
                   const char *summary, float alpha);
