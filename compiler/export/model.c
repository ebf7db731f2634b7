/* Meshes, through Assimp. */
#include "export/assets.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <math.h>

#define STEPS                                                                                      \
    (aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_GenNormals |              \
     aiProcess_PreTransformVertices | aiProcess_FlipUVs)

static gboolean
has_ending(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');

    return dot && g_ascii_strcasecmp(dot, ending) == 0;
}

gboolean
bw_is_model_path(const char *path)
{
    return has_ending(path, ".gltf") || has_ending(path, ".glb") || has_ending(path, ".obj");
}

/* ---- Assimp opens files through these, which note them and keep it away from pipes ---- */

static FILE *
stream_of(const struct aiFile *file)
{
    return (FILE *)(void *)file->UserData;
}

static size_t
read_file(struct aiFile *file, char *buffer, size_t size, size_t count)
{
    return fread(buffer, size, count, stream_of(file));
}

static size_t
tell_file(struct aiFile *file)
{
    return (size_t)ftell(stream_of(file));
}

static size_t
measure_file(struct aiFile *file)
{
    struct stat status;

    return fstat(fileno(stream_of(file)), &status) == 0 ? (size_t)status.st_size : 0;
}

static enum aiReturn
seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    const int whence = origin == aiOrigin_SET   ? SEEK_SET
                       : origin == aiOrigin_CUR ? SEEK_CUR
                                                : SEEK_END;

    return fseek(stream_of(file), (long)offset, whence) == 0 ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static struct aiFile *
open_file(struct aiFileIO *io, const char *path, const char *mode G_GNUC_UNUSED)
{
    GPtrArray *sources = (GPtrArray *)(void *)io->UserData;
    FILE *stream = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_fopen(path, "rb") : NULL;

    if (!g_ptr_array_find_with_equal_func(sources, path, g_str_equal, NULL))
        g_ptr_array_add(sources, g_strdup(path));
    if (!stream)
        return NULL;

    struct aiFile *file = g_new0(struct aiFile, 1);
    *file = (struct aiFile){ .ReadProc = read_file,
                             .TellProc = tell_file,
                             .FileSizeProc = measure_file,
                             .SeekProc = seek_file,
                             .UserData = (aiUserData)stream };
    return file;
}

static void
close_file(struct aiFileIO *io G_GNUC_UNUSED, struct aiFile *file)
{
    fclose(stream_of(file));
    g_free(file);
}

/* ---- Materials ---- */

typedef struct {
    const char *path;
    const struct aiScene *scene;
    GPtrArray *sources;
    BwShape *shape;
} Reading;

static BwImage *
read_embedded(const Reading *reading, const char *number, GError **error)
{
    const guint64 index = g_ascii_strtoull(number, NULL, 10);
    const struct aiTexture *texture =
        index < reading->scene->mNumTextures ? reading->scene->mTextures[index] : NULL;
    /* With no height, the width counts the bytes of a file. glTF embeds no other kind. */
    g_autoptr(GBytes) bytes = texture && texture->mHeight == 0
                                  ? g_bytes_new(texture->pcData, texture->mWidth)
                                  : g_bytes_new(NULL, 0);

    return bw_image_from_bytes(bytes, error);
}

static BwImage *
read_beside(const Reading *reading, const char *name, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(reading->path);
    g_autofree char *unescaped =
        has_ending(reading->path, ".obj") ? NULL : g_uri_unescape_string(name, NULL);
    g_autofree char *relative = g_strdelimit(g_strdup(unescaped ? unescaped : name), "\\", '/');
    char *path = g_canonicalize_filename(relative, folder);

    g_ptr_array_add(reading->sources, path);
    return bw_image_load(path, error);
}

static BwImage *
read_texture(const Reading *reading, const struct aiMaterial *material)
{
    struct aiString name;
    g_autoptr(GError) error = NULL;

    if (aiGetMaterialTexture(material, aiTextureType_DIFFUSE, 0, &name, NULL, NULL, NULL, NULL,
                             NULL, NULL) != aiReturn_SUCCESS)
        return NULL;

    BwImage *image = name.data[0] == '*' ? read_embedded(reading, name.data + 1, &error)
                                         : read_beside(reading, name.data, &error);
    if (!image && !reading->shape->flaw) {
        g_autofree char *shown = g_utf8_make_valid(name.data, -1);

        reading->shape->flaw =
            g_strdup_printf(_("Its texture “%s” cannot be read: %s"), shown, error->message);
    }
    return image ? image : bw_image_ref(bw_image_placeholder());
}

static BwColor
read_color(const struct aiMaterial *material)
{
    struct aiColor4D color;
    struct aiString name;

    /* Assimp gives a gray one to what has no material. */
    if ((aiGetMaterialString(material, AI_MATKEY_NAME, &name) == aiReturn_SUCCESS &&
         g_str_equal(name.data, AI_DEFAULT_MATERIAL_NAME)) ||
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color) != aiReturn_SUCCESS)
        return BW_WHITE;
    return (BwColor){ bw_linear_to_srgb(color.r), bw_linear_to_srgb(color.g),
                      bw_linear_to_srgb(color.b) };
}

/* ---- Triangles ---- */

static bw_vec3
stand_up(struct aiVector3D vector)
{
    return (bw_vec3){ vector.x, -vector.z, vector.y };
}

static void
read_mesh(const Reading *reading, const struct aiMesh *mesh)
{
    const struct aiMaterial *material = reading->scene->mMaterials[mesh->mMaterialIndex];
    g_autoptr(BwImage) image = read_texture(reading, material);
    const BwColor color = read_color(material);

    for (guint i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        BwVertex corners[3] = { 0 };

        if (face->mNumIndices != 3)
            continue;
        for (guint k = 0; k < 3; k++) {
            const guint index = face->mIndices[k];

            corners[k].position = stand_up(mesh->mVertices[index]);
            if (mesh->mNormals)
                corners[k].normal = stand_up(mesh->mNormals[index]);
            if (mesh->mTextureCoords[0])
                corners[k].uv =
                    (bw_uv){ mesh->mTextureCoords[0][index].x, mesh->mTextureCoords[0][index].y };
        }
        bw_shape_add(reading->shape, image, color, corners);
    }
}

BwShape *
bw_model_read(const char *path, GPtrArray *sources, GError **error)
{
    struct aiFileIO io = { open_file, close_file, (aiUserData)sources };

    if (!bw_is_model_path(path)) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                            _("Its name does not end in .gltf, .glb or .obj"));
        return NULL;
    }

    const struct aiScene *scene = aiImportFileEx(path, STEPS, &io);
    if (!scene) {
        g_autofree char *reason = g_utf8_make_valid(aiGetErrorString(), -1);

        if (g_str_has_suffix(g_strstrip(g_strdelimit(reason, "\r\n", ' ')), "."))
            reason[strlen(reason) - 1] = '\0';
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, reason);
        return NULL;
    }

    g_autoptr(BwShape) shape = bw_shape_new();
    for (guint i = 0; i < scene->mNumMeshes; i++)
        read_mesh(&(Reading){ path, scene, sources, shape }, scene->mMeshes[i]);
    aiReleaseImport(scene);
    if (shape->parts->len > 0)
        return g_steal_pointer(&shape);
    g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, _("It has no triangles"));
    return NULL;
}
