/* Shared by the files that draw the top-down view. All of it is in pixels. */
#pragma once

#include "views/level/plan/private.h"

typedef struct {
    GdkRGBA paper, grid, ink, dim, accent, floor, wall, own_wall, error, warning, wire;
} BwPlanColors;

typedef struct {
    BwPlan *plan; /* NULL for an icon. */
    cairo_t *cr;
    const BwPlanColors *colors;
    BwExtent seen; /* In the level, with room for markers. */
} BwPen;

/* pen.c */
const BwPlanColors *bw_plan_colors(void);
GdkRGBA bw_figure_color(BwFigureKind kind);
GdkRGBA bw_mix(GdkRGBA from, GdkRGBA to, float part);
void bw_pen_use(const BwPen *pen, GdkRGBA color, float alpha);
/* Both keep the path. `dash` is 0 for a solid line. */
void bw_pen_fill(const BwPen *pen, GdkRGBA color, float alpha);
void bw_pen_stroke(const BwPen *pen, GdkRGBA color, float alpha, double width, double dash);
/* These start a new path. */
void bw_pen_trace(const BwPen *pen, const bw_vec3 *points, guint count, gboolean closed);
void bw_pen_circle(const BwPen *pen, graphene_point_t at, double radius);
void bw_pen_arrowhead(const BwPen *pen, graphene_point_t from, graphene_point_t tip, double size);
gboolean bw_pen_sees(const BwPen *pen, BwExtent extent);
PangoLayout *bw_pen_text(const BwPen *pen, const char *text, gboolean bold);
/* On a small plate, with its middle at the point. */
void bw_pen_tag(const BwPen *pen, const char *text, graphene_point_t at, GdkRGBA plate,
                GdkRGBA ink);

/* figures.c */
void bw_draw_marker(const BwPen *pen, BwFigureKind kind, graphene_point_t at, float heading,
                    double radius, BwReach reach);
/* What stands for the kind in a list, in a square of that size. */
void bw_draw_icon(cairo_t *cr, BwFigureKind kind, double size);
void bw_draw_figure(const BwPen *pen, const BwFigure *figure, bw_pose pose);
/* Its outline, or a circle around its marker. */
void bw_trace_figure(const BwPen *pen, const BwFigure *figure, bw_pose pose);
double bw_marker_radius(BwPlan *plan, BwFigureKind kind);
BwReach bw_figure_reach(BwPlan *plan, const BwFigure *figure);
GdkRGBA bw_block_color(const BwPlanColors *colors, BwReach reach);

/* links.c. A wire is a curve: `part` runs from 0 to 1. */
graphene_point_t bw_link_point(BwPlan *plan, const BwLink *link, double part);
void bw_draw_link(const BwPen *pen, const BwLink *link, gboolean stressed);

/* backdrop.c: the grid and the level. */
void bw_plan_draw_backdrop(BwPlan *self, GtkSnapshot *snapshot);
/* labels.c */
void bw_draw_labels(const BwPen *pen);
void bw_draw_legend(const BwPen *pen);
/* feedback.c: the selection, and what the tool is about to do. */
void bw_draw_feedback(const BwPen *pen);
