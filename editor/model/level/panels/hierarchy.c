#include "model/level/panels/hierarchy.h"

#include "model/level/panels/choices.h"

struct BwHierarchy {
    GArray *lines;
    GHashTable *open; /* Ids. */
    gint first_match;
};

BwHierarchy *
bw_hierarchy_new(void)
{
    BwHierarchy *hierarchy = g_new(BwHierarchy, 1);

    *hierarchy = (BwHierarchy){ g_array_new(FALSE, FALSE, sizeof(BwLine)),
                                g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), -1 };
    return hierarchy;
}

void
bw_hierarchy_free(BwHierarchy *hierarchy)
{
    g_array_unref(hierarchy->lines);
    g_hash_table_unref(hierarchy->open);
    g_free(hierarchy);
}

enum {
    MATCHES = 1,
    HOLDS_MATCH = 2
};

static guint
flags_of(GHashTable *found, const BwEntity *entity)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(found, entity));
}

static GHashTable *
find_matches(const BwComposition *scene, GStrv words)
{
    GHashTable *found = g_hash_table_new(NULL, NULL);

    BW_EACH(BwEntity, entity, scene->entities) {
        const char *texts[] = { entity->id, entity->name, bw_entity_describe_type(entity),
                                entity->brick->name };

        if (!bw_search_matches(words, texts, G_N_ELEMENTS(texts)))
            continue;
        g_hash_table_insert(found, entity, GUINT_TO_POINTER(flags_of(found, entity) | MATCHES));
        for (BwEntity *above = entity->parent.entity;
             above && !(flags_of(found, above) & HOLDS_MATCH); above = above->parent.entity)
            g_hash_table_insert(found, above,
                                GUINT_TO_POINTER(flags_of(found, above) | HOLDS_MATCH));
    }
    return found;
}

/* Returns whether its children show. */
static gboolean
add_line(BwHierarchy *hierarchy, GHashTable *found, BwEntity *entity, guint depth)
{
    const guint flags = found ? flags_of(found, entity) : 0;
    BwLine line = { entity, depth, found ? (flags & HOLDS_MATCH) != 0 : entity->first_child != NULL,
                    FALSE };

    if (found && !flags)
        return FALSE;
    if ((flags & MATCHES) && hierarchy->first_match < 0)
        hierarchy->first_match = (gint)hierarchy->lines->len;
    line.open = line.has_children && (found || g_hash_table_contains(hierarchy->open, entity->id));
    g_array_append_val(hierarchy->lines, line);
    return line.open;
}

/* Without recursion, since parents may nest as deep as there are entities. */
static void
add_branch(BwHierarchy *hierarchy, GHashTable *found, BwEntity *entity)
{
    for (guint depth = 0;;) {
        if (add_line(hierarchy, found, entity, depth)) {
            entity = entity->first_child;
            depth++;
            continue;
        }
        for (; depth > 0 && !entity->next_sibling; depth--)
            entity = entity->parent.entity;
        if (depth == 0)
            return;
        entity = entity->next_sibling;
    }
}

void
bw_hierarchy_show(BwHierarchy *hierarchy, const BwComposition *scene, const char *search)
{
    g_array_set_size(hierarchy->lines, 0);
    hierarchy->first_match = -1;
    if (!scene)
        return;

    g_auto(GStrv) words = bw_search_split(search);
    g_autoptr(GHashTable) found = *words ? find_matches(scene, words) : NULL;
    BW_EACH(BwEntity, entity, scene->entities) {
        if (!entity->parent.entity)
            add_branch(hierarchy, found, entity);
    }
}

guint
bw_hierarchy_count(const BwHierarchy *hierarchy)
{
    return hierarchy->lines->len;
}

const BwLine *
bw_hierarchy_get(const BwHierarchy *hierarchy, guint position)
{
    return position < hierarchy->lines->len ? &g_array_index(hierarchy->lines, BwLine, position)
                                            : NULL;
}

gint
bw_hierarchy_find(const BwHierarchy *hierarchy, const BwEntity *entity)
{
    for (guint i = 0; i < hierarchy->lines->len; i++) {
        if (g_array_index(hierarchy->lines, BwLine, i).entity == entity)
            return (gint)i;
    }
    return -1;
}

gint
bw_hierarchy_first_match(const BwHierarchy *hierarchy)
{
    return hierarchy->first_match;
}

void
bw_hierarchy_set_open(BwHierarchy *hierarchy, const BwEntity *entity, gboolean open)
{
    if (open)
        g_hash_table_add(hierarchy->open, g_strdup(entity->id));
    else
        g_hash_table_remove(hierarchy->open, entity->id);
}

gboolean
bw_hierarchy_uncover(BwHierarchy *hierarchy, const BwEntity *entity)
{
    gboolean changed = FALSE;

    for (const BwEntity *above = entity->parent.entity; above; above = above->parent.entity)
        changed |= g_hash_table_add(hierarchy->open, g_strdup(above->id));
    return changed;
}
