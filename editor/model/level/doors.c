/* Sets a door into a wall. */
#include "model/level/shaping.h"
#include "model/level/work.h"

#define THICKEST_WALL 1.0F

typedef struct {
    bw_vec3 way;             /* Along the wall, in its own space. */
    float middle, thickness; /* Across it. */
} Run;

/* A wall runs as its longest side does. */
static Run
run_of(const bw_block *block)
{
    float longest = 0, least = INFINITY, most = -INFINITY;
    bw_vec3 way = { 1, 0, 0 };

    for (guint i = 0; i < block->vertex_count; i++) {
        const bw_block_vertex a = block->vertices[i],
                              b = block->vertices[(i + 1) % block->vertex_count];
        const float length = hypotf(b.x - a.x, b.y - a.y);

        if (length > longest) {
            const float sense = b.x > a.x || (b.x == a.x && b.y > a.y) ? 1 : -1;

            longest = length;
            way = (bw_vec3){ sense * (b.x - a.x) / length, sense * (b.y - a.y) / length, 0 };
        }
    }
    for (guint i = 0; i < block->vertex_count; i++) {
        const float across = block->vertices[i].y * way.x - block->vertices[i].x * way.y;

        least = fminf(least, across);
        most = fmaxf(most, across);
    }
    return (Run){ way, (least + most) / 2, most - least };
}

static bw_vec3
within(const BwEntity *entity, bw_vec3 point)
{
    return bw_transform_within(bw_entity_transform(entity), (bw_transform){ { point, 0 }, 1 })
        .pose.position;
}

gboolean
bw_door_pose_in(const BwEntity *wall, bw_vec3 near, bw_pose *pose)
{
    if (!wall->block || wall->state != BW_ENTITY_PRESENT)
        return FALSE;

    const Run run = run_of(wall->block);
    const bw_vec3 at = within(wall, near);
    const float along = at.x * run.way.x + at.y * run.way.y;
    const bw_pose local = { { run.way.x * along - run.way.y * run.middle,
                              run.way.y * along + run.way.x * run.middle, wall->block->bottom },
                            (float)(atan2f(run.way.y, run.way.x) * 180 / G_PI) };

    if (run.thickness * wall->scale > THICKEST_WALL)
        return FALSE;
    *pose = bw_transform_apply(bw_entity_transform(wall), (bw_transform){ local, 1 }).pose;
    return TRUE;
}

/* Leaves what is to either side of the door, and a lintel. */
static void
cut(BwWork *work, const BwEntity *wall, bw_vec3 at, bw_vec3 size)
{
    const Run run = run_of(wall->block);
    const bw_vec3 back = { -run.way.x, -run.way.y, 0 }, local = within(wall, at);
    const float middle = local.x * run.way.x + local.y * run.way.y, half = size.x / 2 / wall->scale;
    bw_block pieces[3] = { *wall->block, *wall->block, *wall->block };
    guint count = 0;

    count += (guint)bw_shape_clip(&pieces[count], back, half - middle);
    pieces[count] = *wall->block;
    count += (guint)bw_shape_clip(&pieces[count], run.way, middle + half);
    pieces[count] = *wall->block;
    pieces[count].bottom = bw_tidy(wall->block->bottom + size.z / wall->scale);
    count += bw_shape_clip(&pieces[count], run.way, middle - half) &&
             bw_shape_clip(&pieces[count], back, -middle - half);
    if (count == 0)
        bw_work_refuse(work, _("The door is larger than “%s”"), wall->id);
    else
        bw_work_break_up(work, wall, pieces, count);
}

static gboolean
is_in_the_way(const BwEntity *wall, bw_pose door, bw_vec3 size)
{
    bw_pose own;
    float height;

    if (!bw_door_pose_in(wall, door.position, &own))
        return FALSE;

    const bw_vec3 local = within(wall, own.position);
    return fabsf(remainderf(own.heading - door.heading, 180)) < 1 &&
           own.position.z < door.position.z + size.z - 0.01F &&
           hypotf(own.position.x - door.position.x, own.position.y - door.position.y) <
               THICKEST_WALL / 2 &&
           bw_block_height(wall->block, local.x, local.y, &height) &&
           wall->pose.position.z + height * wall->scale > door.position.z + 0.01F;
}

gboolean
bw_stage_place_door(BwStage *stage, const BwEntityType *type, const BwEntity *wall, bw_vec3 near)
{
    const gint position = bw_entity_type_find(type, "size");
    BwWork *work = bw_work_begin(stage);
    bw_pose pose;

    if (!work)
        return FALSE;
    if (position < 0 || !bw_entity_type_is(type, "_Door") || !bw_door_pose_in(wall, near, &pose)) {
        bw_work_refuse(work, _("Only a door can be set into a wall"));
        return bw_work_commit(work);
    }

    const bw_word *words = ((BwProperty *)type->properties->pdata[position])->initial->words;
    const bw_vec3 size = { bw_word_float(words[0]), bw_word_float(words[1]),
                           bw_word_float(words[2]) };
    /* Rooms side by side may each have a wall there. */
    BW_EACH(BwEntity, other, bw_stage_get_scene(stage)->entities) {
        if (is_in_the_way(other, pose, size) && bw_work_claim(work, other, BW_ACCESS_EDIT))
            cut(work, other, pose.position, size);
    }
    g_ptr_array_add(work->selection, bw_work_place(work, type, NULL, pose, NULL));
    return bw_work_commit(work);
}
