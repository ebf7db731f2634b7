/* Finds the interactions that can never run. The tuning is read back as the VM reads it, and each
   constraint is judged about a target at the origin of an empty level. */
#include "modules/interaction/parts.h"

#include <interaction/constraint/constraint.h>

typedef struct {
    const BwCast *cast;
    bw_repertoire repertoire;
    bw_sights sights;
    bw_geometry geometry;
    bw_constraint own, other, both;
} Trial;

/* An actor with errors has no tuning, so it is taken to manage all that names a posture of its. */
static gboolean
might_suit(const Trial *trial, const BwRole *role, const bw_constraint *constraint)
{
    BW_EACH(BwPart, posture, role->parts[BW_PART_POSTURE]) {
        const bw_symbol *known =
            bw_symbols_find(&trial->repertoire.postures, bw_named(posture->name));

        for (guint i = 0; i < constraint->count; i++) {
            const bw_postures allowed = constraint->terms[i].postures;

            if (allowed == BW_ALL_POSTURES || (known && allowed >> (known->index - 1) & 1))
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean
suits_an_actor(Trial *trial, const bw_offer *offer, const bw_subject *target,
               const bw_constraint *constraint, bw_constraint_field *field)
{
    gboolean any = FALSE;

    BW_EACH(BwRole, role, trial->cast->roles) {
        const bw_kind *actor = bw_repertoire_find(&trial->repertoire, role->type->symbol);

        if (!role->actor.queue)
            continue;
        if (!actor)
            return TRUE;
        if ((offer->actors && !bw_kind_is(actor, offer->actors)) ||
            ((offer->flags & BW_OFFER_SELF) && !bw_kind_is(actor, target->kind)))
            continue;
        any = TRUE;
        if (!actor->tuning->actor.queue) {
            if (might_suit(trial, role, constraint))
                return TRUE;
            *field = MAX(*field, BW_CONSTRAINT_POSTURE);
            continue;
        }
        bw_constraint_copy(&trial->other, constraint);
        bw_constraint_limit(&trial->other, &actor->tuning->actor);
        if (bw_constraint_settle(&trial->other, &trial->geometry))
            return TRUE;
        *field = MAX(*field, trial->other.emptied);
    }
    /* A library's interactions may be for actors that are not at hand. */
    return !any || trial->cast->unit->main->is_library;
}

/* A type may leave the surface to those that extend it, which a library need not have at hand. */
static gboolean
lacks_surface(const Trial *trial, const bw_term *term, const bw_subject *target)
{
    if (bw_is_entity(term->surface.entity))
        return target->kind->tuning->surface_count == 0;
    if (!term->surface.kind || trial->cast->unit->main->is_library)
        return FALSE;
    BW_EACH(BwRole, role, trial->cast->roles) {
        const bw_kind *kind = bw_repertoire_find(&trial->repertoire, role->type->symbol);

        if (role->parts[BW_PART_SURFACE]->len > 0 &&
            (!kind || bw_kind_is(kind, term->surface.kind)))
            return FALSE;
    }
    return TRUE;
}

/* The field that keeps the rule from ever being met, within `around` if that is not NULL. */
static bw_constraint_field
judge(Trial *trial, const bw_offer *offer, const bw_subject *target, bw_rule rule,
      const bw_rule *around)
{
    const bw_rule anything = { 0 };
    bw_constraint_field field = BW_CONSTRAINT_NONE;
    bw_constraint *both = &trial->both;
    guint kept = 0;

    bw_geometry_init(&trial->geometry, NULL, &trial->sights);
    bw_constraint_from_rule(&trial->own, &trial->geometry, &rule, target);
    bw_constraint_from_rule(&trial->other, &trial->geometry, around ? around : &anything, target);
    bw_constraint_intersect(&trial->own, &trial->other, both);
    for (guint i = 0; i < trial->geometry.count; i++)
        trial->geometry.shapes[i].small = (offer->flags & BW_OFFER_SOCIAL) != 0;
    for (guint i = 0; i < both->count; i++) {
        if (lacks_surface(trial, &both->terms[i], target))
            both->emptied = BW_CONSTRAINT_SURFACE;
        else
            both->terms[kept++] = both->terms[i];
    }
    both->count = kept;
    if (!bw_constraint_settle(both, &trial->geometry))
        return both->emptied;
    return suits_an_actor(trial, offer, target, both, &field) ? BW_CONSTRAINT_NONE : field;
}

static void
explain(BwDiagnostic *diagnostic, bw_constraint_field field)
{
    if (field == BW_CONSTRAINT_POSTURE)
        bw_diagnostic_hint(diagnostic,
                           _("No posture is left that an actor has and the slots allow"));
    else if (field == BW_CONSTRAINT_HANDS)
        bw_diagnostic_hint(diagnostic, _("The hands cannot do this. What they hold must be a "
                                         "<carryable/>, in a posture that carries"));
    else if (field == BW_CONSTRAINT_SURFACE)
        bw_diagnostic_hint(diagnostic,
                           _("No surface can serve. Its type needs a <surface>, and what is laid "
                             "on it must be a <carryable/> that no hand holds"));
    else if (field == BW_CONSTRAINT_REGION)
        bw_diagnostic_hint(diagnostic, _("Its shapes leave no slot, or less than 2 m² of floor"));
    else
        bw_diagnostic_hint(diagnostic, _("No heading faces all that it must"));
}

/* The enabled child of that number among those with the tag. */
static BwSpot
child_spot(const BwSpot *spot, const char *tag, guint index)
{
    for (guint i = 0; i < spot->element->child_count; i++) {
        const BwElement *child = spot->element->children[i];

        if (g_str_equal(child->name, tag) && !bw_element_is_disabled(child) && index-- == 0)
            return bw_spot_at(spot, child, NULL);
    }
    return *spot;
}

static void
check_parts(Trial *trial, const BwSpot *spot, const bw_offer *offer, const bw_subject *target)
{
    for (guint i = 0; offer->rule.count > 1 && i < offer->rule.count; i++) {
        const BwSpot own = child_spot(spot, "constraint", i);
        const bw_constraint_field field =
            judge(trial, offer, target, (bw_rule){ &offer->rule.alternatives[i], 1 }, NULL);

        if (field)
            explain(bw_warning_at(&own, 0, "never-met", _("This alternative can never be met")),
                    field);
    }
    for (guint i = 0; i < offer->subaction_count; i++) {
        const BwSpot own = child_spot(spot, "subaction", i);
        const bw_constraint_field field =
            judge(trial, offer, target, offer->subactions[i].rule, &offer->rule);

        if (field)
            explain(bw_error_at(&own, 0, "never-runs", _("“%s” can never run inside “%s”"),
                                offer->subactions[i].name, offer->name),
                    field);
    }
}

static void
check_role(Trial *trial, const BwRole *role, GHashTable *reported)
{
    const bw_subject target = { .entity = { 0, 1 },
                                .kind =
                                    bw_repertoire_find(&trial->repertoire, role->type->symbol) };

    for (guint i = 0; target.kind && i < target.kind->tuning->offer_count; i++) {
        const bw_offer *offer = &target.kind->tuning->offers[i];
        BwPart *part = role->parts[BW_PART_INTERACTION]->pdata[i];
        const guint before = bw_diagnostics_count(trial->cast->unit->diagnostics);

        if (g_hash_table_contains(reported, part))
            continue;

        const bw_constraint_field field = judge(trial, offer, &target, offer->rule, NULL);
        if (field)
            explain(bw_error_at(&part->spot, 0, "never-runs", _("“%s” of “%s” can never run"),
                                offer->name, role->type->name),
                    field);
        else
            check_parts(trial, &part->spot, offer, &target);
        if (bw_diagnostics_count(trial->cast->unit->diagnostics) > before)
            g_hash_table_add(reported, part);
    }
}

static void
load(Trial *trial)
{
    bw_allocator_adopt(&trial->repertoire.allocator, &(bw_allocator){ 0 });
    BW_EACH(BwRole, role, trial->cast->roles) {
        g_autoptr(GByteArray) bytes = g_byte_array_new();

        /* Of a type with errors, others need to know only how it is carried. */
        BwRole bare = { .type = role->type, .hands = role->hands };
        for (int kind = 0; kind < BW_PART_KIND_COUNT; kind++)
            bare.parts[kind] = trial->cast->unit->nothing;
        bw_encode_role(role->flawed ? &bare : role, bytes);
        bw_repertoire_read(&trial->repertoire, bytes->data, bytes->len, FALSE, NULL, NULL);
        bw_repertoire_swap(&trial->repertoire);
        bw_repertoire_abandon(&trial->repertoire);
    }
}

void
bw_check_possible(const BwCast *cast)
{
    g_autofree Trial *trial = g_new0(Trial, 1);
    g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL);

    trial->cast = cast;
    load(trial);
    BW_EACH(BwRole, role, cast->roles)
        check_role(trial, role, reported);
    bw_repertoire_destroy(&trial->repertoire);
}
