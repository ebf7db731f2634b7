/* Shared by the Brick Graph's own files. */
#pragma once

#include "graph/bricks.h"
#include "views/level/panels/panel.h"

#define BW_TYPE_BRICK_GRAPH (bw_brick_graph_get_type())
G_DECLARE_FINAL_TYPE(BwBrickGraph, bw_brick_graph, BW, BRICK_GRAPH, GtkBox)

struct _BwBrickGraph {
    GtkBox parent_instance;

    BwStage *stage;
    BwBrickLayout *layout; /* NULL while it is out of sight, or cannot be made. */
    double zoom;           /* Pixels a point. */
    BwGraphPoint middle;   /* What is in the middle of the view. */
    gboolean fits;         /* It shows all, whatever changes, until the user moves it. */
    gint hovered, cursor;  /* Boxes, or -1. */
    BwGraphPoint grabbed;
    gboolean has_dragged;
    double pointer_x, pointer_y;

    GtkWidget *area;
    GtkLabel *failure;
};

/* brick-graph-paint.c. In the layout's points. */
void bw_brick_graph_paint(BwBrickGraph *self, cairo_t *cr);
/* In pixels. */
void bw_brick_graph_paint_layers(BwBrickGraph *self, cairo_t *cr, int width, int height);
