/* The edits of a level. Each lands in the active brick unless it says otherwise, and is one step of
   undo. One that cannot be done changes nothing, has the stage emit "refused", and returns FALSE.
   After one that is done, its arguments from the old composition are gone. What an edit makes
   becomes the selection. `entities` hold BwEntity, and places are in the level's space. */
#pragma once

#include "model/level/bw-stage.h"
#include "model/level/clip.h"
#include "model/level/outline.h"

/* ---- Making ---- */

/* `type` is NULL for a folder, and may be of another unit; its file is imported if need be.
   `values` is NULL, or has a property's name and its value in turn and ends with NULL. */
gboolean bw_stage_place(BwStage *stage, const BwEntityType *type, bw_pose pose,
                        const char *const *values);
/* `template` is among the templates of `brick`. */
gboolean bw_stage_place_template(BwStage *stage, const BwBrick *brick, const BwElement *template,
                                 bw_pose pose);
/* Where a door would stand in that block. FALSE if the block is too thick for a wall. */
gboolean bw_door_pose_in(const BwEntity *wall, bw_vec3 near, bw_pose *pose);
/* Places a door there, and cuts its opening into the walls that are in its way. */
gboolean bw_stage_place_door(BwStage *stage, const BwEntityType *type, const BwEntity *wall,
                             bw_vec3 near);
/* Makes a waypoint at each point, in a new group. If `walker` is not NULL, they become the value of
   its property that bw_route_property() gives. */
gboolean bw_stage_add_route(BwStage *stage, const BwEntity *walker, const bw_vec3 *points,
                            guint count);
/* Its list of entities named "route", or else its first such list that no module declares. Or NULL.
 */
const BwProperty *bw_route_property(const BwEntityType *type);
/* With their descendants and the values that they have now. The copies get fresh ids, and the
   references and wires among them lead to the copies. */
gboolean bw_stage_duplicate(BwStage *stage, const GPtrArray *entities, bw_vec3 offset);
/* Changes nothing. NULL if there are none, or after "refused". */
BwClip *bw_stage_copy(BwStage *stage, const GPtrArray *entities, bw_vec3 anchor);
/* As bw_stage_duplicate(), into any level. The clip's anchor comes to `at`, and heights stay. With
   NULL they are where they were. A parent or a reference that is not in reach is left out. */
gboolean bw_stage_paste(BwStage *stage, const BwClip *clip, const bw_vec3 *at);

/* ---- Blocks ---- */

/* An outline that is concave, or has too many vertices, is split into several blocks. `type` is
   NULL for a plain one. */
gboolean bw_stage_add_block(BwStage *stage, const BwEntityType *type,
                            const bw_block_vertex *outline, guint count, float bottom, float top);
/* Each side that has no wall yet becomes a block of that thickness. A way that ends where it starts
 * is a room, and gets a floor unless it has one. */
gboolean bw_stage_add_walls(BwStage *stage, const bw_block_vertex *way, guint count,
                            float thickness, float bottom, float top);
/* Gives it the vertices, heights and surfaces of `shape`, which is in the entity's space. A concave
   one is split. Runs as one step: see bw_stage_seal(). */
gboolean bw_stage_reshape(BwStage *stage, const BwEntity *block, const bw_block *shape);
/* `index` counts as bw_block's surfaces do; -1 is all of them. Runs as one step. */
gboolean bw_stage_set_surface(BwStage *stage, const BwEntity *block, gint index,
                              const bw_surface *surface);

/* ---- Values ---- */

/* `value` is spelled as in a file, with ids for entities. The active brick's own entities get it
   as theirs, and others as an <override>. Runs as one step. */
gboolean bw_stage_set(BwStage *stage, const GPtrArray *entities, const char *property,
                      const char *value);
/* Removes what the active brick says of it, which brings back the value beneath. */
gboolean bw_stage_revert(BwStage *stage, const GPtrArray *entities, const char *property);
/* What bw_stage_revert() would remove for the property at that position of its type, or NULL. */
const BwSetting *bw_stage_own_setting(BwStage *stage, const BwEntity *entity, guint property);
/* Its name for people. NULL or "" removes that. Runs as one step. */
gboolean bw_stage_rename(BwStage *stage, const BwEntity *entity, const char *name);
/* Also rewrites the references to it, in every brick of the level and of the project. */
gboolean bw_stage_change_id(BwStage *stage, const BwEntity *entity, const char *id);

/* To a tenth of a millimetre, which keeps the errors of arithmetic out of files. */
float bw_tidy(double number);
/* The shortest text that reads back as the same float. */
char *bw_format_float(float number);
/* Three of those, tidied. */
char *bw_format_vec3(bw_vec3 vector);

/* ---- Arranging ---- */

/* Turns them counter-clockwise about `pivot`, and then moves them. Descendants go along. */
gboolean bw_stage_move(BwStage *stage, const GPtrArray *entities, bw_vec3 pivot, float degrees,
                       bw_vec3 offset);
/* Sets its "size", and moves it by `shift`, which is in its own space. */
gboolean bw_stage_resize(BwStage *stage, const BwEntity *entity, bw_vec3 size, bw_vec3 shift);
/* They stay where they are in the level, in these three. `parent` is NULL for none. */
gboolean bw_stage_reparent(BwStage *stage, const GPtrArray *entities, const BwEntity *parent);
gboolean bw_stage_group(BwStage *stage, const GPtrArray *entities, bw_vec3 origin);
gboolean bw_stage_ungroup(BwStage *stage, const GPtrArray *groups);
/* Those that are not below another of them. */
GPtrArray *bw_entities_tops(const GPtrArray *entities);
/* Whether it is an entity without a type or template. */
gboolean bw_entity_is_group(const BwEntity *entity);

/* Removes the active brick's own, with their descendants, wires and the references to them there.
   Any other gets a <delete>. */
gboolean bw_stage_delete(BwStage *stage, const GPtrArray *entities);
/* Removes the active brick's <delete>s of them. */
gboolean bw_stage_undelete(BwStage *stage, const GPtrArray *entities);

/* ---- Wires ---- */

gboolean bw_stage_connect(BwStage *stage, const BwEntity *from, const char *event,
                          const BwEntity *to, const char *input);
/* Removes a <connect> or <disconnect> of the active brick. Another's wire gets a <disconnect>. */
gboolean bw_stage_disconnect(BwStage *stage, const BwWire *wire);

/* ---- Bricks ---- */

/* From the active brick, with the uses and imports that this needs. Changes both files. */
gboolean bw_stage_move_to_brick(BwStage *stage, const GPtrArray *entities, const BwBrick *to);
/* Applies the fixes of those BwIssues, each in the brick that has the issue. If some would make a
   cycle, the others are applied, and "refused" tells of those. */
gboolean bw_stage_fix(BwStage *stage, const GPtrArray *issues);
/* Refused if it would make a cycle, use a higher layer or bring a second location. */
gboolean bw_stage_add_use(BwStage *stage, const char *path);
gboolean bw_stage_drop_use(BwStage *stage, const BwBrick *used);
/* Writes a new file beside the active brick, and makes it the active one. A dynamic one uses what
   it can of the active brick and that one's uses, and is switched on. Any other is used by the
   active brick. Undo takes that use back, and leaves the file. */
gboolean bw_stage_create_brick(BwStage *stage, const char *name, BwLayer layer, gboolean dynamic);
