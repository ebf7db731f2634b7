/* What the game has written follows the renames that programs declare, as variables do. */
#include "core/migrate/mapping.h"
#include "scene/save.h"

#include <string.h>

static const bw_pack *
current(const bw_pack *pack)
{
    while (pack && pack->successor)
        pack = pack->next;
    return pack;
}

#define EACH_PACK(pack, scene)                                                                     \
    for (const bw_pack *pack = current((scene)->packs); (pack); (pack) = current((pack)->next))

static bool
variable_goes_by(const bw_program *program, const char *name, const char *old)
{
    bool found = bw_goes_by(program, BW_RENAME_VARIABLE, "", name, old);

    for (uint32_t i = 0; !found && i < program->tree_count; i++)
        found = bw_goes_by(program, BW_RENAME_MEMBER, program->trees[i].info.name, name, old);
    return found;
}

const bw_scene_key *
bw_find_heir_key(const bw_scene *scene, const char *name, const char *type)
{
    const bw_scene_key *same = bw_symbols_find(&scene->keys, (bw_key){ name, type, 0 }), *key;

    if (same && bw_declaration_of_key(scene, same->symbol.index))
        return same;
    for (uint32_t i = BW_KEY_GROUP + 1; (key = bw_symbols_at(&scene->keys, i)); i++) {
        if (key == same || strcmp(key->symbol.key.detail, type) != 0)
            continue;
        EACH_PACK(pack, scene)
        {
            if (variable_goes_by(pack->program, key->symbol.key.name, name) &&
                bw_declaration_of_key(scene, i))
                return key;
        }
    }
    return same;
}

bw_tree_id
bw_find_heir_tree(const bw_scene *scene, const char *name)
{
    const bw_tree_id same = bw_world_find_tree(scene->world, name ? name : "");

    if (same.index || !name || !*name)
        return same;
    EACH_PACK(pack, scene)
    {
        for (uint32_t i = 0; i < pack->program->tree_count; i++) {
            const char *heir = pack->program->trees[i].info.name;

            if (bw_goes_by(pack->program, BW_RENAME_TREE, "", heir, name))
                return bw_world_find_tree(scene->world, heir);
        }
    }
    return same;
}

int32_t
bw_find_heir_choice(const bw_scene *scene, const bw_type_property *property, const char *name)
{
    const char *type = property->key->symbol.key.detail;
    char scope[256] = "";

    for (uint32_t i = 0; i < property->value_count; i++) {
        if (strcmp(property->values[i], name) == 0)
            return (int32_t)i;
    }
    if (strlen(type) < sizeof scope)
        memcpy(scope, type, strcspn(type, "["));
    EACH_PACK(pack, scene)
    {
        for (uint32_t i = 0; i < property->value_count; i++) {
            if (bw_goes_by(pack->program, BW_RENAME_VALUE, scope, property->values[i], name))
                return (int32_t)i;
        }
    }
    return property->key->is_list ? 0 : property->initial.integer;
}
