/* A ray walks the cells of each grid in its order, and clips itself against the solids whose boxes
   it meets. Places along it are shares of its length, from 0 to 1. */
#include "scene/space/solids.h"

/* Metres that a ray may run inside a solid, or under its top, and only touch it. */
#define GRAZE 0.0002

/* Faces that a ray enters by. Sides count from 0. */
enum {
    FACE_NONE = -3,
    FACE_BOTTOM,
    FACE_TOP
};

typedef struct {
    const bw_solids *solids;
    const bw_ray *ray;
    bw_ray_filter filter;
    double x, y, z, length; /* From its start to its end. */
    bw_vec3 inverse;
    uint32_t tested; /* The latest solid, which the next cell is likely to hold too. */
    /* The nearest hit so far: */
    const bw_solid *solid;
    double enter, leave;
    int face;
    float limit; /* A little beyond it. */
} tracer;

typedef struct {
    double enter, leave;
    int face;
} stretch;

/* Cuts off what lies outside a plane. `outside` is how far the start does, and `rate` how that
   grows along the ray. False if nothing is left. */
static BW_INLINE bool
clip(stretch *inside, double outside, double rate, int face)
{
    if (rate < 0) {
        const double at = -outside / rate;
        if (at >= inside->enter) {
            inside->enter = at;
            inside->face = face;
        }
    } else if (rate > 0) {
        const double at = -outside / rate;
        if (at < inside->leave)
            inside->leave = at;
    } else if (outside > 0) {
        return false;
    }
    return inside->enter < inside->leave;
}

static bool
is_ignored(const tracer *trace, const bw_solid *solid)
{
    const bw_solids *solids = trace->solids;

    for (int i = 0; i < 2; i++) {
        const bw_entity_id owner = trace->ray->ignored[i];
        if (owner.generation != 0 && (bw_same_entity(owner, solid->entity) ||
                                      ((solid->flags & BW_SOLID_BELONGING) && solids->belongs &&
                                       solids->belongs(solids->user, solid->entity, owner))))
            return true;
    }
    return false;
}

/* Ties are settled by the solids themselves, so that the order of adding them plays no part. */
static bool
is_nearer(const tracer *trace, const bw_solid *solid, const stretch *inside)
{
    if (!trace->solid)
        return true;
    if (inside->enter != trace->enter)
        return inside->enter < trace->enter;
    if (inside->leave != trace->leave)
        return inside->leave > trace->leave;
    return solid->entity.slot < trace->solid->entity.slot;
}

static void
test_solid(tracer *trace, const bw_solid *solid)
{
    if (!(solid->flags & trace->filter.flags))
        return;

    const bw_corner *corners = bw_solid_corners(trace->solids, solid);
    const double x = trace->ray->from.x, y = trace->ray->from.y, z = trace->ray->from.z;
    const double above =
        z - solid->top - solid->dx * (x - corners[0].x) - solid->dy * (y - corners[0].y);
    const double climb = trace->z - solid->dx * trace->x - solid->dy * trace->y;
    stretch inside = { 0, 1, FACE_NONE };

    if (!clip(&inside, above, climb, FACE_TOP) ||
        !clip(&inside, solid->bottom - z, -trace->z, FACE_BOTTOM))
        return;
    for (int side = solid->count - 1, next = 0; side >= 0; next = side--) {
        const double out_x = (double)corners[next].y - corners[side].y;
        const double out_y = (double)corners[side].x - corners[next].x;
        if (!clip(&inside, out_x * (x - corners[side].x) + out_y * (y - corners[side].y),
                  out_x * trace->x + out_y * trace->y, side))
            return;
    }

    if ((inside.leave - inside.enter) * trace->length <= GRAZE ||
        (above + climb * inside.enter >= -GRAZE && above + climb * inside.leave >= -GRAZE) ||
        (trace->filter.leaves && inside.face == FACE_NONE) ||
        (trace->filter.arrives && inside.leave == 1) || !is_nearer(trace, solid, &inside) ||
        is_ignored(trace, solid))
        return;
    trace->solid = solid;
    trace->enter = inside.enter;
    trace->leave = inside.leave;
    trace->face = inside.face;
    trace->limit = (float)inside.enter * 1.000001f;
}

/* The stretch of the ray, up to its limit, that lies in the box. */
static BW_INLINE bool
meets_box(const tracer *trace, const bw_box *box, float *enter, float *leave)
{
    const bw_vec3 from = trace->ray->from, inverse = trace->inverse;
    const float x0 = (box->low.x - from.x) * inverse.x, x1 = (box->high.x - from.x) * inverse.x;
    const float y0 = (box->low.y - from.y) * inverse.y, y1 = (box->high.y - from.y) * inverse.y;
    const float z0 = (box->low.z - from.z) * inverse.z, z1 = (box->high.z - from.z) * inverse.z;

    *enter = bw_most(bw_most(bw_least(x0, x1), bw_least(y0, y1)), bw_most(bw_least(z0, z1), 0));
    *leave = bw_least(bw_least(bw_most(x0, x1), bw_most(y0, y1)),
                      bw_least(bw_most(z0, z1), trace->limit));
    /* A ray from far away rounds more coarsely than the box is padded. */
    *enter *= 0.999999f;
    return *enter <= *leave;
}

/* The ray's way through the cells along one axis. */
typedef struct {
    uint32_t cell, step;
    double next, each; /* Where it crosses into the next cell, and how much later into another. */
} axis_walk;

static BW_INLINE axis_walk
start_walk(double from, double along, double scale, double start, float low, float high)
{
    const double first = bw_least(bw_most((float)(from + along * start), low), high);
    const uint32_t cell = (uint32_t)bw_grid_coordinate(first, scale);

    if (along == 0)
        return (axis_walk){ cell, 0, INFINITY, 0 };

    const double each = 1 / (along * scale), origin = bw_grid_coordinate(from, scale);
    return (axis_walk){ cell, along > 0 ? 1 : UINT32_MAX, (cell + (along > 0) - origin) * each,
                        fabs(each) };
}

static void
walk_level(tracer *trace, uint32_t level)
{
    const bw_grid *grid = &trace->solids->grid;
    const bw_box *bounds = &grid->levels[level].bounds;
    const double scale = bw_grid_scale(level);
    float start, end, enter, leave;

    if (!meets_box(trace, bounds, &start, &end))
        return;

    axis_walk x =
        start_walk(trace->ray->from.x, trace->x, scale, start, bounds->low.x, bounds->high.x);
    axis_walk y =
        start_walk(trace->ray->from.y, trace->y, scale, start, bounds->low.y, bounds->high.y);
    const uint32_t *cells = NULL;
    uint64_t page_key = UINT64_MAX;

    for (;;) {
        const uint64_t key = bw_grid_key(level, x.cell, y.cell);
        if (key != page_key) {
            const uint32_t page = bw_grid_find(grid, key)->page;
            cells = page ? BW_SLAB_AT(bw_grid_page, &grid->pages, page)->cells : NULL;
            page_key = key;
        }
        for (uint32_t number = cells ? cells[bw_grid_cell(x.cell, y.cell)] : 0; number != 0;) {
            const bw_grid_entry *entry = BW_SLAB_AT(bw_grid_entry, &grid->entries, number);

            number = entry->next;
            if (meets_box(trace, &entry->box, &enter, &leave) && entry->item != trace->tested) {
                trace->tested = entry->item;
                test_solid(trace, bw_solids_at(trace->solids, entry->item));
            }
        }

        const bool sideways = x.next < y.next;
        if ((sideways ? x.next : y.next) > bw_least(end, trace->limit))
            return;
        x.cell += sideways ? x.step : 0;
        x.next += sideways ? x.each : 0;
        y.cell += sideways ? 0 : y.step;
        y.next += sideways ? 0 : y.each;
    }
}

static bw_vec3
face_normal(const tracer *trace)
{
    const bw_solid *solid = trace->solid;
    double x = 0 - solid->dx, y = 0 - solid->dy, z = 1;

    if (trace->face == FACE_NONE)
        return (bw_vec3){ 0, 0, 0 };
    if (trace->face == FACE_BOTTOM)
        return (bw_vec3){ 0, 0, -1 };
    if (trace->face != FACE_TOP) {
        const bw_corner *corners = bw_solid_corners(trace->solids, solid);
        const bw_corner a = corners[trace->face];
        const bw_corner b = corners[trace->face + 1 < solid->count ? trace->face + 1 : 0];
        x = (double)b.y - a.y;
        y = (double)a.x - b.x;
        z = 0;
    }

    const double shrink = 1 / sqrt(x * x + y * y + z * z);
    return (bw_vec3){ (float)(x * shrink), (float)(y * shrink), (float)(z * shrink) };
}

/* Finite, so that no product with it is a NaN. */
static float
invert(double along)
{
    return fabs(along) > 1e-20 ? 1 / (float)along : 1e20f;
}

bw_hit
bw_solids_trace(const bw_solids *solids, const bw_ray *ray, bw_ray_filter filter)
{
    const double x = (double)ray->to.x - ray->from.x, y = (double)ray->to.y - ray->from.y,
                 z = (double)ray->to.z - ray->from.z;
    tracer trace = { .solids = solids,
                     .ray = ray,
                     .filter = filter,
                     .x = x,
                     .y = y,
                     .z = z,
                     .length = sqrt(x * x + y * y + z * z),
                     .inverse = { invert(x), invert(y), invert(z) },
                     .limit = 1 };

    /* This also turns away infinities and NaNs. */
    if (!(trace.length > 0 && trace.length < 1e12))
        return (bw_hit){ 0 };

    /* Large solids first: they are few, and cut the ray short for the many. */
    for (uint32_t level = solids->grid.level_count; level-- > 0;) {
        if (solids->grid.levels[level].count > 0)
            walk_level(&trace, level);
    }
    if (!trace.solid)
        return (bw_hit){ 0 };
    return (bw_hit){ true, (float)(trace.enter * trace.length + 0.0),
                     (float)((trace.leave - trace.enter) * trace.length), face_normal(&trace),
                     trace.solid->entity };
}

void
bw_solids_cast(void *solids, const bw_ray *rays, uint32_t count, bw_hit *hits)
{
    for (uint32_t i = 0; i < count; i++)
        hits[i] = bw_solids_trace(solids, &rays[i], (bw_ray_filter){ .flags = BW_SOLID_OPAQUE });
}
