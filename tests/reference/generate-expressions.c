/* Random expressions of a given type. */
#include "library.h"

static Expr *plain(Room room, const Type *type);

static Expr *
apply(Operator op, const Type *type, Expr *first, Expr *second)
{
    Expr *expr = ARENA_NEW(Expr, 1);

    expr->op = op;
    expr->type = type;
    expr->operands[0] = first;
    expr->operands[1] = second;
    expr->count = (first != NULL) + (second != NULL);
    return expr;
}

static Expr *
with(Expr *expr, Expr *operand)
{
    expr->operands[expr->count++] = operand;
    return expr;
}

Expr *
literal_expr(Value value)
{
    Expr *expr = apply(E_LITERAL, value.type, NULL, NULL);

    expr->literal = value;
    return expr;
}

Expr *
variable_expr(const Variable *variable)
{
    Expr *expr = apply(E_VARIABLE, variable->type, NULL, NULL);

    expr->name = variable->name;
    return expr;
}

static Expr *
constant(Generator *g, const Type *type)
{
    Expr *expr = literal_expr(pick_constant(g, type));

    expr->other_spelling = chance(&g->dice, 30);
    return expr;
}

/* `none` and `[]` need a place that says what type they are. */
static bool
shows_its_type(Value value)
{
    switch (value.type->kind) {
    case T_ENTITY:
    case T_HANDLE:
        return false;
    case T_TREE:
        return value.integer != 0;
    case T_LIST:
        return value.count > 0 && shows_its_type(value.items[0]);
    default:
        return true;
    }
}

static Expr *
leaf(Generator *g, const Type *type)
{
    const Variable *variable = pick_variable(g, type, false);
    const Value value = pick_constant(g, type);

    if (type->kind == T_ENTITY && chance(&g->dice, 25))
        return apply(E_SELF, type, NULL, NULL);
    if (variable && (chance(&g->dice, 70) || !shows_its_type(value)))
        return variable_expr(variable);
    return literal_expr(value);
}

/* For a place that says what type it wants. */
static Expr *
wanted(Room room, const Type *type)
{
    if (chance(&room.g->dice, 25))
        return constant(room.g, type);
    if (type->kind == T_FLOAT && chance(&room.g->dice, 20))
        return apply(E_WIDEN, type, plain(room, TYPE(INT)), NULL);
    return plain(room, type);
}

/* C leaves the order of arguments open, so whatever rolls the dice gets a statement of its own. */
static Expr *
pair(Room room, Operator op, const Type *result, const Type *type)
{
    if (type->kind == T_FLOAT && chance(&room.g->dice, 15)) {
        Expr *first = apply(E_WIDEN, type, plain(room, TYPE(INT)), NULL);
        return apply(op, result, first, plain(room, type));
    }

    Expr *first = plain(room, type);
    return apply(op, result, first, wanted(room, type));
}

static const Type *
pick_list(Generator *g, const Type *element)
{
    const int start = roll(&g->dice, g->palette_count);

    for (int i = 0; i < g->palette_count; i++) {
        const Type *type = g->palette[(start + i) % g->palette_count];

        if (type->element && (!element || type->element == element))
            return type;
    }
    return NULL;
}

static Expr *
index_into(Room room, Expr *list)
{
    Expr *index = chance(&room.g->dice, 60) ? literal_expr(value_int(roll(&room.g->dice, 2)))
                                            : plain(room, TYPE(INT));

    return apply(E_INDEX, list->type->element, list, index);
}

static Expr *
field_of(Generator *g, Expr *vector)
{
    Expr *expr = apply(E_FIELD, TYPE(FLOAT), vector, NULL);

    expr->axis = roll(&g->dice, 3);
    return expr;
}

static Expr *
call(Room room, const Host *host, const Type *type)
{
    Expr *expr = apply(E_CALL, type, NULL, NULL);
    int count = host->ports.count;

    expr->host = host;
    while (count > 0 && host->ports.at[count - 1].has_initial && chance(&room.g->dice, 50))
        count--;
    for (int i = 0; i < count; i++)
        with(expr, wanted(room, host->ports.at[i].type));
    return expr;
}

static Expr *
named_tree(Generator *g)
{
    const int number = 1 + roll(&g->dice, g->program->plain_tree_count);

    return literal_expr((Value){ .type = TYPE(TREE), .integer = number });
}

static Expr *
started(Generator *g)
{
    const Variable *variable = chance(&g->dice, 30) ? pick_variable(g, TYPE(TREE), false) : NULL;

    return apply(E_STARTED, TYPE(BOOL), variable ? variable_expr(variable) : named_tree(g), NULL);
}

static Expr *
bool_operation(Room room)
{
    static const Operator orders[] = { E_LESS, E_AT_MOST, E_GREATER, E_AT_LEAST };
    static const TypeKind ordered[] = { T_INT, T_INT, T_INT, T_FLOAT, T_FLOAT, T_STRING };
    Dice *dice = &room.g->dice;
    const int choice = roll(dice, 10);

    if (room.g->program->scripted && chance(dice, 15))
        return started(room.g);

    if (choice < 4) {
        const Operator op = PICK(dice, orders);
        return pair(room, op, TYPE(BOOL), &types[PICK(dice, ordered)]);
    }
    if (choice < 7) {
        const Operator op = chance(dice, 50) ? E_EQUAL : E_UNEQUAL;
        return pair(room, op, TYPE(BOOL), pick_type(room.g));
    }
    if (choice < 9) {
        Expr *expr = pair(room, choice == 7 ? E_AND : E_OR, TYPE(BOOL), TYPE(BOOL));

        expr->other_spelling = chance(dice, 30);
        return expr;
    }

    const Operator op = chance(dice, 50) ? E_NOT : E_BANG;
    return apply(op, TYPE(BOOL), plain(room, TYPE(BOOL)), NULL);
}

static Expr *
arithmetic(Room room, const Type *type)
{
    static const Operator ops[] = { E_ADD,    E_ADD, E_SUBTRACT, E_MULTIPLY, E_FLOOR_DIVIDE,
                                    E_MODULO, E_MIN, E_MAX,      E_NEGATE,   E_ABS };
    const Operator op = PICK(&room.g->dice, ops);

    if (op == E_NEGATE || op == E_ABS)
        return apply(op, type, plain(room, type), NULL);
    return pair(room, op, type, type);
}

static Expr *
int_operation(Room room)
{
    static const Operator bits[] = { E_BIT_AND, E_BIT_OR, E_BIT_XOR };
    static const TypeKind convertible[] = { T_FLOAT, T_FLOAT, T_BOOL, T_ENUM, T_STRING };
    const Type *type = TYPE(INT);
    Dice *dice = &room.g->dice;
    const Host *host =
        room.g->program->tuned && room.effects ? pick_host(room.g, H_FUNCTION, type) : NULL;

    /* A value that has to outlast a call. */
    if (host && chance(dice, 70)) {
        Expr *first = leaf(room.g, type);
        return apply(E_SUBTRACT, type, first, call(room, host, type));
    }
    if (chance(dice, 2))
        return apply(E_GROUP, type, NULL, NULL);
    switch (roll(dice, 12)) {
    case 0:
        return pair(room, PICK(dice, bits), type, type);
    case 1:
        return apply(E_BIT_NOT, type, plain(room, type), NULL);
    case 2:
    case 3:
        return apply(E_TO_INT, type, plain(room, &types[PICK(dice, convertible)]), NULL);
    case 4:
    case 5: {
        const Type *list = chance(dice, 70) ? pick_list(room.g, NULL) : NULL;
        return apply(E_LEN, type, plain(room, list ? list : TYPE(STRING)), NULL);
    }
    default:
        return arithmetic(room, type);
    }
}

static Expr *
float_operation(Room room)
{
    const Type *type = TYPE(FLOAT);
    Dice *dice = &room.g->dice;

    if (room.effects && room.g->program->paced && chance(dice, 30))
        return apply(E_DT, type, NULL, NULL);
    if (room.effects && chance(dice, 35))
        return apply(chance(dice, 50) ? E_NOW : E_RANDOM, type, NULL, NULL);
    switch (roll(dice, 8)) {
    case 0:
        return pair(room, E_DIVIDE, type, chance(dice, 50) ? type : TYPE(INT));
    case 1:
        return apply(E_TO_FLOAT, type, plain(room, chance(dice, 70) ? TYPE(INT) : TYPE(STRING)),
                     NULL);
    case 2:
        return field_of(room.g, plain(room, TYPE(VEC3)));
    default:
        return arithmetic(room, type);
    }
}

static Expr *
vector_operation(Room room)
{
    const Type *type = TYPE(VEC3);
    const int choice = roll(&room.g->dice, 7);

    if (choice < 2)
        return pair(room, choice ? E_ADD : E_SUBTRACT, type, type);
    if (choice == 2)
        return apply(E_NEGATE, type, plain(room, type), NULL);

    Expr *number = wanted(room, TYPE(FLOAT));
    if (choice == 3)
        return apply(E_MULTIPLY, type, number, plain(room, type));
    if (choice < 6)
        return apply(choice == 4 ? E_MULTIPLY : E_DIVIDE, type, plain(room, type), number);

    Expr *vector = apply(E_VEC3, type, number, wanted(room, TYPE(FLOAT)));
    return with(vector, wanted(room, TYPE(FLOAT)));
}

static Expr *
list_operation(Room room, const Type *type)
{
    const int choice = roll(&room.g->dice, 3);

    if (choice == 0)
        return pair(room, E_ADD, type, type);
    if (choice == 1) {
        Expr *list = plain(room, type);
        return apply(E_APPEND, type, list, wanted(room, type->element));
    }

    Expr *list = apply(E_LIST, type, plain(room, type->element), NULL);
    for (int left = roll(&room.g->dice, 3); left > 0; left--)
        with(list, wanted(room, type->element));
    return list;
}

/* NULL if the dice pick none of the forms that every type has. */
static Expr *
general_operation(Room room, const Type *type)
{
    Generator *g = room.g;

    if (room.effects && chance(&g->dice, 50)) {
        const Host *host = pick_host(g, H_FUNCTION, type);

        if (type->kind == T_BOOL && (!host || chance(&g->dice, 50)))
            host = pick_host(g, H_CONDITION, NULL);
        if (host)
            return call(room, host, type);
    }

    Expr *library = chance(&g->dice, 25) ? generate_library_call(room, type) : NULL;
    if (library)
        return library;

    const Type *list = pick_list(g, type);
    if (list && chance(&g->dice, 25))
        return index_into(room, plain(room, list));
    if (chance(&g->dice, 10)) {
        const Expr *sides = pair(room, E_CHOOSE, type, type);
        Expr *test = plain(room, TYPE(BOOL));

        return with(apply(E_CHOOSE, type, test, sides->operands[0]), sides->operands[1]);
    }
    return NULL;
}

static Expr *
plain(Room room, const Type *type)
{
    if (room.depth-- <= 0 || chance(&room.g->dice, 25))
        return leaf(room.g, type);

    Expr *general = general_operation(room, type);
    if (general)
        return general;
    switch (type->kind) {
    case T_BOOL:
        return bool_operation(room);
    case T_INT:
        return int_operation(room);
    case T_FLOAT:
        return float_operation(room);
    case T_STRING:
        if (chance(&room.g->dice, 50))
            return pair(room, E_ADD, type, type);
        return apply(E_TO_STRING, type, plain(room, pick_type(room.g)), NULL);
    case T_VEC3:
        return vector_operation(room);
    case T_LIST:
        return list_operation(room, type);
    default:
        return leaf(room.g, type);
    }
}

Expr *
generate_plain(Room room, const Type *type)
{
    return plain(room, type);
}

static Room
new_room(Generator *g)
{
    static const int depths[] = { 0, 1, 1, 1, 1, 2, 2, 3 };
    Room room = { .g = g };

    room.depth = PICK(&g->dice, depths);
    room.effects = chance(&g->dice, g->effects);
    return room;
}

Expr *
generate_expr(Generator *g, const Type *type)
{
    return plain(new_room(g), type);
}

/* A variable against a constant. */
static Expr *
simple_test(Generator *g)
{
    const Variable *variable = pick_variable(g, NULL, false);
    const TypeKind kind = variable->type->kind;
    Expr *test = variable_expr(variable);

    if (kind == T_BOOL)
        return chance(&g->dice, 30) ? apply(E_NOT, TYPE(BOOL), test, NULL) : test;

    const Operator op = E_EQUAL + roll(&g->dice, kind == T_INT || kind == T_FLOAT ? 6 : 2);
    return apply(op, TYPE(BOOL), test, constant(g, variable->type));
}

Expr *
generate_test(Generator *g)
{
    if (!g->program->watchful || chance(&g->dice, 10))
        return generate_expr(g, TYPE(BOOL));

    Expr *test = g->program->scripted && chance(&g->dice, 15) ? started(g) : simple_test(g);
    if (chance(&g->dice, 75))
        return test;

    const Operator op = chance(&g->dice, 50) ? E_AND : E_OR;
    return apply(op, TYPE(BOOL), test, simple_test(g));
}

Expr *
generate_port(Generator *g, const Type *type)
{
    if (g->program->watchful && chance(&g->dice, g->program->steady ? 75 : 40))
        return constant(g, type);
    if (type->kind != T_STRING || chance(&g->dice, 50))
        return wanted(new_room(g), type);

    Expr *text = apply(E_INTERPOLATE, type, NULL, NULL);
    for (int left = 1 + roll(&g->dice, MAX_OPERANDS); left > 0; left--)
        with(text, chance(&g->dice, 40) ? constant(g, type) : generate_expr(g, pick_type(g)));
    return text;
}

/* From -1 to `most`. */
static Expr *
small_int(Generator *g, int most)
{
    const Type *type = TYPE(INT);
    Expr *any = variable_expr(pick_variable(g, type, false));

    if (chance(&g->dice, 40))
        any = apply(E_ADD, type, any, generate_expr(g, type));
    return apply(E_SUBTRACT, type, apply(E_MODULO, type, any, literal_expr(value_int(most + 2))),
                 literal_expr(value_int(1)));
}

Expr *
generate_count(Generator *g, int least, int most)
{
    if (chance(&g->dice, 25))
        return small_int(g, most + 1);
    return literal_expr(value_int(least + roll(&g->dice, most - least + 1)));
}

Expr *
generate_seconds(Generator *g)
{
    static const float times[] = { 0, 0.1F, 0.2F, 0.25F, 0.3F, 0.5F, 0.7F, 1, 1.5F, 60 };

    if (chance(&g->dice, 75))
        return literal_expr(value_float(PICK(&g->dice, times)));
    if (chance(&g->dice, 30)) {
        Expr *any = variable_expr(pick_variable(g, TYPE(FLOAT), false));
        return apply(E_ADD, TYPE(FLOAT), any, generate_expr(g, TYPE(FLOAT)));
    }
    return apply(E_DIVIDE, TYPE(FLOAT), small_int(g, 4), literal_expr(value_int(4)));
}

Expr *
generate_event_test(Generator *g, const Event *event)
{
    Generator outer = *g;

    /* A field hides a variable of its name. */
    g->scope_count = 0;
    for (int i = 0; i < outer.scope_count; i++) {
        bool hidden = false;

        for (int field = 0; field < event->fields.count; field++)
            hidden |= g_str_equal(outer.scope[i]->name, event->fields.at[field].name);
        if (!hidden)
            g->scope[g->scope_count++] = outer.scope[i];
    }
    for (int field = 0; field < event->fields.count; field++)
        g->scope[g->scope_count++] = &event->fields.at[field];

    Expr *test = generate_test(g);
    outer.dice = g->dice;
    *g = outer;
    return test;
}

Expr *
generate_score(Generator *g)
{
    static const float scores[] = { 0, 0.25F, 0.5F, 0.5F, 0.55F, 1, 1, 3 };

    if (chance(&g->dice, 40))
        return literal_expr(value_float(PICK(&g->dice, scores)));
    if (chance(&g->dice, 40))
        return generate_port(g, TYPE(FLOAT));
    return apply(E_DIVIDE, TYPE(FLOAT), small_int(g, 4), literal_expr(value_int(4)));
}

Expr *
generate_weights(Generator *g, int count)
{
    const Type *type = types;

    while (type->element != TYPE(FLOAT))
        type++;

    const Variable *variable = pick_variable(g, type, false);
    if (variable && chance(&g->dice, 60))
        return variable_expr(variable);
    if (chance(&g->dice, 50)) {
        Value *items = ARENA_NEW(Value, count);

        for (int i = 0; i < count; i++)
            items[i] = value_float((float)roll(&g->dice, 5) / 2);
        return literal_expr((Value){ .type = type, .items = items, .count = count });
    }

    Expr *list = apply(E_LIST, type, variable_expr(pick_variable(g, TYPE(FLOAT), false)), NULL);
    while (list->count < count)
        with(list, generate_score(g));
    return list;
}

Expr *
generate_receiver(Generator *g)
{
    const Variable *entity = pick_variable(g, TYPE(ENTITY), false);

    if (entity && chance(&g->dice, 80))
        return variable_expr(entity);
    if (chance(&g->dice, 50))
        return small_int(g, 2);
    return chance(&g->dice, 50) ? apply(E_GROUP, TYPE(INT), NULL, NULL)
                                : apply(E_SELF, TYPE(ENTITY), NULL, NULL);
}

Expr *
generate_tree_value(Generator *g)
{
    const Variable *variable = pick_variable(g, TYPE(TREE), false);

    if (variable && chance(&g->dice, 70))
        return variable_expr(variable);

    Expr *choice = apply(E_CHOOSE, TYPE(TREE), simple_test(g), NULL);
    with(choice, named_tree(g));
    return with(choice, constant(g, TYPE(TREE)));
}

static Assignment *
generate_assignment(Generator *g)
{
    static const Operator changes[] = { E_ADD, E_ADD, E_SUBTRACT, E_MULTIPLY, E_DIVIDE };
    Assignment *assignment = ARENA_NEW(Assignment, 1);
    const Room room = new_room(g);
    Expr *target = variable_expr(pick_variable(g, NULL, true));

    while (target->type->kind == T_LIST && chance(&g->dice, 45))
        target = index_into(room, target);
    if (target->type->kind == T_VEC3 && chance(&g->dice, 45))
        target = field_of(g, target);

    const TypeKind kind = target->type->kind;
    Operator op = chance(&g->dice, 50) ? PICK(&g->dice, changes) : E_LITERAL;
    const bool fits = kind == T_FLOAT || kind == T_VEC3 || (kind == T_INT && op != E_DIVIDE) ||
                      ((kind == T_STRING || kind == T_LIST) && op == E_ADD);
    if (!fits)
        op = E_LITERAL;

    const bool scales = kind == T_VEC3 && (op == E_MULTIPLY || op == E_DIVIDE);
    assignment->target = target;
    assignment->op = op;
    assignment->value = wanted(room, scales ? TYPE(FLOAT) : target->type);
    return assignment;
}

Assignment *
generate_code(Generator *g)
{
    Assignment *first = generate_assignment(g);

    if (chance(&g->dice, 35))
        first->next = generate_code(g);
    return first;
}
