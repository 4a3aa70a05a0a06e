/* Gestures on the canvas, and what its pixels show. Points are in the diagram's own units, and the
 * view zooms out until they are in sight. */
#pragma once

#include "app/driver.h"

CfRect diagram_get_card (Driver *driver, const char *id);
/* The middle of the place that is so many cards to the right of a node's card, and below it. */
CfPoint diagram_beside (Driver *driver, const char *id, double columns, double rows);

/* Drags from the palette. The new node is then selected. */
void diagram_drop (Driver *driver, const char *title, CfPoint at);
void diagram_drag (Driver *driver, CfPoint from, CfPoint to);
void diagram_wire (Driver *driver, const char *from, const char *exit, const char *to);
void diagram_select (Driver *driver, const char *id);

/* `ids` are in alphabetical order, with spaces between them. */
void diagram_assert_selection (Driver *driver, const char *ids);
gboolean diagram_is_in_sight (Driver *driver, const char *id);

typedef enum
{
  LOOK_PLAIN,
  LOOK_FADED,
  LOOK_RED,
} Look;

/* Judged from the screen, where the card must be in sight. */
Look diagram_get_look (Driver *driver, const char *id);
