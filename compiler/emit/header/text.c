#include "emit/header/private.h"

#include "check/checker.h"

#include <string.h>

/* The keywords of C23, C++23 and GNU C, the two types in generated structs that lack a prefix, and
   the lower-case macros of compilers, of the standard headers and of windows.h. */
static const char reserved[] =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
    "char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr "
    "constinit continue decltype default delete do double dynamic_cast else enum explicit export "
    "extern false float for friend goto if inline int long mutable namespace new noexcept not "
    "not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires "
    "restrict return short signed sizeof static static_assert static_cast struct switch template "
    "this thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned "
    "using virtual void volatile wchar_t while xor xor_eq int32_t uint64_t "
    "complex errno far i386 imaginary interface linux math_errhandling near noreturn pascal small "
    "stderr stdin stdout unix";

static const char *
keep(BwHeader *self, GString *text)
{
    const char *kept = g_string_chunk_insert(self->strings, text->str);

    g_string_free(text, TRUE);
    return kept;
}

const char *
bw_header_format(BwHeader *self, const char *format, ...)
{
    GString *text = g_string_new(NULL);
    va_list arguments;

    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
    return keep(self, text);
}

static gboolean
is_spelled(char byte)
{
    return g_ascii_isalnum(byte) || (guchar)byte >= 0x80;
}

/* No underscore comes first, last or twice in a row, as C and C++ reserve such names. A word of
   nothing but punctuation is spelled by numbers, so that it does not vanish. */
static void
append_word(GString *name, const char *word)
{
    gboolean has_letters = FALSE, parted = TRUE;

    for (const char *at = word; *at; at++)
        has_letters |= is_spelled(*at);
    for (const char *at = word; *at; at = g_utf8_next_char(at)) {
        if (has_letters && !is_spelled(*at)) {
            parted = TRUE;
            continue;
        }
        if (parted && name->len > 0)
            g_string_append_c(name, '_');
        parted = FALSE;
        if (g_ascii_isalnum(*at))
            g_string_append_c(name, *at);
        else
            g_string_append_printf(name, "u%04X", g_utf8_get_char(at));
    }
}

/* Each name in `taken` remembers the last number that was added to it. */
static const char *
take(BwHeader *self, GHashTable *taken, const char *plain)
{
    const char *unique = plain;
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(taken, plain));

    number = MAX(number, 1);
    while (g_hash_table_contains(taken, unique) || bw_is_listed(reserved, unique))
        unique = bw_header_format(self, "%s%s%u", plain, g_str_has_suffix(plain, "_") ? "" : "_",
                                  ++number);
    g_hash_table_insert(taken, (gpointer)unique, GUINT_TO_POINTER(1));
    g_hash_table_insert(taken, (gpointer)plain, GUINT_TO_POINTER(number));
    return unique;
}

void
bw_header_name_after(BwHeader *self, const char *path)
{
    g_autofree char *file = g_path_get_basename(path);
    const char *dot = strrchr(file, '.');
    g_autofree char *stem = g_utf8_make_valid(file, dot ? dot - file : -1);
    GString *prefix = g_string_new(NULL);

    append_word(prefix, g_str_equal(path, "-") ? "" : stem);
    if (!g_ascii_isalpha(prefix->str[0]) || g_ascii_strcasecmp(prefix->str, "bw") == 0 ||
        g_ascii_strncasecmp(prefix->str, "bw_", 3) == 0)
        g_string_prepend(prefix, prefix->len > 0 ? "trees_" : "trees");
    self->prefix = keep(self, prefix);
    /* As in size_t. */
    bw_header_identifier(self, "t", NULL);
}

const char *
bw_header_identifier(BwHeader *self, ...)
{
    GString *name = g_string_new(self->prefix);
    va_list words;

    va_start(words, self);
    for (const char *word; (word = va_arg(words, const char *));)
        append_word(name, word);
    va_end(words);
    return take(self, self->taken, keep(self, name));
}

/* Such as EOF, I, M_PI and PRId32. */
static gboolean
looks_like_macro(const char *name)
{
    return g_ascii_isupper(name[0]) && !g_ascii_islower(name[1]);
}

const char *
bw_header_member(BwHeader *self, GHashTable *siblings, const char *name)
{
    GString *member = g_string_new(NULL);

    append_word(member, name);
    if (!g_ascii_isalpha(member->str[0]))
        g_string_prepend_c(member, '_');
    /* In C++ a member must not have the name of a type that its struct uses. */
    else if (bw_is_listed(reserved, member->str) || looks_like_macro(member->str) ||
             g_str_equal(member->str, "call") || g_str_has_prefix(member->str, "bw_") ||
             g_str_has_prefix(member->str, bw_header_format(self, "%s_", self->prefix)))
        g_string_append_c(member, '_');
    return take(self, siblings, keep(self, member));
}

const char *
bw_header_literal(BwHeader *self, const char *text)
{
    GString *quoted = g_string_new("\"");

    for (const guchar *at = (const guchar *)text; *at; at++) {
        /* "?" could start a trigraph. */
        if (strchr("\"\\?", *at))
            g_string_append_printf(quoted, "\\%c", *at);
        else if (g_ascii_isprint(*at))
            g_string_append_c(quoted, (char)*at);
        else
            g_string_append_printf(quoted, "\\%03o", *at);
    }
    return keep(self, g_string_append_c(quoted, '"'));
}

static void
append_comment_text(GString *out, const char *text)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        const char last = out->str[out->len - 1];
        const gboolean shows =
            g_unichar_isgraph(character) && !g_unichar_isspace(character); /* It may end a line. */

        if ((last == '*' && *at == '/') || (last == '/' && *at == '*') ||
            (last == '?' && *at == '?'))
            g_string_append_c(out, ' ');
        g_string_append_unichar(out, shows ? character : ' ');
    }
}

void
bw_header_put_comment(BwHeader *self, const char *lead, const char *name, const char *doc)
{
    put(self, "/* %s ", lead);
    append_comment_text(self->out, name);
    if (doc) {
        put(self, ": ");
        append_comment_text(self->out, doc);
    }
    put(self, " */\n");
}
