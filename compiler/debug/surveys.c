/* Goes through all variables that the agent has, for the values that no trace has told of. */
#include "debug/history-private.h"

typedef struct {
    BwAgentHistory *history;
    const bw_world *world;
    const bw_link *link;
    guint32 instance;
} Survey;

static void
survey_field(const Survey *survey, const bw_field *field, const bw_word *words,
             const BwVariableHome *home)
{
    bw_history_see_variable(survey->history, survey->world, survey->link, field, words, home);
}

static void survey_instance(Survey survey, bw_word handle, const BwNodeRef *call);

static void
survey_tree(const Survey *survey, guint32 index, const bw_word *frame, const BwNodeRef *call)
{
    const BwKnownProgram *known = bw_history_know(survey->history, survey->link->program);
    const bw_tree *tree = &known->program->trees[index];
    const BwVariableHome home = { tree->info.name, call, survey->instance };
    const gboolean holds_ports = tree->event == BW_NONE && (!tree->called || frame[0] == 0);

    for (guint32 i = 0; holds_ports && i < tree->ports.count; i++)
        survey_field(survey, &tree->ports.items[i], frame + tree->ports.items[i].offset, &home);
    for (guint32 i = 0; i < tree->slots.count; i++) {
        if (tree->slots.items[i].use == BW_FIELD_VARIABLE)
            survey_field(survey, &tree->slots.items[i], frame + tree->slots.items[i].offset, &home);
    }
    for (guint32 i = tree->root; i < tree->node_end; i++) {
        const bw_node *node = &known->program->nodes[i];

        if (node->role != BW_ROLE_CALL && (node->role != BW_ROLE_RUN || !frame[node->frame]))
            continue;

        const BwNodeRef *inner =
            &bw_history_track(survey->history, call, (BwLocation){ known, i })->ref;
        if (node->role == BW_ROLE_RUN)
            survey_instance(*survey, frame[node->frame], inner);
        else
            survey_tree(survey, known->program->sites[node->site].target, frame + node->frame,
                        inner);
    }
}

static void
survey_instance(Survey survey, bw_word handle, const BwNodeRef *call)
{
    const bw_instance *instance = bw_instance_peek(survey.world, handle);
    const bw_breed *breed = survey.world->breeds[instance->breed];

    survey.link = breed->link;
    survey.instance = handle;
    survey_tree(&survey, breed->tree, instance->words + instance->frame, call);
}

static void
survey_agent(BwAgentHistory *history, const bw_world *world, const bw_agent *agent)
{
    const bw_breed *breed = world->breeds[agent->breed];
    const bw_fields *variables = &breed->link->program->variables;
    const Survey survey = { history, world, breed->link, 0 };
    const guint32 slot = history->agent.slot;

    survey_tree(&survey, breed->tree, bw_agent_block(world, agent) + breed->frame, NULL);
    for (guint32 i = 0; i < breed->handler_count; i++)
        survey_tree(&survey, breed->handlers[i].tree,
                    bw_agent_block(world, agent) + breed->handlers[i].frame, NULL);
    for (bw_word at = bw_first_started(world, slot); at; at = bw_instance_peek(world, at)->next)
        survey_instance(survey, at, NULL);
    for (guint32 i = 0; i < variables->count; i++) {
        const bw_field *field = &variables->items[i];
        const guint32 id = breed->link->variable_ids[i];

        if (field->use != BW_FIELD_AGENT)
            survey_field(&survey, field,
                         bw_global_value(breed->link->globals[i], bw_agent_group(world, slot)),
                         NULL);
        else if (id < breed->variable_count && breed->agent_offsets[id])
            survey_field(&survey, field, bw_agent_block(world, agent) + field->offset, NULL);
    }
}

void
bw_history_survey(BwAgentHistory *history, const bw_world *world)
{
    const bw_agent *agent = bw_world_entity(world, history->agent);

    history->survey++;
    history->surveyed = agent && agent->block;
    if (history->surveyed) {
        history->group = bw_agent_get_group(world, history->agent);
        survey_agent(history, world, agent);
    } else if (history->frames->len > 1) {
        /* Its nodes can still be asked about. */
        g_ptr_array_extend(bw_history_now(history)->programs,
                           bw_history_frame(history, bw_history_now(history)->number - 1)->programs,
                           NULL, NULL);
    }
    bw_history_end_unseen_variables(history);
}
