/* Scene Issues: what is wrong with how the bricks fit together, and the fixes. */
#include "bricks/mend.h"
#include "views/level/panels/bw-lazy-list.h"
#include "views/level/panels/panel.h"

#define BW_TYPE_SCENE_ISSUES (bw_scene_issues_get_type())
G_DECLARE_FINAL_TYPE(BwSceneIssues, bw_scene_issues, BW, SCENE_ISSUES, GtkBox)

struct _BwSceneIssues {
    GtkBox parent_instance;

    BwStage *stage;
    GtkBitset *selected;

    BwLazyList *list;
    GtkWidget *placeholder, *bar, *fix_selected, *fix_all;
    GtkLabel *summary;
};

G_DEFINE_FINAL_TYPE(BwSceneIssues, bw_scene_issues, GTK_TYPE_BOX)

static GPtrArray *
issues_of(BwSceneIssues *self)
{
    return bw_stage_get_scene(self->stage)->issues;
}

static gboolean
has_fix(const BwIssue *issue)
{
    return issue->fix != BW_FIX_NONE && issue->fix != BW_FIX_REFUSED;
}

/* `among` is NULL for all. */
static GPtrArray *
list_fixable(BwSceneIssues *self, const GtkBitset *among)
{
    GPtrArray *fixable = g_ptr_array_new();

    for (guint i = 0; i < issues_of(self)->len; i++) {
        if (has_fix(issues_of(self)->pdata[i]) && (!among || gtk_bitset_contains(among, i)))
            g_ptr_array_add(fixable, issues_of(self)->pdata[i]);
    }
    return fixable;
}

static void
refresh(gpointer panel)
{
    BwSceneIssues *self = panel;
    const guint count = issues_of(self)->len;
    g_autoptr(GPtrArray) all = list_fixable(self, NULL),
                         picked = list_fixable(self, self->selected);
    g_autofree char *summary = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%u of %u has a fix.", "%u of %u have a fix.", all->len),
        all->len, count);

    gtk_label_set_text(GTK_LABEL(self->placeholder),
                       bw_unit_composition(bw_stage_get_unit(self->stage))
                           ? _("The bricks fit together: no scene issues")
                           : _("The level cannot be shown. Problems says why."));
    gtk_widget_set_visible(self->placeholder, count == 0);
    gtk_widget_set_visible(GTK_WIDGET(self->list), count > 0);
    gtk_widget_set_visible(self->bar, count > 0);
    gtk_widget_set_sensitive(self->fix_all, all->len > 0);
    gtk_widget_set_sensitive(self->fix_selected, picked->len > 0);
    gtk_label_set_text(self->summary, summary);
    bw_lazy_list_refresh(self->list, count);
}

static void
on_stage_changed(BwSceneIssues *self)
{
    const guint count = issues_of(self)->len;
    g_autofree char *title =
        count ? g_strdup_printf(_("Scene Issues (%u)"), count) : g_strdup(_("Scene Issues"));

    gtk_bitset_remove_all(self->selected);
    bw_lazy_list_suspend(self->list);
    bw_level_panel_set_title(GTK_WIDGET(self), title);
}

static void
on_fix_many(BwSceneIssues *self, GtkWidget *button)
{
    g_autoptr(GPtrArray) issues =
        list_fixable(self, button == self->fix_all ? NULL : self->selected);

    bw_stage_fix(self->stage, issues);
}

/* ---- Rows ---- */

static void
on_fix_one(BwSceneIssues *self, GtkWidget *button)
{
    const gint position = bw_lazy_list_locate(self->list, button);

    if (position >= 0)
        bw_stage_fix(self->stage, &(GPtrArray){ &issues_of(self)->pdata[position], 1 });
}

static GtkWidget *
row_new(gpointer owner)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10);

    bw_pack(content, gtk_image_new());

    GtkWidget *words =
        bw_pack(content, g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                      "hexpand", TRUE, NULL));
    bw_pack(words, bw_paragraph_new("", NULL));
    bw_pack(words, bw_paragraph_new("", "detail"));

    GtkWidget *fix =
        bw_pack(content, g_object_new(GTK_TYPE_BUTTON, "child", gtk_label_new(_("Fix")), "valign",
                                      GTK_ALIGN_CENTER, "focusable", FALSE, NULL));
    g_signal_connect_object(fix, "clicked", G_CALLBACK(on_fix_one), owner, G_CONNECT_SWAPPED);
    return content;
}

static void
show_row(GtkWidget *content, guint position, gpointer owner)
{
    const BwIssue *issue = issues_of(owner)->pdata[position];
    const gboolean is_error = issue->severity == BW_SEVERITY_ERROR;
    GtkWidget *icon = gtk_widget_get_first_child(content),
              *words = gtk_widget_get_next_sibling(icon);
    GtkWidget *button = gtk_widget_get_last_child(content);
    g_autofree char *place = bw_place_describe(issue->place), *fix = bw_describe_fix(issue);
    g_autofree char *remedy = fix                            ? g_strdup_printf(_("Fix: %s"), fix)
                              : issue->fix == BW_FIX_REFUSED ? bw_issue_explain_refusal(issue)
                                                             : NULL;
    g_autofree char *detail = g_strjoin(" · ", place, remedy, NULL);

    gtk_image_set_from_icon_name(GTK_IMAGE(icon),
                                 is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic");
    bw_widget_pick_style(icon, (const char *[]){ "warning", "error" }, 2, is_error);
    bw_widget_set_name(icon, is_error ? _("Error") : _("Warning"));
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(words)), issue->message);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(words)), detail);
    gtk_widget_set_visible(button, fix != NULL);
    bw_widget_set_name(button, fix ? fix : "");
    bw_widget_set_name(gtk_widget_get_parent(content), issue->message);
    bw_widget_describe(gtk_widget_get_parent(content), detail);
}

/* An issue with no entity has its brick made active, where its uses and its fix are. */
static void
jump(guint position, gpointer owner)
{
    BwSceneIssues *self = owner;
    const BwIssue *issue = issues_of(self)->pdata[position];

    if (issue->entity)
        bw_stage_reveal(self->stage, issue->entity);
    else if (issue->brick)
        bw_stage_set_active(self->stage, issue->brick);
}

static gboolean
is_selected(guint position, gpointer owner)
{
    return gtk_bitset_contains(BW_SCENE_ISSUES(owner)->selected, position);
}

static void
select_rows(GtkBitset *selected, GtkBitset *mask, gpointer owner)
{
    BwSceneIssues *self = owner;
    g_autoptr(GtkBitset) added = gtk_bitset_copy(selected);

    gtk_bitset_intersect(added, mask);
    gtk_bitset_subtract(self->selected, mask);
    gtk_bitset_union(self->selected, added);
    refresh(self);

    const guint position = gtk_bitset_get_minimum(self->selected);
    const BwIssue *issue =
        gtk_bitset_get_size(self->selected) == 1 && position < issues_of(self)->len
            ? issues_of(self)->pdata[position]
            : NULL;
    if (issue && issue->entity)
        bw_stage_reveal(self->stage, issue->entity);
}

/* ---- The object ---- */

static GtkWidget *
add_button(BwSceneIssues *self, const char *label)
{
    GtkWidget *button = bw_pack(self->bar, gtk_button_new_with_label(label));

    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_fix_many), self);
    return button;
}

GtkWidget *
bw_scene_issues_new(BwStage *stage)
{
    static const BwListKind kind = { row_new, show_row, jump, is_selected, select_rows };
    BwSceneIssues *self = g_object_new(BW_TYPE_SCENE_ISSUES, NULL);

    self->stage = stage;
    gtk_widget_add_css_class(GTK_WIDGET(self), "scene-issues");
    self->placeholder =
        bw_pack(self, g_object_new(GTK_TYPE_LABEL, "hexpand", TRUE, "wrap", TRUE, NULL));
    gtk_widget_add_css_class(self->placeholder, "placeholder-text");
    self->list = bw_pack(self, GTK_WIDGET(bw_lazy_list_new(&kind, self, _("Scene Issues"))));
    gtk_widget_set_hexpand(GTK_WIDGET(self->list), TRUE);
    self->bar = bw_pack(self, bw_panel_bar_new());
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self->bar), GTK_ORIENTATION_VERTICAL);
    self->fix_selected = add_button(self, _("Fix Selected"));
    self->fix_all = add_button(self, _("Fix All"));
    self->summary = bw_pack(self->bar, bw_paragraph_new(NULL, "detail"));
    g_signal_connect_object(stage, "changed", G_CALLBACK(on_stage_changed), self,
                            G_CONNECT_SWAPPED);
    bw_panel_follow(self, stage, "changed", refresh, NULL);
    on_stage_changed(self);
    return GTK_WIDGET(self);
}

static void
bw_scene_issues_finalize(GObject *object)
{
    gtk_bitset_unref(BW_SCENE_ISSUES(object)->selected);
    G_OBJECT_CLASS(bw_scene_issues_parent_class)->finalize(object);
}

static void
bw_scene_issues_class_init(BwSceneIssuesClass *class)
{
    G_OBJECT_CLASS(class)->finalize = bw_scene_issues_finalize;
}

static void
bw_scene_issues_init(BwSceneIssues *self)
{
    self->selected = gtk_bitset_new_empty();
}
