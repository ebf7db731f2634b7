/* The grammar of scripts. It takes what any release of version 4 takes. */
#include "import/script/script.h"

#include <string.h>

typedef enum {
    LEVEL_ASSIGN,
    LEVEL_CHOOSE,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_COMPARE,
    LEVEL_BIT_OR,
    LEVEL_BIT_AND,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_PREFIX,
} Level;

typedef struct {
    const char *text;
    Level level;
    BtOp op;
} Operator;

/* The longer ones come first. */
static const Operator operators[] = {
    { ":=", LEVEL_ASSIGN, BT_OP_ASSIGN },    { "+=", LEVEL_ASSIGN, BT_OP_ADD },
    { "-=", LEVEL_ASSIGN, BT_OP_SUBTRACT },  { "*=", LEVEL_ASSIGN, BT_OP_MULTIPLY },
    { "/=", LEVEL_ASSIGN, BT_OP_DIVIDE },    { "||", LEVEL_OR, BT_OP_OR },
    { "&&", LEVEL_AND, BT_OP_AND },          { "==", LEVEL_COMPARE, BT_OP_EQUAL },
    { "!=", LEVEL_COMPARE, BT_OP_UNEQUAL },  { "<=", LEVEL_COMPARE, BT_OP_AT_MOST },
    { ">=", LEVEL_COMPARE, BT_OP_AT_LEAST }, { "..", LEVEL_SUM, BT_OP_JOIN },
    { "=", LEVEL_ASSIGN, BT_OP_ASSIGN },     { "?", LEVEL_CHOOSE, BT_OP_CHOOSE },
    { "<", LEVEL_COMPARE, BT_OP_LESS },      { ">", LEVEL_COMPARE, BT_OP_GREATER },
    { "|", LEVEL_BIT_OR, BT_OP_BIT_OR },     { "^", LEVEL_BIT_OR, BT_OP_BIT_XOR },
    { "&", LEVEL_BIT_AND, BT_OP_BIT_AND },   { "+", LEVEL_SUM, BT_OP_ADD },
    { "-", LEVEL_SUM, BT_OP_SUBTRACT },      { "*", LEVEL_PRODUCT, BT_OP_MULTIPLY },
    { "/", LEVEL_PRODUCT, BT_OP_DIVIDE },
};

typedef struct {
    BtProject *project;
    BtTree *tree;
    const BwElement *element;
    const BwAttribute *attribute;
    const char *at;
    guint depth;
    gsize max_size;
} Parser;

static BtExpr *parse(Parser *parser, Level level);

BtExpr *
bt_expr_new(BtProject *project, BtOp op, BtExpr *a, BtExpr *b, BtExpr *c)
{
    BtExpr *expr = bt_new(project, BtExpr, 1);

    *expr = (BtExpr){ .op = op, .operands = { a, b, c }, .size = 1 };
    for (guint i = 0; i < 3 && expr->operands[i]; i++) {
        expr->height = MAX(expr->height, expr->operands[i]->height + 1);
        expr->size += expr->operands[i]->size;
        expr->assigns |= expr->operands[i]->assigns;
    }
    return expr;
}

BtExpr *
bt_expr_name(BtProject *project, BtKey *key)
{
    BtExpr *expr = bt_expr_new(project, BT_OP_NAME, NULL, NULL, NULL);

    expr->key = key;
    expr->size = strlen(key->slot.name);
    return expr;
}

BtExpr *
bt_expr_literal(BtProject *project, const char *text, BtKind kind)
{
    BtExpr *expr = bt_expr_new(project, BT_OP_LITERAL, NULL, NULL, NULL);

    expr->text = text;
    expr->kind = kind;
    expr->size += strlen(text);
    return expr;
}

BtExpr *
bt_expr_assign(BtProject *project, BtKey *key, BtExpr *value)
{
    BtExpr *expr = bt_expr_new(project, BT_OP_ASSIGN, value, NULL, NULL);

    expr->key = key;
    expr->assigns = key->written = key->bound = TRUE;
    return expr;
}

static BwPlace
place(const Parser *parser)
{
    return bw_attribute_place(parser->element, parser->attribute,
                              parser->at - parser->attribute->value);
}

static BtExpr *
fail(Parser *parser, const char *message)
{
    parser->project->failed = TRUE;
    bw_diagnose(parser->project->diagnostics, BW_SEVERITY_ERROR, "import-script", parser->element,
                place(parser), "%s", message);
    return NULL;
}

static char
peek(Parser *parser)
{
    while (g_ascii_isspace(*parser->at))
        parser->at++;
    return *parser->at;
}

static gboolean
accept(Parser *parser, char c)
{
    if (peek(parser) != c)
        return FALSE;
    parser->at++;
    return TRUE;
}

static const Operator *
peek_operator(Parser *parser)
{
    char first = peek(parser);

    for (guint i = 0; i < G_N_ELEMENTS(operators); i++)
        if (operators[i].text[0] == first &&
            (!operators[i].text[1] || operators[i].text[1] == parser->at[1]))
            return &operators[i];
    return NULL;
}

static gboolean
is_name_part(char c)
{
    return g_ascii_isalnum(c) || c == '_' || (guchar)c >= 0x80;
}

static const char *
take(Parser *parser, const char *end)
{
    const char *text =
        g_string_chunk_insert_len(parser->project->strings, parser->at, end - parser->at);

    parser->at = end;
    return text;
}

static const char *
skip_digits(const char *at)
{
    while (g_ascii_isdigit(*at))
        at++;
    return at;
}

static BtExpr *
whole_number(Parser *parser, const char *text, gboolean hexadecimal)
{
    BtProject *project = parser->project;
    guint64 value = g_ascii_strtoull(text, NULL, hexadecimal ? 16 : 10);

    if (value <= G_MAXINT32)
        return bt_expr_literal(project, bt_format(project, "%d", (int)value), BT_INT);
    bt_warn(project, "import-meaning", parser->element, parser->attribute->name,
            _("%s does not fit in 32 bits, so it becomes a float, which keeps about seven digits"),
            text);
    return bt_expr_literal(project, bt_format(project, "%" G_GUINT64_FORMAT ".0", value), BT_FLOAT);
}

static BtExpr *
parse_number(Parser *parser)
{
    const char *start = parser->at, *whole = skip_digits(start), *end = whole;
    gboolean hexadecimal =
        start[0] == '0' && g_ascii_tolower(start[1]) == 'x' && g_ascii_isxdigit(start[2]);

    if (hexadecimal) {
        for (end = start + 2; g_ascii_isxdigit(*end);)
            end++;
    } else {
        if (end[0] == '.' && g_ascii_isdigit(end[1]))
            end = skip_digits(end + 1);
        if (g_ascii_tolower(*end) == 'e')
            end = skip_digits(end + 1 + (end[1] == '+' || end[1] == '-'));
    }

    const char *text = take(parser, end);

    if (is_name_part(*end) || (end[0] == '.' && end[1] != '.') ||
        (!hexadecimal && !bt_literal_fits(text, BT_FLOAT))) {
        parser->at = start;
        return fail(parser, _("This number in the script is malformed or too large"));
    }
    if (hexadecimal || end == whole)
        return whole_number(parser, text, hexadecimal);
    return bt_expr_literal(parser->project, text, BT_FLOAT);
}

static BtExpr *
parse_string(Parser *parser)
{
    const char *end = parser->at + 1;

    while (*end && *end != *parser->at)
        end++;
    if (!*end)
        return fail(parser, _("This string in the script has no closing quote"));
    parser->at++;

    const char *text = take(parser, end);

    parser->at++;
    return bt_expr_literal(parser->project, text, BT_STRING);
}

static BtExpr *
parse_name(Parser *parser)
{
    const char *end = parser->at + 1;

    while (is_name_part(*end))
        end++;

    const char *name = take(parser, end);
    gboolean flag;

    if (bt_literal_bool(name, &flag))
        return bt_expr_literal(parser->project, flag ? "true" : "false", BT_BOOL);
    if (*end == '(')
        return fail(parser, _("BehaviorTree.CPP’s scripts cannot call functions"));
    return bt_expr_name(parser->project,
                        bt_key(parser->project, parser->tree, name, parser->element));
}

static BtExpr *
parse_operand(Parser *parser)
{
    char c = peek(parser);

    if (c == '-' || c == '~' || c == '!') {
        BtOp op = c == '-' ? BT_OP_NEGATE : c == '~' ? BT_OP_COMPLEMENT : BT_OP_NOT;

        parser->at++;

        BtExpr *operand = parse(parser, LEVEL_PREFIX);

        return operand ? bt_expr_new(parser->project, op, operand, NULL, NULL) : NULL;
    }
    if (accept(parser, '(')) {
        BtExpr *inner = parse(parser, LEVEL_ASSIGN);

        return !inner || accept(parser, ')') ? inner : fail(parser, _("The script needs “)” here"));
    }
    if (g_ascii_isdigit(c))
        return parse_number(parser);
    if (c == '\'' || c == '"')
        return parse_string(parser);
    if (is_name_part(c) || (c == '@' && is_name_part(parser->at[1])))
        return parse_name(parser);
    return fail(parser, _("The script needs a name or a value here"));
}

static BtExpr *
parse_assignment(Parser *parser, BtExpr *target, BtOp op)
{
    if (target->op != BT_OP_NAME || !target->key)
        return fail(parser, _("The script can only assign to a name"));

    BtExpr *value = parse(parser, LEVEL_ASSIGN);

    if (!value)
        return NULL;
    if (op != BT_OP_ASSIGN)
        value = bt_expr_new(parser->project, op, target, value, NULL);
    return bt_expr_assign(parser->project, target->key, value);
}

static BtExpr *
parse_choice(Parser *parser, BtExpr *test)
{
    BtExpr *yes = parse(parser, LEVEL_ASSIGN);

    if (!yes)
        return NULL;
    if (!accept(parser, ':'))
        return fail(parser, _("The script needs “:” here"));

    BtExpr *no = parse(parser, LEVEL_CHOOSE);

    return no ? bt_expr_new(parser->project, BT_OP_CHOOSE, test, yes, no) : NULL;
}

static BtExpr *
parse_operators(Parser *parser, Level level)
{
    BtProject *project = parser->project;
    BtExpr *left = parse_operand(parser);
    BtExpr *compared = NULL; /* The end of a chain such as a < b, which "< c" would go on from. */
    const Operator *next;

    while (left && (next = peek_operator(parser)) && next->level >= level) {
        parser->at += strlen(next->text);
        if (next->level == LEVEL_ASSIGN)
            return parse_assignment(parser, left, next->op);
        if (next->level == LEVEL_CHOOSE)
            return parse_choice(parser, left);

        BtExpr *right = parse(parser, next->level + 1);

        if (!right)
            return NULL;
        if (compared && next->level == LEVEL_COMPARE)
            left = bt_expr_new(project, BT_OP_AND, left,
                               bt_expr_new(project, next->op, compared, right, NULL), NULL);
        else
            left = bt_expr_new(project, next->op, left, right, NULL);
        compared = next->level == LEVEL_COMPARE ? right : NULL;
        if (compared && compared->op == BT_OP_ASSIGN)
            compared = bt_expr_name(project, compared->key);
        /* Chains inside chains double in size at each level. */
        if (left->height > BW_MAX_DEPTH || left->size > parser->max_size)
            return fail(parser, _("The script is nested too deeply"));
    }
    return left;
}

static BtExpr *
parse(Parser *parser, Level level)
{
    if (parser->depth >= BW_MAX_DEPTH)
        return fail(parser, _("The script is nested too deeply"));
    parser->depth++;

    BtExpr *expr = parse_operators(parser, level);

    parser->depth--;
    return expr;
}

GPtrArray *
bt_script_parse(BtProject *project, BtTree *tree, const BwElement *element, const char *attribute)
{
    const BwAttribute *source = bw_element_attribute(element, attribute);
    Parser parser = { project, tree, element, source, source->value, 0, 8 * strlen(source->value) };
    GPtrArray *statements = bt_list(project);

    do {
        BtExpr *statement = parse(&parser, LEVEL_ASSIGN);

        if (!statement)
            return NULL;
        g_ptr_array_add(statements, statement);
        while (accept(&parser, ';'))
            continue;
    } while (peek(&parser));
    return statements;
}
