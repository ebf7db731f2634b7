/* A list of any length that has widgets only for the rows near those in sight. A row is known by
   its position alone, so a refresh keeps the scrolling and the focus. Tab leaves the list. */
#pragma once

#include <adwaita.h>

typedef struct {
    GtkWidget *(*make)(gpointer owner);
    /* `content` is what `make` gave. Its parent is the accessible row. */
    void (*show)(GtkWidget *content, guint position, gpointer owner);
    void (*activate)(guint position, gpointer owner);
    gboolean (*is_selected)(guint position, gpointer owner);
    /* Those in `mask` are to be as in `selected`. The owner then refreshes the list. */
    void (*select)(GtkBitset *selected, GtkBitset *mask, gpointer owner);
} BwListKind;

#define BW_TYPE_LAZY_LIST (bw_lazy_list_get_type())
G_DECLARE_FINAL_TYPE(BwLazyList, bw_lazy_list, BW, LAZY_LIST, AdwBin)

/* `owner` is an ancestor. */
BwLazyList *bw_lazy_list_new(const BwListKind *kind, gpointer owner, const char *name);
/* Shows the rows and their selection again. */
void bw_lazy_list_refresh(BwLazyList *self, guint count);
/* For when the owner has no rows to show for a while. The next refresh ends that. */
void bw_lazy_list_suspend(BwLazyList *self);
void bw_lazy_list_scroll_to(BwLazyList *self, guint position, gboolean focus);
/* Of the row that holds the widget, or -1. */
gint bw_lazy_list_locate(BwLazyList *self, GtkWidget *widget);
/* Of the row that holds the focus, or -1. */
gint bw_lazy_list_get_cursor(BwLazyList *self);
