/* Shared by bw-canvas.c, which follows the model, and the files of this folder. */
#pragma once

#include "model/bookmarks.h"
#include "model/layout.h"
#include "model/selection.h"
#include "views/bw-canvas.h"

#define BW_SOCKET_RADIUS 6.0
#define BW_DETAIL_ZOOM 0.4 /* Below it, nodes are plain boxes. */

typedef enum {
    BW_DRAG_NONE,
    BW_DRAG_PAN,
    BW_DRAG_MAP,     /* Steering the view on the minimap. */
    BW_DRAG_BAND,    /* Selecting all in a rectangle. */
    BW_DRAG_PENDING, /* Pressed on a node, and not yet moved far. */
    BW_DRAG_NODE,    /* Carrying the selection, by `box`. */
    BW_DRAG_NEW,     /* Carrying a node from the palette. */
    BW_DRAG_OUTLET,  /* From the outlet of `box`, to a new child or to a state. */
    BW_DRAG_INLET,   /* From the inlet of `box`, to its parent. */
    /* With the keys: */
    BW_DRAG_PICK_STATE,  /* Where a transition from `box` leads. */
    BW_DRAG_PICK_PARENT, /* Where the selection goes. */
} BwDragKind;

/* Points are in the layout's space. */
typedef struct {
    BwDragKind kind;
    const BwBox *box;
    BwPoint grip; /* Where it began. */
    BwPoint at;
    gboolean adds; /* To the selection, as with Ctrl or Shift. */
    BwDrop drop;   /* For a wire or a pick, only `onto` is set: the box at its other end. */
} BwDrag;

/* What the canvas knows about a box, beside its place. */
typedef struct {
    GskRenderNode *picture; /* Made when it is first seen. */
    gboolean has_error, has_warning, selected;
} BwBoxState;

struct _BwCanvas {
    GtkWidget parent_instance;

    BwDraft *draft;
    BwTrial *trial; /* Or NULL. */
    BwDebugger *debugger;
    BwLayout *layout; /* NULL if the file has no tree. */
    GArray *states;   /* BwBoxState, by a box's index. */

    gboolean sideways, wants_map;
    BwBookmarks *folds;
    BwBookmarks *trail; /* The nodes by which the shown tree was reached. */
    GdkTexture *map;    /* The minimap's picture, once it is needed. */

    double zoom;
    double origin_x, origin_y; /* Where the layout's origin is in the widget. */
    gboolean wants_fit;
    int height; /* As last allocated. */

    BwDrag drag;
    gboolean dragged; /* The pointer has moved far since the latest press. */
    double pointer_x, pointer_y;
    double pinch_zoom;

    /* Lies over the selected node, and stands for it to screen readers and magnifiers. */
    GtkWidget *cursor;
    GtkWidget *menu;
    GtkWidget *back, *back_label;
    GtkWidget *tools;
};

static inline BwBoxState *
bw_canvas_state(const BwCanvas *self, const BwBox *box)
{
    return &g_array_index(self->states, BwBoxState, box->index);
}

static inline BwUnit *
bw_canvas_unit(const BwCanvas *self)
{
    return bw_draft_get_unit(self->draft);
}

/* NULL for a box that is no node, or does not run. */
static inline const BwNode *
bw_canvas_node(const BwCanvas *self, const BwBox *box)
{
    return bw_unit_node_for_element(bw_canvas_unit(self), box->element);
}

/* bw-canvas.c */
/* NULL if the draft's own selection is not on the canvas. */
const BwBox *bw_canvas_selected_box(BwCanvas *self);
/* After the folds have changed. `anchor` stays where it is on the screen. */
void bw_canvas_refold(BwCanvas *self, const BwElement *anchor);
void bw_canvas_refresh(BwCanvas *self);
BwMark bw_canvas_mark(const BwCanvas *self, const BwBox *box, gboolean *fresh);
/* The box that shows a problem or a hidden node: its own, or the nearest around it; or NULL. */
const BwBox *bw_canvas_box_around(const BwCanvas *self, const BwElement *element);

/* view.c */
BwPoint bw_canvas_to_layout(const BwCanvas *self, double x, double y);
/* Keeps the point (x, y) of the widget where it is. */
void bw_canvas_zoom_at(BwCanvas *self, double zoom, double x, double y);
void bw_canvas_pan(BwCanvas *self, double dx, double dy);
void bw_canvas_reveal(BwCanvas *self, const BwBox *box);
/* Only along an axis where all of it fits. */
void bw_canvas_reveal_all(BwCanvas *self);
/* Fits the tree, or shows its top if it would be too small to read. */
void bw_canvas_fit_readably(BwCanvas *self);

/* words.c */
/* What letting go now would do; NULL if nothing is being carried. */
char *bw_drag_describe(const BwDrag *drag);
void bw_canvas_place_cursor(BwCanvas *self, const BwBox *box);
gboolean bw_canvas_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                 GtkTooltip *tooltip);

/* drag.c */
/* The top of a parked branch has a socket for the wire to a parent. */
gboolean bw_box_has_inlet(const BwBox *box);
gboolean bw_box_has_outlet(const BwBox *box);
gboolean bw_box_can_fold(const BwBox *box);
/* Where a click folds or unfolds it. */
BwPoint bw_canvas_fold_point(const BwCanvas *self, const BwBox *box);
/* The drag that a press at this point would begin. */
BwDrag bw_canvas_find_grip(const BwCanvas *self, BwPoint at);
/* Whether the wire would become a transition. */
gboolean bw_drag_links(const BwDrag *drag);
void bw_canvas_show_drag(BwCanvas *self);
void bw_canvas_move_drag(BwCanvas *self, BwPoint at);
/* Does what was dragged or picked, in one command. */
void bw_canvas_finish_drag(BwCanvas *self);
void bw_canvas_cancel_drag(BwCanvas *self);

/* navigation.c: actions that leave the file as it is. */
void bw_canvas_activate_go(GtkWidget *widget, const char *action, GVariant *parameter);
void bw_canvas_activate_pan(GtkWidget *widget, const char *action, GVariant *parameter);
void bw_canvas_activate_select_all(GtkWidget *widget, const char *action, GVariant *parameter);
void bw_canvas_activate_fold(GtkWidget *widget, const char *action, GVariant *parameter);
void bw_canvas_activate_follow(GtkWidget *widget, const char *action, GVariant *parameter);
void bw_canvas_activate_back(GtkWidget *widget, const char *action, GVariant *parameter);
void bw_canvas_toggle_fold(BwCanvas *self, const BwBox *box);

/* actions.c */
void bw_canvas_install_actions(GtkWidgetClass *class);
void bw_canvas_update_actions(BwCanvas *self);
void bw_canvas_show_menu(BwCanvas *self, double x, double y);

/* overview.c */
/* Where the minimap is in the widget. FALSE if there is none, as when all is in view. */
gboolean bw_canvas_map_bounds(BwCanvas *self, graphene_rect_t *bounds);
/* Centres the view on what the minimap shows at that point of the widget. */
void bw_canvas_steer(BwCanvas *self, double x, double y);

void bw_canvas_paint(GtkWidget *widget, GtkSnapshot *snapshot);
void bw_canvas_watch_pointer(BwCanvas *self);
