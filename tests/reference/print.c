/* A program as XML. Expressions get only the parentheses that they need. */
#include "model.h"

#include <math.h>
#include <string.h>

static void print_expr(GString *out, const Expr *expr, Precedence least);

/* ---- Literals ---- */

static void
print_float(GString *out, float number)
{
    const gsize start = out->len;

    value_record(out, value_float(number));
    if (!strpbrk(out->str + start, ".e"))
        g_string_append(out, ".0");
}

static void
print_literal(GString *out, Value value, bool other_spelling)
{
    switch (value.type->kind) {
    case T_INT:
        if (other_spelling && value.integer >= 0)
            g_string_append_printf(out, "0x%x", (unsigned)value.integer);
        else
            append_int(out, value.integer);
        break;
    case T_FLOAT:
        print_float(out, value.number);
        break;
    case T_STRING: {
        const char quote = other_spelling ? '"' : '\'';

        g_string_append_c(out, quote);
        for (const char *c = value.text; *c; c++)
            g_string_append_c(g_string_append(out, *c == quote || *c == '\\' ? "\\" : ""), *c);
        g_string_append_c(out, quote);
        break;
    }
    case T_VEC3:
        for (int i = 0; i < 3; i++)
            print_float(g_string_append(out, i ? ", " : "vec3("), value.vector[i]);
        g_string_append_c(out, ')');
        break;
    case T_ENUM:
        value_to_text(g_string_append(out, other_spelling ? "" : "Mood."), value);
        break;
    case T_LIST:
        g_string_append_c(out, '[');
        for (int i = 0; i < value.count; i++)
            print_literal(g_string_append(out, i ? ", " : ""), value.items[i], other_spelling);
        g_string_append_c(out, ']');
        break;
    default:
        value_to_text(out, value);
    }
}

static void
print_port_literal(GString *out, Value value, bool other_spelling)
{
    const TypeKind kind = value.type->kind;
    const TypeKind item = kind == T_LIST ? value.type->element->kind : T_LIST;

    if (kind == T_STRING) {
        for (const char *c = value.text; *c; c++) {
            if (*c == '{' || *c == '}')
                g_string_append_c(out, *c);
            g_string_append_c(out, *c);
        }
    } else if (kind == T_VEC3) {
        for (int i = 0; i < 3; i++)
            print_float(g_string_append(out, i ? " " : ""), value.vector[i]);
    } else if (other_spelling && (item <= T_FLOAT || item == T_ENUM || item == T_TREE) &&
               value.count > 0) {
        for (int i = 0; i < value.count; i++)
            print_port_literal(g_string_append(out, i ? " " : ""), value.items[i], false);
    } else {
        print_literal(out, value, other_spelling || kind == T_ENUM);
    }
}

/* ---- Expressions ---- */

static void
print_operands(GString *out, const Expr *expr, const char *brackets)
{
    g_string_append_c(out, brackets[0]);
    for (int i = 0; i < expr->count; i++) {
        g_string_append(out, i ? ", " : "");
        if (expr->op >= FIRST_INLINE && i == expr->count - 1)
            g_string_append_printf(out, "%s => ", expr->name);
        print_expr(out, expr->operands[i], P_CHOICE);
    }
    g_string_append_c(out, brackets[1]);
}

static void
print_operation(GString *out, const Expr *expr)
{
    const Precedence precedence = operators[expr->op].precedence;
    const char *spelling = operators[expr->op].spelling;

    if (expr->other_spelling)
        spelling = expr->op == E_AND ? "&&" : "||";
    if (precedence == P_FUNCTION) {
        print_operands(g_string_append(out, expr->host ? expr->host->name : spelling), expr, "()");
    } else if (expr->count == 1) {
        g_string_append(g_string_append(out, spelling), expr->op == E_NOT ? " " : "");
        print_expr(out, expr->operands[0], precedence);
    } else {
        /* Comparisons do not chain; the rest group to the left. */
        print_expr(out, expr->operands[0], precedence + (precedence == P_COMPARE));
        g_string_append_printf(out, " %s ", spelling);
        print_expr(out, expr->operands[1], precedence + 1);
    }
}

static void
print_expr(GString *out, const Expr *expr, Precedence least)
{
    const bool needs_parentheses = operators[expr->op].precedence < least;

    g_string_append(out, needs_parentheses ? "(" : "");
    switch (expr->op) {
    case E_LITERAL:
        print_literal(out, expr->literal, expr->other_spelling);
        break;
    case E_VARIABLE:
        g_string_append(out, expr->name);
        break;
    case E_SELF:
        g_string_append(out, "self");
        break;
    case E_WIDEN:
        print_expr(out, expr->operands[0], least);
        break;
    case E_LIST:
        print_operands(out, expr, "[]");
        break;
    case E_INDEX:
        print_expr(out, expr->operands[0], P_ATOM);
        print_expr(g_string_append_c(out, '['), expr->operands[1], P_CHOICE);
        g_string_append_c(out, ']');
        break;
    case E_FIELD:
        print_expr(out, expr->operands[0], P_ATOM);
        g_string_append_printf(out, ".%c", "xyz"[expr->axis]);
        break;
    case E_CHOOSE:
        print_expr(out, expr->operands[0], P_OR);
        print_expr(g_string_append(out, " ? "), expr->operands[1], P_CHOICE);
        print_expr(g_string_append(out, " : "), expr->operands[2], P_CHOICE);
        break;
    default:
        print_operation(out, expr);
    }
    g_string_append(out, needs_parentheses ? ")" : "");
}

char *
print_expression(const Expr *expr)
{
    GString *out = g_string_new(NULL);

    print_expr(out, expr, P_CHOICE);
    return g_string_free(out, FALSE);
}

static void
print_port(GString *out, const Expr *expr, bool interpolated)
{
    if (expr->op == E_INTERPOLATE) {
        for (int i = 0; i < expr->count; i++)
            print_port(out, expr->operands[i], true);
    } else if (expr->op == E_LITERAL && (!interpolated || expr->type->kind == T_STRING)) {
        print_port_literal(out, expr->literal, expr->other_spelling);
    } else {
        print_expr(g_string_append_c(out, '{'), expr, P_CHOICE);
        g_string_append_c(out, '}');
    }
}

static void
print_code(GString *out, const Assignment *code)
{
    for (; code; code = code->next) {
        print_expr(out, code->target, P_CHOICE);
        g_string_append_printf(out,
                               " %s= ", code->op == E_LITERAL ? "" : operators[code->op].spelling);
        print_expr(out, code->value, P_CHOICE);
        g_string_append(out, code->next ? "; " : "");
    }
}

/* ---- Elements ---- */

static void
print_attribute(GString *out, const char *name, const char *value)
{
    g_string_append(g_string_append(g_string_append_c(out, ' '), name), "=\"");
    for (const char *c = value; *c; c++) {
        if (*c == '<' || *c == '&' || *c == '"')
            g_string_append(out, *c == '<' ? "&lt;" : *c == '&' ? "&amp;" : "&quot;");
        else
            g_string_append_c(out, *c);
    }
    g_string_append_c(out, '"');
}

static void
print_node(GString *out, const Node *node, int indent)
{
    const char *tag = node->host ? node->host->name : node_tags[node->kind];

    if (node->tree)
        tag = node->tree->name;
    g_string_append_printf(out, "%*s<%s _id=\"%s\"", indent, "", tag, node->id);
    for (int i = 0; i < node->attribute_count; i++) {
        const Attribute *attribute = &node->attributes[i];
        g_autoptr(GString) value = g_string_new(attribute->word);

        if (attribute->bare)
            print_expr(value, attribute->bare, P_CHOICE);
        if (attribute->port)
            print_port(value, attribute->port, false);
        print_code(value, attribute->code);
        print_attribute(out, attribute->name, value->str);
    }
    g_string_append(out, node->child_count ? ">\n" : "/>\n");
    if (node->has_disabled_child)
        g_string_append_printf(out, "%*s<Fail _disabled=\"true\"/>\n", indent + 2, "");
    for (int i = 0; i < node->child_count; i++)
        print_node(out, node->children[i], indent + 2);
    if (node->child_count)
        g_string_append_printf(out, "%*s</%s>\n", indent, "", tag);
}

static void
print_variables(GString *out, const Variable *variables, int count)
{
    static const char *const starts[] = {
        [R_LOCAL] = "    <var",
        [R_AGENT] = "  <var scope=\"agent\"",
        [R_GROUP] = "  <var scope=\"group\"",
        [R_WORLD] = "  <var scope=\"world\"",
        [R_IN] = "    <in",
        [R_OUT] = "    <out",
        [R_INOUT] = "    <inout",
        [R_STATE] = "    <state",
    };

    for (const Variable *variable = variables; variable < variables + count; variable++) {
        g_string_append(out, starts[variable->role]);
        print_attribute(out, "name", variable->name);
        print_attribute(out, "type", variable->type->name);
        if (variable->has_initial) {
            const bool is_port = variable->role == R_IN || variable->role == R_INOUT;
            g_autoptr(GString) value = g_string_new(NULL);

            print_port_literal(value, variable->initial, false);
            print_attribute(out, is_port ? "default" : "value", value->str);
        }
        g_string_append(out, variable->keep ? " keep=\"true\"/>\n" : "/>\n");
    }
}

static void
print_host(GString *out, const Host *host, bool concurrent)
{
    static const char *const tags[HOST_KIND_COUNT] = { "action", "action", "condition", "function",
                                                       "control" };

    g_string_append_printf(out, "  <%s name=\"%s\"", tags[host->kind], host->name);
    if (host->kind == H_INSTANT)
        print_attribute(out, "instant", "true");
    if (concurrent)
        print_attribute(out, "concurrent", "true");
    if (host->returns)
        print_attribute(out, "returns", host->returns->name);
    print_variables(g_string_append(out, ">\n"), host->ports.at, host->ports.count);
    g_string_append_printf(out, "  </%s>\n", tags[host->kind]);
}

static void
print_tree(GString *out, const Tree *tree, bool concurrent)
{
    g_string_append_printf(out, "  <tree name=\"%s\"", tree->name);
    if (tree->event)
        print_attribute(out, "on", tree->event->name);
    else if (concurrent)
        print_attribute(out, "concurrent", "true");
    if (tree->disabled)
        print_attribute(out, "enabled", "false");
    g_string_append(out, ">\n");
    print_variables(out, tree->ports.at, tree->event ? 0 : tree->ports.count);
    print_variables(out, tree->locals, tree->local_count);
    print_node(out, tree->root, 4);
    g_string_append(out, "  </tree>\n");
}

char *
print_program(const Program *program)
{
    GString *out = g_string_new("<brickwork format=\"1\">\n"
                                "  <enum name=\"Mood\" values=\"calm wary angry\"/>\n"
                                "  <handle name=\"Prop\"/>\n");

    print_variables(out, program->globals, program->global_count);
    for (int i = 0; i < program->host_count; i++)
        print_host(out, &program->hosts[i], program->concurrent);
    for (int i = 0; i < program->event_count; i++) {
        const Event *event = &program->events[i];

        g_string_append_printf(out, "  <event name=\"%s\">\n", event->name);
        print_variables(out, event->fields.at, event->fields.count);
        g_string_append(out, "  </event>\n");
    }
    for (int i = 0; i < program->tree_count; i++)
        print_tree(out, &program->trees[i], program->concurrent);
    return g_string_free(g_string_append(out, "</brickwork>\n"), FALSE);
}
