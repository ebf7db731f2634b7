#include "model/level/panels/wheel.h"

#include "model/level/edits.h"

#include <math.h>

/* So near the middle, a pixel would be a large angle. */
#define DEAD_RADIUS 0.06

BwWheel
bw_wheel_start(double value, double least, double most, gboolean whole)
{
    return (BwWheel){ .start = value,
                      .least = MAX(least, whole ? (double)G_MININT32 : -G_MAXFLOAT),
                      .most = MIN(most, whole ? (double)G_MAXINT32 : G_MAXFLOAT),
                      .whole = whole,
                      .ring_count = whole ? 3 : 4,
                      .ring = whole ? 0 : 1,
                      .base = value,
                      .angle = -G_PI_2 };
}

double
bw_wheel_step(const BwWheel *wheel, guint ring)
{
    return pow(10, (double)ring - (wheel->whole ? 0 : 2));
}

double
bw_wheel_radius(const BwWheel *wheel, guint ring)
{
    return BW_WHEEL_HUB + (1 - BW_WHEEL_HUB) * ring / wheel->ring_count;
}

gint
bw_wheel_find_ring(const BwWheel *wheel, double x, double y)
{
    gint ring = -1;

    while (ring < (gint)wheel->ring_count &&
           hypot(x, y) >= bw_wheel_radius(wheel, (guint)(ring + 1)))
        ring++;
    return ring;
}

void
bw_wheel_pick(BwWheel *wheel, gint ring)
{
    if (wheel->held)
        return;
    wheel->base = bw_wheel_value(wheel);
    wheel->added = 0;
    wheel->ring = (guint)CLAMP(ring, 0, (gint)wheel->ring_count - 1);
}

gboolean
bw_wheel_press(BwWheel *wheel, double x, double y)
{
    const gint ring = bw_wheel_find_ring(wheel, x, y);

    if (ring < 0 || ring == (gint)wheel->ring_count)
        return FALSE;
    bw_wheel_pick(wheel, ring);
    wheel->held = TRUE;
    wheel->angle = atan2(y, x);
    return TRUE;
}

/* Nothing piles up beyond a limit, so turning back answers at once. */
void
bw_wheel_turn(BwWheel *wheel, double radians)
{
    const double added = wheel->added + radians * bw_wheel_step(wheel, wheel->ring);

    wheel->added = CLAMP(added, wheel->least - wheel->base, wheel->most - wheel->base);
    wheel->angle = remainder(wheel->angle + radians, 2 * G_PI);
}

void
bw_wheel_move(BwWheel *wheel, double x, double y)
{
    if (wheel->held && hypot(x, y) >= DEAD_RADIUS)
        bw_wheel_turn(wheel, remainder(atan2(y, x) - wheel->angle, 2 * G_PI));
}

void
bw_wheel_release(BwWheel *wheel)
{
    wheel->held = FALSE;
}

double
bw_wheel_value(const BwWheel *wheel)
{
    const double grain = MAX(bw_wheel_step(wheel, wheel->ring) / 10, wheel->whole ? 1 : 0);
    const double least = wheel->whole ? ceil(wheel->least) : wheel->least;
    const double most = wheel->whole ? floor(wheel->most) : wheel->most;
    const double value = wheel->base + round(wheel->added / grain) * grain;

    if (wheel->added != 0 && wheel->added <= wheel->least - wheel->base)
        return least;
    if (wheel->added != 0 && wheel->added >= wheel->most - wheel->base)
        return most;
    return CLAMP(value, least, most);
}

char *
bw_wheel_format(const BwWheel *wheel)
{
    const double value = bw_wheel_value(wheel);

    if (wheel->whole)
        return g_strdup_printf("%d", (gint32)value);
    /* A sum that should be 0 may miss it by a hair. */
    return bw_format_float(value != wheel->start && fabs(value) < 1e-9 ? 0 : (float)value);
}
