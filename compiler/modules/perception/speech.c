/* <barks> and <conversation>. */
#include "modules/perception/tuning.h"

#define EVERY_STATE ((1U << BW_ALERTNESS_COUNT) - 1)

static const char *const states[] = { "calm", "suspicious", "searching", "fighting", NULL };

typedef struct {
    guint count;
    GByteArray *bytes;
} Rows;

static void
put_rows(GByteArray *out, Rows rows)
{
    bw_put(out, rows.count);
    g_byte_array_append(out, rows.bytes->data, rows.bytes->len);
    g_byte_array_unref(rows.bytes);
}

/* Returns its text, or NULL. */
static const char *
read_line(const BwSpot *spot, float seconds, guint rank, Rows *lines)
{
    const char *text = bw_require_attribute(spot, "text");

    bw_put_text(lines->bytes, text ? text : "");
    bw_put_float(lines->bytes, bw_tuning_number(spot, "seconds", BW_POSITIVE, seconds));
    bw_put(lines->bytes, rank);
    lines->count++;
    return text;
}

static guint
read_states(const BwSpot *spot)
{
    const BwSpot own = bw_spot_at(spot, spot->element, "state");
    g_auto(GStrv) words = g_strsplit_set(own.attribute ? own.attribute->value : "", " \t\r\n,", -1);
    guint bits = 0;

    for (char **word = words; *word; word++) {
        guint state = 0;

        while (states[state] && g_ascii_strcasecmp(states[state], *word) != 0)
            state++;
        if (states[state])
            bits |= 1U << state;
        else if (**word)
            bw_suggest_among(
                bw_error_at(&own, 0, "bad-choice", _("“%s” cannot be “%s”"), "state", *word), *word,
                states);
    }
    return bits ? bits : EVERY_STATE;
}

static void
read_tier(const BwSpot *spot, float seconds, guint tier, Rows *lines, GHashTable *texts)
{
    g_autoptr(GArray) children = bw_tuning_children(spot, "line");

    bw_check_attributes(spot, "doc");
    if (children->len == 0)
        bw_error_at(spot, 0, "empty-pool", _("This <%s> has no line to say"), "tier");
    if (tier == BW_MAX_TIERS)
        bw_error_at(spot, 0, "misplaced", _("A bark has at most %d tiers"), BW_MAX_TIERS);
    for (guint i = 0; i < children->len; i++) {
        const BwSpot *line = &g_array_index(children, BwSpot, i);
        const char *text = read_line(line, seconds, tier, lines);

        bw_tuning_leaf(line, "doc text seconds");
        if (text && !g_hash_table_add(texts, (gpointer)text))
            bw_warning_at(line, 0, "repeated-line", _("This bark has that line already"));
    }
}

/* `covered` has the states of each event so far. Returns the pool's. */
static guint
read_pool(BwTuning *tuning, const BwSpot *spot, float seconds, GHashTable *covered, GByteArray *out)
{
    const char *event = bw_require_attribute(spot, "event");
    const guint own = read_states(spot);
    g_autoptr(GArray) tiers = bw_tuning_children(spot, "tier");
    g_autoptr(GHashTable) texts = g_hash_table_new(g_str_hash, g_str_equal);
    Rows lines = { 0, g_byte_array_new() };

    bw_check_attributes(spot, "doc event state gap");
    if (event) {
        /* One for every state only fills the gaps that the others leave. */
        const guint claimed = own == EVERY_STATE ? EVERY_STATE + 1 : own;
        const guint before = GPOINTER_TO_UINT(g_hash_table_lookup(covered, event));

        if (before & claimed)
            bw_error_at(spot, 0, "duplicate-name",
                        _("The table has a bark for “%s” in that state already"), event);
        g_hash_table_insert(covered, (gpointer)event, GUINT_TO_POINTER(before | claimed));
        g_hash_table_add(tuning->bark_events, (gpointer)event);
    }
    if (tiers->len == 0)
        bw_diagnostic_hint(
            bw_error_at(spot, 0, "empty-pool", _("This <%s> has no line to say"), "bark"),
            _("Give it a <tier> that holds a <line>"));
    for (guint i = 0; i < tiers->len; i++)
        read_tier(&g_array_index(tiers, BwSpot, i), seconds, i, &lines, texts);

    bw_put_text(out, event ? event : "");
    bw_put(out, own);
    bw_put_float(out, bw_tuning_number(spot, "gap", BW_AMOUNT, 0));
    put_rows(out, lines);
    return own;
}

void
bw_read_barks(BwTuning *tuning, BwTuned *tuned, GByteArray *out)
{
    g_autoptr(GArray) pools = bw_tuning_children(&tuned->spot, "bark");
    g_autoptr(GHashTable) covered = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GByteArray) general = g_byte_array_new();
    const float seconds = bw_tuning_number(&tuned->spot, "seconds", BW_POSITIVE, 2);

    bw_check_attributes(&tuned->spot, "name doc seconds");
    if (pools->len == 0)
        bw_error_at(&tuned->spot, 0, "empty-pool", _("This <%s> has no line to say"), "barks");
    bw_put(out, pools->len);
    /* The VM takes the first that fits, so those for every state go last. */
    for (guint i = 0; i < pools->len; i++) {
        g_autoptr(GByteArray) pool = g_byte_array_new();
        const guint own =
            read_pool(tuning, &g_array_index(pools, BwSpot, i), seconds, covered, pool);

        g_byte_array_append(own == EVERY_STATE ? general : out, pool->data, pool->len);
    }
    g_byte_array_append(out, general->data, general->len);
}

void
bw_read_conversation(BwTuning *tuning G_GNUC_UNUSED, BwTuned *tuned, GByteArray *out)
{
    const BwSpot *spot = &tuned->spot;
    g_autoptr(GArray) children = bw_tuning_children(spot, "line pause resume");
    const float seconds = bw_tuning_number(spot, "seconds", BW_POSITIVE, 2);
    const float speakers = bw_tuning_number(spot, "speakers", BW_WHOLE(1, BW_MAX_SPEAKERS), 2);
    Rows lines = { 0, g_byte_array_new() }, pauses = { 0, g_byte_array_new() },
         resumes = { 0, g_byte_array_new() };
    guint speaker = 0;

    bw_check_attributes(spot, "name doc speakers seconds distance patience ends_at");
    tuned->count = (guint)speakers;
    for (guint i = 0; i < children->len; i++) {
        const BwSpot *child = &g_array_index(children, BwSpot, i);

        if (g_str_equal(child->element->name, "line")) {
            bw_tuning_leaf(child, "doc text seconds speaker");
            speaker = (guint)bw_tuning_number(child, "speaker", BW_WHOLE(1, speakers),
                                              (float)(speaker % tuned->count + 1));
            read_line(child, seconds, speaker - 1, &lines);
        } else {
            bw_tuning_leaf(child, "doc text seconds");
            read_line(child, seconds, 0,
                      g_str_equal(child->element->name, "pause") ? &pauses : &resumes);
        }
    }
    if (lines.count == 0)
        bw_error_at(spot, 0, "empty-pool", _("This <%s> has no line to say"), "conversation");

    bw_put(out, tuned->count);
    bw_put_float(out, bw_tuning_number(spot, "distance", BW_POSITIVE, 4));
    bw_put_float(out, bw_tuning_number(spot, "patience", BW_POSITIVE, 30));
    bw_put_float(out, bw_tuning_number(spot, "ends_at", BW_WHOLE(0, BW_TUNING_MOST), 5));
    put_rows(out, lines);
    put_rows(out, pauses);
    put_rows(out, resumes);
}
