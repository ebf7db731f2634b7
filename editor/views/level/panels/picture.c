#include "views/level/panels/panel.h"
#include "views/level/preview/thumbnail.h"

typedef struct {
    char *path;
    int size;
} Order;

static void
order_free(gpointer order)
{
    g_free(((Order *)order)->path);
    g_free(order);
}

static void
draw(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
     G_GNUC_UNUSED GCancellable *cancellable)
{
    const Order *order = data;

    if (!g_task_return_error_if_cancelled(task))
        g_task_return_pointer(task, bw_thumbnail_new(order->path, order->size, NULL),
                              g_object_unref);
}

/* A cancelled task gives nothing, so `picture` is touched only while it still wants this one. */
static void
on_drawn(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer picture)
{
    g_autoptr(GdkTexture) texture = g_task_propagate_pointer(G_TASK(result), NULL);

    if (texture)
        gtk_image_set_from_paintable(picture, GDK_PAINTABLE(texture));
}

static void
cancel(gpointer cancellable)
{
    g_cancellable_cancel(cancellable);
    g_object_unref(cancellable);
}

GtkWidget *
bw_picture_new(int size)
{
    return g_object_new(GTK_TYPE_IMAGE, "pixel-size", size, "icon-name", "image-x-generic-symbolic",
                        "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
}

void
bw_picture_show(GtkWidget *picture, const char *path)
{
    if (g_strcmp0(bw_widget_get_subject(picture), path) == 0)
        return;

    GCancellable *cancellable = g_cancellable_new();
    bw_widget_set_subject(picture, path);
    g_object_set_data_full(G_OBJECT(picture), "drawing", cancellable, cancel);
    if (!path) {
        gtk_image_set_from_icon_name(GTK_IMAGE(picture), "image-x-generic-symbolic");
        return;
    }

    g_autoptr(GTask) task = g_task_new(NULL, cancellable, on_drawn, picture);
    const Order order = { g_strdup(path), 2 * gtk_image_get_pixel_size(GTK_IMAGE(picture)) };
    g_task_set_task_data(task, g_memdup2(&order, sizeof order), order_free);
    g_task_run_in_thread(task, draw);
}
