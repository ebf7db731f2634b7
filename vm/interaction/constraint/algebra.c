/* Intersection and union, field by field. */
#include "interaction/constraint/constraint.h"

#include <string.h>

static uint32_t
hands_for(const bw_want *want)
{
    return want->kind && want->kind->tuning ? want->kind->tuning->hands : 0;
}

bool
bw_want_accepts(const bw_want *want, bw_entity_id entity, const bw_kind *kind)
{
    if (want->mode != BW_WISH_SOMETHING)
        return want->mode == BW_WISH_ANY || !bw_is_entity(entity);
    if (bw_is_entity(want->entity))
        return bw_same_entity(want->entity, entity);
    return bw_is_entity(entity) && (!want->kind || bw_kind_is(kind, want->kind));
}

static bool
meet(const bw_want *one, const bw_want *other, bw_want *out)
{
    if (one->mode == BW_WISH_ANY || other->mode == BW_WISH_ANY) {
        *out = one->mode == BW_WISH_ANY ? *other : *one;
        return true;
    }
    if (one->mode != other->mode)
        return false;
    if (bw_is_entity(one->entity) || bw_is_entity(other->entity)) {
        *out = bw_is_entity(one->entity) ? *one : *other;
        return bw_want_accepts(one, out->entity, out->kind) &&
               bw_want_accepts(other, out->entity, out->kind);
    }
    *out = !other->kind || (one->kind && bw_kind_is(one->kind, other->kind)) ? *one : *other;
    return !one->kind || bw_kind_is(out->kind, one->kind);
}

/* What no body can do, though each field has a value. */
static bw_constraint_field
find_contradiction(const bw_term *term)
{
    const bw_want *left = &term->hands[0], *right = &term->hands[1];

    for (int hand = 0; hand < 2; hand++) {
        if (term->hands[hand].mode == BW_WISH_SOMETHING && hands_for(&term->hands[hand]) == 0)
            return BW_CONSTRAINT_HANDS;
    }
    if (bw_is_entity(left->entity) && bw_same_entity(left->entity, right->entity) &&
        hands_for(left) != 2)
        return BW_CONSTRAINT_HANDS;
    if (bw_is_entity(term->laid) &&
        (bw_same_entity(term->laid, left->entity) || bw_same_entity(term->laid, right->entity)))
        return BW_CONSTRAINT_SURFACE;
    return BW_CONSTRAINT_NONE;
}

static bw_constraint_field
intersect_terms(const bw_term *one, const bw_term *other, bw_term *out)
{
    for (size_t i = 0; i < BW_MAX_SHAPES / 64; i++)
        out->shapes[i] = one->shapes[i] | other->shapes[i];
    out->postures = one->postures & other->postures;
    out->laid = bw_is_entity(one->laid) ? one->laid : other->laid;
    if (!out->postures)
        return BW_CONSTRAINT_POSTURE;
    if (!meet(&one->hands[0], &other->hands[0], &out->hands[0]) ||
        !meet(&one->hands[1], &other->hands[1], &out->hands[1]))
        return BW_CONSTRAINT_HANDS;
    if (!meet(&one->surface, &other->surface, &out->surface) ||
        (bw_is_entity(other->laid) && !bw_same_entity(out->laid, other->laid)))
        return BW_CONSTRAINT_SURFACE;
    return find_contradiction(out);
}

static bool
is_same_want(const bw_want *one, const bw_want *other)
{
    return one->mode == other->mode && one->kind == other->kind &&
           bw_same_entity(one->entity, other->entity);
}

bool
bw_term_is_placed_alike(const bw_term *one, const bw_term *other)
{
    return memcmp(one->shapes, other->shapes, sizeof one->shapes) == 0 &&
           one->postures == other->postures && is_same_want(&one->surface, &other->surface) &&
           bw_same_entity(one->laid, other->laid);
}

/* Of the reasons that alternatives fall away for, the one that got furthest explains best. */
static void
add_term(bw_constraint *constraint, const bw_term *term, bw_constraint_field emptied)
{
    if (emptied > constraint->emptied)
        constraint->emptied = emptied;
    if (emptied != BW_CONSTRAINT_NONE || constraint->count == BW_MAX_TERMS)
        return;
    for (uint32_t i = 0; i < constraint->count; i++) {
        const bw_term *known = &constraint->terms[i];

        if (is_same_want(&known->hands[0], &term->hands[0]) &&
            is_same_want(&known->hands[1], &term->hands[1]) && bw_term_is_placed_alike(known, term))
            return;
    }
    constraint->terms[constraint->count++] = *term;
}

void
bw_constraint_allow_all(bw_constraint *constraint)
{
    constraint->count = 1;
    constraint->emptied = BW_CONSTRAINT_NONE;
    constraint->terms[0] = (bw_term){ .postures = BW_ALL_POSTURES };
}

void
bw_constraint_copy(bw_constraint *to, const bw_constraint *from)
{
    memcpy(to, from, offsetof(bw_constraint, terms) + from->count * sizeof *from->terms);
}

void
bw_constraint_intersect(const bw_constraint *one, const bw_constraint *other, bw_constraint *out)
{
    out->count = 0;
    out->emptied = !one->count ? one->emptied : !other->count ? other->emptied : BW_CONSTRAINT_NONE;
    for (uint32_t i = 0; i < one->count; i++) {
        for (uint32_t k = 0; k < other->count; k++) {
            bw_term term;
            const bw_constraint_field emptied =
                intersect_terms(&one->terms[i], &other->terms[k], &term);

            add_term(out, &term, emptied);
        }
    }
}

void
bw_constraint_unite(bw_constraint *constraint, const bw_constraint *other)
{
    for (uint32_t i = 0; i < other->count; i++)
        add_term(constraint, &other->terms[i], BW_CONSTRAINT_NONE);
}

static bw_want
want_of(bw_wish wish, const bw_subject *target)
{
    if (wish.mode == BW_WISH_TARGET)
        return (bw_want){ BW_WISH_SOMETHING, target->kind, target->entity };
    return (bw_want){ .mode = wish.mode == BW_WISH_TYPE ? BW_WISH_SOMETHING : wish.mode,
                      .kind = wish.kind };
}

/* What takes two hands to carry takes them both, whichever one asks for it. */
static void
add_grip(bw_constraint *constraint, bw_term term, bw_want left, bw_want right)
{
    bool possible = true;

    term.hands[0] = left;
    term.hands[1] = right;
    if (hands_for(&left) == 2 || hands_for(&right) == 2) {
        possible = meet(&left, &right, &term.hands[0]);
        term.hands[1] = term.hands[0];
    }
    add_term(constraint, &term, possible ? find_contradiction(&term) : BW_CONSTRAINT_HANDS);
}

static void
add_alternative(bw_constraint *constraint, bw_geometry *geometry, const bw_alternative *written,
                const bw_subject *target)
{
    const bw_want left = want_of(written->left, target), any = { 0 };
    const bw_want unused = { .mode = hands_for(&left) == 2 ? BW_WISH_ANY : BW_WISH_NOTHING };
    bw_term term = { .postures = written->postures, .surface = want_of(written->surface, target) };

    if (written->lays_target) {
        term.laid = target->entity;
        if (target->kind->tuning->hands == 0 || term.surface.mode == BW_WISH_NOTHING) {
            add_term(constraint, &term, BW_CONSTRAINT_SURFACE);
            return;
        }
        term.surface.mode = BW_WISH_SOMETHING;
    }
    for (uint32_t i = 0; i < written->shape_count; i++)
        bw_term_add_shape(&term, geometry, &written->shapes[i], target);
    if (written->grip == BW_GRIP_AS_GIVEN) {
        add_grip(constraint, term, left, want_of(written->right, target));
    } else {
        add_grip(constraint, term, written->grip == BW_GRIP_BOTH ? unused : any, left);
        add_grip(constraint, term, left, written->grip == BW_GRIP_BOTH ? unused : any);
    }
}

void
bw_constraint_from_rule(bw_constraint *constraint, bw_geometry *geometry, const bw_rule *rule,
                        const bw_subject *target)
{
    bw_constraint_allow_all(constraint);
    constraint->count = rule->count == 0;
    for (uint32_t i = 0; i < rule->count; i++)
        add_alternative(constraint, geometry, &rule->alternatives[i], target);
}

static void
keep_if(bw_constraint *constraint, uint32_t *kept, uint32_t index, bw_constraint_field emptied)
{
    if (emptied == BW_CONSTRAINT_NONE)
        constraint->terms[(*kept)++] = constraint->terms[index];
    else if (emptied > constraint->emptied)
        constraint->emptied = emptied;
}

void
bw_constraint_limit(bw_constraint *constraint, const bw_actor_tuning *actor)
{
    bw_postures carrying = 0;
    uint32_t kept = 0;

    for (uint32_t i = 0; i < actor->posture_count; i++)
        carrying |= actor->postures[i].carries ? actor->postures[i].bit : 0;
    for (uint32_t i = 0; i < constraint->count; i++) {
        bw_term *term = &constraint->terms[i];
        const bw_postures possible = term->postures & bw_tuning_postures(actor);
        const bool holds =
            term->hands[0].mode == BW_WISH_SOMETHING || term->hands[1].mode == BW_WISH_SOMETHING;

        term->postures = holds ? possible & carrying : possible;
        keep_if(constraint, &kept, i,
                term->postures ? BW_CONSTRAINT_NONE
                : possible     ? BW_CONSTRAINT_HANDS
                               : BW_CONSTRAINT_POSTURE);
    }
    constraint->count = kept;
}

bool
bw_constraint_settle(bw_constraint *constraint, const bw_geometry *geometry)
{
    bw_constraint_field fields[BW_MAX_TERMS];
    const uint32_t count = constraint->count;

    /* Terms that differ only in their hands share one region. */
    for (uint32_t i = 0; i < count; i++) {
        uint32_t like = 0;

        while (like < i &&
               !bw_term_is_placed_alike(&constraint->terms[like], &constraint->terms[i]))
            like++;
        fields[i] = like < i ? fields[like] : bw_term_judge(&constraint->terms[i], geometry);
    }
    constraint->count = 0;
    for (uint32_t i = 0; i < count; i++)
        keep_if(constraint, &constraint->count, i, fields[i]);
    return constraint->count > 0;
}
