/* Mocks as a user types them. */
#include "run/mocks-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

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
parse_results(BwMock *mock, char **words, GError **error)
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
    return bw_mocks_set_results(mock->owner, mock->symbol, (bw_status *)results->data,
                                results->len);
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
parse_values(BwMock *mock, char **words, GError **error)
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
    return bw_mocks_set_values(mock->owner, mock->symbol, (bw_value *)values->data, values->len);
}

gboolean
bw_mocks_parse(BwMocks *mocks, const char *text, GError **error)
{
    const char *equals = strchr(text, '=');

    if (!equals || equals[1] == '\0')
        return refuse(error, _("The mock “%s” is not of the form NAME=running,success"), text);

    g_autofree char *name = g_strstrip(g_strndup(text, (gsize)(equals - text)));
    BwMock *mock = g_hash_table_lookup(mocks->by_name, name);
    if (!mock)
        return refuse(error, _("The program has no host node named “%s” to mock"), name);

    g_auto(GStrv) words = g_strsplit(equals + 1, ",", -1);
    if (mock->host->kind == BW_HOST_FUNCTION)
        return parse_values(mock, words, error);
    return parse_results(mock, words, error);
}
