/* The constraint algebra. A constraint is a union of terms, and a term limits each field. Shapes
   are kept as they were written, and only the final result is cut out of the floor. */
#pragma once

#include "interaction/tuning/tuning.h"

#include <brickwork/interaction.h>

#define BW_MAX_SHAPES 128
#define BW_MAX_TERMS 64
#define BW_LEAST_AREA 2.0

static inline bool
bw_is_entity(bw_entity_id id)
{
    return id.generation != 0;
}

/* What a rule is about. */
typedef struct {
    bw_entity_id entity;
    const bw_kind *kind;
    bw_pose pose;
} bw_subject;

/* A rule's shape, placed in the level. */
typedef struct {
    bw_shape_rule rule; /* Its pose is in the level; for slots, that of their object. */
    bw_point direction;
    double cosine; /* Of its angle. */
    bw_entity_id entity;
    const bw_slot *slots;
    bool small; /* A group's circle, which may be under the least area. */
} bw_shape;

/* What a hand holds, or whose surface is in reach. */
typedef struct {
    bw_wish_mode mode;   /* Any, nothing or something: */
    const bw_kind *kind; /* of this type, if there is one, */
    bw_entity_id entity; /* and just this one, if there is one. */
} bw_want;

typedef struct {
    uint64_t shapes[BW_MAX_SHAPES / 64]; /* A bit for each of the geometry's. */
    bw_postures postures;
    bw_want hands[2]; /* Left, right. */
    bw_want surface;
    bw_entity_id laid; /* What must lie on that surface, or none. */
} bw_term;

typedef struct {
    uint32_t count;
    bw_constraint_field emptied; /* Why there is no term. */
    bw_term terms[BW_MAX_TERMS];
} bw_constraint;

/* ---- Lines of sight ---- */

#define BW_SIGHT_CORNERS 192
#define BW_SIGHT_CACHE 48

/* The floor that a point can be seen from: corners all around it. */
typedef struct {
    bw_vec3 origin;
    float radius;
    bw_entity_id entity;
    uint32_t count;
    uint64_t used; /* 0 if it is out of date. */
    float corners[BW_SIGHT_CORNERS][2];
} bw_sight;

typedef struct {
    uint64_t clock;
    bw_sight items[BW_SIGHT_CACHE];
} bw_sights;

void bw_sights_forget(bw_sights *sights);
/* It stays until as many others as the cache holds have been asked for. */
const bw_sight *bw_sights_get(bw_sights *sights, const bw_space *space, const bw_shape *shape);
/* Whether a level ray from `from` reaches the place above or below `to`. */
bool bw_space_is_clear(const bw_space *space, bw_vec3 from, bw_vec3 to, bw_entity_id one_ignored,
                       bw_entity_id other_ignored);

/* ---- Shapes ---- */

/* The shapes of the constraints that are being compared. */
typedef struct {
    const bw_space *space;
    bw_sights *sights;
    uint32_t count;
    bw_shape shapes[BW_MAX_SHAPES];
} bw_geometry;

/* A way for a body to be on the floor plan. */
typedef struct {
    bw_pose pose;
    bw_entity_id seat; /* Whose slot it is, or none. */
    uint32_t slot;
    bool turns; /* It may take any heading. */
} bw_stance;

void bw_geometry_init(bw_geometry *geometry, const bw_space *space, bw_sights *sights);
/* Places the shape about `subject`, and adds it to the term. */
bw_shape *bw_term_add_shape(bw_term *term, bw_geometry *geometry, const bw_shape_rule *rule,
                            const bw_subject *subject);
/* Goes through a term's shapes. `*at` is 0 at first. */
const bw_shape *bw_term_next_shape(const bw_term *term, const bw_geometry *geometry, uint32_t *at);
bool bw_term_has_shapes(const bw_term *term);
/* Whether it has a shape of that kind. */
bool bw_term_has(const bw_term *term, const bw_geometry *geometry, bw_shape_kind kind);
/* Whether the stance meets the region and the facing. One that turns gets its heading. */
bool bw_term_admits(const bw_term *term, const bw_geometry *geometry, bw_stance *stance);
/* The same for the region alone. */
bool bw_term_covers(const bw_term *term, const bw_geometry *geometry, const bw_stance *stance);
bool bw_term_faces(const bw_term *term, const bw_geometry *geometry, bw_stance *stance);
/* What its scores hold against the place, in metres of walking. */
float bw_term_penalty(const bw_term *term, const bw_geometry *geometry, bw_vec3 at,
                      bw_postures posture);
/* Whether a floor at `z` belongs to the storey of something at `height`. */
bool bw_is_same_storey(float z, float height);

/* ---- Regions ---- */

/* Returns whether to go on. */
typedef bool (*bw_piece_visitor)(void *user, const bw_polygon *piece);

/* Cuts the term's region into convex pieces that do not overlap, whatever slots it has. False,
   with no visit, if no shape bounds it. `height` gets that of its lowest shape. */
bool bw_term_visit_region(const bw_term *term, const bw_geometry *geometry, float *height,
                          bw_piece_visitor visitor, void *user);
/* The stance in one of the slots that the term names, counting from 0. False past the last. */
bool bw_term_slot(const bw_term *term, const bw_geometry *geometry, uint32_t index,
                  bw_stance *stance, bw_postures *postures);
/* The field of a final result that counts as empty, or none. */
bw_constraint_field bw_term_judge(const bw_term *term, const bw_geometry *geometry);

/* ---- The algebra ---- */

void bw_constraint_allow_all(bw_constraint *constraint);
void bw_constraint_copy(bw_constraint *to, const bw_constraint *from);
void bw_constraint_from_rule(bw_constraint *constraint, bw_geometry *geometry, const bw_rule *rule,
                             const bw_subject *target);
/* Terms past the last that fits are left off, in both. `out` is neither of the others. */
void bw_constraint_intersect(const bw_constraint *one, const bw_constraint *other,
                             bw_constraint *out);
void bw_constraint_unite(bw_constraint *constraint, const bw_constraint *other);
/* Keeps what an actor with these postures can do. */
void bw_constraint_limit(bw_constraint *constraint, const bw_actor_tuning *actor);
/* Makes it a final result: drops the terms that count as empty. Returns whether any is left. */
bool bw_constraint_settle(bw_constraint *constraint, const bw_geometry *geometry);

/* Whether they differ at most in their hands. */
bool bw_term_is_placed_alike(const bw_term *one, const bw_term *other);
/* Whether that entity, or none, is what is wanted. */
bool bw_want_accepts(const bw_want *want, bw_entity_id entity, const bw_kind *kind);
