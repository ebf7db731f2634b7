#include "run/mocks.h"

#include <brickwork/module.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

typedef struct {
    BwMocks *owner;
    const char *symbol;
    bw_host_info named; /* As the source names it. */
    const bw_host_info *host;
    GArray *results; /* bw_status; empty if it is not mocked. */
    GArray *values;  /* bw_value, for a function. */
    GArray *writes;  /* BwMockWrite */
    guint writing_calls;
    GArray *used;    /* guint: calls so far, by the agent's slot. */
    bw_binding code; /* What runs if it is not mocked; its tick may be NULL. */
} Mock;

struct BwMocks {
    GPtrArray *mocks;
    GHashTable *by_name;
    GHashTable *all_skipped; /* Controls in mid-tick that have only seen skipped children. */
    GStringChunk *texts;
    BwMockObserver observer;
    gpointer user;
    gpointer owned;
    GDestroyNotify free_owned;
};

static void
mock_free(gpointer data)
{
    Mock *mock = data;

    g_array_unref(mock->results);
    g_array_unref(mock->values);
    g_array_unref(mock->writes);
    g_array_unref(mock->used);
    g_free(mock);
}

BwMocks *
bw_mocks_new(const bw_program *program)
{
    BwMocks *mocks = g_new0(BwMocks, 1);
    const bw_host_info *host;

    mocks->mocks = g_ptr_array_new_with_free_func(mock_free);
    mocks->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    mocks->all_skipped = g_hash_table_new(NULL, NULL);
    mocks->texts = g_string_chunk_new(256);
    for (uint32_t i = 0; (host = bw_program_host(program, i)); i++) {
        Mock *mock = g_new0(Mock, 1);

        mock->owner = mocks;
        mock->symbol = host->name;
        mock->named = *host;
        mock->host = &mock->named;
        mock->results = g_array_new(FALSE, FALSE, sizeof(bw_status));
        mock->values = g_array_new(FALSE, FALSE, sizeof(bw_value));
        mock->writes = g_array_new(FALSE, FALSE, sizeof(BwMockWrite));
        mock->used = g_array_new(FALSE, TRUE, sizeof(guint));
        g_ptr_array_add(mocks->mocks, mock);
        g_hash_table_insert(mocks->by_name, (gpointer)host->name, mock);
    }
    /* A module's node is "_MoveTo" to the VM, and "MoveTo" to people unless that is taken. */
    for (guint i = 0; i < mocks->mocks->len; i++) {
        Mock *mock = mocks->mocks->pdata[i];

        if (mock->symbol[0] == '_' && !g_hash_table_contains(mocks->by_name, mock->symbol + 1))
            g_hash_table_insert(mocks->by_name, (gpointer)++mock->named.name, mock);
    }
    return mocks;
}

void
bw_mocks_free(BwMocks *mocks)
{
    if (!mocks)
        return;
    if (mocks->owned)
        mocks->free_owned(mocks->owned);
    g_hash_table_unref(mocks->by_name);
    g_hash_table_unref(mocks->all_skipped);
    g_ptr_array_unref(mocks->mocks);
    g_string_chunk_free(mocks->texts);
    g_free(mocks);
}

void
bw_mocks_observe(BwMocks *mocks, BwMockObserver observer, gpointer user)
{
    mocks->observer = observer;
    mocks->user = user;
}

void
bw_mocks_set_code(BwMocks *mocks, const bw_binding *code)
{
    Mock *mock = g_hash_table_lookup(mocks->by_name, code->name);

    if (mock)
        mock->code = *code;
}

void
bw_mocks_own(BwMocks *mocks, gpointer data, GDestroyNotify free_data)
{
    mocks->owned = data;
    mocks->free_owned = free_data;
}

/* ---- Calls ---- */

static void
report(const Mock *mock, const bw_call *call, gboolean halted, bw_status result)
{
    const BwMockCall heard = { mock->host, call, halted, result };

    if (mock->owner->observer)
        mock->owner->observer(&heard, mock->owner->user);
}

/* Returns how many calls came before this one. */
static guint
count_call(Mock *mock, bw_agent_id agent)
{
    if (agent.slot >= mock->used->len)
        g_array_set_size(mock->used, agent.slot + 1);

    guint *used = &g_array_index(mock->used, guint, agent.slot);
    return *used < G_MAXUINT ? (*used)++ : *used;
}

static void
write_ports(const Mock *mock, bw_call *call, guint number)
{
    for (guint i = 0; i < mock->writes->len; i++) {
        const BwMockWrite *write = &g_array_index(mock->writes, BwMockWrite, i);

        if (write->call == MIN(number, mock->writing_calls - 1))
            bw_call_set(call, write->port, write->value);
    }
}

static bw_status
tick_as_sequence(BwMocks *mocks, bw_call *call)
{
    gpointer node = (gpointer)bw_call_node(call);
    uint32_t next = (uint32_t)(call->child + 1);

    if (call->child < 0) {
        for (uint32_t i = 0; i < call->child_count; i++) {
            if (bw_call_child_running(call, i))
                next = i;
        }
    }
    if (next == 0 && call->child_count > 0)
        g_hash_table_add(mocks->all_skipped, node);
    else if (call->child < 0 || call->child_status != BW_SKIPPED)
        g_hash_table_remove(mocks->all_skipped, node);

    if (call->child >= 0 && call->child_status != BW_SUCCESS && call->child_status != BW_SKIPPED)
        return call->child_status;
    if (next < call->child_count)
        return bw_call_tick_child(call, next);
    return g_hash_table_remove(mocks->all_skipped, node) ? BW_SKIPPED : BW_SUCCESS;
}

static bw_status
tick_function(bw_call *call, void *user)
{
    Mock *mock = user;
    const guint count = mock->values->len;
    const guint number = count_call(mock, call->agent);
    bw_value value;

    memset(&value, 0, sizeof value);
    if (count > 0)
        value = g_array_index(mock->values, bw_value, MIN(number, count - 1));
    report(mock, call, FALSE, BW_SUCCESS);
    if (count == 0 && mock->code.tick)
        return mock->code.tick(call, mock->code.user);
    return bw_call_return(call, value);
}

static bw_status
tick_node(bw_call *call, void *user)
{
    Mock *mock = user;
    const guint count = mock->results->len;
    bw_status result = BW_SUCCESS;

    if (count == 0 && mock->code.tick)
        result = mock->code.tick(call, mock->code.user);
    else if (count == 0 && mock->host->kind == BW_HOST_CONTROL)
        result = tick_as_sequence(mock->owner, call);
    if (result == BW_TICK_CHILD)
        return result;

    const guint number = count_call(mock, call->agent);
    if (count > 0)
        result = g_array_index(mock->results, bw_status, MIN(number, count - 1));
    report(mock, call, FALSE, result);
    write_ports(mock, call, number);
    return result;
}

static void
halt_node(bw_call *call, void *user)
{
    const Mock *mock = user;

    if (mock->results->len == 0 && mock->code.halt)
        mock->code.halt(call, mock->code.user);
    report(mock, call, TRUE, BW_IDLE);
}

bw_result
bw_mocks_bind(BwMocks *mocks, bw_world *world)
{
    for (guint i = 0; i < mocks->mocks->len; i++) {
        Mock *mock = g_ptr_array_index(mocks->mocks, i);
        const gboolean is_function = mock->host->kind == BW_HOST_FUNCTION;
        const bw_binding binding =
            BW_BINDING(.name = mock->symbol, .tick = is_function ? tick_function : tick_node,
                       .halt = halt_node, .user = mock);

        if (!mock->code.tick)
            bw_world_find_binding(world, mock->symbol, &mock->code);

        const bw_result result = bw_world_bind(world, &binding);
        if (result != BW_OK)
            return result;
    }
    return BW_OK;
}

/* ---- Setting mocks ---- */

static void
refill(Mock *mock, GArray *array, gconstpointer items, guint count)
{
    g_array_set_size(mock->writes, 0);
    g_array_set_size(array, 0);
    g_array_append_vals(array, items, count);
    g_array_set_size(mock->used, 0);
}

gboolean
bw_mocks_set_results(BwMocks *mocks, const char *name, const bw_status *results, guint count)
{
    Mock *mock = g_hash_table_lookup(mocks->by_name, name);

    if (mock)
        refill(mock, mock->results, results, count);
    return mock != NULL;
}

gboolean
bw_mocks_set_values(BwMocks *mocks, const char *name, const bw_value *values, guint count)
{
    Mock *mock = g_hash_table_lookup(mocks->by_name, name);

    if (mock)
        refill(mock, mock->values, values, count);
    return mock != NULL;
}

void
bw_mocks_set_writes(BwMocks *mocks, const char *name, const BwMockWrite *writes, guint count,
                    guint call_count)
{
    Mock *mock = g_hash_table_lookup(mocks->by_name, name);

    if (!mock)
        return;
    refill(mock, mock->writes, writes, count);
    mock->writing_calls = call_count;
}

#define refuse(error, ...)                                                                         \
    (g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, __VA_ARGS__), FALSE)

static gboolean
may_return(bw_host_kind kind, bw_status status)
{
    switch (status) {
    case BW_RUNNING:
        return kind == BW_HOST_ACTION || kind == BW_HOST_CONTROL;
    case BW_WAITING:
        return kind == BW_HOST_ACTION;
    case BW_SKIPPED:
        return kind == BW_HOST_CONTROL;
    default:
        return status == BW_SUCCESS || status == BW_FAILURE;
    }
}

static gboolean
parse_results(Mock *mock, char **words, GError **error)
{
    g_autoptr(GArray) results = g_array_new(FALSE, FALSE, sizeof(bw_status));

    for (; *words; words++) {
        g_autoptr(GString) allowed = g_string_new(NULL);
        bw_status found = BW_IDLE;

        g_strstrip(*words);
        for (bw_status status = BW_SUCCESS; status <= BW_WAITING; status++) {
            if (!may_return(mock->host->kind, status))
                continue;
            g_string_append_printf(allowed, "%s%s", allowed->len ? ", " : "",
                                   bw_status_name(status));
            if (g_ascii_strcasecmp(*words, bw_status_name(status)) == 0)
                found = status;
        }
        if (found == BW_IDLE)
            return refuse(error, _("“%s” cannot return “%s”; its results are: %s"),
                          mock->host->name, *words, allowed->str);
        g_array_append_val(results, found);
    }
    refill(mock, mock->results, results->data, results->len);
    return TRUE;
}

static gboolean
parse_floats(const char *text, float *numbers, guint count)
{
    for (guint i = 0; i < count; i++) {
        char *end;

        numbers[i] = (float)g_ascii_strtod(text, &end);
        if (end == text || !isfinite(numbers[i]))
            return FALSE;
        text = end;
    }
    return *text == '\0';
}

static gboolean
parse_value(BwMocks *mocks, const char *type, char *text, bw_value *value)
{
    gint64 integer = 0;
    float xyz[3];

    memset(value, 0, sizeof *value);
    if (g_str_equal(type, "string")) {
        value->string.text = g_string_chunk_insert(mocks->texts, text);
        value->string.length = (uint32_t)strlen(text);
        return g_utf8_validate(text, -1, NULL);
    }
    g_strstrip(text);
    if (g_str_equal(type, "bool")) {
        value->boolean = g_ascii_strcasecmp(text, "true") == 0;
        return value->boolean || g_ascii_strcasecmp(text, "false") == 0;
    }
    if (g_str_equal(type, "float"))
        return parse_floats(text, &value->number, 1);
    if (g_str_equal(type, "vec3") && parse_floats(text, xyz, 3)) {
        value->vec3 = (bw_vec3){ xyz[0], xyz[1], xyz[2] };
        return TRUE;
    }
    if (g_str_equal(type, "int") &&
        g_ascii_string_to_signed(text, 10, G_MININT32, G_MAXINT32, &integer, NULL)) {
        value->integer = (int32_t)integer;
        return TRUE;
    }
    return FALSE;
}

static gboolean
parse_values(Mock *mock, char **words, GError **error)
{
    static const char *const simple[] = { "bool", "int", "float", "vec3", "string", NULL };
    const char *type = g_strrstr(mock->host->signature, "return ") + strlen("return ");
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(bw_value));

    if (!g_strv_contains(simple, type))
        return refuse(error, _("“%s” returns %s, which only a <mock> in a test can give"),
                      mock->host->name, type);
    for (; *words; words++) {
        bw_value value;

        if (!parse_value(mock->owner, type, *words, &value))
            return refuse(error, _("“%s” returns %s, so it cannot return “%s”"), mock->host->name,
                          type, *words);
        g_array_append_val(values, value);
    }
    refill(mock, mock->values, values->data, values->len);
    return TRUE;
}

gboolean
bw_mocks_parse(BwMocks *mocks, const char *text, GError **error)
{
    const char *equals = strchr(text, '=');

    if (!equals || equals[1] == '\0')
        return refuse(error, _("The mock “%s” is not of the form NAME=running,success"), text);

    g_autofree char *name = g_strstrip(g_strndup(text, (gsize)(equals - text)));
    Mock *mock = g_hash_table_lookup(mocks->by_name, name);
    if (!mock)
        return refuse(error, _("The program has no host node named “%s” to mock"), name);

    g_auto(GStrv) words = g_strsplit(equals + 1, ",", -1);
    if (mock->host->kind == BW_HOST_FUNCTION)
        return parse_values(mock, words, error);
    return parse_results(mock, words, error);
}
