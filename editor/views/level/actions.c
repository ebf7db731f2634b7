/* The "level." actions, which the page's buttons, menus and keys share. */
#include "views/level/page-private.h"
#include "views/widgets.h"

static const struct {
    const char *name;
    BwTool tool;
    const char *kind;
} tools[] = {
    { "select", BW_TOOL_SELECT, NULL }, { "block", BW_TOOL_BLOCK, NULL },
    { "wall", BW_TOOL_WALL, NULL },     { "door", BW_TOOL_PLACE, "_Door" },
    { "area", BW_TOOL_AREA, "_Area" },  { "choke", BW_TOOL_CHOKE, "_Choke" },
    { "route", BW_TOOL_ROUTE, NULL },   { "wire", BW_TOOL_WIRE, NULL },
};

static const GPtrArray *
selection_of(BwLevelPage *self)
{
    return bw_stage_get_selection(self->stage);
}

static void
pick_tool(G_GNUC_UNUSED GSimpleAction *action, GVariant *name, gpointer data)
{
    BwLevelPage *self = data;

    for (guint i = 0; i < G_N_ELEMENTS(tools); i++) {
        if (g_str_equal(tools[i].name, g_variant_get_string(name, NULL)))
            bw_plan_set_tool(self->plan, tools[i].tool, tools[i].kind);
    }
    gtk_widget_grab_focus(GTK_WIDGET(self->plan));
}

static void
change_corners(BwPlan *plan, gboolean adds)
{
    const BwFigure *figure = bw_plan_shaped(plan);
    const guint index = plan->handle.index;
    bw_block shape = bw_figure_shape(figure);

    if (!(adds ? bw_shape_add_corner : bw_shape_remove_corner)(&shape, index)) {
        g_autofree char *reason =
            g_strdup_printf(_("A block has 3 to %d corners"), BW_BLOCK_MAX_VERTICES);

        bw_stage_refuse(plan->stage, reason);
        return;
    }
    plan->handle = (BwHandle){ adds ? BW_HANDLE_CORNER : BW_HANDLE_NONE, index + 1 };
    bw_plan_apply_shape(plan, figure, &shape);
}

static gboolean
has_handle(BwPlan *plan, BwHandleKind kind)
{
    return plan->handle.kind == kind && !isnan(bw_plan_handle_height(plan));
}

static bw_vec3
on_grid(BwPlan *plan, bw_vec3 at)
{
    return (bw_vec3){ bw_plan_snap_length(plan, at.x), bw_plan_snap_length(plan, at.y), 0 };
}

static void
edit(GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter, gpointer data)
{
    BwLevelPage *self = data;
    BwPlan *plan = self->plan;
    const char *name = g_action_get_name(G_ACTION(action));
    const float step = MAX((float)plan->numbers[BW_PLAN_GRID], 1);

    plan->ignores_grid = FALSE;
    if (g_str_equal(name, "duplicate"))
        bw_stage_duplicate(self->stage, selection_of(self), (bw_vec3){ step, -step, 0 });
    else if (g_str_equal(name, "group"))
        bw_stage_group(self->stage, selection_of(self), bw_plan_pivot(plan));
    else if (g_str_equal(name, "ungroup"))
        bw_stage_ungroup(self->stage, selection_of(self));
    else if (g_str_equal(name, "undelete"))
        bw_stage_undelete(self->stage, selection_of(self));
    else if (g_str_equal(name, "add-corner") || has_handle(plan, BW_HANDLE_CORNER))
        change_corners(plan, g_str_equal(name, "add-corner"));
    else if (plan->wire)
        bw_stage_disconnect(self->stage, plan->wire);
    else
        bw_stage_delete(self->stage, selection_of(self));
}

static void
copy(GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter, gpointer data)
{
    BwLevelPage *self = data;

    self->plan->ignores_grid = FALSE;

    /* On the grid, so that a paste moves them by whole steps. */
    g_autoptr(BwClip) clip = bw_stage_copy(self->stage, selection_of(self),
                                           on_grid(self->plan, bw_plan_pivot(self->plan)));
    if (!clip)
        return;
    gdk_clipboard_set(gtk_widget_get_clipboard(GTK_WIDGET(self)), BW_TYPE_CLIP, clip);
    if (g_str_equal(g_action_get_name(G_ACTION(action)), "cut"))
        bw_stage_delete(self->stage, selection_of(self));
}

static void
paste(GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter, gpointer data)
{
    BwLevelPage *self = data;
    BwPlan *plan = self->plan;
    GdkContentProvider *content =
        gdk_clipboard_get_content(gtk_widget_get_clipboard(GTK_WIDGET(self)));
    g_auto(GValue) clip = G_VALUE_INIT;

    if (!content ||
        !gdk_content_provider_get_value(content, g_value_init(&clip, BW_TYPE_CLIP), NULL)) {
        bw_stage_refuse(self->stage, _("The clipboard does not hold an entity"));
        return;
    }
    plan->ignores_grid = FALSE;

    const bw_vec3 at = on_grid(plan, plan->follows_menu ? plan->menu_place : bw_plan_cursor(plan));
    bw_stage_paste(self->stage, g_value_get_boxed(&clip),
                   g_str_equal(g_action_get_name(G_ACTION(action)), "paste") ? &at : NULL);
}

static void
turn(G_GNUC_UNUSED GSimpleAction *action, GVariant *parameter, gpointer data)
{
    BwLevelPage *self = data;
    const float degrees = (float)g_variant_get_int32(parameter);

    if (self->plan->tool == BW_TOOL_PLACE)
        self->plan->heading += degrees;
    else
        bw_stage_move(self->stage, selection_of(self), bw_plan_pivot(self->plan), degrees,
                      (bw_vec3){ 0, 0, 0 });
}

static void
connect_ends(G_GNUC_UNUSED GSimpleAction *action, GVariant *parameter, gpointer data)
{
    BwStage *stage = BW_LEVEL_PAGE(data)->stage;
    const char *from, *event, *to, *input;

    g_variant_get(parameter, "(&s&s&s&s)", &from, &event, &to, &input);
    if (bw_stage_find(stage, from) && bw_stage_find(stage, to))
        bw_stage_connect(stage, bw_stage_find(stage, from), event, bw_stage_find(stage, to), input);
}

static void
move_to_brick(G_GNUC_UNUSED GSimpleAction *action, GVariant *parameter, gpointer data)
{
    BwLevelPage *self = data;
    const GPtrArray *bricks = bw_stage_get_scene(self->stage)->bricks;

    if (g_variant_get_uint32(parameter) < bricks->len)
        bw_stage_move_to_brick(self->stage, selection_of(self),
                               bricks->pdata[g_variant_get_uint32(parameter)]);
}

static void
go_to(GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter, gpointer data)
{
    BwLevelPage *self = data;
    const char *name = g_action_get_name(G_ACTION(action));
    const BwEntity *first = selection_of(self)->len ? selection_of(self)->pdata[0] : NULL;

    if (g_str_equal(name, "fit-selection"))
        bw_plan_fit(self->plan, first ? selection_of(self) : NULL);
    else if (g_str_equal(name, "select-all"))
        bw_stage_select(self->stage, bw_stage_get_active(self->stage)->entities);
    else if (first && g_str_equal(name, "select-parent"))
        bw_stage_select_one(self->stage, first->parent.entity);
    else if (first)
        bw_stage_set_active(self->stage, first->brick);
}

static GSimpleAction *
action_named(BwLevelPage *self, const char *name)
{
    return G_SIMPLE_ACTION(g_action_map_lookup_action(self->actions, name));
}

void
bw_level_page_update_actions(BwLevelPage *self)
{
    BwPlan *plan = self->plan;
    const BwEntity *first = selection_of(self)->len ? selection_of(self)->pdata[0] : NULL;
    const gboolean is_present = first && first->state == BW_ENTITY_PRESENT;
    const struct {
        const char *name;
        gboolean enabled;
    } states[] = {
        { "cut", is_present },
        { "copy", is_present },
        { "paste", TRUE },
        { "paste-in-place", TRUE },
        { "duplicate", is_present },
        { "group", is_present },
        { "ungroup", first && bw_entity_is_group(first) },
        { "delete", first || plan->wire },
        { "undelete", first && !is_present },
        { "add-corner", has_handle(plan, BW_HANDLE_SIDE) },
        { "turn", first || plan->tool == BW_TOOL_PLACE },
        { "move-to-brick", first != NULL },
        { "select-all", bw_stage_get_active(self->stage) != NULL },
        { "select-parent", first && first->parent.entity },
        { "edit-its-brick", first && first->brick != bw_stage_get_active(self->stage) },
    };
    const char *tool = "";

    for (guint i = 0; i < G_N_ELEMENTS(states); i++)
        g_simple_action_set_enabled(action_named(self, states[i].name),
                                    states[i].enabled && !plan->guest);
    for (guint i = 0; i < G_N_ELEMENTS(tools); i++) {
        if (tools[i].tool == plan->tool &&
            (plan->tool != BW_TOOL_PLACE || g_strcmp0(tools[i].kind, plan->kind) == 0))
            tool = tools[i].name;
    }
    g_simple_action_set_state(action_named(self, "tool"), g_variant_new_string(tool));
}

void
bw_level_page_list_bricks(BwLevelPage *self)
{
    g_menu_remove_all(self->bricks_menu);
    BW_EACH(BwBrick, brick, bw_stage_get_scene(self->stage)->bricks) {
        g_autofree char *label = bw_escape_mnemonics(brick->name);

        bw_menu_add_item(self->bricks_menu, label, "level.move-to-brick", brick->rank);
    }
}

void
bw_level_page_add_actions(BwLevelPage *self)
{
    static const GActionEntry entries[] = {
        { .name = "tool", .parameter_type = "s", .state = "'select'", .activate = pick_tool },
        { .name = "cut", .activate = copy },
        { .name = "copy", .activate = copy },
        { .name = "paste", .activate = paste },
        { .name = "paste-in-place", .activate = paste },
        { .name = "duplicate", .activate = edit },
        { .name = "group", .activate = edit },
        { .name = "ungroup", .activate = edit },
        { .name = "delete", .activate = edit },
        { .name = "undelete", .activate = edit },
        { .name = "add-corner", .activate = edit },
        { .name = "turn", .parameter_type = "i", .activate = turn },
        { .name = "connect", .parameter_type = "(ssss)", .activate = connect_ends },
        { .name = "move-to-brick", .parameter_type = "u", .activate = move_to_brick },
        { .name = "fit-selection", .activate = go_to },
        { .name = "select-all", .activate = go_to },
        { .name = "select-parent", .activate = go_to },
        { .name = "edit-its-brick", .activate = go_to },
    };
    g_autoptr(GPropertyAction) grid = g_property_action_new("grid", self->plan, "grid");
    g_autoptr(GPropertyAction) ceiling = g_property_action_new("ceiling", self->plan, "ceiling");

    self->actions = G_ACTION_MAP(g_simple_action_group_new());
    g_action_map_add_action_entries(self->actions, entries, G_N_ELEMENTS(entries), self);
    g_action_map_add_action(self->actions, G_ACTION(grid));
    g_action_map_add_action(self->actions, G_ACTION(ceiling));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "level", G_ACTION_GROUP(self->actions));
}
