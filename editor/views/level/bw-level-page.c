#include "views/level/bw-kinds-panel.h"
#include "views/level/page-private.h"
#include "views/widgets.h"

enum {
    TELL,
    SHOW_ELEMENT,
    SHOW_PANEL,
    SIGNAL_COUNT
};
static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(BwLevelPage, bw_level_page, ADW_TYPE_BIN)

BwStage *
bw_level_page_get_stage(BwLevelPage *self)
{
    return self->stage;
}

BwPlan *
bw_level_page_get_plan(BwLevelPage *self)
{
    return self->plan;
}

void
bw_level_page_tell(BwLevelPage *self, const char *text)
{
    g_signal_emit(self, signals[TELL], 0, text);
}

void
bw_level_page_show_element(BwLevelPage *self, const BwElement *element)
{
    g_signal_emit(self, signals[SHOW_ELEMENT], 0, element);
}

void
bw_level_page_show_panel(BwLevelPage *self, GtkWidget *panel)
{
    g_signal_emit(self, signals[SHOW_PANEL], 0, panel);
}

/* ---- The places for its parts ---- */

void
bw_level_page_add_panel(BwLevelPage *self, BwSide side, const char *title, GtkWidget *panel)
{
    /* It may have given itself a fuller one. */
    if (!bw_level_panel_get_title(panel))
        bw_level_panel_set_title(panel, title);
    g_ptr_array_add(self->panels[side], g_object_ref_sink(panel));
}

const GPtrArray *
bw_level_page_get_panels(BwLevelPage *self, BwSide side)
{
    return self->panels[side];
}

const char *
bw_level_panel_get_title(GtkWidget *panel)
{
    return g_object_get_data(G_OBJECT(panel), "panel-title");
}

void
bw_level_panel_set_title(GtkWidget *panel, const char *title)
{
    GtkWidget *stack = gtk_widget_get_parent(panel);

    g_object_set_data_full(G_OBJECT(panel), "panel-title", g_strdup(title), g_free);
    if (GTK_IS_STACK(stack))
        gtk_stack_page_set_title(gtk_stack_get_page(GTK_STACK(stack), panel), title);
}

void
bw_level_page_set_preview(BwLevelPage *self, GtkWidget *preview)
{
    adw_bin_set_child(self->preview_slot, preview);
    gtk_widget_set_visible(self->view_buttons, preview != NULL);
}

void
bw_level_page_set_play_bar(BwLevelPage *self, GtkWidget *bar)
{
    adw_bin_set_child(self->play_slot, bar);
}

void
bw_level_page_play(BwLevelPage *self, const char *verb)
{
    g_autofree char *action = g_strconcat("play.", verb, NULL);

    if (adw_bin_get_child(self->play_slot))
        gtk_widget_activate_action(adw_bin_get_child(self->play_slot), action, NULL);
}

static void
on_view_picked(BwLevelPage *self)
{
    gtk_widget_set_visible(self->plan_side, !gtk_toggle_button_get_active(self->shows_preview));
    gtk_widget_set_visible(GTK_WIDGET(self->preview_slot),
                           !gtk_toggle_button_get_active(self->shows_plan));
    gtk_paned_set_position(self->views, gtk_widget_get_width(GTK_WIDGET(self->views)) * 11 / 20);
}

/* ---- The active brick ---- */

static void
on_stage_changed(BwLevelPage *self)
{
    const GPtrArray *bricks = bw_stage_get_scene(self->stage)->bricks;
    g_autoptr(GString) shape = g_string_new(NULL);

    self->showing = TRUE;
    BW_EACH(BwBrick, brick, bricks)
        g_string_append_printf(shape, "%s\n", brick->name);
    if (bw_shape_update(&self->bricks_shape, shape)) {
        g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);

        BW_EACH(BwBrick, brick, bricks)
            gtk_string_list_append(names, brick->name);
        gtk_drop_down_set_model(self->bricks, G_LIST_MODEL(names));
        bw_level_page_list_bricks(self);
    }
    if (bw_stage_get_active(self->stage))
        gtk_drop_down_set_selected(self->bricks, bw_stage_get_active(self->stage)->rank);
    self->showing = FALSE;
}

static void
on_brick_picked(BwLevelPage *self)
{
    const GPtrArray *bricks = self->showing ? NULL : bw_stage_get_scene(self->stage)->bricks;
    const guint index = gtk_drop_down_get_selected(self->bricks);

    if (bricks && index < bricks->len)
        bw_stage_set_active(self->stage, bricks->pdata[index]);
}

/* ---- Following the plan ---- */

static void
show_options(BwLevelPage *self)
{
    const BwTool tool = self->plan->tool;
    const gboolean draws = tool == BW_TOOL_BLOCK || tool == BW_TOOL_WALL;
    const float height =
        self->plan->gesture.kind == BW_GESTURE_SHAPE ? NAN : bw_plan_handle_height(self->plan);
    const gboolean was_showing = self->showing;

    gtk_widget_set_visible(self->options, draws || !isnan(height));
    gtk_widget_set_visible(self->heights, draws);
    gtk_widget_set_visible(self->thickness, tool == BW_TOOL_WALL);
    gtk_widget_set_visible(self->slope, !isnan(height));
    self->showing = TRUE;
    if (!isnan(height))
        gtk_adjustment_set_value(self->slope_height, height);
    self->showing = was_showing;
}

static void
on_slope_changed(BwLevelPage *self)
{
    const double change = self->showing ? 0
                                        : gtk_adjustment_get_value(self->slope_height) -
                                              bw_plan_handle_height(self->plan);

    /* The field rounds to centimetres, also when it only loses the focus. */
    if (fabs(change) > 0.0051)
        bw_plan_tilt(self->plan, (float)change);
}

/* Setting a label lays the window out again, even with the same text. */
static void
show_text(GtkLabel *label, const char *text)
{
    if (!g_str_equal(gtk_label_get_text(label), text))
        gtk_label_set_text(label, text);
}

static void
on_plan_changed(BwLevelPage *self)
{
    BwPlan *plan = self->plan;
    const bw_vec3 at = bw_plan_snap(plan, plan->cursor);
    g_autofree char *hint = bw_plan_dup_hint(plan);
    g_autofree char *place = g_strdup_printf("%g, %g", at.x, at.y);

    gtk_widget_set_visible(self->edit_bar, !plan->guest);
    gtk_widget_set_visible(self->tools, !plan->guest);
    gtk_widget_set_visible(self->trees_button, !plan->guest);
    gtk_widget_set_visible(GTK_WIDGET(self->place), !plan->guest);
    show_text(self->hint, hint);
    show_text(self->place, plan->has_cursor ? place : "");
    show_options(self);
    bw_level_page_update_actions(self);
}

/* ---- The object ---- */

BwLevelPage *
bw_level_page_new(BwStage *stage, BwDebugger *debugger)
{
    BwLevelPage *self = g_object_new(BW_TYPE_LEVEL_PAGE, NULL);

    self->stage = g_object_ref(stage);
    bw_plan_bind(self->plan, stage);
    self->plan->edit_menu = self->edit_menu;
    bw_level_page_add_actions(self);
    g_signal_connect_object(stage, "changed", G_CALLBACK(on_stage_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(stage, "refused", G_CALLBACK(bw_level_page_tell), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->plan, "state-changed", G_CALLBACK(on_plan_changed), self,
                            G_CONNECT_SWAPPED);
    on_stage_changed(self);
    on_plan_changed(self);
    bw_level_page_add_panel(self, BW_SIDE_LEFT, _("Place"), bw_kinds_panel_new(self->plan));
    self->play = bw_level_page_add_parts(self, debugger);
    return self;
}

BwPlay *
bw_level_page_get_play(BwLevelPage *self)
{
    return self->play;
}

static void
bw_level_page_dispose(GObject *object)
{
    BwLevelPage *self = BW_LEVEL_PAGE(object);

    self->showing = TRUE;
    if (self->stage) {
        g_signal_handlers_disconnect_by_data(self->stage, self);
        g_signal_handlers_disconnect_by_data(self->plan, self);
        /* These may still use the plan as they go. */
        adw_bin_set_child(self->play_slot, NULL);
        adw_bin_set_child(self->preview_slot, NULL);
    }
    for (guint side = 0; side < BW_SIDE_COUNT; side++)
        g_clear_pointer(&self->panels[side], g_ptr_array_unref);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "level", NULL);
    g_clear_object(&self->actions);
    g_clear_pointer(&self->bricks_shape, g_free);
    gtk_widget_dispose_template(GTK_WIDGET(self), BW_TYPE_LEVEL_PAGE);
    g_clear_object(&self->stage);
    G_OBJECT_CLASS(bw_level_page_parent_class)->dispose(object);
}

static guint
add_signal(const char *name, GType argument)
{
    return g_signal_new(name, BW_TYPE_LEVEL_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                        G_TYPE_NONE, 1, argument);
}

static void
bw_level_page_class_init(BwLevelPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = bw_level_page_dispose;
    signals[TELL] = add_signal("tell", G_TYPE_STRING);
    signals[SHOW_ELEMENT] = add_signal("show-element", G_TYPE_POINTER);
    signals[SHOW_PANEL] = add_signal("show-panel", GTK_TYPE_WIDGET);

    g_type_ensure(BW_TYPE_PLAN);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/brickwork/editor/level/bw-level-page.ui");
    gtk_widget_class_bind_template_child(widget_class, BwLevelPage, plan);
    gtk_widget_class_bind_template_child(widget_class, BwLevelPage, play_slot);
    gtk_widget_class_bind_template_child(widget_class, BwLevelPage, preview_slot);
    gtk_widget_class_bind_template_child(widget_class, BwLevelPage, views);
    gtk_widget_class_bind_template_child(widget_class, BwLevelPage, bricks);
    gtk_widget_class_bind_template_child(widget_class, BwLevelPage, plan_side);
    gtk_widget_class_bind_template_child(widget_class, BwLevelPage, edit_bar);
    gtk_widget_class_bind_template_child(widget_class, BwLevelPage, view_buttons);
    gtk_widget_class_bind_template_child(widget_class, BwLevelPage, shows_plan);
    gtk_widget_class_bind_template_child(widget_class, BwLevelPage, shows_preview);
    gtk_widget_class_bind_template_child(widget_class, BwLevelPage, hint);
    gtk_widget_class_bind_template_child(widget_class, BwLevelPage, place);
    gtk_widget_class_bind_template_child(widget_class, BwLevelPage, tools);
    gtk_widget_class_bind_template_child(widget_class, BwLevelPage, options);
    gtk_widget_class_bind_template_child(widget_class, BwLevelPage, heights);
    gtk_widget_class_bind_template_child(widget_class, BwLevelPage, thickness);
    gtk_widget_class_bind_template_child(widget_class, BwLevelPage, slope);
    gtk_widget_class_bind_template_child(widget_class, BwLevelPage, slope_height);
    gtk_widget_class_bind_template_child(widget_class, BwLevelPage, trees_button);
    gtk_widget_class_bind_template_child(widget_class, BwLevelPage, edit_menu);
    gtk_widget_class_bind_template_child(widget_class, BwLevelPage, bricks_menu);
    gtk_widget_class_bind_template_callback(widget_class, on_slope_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_view_picked);
    gtk_widget_class_bind_template_callback(widget_class, on_brick_picked);
}

static void
bw_level_page_init(BwLevelPage *self)
{
    self->showing = TRUE;
    for (guint side = 0; side < BW_SIDE_COUNT; side++)
        self->panels[side] = g_ptr_array_new_with_free_func(g_object_unref);
    gtk_widget_init_template(GTK_WIDGET(self));
    bw_drop_down_ellipsize(self->bricks);
}
