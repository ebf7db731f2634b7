/* glTF 2.0, with a node for each entity. Its Y is up: our (x, y, z) is its (x, z, -y). */
#include "bricks/print.h"
#include "export/export.h"

#include <core/values/number.h>
#include <glib/gi18n-lib.h>
#include <json-glib/json-glib.h>
#include <math.h>

#define LIGHTS "KHR_lights_punctual"
/* A lamp of intensity 1 is a bulb of about 1,250 lumens. */
#define CANDELA 100
#define MOST_BYTES ((gsize)1 << 31)

enum {
    GL_FLOAT = 5126,
    GL_ARRAY_BUFFER = 34962,
};

typedef struct {
    JsonObject *root;
    JsonArray *lights;
    GByteArray *buffer;
    GHashTable *known; /* A key that says what something is, to its index in its array, plus 1. */
    gboolean overflowed;
} Writer;

/* ---- JSON ---- */

/* glTF allows no empty array, so each is made with its first item. */
static JsonArray *
array_of(JsonObject *object, const char *name)
{
    if (!json_object_has_member(object, name))
        json_object_set_array_member(object, name, json_array_new());
    return json_object_get_array_member(object, name);
}

static JsonObject *
add_object(JsonObject *parent, const char *name)
{
    JsonObject *object = json_object_new();

    json_object_set_object_member(parent, name, object);
    return object;
}

static JsonObject *
add_item(JsonObject *parent, const char *name, gint *index)
{
    JsonArray *array = array_of(parent, name);
    JsonObject *object = json_object_new();

    if (index)
        *index = (gint)json_array_get_length(array);
    json_array_add_object_element(array, object);
    return object;
}

static void
set_numbers(JsonObject *object, const char *name, const double *numbers, int count)
{
    for (int i = 0; i < count; i++)
        json_array_add_double_element(array_of(object, name), numbers[i] + 0.0);
}

static void
set_color(JsonObject *object, const char *name, BwColor color, int parts)
{
    set_numbers(object, name,
                (double[]){ bw_srgb_to_linear(color.red), bw_srgb_to_linear(color.green),
                            bw_srgb_to_linear(color.blue), 1 },
                parts);
}

/* -1 if it is not known. */
static gint
recall(const Writer *writer, const char *key)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(writer->known, key)) - 1;
}

static gint
remember(Writer *writer, const char *key, gint index)
{
    g_hash_table_insert(writer->known, g_strdup(key), GINT_TO_POINTER(index + 1));
    return index;
}

/* ---- Data ---- */

static void
pad(GByteArray *bytes, guint8 filler)
{
    while (bytes->len % 4 != 0)
        g_byte_array_append(bytes, &filler, 1);
}

static void
put_word(GByteArray *bytes, guint32 word)
{
    word = GUINT32_TO_LE(word);
    g_byte_array_append(bytes, (const guint8 *)&word, sizeof word);
}

/* For the `size` bytes that are written next. NULL if they do not fit. */
static JsonObject *
add_view(Writer *writer, gsize size, gint *index)
{
    JsonObject *view = add_item(writer->root, "bufferViews", index);

    pad(writer->buffer, 0);
    json_object_set_int_member(view, "buffer", 0);
    json_object_set_int_member(view, "byteOffset", writer->buffer->len);
    json_object_set_int_member(view, "byteLength", (gint64)size);
    writer->overflowed |= writer->buffer->len + size > MOST_BYTES;
    return writer->overflowed ? NULL : view;
}

static JsonObject *
add_accessor(Writer *writer, gint view, guint offset, guint count, const char *type, gint *index)
{
    JsonObject *accessor = add_item(writer->root, "accessors", index);

    json_object_set_int_member(accessor, "bufferView", view);
    json_object_set_int_member(accessor, "byteOffset", offset);
    json_object_set_int_member(accessor, "componentType", GL_FLOAT);
    json_object_set_int_member(accessor, "count", count);
    json_object_set_string_member(accessor, "type", type);
    return accessor;
}

/* The first of three accessors: positions, normals and texture coordinates. */
static gint
write_vertices(Writer *writer, const GArray *vertices)
{
    g_autofree char *key = g_strdup_printf("vertices %p", (void *)vertices);
    gint first = recall(writer, key), index;
    double least[3] = { INFINITY, INFINITY, INFINITY },
           most[3] = { -INFINITY, -INFINITY, -INFINITY };
    JsonObject *view = first < 0 ? add_view(writer, (gsize)vertices->len * 32, &index) : NULL;

    if (!view)
        return first;
    json_object_set_int_member(view, "byteStride", 32);
    json_object_set_int_member(view, "target", GL_ARRAY_BUFFER);
    for (guint i = 0; i < vertices->len; i++) {
        const BwVertex *vertex = &g_array_index(vertices, BwVertex, i);
        const bw_vec3 at = vertex->position, normal = vertex->normal;
        const float numbers[8] = { at.x,     at.z,      -at.y,        normal.x,
                                   normal.z, -normal.y, vertex->uv.u, vertex->uv.v };

        for (int k = 0; k < 8; k++)
            put_word(writer->buffer, bw_float_word(numbers[k]));
        for (int k = 0; k < 3; k++) {
            least[k] = MIN(least[k], numbers[k]);
            most[k] = MAX(most[k], numbers[k]);
        }
    }

    JsonObject *positions = add_accessor(writer, index, 0, vertices->len, "VEC3", &first);
    set_numbers(positions, "min", least, 3);
    set_numbers(positions, "max", most, 3);
    add_accessor(writer, index, 12, vertices->len, "VEC3", NULL);
    add_accessor(writer, index, 24, vertices->len, "VEC2", NULL);
    return remember(writer, key, first);
}

static gint
write_texture(Writer *writer, const BwImage *image)
{
    g_autofree char *key = g_strdup_printf("texture %p", (void *)image);
    gint index = recall(writer, key), view;
    gsize size;
    const guint8 *data = g_bytes_get_data(image->encoded, &size);

    if (index >= 0 || !add_view(writer, size, &view))
        return index;
    g_byte_array_append(writer->buffer, data, (guint)size);

    JsonObject *source = add_item(writer->root, "images", &index);
    json_object_set_int_member(source, "bufferView", view);
    json_object_set_string_member(source, "mimeType", image->media_type);
    json_object_set_int_member(add_item(writer->root, "textures", NULL), "source", index);
    return remember(writer, key, index);
}

static gint
write_material(Writer *writer, const BwImage *image, BwColor color)
{
    g_autofree char *key = g_strdup_printf("material %p %x", (void *)image, bw_color_pack(color));
    gint index = recall(writer, key);

    if (index >= 0)
        return index;

    JsonObject *material = add_item(writer->root, "materials", &index);
    JsonObject *surface = add_object(material, "pbrMetallicRoughness");
    set_color(surface, "baseColorFactor", color, 4);
    json_object_set_int_member(surface, "metallicFactor", 0);
    if (image)
        json_object_set_int_member(add_object(surface, "baseColorTexture"), "index",
                                   write_texture(writer, image));
    if (image && image->has_holes)
        json_object_set_string_member(material, "alphaMode", "MASK");
    if (image == bw_image_placeholder())
        json_object_set_string_member(material, "name", "placeholder");
    return remember(writer, key, index);
}

static gint
write_mesh(Writer *writer, const BwProp *prop)
{
    g_autofree char *key = g_strdup_printf("mesh %p %p %x", (void *)prop->shape,
                                           (void *)prop->image, bw_color_pack(prop->color));
    gint index = recall(writer, key);

    if (index >= 0)
        return index;

    JsonObject *mesh = add_item(writer->root, "meshes", &index);
    json_object_set_string_member(mesh, "name", prop->id);
    BW_EACH(BwShapePart, part, prop->shape->parts) {
        JsonObject *primitive = add_item(mesh, "primitives", NULL);
        JsonObject *attributes = add_object(primitive, "attributes");
        const gint first = write_vertices(writer, part->vertices);

        json_object_set_int_member(attributes, "POSITION", first);
        json_object_set_int_member(attributes, "NORMAL", first + 1);
        json_object_set_int_member(attributes, "TEXCOORD_0", first + 2);
        json_object_set_int_member(primitive, "material",
                                   write_material(writer, prop->image ? prop->image : part->image,
                                                  bw_color_multiply(part->color, prop->color)));
    }
    return remember(writer, key, index);
}

/* ---- Nodes ---- */

static void
write_light(Writer *writer, const BwProp *prop, JsonObject *node)
{
    JsonObject *light = json_object_new();

    json_object_set_string_member(light, "type", "point");
    json_object_set_string_member(light, "name", prop->id);
    set_color(light, "color", prop->color, 3);
    json_object_set_double_member(light, "intensity",
                                  prop->range > 0 ? (double)prop->intensity * CANDELA : 0);
    if (prop->range > 0)
        json_object_set_double_member(light, "range", prop->range);
    json_object_set_int_member(add_object(add_object(node, "extensions"), LIGHTS), "light",
                               json_array_get_length(writer->lights));
    json_array_add_object_element(writer->lights, light);
}

static double
own_number(const BwEntity *entity, const char *property, int word)
{
    return bw_word_float(bw_entity_value(entity, property)->words[word]);
}

static void
write_transform(const BwEntity *entity, JsonObject *node)
{
    const double half_turn = own_number(entity, "_rotation", 0) * G_PI / 360;
    const double scale = own_number(entity, "_scale", 0);
    const double at[3] = { own_number(entity, "_position", 0), own_number(entity, "_position", 2),
                           -own_number(entity, "_position", 1) };

    if (at[0] != 0 || at[1] != 0 || at[2] != 0)
        set_numbers(node, "translation", at, 3);
    if (half_turn != 0)
        set_numbers(node, "rotation", (double[]){ 0, sin(half_turn), 0, cos(half_turn) }, 4);
    if (scale != 1)
        set_numbers(node, "scale", (double[]){ scale, scale, scale }, 3);
}

static void
write_extras(const BwEntity *entity, JsonObject *extras)
{
    const GPtrArray *properties = entity->type->properties;

    json_object_set_string_member(extras, "id", entity->id);
    json_object_set_string_member(extras, "brick", entity->brick->name);
    if (*entity->type->name)
        json_object_set_string_member(extras, "type", entity->type->name);

    JsonObject *values = properties->len > BW_OWN_COUNT ? add_object(extras, "properties") : NULL;
    for (guint i = BW_OWN_COUNT; i < properties->len; i++) {
        const BwProperty *property = properties->pdata[i];
        g_autofree char *text = bw_setting_to_text(property, entity->settings[i]);

        json_object_set_string_member(values, property->name, text);
    }
}

static void
write_nodes(Writer *writer, const BwScenery *scenery, JsonObject *scene)
{
    const GPtrArray *props = bw_scenery_props(scenery);
    g_autoptr(GHashTable) nodes = g_hash_table_new(NULL, NULL);

    BW_EACH(BwProp, prop, props) {
        JsonObject *node = add_item(writer->root, "nodes", NULL);

        g_hash_table_insert(nodes, (gpointer)prop->entity, node);
        json_object_set_string_member(node, "name",
                                      prop->entity->name ? prop->entity->name : prop->id);
        write_transform(prop->entity, node);
        if (prop->shape)
            json_object_set_int_member(node, "mesh", write_mesh(writer, prop));
        if (prop->kind == BW_PROP_LIGHT)
            write_light(writer, prop, node);
        write_extras(prop->entity, add_object(node, "extras"));
    }
    for (guint i = 0; i < props->len; i++) {
        const BwProp *prop = props->pdata[i];
        JsonObject *parent = g_hash_table_lookup(nodes, prop->entity->parent.entity);

        json_array_add_int_element(parent ? array_of(parent, "children") : array_of(scene, "nodes"),
                                   i);
    }
}

/* ---- Files ---- */

static void
put_chunk(GByteArray *file, const char *type, const void *data, gsize size, guint8 filler)
{
    put_word(file, (guint32)(size + 3) / 4 * 4);
    g_byte_array_append(file, (const guint8 *)type, 4);
    g_byte_array_append(file, data, (guint)size);
    pad(file, filler);
}

static GBytes *
pack(const char *json, const GByteArray *buffer)
{
    GByteArray *file = g_byte_array_new();
    const gsize size = 20 + (strlen(json) + 3) / 4 * 4 + (buffer->len > 0 ? 8 + buffer->len : 0);

    g_byte_array_append(file, (const guint8 *)"glTF", 4);
    put_word(file, 2);
    put_word(file, (guint32)size);
    put_chunk(file, "JSON", json, strlen(json), ' ');
    if (buffer->len > 0)
        put_chunk(file, "BIN\0", buffer->data, buffer->len, 0);
    return g_byte_array_free_to_bytes(file);
}

static void
write_buffer(Writer *writer, gboolean binary)
{
    JsonObject *buffer = add_item(writer->root, "buffers", NULL);

    pad(writer->buffer, 0);
    json_object_set_int_member(buffer, "byteLength", writer->buffer->len);
    if (binary)
        return;

    g_autofree char *encoded = g_base64_encode(writer->buffer->data, writer->buffer->len);
    g_autofree char *uri = g_strconcat("data:application/octet-stream;base64,", encoded, NULL);
    json_object_set_string_member(buffer, "uri", uri);
}

GBytes *
bw_export_gltf(const BwScenery *scenery, const char *name, gboolean binary, GError **error)
{
    g_autoptr(JsonObject) root = json_object_new();
    g_autoptr(JsonArray) lights = json_array_new();
    g_autoptr(GByteArray) buffer = g_byte_array_new();
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Writer writer = { root, lights, buffer, known, FALSE };

    JsonObject *asset = add_object(root, "asset");
    json_object_set_string_member(asset, "version", "2.0");
    json_object_set_string_member(asset, "generator", "Brickwork " BW_VERSION);
    json_object_set_int_member(root, "scene", 0);

    JsonObject *scene = add_item(root, "scenes", NULL);
    json_object_set_string_member(scene, "name", name);
    write_nodes(&writer, scenery, scene);
    if (writer.overflowed) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                            _("The scene’s meshes and textures come to over 2 GB"));
        return NULL;
    }
    if (json_array_get_length(lights) > 0) {
        json_array_add_string_element(array_of(root, "extensionsUsed"), LIGHTS);
        json_object_set_array_member(add_object(add_object(root, "extensions"), LIGHTS), "lights",
                                     json_array_ref(lights));
    }
    if (buffer->len > 0)
        write_buffer(&writer, binary);

    g_autoptr(JsonNode) node = json_node_init_object(json_node_alloc(), root);
    g_autoptr(JsonGenerator) generator = json_generator_new();
    g_autoptr(GString) json = g_string_new(NULL);
    json_generator_set_root(generator, node);
    json_generator_set_pretty(generator, !binary);
    json_generator_to_gstring(generator, json);
    /* json-glib leaves this one control character bare. */
    g_string_replace(json, "\x1f", "\\u001f", 0);
    return binary ? pack(json->str, buffer) : g_bytes_new(json->str, json->len);
}
