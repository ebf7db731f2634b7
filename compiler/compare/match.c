#include "compare/match.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static guint64
mix(guint64 hash, const char *text)
{
    do
        hash = (hash ^ (guchar)*text) * 0x100000001B3U;
    while (*text++);
    return hash;
}

/* The order of attributes means nothing. */
static guint64
own_fingerprint(const BwElement *element, const char *ignored)
{
    guint64 hash = mix(mix(0xCBF29CE484222325U, element->name), element->text ? element->text : "");

    for (guint i = 0; i < element->attribute_count; i++) {
        const BwAttribute *attribute = &element->attributes[i];

        if (!g_str_equal(attribute->name, "_id") && g_strcmp0(attribute->name, ignored) != 0)
            hash += mix(mix(0x9E3779B97F4A7C15U, attribute->name), attribute->value);
    }
    return hash;
}

static guint64
deep_fingerprint(const BwElement *element, const char *ignored)
{
    guint64 hash = own_fingerprint(element, ignored);

    for (guint i = 0; i < element->child_count; i++)
        hash = (hash ^ hash >> 29) * 0xBF58476D1CE4E5B9U + bw_fingerprint(element->children[i]);
    return hash;
}

guint64
bw_fingerprint(const BwElement *element)
{
    return deep_fingerprint(element, NULL);
}

#define MOST_NAMING 4

/* What an element is known by among its siblings. */
typedef struct {
    const char *tag;
    const char *attributes[MOST_NAMING];
    gboolean renames; /* Another value in the first attribute may be a new name for the same. */
} Naming;

static const Naming *
scene_naming(const BwElement *element)
{
    static const char *const holders[] = { "brick", "template", "entity", "block", NULL };
    static const Naming namings[] = {
        { "entity", { "id" }, TRUE },
        { "block", { "id" }, TRUE },
        { "property", { "name" }, FALSE },
        { "surface", { "side" }, FALSE },
        { "uses", { "href" }, FALSE },
        { "delete", { "entity" }, FALSE },
        { "override", { "entity", "property" }, FALSE },
        { "connect", { "from", "event", "to", "input" }, FALSE },
        { "disconnect", { "from", "event", "to", "input" }, FALSE },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(namings); i++) {
        if (g_str_equal(element->name, namings[i].tag) &&
            g_strv_contains(holders, element->parent->name))
            return bw_element_get(element, namings[i].attributes[0]) ? &namings[i] : NULL;
    }
    return NULL;
}

/* NULL if it has no name. */
static const Naming *
naming_of(const BwElement *element)
{
    static const char *const members[] = { "in", "out", "inout", "state", "var", "State", NULL };
    static const Naming declared[] = { { NULL, { "name" }, TRUE },
                                       { NULL, { "href" }, TRUE },
                                       { NULL, { "ID" }, TRUE } };
    const BwElement *parent = element->parent;
    const Naming *naming = parent ? scene_naming(element) : NULL;

    if (naming || !parent)
        return naming;
    if (parent->parent)
        return (g_strv_contains(members, element->name) || g_str_equal(parent->name, "type")) &&
                       bw_element_get(element, "name")
                   ? &declared[0]
                   : NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(declared); i++) {
        if (bw_element_get(element, declared[i].attributes[0]))
            return &declared[i];
    }
    return NULL;
}

char *
bw_declared_name(const BwElement *element)
{
    static const char *const joints[MOST_NAMING] = { "", ".", " → ", "." };
    const Naming *naming = naming_of(element);

    if (!naming)
        return NULL;

    GString *name = g_string_new(NULL);
    for (int i = 0; i < MOST_NAMING && naming->attributes[i]; i++) {
        const char *value = bw_element_get(element, naming->attributes[i]);

        g_string_append(g_string_append(name, joints[i]), value ? value : "");
    }
    return g_string_free(name, FALSE);
}

gboolean
bw_order_matters(const BwElement *element)
{
    return element->parent->parent || g_str_equal(element->name, "uses");
}

static void
append_name(GString *text, const BwElement *element)
{
    g_autofree char *name = bw_declared_name(element);
    const char *node = bw_element_get(element, "_node");
    const char *label = bw_element_get(element, "_label"), *id = bw_element_get(element, "_id");

    g_string_append(text, node ? node : element->name);
    if (name)
        g_string_append_printf(text, " %s", name);
    if (label && *label)
        g_string_append_printf(g_string_append_c(text, ' '), _("“%s”"), label);
    if (id && *id)
        g_string_append_printf(text, " (%s)", id);
}

char *
bw_describe_element(const BwElement *element)
{
    g_autoptr(GString) own = g_string_new(NULL);
    const BwElement *holder = element->parent;

    append_name(own, element);
    if (!holder || !holder->parent)
        return g_strdup(own->str);
    while (holder->parent->parent && !scene_naming(holder))
        holder = holder->parent;

    g_autofree char *outer = bw_describe_element(holder);
    /* TRANSLATORS: a node, and the declaration that holds it. */
    return g_strdup_printf(_("%s in %s"), own->str, outer);
}

gboolean *
bw_mark_rising(const guint *numbers, guint count)
{
    g_autofree guint *ends = g_new(guint, count + 1); /* Of the best run of each length. */
    g_autofree guint *before = g_new(guint, count + 1);
    gboolean *marks = g_new0(gboolean, count + 1);
    guint longest = 0;

    for (guint i = 0; i < count; i++) {
        guint low = 0;

        for (guint high = longest; low < high;) {
            const guint middle = (low + high) / 2;

            if (numbers[ends[middle]] < numbers[i])
                low = middle + 1;
            else
                high = middle;
        }
        before[i] = low > 0 ? ends[low - 1] : G_MAXUINT;
        ends[low] = i;
        longest = MAX(longest, low + 1);
    }
    for (guint i = longest > 0 ? ends[longest - 1] : G_MAXUINT; i != G_MAXUINT; i = before[i])
        marks[i] = TRUE;
    return marks;
}

typedef struct {
    GHashTable *partners;
    GPtrArray *paired; /* Elements of the first document whose children are still to be matched. */
} Matching;

static void
pair(Matching *matching, const BwElement *one, const BwElement *other)
{
    g_hash_table_insert(matching->partners, (gpointer)one, (gpointer)other);
    g_hash_table_insert(matching->partners, (gpointer)other, (gpointer)one);
    g_ptr_array_add(matching->paired, (gpointer)one);
}

static const BwElement *
partner_of(const Matching *matching, const BwElement *element)
{
    return g_hash_table_lookup(matching->partners, element);
}

/* An id that stands twice maps to NULL. */
static void
index_ids(GHashTable *ids, const BwElement *element)
{
    const char *id = bw_element_get(element, "_id");

    if (id && element->parent)
        g_hash_table_insert(ids, (gpointer)id,
                            g_hash_table_contains(ids, id) ? NULL : (gpointer)element);
    for (guint i = 0; i < element->child_count; i++)
        index_ids(ids, element->children[i]);
}

static void
pair_by_id(Matching *matching, const BwElement *element, GHashTable *ours, GHashTable *theirs)
{
    const char *id = bw_element_get(element, "_id");
    const BwElement *other = id ? g_hash_table_lookup(theirs, id) : NULL;

    if (other && g_hash_table_lookup(ours, id) == element)
        pair(matching, element, other);
    for (guint i = 0; i < element->child_count; i++)
        pair_by_id(matching, element->children[i], ours, theirs);
}

typedef enum {
    BY_NAME,
    BY_CONTENT,
    BY_ATTRIBUTES,
    BY_ALL_BUT_NAME,
    BY_TAG_AND_NEIGHBOR,
    WAY_COUNT
} Way;

/* 0 if the element cannot be matched in this way. `neighbor` is the first document's version of
   the nearest earlier sibling that has a partner. */
static guint64
key_of(const BwElement *element, Way way, const BwElement *neighbor)
{
    const Naming *naming = naming_of(element);

    if (way == BY_NAME) {
        g_autofree char *name = bw_declared_name(element);

        return name ? mix(mix(1, element->name), name) : 0;
    }
    if (way == BY_ALL_BUT_NAME)
        return naming && naming->renames
                   ? deep_fingerprint(element, naming->tag ? naming->attributes[0] : "name") +
                         (guintptr)neighbor
                   : 0;
    if (naming)
        return 0;
    if (way == BY_TAG_AND_NEIGHBOR)
        return mix((guintptr)neighbor, element->name);
    return way == BY_CONTENT ? bw_fingerprint(element) : own_fingerprint(element, NULL);
}

static gboolean
have_different_ids(const BwElement *one, const BwElement *other)
{
    const char *first = bw_element_get(one, "_id"), *second = bw_element_get(other, "_id");

    return first && second && !g_str_equal(first, second);
}

static void
pair_children(Matching *matching, const BwElement *one, const BwElement *other, Way way)
{
    g_autoptr(GHashTable) waiting =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, (GDestroyNotify)g_queue_free);
    const BwElement *neighbor = NULL;

    for (guint i = 0; i < one->child_count; i++) {
        const BwElement *child = one->children[i];
        const guint64 key = partner_of(matching, child) ? 0 : key_of(child, way, neighbor);
        GQueue *queue = g_hash_table_lookup(waiting, &key);

        neighbor = partner_of(matching, child) ? child : neighbor;
        if (key && !queue)
            g_hash_table_insert(waiting, g_memdup2(&key, sizeof key), queue = g_queue_new());
        if (key)
            g_queue_push_tail(queue, (gpointer)child);
    }

    neighbor = NULL;
    for (guint i = 0; i < other->child_count && g_hash_table_size(waiting) > 0; i++) {
        const BwElement *child = other->children[i], *known = partner_of(matching, child);
        const guint64 key = known ? 0 : key_of(child, way, neighbor);
        GQueue *queue = g_hash_table_lookup(waiting, &key);
        const BwElement *candidate = queue ? g_queue_peek_head(queue) : NULL;

        neighbor = known ? known : neighbor;
        if (candidate && (way == BY_NAME || !have_different_ids(candidate, child)))
            pair(matching, g_queue_pop_head(queue), child);
    }
}

/* A tree that was renamed, or a wrapper without an id, still holds the same nodes. */
static void
pair_by_children(Matching *matching, const BwElement *one, const BwElement *other)
{
    for (guint i = 0; i < one->child_count; i++) {
        const BwElement *child = one->children[i];

        for (guint k = 0; k < child->child_count && !partner_of(matching, child); k++) {
            const BwElement *inner = partner_of(matching, child->children[k]);
            const BwElement *holder = inner ? inner->parent : NULL;

            if (holder && holder->parent == other && !partner_of(matching, holder) &&
                g_str_equal(holder->name, child->name) && !have_different_ids(child, holder))
                pair(matching, child, holder);
        }
    }
}

GHashTable *
bw_match(const BwDocument *one, const BwDocument *other)
{
    g_autoptr(GHashTable) ours = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) theirs = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) paired = g_ptr_array_new();
    Matching matching = { g_hash_table_new(NULL, NULL), paired };

    pair(&matching, bw_document_root(one), bw_document_root(other));
    index_ids(ours, bw_document_root(one));
    index_ids(theirs, bw_document_root(other));
    pair_by_id(&matching, bw_document_root(one), ours, theirs);
    for (guint i = 0; i < paired->len; i++) {
        const BwElement *element = paired->pdata[i], *partner = partner_of(&matching, element);

        for (Way way = 0; way < WAY_COUNT && element->child_count > 0; way++) {
            pair_children(&matching, element, partner, way);
            if (way == BY_NAME)
                pair_by_children(&matching, element, partner);
        }
    }
    return matching.partners;
}
