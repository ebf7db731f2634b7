#include "views/level/preview/renderer.h"

#include <epoxy/gl.h>
#include <glib/gi18n-lib.h>
#include <math.h>

/* Those nearest to the camera's focus shine. */
#define MOST_LAMPS 16
#define SHADOW_SIDE 256
/* What is this near to a lamp, such as its shade, casts no shadow. */
#define SHADOW_NEAR 0.3
/* Vertices times lamps. Past this, the farther lamps cast no shadows. */
#define SHADOW_BUDGET 2000000
/* A night must still show its walls. */
#define LEAST_AMBIENT 0.16F

/* Batches on the card. */
typedef struct {
    GLuint array, buffer;
    GArray *runs;
    gsize caster_count;
} Store;

typedef struct {
    GLuint texture;
    GLint first;
    GLsizei count;
    gboolean casts_shadow;
} Run;

struct BwRenderer {
    GLuint scene_program, shadow_program;
    GLuint white, shadow_map, shadow_frame;
    gboolean has_shadows;
    GHashTable *textures; /* By BwImage. */
    Store still, restless, lines;
    GChecksum *casters; /* Of what this frame's shadows depend on. */
    char *shadows_drawn;
};

/* ---- Programs ---- */

static gboolean
add_shader(GLuint program, GLenum kind, const char *name, GError **error)
{
    g_autofree char *path = g_strconcat("/brickwork/editor/level/preview/", name,
                                        kind == GL_VERTEX_SHADER ? ".vert" : ".frag", NULL);
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, 0, NULL);
    const char *const parts[] = {
        epoxy_is_desktop_gl()
            ? "#version 150\n"
            : "#version 300 es\nprecision highp float;\nprecision highp sampler2D;\n",
        "#define MOST_LAMPS " G_STRINGIFY(MOST_LAMPS) "\n#define SHADOW_SIDE " G_STRINGIFY(
            SHADOW_SIDE) "\n",
        "#define SHADOW_NEAR " G_STRINGIFY(SHADOW_NEAR) "\n",
        g_bytes_get_data(bytes, NULL),
    };
    const GLuint shader = glCreateShader(kind);
    char log[512] = "";
    GLint status;

    glShaderSource(shader, G_N_ELEMENTS(parts), parts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &status);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (!status)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, log);
    return status;
}

static gboolean
make_program(GLuint *program, const char *name, GError **error)
{
    static const char *const attributes[] = { "position", "normal", "uv", "color" };
    char log[512] = "";
    GLint status;

    *program = glCreateProgram();
    if (!add_shader(*program, GL_VERTEX_SHADER, name, error) ||
        !add_shader(*program, GL_FRAGMENT_SHADER, name, error))
        return FALSE;
    for (GLuint i = 0; i < G_N_ELEMENTS(attributes); i++)
        glBindAttribLocation(*program, i, attributes[i]);
    glLinkProgram(*program);
    glGetProgramiv(*program, GL_LINK_STATUS, &status);
    glGetProgramInfoLog(*program, sizeof log, NULL, log);
    if (!status)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, log);
    return status;
}

/* ---- Textures and vertices ---- */

static GLuint
new_texture(GLint filter)
{
    GLuint texture;

    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                    filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    return texture;
}

static void
delete_texture(gpointer texture)
{
    glDeleteTextures(1, &(GLuint){ GPOINTER_TO_UINT(texture) });
}

static GLuint
texture_for(BwRenderer *renderer, BwImage *image)
{
    GLuint texture =
        image ? GPOINTER_TO_UINT(g_hash_table_lookup(renderer->textures, image)) : renderer->white;

    if (texture || !image)
        return texture;
    texture = new_texture(GL_LINEAR_MIPMAP_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, gdk_pixbuf_get_width(image->pixels),
                 gdk_pixbuf_get_height(image->pixels), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 gdk_pixbuf_read_pixels(image->pixels));
    glGenerateMipmap(GL_TEXTURE_2D);
    g_hash_table_insert(renderer->textures, bw_image_ref(image), GUINT_TO_POINTER(texture));
    return texture;
}

static void
open_store(Store *store)
{
    static const struct {
        GLint size;
        guint offset;
    } layout[] = { { 3, offsetof(BwVertex, position) },
                   { 3, offsetof(BwVertex, normal) },
                   { 2, offsetof(BwVertex, uv) },
                   { 4, offsetof(BwPaintedVertex, color) } };

    store->runs = g_array_new(FALSE, FALSE, sizeof(Run));
    glGenVertexArrays(1, &store->array);
    glGenBuffers(1, &store->buffer);
    glBindVertexArray(store->array);
    glBindBuffer(GL_ARRAY_BUFFER, store->buffer);
    for (GLuint i = 0; i < G_N_ELEMENTS(layout); i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, layout[i].size, i == 3 ? GL_UNSIGNED_BYTE : GL_FLOAT, i == 3,
                              sizeof(BwPaintedVertex), GUINT_TO_POINTER(layout[i].offset));
    }
}

static void
close_store(Store *store)
{
    glDeleteVertexArrays(1, &store->array);
    glDeleteBuffers(1, &store->buffer);
    g_array_unref(store->runs);
}

static void
fill_store(BwRenderer *renderer, Store *store, const BwFrame *frame)
{
    g_autoptr(GPtrArray) batches =
        bw_batch_props(frame->scenery, store == &renderer->restless, frame->ceiling);
    const GLsizeiptr size = sizeof(BwPaintedVertex);
    GLint count = 0;

    BW_EACH(BwBatch, batch, batches)
        count += (GLint)batch->vertices->len;
    glBindBuffer(GL_ARRAY_BUFFER, store->buffer);
    glBufferData(GL_ARRAY_BUFFER, count * size, NULL, GL_DYNAMIC_DRAW);
    g_array_set_size(store->runs, 0);
    store->caster_count = 0;
    count = 0;
    BW_EACH(BwBatch, batch, batches) {
        const Run run = { texture_for(renderer, batch->image), count, (GLsizei)batch->vertices->len,
                          batch->casts_shadow };

        glBufferSubData(GL_ARRAY_BUFFER, run.first * size, run.count * size, batch->vertices->data);
        g_array_append_val(store->runs, run);
        count += run.count;
        store->caster_count += run.casts_shadow ? (gsize)run.count : 0;
        if (run.casts_shadow && store == &renderer->restless)
            g_checksum_update(renderer->casters, (const guchar *)batch->vertices->data,
                              run.count * size);
    }
}

static void
draw_store(const Store *store, gboolean for_shadows)
{
    glBindVertexArray(store->array);
    for (guint i = 0; i < store->runs->len; i++) {
        const Run *run = &g_array_index(store->runs, Run, i);

        if (for_shadows && !run->casts_shadow)
            continue;
        glBindTexture(GL_TEXTURE_2D, run->texture);
        glDrawArrays(GL_TRIANGLES, run->first, run->count);
    }
}

static void
draw_lines(const BwRenderer *renderer, const GArray *lines)
{
    glBindVertexArray(renderer->lines.array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->lines.buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(lines->len * sizeof(BwPaintedVertex)), lines->data,
                 GL_STREAM_DRAW);
    glBindTexture(GL_TEXTURE_2D, renderer->white);
    glDrawArrays(GL_LINES, 0, (GLsizei)lines->len);
}

/* ---- Light ---- */

typedef struct {
    int count, shadow_count;
    float places[MOST_LAMPS][4], colors[MOST_LAMPS][3];
} Lamps;

static float
remoteness(const BwProp *lamp, const bw_vec3 *focus)
{
    const bw_vec3 at = lamp->pose.position;

    return hypotf(hypotf(at.x - focus->x, at.y - focus->y), at.z - focus->z) - lamp->range;
}

static gint
compare_lamps(gconstpointer a, gconstpointer b, gpointer focus)
{
    const float first = remoteness(*(BwProp *const *)a, focus),
                second = remoteness(*(BwProp *const *)b, focus);

    return (first > second) - (first < second);
}

static Lamps
choose_lamps(const BwRenderer *renderer, const BwFrame *frame)
{
    g_autoptr(GPtrArray) lit = g_ptr_array_new();
    const gsize affordable =
        SHADOW_BUDGET / (renderer->still.caster_count + renderer->restless.caster_count + 1);
    Lamps lamps = { 0 };

    BW_EACH(BwProp, prop, bw_scenery_props(frame->scenery)) {
        if (frame->has_lamps && prop->kind == BW_PROP_LIGHT && prop->intensity > 0 &&
            prop->range > 0 && bw_prop_is_shown(prop, frame->ceiling))
            g_ptr_array_add(lit, prop);
    }
    /* Where all can be had, their order stays, and so do their shadows. */
    if (lit->len > MIN(affordable, MOST_LAMPS))
        g_ptr_array_sort_with_data(lit, compare_lamps, (gpointer)&frame->camera.focus);
    for (; lamps.count < (int)MIN(lit->len, MOST_LAMPS); lamps.count++) {
        const BwProp *lamp = lit->pdata[lamps.count];
        const bw_vec3 at = lamp->pose.position;
        const BwColor color = bw_color_multiply(lamp->color, lamp->color);

        memcpy(lamps.places[lamps.count], (float[]){ at.x, at.y, at.z, lamp->range },
               sizeof lamps.places[0]);
        memcpy(lamps.colors[lamps.count],
               (float[]){ color.red * lamp->intensity, color.green * lamp->intensity,
                          color.blue * lamp->intensity },
               sizeof lamps.colors[0]);
    }
    lamps.shadow_count = renderer->has_shadows ? (int)MIN((gsize)lamps.count, affordable) : 0;
    return lamps;
}

static void
draw_shadows(BwRenderer *renderer, const Lamps *lamps)
{
    const GLuint program = renderer->shadow_program;
    GLint screen, viewport[4];

    g_checksum_update(renderer->casters, (const guchar *)lamps->places,
                      lamps->shadow_count * (gssize)sizeof lamps->places[0]);
    if (lamps->shadow_count == 0 ||
        g_strcmp0(g_checksum_get_string(renderer->casters), renderer->shadows_drawn) == 0)
        return;
    g_free(renderer->shadows_drawn);
    renderer->shadows_drawn = g_strdup(g_checksum_get_string(renderer->casters));

    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &screen);
    glGetIntegerv(GL_VIEWPORT, viewport);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_frame);
    glClear(GL_DEPTH_BUFFER_BIT);
    glUseProgram(program);
    for (int i = 0; i < 6 * lamps->shadow_count; i++) {
        glViewport(i % 6 * SHADOW_SIDE, i / 6 * SHADOW_SIDE, SHADOW_SIDE, SHADOW_SIDE);
        glUniform3fv(glGetUniformLocation(program, "lamp"), 1, lamps->places[i / 6]);
        glUniform1i(glGetUniformLocation(program, "square"), i % 6);
        draw_store(&renderer->still, TRUE);
        draw_store(&renderer->restless, TRUE);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)screen);
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
}

static void
make_shadow_map(BwRenderer *renderer)
{
    GLint screen;

    renderer->shadow_map = new_texture(GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, 6 * SHADOW_SIDE, MOST_LAMPS * SHADOW_SIDE,
                 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &screen);
    glGenFramebuffers(1, &renderer->shadow_frame);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_frame);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, renderer->shadow_map,
                           0);
    glDrawBuffers(1, &(GLenum){ GL_NONE });
    glReadBuffer(GL_NONE);
    renderer->has_shadows = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)screen);
}

/* ---- The whole ---- */

void
bw_renderer_draw(BwRenderer *renderer, const BwFrame *frame, gboolean is_stale)
{
    const GLuint program = renderer->scene_program;
    float view[16];

    glActiveTexture(GL_TEXTURE0);
    g_checksum_reset(renderer->casters);
    if (is_stale) {
        g_clear_pointer(&renderer->shadows_drawn, g_free);
        fill_store(renderer, &renderer->still, frame);
    }
    fill_store(renderer, &renderer->restless, frame);

    const Lamps lamps = choose_lamps(renderer, frame);
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    draw_shadows(renderer, &lamps);

    glClearColor(frame->sky.red, frame->sky.green, frame->sky.blue, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_CULL_FACE);
    glUseProgram(program);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, renderer->shadow_map);
    glActiveTexture(GL_TEXTURE0);
    bw_camera_matrix(&frame->camera, frame->aspect, view);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, view);
    glUniform1i(glGetUniformLocation(program, "shadows"), 1);
    glUniform1f(glGetUniformLocation(program, "ambient"),
                frame->has_lamps ? fmaxf(bw_scenery_ambient(frame->scenery), LEAST_AMBIENT) : 1);
    glUniform1i(glGetUniformLocation(program, "lamp_count"), lamps.count);
    glUniform1i(glGetUniformLocation(program, "shadow_count"), lamps.shadow_count);
    glUniform4fv(glGetUniformLocation(program, "lamp_places"), MOST_LAMPS, lamps.places[0]);
    glUniform3fv(glGetUniformLocation(program, "lamp_colors"), MOST_LAMPS, lamps.colors[0]);
    /* So that lines on a face show. */
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 1);
    draw_store(&renderer->still, FALSE);
    draw_store(&renderer->restless, FALSE);
    glDisable(GL_POLYGON_OFFSET_FILL);
    draw_lines(renderer, frame->lines);
    glDisable(GL_DEPTH_TEST);
    draw_lines(renderer, frame->outlines);
}

BwRenderer *
bw_renderer_new(GError **error)
{
    if (epoxy_gl_version() < (epoxy_is_desktop_gl() ? 32 : 30)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                            _("It needs OpenGL 3.2 or OpenGL ES 3"));
        return NULL;
    }

    BwRenderer *renderer = g_new0(BwRenderer, 1);
    renderer->textures =
        g_hash_table_new_full(NULL, NULL, (GDestroyNotify)bw_image_unref, delete_texture);
    renderer->casters = g_checksum_new(G_CHECKSUM_MD5);
    renderer->white = new_texture(GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 "\xff\xff\xff\xff");
    make_shadow_map(renderer);
    open_store(&renderer->still);
    open_store(&renderer->restless);
    open_store(&renderer->lines);
    if (make_program(&renderer->scene_program, "scene", error) &&
        make_program(&renderer->shadow_program, "shadow", error))
        return renderer;
    bw_renderer_free(renderer);
    return NULL;
}

void
bw_renderer_free(BwRenderer *renderer)
{
    glDeleteProgram(renderer->scene_program);
    glDeleteProgram(renderer->shadow_program);
    glDeleteFramebuffers(1, &renderer->shadow_frame);
    glDeleteTextures(2, (GLuint[]){ renderer->white, renderer->shadow_map });
    close_store(&renderer->still);
    close_store(&renderer->restless);
    close_store(&renderer->lines);
    g_hash_table_unref(renderer->textures);
    g_checksum_free(renderer->casters);
    g_free(renderer->shadows_drawn);
    g_free(renderer);
}
