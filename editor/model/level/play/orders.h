/* What the user can do with an entity, or a place, of the running level. */
#pragma once

#include "model/level/play/bw-play.h"

/* In the order of a menu, whose sections are the kinds. */
typedef enum {
    BW_ORDER_CHOOSE,
    BW_ORDER_INTERACTION,
    BW_ORDER_CANCEL,
    BW_ORDER_WALK,
    BW_ORDER_INPUT,
    BW_ORDER_TOPPLE,
    BW_ORDER_SOUND,
    BW_ORDER_DEBUG,
} BwOrderKind;

typedef struct {
    BwOrderKind kind;
    char *label;
    char *note; /* What would come of it, or why it cannot be done; or NULL. */
    gboolean possible;
    char *name; /* Of the interaction, input or sound. */
    bw_entity_id target;
    bw_vec3 at;
} BwOrder;

/* BwOrder. With no `target`, those for the place `at`. */
GPtrArray *bw_play_list_orders(BwPlay *play, bw_entity_id target, bw_vec3 at);
/* Does no harm if what it names has gone since. */
void bw_play_give_order(BwPlay *play, const BwOrder *order);
/* Answers a plain click. Gives the BwOrders among which the user should pick, which may be none. */
GPtrArray *bw_play_click(BwPlay *play, bw_entity_id target, bw_vec3 at);
