#include "model/level/panels/choices.h"

#include "export/scenery.h"
#include "model/level/edits.h"
#include "model/level/panels/sheet.h"

#include <glib/gi18n-lib.h>

/* A level may lie in a folder as large as someone's home. */
#define MOST_FILES_SEEN 10000

static void
choice_free(gpointer data)
{
    BwChoice *choice = data;

    g_free(choice->value);
    g_free(choice->title);
    g_free(choice->detail);
    g_free(choice->picture);
    g_free(choice);
}

static char *
fold(const char *text)
{
    return g_str_is_ascii(text) ? g_ascii_strdown(text, -1) : g_utf8_casefold(text, -1);
}

GStrv
bw_search_split(const char *search)
{
    g_autofree char *folded = fold(search);

    return bw_split_words(folded);
}

gboolean
bw_search_matches(GStrv words, const char *const *texts, guint count)
{
    for (char **word = words; *word; word++) {
        gboolean found = FALSE;

        for (guint i = 0; i < count && !found; i++) {
            g_autofree char *text = texts[i] ? fold(texts[i]) : NULL;

            found = text && strstr(text, *word);
        }
        if (!found)
            return FALSE;
    }
    return TRUE;
}

BwChoices *
bw_choices_new(const char *search)
{
    BwChoices *choices = g_new0(BwChoices, 1);

    choices->words = bw_search_split(search);
    choices->items = g_ptr_array_new_with_free_func(choice_free);
    return choices;
}

void
bw_choices_free(BwChoices *choices)
{
    g_strfreev(choices->words);
    g_ptr_array_unref(choices->items);
    g_free(choices);
}

/* What is named in full comes first, so that "wall1" is not lost among "wall10" and its kin. */
BwChoice *
bw_choices_offer(BwChoices *choices, const char *value, const char *title, const char *detail)
{
    const gboolean is_exact = choices->words[0] && !choices->words[1] &&
                              g_ascii_strcasecmp(choices->words[0], value) == 0;

    if (!is_exact && (choices->has_more ||
                      !bw_search_matches(choices->words, (const char *[]){ title, detail }, 2)))
        return NULL;
    if (choices->items->len == BW_MOST_CHOICES) {
        choices->has_more = TRUE;
        if (!is_exact)
            return NULL;
        g_ptr_array_set_size(choices->items, BW_MOST_CHOICES - 1);
    }

    BwChoice *choice = g_new(BwChoice, 1);
    *choice = (BwChoice){ g_strdup(value), g_strdup(title), g_strdup(detail), NULL };
    g_ptr_array_insert(choices->items, is_exact ? 0 : -1, choice);
    return choice;
}

/* ---- Entities ---- */

static gboolean
is_offered(BwStage *stage, const BwEntity *entity)
{
    return entity->state == BW_ENTITY_PRESENT &&
           bw_stage_permits(stage, entity, BW_ACCESS_REFER, NULL);
}

static void
offer_entity(BwChoices *choices, const BwEntity *entity)
{
    g_autofree char *kind =
        g_strdup_printf(_("%s in %s"), bw_entity_describe_type(entity), entity->brick->name);
    g_autofree char *detail = entity->name ? g_strjoin(" · ", entity->id, kind, NULL) : NULL;

    bw_choices_offer(choices, entity->id, entity->name ? entity->name : entity->id,
                     detail ? detail : kind);
}

void
bw_offer_entities(BwChoices *choices, BwStage *stage)
{
    BW_EACH(BwEntity, entity, bw_stage_get_scene(stage)->entities) {
        if (is_offered(stage, entity))
            offer_entity(choices, entity);
    }
}

void
bw_offer_parents(BwChoices *choices, BwStage *stage)
{
    g_autoptr(GHashTable) below = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) open =
        g_ptr_array_copy((GPtrArray *)bw_stage_get_selection(stage), NULL, NULL);

    while (open->len > 0) {
        BwEntity *entity = g_ptr_array_steal_index(open, open->len - 1);

        for (BwEntity *child = g_hash_table_add(below, entity) ? entity->first_child : NULL; child;
             child = child->next_sibling)
            g_ptr_array_add(open, child);
    }
    bw_choices_offer(choices, "none", _("None"), _("At the top of the scene"));
    /* Groups are the likely parents. */
    for (gint groups = TRUE; groups >= FALSE; groups--) {
        BW_EACH(BwEntity, entity, bw_stage_get_scene(stage)->entities) {
            if (!bw_entity_is_group(entity) == !groups && is_offered(stage, entity) &&
                !g_hash_table_contains(below, entity))
                offer_entity(choices, entity);
        }
    }
}

static void
offer_wires_between(BwChoices *choices, const GPtrArray *wires, const BwEntity *from,
                    const BwEntity *to, const BwEntity *other)
{
    BW_EACH(char, event, from->type->events) {
        BW_EACH(char, input, to->type->inputs) {
            g_autofree char *value = g_strjoin("\n", from->id, event, to->id, input, NULL);
            g_autofree char *title =
                g_strdup_printf("%s.%s → %s.%s", from->id, event, to->id, input);
            gboolean is_there = FALSE;

            BW_EACH(BwWire, wire, wires)
                is_there = is_there ||
                           (wire->live && wire->from.entity == from && wire->to.entity == to &&
                            g_str_equal(wire->event, event) && g_str_equal(wire->input, input));
            if (!is_there)
                bw_choices_offer(choices, value, title,
                                 other->name ? other->name : bw_entity_describe_type(other));
        }
    }
}

void
bw_offer_wires(BwChoices *choices, BwStage *stage, const BwEntity *entity)
{
    g_autoptr(GPtrArray) wires = bw_entity_list_wires(stage, entity);

    if (!is_offered(stage, entity))
        return;
    BW_EACH(BwEntity, other, bw_stage_get_scene(stage)->entities) {
        if (other != entity && !choices->has_more && is_offered(stage, other)) {
            offer_wires_between(choices, wires, entity, other, other);
            offer_wires_between(choices, wires, other, entity, other);
        }
    }
    offer_wires_between(choices, wires, entity, entity, entity);
}

gboolean
bw_stage_connect_choice(BwStage *stage, const char *value)
{
    g_auto(GStrv) ends = g_strsplit(value, "\n", -1);
    const BwEntity *from = g_strv_length(ends) == 4 ? bw_stage_find(stage, ends[0]) : NULL;
    const BwEntity *to = from ? bw_stage_find(stage, ends[2]) : NULL;

    return to && bw_stage_connect(stage, from, ends[1], to, ends[3]);
}

void
bw_offer_origins(BwChoices *choices, BwStage *stage, const BwEntity *entity, const char *property)
{
    const gint position = bw_entity_type_find(entity->type, property);

    if (position < 0)
        return;
    for (const BwSetting *setting = entity->settings[position];; setting = setting->beaten) {
        g_autofree char *value = bw_sheet_spell(stage, entity, (guint)position, setting);
        g_autofree char *title =
            g_strdup_printf("%s: %s", setting ? setting->brick->name : _("Default"), value);
        g_autofree char *place =
            setting ? bw_place_describe(bw_element_place(setting->element)) : NULL;
        g_autofree char *detail =
            !setting ? g_strdup_printf(_("Of the type %s"), bw_entity_describe_type(entity))
            : setting == entity->settings[position] ? g_strdup_printf(_("Wins, at %s"), place)
                                                    : g_strdup_printf(_("Beaten, at %s"), place);

        bw_choices_offer(choices, setting ? bw_document_path(setting->brick->document) : "", title,
                         detail);
        if (!setting)
            break;
    }
}

/* ---- Files ---- */

static gint
compare_paths(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Under the project's folder, or else the level's. Breadth first, so a limit drops the deepest. */
static GPtrArray *
find_files(BwStage *stage, const char *const *suffixes)
{
    const char *project = bw_project_get_folder(bw_stage_get_project(stage));
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    guint seen = 0;

    if (bw_stage_get_active(stage))
        g_ptr_array_add(folders, project ? g_strdup(project)
                                         : g_path_get_dirname(bw_document_path(
                                               bw_stage_get_scene(stage)->main->document)));
    for (guint i = 0; i < folders->len; i++) {
        g_autoptr(GDir) folder = g_dir_open(folders->pdata[i], 0, NULL);

        for (const char *name;
             folder && (name = g_dir_read_name(folder)) && seen++ < MOST_FILES_SEEN;) {
            g_autofree char *path = g_build_filename(folders->pdata[i], name, NULL);
            g_autofree char *lower = g_ascii_strdown(name, -1);
            gboolean fits = FALSE;

            if (name[0] == '.' || !g_utf8_validate(name, -1, NULL))
                continue;
            for (const char *const *suffix = suffixes; *suffix; suffix++)
                fits = fits || g_str_has_suffix(lower, *suffix);
            if (fits && g_file_test(path, G_FILE_TEST_IS_REGULAR))
                g_ptr_array_add(files, g_steal_pointer(&path));
            else if (g_file_test(path, G_FILE_TEST_IS_DIR) &&
                     !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
                g_ptr_array_add(folders, g_steal_pointer(&path));
        }
    }
    g_ptr_array_sort(files, compare_paths);
    return files;
}

void
bw_offer_assets(BwChoices *choices, BwStage *stage, BwLook look)
{
    static const char *const meshes[] = { ".gltf", ".glb", ".obj", NULL };
    static const char *const textures[] = { ".png", ".jpg", ".jpeg", ".bmp", ".tga", NULL };
    g_autoptr(GPtrArray) files = find_files(stage, look == BW_LOOK_MESH ? meshes : textures);

    bw_choices_offer(choices, "", _("None"), NULL);
    BW_EACH(char, path, files) {
        g_autofree char *value =
            bw_relative_path(bw_document_path(bw_stage_get_active(stage)->document), path);
        g_autofree char *name = g_path_get_basename(path);
        BwChoice *choice =
            bw_choices_offer(choices, value, name, g_str_equal(name, value) ? NULL : value);

        if (choice)
            choice->picture = g_strdup(path);
    }
}

static gboolean
is_loaded(BwStage *stage, const char *path)
{
    g_autofree char *real = bw_real_path(path);

    BW_EACH(BwDynamicBrick, brick, bw_stage_get_dynamic_bricks(stage)) {
        if (g_str_equal(brick->path, real))
            return TRUE;
    }
    return FALSE;
}

void
bw_offer_bricks(BwChoices *choices, BwStage *stage, BwBrickOffer offer)
{
    const BwComposition *scene = bw_stage_get_scene(stage);

    BW_EACH(BwBrick, brick, scene->bricks) {
        const BwReach reach = bw_stage_get_reach(stage, brick);

        if (offer == BW_BRICKS_TO_MOVE_TO
                ? reach != BW_REACH_ACTIVE
                : offer == BW_BRICKS_TO_USE && reach == BW_REACH_UNREACHABLE)
            bw_choices_offer(choices, bw_document_path(brick->document), brick->name,
                             bw_layer_names[brick->layer]);
    }
    if (offer == BW_BRICKS_TO_MOVE_TO)
        return;

    g_autoptr(GPtrArray) files = find_files(stage, (const char *[]){ ".brick.xml", NULL });
    BW_EACH(char, path, files) {
        g_autofree char *name = bw_brick_name_from_path(path);
        g_autofree char *detail = bw_relative_path(bw_document_path(scene->main->document), path);

        if (!bw_composition_find_brick(scene, path) &&
            (offer == BW_BRICKS_TO_USE || !is_loaded(stage, path)))
            bw_choices_offer(choices, path, name, detail);
    }
}
