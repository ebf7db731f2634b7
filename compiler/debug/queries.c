/* What a history answers of its frames, steps and statuses. */
#include "debug/history-private.h"
#include "language/vm-text.h"
#include "run/story.h"

#include <glib/gi18n-lib.h>

gboolean
bw_agent_history_get_span(const BwAgentHistory *history, guint32 *first, guint32 *last)
{
    if (history->frames->len == 0)
        return FALSE;
    *last = bw_history_now(history)->number;
    *first = *last - (history->frames->len - 1);
    return TRUE;
}

const BwHistoryFrame *
bw_history_frame(const BwAgentHistory *history, guint32 number)
{
    guint32 first, last;

    return bw_agent_history_get_span(history, &first, &last) && number >= first && number <= last
               ? history->frames->pdata[number - first]
               : NULL;
}

guint
bw_history_reach(const BwHistoryFrame *frame, BwMoment moment)
{
    if (!frame)
        return 0;
    return moment.steps < frame->steps->len ? g_array_index(frame->steps, guint, moment.steps)
                                            : frame->records->len;
}

gint64
bw_agent_history_get_time(const BwAgentHistory *history, guint32 frame)
{
    const BwHistoryFrame *found = bw_history_frame(history, frame);

    return found ? found->time : 0;
}

guint
bw_agent_history_count_steps(const BwAgentHistory *history, guint32 frame)
{
    const BwHistoryFrame *found = bw_history_frame(history, frame);

    return found ? found->steps->len : 0;
}

const BwHistoryStep *
bw_agent_history_get_step(const BwAgentHistory *history, guint32 frame, guint index)
{
    const BwHistoryFrame *found = bw_history_frame(history, frame);

    return found && index < found->steps->len
               ? &bw_record(found, g_array_index(found->steps, guint, index))->step
               : NULL;
}

BwNodeOutcome
bw_outcome_of(bw_status status)
{
    return status == BW_SUCCESS   ? BW_OUTCOME_SUCCESS
           : status == BW_FAILURE ? BW_OUTCOME_FAILURE
           : status == BW_SKIPPED ? BW_OUTCOME_SKIPPED
                                  : BW_OUTCOME_RUNNING;
}

const BwNodeMark *
bw_history_mark_before(const BwNodeRef *node, guint32 frame, guint record)
{
    const GArray *marks = ((const BwTrackedNode *)node)->marks;
    guint low = 0, high = marks ? marks->len : 0;

    while (low < high) {
        const guint middle = low + (high - low) / 2;
        const BwNodeMark *mark = &g_array_index(marks, BwNodeMark, middle);

        if (mark->frame < frame || (mark->frame == frame && mark->record < record))
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &g_array_index(marks, BwNodeMark, low - 1) : NULL;
}

BwNodeOutcome
bw_agent_history_get_outcome(const BwAgentHistory *history, BwMoment moment, const BwNodeRef *node,
                             guint32 *frame)
{
    const guint reach = bw_history_reach(bw_history_frame(history, moment.frame), moment);
    const BwNodeMark *mark = node ? bw_history_mark_before(node, moment.frame, reach) : NULL;

    if (frame)
        *frame = mark ? mark->frame : 0;
    return mark ? mark->outcome : BW_OUTCOME_NONE;
}

/* ---- Words ---- */

const char *
bw_node_title(const bw_node_info *node)
{
    return *node->label ? node->label : node->name;
}

static char *
describe_result(const char *node, bw_status status)
{
    switch (bw_outcome_of(status)) {
    case BW_OUTCOME_SUCCESS:
        return g_strdup_printf(_("%s succeeds"), node);
    case BW_OUTCOME_FAILURE:
        return g_strdup_printf(_("%s fails"), node);
    case BW_OUTCOME_SKIPPED:
        return g_strdup_printf(_("%s is skipped"), node);
    default:
        return g_strdup_printf(_("%s is running"), node);
    }
}

char *
bw_history_step_describe(const BwHistoryStep *step)
{
    const char *node = step->node ? bw_node_title(step->node->info) : _("A node");
    const char *tree = step->node ? step->node->info->tree : "";
    g_autofree char *event = step->name && step->value && *step->value
                                 ? g_strdup_printf("%s (%s)", step->name, step->value)
                                 : g_strdup(step->name);

    switch (step->kind) {
    case BW_TRACE_START:
        return g_strdup_printf(_("%s starts"), node);
    case BW_TRACE_RESUME:
        return g_strdup_printf(_("%s resumes"), node);
    case BW_TRACE_RESULT:
        return describe_result(node, step->status);
    case BW_TRACE_HALT:
        return g_strdup_printf(_("%s is halted"), node);
    case BW_TRACE_WRITE:
        return g_strdup_printf(_("%s becomes %s"), step->name, step->value);
    case BW_TRACE_SET:
        return g_strdup_printf(_("The game sets %s to %s"), step->name, step->value);
    case BW_TRACE_RAISE:
        return g_strdup_printf(_("%s raises %s"), node, event);
    case BW_TRACE_EVENT:
        return g_strdup_printf(_("The event %s arrives"), event);
    case BW_TRACE_INSTANCE:
        return g_strdup_printf(step->status == BW_RUNNING ? _("The started tree %s")
                                                          : _("The started tree %s is stopped"),
                               tree);
    case BW_TRACE_FAULT: {
        g_autofree char *message = bw_vm_text_translate(BW_VM_FAULT, step->value);

        return g_strdup_printf(_("%s has a fault: %s"), node, message);
    }
    default:
        return g_strdup(_("The event or started tree is done"));
    }
}

char *
bw_write_describe(const BwWrite *write)
{
    g_autofree char *time = bw_format_seconds(write->time);
    g_autofree char *node =
        write->node
            ? g_strdup_printf(_("%s (line %u)"), bw_node_title(write->node), write->node->line)
            : NULL;
    g_autofree char *text = NULL;

    if (write->writer == BW_WRITER_UNKNOWN)
        return g_strdup("");
    if (write->agent)
        text = g_strdup_printf(_("by %s of %s at %s s"), node, write->agent, time);
    else if (node)
        text = g_strdup_printf(_("by %s at %s s"), node, time);
    else
        text = g_strdup_printf(_("by the game at %s s"), time);

    g_autofree char *cause = bw_vm_text_translate(BW_VM_CAUSE, write->cause);
    return cause ? g_strdup_printf(_("%s: %s"), text, cause) : g_steal_pointer(&text);
}
