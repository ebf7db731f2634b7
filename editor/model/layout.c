/* Tidy trees: each branch is pushed against the outline of the siblings before it. "Along" is the
   way from a parent to its children, and "across" the way from one sibling to the next. */
#include "model/layout-private.h"
#include "model/parts.h"

#include <math.h>

#define MIN_WIDTH 104.0
#define MAX_WIDTH 224.0
#define MIN_NOTE_WIDTH 200.0
#define MAX_NOTE_LINES 6
#define ICON_AND_PADDING 62.0
#define LABEL_PADDING 28.0
#define FOLD_BUTTON 32.0
/* Widths come from counts of characters, not from fonts: a layout is the same on every machine,
   and costs no shaping of text that is never in view. */
#define TITLE_CHARACTER 8.4
#define SUMMARY_CHARACTER 6.2
#define MARGIN 10.0 /* Past a box, for its socket and its status. */
#define LOOSE_GAP 24.0
#define FARTHEST 1e6
#define FEWEST_STACKED 3

/* An outline is a GArray of these, each of which goes on along from where the last one ended. */
typedef struct {
    double end;
    double low, high; /* Across. */
} Span;

/* ---- Boxes ---- */

static double
count_columns(const char *text, const char *end)
{
    double columns = 0;

    for (const char *at = text; *at && at != end && columns < 1000; at = g_utf8_next_char(at))
        columns += (guchar)*at >= 0x80 && g_unichar_iswide(g_utf8_get_char(at)) ? 2 : 1;
    return columns;
}

static guint
count_lines(const char *note, double width)
{
    double room = (width - 2 * BW_NOTE_PADDING - 4) / SUMMARY_CHARACTER;
    double used = 0;
    guint lines = 1;

    for (const char *at = note; *at && lines < MAX_NOTE_LINES;) {
        const char *end = at + strcspn(at, " \n");
        double word = count_columns(at, end);

        if (used > 0 && used + word > room) {
            lines++;
            used = 0;
        }
        lines += (guint)((used + word) / (room + 0.01));
        used = fmod(used + word, room + 0.01) + 1;
        if (*end == '\n' && end[1]) {
            lines++;
            used = 0;
        }
        at = *end ? end + 1 : end;
    }
    return MIN(lines, MAX_NOTE_LINES);
}

static void
measure(BwBox *box)
{
    double summary = count_columns(box->summary, NULL) * SUMMARY_CHARACTER;
    double title = count_columns(bw_element_title(box->element), NULL) * TITLE_CHARACTER;
    double width = box->shape == BW_SHAPE_TRANSITION ? LABEL_PADDING + summary
                                                     : ICON_AND_PADDING + MAX(title, summary);

    box->width = CLAMP(ceil(width / 4) * 4, MIN_WIDTH, MAX_WIDTH);
    if (bw_box_is_frame(box))
        box->width += FOLD_BUTTON;
    if (box->watch)
        box->width = MAX(box->width, 128);
    box->head = bw_box_card_height(box);
    if (box->note) {
        box->width = MAX(box->width, MIN_NOTE_WIDTH);
        box->head += count_lines(box->note, box->width) * BW_NOTE_LINE + 2 * BW_NOTE_PADDING;
    }
    box->height = box->head;
}

static BwShape
shape_of(const BwBox *box)
{
    const char *tag = box->type.kind ? box->type.kind->tag : "";

    if (g_str_equal(tag, "StateMachine"))
        return BW_SHAPE_MACHINE;
    if (!bw_box_is_frame(box->parent))
        return BW_SHAPE_NODE;
    if (g_str_equal(tag, "State"))
        return BW_SHAPE_STATE;
    return g_str_equal(tag, "Transition") ? BW_SHAPE_TRANSITION : BW_SHAPE_NODE;
}

static guint
count_inside(const BwElement *element)
{
    guint count = element->child_count;

    for (guint i = 0; i < element->child_count; i++)
        count += count_inside(element->children[i]);
    return count;
}

/* A folded state still shows the ways out of it. */
static guint
count_hidden(const BwBox *box)
{
    guint count = count_inside(box->element);

    for (guint i = 0; box->shape == BW_SHAPE_STATE && i < box->element->child_count; i++)
        count -= bw_element_is_transition(box->element->children[i]) ? 1 : 0;
    return count;
}

static void
box_free(gpointer data)
{
    BwBox *box = data;

    g_free(box->summary);
    g_free(box);
}

BwBox *
bw_layouter_add_box(BwLayouter *layouter, const BwElement *element, BwBox *parent)
{
    BwLayout *layout = layouter->layout;
    BwBox *box = g_new0(BwBox, 1);
    const char *note = bw_element_get(element, "_note");

    box->element = element;
    box->parent = parent;
    box->type = bw_catalog_type_of(layouter->unit, element);
    box->shape = shape_of(box);
    box->summary = bw_node_summary(layouter->unit, &box->type, element);
    box->watch = bw_node_watch(layouter->unit, &box->type, element);
    box->note = note && *note ? note : NULL;
    box->inactive = bw_element_is_disabled(element) ||
                    (parent ? parent->inactive : !bw_element_is_tree(element));
    if (element->child_count > 0 && g_hash_table_contains(layouter->folded, element))
        box->hidden = count_hidden(box);
    measure(box);

    if (parent) {
        box->previous = parent->last_child;
        *(box->previous ? &box->previous->next : &parent->first_child) = box;
        parent->last_child = box;
    }
    box->index = layout->boxes->len;
    g_ptr_array_add(layout->boxes, box);
    g_hash_table_insert(layout->by_element, (gpointer)element, box);
    return box;
}

BwPoint
bw_layout_inlet(const BwLayout *layout, const BwBox *box)
{
    if (layout->sideways)
        return (BwPoint){ bw_box_left(box), box->y + BW_BOX_HEIGHT / 2 };
    return (BwPoint){ box->x, box->y };
}

BwPoint
bw_layout_outlet(const BwLayout *layout, const BwBox *box)
{
    if (box->shape == BW_SHAPE_TRANSITION || (layout->sideways && box->shape == BW_SHAPE_NODE))
        return (BwPoint){ bw_box_right(box), box->y + bw_box_card_height(box) / 2 };
    return (BwPoint){ box->x, box->y + box->height };
}

/* ---- Outlines, which are measured from the inlet of their branch ---- */

#define SPAN(outline, i) g_array_index(outline, Span, i)

static void
extend(GArray *outline, double end, double low, double high)
{
    Span span = { end, low, high };

    g_array_append_val(outline, span);
}

/* How far across `branch` must go to be clear of `rows`. */
static double
find_distance(const GArray *rows, const GArray *branch, double gap)
{
    double distance = -G_MAXDOUBLE;

    for (guint i = 0, k = 0; i < rows->len && k < branch->len;) {
        const Span *left = &SPAN(rows, i);
        const Span *right = &SPAN(branch, k);

        /* Cousins stand further apart than siblings, so that families can be told apart. */
        distance = MAX(distance, left->high - right->low + (i + k == 0 ? gap : BW_SIBLING_GAP * 2));
        i += left->end <= right->end ? 1 : 0;
        k += right->end <= left->end ? 1 : 0;
    }
    return rows->len > 0 ? distance : 0;
}

/* The outline of `rows` with `branch` at that distance. */
static GArray *
join(const GArray *rows, const GArray *branch, double distance)
{
    GArray *both = g_array_sized_new(FALSE, FALSE, sizeof(Span), rows->len + branch->len + 2);

    for (guint i = 0, k = 0; i < rows->len || k < branch->len;) {
        const Span *left = i < rows->len ? &SPAN(rows, i) : NULL;
        const Span *right = k < branch->len ? &SPAN(branch, k) : NULL;
        double end = MIN(left ? left->end : G_MAXDOUBLE, right ? right->end : G_MAXDOUBLE);

        extend(both, end, left ? left->low : SPAN(branch, k).low + distance,
               right ? right->high + distance : SPAN(rows, i).high);
        i += left && left->end == end ? 1 : 0;
        k += right && right->end == end ? 1 : 0;
    }
    return both;
}

/* Puts the children of `box` in a column if they are all leaves, and returns their outline. */
static GArray *
try_stacking(BwBox *box)
{
    guint count = 0;
    double width = 0;
    double along = 0;

    for (const BwBox *child = box->first_child; child; child = child->next) {
        if (child->element->child_count > 0 || child->type.max_children > 0)
            return NULL;
        count++;
        width = MAX(width, child->width);
    }
    if (count < FEWEST_STACKED)
        return NULL;
    for (BwBox *child = box->first_child; child; child = child->next) {
        child->stacked = TRUE;
        child->width = width;
        child->x = 0;
        child->y = along;
        along += child->height + BW_STACK_GAP;
    }

    GArray *outline = g_array_new(FALSE, FALSE, sizeof(Span));
    extend(outline, along - BW_STACK_GAP + MARGIN, -width / 2 - BW_STACK_INDENT, width / 2);
    return outline;
}

static GArray *add_branch(BwLayouter *layouter, const BwElement *element, BwBox *parent);

/* Returns their outline. Each child's x says for now how far across it is, and its y along. */
static GArray *
add_children(BwLayouter *layouter, BwBox *box)
{
    const BwElement *element = box->element;
    gboolean sideways = layouter->layout->sideways;
    gboolean is_tree = bw_element_is_tree(element);
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Span));

    for (guint i = 0; i < element->child_count; i++) {
        if (is_tree && !bw_element_is_in_graph(element->children[i]))
            continue;

        g_autoptr(GArray) branch = add_branch(layouter, element->children[i], box);
        g_autoptr(GArray) earlier = rows;
        box->last_child->x =
            find_distance(earlier, branch, sideways ? BW_STACK_GAP : BW_SIBLING_GAP);
        rows = join(earlier, branch, box->last_child->x);
    }

    GArray *stack = sideways ? NULL : try_stacking(box);
    if (stack)
        g_array_unref(rows);
    return stack ? stack : rows;
}

/* Returns its outline. */
static GArray *
add_branch(BwLayouter *layouter, const BwElement *element, BwBox *parent)
{
    BwBox *box = bw_layouter_add_box(layouter, element, parent);
    gboolean sideways = layouter->layout->sideways;
    GArray *outline = g_array_new(FALSE, FALSE, sizeof(Span));

    if (box->shape == BW_SHAPE_MACHINE && !box->hidden)
        bw_layouter_add_chart(layouter, box);
    if (sideways)
        extend(outline, box->width + MARGIN, -BW_BOX_HEIGHT / 2, box->height - BW_BOX_HEIGHT / 2);
    else
        extend(outline, box->height + MARGIN, -box->width / 2, box->width / 2);
    if (box->shape == BW_SHAPE_MACHINE || box->hidden || element->child_count == 0)
        return outline;

    g_autoptr(GArray) rows = add_children(layouter, box);
    if (!box->last_child)
        return outline;

    double middle = round(box->last_child->x / 2);
    double start = (sideways ? box->width : box->height) + BW_ROW_GAP;
    for (BwBox *child = box->first_child; child; child = child->next) {
        double across = child->x - middle;

        child->x = sideways ? start + (child->width - box->width) / 2 : across;
        child->y = sideways ? across : start + child->y;
    }
    /* The first row also keeps the wires that lead to it clear. */
    for (guint i = 0; i < rows->len; i++)
        extend(outline, SPAN(rows, i).end + start, SPAN(rows, i).low - middle,
               SPAN(rows, i).high - middle);
    return outline;
}

BwExtent
bw_layouter_add_branch(BwLayouter *layouter, const BwElement *element, BwBox *parent)
{
    guint index = layouter->layout->boxes->len;
    g_autoptr(GArray) outline = add_branch(layouter, element, parent);
    const BwBox *box = layouter->layout->boxes->pdata[index];
    Span all = { SPAN(outline, outline->len - 1).end - MARGIN, 0, 0 };

    for (guint i = 0; i < outline->len; i++) {
        all.low = MIN(all.low, SPAN(outline, i).low);
        all.high = MAX(all.high, SPAN(outline, i).high);
    }
    if (!layouter->layout->sideways)
        return (BwExtent){ all.low, 0, all.high, all.end };
    return (BwExtent){ -box->width / 2, all.low + BW_BOX_HEIGHT / 2, all.end - box->width / 2,
                       all.high + BW_BOX_HEIGHT / 2 };
}

/* ---- The tree and its parked branches ---- */

/* What a box takes up with the wire from its parent. */
static BwExtent
wired_extent(const BwLayout *layout, const BwBox *box)
{
    BwPoint from =
        box->parent ? bw_layout_outlet(layout, box->parent) : (BwPoint){ box->x, box->y };

    return (BwExtent){ MIN(bw_box_left(box) - (box->stacked ? BW_STACK_INDENT : 0), from.x),
                       layout->sideways ? MIN(box->y, from.y) : box->y,
                       MAX(bw_box_right(box), from.x), MAX(box->y + box->height, from.y) };
}

/* The first place across from `at` where a branch is clear of the first `count` boxes. */
static BwPoint
find_clearing(const BwLayout *layout, guint count, BwExtent own, BwPoint at)
{
    for (gboolean moved = TRUE; moved;) {
        moved = FALSE;
        for (guint i = 0; i < count; i++) {
            BwExtent other = wired_extent(layout, layout->boxes->pdata[i]);

            if (at.y + own.top >= other.bottom + LOOSE_GAP ||
                at.y + own.bottom <= other.top - LOOSE_GAP ||
                at.x + own.left >= other.right + LOOSE_GAP ||
                at.x + own.right <= other.left - LOOSE_GAP)
                continue;
            if (layout->sideways)
                at.y = ceil(other.bottom + LOOSE_GAP - own.top);
            else
                at.x = ceil(other.right + LOOSE_GAP - own.left);
            moved = TRUE;
        }
    }
    return at;
}

static void
place_branch(BwLayouter *layouter, const BwElement *element, BwPoint at)
{
    BwLayout *layout = layouter->layout;
    guint first = layout->boxes->len;

    at = find_clearing(layout, first, bw_layouter_add_branch(layouter, element, NULL), at);
    for (guint i = first; i < layout->boxes->len; i++) {
        BwBox *box = layout->boxes->pdata[i];

        box->x += box->parent ? box->parent->x : at.x;
        box->y += box->parent ? box->parent->y : at.y;
        layout->left = MIN(layout->left, bw_box_left(box));
        layout->right = MAX(layout->right, bw_box_right(box));
        layout->top = MIN(layout->top, box->y);
        layout->bottom = MAX(layout->bottom, box->y + box->height);
    }
}

static double
read_coordinate(const BwElement *loose, const char *name)
{
    const char *text = bw_element_get(loose, name);
    double value = text ? g_ascii_strtod(text, NULL) : 0;

    return isfinite(value) ? round(CLAMP(value, -FARTHEST, FARTHEST)) : 0;
}

BwLayout *
bw_layout_new(const BwUnit *unit, const BwElement *tree, const BwLayoutOptions *options)
{
    BwLayout *layout = g_new0(BwLayout, 1);
    g_autoptr(GHashTable) folded = g_hash_table_new(NULL, NULL);
    BwLayouter layouter = { layout, unit, folded };

    for (guint i = 0; options && options->folded && i < options->folded->len; i++)
        g_hash_table_add(folded, options->folded->pdata[i]);
    layout->sideways = options && options->sideways;
    layout->boxes = g_ptr_array_new_with_free_func(box_free);
    layout->by_element = g_hash_table_new(NULL, NULL);
    place_branch(&layouter, tree, (BwPoint){ 0, 0 });
    for (guint i = 0; i < tree->child_count; i++) {
        const BwElement *loose = tree->children[i];

        for (guint k = 0; bw_element_is_loose(loose) && k < loose->child_count; k++)
            place_branch(&layouter, loose->children[k],
                         (BwPoint){ read_coordinate(loose, "x"), read_coordinate(loose, "y") });
    }
    return layout;
}

void
bw_layout_free(BwLayout *layout)
{
    g_ptr_array_unref(layout->boxes);
    g_hash_table_unref(layout->by_element);
    g_free(layout);
}
