/* Actors with their postures and needs, and the slots and surfaces of furniture. */
#include "modules/interaction/parts.h"

#include <string.h>

#define DEFAULT_QUEUE 8
#define APPROACH_DISTANCE 0.75F

void
bw_read_actor(const BwSpot *spot, bw_actor_tuning *actor)
{
    const gboolean inherits = actor->queue > 0;

#define X(name, initial, least) " " #name
    bw_tuning_leaf(spot, "doc queue" BW_ACTOR_NUMBERS(X));
#undef X
#define X(name, initial, least)                                                                    \
    actor->name = bw_tuning_number(spot, #name, BW_FROM((float)(least)),                           \
                                   inherits ? actor->name : (float)(initial));
    BW_ACTOR_NUMBERS(X)
#undef X
    actor->queue = (guint32)bw_tuning_number(spot, "queue", (BwLimits){ 1, BW_MAX_QUEUE, TRUE },
                                             inherits ? (float)actor->queue : DEFAULT_QUEUE);
}

static void
put_posture(GByteArray *out, const char *name, const GPtrArray *from, float cost, float seconds,
            gboolean carries, gboolean on_floor)
{
    bw_put_text(out, name);
    bw_put_names(out, from);
    bw_put_float(out, cost);
    bw_put_float(out, seconds);
    bw_put(out, (guint32)carries);
    bw_put(out, (guint32)on_floor);
}

void
bw_read_posture(const BwCast *cast, const BwRole *role G_GNUC_UNUSED, const BwSpot *spot,
                GByteArray *out)
{
    const GPtrArray *from = bw_read_names(spot, "from", cast->postures, "posture");
    const float cost = bw_tuning_number(spot, "cost", BW_FROM(0), 2);
    const float seconds = bw_tuning_number(spot, "seconds", BW_FROM(0), 1);
    const gboolean carries = bw_read_flag_or(spot, "carries", TRUE);

    bw_tuning_leaf(spot, "name doc from cost seconds carries floor");
    put_posture(out, bw_read_word(spot, "name"), from, cost, seconds, carries,
                bw_read_flag(spot, "floor"));
}

void
bw_read_need(const BwCast *cast G_GNUC_UNUSED, const BwRole *role G_GNUC_UNUSED, const BwSpot *spot,
             GByteArray *out)
{
    bw_tuning_leaf(spot, "name doc seconds start weight");
    bw_put_text(out, bw_read_word(spot, "name"));
    bw_put_float(out, bw_tuning_required(spot, "seconds", BW_FROM(0.001F)));
    bw_put_float(out, bw_tuning_number(spot, "start", (BwLimits){ 0, 1, FALSE }, 1));
    bw_put_float(out, bw_tuning_number(spot, "weight", BW_FROM(0), 1));
}

void
bw_read_slot(const BwCast *cast, const BwRole *role G_GNUC_UNUSED, const BwSpot *spot,
             GByteArray *out)
{
    const GPtrArray *postures = bw_read_names(spot, "posture", cast->postures, "posture");
    const bw_vec3 position = bw_read_offset(spot, "position", (bw_vec3){ 0 });
    const bw_pose pose = { position, bw_tuning_number(spot, "rotation", BW_ANY_NUMBER, 0) };
    bw_pose ahead = { .position = { .x = APPROACH_DISTANCE } };

    bw_tuning_leaf(spot, "name doc posture position rotation approach");
    bw_require_attribute(spot, "posture");
    BW_EACH(const char, posture, postures) {
        if (bw_has_name(cast->walking_postures, posture))
            ahead.position.x = 0;
    }

    /* One gets in from the floor that the object stands on. */
    bw_vec3 approach = bw_pose_within(pose, ahead).position;
    approach.x = CLAMP(approach.x, -BW_MAX_TUNED_NUMBER, BW_MAX_TUNED_NUMBER);
    approach.y = CLAMP(approach.y, -BW_MAX_TUNED_NUMBER, BW_MAX_TUNED_NUMBER);
    approach.z = 0;
    bw_put_text(out, bw_read_word(spot, "name"));
    bw_put_names(out, postures);
    bw_put_offset(out, pose.position);
    bw_put_float(out, pose.heading);
    bw_put_offset(out, bw_read_offset(spot, "approach", approach));
}

void
bw_read_tabletop(const BwCast *cast G_GNUC_UNUSED, const BwRole *role G_GNUC_UNUSED,
                 const BwSpot *spot, GByteArray *out)
{
    float size[2] = { 0 };

    bw_tuning_leaf(spot, "name doc position size reach places");
    if (bw_require_attribute(spot, "size"))
        bw_tuning_numbers(spot, "size", BW_FROM(0), 2, 2, size);
    bw_put_offset(out, bw_read_offset(spot, "position", (bw_vec3){ 0 }));
    bw_put_float(out, size[0]);
    bw_put_float(out, size[1]);
    bw_put_float(out, bw_tuning_number(spot, "reach", BW_FROM(0.1F), 1));
    bw_put(out, (guint32)bw_tuning_number(spot, "places",
                                          (BwLimits){ 1, BW_MAX_SURFACE_PLACES, TRUE }, 4));
}

static gboolean
is_walked_in(const BwPart *posture)
{
    return !*bw_read_word(&posture->spot, "from");
}

static gboolean
adjoins(const BwPart *one, const BwPart *other)
{
    return bw_has_name(bw_read_names(&one->spot, "from", NULL, NULL), other->name) ||
           bw_has_name(bw_read_names(&other->spot, "from", NULL, NULL), one->name);
}

/* It stands where the type does, and has no element of its own. */
static BwPart *
make_standing(const BwCast *cast, const BwRole *role)
{
    g_autoptr(GByteArray) out = g_byte_array_new();
    BwPart *part = bw_unit_new0(cast->unit, BwPart, 1);

    put_posture(out, "stand", cast->unit->nothing, 0, 0, TRUE, TRUE);
    *part = (BwPart){
        .name = "stand",
        .spot = { .unit = cast->unit, .file = role->type->file, .element = role->type->element },
        .record = memcpy(bw_unit_allocate(cast->unit, out->len), out->data, out->len),
        .size = out->len,
    };
    return part;
}

static void
check_connected(const GPtrArray *postures)
{
    g_autoptr(GPtrArray) reached = g_ptr_array_new();

    g_ptr_array_add(reached, postures->pdata[0]);
    for (guint i = 0; i < reached->len; i++) {
        BW_EACH(BwPart, posture, postures) {
            if (!g_ptr_array_find(reached, posture, NULL) && adjoins(reached->pdata[i], posture))
                g_ptr_array_add(reached, posture);
        }
    }
    BW_EACH(BwPart, posture, postures) {
        const char *first = ((BwPart *)postures->pdata[0])->name;

        if (posture != postures->pdata[0] && is_walked_in(posture))
            bw_diagnostic_hint(bw_error_at(&posture->spot, 0, "bad-posture",
                                           _("The actor walks in “%s” already"), first),
                               _("Say in “from” which postures lead to “%s”"), posture->name);
        else if (!g_ptr_array_find(reached, posture, NULL))
            bw_error_at(&posture->spot, 0, "bad-posture",
                        _("No change of posture leads from “%s” to “%s”"), first, posture->name);
    }
}

void
bw_order_postures(const BwCast *cast, BwRole *role)
{
    GPtrArray *postures = role->parts[BW_PART_POSTURE];
    guint first = 0;

    while (first < postures->len && !is_walked_in(postures->pdata[first]))
        first++;
    g_ptr_array_insert(postures, 0,
                       first < postures->len ? g_ptr_array_steal_index(postures, first)
                                             : make_standing(cast, role));
    if (postures->len <= BW_MAX_POSTURES)
        check_connected(postures);
}
