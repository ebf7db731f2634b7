/* All that the host hears of, apart from calls of its nodes. It may react with input of its own. */
#include "core/schedule/crew.h"

typedef struct {
    bw_agent_id agent;
    const bw_node_info *node;
    const char *text;
} log_line;

static void
notify(bw_world *world, void (*tell)(bw_world *world, const void *news), const void *news)
{
    if (world->tap)
        world->tap->notify(world->tap, tell, news);
    else
        tell(world, news);
}

static void
tell_fault(bw_world *world, const void *fault)
{
    if (world->def.on_fault)
        world->def.on_fault(world->def.user, fault);
}

void
bw_world_tell_fault(bw_world *world, const bw_fault *fault)
{
    if (world->lane)
        bw_journal_notice(world->lane, fault->kind, fault->agent, fault->node, fault->message);
    else
        notify(world, tell_fault, fault);
}

static void
tell_log(bw_world *world, const void *news)
{
    const log_line *line = news;

    if (world->def.on_log)
        world->def.on_log(world->def.user, line->agent, line->node, line->text);
}

void
bw_world_tell_log(bw_world *world, bw_agent_id agent, const bw_node_info *node, const char *text)
{
    if (world->lane)
        bw_journal_notice(world->lane, 0, agent, node, text);
    else
        notify(world, tell_log, &(log_line){ agent, node, text });
}

static void
tell_linked(bw_world *world, const void *news)
{
    const bw_link *link = news;

    for (uint32_t i = 0; i < world->observer_count; i++) {
        if (world->observers[i].linked)
            world->observers[i].linked(world->observers[i].user, link->program, link->behind);
    }
}

void
bw_world_tell_linked(bw_world *world, const bw_link *link)
{
    notify(world, tell_linked, link);
}

static void
tell_destroying(bw_world *world, const void *entity)
{
    for (uint32_t i = 0; i < world->observer_count; i++) {
        if (world->observers[i].destroying)
            world->observers[i].destroying(world->observers[i].user, *(const bw_entity_id *)entity);
    }
}

void
bw_world_tell_destroying(bw_world *world, bw_entity_id entity)
{
    notify(world, tell_destroying, &entity);
}

const char *
bw_entity_get_name(const bw_world *world, bw_entity_id entity)
{
    const char *name = NULL;

    if (!bw_world_entity(world, entity))
        return NULL;
    for (uint32_t i = 0; i < world->observer_count && !name; i++) {
        if (world->observers[i].name_entity)
            name = world->observers[i].name_entity(world->observers[i].user, entity);
    }
    return name;
}
