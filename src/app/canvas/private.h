/* What the parts of the canvas share. */
#pragma once

#include "app/canvas/canvas.h"
#include "app/canvas/tiles.h"
#include "app/widgets/common.h"
#include "app/widgets/text.h"
#include "model/edit/wiring.h"
#include "scene/edit/landing.h"
#include "scene/fold.h"
#include "scene/hit.h"

typedef enum
{
  CF_DRAG_NONE,
  CF_DRAG_PAN,
  CF_DRAG_BAND,
  CF_DRAG_MOVE,
  CF_DRAG_WIRE,
} CfDragKind;

/* A gesture changes nothing until it ends, and any edit cancels it. */
typedef struct
{
  CfDragKind kind;
  gboolean under_way; /* the pointer has gone far enough for it to be no click */
  CfPoint start;      /* in the diagram */
  const CfNode *node; /* that was pressed, or else the note */
  const CfNote *note;
  CfPoint anchor;     /* the corner of either, which keeps to the grid */
  gboolean adding;    /* Shift or Ctrl was held */
  GPtrArray *moved;   /* CfNode */
  GHashTable *moving; /* the same, as a set, once a card is being moved */
  CfPoint by;
  gboolean loose;     /* what is moved may join a lane */
  const CfPort *port; /* of the wire being drawn */
  gboolean lifted;    /* the wire was picked up by its end */
  CfWiring *wiring;
} CfDrag;

struct _CfCanvas
{
  GtkWidget parent_instance;

  CfEditor *editor;
  CfPicture *picture;
  CfScene *scene; /* made when first wanted */

  gboolean read_only;
  gboolean allows_dots; /* even then */
  GTree *decor;         /* a layer's name to its CfDecor */
  GMenu *card_menu;
  GMenu *group_menu;
  GMenu *ground_menu;
  GtkWidget *popover;

  CfPainter *painter;
  GArray *painted; /* render nodes, by item number */
  CfRect area;     /* what those were cut to */
  CfTiles *tiles;  /* the same as images, when seen from afar */
  double painted_zoom;

  double zoom;
  CfPoint offset;   /* where the diagram's origin is in the widget */
  gboolean fitting; /* the view follows the widget's size, until the person takes over */
  CfRect followed;  /* what stays in view as the size changes, if it has a width */
  double pinch_zoom;
  guint scroll_tick;
  gint64 scroll_time;

  GHashTable *selected_nodes; /* ids */
  GHashTable *selected_wires; /* an id, a line break and an exit */
  GHashTable *selected_notes; /* serials */

  CfPoint pointer; /* in the widget */
  gboolean hovering;
  gboolean space_held;
  CfDrag drag;
  CfRect paste_area;          /* in the diagram, as it was when the clipboard was asked */
  const CfNodeType *dropping; /* what is being dragged in from the palette */
};

/* canvas.c */
void cf_canvas_forget_scene (CfCanvas *self);
void cf_canvas_refuse (CfCanvas *self, const char *reason);
void cf_canvas_activate_node (CfCanvas *self);
void cf_canvas_notify_selection (CfCanvas *self);

/* view.c */
void cf_canvas_init_view (CfCanvas *self);
CfPoint cf_canvas_to_diagram (CfCanvas *self, CfPoint widget_point);
CfPoint cf_canvas_get_pointer (CfCanvas *self); /* in the diagram */
CfRect cf_canvas_get_view (CfCanvas *self);     /* in the diagram */
void cf_canvas_pan (CfCanvas *self, double dx, double dy);
void cf_canvas_scroll_to (CfCanvas *self, CfRect rect);
void cf_canvas_keep_view (CfCanvas *self); /* after a change of size */
void cf_canvas_set_zoom (CfCanvas *self, double zoom, CfPoint fixed_in_widget);
void cf_canvas_scroll_at_edges (CfCanvas *self); /* for as long as something is dragged */

/* selection.c */
gboolean cf_canvas_is_selected (CfCanvas *self, const CfNode *node);
gboolean cf_canvas_is_wire_selected (CfCanvas *self, const CfPort *port);
gboolean cf_canvas_is_note_selected (CfCanvas *self, const CfNote *note);
GPtrArray *cf_canvas_list_selected (CfCanvas *self); /* CfNode */
/* Each replaces the selection, unless `adding`. Adding what is selected takes it out. */
void cf_canvas_select_node (CfCanvas *self, const char *id, gboolean adding); /* NULL for none */
void cf_canvas_select_wire (CfCanvas *self, const CfPort *port, gboolean adding);
void cf_canvas_select_note (CfCanvas *self, guint serial, gboolean adding);
void cf_canvas_select_many (CfCanvas *self, const char *const *ids, GHashTable *notes);
const CfPort *cf_canvas_get_selected_wire (CfCanvas *self); /* if it is all that is selected */
void cf_canvas_select_area (CfCanvas *self, CfRect area, gboolean adding);
void cf_canvas_prune_selection (CfCanvas *self); /* of what an edit removed */
void cf_canvas_move (CfCanvas *self, const GPtrArray *nodes,
                     CfPoint by); /* with the selected notes */

/* pointer.c */
void cf_canvas_init_pointer (CfCanvas *self);
CfHit cf_canvas_hit (CfCanvas *self, CfPoint widget_point);
void cf_canvas_update_cursor (CfCanvas *self);
gboolean cf_canvas_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard,
                                  GtkTooltip *tooltip);

/* keys.c */
void cf_canvas_init_keys (CfCanvas *self);

/* drag.c: each acts at the pointer */
void cf_canvas_begin_drag (CfCanvas *self, gboolean panning, gboolean adding);
void cf_canvas_update_drag (CfCanvas *self);
void cf_canvas_finish_drag (CfCanvas *self);
void cf_canvas_cancel_drag (CfCanvas *self);
/* As if the wire were dropped on `target`, or with NULL on no card. */
void cf_canvas_wire (CfCanvas *self, const CfPort *port, const CfNode *target, GError **error);
const CfNode *cf_canvas_get_wire_target (CfCanvas *self);
CfLanding cf_canvas_get_move_landing (CfCanvas *self); /* with no port unless it would be wired */

/* menus.c */
void cf_canvas_init_menus (CfCanvas *self);
/* Whether `pointer` is meant: it is on the canvas, or a menu was opened there. */
gboolean cf_canvas_is_pointed_at (CfCanvas *self);
gboolean cf_canvas_is_menu_pointed (CfCanvas *self); /* a menu that opened at the pointer acts */
void cf_canvas_pop_up_at (CfCanvas *self, GtkPopover *popover, CfRect in_diagram);

/* decor.c */
void cf_canvas_init_decor (CfCanvas *self);
const CfNode *cf_canvas_find_dot (CfCanvas *self, CfPoint widget_point); /* whose it is, or NULL */
GPtrArray *cf_canvas_list_decor (CfCanvas *self);                        /* the CfDecor that show */

/* frames.c */
const CfBox *cf_canvas_find_toggle (CfCanvas *self, CfPoint widget_point); /* whose, or NULL */
gboolean cf_canvas_hides_selected (CfCanvas *self, const CfItem *card);

/* drop.c */
void cf_canvas_init_drop (CfCanvas *self);
/* The landing at the flow's only open end, if there is one that takes `type`, or else `loose`. */
CfLanding cf_canvas_prefer_open_end (CfCanvas *self, const CfNodeType *type, CfLanding loose);
gboolean cf_canvas_land (CfCanvas *self, const CfLanding *landing, const CfNodeType *type);

/* search.c: for a node to end a wire that was drawn to the pointer */
void cf_canvas_search_from (CfCanvas *self, const CfPort *port);

/* render.c */
void cf_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot);
void cf_canvas_forget_painted (CfCanvas *self);
/* Of what is seen from afar, where no text or badge shows, only `area` has changed. */
void cf_canvas_repaint (CfCanvas *self, CfRect area);

/* overlay.c: selection, hover and previews, for the items in view */
void cf_canvas_draw_overlay (CfCanvas *self, CfDrawing *drawing, const GPtrArray *items);
/* Why the gesture under way would be refused, or NULL. */
const char *cf_canvas_get_refusal (CfCanvas *self);
