/* The number wheel: concentric rings, each ten times faster than the one inside. Places are seen
   from its middle, with y down, and its outer edge is at 1. */
#pragma once

#include <glib.h>

#define BW_WHEEL_HUB 0.32 /* The radius inside the first ring. */

typedef struct {
    double start, least, most;
    gboolean whole;
    guint ring_count, ring;
    double base;  /* The value when the ring was picked, */
    double added; /* and what turning has added since, before rounding. */
    gboolean held;
    double angle; /* Of the pointer: clockwise from the right. */
} BwWheel;

/* The limits may be infinite. */
BwWheel bw_wheel_start(double value, double least, double most, gboolean whole);
/* What the ring adds for each radian. */
double bw_wheel_step(const BwWheel *wheel, guint ring);
/* The ring there; -1 for the hub, and `ring_count` for outside. */
gint bw_wheel_find_ring(const BwWheel *wheel, double x, double y);
/* Its inner edge. With `ring_count`, the wheel's outer one. */
double bw_wheel_radius(const BwWheel *wheel, guint ring);

/* Picks the ring there, which holds until the release. FALSE if there is none. */
gboolean bw_wheel_press(BwWheel *wheel, double x, double y);
void bw_wheel_move(BwWheel *wheel, double x, double y);
void bw_wheel_release(BwWheel *wheel);
/* For keys and scrolling: another ring, and a turn of so many radians. */
void bw_wheel_pick(BwWheel *wheel, gint ring);
void bw_wheel_turn(BwWheel *wheel, double radians);

/* A turn counts in tenths of its ring's step, or in ones if that is more and the number is whole.
 */
double bw_wheel_value(const BwWheel *wheel);
/* As a file spells it. */
char *bw_wheel_format(const BwWheel *wheel);
