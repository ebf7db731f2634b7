#include "stage.h"

#include <math.h>

const char case_tuning[] =
    "<senses name='Case' eye='1.6' investigate='0.5' decay='0.2'>"
    "  <cone name='cone' angle='30' range='0 6' time='0.2 0.8'/>"
    "  <coffin name='coffin' widths='0 1, 10 6, 30 2' time='1 4'/>"
    "  <light below='0.5' scale='2'/>"
    "  <alertness searching='0.5'/>"
    "</senses>"
    "<stance name='standing' bones='0.1 0.4 0.7 0.9 1.1 1.3 1.5 1.7' needs='2'/>"
    "<stance name='cover' bones='0.1 0.3 0.5 0.7 0.8 0.9 1.0 1.1' needs='4'/>";

bw_pose *
stage_pose(Stage *stage, bw_entity_id entity)
{
    if (entity.slot >= stage->poses->len)
        g_array_set_size(stage->poses, entity.slot + 1);
    return &g_array_index(stage->poses, bw_pose, entity.slot);
}

static bool
locate(void *user, bw_entity_id entity, bw_pose *pose)
{
    *pose = *stage_pose(user, entity);
    return bw_entity_exists(((Stage *)user)->world, entity);
}

static float
distance(bw_vec3 a, bw_vec3 b)
{
    return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z);
}

static void
cast(void *user, const bw_ray *rays, uint32_t count, bw_hit *hits)
{
    Stage *stage = user;

    stage->rays += count;
    stage->casts++;
    for (uint32_t i = 0; i < count; i++) {
        const bw_vec3 from = rays[i].from, to = rays[i].to;

        hits[i] = (bw_hit){ 0 };
        for (guint j = 0; j < stage->walls->len; j++) {
            const Wall *wall = &g_array_index(stage->walls, Wall, j);
            const float share = (wall->x - from.x) / (to.x - from.x);
            const float y = from.y + share * (to.y - from.y), z = from.z + share * (to.z - from.z);

            if (share > 0 && share < 1 && y >= wall->low_y && y <= wall->high_y && z < wall->height)
                hits[i] = (bw_hit){ true, share * distance(from, to), .entity = wall->entity };
        }
    }
}

static bw_path_status
find_path(void *user, bw_vec3 from, bw_vec3 to, bw_path *path)
{
    path->length = distance(from, to);
    return to.z > 1 ? ((Stage *)user)->high_ground : BW_PATH_FOUND;
}

static float
light(void *user, bw_vec3 at G_GNUC_UNUSED)
{
    return ((Stage *)user)->light;
}

static bw_status
walk(bw_call *call, void *user)
{
    Stage *stage = user;
    bw_vec3 *at = &stage_pose(stage, call->agent)->position;
    const bw_vec3 to = call->ports[0].vec3;
    const float share = fminf(1, 4 * (float)stage->dt / distance(*at, to));

    if (to.z > 1) {
        stage->walks_up++;
        return BW_FAILURE;
    }
    *at = (bw_vec3){ at->x + (to.x - at->x) * share, at->y + (to.y - at->y) * share, 0 };
    return share < 1 ? BW_RUNNING : BW_SUCCESS;
}

static void
on_log(void *user, bw_agent_id agent, const bw_node_info *node G_GNUC_UNUSED, const char *text)
{
    g_string_append_printf(((Stage *)user)->log, "%u:%s ", agent.slot, text);
}

static void
on_fault(void *user, const bw_fault *fault)
{
    g_string_append_printf(((Stage *)user)->log, "!%s ", fault->message);
}

static void
on_speech(void *user, const bw_speech *speech)
{
    Stage *stage = user;

    g_string_append_printf(stage->speech, "%u:%s ", speech->speaker.slot, speech->text);
    g_string_append_printf(stage->tiers, "%u ", speech->tier);
    assert_result(bw_perception_update(stage->perception, 0), BW_ERROR_BUSY);
    if (stage->answer)
        stage->answer(stage, speech);
}

char *
stage_source(const char *declarations)
{
    return g_strconcat("<import href='brickwork:perception'/>"
                       "<action name='Walk'><in name='to' type='vec3'/></action>",
                       case_tuning, declarations, NULL);
}

void
stage_link(Stage *stage, const char *declarations)
{
    g_autofree char *source = stage_source(declarations);
    bw_program *program = load_source(source);

    assert_ok(bw_world_link(stage->world, program));
    bw_program_release(program);
}

Stage *
stage_without_module(gconstpointer hz)
{
    Stage *stage = g_new0(Stage, 1);
    bw_world_def world = BW_WORLD_DEF_DEFAULT;
    const bw_binding binding = BW_BINDING(.name = "Walk", .tick = walk, .user = stage);

    stage->dt = 1.0 / GPOINTER_TO_INT(hz);
    stage->poses = g_array_new(FALSE, TRUE, sizeof(bw_pose));
    stage->walls = g_array_new(FALSE, TRUE, sizeof(Wall));
    stage->log = g_string_new(NULL);
    stage->speech = g_string_new(NULL);
    stage->tiers = g_string_new(NULL);
    stage->light = 1;
    stage->high_ground = BW_PATH_UNREACHABLE;
    stage->space = (bw_space)BW_SPACE(.cast = cast, .find_path = find_path, .light = light,
                                      .locate = locate, .user = stage);
    world.allocator = heap_allocator(&stage->heap);
    world.on_log = on_log;
    world.on_fault = on_fault;
    world.user = stage;
    assert_ok(bw_world_create(&world, &stage->world));
    assert_ok(bw_world_bind(stage->world, &binding));
    return stage;
}

bw_result
stage_add_module(Stage *stage)
{
    bw_perception_def def = BW_PERCEPTION_DEF_DEFAULT;

    def.space = &stage->space;
    def.on_speech = on_speech;
    def.user = stage;
    return bw_perception_create(stage->world, &def, &stage->perception);
}

Stage *
stage_new(gconstpointer hz, const char *declarations)
{
    Stage *stage = stage_without_module(hz);

    assert_ok(stage_add_module(stage));
    stage_link(stage, declarations);
    return stage;
}

void
stage_free(Stage *stage)
{
    bw_world_destroy(stage->world);
    bw_perception_destroy(stage->perception);
    g_assert_cmpuint(stage->heap.bytes, ==, 0);
    g_array_unref(stage->poses);
    g_array_unref(stage->walls);
    g_string_free(stage->log, TRUE);
    g_string_free(stage->speech, TRUE);
    g_string_free(stage->tiers, TRUE);
    g_free(stage);
}

bw_entity_id
stage_entity(Stage *stage, const char *tree, float x, float y)
{
    const bw_agent_def def = BW_AGENT_DEF(.tree = bw_world_find_tree(stage->world, tree));
    bw_entity_id entity;

    assert_ok(tree ? bw_agent_spawn(stage->world, &def, &entity)
                   : bw_entity_create(stage->world, NULL, &entity));
    *stage_pose(stage, entity) = (bw_pose){ { x, y, 0 }, 0 };
    return entity;
}

bw_entity_id
stage_guard(Stage *stage, const char *senses, const char *tree, float x, float y)
{
    const bw_entity_id entity = stage_entity(stage, tree, x, y);
    const bw_guard_def def = BW_GUARD_DEF(.senses = senses, .team = 1);

    assert_ok(bw_perception_set_guard(stage->perception, entity, &def));
    return entity;
}

bw_entity_id
stage_target(Stage *stage, const char *stance, float x, float y)
{
    const bw_entity_id entity = stage_entity(stage, NULL, x, y);
    const bw_target_def def = BW_TARGET_DEF(.stance = stance);

    assert_ok(bw_perception_set_target(stage->perception, entity, &def));
    return entity;
}

bw_entity_id
stage_area(Stage *stage, float low_x, float low_y, float high_x, float high_y, uint32_t capacity)
{
    const bw_entity_id entity =
        stage_entity(stage, NULL, (low_x + high_x) / 2, (low_y + high_y) / 2);
    const bw_area_def def = BW_AREA_DEF(.pose = *stage_pose(stage, entity), .capacity = capacity,
                                        .extent = { high_x - low_x, high_y - low_y, 3 });

    assert_ok(bw_perception_set_area(stage->perception, entity, &def));
    return entity;
}

bw_entity_id
stage_choke(Stage *stage, float x, float y, bw_entity_id one, bw_entity_id other)
{
    const bw_entity_id entity = stage_entity(stage, NULL, x, y);
    const bw_choke_def def = BW_CHOKE_DEF(.position = { x, y, 0 }, .areas = { one, other },
                                          .reach = 1, .standoff = 1.5F);

    assert_ok(bw_perception_set_choke(stage->perception, entity, &def));
    return entity;
}

bw_entity_id
stage_wall(Stage *stage, float x, float low_y, float high_y, float height)
{
    const Wall wall = { x, low_y, high_y, height, stage_entity(stage, NULL, x, low_y) };

    g_array_append_val(stage->walls, wall);
    return wall.entity;
}

void
stage_sound(Stage *stage, const char *sound, float x, float y)
{
    assert_ok(bw_perception_sound(stage->perception, sound, (bw_vec3){ x, y, 0 }, NOBODY));
}

void
stage_tick(Stage *stage)
{
    assert_ok(bw_perception_update(stage->perception, stage->dt));
    assert_ok(bw_world_update(stage->world, stage->dt));
    stage->ticks++;
}

void
stage_run(Stage *stage, double seconds)
{
    for (long left = lround(seconds / stage->dt); left > 0; left--)
        stage_tick(stage);
}

double
stage_time(const Stage *stage)
{
    return stage->ticks * stage->dt;
}

double
stage_time_to(Stage *stage, bw_entity_id guard, bw_awareness awareness)
{
    const double start = stage_time(stage);

    while (stage_info(stage, guard).awareness < awareness) {
        if (stage_time(stage) - start > 20)
            return -1;
        stage_tick(stage);
    }
    return stage_time(stage) - start;
}

bw_guard_info
stage_info(const Stage *stage, bw_entity_id guard)
{
    bw_guard_info info;

    g_assert_true(bw_perception_get_guard(stage->perception, guard, &info));
    return info;
}

bw_sighting
stage_sighting(const Stage *stage, bw_entity_id guard)
{
    bw_sighting sighting;

    bw_perception_get_sighting(stage->perception, guard, 0, &sighting);
    return sighting;
}

bw_value
stage_get(const Stage *stage, bw_entity_id agent, const char *name, const char *type)
{
    bw_value value;

    assert_ok(bw_agent_get(stage->world, agent, bw_world_find_variable(stage->world, name, type),
                           &value));
    return value;
}
