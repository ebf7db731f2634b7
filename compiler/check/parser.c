#include "check/syntax.h"

#include <string.h>

/* Every later stage recurses over an expression. */
#define MAX_NESTING BW_MAX_DEPTH
#define MAX_HEIGHT 1000

typedef enum {
    LEVEL_NONE,
    LEVEL_CHOICE,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_COMPARISON,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_PREFIX,
} Level;

typedef struct {
    const BwSpot *spot;
    BwToken token, previous;
    guint nesting;
} Parser;

static BwSyntax *parse(Parser *parser, Level level);

static BwToken
advance(Parser *parser)
{
    parser->previous = parser->token;
    parser->token = bw_next_token(parser->spot, parser->token.end);
    return parser->previous;
}

static gboolean
sees(const Parser *parser, const char *symbol)
{
    return parser->token.kind == BW_TOKEN_SYMBOL && g_str_equal(parser->token.text, symbol);
}

static gboolean
accept(Parser *parser, const char *symbol)
{
    if (!sees(parser, symbol))
        return FALSE;
    advance(parser);
    return TRUE;
}

static void
hint_at_slip(const Parser *parser, BwDiagnostic *error)
{
    if (sees(parser, "="))
        bw_diagnostic_hint(error, _("Write “==” to compare"));
    else if (sees(parser, "=>"))
        bw_diagnostic_hint(error,
                           _("Write “>=” to compare, or one name before “=>” for a function"));
    else if (sees(parser, ">") && g_strcmp0(parser->previous.text, "-") == 0)
        bw_diagnostic_hint(error, _("An inline function is written “x => …”"));
    else if (sees(parser, ":="))
        bw_diagnostic_hint(error, _("Declare the variable with <var>, and assign with “=”"));
    else if (sees(parser, "{"))
        bw_diagnostic_hint(error, _("This is already an expression, and needs no braces"));
    else if (sees(parser, ",") && parser->previous.kind == BW_TOKEN_NUMBER)
        bw_diagnostic_hint(error, _("Numbers take a decimal point, and no comma"));
}

/* `wanted` is a symbol, or NULL for a value, or "" for the end. */
static void *
refuse(const Parser *parser, const char *wanted)
{
    const BwSpot *spot = parser->spot;
    const BwToken token = parser->token;

    if (token.kind == BW_TOKEN_ERROR)
        return NULL;
    if (wanted && *wanted)
        hint_at_slip(parser,
                     bw_error_at(spot, token.at, "syntax", _("“%s” is missing here"), wanted));
    else if (token.kind == BW_TOKEN_END)
        bw_error_at(spot, token.at, "syntax", _("A value is missing here"));
    else
        hint_at_slip(parser, bw_error_at(spot, token.at, "syntax", _("“%s” is not expected here"),
                                         token.text));
    return NULL;
}

static void *
refuse_depth(const Parser *parser, gssize at)
{
    bw_error_at(parser->spot, at, "too-deep",
                _("This expression is too long or too deeply nested"));
    return NULL;
}

static BwSyntax *
make(const Parser *parser, BwSyntaxKind kind, BwToken token, BwSyntax *const *parts, guint count)
{
    BwUnit *unit = parser->spot->unit;
    BwSyntax *syntax = bw_unit_new0(unit, BwSyntax, 1);

    *syntax = (BwSyntax){ .kind = kind, .text = token.text, .at = token.at, .start = token.at };
    syntax->from = token.at;
    syntax->to = parser->previous.end;
    syntax->count = count;
    syntax->parts = count > 0 ? bw_unit_new0(unit, BwSyntax *, count) : NULL;
    for (guint i = 0; i < count; i++) {
        if (!parts[i])
            return NULL;
        syntax->parts[i] = parts[i];
        syntax->start = MIN(syntax->start, parts[i]->start);
        syntax->height = MAX(syntax->height, parts[i]->height + 1);
    }
    return syntax->height <= MAX_HEIGHT ? syntax : refuse_depth(parser, token.at);
}

static BwSyntax *
parse_until(Parser *parser, const char *closing)
{
    BwSyntax *inner = parse(parser, LEVEL_CHOICE);

    return !inner || accept(parser, closing) ? inner : refuse(parser, closing);
}

static BwSyntax *
parse_items(Parser *parser, BwSyntaxKind kind, BwToken token, const char *closing)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new();

    while (!accept(parser, closing)) {
        BwSyntax *item = parse(parser, LEVEL_CHOICE);

        if (!item)
            return NULL;
        g_ptr_array_add(items, item);
        if (!accept(parser, ",") && !sees(parser, closing))
            return refuse(parser, parser->token.kind == BW_TOKEN_END ? closing : ",");
    }
    return make(parser, kind, token, (BwSyntax **)items->pdata, items->len);
}

static BwSyntax *
parse_primary(Parser *parser)
{
    const BwToken token = parser->token;

    if (token.kind == BW_TOKEN_NUMBER || token.kind == BW_TOKEN_STRING)
        return make(parser, token.kind == BW_TOKEN_NUMBER ? BW_SYNTAX_NUMBER : BW_SYNTAX_STRING,
                    advance(parser), NULL, 0);
    if (token.kind == BW_TOKEN_NAME) {
        advance(parser);
        if (accept(parser, "=>"))
            return make(parser, BW_SYNTAX_INLINE, token,
                        (BwSyntax *[]){ parse(parser, LEVEL_CHOICE) }, 1);
        return accept(parser, "(") ? parse_items(parser, BW_SYNTAX_CALL, token, ")")
                                   : make(parser, BW_SYNTAX_NAME, token, NULL, 0);
    }
    if (accept(parser, "true") || accept(parser, "false") || accept(parser, "none") ||
        accept(parser, "self"))
        return make(parser, BW_SYNTAX_KEYWORD, token, NULL, 0);
    if (accept(parser, "["))
        return parse_items(parser, BW_SYNTAX_LIST, token, "]");
    return accept(parser, "(") ? parse_until(parser, ")") : refuse(parser, NULL);
}

static BwSyntax *
parse_postfix(Parser *parser)
{
    const gssize from = parser->token.at;
    BwSyntax *syntax = parse_primary(parser);

    while (syntax) {
        const BwToken token = parser->token;

        if (accept(parser, "[")) {
            syntax = make(parser, BW_SYNTAX_INDEX, token,
                          (BwSyntax *[]){ syntax, parse_until(parser, "]") }, 2);
        } else if (accept(parser, ".")) {
            /* An enum's value may be spelled like a keyword, as in Target.none. */
            if (parser->token.kind != BW_TOKEN_NAME && !g_ascii_isalpha(parser->token.text[0]))
                return refuse(parser, NULL);
            syntax = make(parser, BW_SYNTAX_MEMBER, advance(parser), &syntax, 1);
        } else {
            break;
        }
        if (syntax)
            syntax->from = from;
    }
    return syntax;
}

static BwSyntax *
parse_prefix(Parser *parser)
{
    BwToken token = parser->token;

    if (!accept(parser, "-") && !accept(parser, "!") && !accept(parser, "not"))
        return parse_postfix(parser);

    BwSyntax *operand = parse(parser, g_str_equal(token.text, "not") ? LEVEL_NOT : LEVEL_PREFIX);
    if (g_str_equal(token.text, "!"))
        token.text = "not";
    return make(parser, BW_SYNTAX_OPERATOR, token, &operand, 1);
}

/* Also gives the operator its one spelling. */
static Level
infix_level(BwToken *token)
{
    static const struct {
        const char *symbol, *spelling;
        Level level;
    } operators[] = {
        { "?", "?", LEVEL_CHOICE },       { "or", "or", LEVEL_OR },
        { "||", "or", LEVEL_OR },         { "and", "and", LEVEL_AND },
        { "&&", "and", LEVEL_AND },       { "==", "==", LEVEL_COMPARISON },
        { "!=", "!=", LEVEL_COMPARISON }, { "<", "<", LEVEL_COMPARISON },
        { "<=", "<=", LEVEL_COMPARISON }, { ">", ">", LEVEL_COMPARISON },
        { ">=", ">=", LEVEL_COMPARISON }, { "+", "+", LEVEL_SUM },
        { "-", "-", LEVEL_SUM },          { "*", "*", LEVEL_PRODUCT },
        { "/", "/", LEVEL_PRODUCT },      { "//", "//", LEVEL_PRODUCT },
        { "%", "%", LEVEL_PRODUCT },
    };

    for (gsize i = 0; token->kind == BW_TOKEN_SYMBOL && i < G_N_ELEMENTS(operators); i++) {
        if (g_str_equal(token->text, operators[i].symbol)) {
            token->text = operators[i].spelling;
            return operators[i].level;
        }
    }
    return LEVEL_NONE;
}

static BwSyntax *
parse_infix(Parser *parser, Level least)
{
    const gssize from = parser->token.at;
    BwSyntax *left = parse_prefix(parser);

    for (Level last = LEVEL_NONE; left;) {
        BwToken token = parser->token;
        const Level level = infix_level(&token);

        if (level < least)
            break;
        if (level == LEVEL_COMPARISON && last == level) {
            bw_diagnostic_hint(
                bw_error_at(parser->spot, token.at, "syntax", _("Comparisons do not chain")),
                _("Join two of them with “and”"));
            return NULL;
        }
        advance(parser);
        last = level;

        BwSyntax *right =
            level == LEVEL_CHOICE ? parse_until(parser, ":") : parse(parser, level + 1);
        BwSyntax *third = right && level == LEVEL_CHOICE ? parse(parser, level) : NULL;
        left = make(parser, BW_SYNTAX_OPERATOR, token, (BwSyntax *[]){ left, right, third },
                    level == LEVEL_CHOICE ? 3 : 2);
        if (left)
            left->from = from;
    }
    return left;
}

static BwSyntax *
parse(Parser *parser, Level level)
{
    if (parser->nesting >= MAX_NESTING)
        return refuse_depth(parser, parser->token.at);
    parser->nesting++;

    BwSyntax *syntax = parse_infix(parser, level);
    parser->nesting--;
    return syntax;
}

BwSyntax *
bw_parse_expression(const BwSpot *spot, gssize at, gssize *end)
{
    Parser parser = { .spot = spot, .token = bw_next_token(spot, at) };
    BwSyntax *syntax = parse(&parser, LEVEL_CHOICE);

    if (!syntax)
        return NULL;
    if (!end)
        return parser.token.kind == BW_TOKEN_END ? syntax : refuse(&parser, "");

    /* What follows the brace may be any text, so it must not be read as a token. */
    *end = parser.token.end;
    if (sees(&parser, "}"))
        return syntax;
    return refuse(&parser, parser.token.kind == BW_TOKEN_END ? "}" : "");
}

static BwSyntax *
parse_assignment(Parser *parser)
{
    static const char *const operators[] = { "=", "+=", "-=", "*=", "/=", NULL };
    BwSyntax *target = parse_postfix(parser);
    const BwToken token = parser->token;

    if (!target)
        return NULL;
    if (token.kind != BW_TOKEN_SYMBOL || !g_strv_contains(operators, token.text))
        return refuse(parser, "=");
    advance(parser);
    return make(parser, BW_SYNTAX_ASSIGN, token,
                (BwSyntax *[]){ target, parse(parser, LEVEL_CHOICE) }, 2);
}

BwSyntax *
bw_parse_code(const BwSpot *spot)
{
    Parser parser = { .spot = spot, .token = bw_next_token(spot, 0) };
    const BwToken first = parser.token;
    g_autoptr(GPtrArray) assignments = g_ptr_array_new();

    while (parser.token.kind != BW_TOKEN_END) {
        if (accept(&parser, ";"))
            continue;

        BwSyntax *assignment = parse_assignment(&parser);
        if (!assignment)
            return NULL;
        if (parser.token.kind != BW_TOKEN_END && !sees(&parser, ";"))
            return refuse(&parser, ";");
        g_ptr_array_add(assignments, assignment);
    }
    return make(&parser, BW_SYNTAX_LIST, first, (BwSyntax **)assignments->pdata, assignments->len);
}
