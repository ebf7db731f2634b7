#include "core/service.h"
#include "run/mocks-private.h"

#include <brickwork/module.h>
#include <string.h>

static void
mock_free(gpointer data)
{
    BwMock *mock = data;

    g_array_unref(mock->results);
    g_array_unref(mock->values);
    g_array_unref(mock->writes);
    g_array_unref(mock->used);
    g_free(mock);
}

static BwMock *
find_symbol(const BwMocks *mocks, const char *symbol)
{
    BwMock *mock = g_hash_table_lookup(mocks->by_name, symbol);

    return mock && g_str_equal(mock->symbol, symbol) ? mock : NULL;
}

static void
add_mock(BwMocks *mocks, const bw_host_info *host)
{
    BwMock *mock = g_new0(BwMock, 1);

    mock->owner = mocks;
    mock->symbol = g_string_chunk_insert(mocks->texts, host->name);
    mock->named = *host;
    mock->named.name = mock->symbol;
    mock->named.signature = g_string_chunk_insert_const(mocks->texts, host->signature);
    mock->host = &mock->named;
    mock->results = g_array_new(FALSE, FALSE, sizeof(bw_status));
    mock->values = g_array_new(FALSE, FALSE, sizeof(bw_value));
    mock->writes = g_array_new(FALSE, FALSE, sizeof(BwMockWrite));
    mock->used = g_array_new(FALSE, TRUE, sizeof(guint));
    g_ptr_array_add(mocks->mocks, mock);
    g_hash_table_insert(mocks->by_name, (gpointer)mock->symbol, mock);
}

void
bw_mocks_add(BwMocks *mocks, const bw_program *program)
{
    const bw_host_info *host;

    for (uint32_t i = 0; (host = bw_program_host(program, i)); i++) {
        if (!find_symbol(mocks, host->name))
            add_mock(mocks, host);
    }
    /* A module's node is "_MoveTo" to the VM, and "MoveTo" to people unless that is taken. */
    for (guint i = 0; i < mocks->mocks->len; i++) {
        BwMock *mock = mocks->mocks->pdata[i];
        const gboolean is_short = mock->symbol[0] == '_' && !find_symbol(mocks, mock->symbol + 1);

        mock->named.name = mock->symbol + is_short;
        g_hash_table_insert(mocks->by_name, (gpointer)mock->named.name, mock);
    }
}

static gboolean
gives_the_same(const bw_host_info *one, const bw_host_info *other)
{
    return one->kind == other->kind && (one->kind != BW_HOST_FUNCTION ||
                                        g_strcmp0(g_strrstr(one->signature, "return "),
                                                  g_strrstr(other->signature, "return ")) == 0);
}

void
bw_mocks_follow(BwMocks *mocks, const bw_program *program)
{
    const bw_host_info *host;

    for (uint32_t i = 0; (host = bw_program_host(program, i)); i++) {
        BwMock *mock = find_symbol(mocks, host->name);

        if (!gives_the_same(mock->host, host)) {
            g_array_set_size(mock->results, 0);
            g_array_set_size(mock->values, 0);
        }
        if (!g_str_equal(mock->host->signature, host->signature))
            g_array_set_size(mock->writes, 0);
        mock->named.kind = host->kind;
        mock->named.signature = g_string_chunk_insert_const(mocks->texts, host->signature);
    }
}

BwMocks *
bw_mocks_new(const bw_program *program)
{
    BwMocks *mocks = g_new0(BwMocks, 1);

    mocks->mocks = g_ptr_array_new_with_free_func(mock_free);
    mocks->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    mocks->all_skipped = g_hash_table_new(NULL, NULL);
    mocks->texts = g_string_chunk_new(256);
    bw_mocks_add(mocks, program);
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
    BwMock *mock = g_hash_table_lookup(mocks->by_name, code->name);

    if (mock && (code->tick || mock->has_own_code)) {
        mock->code = *code;
        mock->has_own_code = code->tick != NULL;
    }
}

gpointer
bw_mocks_get_owned(const BwMocks *mocks)
{
    return mocks->owned;
}

void
bw_mocks_own(BwMocks *mocks, gpointer data, GDestroyNotify free_data)
{
    mocks->owned = data;
    mocks->free_owned = free_data;
}

/* ---- Calls ---- */

static void
report(const BwMock *mock, const bw_call *call, gboolean halted, bw_status result)
{
    const BwMockCall heard = { mock->host, call, halted, result };

    if (mock->owner->observer)
        mock->owner->observer(&heard, mock->owner->user);
}

/* Returns how many calls came before this one. */
static guint
count_call(BwMock *mock, bw_agent_id agent)
{
    if (agent.slot >= mock->used->len)
        g_array_set_size(mock->used, agent.slot + 1);

    guint *used = &g_array_index(mock->used, guint, agent.slot);
    return *used < G_MAXUINT ? (*used)++ : *used;
}

static void
write_ports(const BwMock *mock, bw_call *call, guint number)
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
    BwMock *mock = user;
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
    BwMock *mock = user;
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
    const BwMock *mock = user;

    if (mock->results->len == 0 && mock->code.halt)
        mock->code.halt(call, mock->code.user);
    report(mock, call, TRUE, BW_IDLE);
}

bw_result
bw_mocks_bind(BwMocks *mocks, bw_world *world)
{
    for (guint i = 0; i < mocks->mocks->len; i++) {
        BwMock *mock = g_ptr_array_index(mocks->mocks, i);
        const gboolean is_function = mock->host->kind == BW_HOST_FUNCTION;
        const bw_binding binding =
            BW_BINDING(.name = mock->symbol, .tick = is_function ? tick_function : tick_node,
                       .halt = halt_node, .user = mock);

        if (!mock->code.tick && !mock->bound)
            bw_world_find_binding(world, mock->symbol, &mock->code);
        mock->bound = TRUE;

        const bw_result result = bw_world_bind(world, &binding);
        if (result != BW_OK)
            return result;
    }
    return BW_OK;
}

/* ---- Setting mocks ---- */

static void
refill(BwMock *mock, GArray *array, gconstpointer items, guint count)
{
    g_array_set_size(mock->writes, 0);
    g_array_set_size(array, 0);
    g_array_append_vals(array, items, count);
    g_array_set_size(mock->used, 0);
}

gboolean
bw_mocks_set_results(BwMocks *mocks, const char *name, const bw_status *results, guint count)
{
    BwMock *mock = g_hash_table_lookup(mocks->by_name, name);

    if (mock)
        refill(mock, mock->results, results, count);
    return mock != NULL;
}

gboolean
bw_mocks_set_values(BwMocks *mocks, const char *name, const bw_value *values, guint count)
{
    BwMock *mock = g_hash_table_lookup(mocks->by_name, name);

    if (mock)
        refill(mock, mock->values, values, count);
    return mock != NULL;
}

void
bw_mocks_set_writes(BwMocks *mocks, const char *name, const BwMockWrite *writes, guint count,
                    guint call_count)
{
    BwMock *mock = g_hash_table_lookup(mocks->by_name, name);

    if (!mock)
        return;
    refill(mock, mock->writes, writes, count);
    mock->writing_calls = call_count;
}
