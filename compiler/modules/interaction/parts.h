/* Reads what stands inside <type> for interactions. Each reader checks one element, and writes its
   record as it goes: vm/interaction/tuning/read.c takes the fields in the same order. */
#pragma once

#include "modules/values.h"

#include <interaction/tuning/tuning.h>

#define BW_FROM(least) ((BwLimits){ least, BW_MAX_TUNED_NUMBER, FALSE })
#define BW_ANY_NUMBER BW_FROM(-BW_MAX_TUNED_NUMBER)

typedef enum {
    BW_PART_POSTURE,
    BW_PART_NEED,
    BW_PART_SLOT,
    BW_PART_SURFACE,
    BW_PART_INTERACTION,
    BW_PART_KIND_COUNT
} BwPartKind;

typedef struct {
    const char *name;
    BwSpot spot;
    const guint8 *record;
    guint size;
} BwPart;

/* What a type has, with all that it inherits. */
typedef struct {
    const BwEntityType *type;
    GPtrArray *parts[BW_PART_KIND_COUNT]; /* BwPart. One hides the base's of its name. */
    bw_actor_tuning actor;                /* Only its numbers and its queue. */
    guint hands;
    gboolean flawed; /* It has errors, and its records cannot be read back. */
} BwRole;

typedef struct {
    BwUnit *unit;
    GPtrArray *roles; /* BwRole, of the types that take part. */
    GHashTable *by_type;
    /* const char *: those that any type declares. */
    GPtrArray *postures, *walking_postures, *needs;
} BwCast;

typedef void (*BwPartReader)(const BwCast *cast, const BwRole *role, const BwSpot *spot,
                             GByteArray *out);

/* words.c */
/* const char *: the attribute's names, of which those that are not `known` are errors. A library
   may leave them to the files that import it. `known` may be NULL for any. */
GPtrArray *bw_read_names(const BwSpot *spot, const char *attribute, const GPtrArray *known,
                         const char *tag);
void bw_put_names(GByteArray *out, const GPtrArray *names);
gboolean bw_has_name(const GPtrArray *names, const char *name);
/* Two or three numbers. Absent, it is `initial`. */
bw_vec3 bw_read_offset(const BwSpot *spot, const char *attribute, bw_vec3 initial);
void bw_put_offset(GByteArray *out, bw_vec3 offset);
gboolean bw_read_flag_or(const BwSpot *spot, const char *attribute, gboolean initial);
/* The attribute, trimmed; "" if it is absent. */
const char *bw_read_word(const BwSpot *spot, const char *attribute);

/* actors.c */
void bw_read_actor(const BwSpot *spot, bw_actor_tuning *actor);
void bw_read_posture(const BwCast *cast, const BwRole *role, const BwSpot *spot, GByteArray *out);
void bw_read_need(const BwCast *cast, const BwRole *role, const BwSpot *spot, GByteArray *out);
void bw_read_slot(const BwCast *cast, const BwRole *role, const BwSpot *spot, GByteArray *out);
void bw_read_tabletop(const BwCast *cast, const BwRole *role, const BwSpot *spot, GByteArray *out);
/* Puts the posture in which the actor walks first, and sees that the others lead to it. */
void bw_order_postures(const BwCast *cast, BwRole *role);

/* constraints.c: writes the <constraint>s among `children` (BwSpot) as one rule. */
void bw_read_rule(const BwCast *cast, const BwRole *role, const GArray *children, GByteArray *out);
/* offers.c */
void bw_read_interaction(const BwCast *cast, const BwRole *role, const BwSpot *spot,
                         GByteArray *out);

/* module.c */
void bw_encode_role(const BwRole *role, GByteArray *section);
/* possible.c: reports what can never run, by the VM's own algebra. */
void bw_check_possible(const BwCast *cast);
/* uses.c */
void bw_check_cast_in_scene(BwUnit *unit, gpointer data, const BwComposition *scene);
