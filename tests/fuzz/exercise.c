#include "target.h"

#include <brickwork/module.h>
#include <scene/bricks/format.h>

#define UPDATES 8
#define MAX_TREES 8
#define MAX_ENTITIES 32

typedef struct {
    guint turn; /* First: most callbacks know only this. */
    guint stopped_ticks;
} Counts;

/* Reads every port, and answers in turn with all that a host may and may not say. */
static bw_status
tick(bw_call *call, void *user)
{
    static const bw_status answers[] = { BW_SUCCESS, BW_RUNNING, BW_SUCCESS, BW_FAILURE,
                                         BW_RUNNING, BW_WAITING, BW_SKIPPED };
    const guint turn = (*(guint *)user)++;
    char text[64];

    bw_call_describe(call, text, sizeof text);
    if (turn % 2 == 0)
        bw_call_set(call, turn / 2 % 4, (bw_value){ .list = { 0 } });
    if (call->child_count > 0 && turn % 4 != 0)
        return bw_call_tick_child(call, turn % call->child_count);
    if (turn % 5 == 0)
        return bw_call_return(call, (bw_value){ .list = { 0 } });
    return answers[turn % G_N_ELEMENTS(answers)];
}

static void
halt(G_GNUC_UNUSED bw_call *call, void *user)
{
    ++*(guint *)user;
}

/* The sanitizer checks the strings as these measure them. */
static void
on_fault(void *user, const bw_fault *fault)
{
    ((Counts *)user)->stopped_ticks += fault->kind == BW_FAULT_BUDGET;
    *(guint *)user += strlen(fault->message) + (fault->node ? strlen(fault->node->file) : 0);
}

static void
on_log(void *user, G_GNUC_UNUSED bw_agent_id agent, G_GNUC_UNUSED const bw_node_info *node,
       const char *text)
{
    *(guint *)user += strlen(text);
}

static void
on_trace(void *user, const bw_trace *trace)
{
    if (trace->node || trace->value)
        *(guint *)user += strlen(trace->node ? trace->node->summary : trace->value);
}

static void
send_events(bw_world *world, const bw_program *program, bw_agent_id agent)
{
    static const bw_value zeros[256];
    const bw_tree_info *tree;

    for (uint32_t i = 0; i < MAX_TREES && (tree = bw_program_tree(program, i)); i++) {
        if (tree->event)
            bw_agent_send(world, agent, bw_world_find_event(world, tree->event, NULL), zeros);
    }
}

static void
run(bw_world *world, const bw_program *program, Counts *counts)
{
    guint *turn = &counts->turn;
    const bw_host_info *host;
    const bw_tree_info *tree;

    for (uint32_t i = 0; (host = bw_program_host(program, i)); i++)
        bw_world_bind(world, &(bw_binding)BW_BINDING(.name = host->name, .tick = tick, .halt = halt,
                                                     .user = turn));
    for (uint32_t i = 0; i < MAX_TREES && (tree = bw_program_tree(program, i)); i++) {
        const bw_agent_def def = BW_AGENT_DEF(.tree = bw_world_find_tree(world, tree->name));
        bw_agent_id agent;
        if (bw_agent_spawn(world, &def, &agent) == BW_OK)
            send_events(world, program, agent);
    }
    /* An endless loop in an expression takes the whole limit on work, in every tick. */
    for (int i = 0; i < UPDATES && counts->stopped_ticks < 2; i++) {
        if (i == UPDATES - 2)
            bw_world_set_tracer(world, on_trace, turn);
        bw_world_update(world, 0.5);
    }
}

static void
visit_entities(bw_scene *scene, guint *turn)
{
    bw_entity_info info;
    bw_block block;
    int left = MAX_ENTITIES;

    for (bw_entity_id at = { 0 };
         left-- > 0 && (at = bw_scene_next(scene, (bw_entity_type_id){ 0 }, at)).generation;) {
        if (bw_scene_describe(scene, at, &info))
            *turn += strlen(info.id) + strlen(info.name);
        bw_scene_get_block(scene, at, &block);
        bw_scene_send(scene, at, "Toggle", at);
        bw_scene_fire(scene, at, "Used", at);
    }
}

/* Plays its bricks with the scene's own nodes, and switches each on and off. */
static void
play(const bw_world_def *def, bw_program *program, Counts *counts)
{
    const bw_host_info *host;
    bw_world *world = NULL;
    bw_scene *scene = NULL;

    if (bw_world_create(def, &world) != BW_OK)
        return;
    for (uint32_t i = 0; (host = bw_program_host(program, i)); i++)
        bw_world_bind(world, &(bw_binding)BW_BINDING(.name = host->name, .tick = tick, .halt = halt,
                                                     .user = &counts->turn));
    if (bw_scene_create(world, &scene) == BW_OK && bw_scene_add(scene, program) == BW_OK) {
        bw_scene_switch(scene, NULL, true);
        for (uint32_t i = 1; i <= UPDATES && counts->stopped_ticks < 2; i++) {
            const bw_brick_name *other = bw_symbols_at(&scene->bricks, i);

            if (other && other->brick)
                bw_scene_switch(scene, other->brick->name, true);
            visit_entities(scene, &counts->turn);
            bw_scene_update(scene, 0.5);
            bw_world_update(world, 0.5);
            if (other && other->brick && i % 2 == 0)
                bw_scene_switch(scene, other->brick->name, false);
        }
        bw_scene_switch(scene, NULL, false);
    }
    bw_world_destroy(world);
    bw_scene_destroy(scene);
}

bw_result
bw_fuzz_exercise(const void *bytes, size_t size, bw_error *error)
{
    bw_program *program = NULL;
    const bw_result result = bw_program_load(bytes, size, NULL, &program, error);
    if (result != BW_OK)
        return result;

    Counts counts = { 0 };
    bw_world *world = NULL;
    bw_world_def def = BW_WORLD_DEF_DEFAULT;
    def.step_budget = 200;
    def.pool_limit = 1 << 18;
    def.on_fault = on_fault;
    def.on_log = on_log;
    def.user = &counts;
    if (bw_world_create(&def, &world) == BW_OK && bw_world_link(world, program) == BW_OK)
        run(world, program, &counts);
    bw_world_destroy(world);
    if (bw_program_section(program, BW_BRICKS_SECTION, &size))
        play(&def, program, &counts);
    bw_program_release(program);
    return BW_OK;
}
