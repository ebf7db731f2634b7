#include "arena.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SIGHT 8.0F

void
arena_find_names(Arena *arena)
{
    const bw_world *world = arena->world;

    arena->ids.team = moba_variable_team(world);
    arena->ids.name = moba_variable_name(world);
    arena->ids.here = moba_variable_here(world);
    arena->ids.health = moba_variable_health(world);
    arena->ids.foes = moba_variable_foes(world);
    arena->ids.friends = moba_variable_friends(world);
    arena->ids.damaged = moba_event_Damaged(world);
    arena->ids.killed = moba_event_Killed(world);
    arena->ids.fell = moba_event_Fell(world);
}

float
distance_between(bw_vec3 one, bw_vec3 other)
{
    const float x = one.x - other.x, y = one.y - other.y;

    return sqrtf(x * x + y * y);
}

Unit *
arena_unit(const Arena *arena, bw_entity_id entity)
{
    return bw_agent_data(arena->world, entity);
}

static bw_string
name_of(const Unit *unit)
{
    return (bw_string){ unit->name, (uint32_t)strlen(unit->name) };
}

Unit *
arena_spawn(Arena *arena, Unit unit, bw_tree_id brain)
{
    int index = 0;

    while (index < MAX_UNITS && arena->units[index].alive)
        index++;
    if (index == MAX_UNITS)
        return NULL;

    /* Group 0 is the level's. */
    Unit *place = &arena->units[index];
    const bw_agent_def def = BW_AGENT_DEF(.tree = brain, .group = 1 + unit.team, .data = place);
    if (bw_agent_spawn(arena->world, &def, &unit.agent) != BW_OK)
        return NULL;
    unit.alive = true;
    unit.life = unit.full_life;
    *place = unit;
    if (index == arena->unit_count)
        arena->unit_count++;
    moba_set_team(arena->world, unit.agent, arena->ids.team, unit.team);
    moba_set_name(arena->world, unit.agent, arena->ids.name, name_of(place));
    return place;
}

/* FNV-1a. */
static void
record(Arena *arena, const void *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        arena->hash = (arena->hash ^ ((const unsigned char *)data)[i]) * 0x100000001B3U;
}

/* ---- A frame ---- */

/* Writing what a variable already holds wakes nobody, so a tower with nothing in sight sleeps. */
static void
sense(const Arena *arena, const Unit *unit)
{
    bw_value foes[MAX_UNITS], friends[MAX_UNITS];
    bw_list foe_list = { .items = foes }, friend_list = { .items = friends };

    for (const Unit *other = arena->units; other < arena->units + arena->unit_count; other++) {
        if (!other->alive || other == unit || other->shielded ||
            distance_between(unit->position, other->position) > SIGHT)
            continue;
        if (other->team == unit->team)
            friends[friend_list.count++].entity = other->agent;
        else
            foes[foe_list.count++].entity = other->agent;
    }
    moba_set_foes(arena->world, unit->agent, arena->ids.foes, (moba_entity_list){ foe_list });
    moba_set_friends(arena->world, unit->agent, arena->ids.friends,
                     (moba_entity_list){ friend_list });
    moba_set_here(arena->world, unit->agent, arena->ids.here, unit->position);
    moba_set_health(arena->world, unit->agent, arena->ids.health, unit->life / unit->full_life);
}

static void
act(const Arena *arena, Unit *unit)
{
    Unit *victim = arena_unit(arena, unit->victim);

    unit->position.x += unit->step.x;
    unit->position.y += unit->step.y;
    if (victim && !victim->shielded) {
        victim->life -= unit->damage;
        victim->last_attacker = unit->agent;
        moba_send_Damaged(arena->world, victim->agent, arena->ids.damaged,
                          (moba_Damaged){ .attacker = unit->agent });
    }
    unit->step = (bw_vec3){ 0 };
    unit->victim = (bw_entity_id){ 0 };
}

static void
bury(const Arena *arena, Unit *unit)
{
    moba_send_Killed(arena->world, unit->last_attacker, arena->ids.killed,
                     (moba_Killed){ .kind = unit->kind });
    moba_send_Fell_to_world(
        arena->world, arena->ids.fell,
        (moba_Fell){ .kind = unit->kind, .side = unit->team, .who = name_of(unit) });
    bw_entity_destroy(arena->world, unit->agent);
    unit->alive = false;
}

void
arena_run_frame(Arena *arena)
{
    for (int i = 0; i < arena->unit_count; i++) {
        if (arena->units[i].alive)
            sense(arena, &arena->units[i]);
    }
    bw_world_update(arena->world, FRAME_SECONDS);
    for (int i = 0; i < arena->unit_count; i++) {
        if (arena->units[i].alive)
            act(arena, &arena->units[i]);
    }
    for (Unit *unit = arena->units; unit < arena->units + arena->unit_count; unit++) {
        if (!unit->alive)
            continue;
        record(arena, (const float[]){ unit->position.x, unit->position.y, unit->life },
               3 * sizeof(float));
        if (unit->life <= 0)
            bury(arena, unit);
    }
}

/* ---- The terminal ---- */

void
arena_say(Arena *arena, const char *text)
{
    const int seconds = (int)(bw_world_time(arena->world) / 1000000);

    record(arena, text, strlen(text));
    if (!arena->quiet)
        printf("%2d:%02d  %s\n", seconds / 60, seconds % 60, text);
}

void
arena_draw(const Arena *arena)
{
    enum {
        COLUMNS = 61,
        ROWS = 5
    };
    /* By team and kind. */
    static const char *const letters[] = { ">BT@", "<RT@" };
    char rows[ROWS][COLUMNS];

    memset(rows, ' ', sizeof rows);
    memset(rows[0] + 12, '.', COLUMNS - 24);
    memset(rows[ROWS - 1] + 12, '.', COLUMNS - 24);
    for (int kind = moba_Kind_minion; kind <= moba_Kind_core; kind++) {
        for (const Unit *unit = arena->units; unit < arena->units + arena->unit_count; unit++) {
            const long column = lroundf(unit->position.x) + COLUMNS / 2;
            const long row = ROWS / 2 - lroundf(unit->position.y / 3.5F);

            if (unit->alive && (int)unit->kind == kind && column >= 0 && column < COLUMNS &&
                row >= 0 && row < ROWS)
                rows[row][column] = letters[unit->team][kind];
        }
    }
    for (int row = 0; row < ROWS; row++)
        printf("       |%.*s|\n", COLUMNS, rows[row]);
    printf("%s%s\n", arena->hint[0] ? "        " : "", arena->hint);
}
