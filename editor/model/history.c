#include "model/history.h"

#include "document/edit.h"

typedef struct {
    BwChange *change;
    BwAddress selection_before, selection_after;
    guint link;
    BwStepTimes times;
} Step;

static guint64 now;

struct BwHistory {
    GPtrArray *steps;
    guint done;              /* Steps from here on were undone. */
    char *open_key;          /* The merge key of the latest step, while that can still grow. */
    BwDocument *open_before; /* What that step began with, which spares each keystroke a parse. */
};

static void
step_free(gpointer data)
{
    Step *step = data;

    bw_change_free(step->change);
    g_free(step);
}

BwHistory *
bw_history_new(void)
{
    BwHistory *history = g_new0(BwHistory, 1);

    history->steps = g_ptr_array_new_with_free_func(step_free);
    return history;
}

void
bw_history_free(BwHistory *history)
{
    g_ptr_array_unref(history->steps);
    bw_history_seal(history);
    g_free(history);
}

gboolean
bw_document_same_text(const BwDocument *a, const BwDocument *b)
{
    gsize a_length;
    gsize b_length;
    const char *a_text = bw_document_text(a, &a_length);
    const char *b_text = bw_document_text(b, &b_length);

    return a_length == b_length && memcmp(a_text, b_text, a_length) == 0;
}

void
bw_history_record(BwHistory *history, const BwCommand *command, const BwAddress *selection)
{
    BwAddress selection_before = *selection;
    gboolean merges = history->open_key && g_strcmp0(history->open_key, command->merge_key) == 0;
    g_autoptr(BwDocument) before = bw_document_ref(merges ? history->open_before : command->before);

    if (merges)
        selection_before = ((Step *)history->steps->pdata[--history->done])->selection_before;

    g_ptr_array_set_size(history->steps, (int)history->done);
    bw_history_seal(history);
    if (bw_document_same_text(before, command->after))
        return;

    Step *step = g_new(Step, 1);
    *step = (Step){ bw_change_new(before, command->after),
                    selection_before,
                    command->focus,
                    0,
                    { .made = ++now } };
    g_ptr_array_add(history->steps, step);
    history->done++;
    history->open_key = g_strdup(command->merge_key);
    history->open_before = history->open_key ? g_steal_pointer(&before) : NULL;
}

void
bw_history_seal(BwHistory *history)
{
    g_clear_pointer(&history->open_key, g_free);
    g_clear_pointer(&history->open_before, bw_document_unref);
}

void
bw_history_link(BwHistory *history, guint link)
{
    ((Step *)history->steps->pdata[history->done - 1])->link = link;
    bw_history_seal(history);
}

guint
bw_history_get_link(const BwHistory *history, gboolean forward)
{
    if (forward ? !bw_history_can_redo(history) : !bw_history_can_undo(history))
        return 0;
    return ((Step *)history->steps->pdata[forward ? history->done : history->done - 1])->link;
}

BwStepTimes
bw_history_get_times(const BwHistory *history, gboolean forward)
{
    if (forward ? !bw_history_can_redo(history) : !bw_history_can_undo(history))
        return (BwStepTimes){ 0 };
    return ((Step *)history->steps->pdata[forward ? history->done : history->done - 1])->times;
}

gboolean
bw_history_can_undo(const BwHistory *history)
{
    return history->done > 0;
}

gboolean
bw_history_can_redo(const BwHistory *history)
{
    return history->done < history->steps->len;
}

BwDocument *
bw_history_undo(BwHistory *history, const BwDocument *current, BwAddress *selection)
{
    Step *step = history->steps->pdata[--history->done];

    step->times.undone = ++now;
    bw_history_seal(history);
    *selection = step->selection_before;
    return bw_change_undo(step->change, current);
}

BwDocument *
bw_history_redo(BwHistory *history, const BwDocument *current, BwAddress *selection)
{
    const Step *step = history->steps->pdata[history->done++];

    *selection = step->selection_after;
    return bw_change_redo(step->change, current);
}
