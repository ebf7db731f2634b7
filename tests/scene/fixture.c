#include "fixture.h"

#include "bricks/encode.h"
#include "bricks/print.h"
#include "emit/compile.h"

static const char types[] =
    "<brickwork format='1'><import href='brickwork:scene'/>\n"
    "<enum name='Color' values='white red blue green'/>\n"
    "<type name='Thing'>\n"
    "  <property name='n' type='int' default='100' min='0'/>\n"
    "  <property name='color' type='Color'/>\n"
    "  <property name='label' type='string'/>\n"
    "  <property name='watches' type='entity'/>\n"
    "  <property name='route' type='entity[]'/>\n"
    "  <event name='Used'/><input name='Toggle'/>\n"
    "</type>\n"
    "<type name='Actor' extends='Thing' tree='Idle'><property name='n' default='7'/></type>\n"
    "<var name='n' type='int'/><var name='watches' type='entity'/>\n"
    "<var name='route' type='entity[]'/>\n"
    "<tree name='Idle'><WaitUntil test='false'/></tree>\n"
    "<tree name='Greet'><Sequence><Log text='{Id(self)}:{n}'/><Idle/></Sequence></tree>\n"
    "<tree name='Toggled' on='Toggle'><Log text='{Id(self)}&lt;{Id(by)}'/></tree>\n"
    "</brickwork>\n";

Stage *
stage_new(void)
{
    Stage *stage = g_new0(Stage, 1);

    stage->scratch = bw_scratch_new();
    stage->log = g_string_new(NULL);
    bw_scratch_write(stage->scratch, "types.xml", types);
    return stage;
}

void
stage_free(Stage *stage)
{
    close_world(stage);
    bw_unit_free(stage->unit);
    g_clear_pointer(&stage->diagnostics, bw_diagnostics_free);
    bw_scratch_free(stage->scratch);
    g_string_free(stage->log, TRUE);
    g_free(stage);
}

/* ---- The compiler's side ---- */

static const char *
path_of(Stage *stage, const char *name)
{
    g_autofree char *file = g_strconcat(name, ".brick.xml", NULL);

    return bw_scratch_path(stage->scratch, file);
}

void
write_brick(Stage *stage, const char *name, const char *layer, const char *uses, const char *body)
{
    g_autofree char *file = g_strconcat(name, ".brick.xml", NULL);
    g_auto(GStrv) used = bw_split_ids(uses);
    g_autoptr(GString) xml = g_string_new(NULL);

    g_string_printf(xml, "<brick format='1' layer='%s'>", layer);
    for (char **other = used; *other; other++)
        g_string_append_printf(xml, "<uses href='%s.brick.xml'/>", *other);
    g_string_append_printf(xml, "<import href='types.xml'/>\n%s\n</brick>\n", body);
    bw_scratch_write(stage->scratch, file, xml->str);
}

const BwComposition *
compose(Stage *stage, const char *name, const char *with)
{
    g_auto(GStrv) names = bw_split_ids(with ? with : "");
    g_autofree const char **paths = g_new0(const char *, g_strv_length(names) + 1);

    for (guint i = 0; names[i]; i++)
        paths[i] = path_of(stage, names[i]);
    bw_unit_free(stage->unit);
    g_clear_pointer(&stage->diagnostics, bw_diagnostics_free);
    stage->diagnostics = bw_diagnostics_new();

    g_autoptr(BwDocument) document = bw_document_load(path_of(stage, name), stage->diagnostics);
    stage->unit = bw_unit_new_with_bricks(document, paths, (BwLoader){ 0 }, stage->diagnostics);
    return stage->composed = bw_unit_composition(stage->unit);
}

const BwDiagnostic *
problem_at(const Stage *stage, guint index)
{
    g_assert_cmpuint(index, <, bw_diagnostics_count(stage->diagnostics));
    return bw_diagnostics_get(stage->diagnostics, index);
}

char *
list_problems(const Stage *stage)
{
    GString *list = g_string_new(NULL);

    for (guint i = 0; i < bw_diagnostics_count(stage->diagnostics); i++) {
        const BwDiagnostic *problem = problem_at(stage, i);
        g_autofree char *file = g_path_get_basename(problem->path);

        g_string_append_printf(list, "%s%s@%.*s:%u", i ? " " : "", problem->code,
                               (int)strcspn(file, "."), file, problem->line);
    }
    return g_string_free(list, FALSE);
}

guint
count_present(const Stage *stage)
{
    guint count = 0;

    BW_EACH(BwEntity, entity, stage->composed->entities)
        count += entity->state == BW_ENTITY_PRESENT;
    return count;
}

char *
composed_value(const Stage *stage, const char *id, const char *property)
{
    const BwEntity *entity = bw_composition_find(stage->composed, id);

    g_assert_nonnull(entity);

    const gint at = bw_entity_type_find(entity->type, property);
    g_assert_cmpint(at, >=, 0);
    return bw_setting_to_text(entity->type->properties->pdata[at], entity->settings[at]);
}

void
save_documents(const GPtrArray *documents)
{
    BW_EACH(BwDocument, document, documents) {
        g_autoptr(GBytes) bytes = bw_document_to_bytes(document, NULL);

        g_assert_true(bw_replace_file(bw_document_path(document), bytes, NULL));
    }
}

GBytes *
compile_brick(Stage *stage, const char *name, const char *base)
{
    compose(stage, name, NULL);
    if (base)
        bw_unit_leave_out(stage->unit,
                          bw_composition_find_brick(stage->composed, path_of(stage, base)));

    GBytes *bytes = bw_unit_compile(stage->unit, BW_COMPILE_DEFAULT, stage->diagnostics);
    if (!bytes)
        bw_diagnostics_print(stage->diagnostics, stderr);
    g_assert_nonnull(bytes);
    return bytes;
}

/* ---- The VM's side ---- */

static void *
allocate(void *user, size_t size)
{
    Heap *heap = user;

    if (++heap->allocations == heap->fail_at)
        return NULL;
    heap->bytes += size;
    return g_malloc(size);
}

static void
release(void *user, void *block, size_t size)
{
    Heap *heap = user;

    g_assert_cmpuint(size, <=, heap->bytes);
    heap->bytes -= size;
    g_free(block);
}

static void
on_log(void *user, bw_agent_id agent G_GNUC_UNUSED, const bw_node_info *node G_GNUC_UNUSED,
       const char *text)
{
    g_string_append_printf(((Stage *)user)->log, "%s ", text);
}

static void
on_fault(void *user, const bw_fault *fault)
{
    g_string_append_printf(((Stage *)user)->log, "!%s ", fault->message);
}

bw_result
open_world(Stage *stage)
{
    bw_world_def def = BW_WORLD_DEF_DEFAULT;

    def.allocator = (bw_allocator){ allocate, release, &stage->heap };
    def.on_log = on_log;
    def.on_fault = on_fault;
    def.user = stage;

    const bw_result result = bw_world_create(&def, &stage->world);
    return result == BW_OK ? bw_scene_create(stage->world, &stage->scene) : result;
}

void
close_world(Stage *stage)
{
    g_clear_pointer(&stage->world, bw_world_destroy);
    g_clear_pointer(&stage->scene, bw_scene_destroy);
    g_assert_cmpuint(stage->heap.bytes, ==, 0);
}

bw_result
add_bytes(Stage *stage, const void *bytes, gsize size)
{
    bw_program *program;
    bw_result result = bw_program_load(bytes, size, NULL, &program, NULL);

    if (result == BW_OK)
        result = bw_scene_add(stage->scene, stage->latest = program);
    bw_program_release(program);
    return result;
}

void
add_brick(Stage *stage, const char *name, const char *base)
{
    g_autoptr(GBytes) bytes = compile_brick(stage, name, base);

    if (!stage->world)
        g_assert_cmpint(open_world(stage), ==, BW_OK);
    assert_ok(stage, add_bytes(stage, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)));
}

void
load_brick(Stage *stage, const char *name, const char *base)
{
    add_brick(stage, name, base);
    assert_ok(stage, bw_scene_switch(stage->scene, NULL, true));
}

bw_result
replace_brick(Stage *stage, const char *name, bw_program **program)
{
    g_autoptr(GBytes) bytes = compile_brick(stage, name, NULL);
    bw_program *patch;

    g_assert_cmpint(
        bw_program_load(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, &patch, NULL),
        ==, BW_OK);

    const bw_result result = bw_scene_replace(stage->scene, *program, patch);
    *program = result == BW_OK ? patch : *program;
    bw_program_release(patch);
    return result;
}

GBytes *
save_world(Stage *stage)
{
    const void *bytes;
    size_t size;

    g_assert_cmpint(bw_world_save(stage->world, NULL, &bytes, &size), ==, BW_OK);
    return g_bytes_new(bytes, size);
}

void
load_world(Stage *stage, GBytes *save)
{
    if (bw_world_load(stage->world, g_bytes_get_data(save, NULL), g_bytes_get_size(save), NULL) !=
        BW_OK)
        g_error("%s", bw_world_error(stage->world));
}

bw_value
get_value(Stage *stage, const char *id, const char *property, const char *type)
{
    bw_value value;

    assert_ok(stage, bw_scene_get(stage->scene, bw_scene_find(stage->scene, id),
                                  bw_scene_find_property(stage->scene, property, type), &value));
    return value;
}

void
set_int(Stage *stage, const char *id, const char *property, int value)
{
    assert_ok(stage, bw_scene_set(stage->scene, bw_scene_find(stage->scene, id),
                                  bw_scene_find_property(stage->scene, property, "int"),
                                  (bw_value){ .integer = value }, (bw_entity_id){ 0 }));
}

char *
update(Stage *stage)
{
    g_assert_cmpint(bw_world_update(stage->world, 0.1), ==, BW_OK);

    char *logged = g_strchomp(g_strdup(stage->log->str));
    g_string_truncate(stage->log, 0);
    return logged;
}

guint
count_entities(const Stage *stage)
{
    guint count = 0;

    for (bw_entity_id at = { 0 };
         (at = bw_scene_next(stage->scene, (bw_entity_type_id){ 0 }, at)).generation;)
        count++;
    return count;
}

static const char *
id_of(const Stage *stage, bw_entity_id entity)
{
    bw_entity_info info;

    return bw_scene_describe(stage->scene, entity, &info) ? info.id : "none";
}

char *
describe_entity(Stage *stage, bw_entity_id entity)
{
    GString *line = g_string_new(NULL);
    bw_entity_info info;
    bw_pose pose;
    float scale;

    g_assert_true(bw_scene_describe(stage->scene, entity, &info));
    g_assert_true(bw_scene_locate(stage->scene, entity, &pose, &scale));

    const char *tree =
        bw_tree_get_name(stage->world, get_value(stage, info.id, "_tree", "tree").tree);
    g_string_printf(line, "%s %s in %s at %a %a %a %a %a runs %s", info.id,
                    info.type.index ? bw_scene_type_name(stage->scene, info.type) : "",
                    id_of(stage, info.parent), pose.position.x, pose.position.y, pose.position.z,
                    pose.heading, scale, tree ? tree : "none");
    if (!bw_scene_is(stage->scene, entity, bw_scene_find_type(stage->scene, "Thing")))
        return g_string_free(line, FALSE);
    g_string_append_printf(line, " n=%d", get_value(stage, info.id, "n", "int").integer);
    g_string_append_printf(line, " color=%d", get_value(stage, info.id, "color", "Color").integer);
    g_string_append_printf(line, " label=%s",
                           get_value(stage, info.id, "label", "string").string.text);
    g_string_append_printf(line, " watches=%s route=",
                           id_of(stage, get_value(stage, info.id, "watches", "entity").entity));

    const bw_list route = get_value(stage, info.id, "route", "entity[]").list;
    for (guint i = 0; i < route.count; i++)
        g_string_append_printf(line, "%s,",
                               id_of(stage, bw_list_item(stage->world, route, i).entity));
    return g_string_free(line, FALSE);
}

static int
compare_lines(gconstpointer one, gconstpointer other)
{
    return strcmp(*(char *const *)one, *(char *const *)other);
}

char *
join_sorted(GPtrArray *lines)
{
    g_ptr_array_sort(lines, compare_lines);
    g_ptr_array_add(lines, NULL);
    return g_strjoinv("\n", (char **)lines->pdata);
}

char *
dump_scene(Stage *stage)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);

    for (bw_entity_id at = { 0 };
         (at = bw_scene_next(stage->scene, (bw_entity_type_id){ 0 }, at)).generation;)
        g_ptr_array_add(lines, describe_entity(stage, at));
    return join_sorted(lines);
}
