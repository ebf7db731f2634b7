#include "import/literal.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define MAX_HANDLE_NAME 100
#define DIGITS "0123456789"
#define SPACES " \t\r\n"

static gboolean
is_one_of(const char *text, const char *const *words)
{
    g_autofree char *word = g_strstrip(g_strdup(text));

    return g_strv_contains(words, word);
}

gboolean
bt_literal_bool(const char *text, gboolean *value)
{
    gboolean yes = is_one_of(text, (const char *const[]){ "true", "True", "TRUE", "1", NULL });

    if (!yes && !is_one_of(text, (const char *const[]){ "false", "False", "FALSE", "0", NULL }))
        return FALSE;
    *value = yes;
    return TRUE;
}

static gboolean
read_float(const char *text, double *value)
{
    char *end;

    /* strtod() would also take "inf", "nan" and hexadecimal, which we cannot write. */
    if (text[strspn(text, DIGITS SPACES "+-.eE")])
        return FALSE;
    *value = g_ascii_strtod(text, &end);
    return end != text && !end[strspn(end, SPACES)] && fabs(*value) <= FLT_MAX;
}

gboolean
bt_literal_int(const char *text, int *value)
{
    double number;

    /* "1e3" is a whole number, but "1.0" is how a float is told from one. */
    if (strchr(text, '.') || !read_float(text, &number) || number != floor(number) ||
        number < G_MININT32 || number > G_MAXINT32)
        return FALSE;
    *value = (int)number;
    return TRUE;
}

gboolean
bt_literal_has_decimal_comma(const char *text)
{
    g_autofree char *pointed = g_strdelimit(g_strdup(text), ",", '.');

    return !bt_literal_fits(text, BT_FLOATS) && bt_literal_fits(pointed, BT_FLOATS);
}

BtKind
bt_literal_kind(const char *text)
{
    const char *digits = text + strspn(text, SPACES "-");
    gboolean flag;
    double number;
    int whole;

    /* "007" and "+49" are more likely names than numbers. */
    if (digits[0] == '+' || (digits[0] == '0' && g_ascii_isdigit(digits[1])))
        return BT_STRING;
    if (!strpbrk(text, "eE") && bt_literal_int(text, &whole))
        return BT_INT;
    if (bt_literal_bool(text, &flag))
        return BT_BOOL;
    /* A whole number past 32 bits would lose digits as a float. */
    return strpbrk(text, ".eE") && read_float(text, &number) ? BT_FLOAT : BT_STRING;
}

static BtKind
item_kind(BtKind list)
{
    return (BtKind)(list - BT_BOOLS + BT_BOOL);
}

/* Not g_strsplit(): under a sanitizer, its strstr() measures the whole rest for each item. */
static GStrv
split_list(const char *text)
{
    GStrv items = g_strsplit_set(g_str_equal(text, "[]") ? "" : text, ";", -1);
    guint count = g_strv_length(items);

    if (count > 0 && !*items[count - 1])
        g_clear_pointer(&items[count - 1], g_free);
    return items;
}

gboolean
bt_literal_fits(const char *text, BtKind kind)
{
    gboolean flag;
    double number;
    int whole;

    switch (kind) {
    case BT_BOOL:
        return bt_literal_bool(text, &flag);
    case BT_INT:
        return bt_literal_int(text, &whole);
    case BT_FLOAT:
        return read_float(text, &number);
    case BT_UNKNOWN:
    case BT_STRING:
    case BT_STRINGS:
        return TRUE;
    case BT_HANDLE:
        return FALSE;
    default:
        break;
    }

    g_auto(GStrv) items = split_list(text);

    for (guint i = 0; items[i]; i++)
        if (!bt_literal_fits(items[i], item_kind(kind)))
            return FALSE;
    return TRUE;
}

static char *
quote(const char *text)
{
    GString *quoted = g_string_new("'");

    for (; *text; text++) {
        if (strchr("\\'\n\t", *text))
            g_string_append_c(quoted, '\\');
        g_string_append_c(quoted, *text == '\n' ? 'n' : *text == '\t' ? 't' : *text);
    }
    return g_string_free(g_string_append_c(quoted, '\''), FALSE);
}

/* Keeps the author's digits, and mends only the forms that we do not read: ".5", "5.", "+5". */
static char *
spell_float(const char *text)
{
    g_autofree char *word = g_strstrip(g_strdup(text));
    GString *spelled = g_string_new(NULL);
    int whole;

    for (const char *at = word + (*word == '+'); *at; at++) {
        if (*at == '.' && (at == word || !g_ascii_isdigit(at[-1])))
            g_string_append_c(spelled, '0');
        g_string_append_c(spelled, *at);
        if (*at == '.' && !g_ascii_isdigit(at[1]))
            g_string_append_c(spelled, '0');
    }
    if (!strpbrk(word, ".eE") && !bt_literal_int(word, &whole))
        g_string_append(spelled, ".0");
    return g_string_free(spelled, FALSE);
}

static char *
spell_list(const char *text, BtKind kind)
{
    g_auto(GStrv) items = split_list(text);
    GString *list = g_string_new("[");

    for (guint i = 0; items[i]; i++) {
        g_autofree char *item = bt_literal_to_expression(items[i], item_kind(kind));

        g_string_append(g_string_append(list, i > 0 ? ", " : ""), item);
    }
    return g_string_free(g_string_append_c(list, ']'), FALSE);
}

char *
bt_literal_to_expression(const char *text, BtKind kind)
{
    gboolean flag = FALSE;
    int whole = 0;

    switch (kind) {
    case BT_BOOL:
        bt_literal_bool(text, &flag);
        return g_strdup(flag ? "true" : "false");
    case BT_INT:
        bt_literal_int(text, &whole);
        return g_strdup_printf("%d", whole);
    case BT_FLOAT:
        return bt_literal_fits(text, kind) ? spell_float(text) : g_strdup("0");
    case BT_UNKNOWN:
    case BT_STRING:
        return quote(text);
    case BT_HANDLE:
        return g_strdup("none");
    default:
        return spell_list(text, kind);
    }
}

char *
bt_literal_to_port(const char *text, BtKind kind)
{
    if (kind != BT_STRING)
        return bt_literal_to_expression(text, kind);

    GString *port = g_string_new(NULL);

    for (; *text; text++) {
        if (*text == '{' || *text == '}')
            g_string_append_c(port, *text);
        g_string_append_c(port, *text);
    }
    return g_string_free(port, FALSE);
}

static gboolean
is_letter(gunichar c)
{
    return c == '_' || g_unichar_isalpha(c);
}

/* The first type in `type`, without namespaces or qualifiers; `rest` is what follows it. */
static char *
read_type_name(const char *type, const char **rest)
{
    gsize length = strcspn(type, "<>,");
    g_autofree char *head = g_strndup(type, length);
    g_auto(GStrv) words = g_strsplit_set(head, SPACES ":*&/", -1);
    const char *name = "";

    for (guint i = 0; words[i]; i++)
        if (*words[i] && !g_str_equal(words[i], "const"))
            name = words[i];
    *rest = type + length;
    return g_strdup(name);
}

static BtKind
scalar_kind(const char *name)
{
    static const char *const wholes[] = { "int",     "unsigned",     "long",         "short",
                                          "char",    "size_t",       "uint",         "integer",
                                          "seconds", "milliseconds", "microseconds", NULL };
    static const char *const texts[] = { "string", "basic_string", "string_view", "str", NULL };
    static const char *const untyped[] = { "", "any", "anytypeallowed", "void", NULL };
    g_autofree char *lower = g_ascii_strdown(name, -1);
    const char *sized = lower + (*lower == 'u');

    if (g_strv_contains(untyped, lower))
        return BT_UNKNOWN;
    if (g_str_equal(lower, "bool") || g_str_equal(lower, "boolean"))
        return BT_BOOL;
    if (g_strv_contains(wholes, lower) ||
        (g_str_has_prefix(sized, "int") && g_ascii_isdigit(sized[3])))
        return BT_INT;
    if (g_strv_contains((const char *const[]){ "float", "double", "float32", "float64", NULL },
                        lower))
        return BT_FLOAT;
    return g_strv_contains(texts, lower) ? BT_STRING : BT_HANDLE;
}

BtKind
bt_kind_from_cpp(const char *type, char **handle)
{
    static const char *const pointers[] = { "shared_ptr", "unique_ptr", "optional", NULL };
    static const char *const lists[] = { "vector", "deque", "list", "SharedQueue", NULL };
    g_autofree char *name = read_type_name(type, &type);
    guint depth = 0;

    while (*type == '<' && (g_strv_contains(pointers, name) || g_strv_contains(lists, name))) {
        depth += g_strv_contains(lists, name);
        g_free(name);
        name = read_type_name(type + 1, &type);
    }

    BtKind kind = scalar_kind(name);

    if (kind != BT_HANDLE && depth == 0)
        return kind;
    if (kind != BT_HANDLE && kind != BT_UNKNOWN && depth == 1)
        return (BtKind)(kind - BT_BOOL + BT_BOOLS);

    GString *spelled = g_string_new(NULL);

    for (const char *at = name; *at; at++)
        if (g_ascii_isalpha(*at) || (spelled->len > 0 && g_ascii_isdigit(*at)) ||
            (spelled->len > 0 && *at == '_' && at[1]))
            g_string_append_c(spelled, *at);
    if (spelled->len == 0)
        g_string_append(spelled, "Any");
    /* Every variable of the type repeats its name. */
    g_string_truncate(spelled, MAX_HANDLE_NAME);
    /* Our own types are all in lower case, so this also avoids their names. */
    spelled->str[0] = g_ascii_toupper(spelled->str[0]);
    for (; depth > 0 && spelled->len < MAX_HANDLE_NAME; depth--)
        g_string_append(spelled, "List");
    *handle = g_string_free(spelled, FALSE);
    return BT_HANDLE;
}

gboolean
bt_is_identifier(const char *name)
{
    static const char *const keywords[] = { "and", "or", "not", "true", "false", "none", "self" };

    for (guint i = 0; i < G_N_ELEMENTS(keywords); i++)
        if (g_ascii_strcasecmp(name, keywords[i]) == 0)
            return FALSE;
    for (const char *at = name; *at; at = g_utf8_next_char(at))
        if (!is_letter(g_utf8_get_char(at)) && (at == name || !g_ascii_isdigit(*at)))
            return FALSE;
    return *name != '\0';
}

gboolean
bt_is_xml_name(const char *name)
{
    /* A name that starts with "_" is ours, and XML keeps "xmlns" for itself. */
    if (*name == '_' || g_str_equal(name, "xmlns"))
        return FALSE;
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        gboolean letter = is_letter(c) && (c < 0x80 || c >= 0xc0);

        if (!letter && (at == name || !strchr(DIGITS "-.", *at)))
            return FALSE;
    }
    return *name != '\0';
}

gboolean
bt_is_constant_name(const char *name)
{
    return g_ascii_isupper(name[0]) && name[1] &&
           !name[strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_" DIGITS)];
}
