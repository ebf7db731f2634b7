/* Meshes and textures that cannot be read, as issues of the scene. */
#include "bricks/private.h"
#include "export/scenery.h"

/* A texture that a thousand blocks name is one mistake. */
#define MOST_REPORTS 10

typedef struct {
    char *reason; /* NULL if it can be read. */
    gboolean is_missing;
    guint reports;
} Verdict;

typedef struct {
    BwComposer composer;
    GHashTable *verdicts; /* By look, document and name. */
    GHashTable *reported; /* BwAttribute. A template's is met once for each instance. */
    GString *key;
    GPtrArray *paths; /* If there is one, files are only listed. */
} Checking;

BwLook
bw_property_look(const BwEntityType *type, const BwProperty *property)
{
    if (property->look != BW_LOOK_PLAIN || !property->type ||
        property->type->kind != BW_TYPE_STRING)
        return property->look;

    const BwLook look = g_str_equal(property->name, "mesh")      ? BW_LOOK_MESH
                        : g_str_equal(property->name, "texture") ? BW_LOOK_TEXTURE
                                                                 : BW_LOOK_PLAIN;
    return look != BW_LOOK_PLAIN && bw_entity_type_is(type, "_Mesh") ? look : BW_LOOK_PLAIN;
}

char *
bw_asset_path(const BwElement *element, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(bw_document_path(element->document));

    return g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);
}

static void
free_verdict(gpointer data)
{
    g_free(((Verdict *)data)->reason);
    g_free(data);
}

static Verdict *
judge(const BwElement *element, const char *name, BwLook look)
{
    g_autofree char *path = bw_asset_path(element, name);
    g_autoptr(GError) error = NULL;
    g_autoptr(BwShape) model = look == BW_LOOK_MESH ? bw_model_load(path, &error) : NULL;
    Verdict *verdict = g_new0(Verdict, 1);

    if (look == BW_LOOK_TEXTURE) {
        BwImage *image = bw_image_load(path, &error);

        g_clear_pointer(&image, bw_image_unref);
    }
    verdict->reason = g_strdup(error ? error->message : model ? model->flaw : NULL);
    verdict->is_missing = g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
    return verdict;
}

static void
check_file(Checking *checking, const BwEntity *entity, const BwElement *element,
           const BwAttribute *attribute, const char *name, BwLook look)
{
    if (!attribute || !*name)
        return;
    g_string_printf(checking->key, "%d %p %s", look, (void *)element->document, name);

    Verdict *verdict = g_hash_table_lookup(checking->verdicts, checking->key->str);
    if (!verdict) {
        if (checking->paths)
            g_ptr_array_add(checking->paths, bw_asset_path(element, name));
        verdict = checking->paths ? g_new0(Verdict, 1) : judge(element, name, look);
        g_hash_table_insert(checking->verdicts, g_strdup(checking->key->str), verdict);
    }
    if (!verdict->reason || verdict->reports == MOST_REPORTS ||
        !g_hash_table_add(checking->reported, (gpointer)attribute))
        return;

    const BwSpot spot = { .unit = checking->composer.unit,
                          .element = element,
                          .attribute = attribute };
    BwDiagnostic *warning =
        look == BW_LOOK_MESH
            ? bw_warning_at(&spot, 0, "missing-mesh", _("The mesh “%s” cannot be read: %s"), name,
                            verdict->reason)
            : bw_warning_at(&spot, 0, "missing-texture", _("The texture “%s” cannot be read: %s"),
                            name, verdict->reason);
    if (++verdict->reports == MOST_REPORTS)
        bw_diagnostic_hint(warning, _("Further uses of it in this file are not listed"));
    else if (verdict->is_missing)
        bw_diagnostic_hint(warning, _("The path starts at the folder of this file"));
    bw_note_issue(&checking->composer, warning, entity);
}

static void
check_surface(Checking *checking, const BwEntity *entity, const BwElement *element)
{
    const BwAttribute *attribute = bw_element_attribute(element, "texture");
    g_autofree char *name = attribute ? g_strstrip(g_strdup(attribute->value)) : NULL;

    if (name && !bw_element_is_disabled(element))
        check_file(checking, entity, element, attribute, name, BW_LOOK_TEXTURE);
}

static void
check_entity(Checking *checking, const BwEntity *entity)
{
    if (entity->block) {
        check_surface(checking, entity, entity->element);
        for (guint i = 0; i < entity->element->child_count; i++) {
            if (g_str_equal(entity->element->children[i]->name, "surface"))
                check_surface(checking, entity, entity->element->children[i]);
        }
    }
    for (guint i = BW_OWN_COUNT; i < entity->type->properties->len; i++) {
        const BwProperty *property = entity->type->properties->pdata[i];
        const BwLook look = bw_property_look(entity->type, property);
        const BwSetting *setting = entity->settings[i];
        const BwExpr *value = setting ? setting->value : property->initial;

        if ((look != BW_LOOK_MESH && look != BW_LOOK_TEXTURE) || !value ||
            value->type->kind != BW_TYPE_STRING)
            continue;
        check_file(checking, entity, setting ? setting->element : property->element,
                   setting ? setting->attribute
                           : bw_element_attribute(property->element, "default"),
                   value->text, look);
    }
}

static void
check_scene(BwUnit *unit, const BwComposition *scene, GPtrArray *paths)
{
    g_autoptr(GHashTable) verdicts =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_verdict);
    g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) key = g_string_new(NULL);
    Checking checking = {
        { .unit = unit, .scene = (BwComposition *)scene }, verdicts, reported, key, paths
    };

    BW_EACH(BwEntity, entity, scene->entities) {
        if (entity->state == BW_ENTITY_PRESENT)
            check_entity(&checking, entity);
    }
}

void
bw_check_assets(BwUnit *unit, const BwComposition *scene)
{
    check_scene(unit, scene, NULL);
}

GPtrArray *
bw_list_assets(const BwComposition *scene)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);

    check_scene(NULL, scene, paths);
    return paths;
}
