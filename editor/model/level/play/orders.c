#include "model/level/play/orders.h"

#include "language/vm-text.h"
#include "model/level/play/private.h"
#include "modules/module.h"

static void
free_order(gpointer data)
{
    BwOrder *order = data;

    g_free(order->label);
    g_free(order->note);
    g_free(order->name);
    g_free(order);
}

/* Takes `label`. */
static BwOrder *
add_order(GPtrArray *orders, BwOrderKind kind, char *label, const char *name)
{
    BwOrder *order = g_new0(BwOrder, 1);

    order->kind = kind;
    order->label = label;
    order->name = g_strdup(name);
    order->possible = TRUE;
    g_ptr_array_add(orders, order);
    return order;
}

static void
list_offers(BwPlay *play, bw_entity_id target, GPtrArray *orders)
{
    bw_interactions *module = bw_level_interactions(play->run->level);
    const bw_entity_id actor = bw_play_get_actor(play);
    bw_offer_info offer = { .size = sizeof offer };

    for (guint i = 0; bw_interactions_get_offer(module, target, i, &offer); i++) {
        bw_explanation why = { .size = sizeof why };

        if (bw_interactions_explain(module, actor, offer.name, target, BW_PRIORITY_HIGH, &why) !=
                BW_OK ||
            why.reason == BW_REASON_NOT_OFFERED)
            continue;

        BwOrder *order = add_order(
            orders, BW_ORDER_INTERACTION,
            g_strdup_printf(_("%s: %s"), bw_play_name(play, actor), offer.label), offer.name);
        order->possible = why.reason == BW_REASON_NONE || why.waits;
        if (why.reason != BW_REASON_NONE || why.cancel_count > 0) {
            g_autofree char *text = g_utf8_make_valid(why.text, -1);

            order->note = bw_vm_text_translate(BW_VM_EXPLANATION, text);
        }
    }
}

static void
list_sounds(BwPlay *play, GPtrArray *orders)
{
    g_autoptr(GArray) sounds = bw_unit_top_elements(bw_stage_get_unit(play->stage), "sound");
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < sounds->len; i++) {
        const char *name = bw_element_get(g_array_index(sounds, BwSpot, i).element, "name");

        if (name && g_hash_table_add(seen, (gpointer)name))
            add_order(orders, BW_ORDER_SOUND, g_strdup_printf(_("Make a Sound: %s"), name), name);
    }
}

static void
list_for_entity(BwPlay *play, bw_entity_id target, GPtrArray *orders)
{
    const BwEntityType *type = bw_play_type(play, target);
    const gboolean is_actor = bw_play_is_actor(play, target);
    const gboolean takes_orders = bw_same_entity(target, bw_play_get_actor(play));
    const char *name = bw_play_name(play, target);
    bw_value down;

    if (is_actor && !takes_orders)
        add_order(orders, BW_ORDER_CHOOSE, g_strdup_printf(_("Give Orders to %s"), name), NULL);
    list_offers(play, target, orders);
    if (is_actor &&
        bw_interactions_get_activity(bw_level_interactions(play->run->level), target, 0,
                                     &(bw_activity_info){ .size = sizeof(bw_activity_info) }))
        add_order(orders, BW_ORDER_CANCEL, g_strdup_printf(_("Cancel All That %s Does"), name),
                  NULL);
    for (guint i = 0; type && i < type->inputs->len; i++)
        add_order(orders, BW_ORDER_INPUT,
                  g_strdup_printf(_("Send %s"), (char *)type->inputs->pdata[i]),
                  type->inputs->pdata[i]);
    if (bw_play_read(play, target, "down", "bool", &down))
        add_order(orders, BW_ORDER_TOPPLE,
                  g_strdup_printf(down.boolean ? _("Revive %s") : _("Knock Out %s"), name), NULL);
    if (bw_play_tree_of(play, target))
        add_order(orders, BW_ORDER_DEBUG, g_strdup_printf(_("Debug the Tree of %s"), name), NULL);
}

GPtrArray *
bw_play_list_orders(BwPlay *play, bw_entity_id target, bw_vec3 at)
{
    GPtrArray *orders = g_ptr_array_new_with_free_func(free_order);

    if (bw_is_entity(target))
        list_for_entity(play, target, orders);
    if (orders->len == 0) {
        if (bw_is_entity(bw_play_get_player(play)))
            add_order(orders, BW_ORDER_WALK, g_strdup(_("Walk Here")), NULL);
        list_sounds(play, orders);
    }
    BW_EACH(BwOrder, order, orders) {
        order->target = target;
        order->at = at;
    }
    return orders;
}

static gboolean
is_in_cast(BwPlay *play, bw_entity_id entity)
{
    for (guint i = 0; i < play->run->cast->len; i++) {
        if (bw_same_entity(g_array_index(play->run->cast, bw_entity_id, i), entity))
            return TRUE;
    }
    return FALSE;
}

GPtrArray *
bw_play_click(BwPlay *play, bw_entity_id target, bw_vec3 at)
{
    const gboolean has_player = bw_is_entity(bw_play_get_player(play));
    GPtrArray *orders = bw_play_list_orders(play, target, at);
    gboolean has_offers = FALSE, has_inputs = FALSE;

    BW_EACH(BwOrder, order, orders) {
        has_offers |= order->kind == BW_ORDER_INTERACTION;
        has_inputs |= order->kind == BW_ORDER_INPUT;
    }
    if (has_offers)
        return orders;
    if (is_in_cast(play, target)) {
        g_ptr_array_unref(orders);
        bw_play_choose(play, target);
        return bw_play_list_orders(play, target, at);
    }
    if (has_player || !has_inputs)
        g_ptr_array_set_size(orders, 0);
    bw_play_send_player(play, at);
    return orders;
}

void
bw_play_give_order(BwPlay *play, const BwOrder *order)
{
    BwRun *run = play->run;
    bw_interactions *interactions = bw_level_interactions(run->level);
    const bw_entity_id player = bw_play_get_player(play), actor = bw_play_get_actor(play);

    switch (order->kind) {
    case BW_ORDER_CHOOSE:
        bw_play_choose(play, order->target);
        break;
    case BW_ORDER_INTERACTION:
        bw_play_choose(play, actor);
        if (bw_interactions_push(interactions, actor, order->name, order->target, BW_PRIORITY_HIGH,
                                 NULL) == BW_ERROR_BUSY)
            bw_play_notify(play, _("The queue of %s is full"), bw_play_name(play, actor));
        break;
    case BW_ORDER_CANCEL:
        bw_interactions_cancel(interactions, order->target, (bw_activity_id){ 0 });
        break;
    case BW_ORDER_WALK:
        bw_play_send_player(play, order->at);
        break;
    case BW_ORDER_INPUT:
        bw_scene_send(run->scene, order->target, order->name, player);
        break;
    case BW_ORDER_TOPPLE:
        bw_scene_set(
            run->scene, order->target, bw_scene_find_property(run->scene, "down", "bool"),
            (bw_value){ .boolean = !bw_play_read_flag(play, order->target, "down", FALSE) },
            player);
        break;
    case BW_ORDER_SOUND:
        bw_play_log(play, _("The sound %s is made"), order->name);
        bw_perception_sound(bw_level_perception(run->level), order->name, order->at,
                            (bw_entity_id){ 0 });
        break;
    case BW_ORDER_DEBUG:
        bw_play_debug(play, order->target);
        break;
    }
    bw_play_touch(play);
}
