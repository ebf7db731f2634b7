/* Shared by the files of the top-down view and by its page. */
#pragma once

#include "model/level/edits.h"
#include "model/level/sketch.h"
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
    char *kind; /* The key of what is placed or drawn, or NULL. */
    float heading;
    double numbers[BW_PLAN_NUMBER_COUNT];
    GArray *points; /* bw_vec3: those of the outline or route so far. */
    char *source;   /* The id that a wire starts at. */
    char *target;
    BwGesture gesture;
    BwHandle handle;    /* The corner or side of the selected block that keys act on. */
    const BwWire *wire; /* Selected in place of entities. */
    bw_vec3 cursor;     /* The pointer, or where the arrow keys have led. */
    gboolean has_cursor, ignores_grid;
    const BwFigure *hovered;
    GtkWidget *menu;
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
