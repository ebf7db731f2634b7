/* Shared by the files that draw the canvas. */
#pragma once

#include "views/canvas/private.h"

#define BW_RADIUS 8.0F
#define BW_TAG_HEIGHT 16.0F

typedef struct {
    GdkRGBA grid, card, edge, text, dim, wire, accent, frame, note, note_text;
} BwColors;

extern const GdkRGBA bw_white, bw_ink, bw_error_color, bw_warning_color;
extern const GdkRGBA bw_mark_colors[BW_MARK_HALTED + 1];

typedef struct {
    BwCanvas *canvas;
    GtkSnapshot *snapshot;
    const BwColors *colors;
    double left, top, right, bottom; /* What is in view, in the layout's space. */
    float pixel;                     /* One pixel of the screen, in the layout's space. */
} BwPainter;

/* painter.c */
BwPainter bw_painter_new(BwCanvas *canvas, GtkSnapshot *snapshot);
gboolean bw_painter_sees(const BwPainter *painter, double left, double top, double right,
                         double bottom);
/* The part of it that is near the view: cairo's coordinates overflow on very large shapes. */
graphene_rect_t bw_painter_crop(const BwPainter *painter, graphene_rect_t rect);
graphene_rect_t bw_circle(double x, double y, double radius);
graphene_rect_t bw_box_rect(const BwBox *box);
GdkRGBA bw_faded(GdkRGBA color, float alpha);

void bw_paint_fill(const BwPainter *painter, graphene_rect_t rect, float radius,
                   const GdkRGBA *color);
/* A line of that width whose outer edge is `outset` outside the rectangle. */
void bw_paint_outline(const BwPainter *painter, graphene_rect_t rect, float outset, float width,
                      const GdkRGBA *color);
/* A level or upright one. */
void bw_paint_line(const BwPainter *painter, BwPoint from, BwPoint to, float width,
                   const GdkRGBA *color);
/* The caller destroys it. */
cairo_t *bw_paint_with_cairo(const BwPainter *painter, graphene_rect_t bounds);
PangoLayout *bw_text_new(const BwPainter *painter, const char *text, double pixels,
                         PangoWeight weight);
float bw_text_width(PangoLayout *text);
/* From `x`, and with its middle at `y`. */
void bw_paint_text(const BwPainter *painter, PangoLayout *text, float x, float y,
                   const GdkRGBA *color);

/* card.c: with the middle of its top edge at the point. */
void bw_paint_card(const BwPainter *painter, const BwBox *box, BwPoint at);
void bw_paint_mark(const BwPainter *painter, const BwBox *box, BwMark mark, gboolean fresh);

/* probes.c: the heat and the breakpoint of a node, and the debugger's place. Over its card. */
void bw_paint_probes(const BwPainter *painter, const BwBox *box);

/* chart.c */
void bw_paint_frame(const BwPainter *painter, const BwBox *frame);
void bw_paint_arrow(const BwPainter *painter, const BwBox *transition, gboolean stressed);

/* overview.c: both in the widget's space. */
void bw_paint_from_afar(const BwPainter *painter);
void bw_paint_map(const BwPainter *painter);
