/* Shared by the files of the top-down view and by its page. */
#pragma once

#include "model/level/edits.h"
#include "model/level/kinds.h"
#include "model/level/shaping.h"
#include "views/level/bw-plan.h"

#include <glib/gi18n-lib.h>

typedef enum {
    BW_TOOL_SELECT,
    BW_TOOL_BLOCK,
    BW_TOOL_WALL,
    BW_TOOL_AREA,
    BW_TOOL_CHOKE,
    BW_TOOL_ROUTE,
    BW_TOOL_WIRE,
    BW_TOOL_PLACE,
} BwTool;

/* Each is also a property of the widget. All are in metres. */
typedef enum {
    BW_PLAN_GRID, /* 0 for no snapping. */
    BW_PLAN_BOTTOM,
    BW_PLAN_TOP,
    BW_PLAN_THICKNESS,
    BW_PLAN_CEILING, /* What starts above it is hidden. */
    BW_PLAN_NUMBER_COUNT,
} BwPlanNumber;

typedef enum {
    BW_HANDLE_NONE,
    BW_HANDLE_CORNER,
    BW_HANDLE_SIDE,
    BW_HANDLE_TURN,
} BwHandleKind;

typedef struct {
    BwHandleKind kind;
    guint index;
} BwHandle;

typedef enum {
    BW_GESTURE_NONE,
    BW_GESTURE_PRESSED, /* It is still a click. */
    BW_GESTURE_PAN,
    BW_GESTURE_BAND,
    BW_GESTURE_MOVE,
    BW_GESTURE_TURN,
    BW_GESTURE_SHAPE,
    BW_GESTURE_DRAW,
} BwGestureKind;

typedef struct {
    BwGestureKind kind;
    guint button;
    gboolean is_double;
    GdkModifierType state;
    bw_vec3 start;
    double last_x, last_y; /* Of a pan, in pixels from the press. */
    const BwFigure *figure;
    BwHandle handle;
    bw_vec3 pivot, offset; /* As bw_stage_move() takes them. */
    float degrees;
    bw_block shape; /* In the space of `figure`. */
} BwGesture;

struct _BwPlan {
    GtkWidget parent_instance;

    BwStage *stage;
    BwSketch *sketch;
    GPtrArray *chosen; /* BwFigure: the selection, with its descendants. */
    BwExtent chosen_extent;
    const BwPlanGuest *guest;
    gpointer guest_data;

    double zoom;
    double origin_x, origin_y; /* Where the level's origin is, in whole pixels. */
    gboolean wants_fit;
    int width, height;
    cairo_surface_t *backdrop; /* The level as it was last drawn, with this origin: */
    double backdrop_x, backdrop_y;

    BwTool tool;
    BwFigureKind kind_figure;
    char *kind; /* The key of what is placed or drawn, or NULL. */
    float heading;
    double numbers[BW_PLAN_NUMBER_COUNT];
    GArray *points; /* bw_vec3: those of the outline or route so far. */
    char *source;   /* The id that a wire starts at. */
    BwGesture gesture;
    BwHandle handle;    /* The corner or side of the selected block that keys act on. */
    const BwWire *wire; /* Selected in place of entities. */
    bw_vec3 cursor;     /* The pointer, or where the arrow keys have led. */
    gboolean has_cursor, ignores_grid;
    double pointer_x, pointer_y, pinch_zoom;
    const BwFigure *hovered;
    gint64 click_time; /* And where, to tell a double click. */
    bw_vec3 click_place;
    GtkWidget *menu;
    bw_vec3 menu_place;
    gboolean follows_menu; /* The cursor has not moved in the plan since the menu was open. */
    GMenuModel *edit_menu; /* The page's. */
};

/* bw-plan.c. Tells of a new tool, hint or cursor with the signal "state-changed", and redraws. */
void bw_plan_touch(BwPlan *self);
void bw_plan_forget_backdrop(BwPlan *self);

/* view.c */
void bw_plan_zoom_at(BwPlan *self, double zoom, double x, double y);
void bw_plan_describe_view(BwPlan *self);
/* What is in view, and so many pixels around it. */
BwExtent bw_plan_seen(BwPlan *self, double margin);

/* pointer.c and keys.c */
void bw_plan_watch_pointer(BwPlan *self);
void bw_plan_watch_keys(BwPlan *self);
/* Where it is drawn, which a guest may change. FALSE if it is hidden. */
gboolean bw_plan_locate(BwPlan *self, const BwFigure *figure, bw_pose *pose);
const BwFigure *bw_plan_pick(BwPlan *self, bw_vec3 at);
/* The middle of the view, if there is none. */
bw_vec3 bw_plan_cursor(BwPlan *self);
void bw_plan_move_cursor(BwPlan *self, bw_vec3 at);
void bw_plan_open_menu(BwPlan *self, GMenuModel *model, bw_vec3 at);

/* tools.c: all but the one that selects. `kind` is the key of a BwKind, or NULL. */
void bw_plan_set_tool(BwPlan *self, BwTool tool, const char *kind);
/* To the grid, unless that is off. */
float bw_plan_snap_length(BwPlan *self, float length);
/* The same, or for the corners of blocks to one that is near. */
bw_vec3 bw_plan_snap(BwPlan *self, bw_vec3 at);
void bw_tool_click(BwPlan *self, bw_vec3 at, gboolean is_double);
void bw_tool_take_drop(BwPlan *self, bw_vec3 start, bw_vec3 end);
/* Enter and Escape. */
void bw_tool_finish(BwPlan *self);
void bw_tool_cancel(BwPlan *self);
/* Where a click would put what is being placed. Returns the wall that a door would be set in, or
 * the door that a choke would be in. */
const BwEntity *bw_tool_placement(BwPlan *self, bw_vec3 at, bw_pose *pose);
/* Whether a drag draws a box, rather than pointing somewhere. */
gboolean bw_tool_drags_box(BwPlan *self);
/* The selected entity, if a route can be its. */
const BwEntity *bw_tool_walker(BwPlan *self);

/* select.c */
void bw_select_click(BwPlan *self, const BwGesture *gesture);
void bw_select_begin_drag(BwPlan *self);
void bw_select_drag(BwPlan *self);
void bw_select_drop(BwPlan *self, const BwGesture *gesture);
/* What the selection turns about. */
bw_vec3 bw_plan_pivot(BwPlan *self);

/* handles.c. The figure whose shape can be edited, or NULL. */
const BwFigure *bw_plan_shaped(BwPlan *self);
/* FALSE if the handle is not shown. */
gboolean bw_plan_place_handle(BwPlan *self, BwHandle handle, graphene_point_t *at);
BwHandle bw_plan_find_handle(BwPlan *self, bw_vec3 at);
/* In the level. */
bw_vec3 bw_handle_position(const BwFigure *figure, BwHandle handle);
/* The figure's shape with the handle moved by `offset`, which is in the level's space. */
bw_block bw_handle_drag(const BwFigure *figure, BwHandle handle, bw_vec3 offset);
void bw_plan_apply_shape(BwPlan *self, const BwFigure *figure, const bw_block *shape);
/* Of the top of the selected block at the picked handle, in the block's space. NAN without one. */
float bw_plan_handle_height(BwPlan *self);
void bw_plan_tilt(BwPlan *self, float height);

/* hints.c: what the user can do now. */
char *bw_plan_dup_hint(BwPlan *self);
