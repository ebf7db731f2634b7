/* The nodes of game.xml, through the typed bindings that `brickwork compile --header` writes. */
#include "arena.h"

#include <math.h>
#include <stdio.h>

/* ---- Senses. A unit that is gone reads as zero. ---- */

static bw_status
position_of(const moba_PositionOf *node, void *arena)
{
    const Unit *unit = arena_unit(arena, node->unit);

    return moba_PositionOf_return(node, unit ? unit->position : (bw_vec3){ 0 });
}

static bw_status
kind_of(const moba_KindOf *node, void *arena)
{
    const Unit *unit = arena_unit(arena, node->unit);

    return moba_KindOf_return(node, unit ? unit->kind : moba_Kind_minion);
}

static bw_status
health_of(const moba_HealthOf *node, void *arena)
{
    const Unit *unit = arena_unit(arena, node->unit);

    return moba_HealthOf_return(node, unit ? unit->life / unit->full_life : 0);
}

/* ---- Units ---- */

static bw_status
no_body(bw_call *call)
{
    return bw_call_fault(call, "Only a unit can do this, and not a level");
}

static bw_status
move_to(const moba_MoveTo *node, void *arena)
{
    Unit *unit = arena_unit(arena, node->call->agent);
    if (!unit)
        return no_body(node->call);

    const bw_vec3 target = node->target;
    const float distance = distance_between(unit->position, target);
    if (distance <= fmaxf(node->within, 0))
        return BW_SUCCESS;

    const float share = fminf(node->speed * FRAME_SECONDS / distance, 1);
    unit->step = (bw_vec3){ (target.x - unit->position.x) * share,
                            (target.y - unit->position.y) * share, 0 };
    return BW_RUNNING;
}

static bw_status
attack(const moba_Attack *node, void *arena)
{
    Unit *unit = arena_unit(arena, node->call->agent);
    const Unit *victim = arena_unit(arena, node->target);

    if (!unit)
        return no_body(node->call);
    if (!victim || distance_between(unit->position, victim->position) > node->reach)
        return BW_FAILURE;

    const float swung = node->swung + FRAME_SECONDS;
    moba_Attack_set_swung(node, swung);
    if (swung < 1)
        return BW_RUNNING;
    unit->victim = victim->agent;
    unit->damage = node->damage;
    return BW_SUCCESS;
}

static bw_status
heal(const moba_Heal *node, void *arena)
{
    Unit *unit = arena_unit(arena, node->call->agent);

    if (!unit)
        return no_body(node->call);
    unit->life = fminf(unit->life + node->share * unit->full_life, unit->full_life);
    return BW_SUCCESS;
}

static bw_status
shield(const moba_Shield *node, void *arena)
{
    Unit *unit = arena_unit(arena, node->call->agent);

    if (!unit)
        return no_body(node->call);
    unit->shielded = node->up;
    return BW_SUCCESS;
}

/* ---- Levels ---- */

static bw_status
spawn(const moba_Spawn *node, void *arena)
{
    Unit wanted = {
        .kind = node->kind, .team = node->side, .position = node->at, .full_life = node->life
    };

    if (snprintf(wanted.name, sizeof wanted.name, "%s", node->called.text) >=
        (int)sizeof wanted.name)
        return bw_call_fault(node->call, "The unit's name is too long");

    const Unit *unit = arena_spawn(arena, wanted, node->brain);
    if (!unit)
        return bw_call_fault(node->call, "The arena is full, or the unit has no brain");
    moba_Spawn_set_unit(node, unit->agent);
    return BW_SUCCESS;
}

static bw_status
show_hint(const moba_ShowHint *node, void *user)
{
    Arena *arena = user;

    (void)snprintf(arena->hint, sizeof arena->hint, "%s", node->text.text);
    arena_say(arena, arena->hint);
    return BW_SUCCESS;
}

static bw_status
hide_hint(const moba_HideHint *node, void *user)
{
    Arena *arena = user;

    (void)node;
    arena->hint[0] = '\0';
    return BW_SUCCESS;
}

static bw_status
end_game(const moba_EndGame *node, void *user)
{
    Arena *arena = user;

    arena->over = true;
    arena->winner = node->winner;
    return BW_SUCCESS;
}

bool
arena_bind_nodes(Arena *arena)
{
    bw_world *world = arena->world;

    return moba_bind_PositionOf(world, position_of, arena) == BW_OK &&
           moba_bind_KindOf(world, kind_of, arena) == BW_OK &&
           moba_bind_HealthOf(world, health_of, arena) == BW_OK &&
           moba_bind_MoveTo(world, move_to, NULL, arena) == BW_OK &&
           moba_bind_Attack(world, attack, NULL, arena) == BW_OK &&
           moba_bind_Heal(world, heal, arena) == BW_OK &&
           moba_bind_Shield(world, shield, arena) == BW_OK &&
           moba_bind_Spawn(world, spawn, arena) == BW_OK &&
           moba_bind_ShowHint(world, show_hint, arena) == BW_OK &&
           moba_bind_HideHint(world, hide_hint, arena) == BW_OK &&
           moba_bind_EndGame(world, end_game, arena) == BW_OK;
}
