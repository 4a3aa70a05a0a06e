/* The diagram: draws an editor's workflow and turns gestures into its edits.
 *
 * It accepts drops of a node type's name as G_TYPE_STRING, with GDK_ACTION_COPY.
 * Signals: "selection-changed"; "node-activated" (a double click or Enter); and "refused"
 * (const char *reason) for a gesture that the model did not allow.
 * "node-added" follows a search or a drop that has added a node and selected it.
 * "dot-clicked" (const char *id) is a click where that node's breakpoint goes.
 * "view-changed" follows a pan or a zoom, and "content-changed" (gboolean only_settings) a new
 * editor, an edit, a picture or decor (which moves nothing, and so counts as settings).
 * Property: "zoom" (double, read-only). */
#pragma once

#include "debug/views/picture.h"
#include "model/edit/editor.h"
#include "scene/draw/decor.h"

#include <gtk/gtk.h>

#define CF_LEGIBLE_ZOOM 0.7 /* the least at which a card is easy to read */

#define CF_TYPE_CANVAS (cf_canvas_get_type ())
G_DECLARE_FINAL_TYPE (CfCanvas, cf_canvas, CF, CANVAS, GtkWidget)

void cf_canvas_set_editor (CfCanvas *self, CfEditor *editor);    /* and fits it in view */
void cf_canvas_set_picture (CfCanvas *self, CfPicture *picture); /* NULL clears the highlight */

/* It can be looked at and selected in, but not changed. */
void cf_canvas_set_read_only (CfCanvas *self, gboolean read_only);
void cf_canvas_allow_dots (CfCanvas *self, gboolean allowed); /* on a read-only diagram */

/* Takes `decor`, or with NULL clears that layer. Layers are drawn in the order of their names. A
 * read-only diagram is not the document, so it shows only those whose names begin with "run". */
void cf_canvas_set_decor (CfCanvas *self, const char *layer, CfDecor *decor);
/* Add a section to it. It opens on the one selected node, which is what its actions act on. */
GMenu *cf_canvas_get_card_menu (CfCanvas *self);
GMenu *cf_canvas_get_group_menu (CfCanvas *self);  /* the same, for several nodes */
GMenu *cf_canvas_get_ground_menu (CfCanvas *self); /* and for none */
/* Shows a new popover at a node's card, and keeps it until the next. */
void cf_canvas_pop_up (CfCanvas *self, GtkPopover *popover, const char *id);

const CfNode *cf_canvas_get_selected_node (CfCanvas *self); /* if there is just one */
gboolean cf_canvas_has_selection (CfCanvas *self);          /* of nodes or notes */
GStrv cf_canvas_dup_selection (CfCanvas *self);             /* node ids */
GStrv cf_canvas_dup_whole_selection (CfCanvas *self);       /* with what its collapsed cards hide */
guint cf_canvas_get_selected_note (CfCanvas *self); /* its serial if it is all that is selected */
void cf_canvas_reveal (CfCanvas *self, const char *id); /* selects it and scrolls to it */
/* Scrolls to it, and keeps it in view as the canvas changes size, until the view is moved.
 * NULL follows none. */
void cf_canvas_follow (CfCanvas *self, const char *id, double headroom); /* kept free above it */
void cf_canvas_select_all (CfCanvas *self);
void cf_canvas_select_none (CfCanvas *self);
void cf_canvas_delete_selection (CfCanvas *self);

/* Adds a node with no drag: after the selected node or the flow's only open end, or else in free
 * space in view. FALSE if it was refused. */
gboolean cf_canvas_add (CfCanvas *self, const CfNodeType *type);
void cf_canvas_add_note (CfCanvas *self); /* in free space in view */

void cf_canvas_toggle_frame (CfCanvas *self, const CfBox *frame); /* collapses or expands it */
/* Asks for a node to add: in the selected wire, after the selected node or the flow's only open
 * end, or at the pointer. */
void cf_canvas_search (CfCanvas *self);

/* These use the system's clipboard, and what is pasted is then selected. */
void cf_canvas_copy (CfCanvas *self);
void cf_canvas_cut (CfCanvas *self);
void cf_canvas_paste (CfCanvas *self);
void cf_canvas_duplicate (CfCanvas *self); /* and this one leaves it alone */

double cf_canvas_get_zoom (CfCanvas *self); /* 1 is actual size */
void cf_canvas_zoom_by (CfCanvas *self, double factor);
void cf_canvas_zoom_to_fit (CfCanvas *self);

/* Where things are: the scene is borrowed until the next edit or gesture, and NULL with no editor.
 */
CfScene *cf_canvas_get_scene (CfCanvas *self);
CfPoint cf_canvas_to_widget (CfCanvas *self, CfPoint diagram_point);
