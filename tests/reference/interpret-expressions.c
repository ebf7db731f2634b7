/* Variables, expressions and assignments. */
#include "coverage.h"
#include "library.h"
#include "operations.h"

#include <string.h>

/* A value that doubles in a loop would fill any memory, so a run ends before it gets far. */
enum {
    MAX_TEXT_BYTES = 600,
    MAX_ITEMS = 40
};

/* The parameters of the inline functions under way, innermost first. */
static const struct Item {
    const char *name;
    Value value;
    const struct Item *outer;
} * items_in_scope;

static bool evaluate_in(Run *run, Frame *frame, Expr *expr, Value *out);

/* A fault in a live port names the node where the expression is written. */
static bool
fault_in(Run *run, const Frame *frame, Fault kind)
{
    static const Happening happenings[] = {
        [F_DIVISION] = DIVISION_FAULT, [F_RANGE] = RANGE_FAULT,     [F_HOST] = HOST_FAULT,
        [F_BUDGET] = BUDGET_FAULT,     [F_CASCADE] = CASCADE_FAULT,
    };
    const Node *node = run->node;

    for (const Frame *inner = run->frame; inner != frame; inner = inner->caller)
        node = inner->call;
    cover(happenings[kind]);
    run->grounds.verdict = run->grounds.refusal = (Ground){ .kind = G_FAULT_, .decider = run };
    game_fault(run->agent->world->game, run->agent->id, node->id, kind);
    return false;
}

bool
fault(Run *run, Fault kind)
{
    return fault_in(run, run->frame, kind);
}

/* ---- Variables ---- */

Value
as_of_now(const World *world, Value value)
{
    const Type *innermost = value.type;

    while (innermost->element)
        innermost = innermost->element;
    if (innermost->kind != T_ENTITY)
        return value;
    if (value.type->kind == T_LIST) {
        Value *items = ARENA_NEW(Value, value.count);

        for (int i = 0; i < value.count; i++)
            items[i] = as_of_now(world, value.items[i]);
        value.items = items;
    } else if (value.entity.generation != 0 && !entity_exists(world, value.entity)) {
        cover(DESTROYED_ENTITY_READ);
        return value_zero(value.type);
    }
    return value;
}

static Cell *
find_cell(Frame *frame, const char *name)
{
    for (int i = 0; i < frame->count; i++) {
        if (strcmp(frame->cells[i].variable->name, name) == 0)
            return &frame->cells[i];
    }
    return NULL;
}

static int
find_global(const Program *program, const char *name)
{
    int index = 0;

    while (strcmp(program->globals[index].name, name) != 0)
        index++;
    return index;
}

Value *
find_storage(Agent *agent, Frame *frame, const char *name)
{
    World *world = agent->world;
    Cell *cell = find_cell(frame, name);

    if (cell)
        return &cell->value;

    const int index = find_global(world->program, name);
    switch (world->program->globals[index].role) {
    case R_WORLD:
        return &world->globals[index];
    case R_GROUP:
        return &world->groups[agent->group][index];
    default:
        return &agent->globals[index];
    }
}

static bool
read_variable(Run *run, Frame *frame, const char *name, Value *out)
{
    const Cell *cell = find_cell(frame, name);

    for (const struct Item *item = items_in_scope; item; item = item->outer) {
        if (strcmp(item->name, name) == 0) {
            *out = item->value;
            return true;
        }
    }
    if (cell && cell->live) {
        cover(frame == run->frame ? LIVE_PORT_READ : PORT_READ_THROUGH_TWO_TREES);
        if (!evaluate_in(run, frame->caller, cell->live, out))
            return false;
    } else {
        *out = as_of_now(run->agent->world, *find_storage(run->agent, frame, name));
    }
    note_reading(run, name, NULL, *out);
    return true;
}

static void
write_variable(Run *run, Frame *frame, const char *name, Value value)
{
    const Program *program = run->agent->world->program;
    const Cell *cell = find_cell(frame, name);

    if (cell && cell->live) {
        if (frame != run->frame)
            cover(PORT_WRITTEN_THROUGH_TWO_TREES);
        write_variable(run, frame->caller, cell->live->name, value);
        return;
    }
    if (!cell)
        cover(TREE_WRITES_AGENT_VARIABLE +
              (program->globals[find_global(program, name)].role - R_AGENT));
    *find_storage(run->agent, frame, name) = value;
}

/* ---- Expressions ---- */

static Value
within_bounds(Run *run, Value value)
{
    if ((value.type->kind == T_STRING && strlen(value.text) > MAX_TEXT_BYTES) ||
        (value.type->kind == T_LIST && value.count > MAX_ITEMS)) {
        game_give_up(run->agent->world->game);
        return value_zero(value.type);
    }
    return value;
}

static bool
apply(Run *run, const Frame *frame, Operator op, const Type *type, const Value *operands,
      Value *out)
{
    Fault kind;

    if (!operate(op, type, operands, out, &kind))
        return fault_in(run, frame, kind);
    *out = within_bounds(run, *out);
    return true;
}

static bool
call_host(Run *run, const Expr *expr, const Value *operands, Value *out)
{
    const Host *host = expr->host;
    Call call = { .host = host, .agent = run->agent->id, .node = run->node->id };

    for (int i = 0; i < host->ports.count; i++)
        call.ports[i] = i < expr->count ? operands[i] : host->ports.at[i].initial;

    const Status status = game_tick(run->agent->world->game, &call);
    if (status != SUCCESS && host->kind == H_FUNCTION)
        return fault(run, F_HOST);
    if (status != SUCCESS && status != FAILURE) {
        const Grounds before = run->grounds;

        /* It counts as false, and decides nothing. */
        fault(run, F_HOST);
        run->grounds = before;
    }
    *out = host->kind == H_FUNCTION ? as_of_now(run->agent->world, call.result)
                                    : value_bool(status == SUCCESS);
    note_reading(run, NULL, expr, *out);
    return true;
}

static bool
go_through(Run *run, Frame *frame, const Expr *expr, const Value *operands, Value *out)
{
    Value *values = ARENA_NEW(Value, operands[0].count);
    int count = 0;

    while (count < operands[0].count) {
        const struct Item item = { expr->name, operands[0].items[count], items_in_scope };

        items_in_scope = &item;

        const bool has_value =
            evaluate_in(run, frame, expr->operands[expr->count - 1], &values[count]);
        items_in_scope = item.outer;
        if (!has_value)
            return false;
        if (inline_is_decided(expr, values[count++]))
            break;
    }
    *out = conclude_inline(expr, operands, values, count);
    return true;
}

/* For those that evaluate all their operands, from left to right. */
static bool
evaluate_strictly(Run *run, Frame *frame, Expr *expr, Value *out)
{
    Value operands[MAX_OPERANDS] = { 0 };

    for (int i = 0; i < expr->count - has_inline_function(expr); i++) {
        if (!evaluate_in(run, frame, expr->operands[i], &operands[i]))
            return false;
    }
    if (has_inline_function(expr))
        return go_through(run, frame, expr, operands, out);
    if (is_library_call(expr)) {
        if (!call_library(run->agent, expr, operands, out))
            return fault_in(run, frame, F_RANGE);
        *out = within_bounds(run, *out);
        return true;
    }
    switch (expr->op) {
    case E_CALL:
        return call_host(run, expr, operands, out);
    case E_STARTED:
        *out = value_bool(is_started(run->agent, operands[0].integer));
        return true;
    case E_FIELD:
        *out = value_float(operands[0].vector[expr->axis]);
        return true;
    case E_LIST:
        *out = (Value){ .type = expr->type, .count = expr->count };
        out->items = memcpy(ARENA_NEW(Value, MAX_OPERANDS), operands, sizeof operands);
        return true;
    case E_INTERPOLATE: {
        g_autoptr(GString) text = g_string_new(NULL);

        for (int i = 0; i < expr->count; i++)
            value_to_text(text, operands[i]);
        *out = within_bounds(run, value_string(text->str));
        return true;
    }
    default:
        return apply(run, frame, expr->op, expr->type, operands, out);
    }
}

static bool
evaluate_in(Run *run, Frame *frame, Expr *expr, Value *out)
{
    expr->evaluated = true;
    switch (expr->op) {
    case E_LITERAL:
        *out = expr->literal;
        return true;
    case E_VARIABLE:
        return read_variable(run, frame, expr->name, out);
    case E_SELF:
        *out = (Value){ .type = expr->type, .entity = run->agent->id };
        return true;
    case E_GROUP:
        *out = value_int(group_numbers[run->agent->group]);
        return true;
    case E_DT:
        *out = value_float((float)((double)run->agent->step / 1e6));
        return true;
    case E_NOW:
        *out = value_float((float)((double)run->agent->world->now / 1e6));
        return true;
    case E_RANDOM:
        *out = value_float(draw_random(run->agent));
        return true;
    case E_CHOOSE:
        return evaluate_in(run, frame, expr->operands[0], out) &&
               evaluate_in(run, frame, expr->operands[out->boolean ? 1 : 2], out);
    case E_AND:
    case E_OR:
        return evaluate_in(run, frame, expr->operands[0], out) &&
               (out->boolean == (expr->op == E_OR) ||
                evaluate_in(run, frame, expr->operands[1], out));
    default:
        return evaluate_strictly(run, frame, expr, out);
    }
}

bool
evaluate(Run *run, Expr *expr, Value *out)
{
    return evaluate_in(run, run->frame, expr, out);
}

/* ---- Assignments ---- */

/* A copy of the target with each index replaced by its value; NULL after a fault. */
static Expr *
fix_indexes(Run *run, const Expr *target)
{
    Expr *copy = memcpy(ARENA_NEW(Expr, 1), target, sizeof *target);

    if (target->op == E_VARIABLE)
        return copy;
    copy->operands[0] = fix_indexes(run, target->operands[0]);
    if (!copy->operands[0])
        return NULL;
    if (target->op == E_FIELD)
        return copy;
    copy->operands[1] = ARENA_NEW(Expr, 1);
    copy->operands[1]->op = E_LITERAL;
    return evaluate(run, target->operands[1], &copy->operands[1]->literal) ? copy : NULL;
}

bool
assign(Run *run, Expr *target, Value value)
{
    Value whole;

    if (target->op == E_VARIABLE) {
        write_variable(run, run->frame, target->name, value);
        return true;
    }
    if (!evaluate(run, target->operands[0], &whole))
        return false;
    if (target->op == E_FIELD) {
        whole.vector[target->axis] = value.number;
        return assign(run, target->operands[0], whole);
    }

    const int index = target->operands[1]->literal.integer;
    if (index < 0 || index >= whole.count)
        return fault(run, F_RANGE);

    Value *items = ARENA_NEW(Value, whole.count);
    for (int i = 0; i < whole.count; i++)
        items[i] = i == index ? value : whole.items[i];
    whole.items = items;
    return assign(run, target->operands[0], whole);
}

bool
execute(Run *run, Assignment *code)
{
    for (; code; code = code->next) {
        Expr *target = fix_indexes(run, code->target);
        const bool combines = code->op != E_LITERAL;
        Value operands[MAX_OPERANDS] = { 0 };

        if (!target || (combines && !evaluate(run, target, &operands[0])) ||
            !evaluate(run, code->value, &operands[1]))
            return false;

        Value value = operands[1];
        if ((combines && !apply(run, run->frame, code->op, target->type, operands, &value)) ||
            !assign(run, target, value))
            return false;
    }
    return true;
}
