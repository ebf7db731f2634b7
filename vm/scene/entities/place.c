/* Where entities are. Each keeps its transform as seen from its parent, and as placed. */
#include "scene/scene_private.h"

static bw_transform
frame_of(const bw_scene *scene, const bw_record *record)
{
    return record->parent ? scene->records[record->parent].placed : BW_IDENTITY;
}

static bw_value
own_value(const bw_scene *scene, const bw_record *record, uint32_t key)
{
    const bw_setting *setting = bw_winning_setting(record, key, false);

    return setting ? setting->value
                   : bw_type_body_of(scene, record->type)->properties[key - 1].initial;
}

bool
bw_record_read_transform(bw_scene *scene, uint32_t index)
{
    bw_record *record = &scene->records[index];
    const bw_transform before = record->local;

    if (!(record->flags & BW_RECORD_POSITIONED))
        record->local.pose.position = own_value(scene, record, BW_KEY_POSITION).vec3;
    if (!(record->flags & BW_RECORD_ROTATED))
        record->local.pose.heading = own_value(scene, record, BW_KEY_ROTATION).number;
    if (!(record->flags & BW_RECORD_SCALED))
        record->local.scale = own_value(scene, record, BW_KEY_SCALE).number;
    return !bw_same_transform(before, record->local);
}

static uint32_t
next_alive(const bw_scene *scene, uint32_t top, uint32_t at)
{
    for (at = bw_record_walk(scene, top, at, true);
         at && !(scene->records[at].flags & BW_RECORD_ALIVE);)
        at = bw_record_walk(scene, top, at, false);
    return at;
}

static void
place_from(bw_scene *scene, uint32_t top, uint32_t first)
{
    for (uint32_t at = first; at; at = next_alive(scene, top, at)) {
        bw_record *record = &scene->records[at];

        record->placed = bw_transform_apply(frame_of(scene, record), record->local);
    }
}

void
bw_record_place(bw_scene *scene, uint32_t top)
{
    place_from(scene, top, top);
}

void
bw_record_tell_moved(bw_scene *scene, uint32_t top)
{
    for (uint32_t at = top; at; at = next_alive(scene, top, at)) {
        const bw_entity_id entity = scene->records[at].entity;

        if ((scene->records[at].flags & (BW_RECORD_ALIVE | BW_RECORD_NEW)) == BW_RECORD_ALIVE)
            BW_TELL(scene, moved, entity);
    }
}

/* The pose is kept as it is given, since the way through the parent's frame would round it. */
void
bw_record_put(bw_scene *scene, uint32_t index, bw_pose pose)
{
    bw_record *record = &scene->records[index];
    const bw_transform frame = frame_of(scene, record);

    record->placed = (bw_transform){ pose, frame.scale * record->local.scale };
    record->local.pose = bw_transform_within(frame, record->placed).pose;
    record->flags |= BW_RECORD_POSITIONED | BW_RECORD_ROTATED;
    place_from(scene, index, next_alive(scene, index, index));
}

bool
bw_scene_locate(const bw_scene *scene, bw_entity_id entity, bw_pose *pose, float *scale)
{
    const uint32_t index = bw_record_of(scene, entity);

    *pose = scene->records[index].placed.pose;
    if (scale)
        *scale = scene->records[index].placed.scale;
    return index != 0;
}

bw_result
bw_scene_place(bw_scene *scene, bw_entity_id entity, bw_pose pose)
{
    const uint32_t index = bw_record_of(scene, entity);

    if (!index)
        return bw_scene_refuse_stale(scene);
    if (!bw_pose_is_finite(pose))
        return bw_fail(&scene->error, BW_ERROR_ARGUMENT, "A place must be finite");
    bw_record_put(scene, index, pose);
    bw_record_tell_moved(scene, index);
    return BW_OK;
}

bw_result
bw_scene_set_parent(bw_scene *scene, bw_entity_id entity, bw_entity_id parent)
{
    const uint32_t index = bw_record_of(scene, entity), to = bw_record_of(scene, parent);

    if (!(scene->records[index].flags & BW_RECORD_WANTED) ||
        (parent.generation && !(scene->records[to].flags & BW_RECORD_WANTED)))
        return bw_scene_refuse_stale(scene);
    for (uint32_t at = to; at; at = scene->records[at].parent) {
        if (at == index)
            return bw_fail(&scene->error, BW_ERROR_ARGUMENT, "An entity cannot be under itself");
    }

    bw_record *record = &scene->records[index];
    bw_record_adopt(scene, index, to);
    record->local = bw_transform_within(frame_of(scene, record), record->placed);
    record->flags |= BW_RECORD_ATTACHED | BW_RECORD_POSITIONED | BW_RECORD_ROTATED;
    if (frame_of(scene, record).scale != 1 || record->local.scale != 1)
        record->flags |= BW_RECORD_SCALED;
    return BW_OK;
}
