/* Runs code for as long as what is known will do. */
#include "core/chart/survey.h"
#include "core/program/compare.h"

/* A count beyond this is left to the tick, or else each of its values would be a pose. */
#define LARGEST_COUNT 4

static bool
recall_packed(const bw_survey *self, const bw_tick_point *at, uint32_t packed, bw_word *out)
{
    return bw_recall(self, at, bw_spot_of_packed(at->frame, packed), out);
}

/* ---- Branches ---- */

/* Makes a TEST of a comparison in which one side is known. */
static bool
narrow_comparison(const bw_survey *self, const bw_tick_point *at, bw_instruction *test)
{
    const bw_operation operation = (bw_operation)test->operation;
    const bool strict = operation == BW_DO_IF_INT_LT || operation == BW_DO_IF_FLOAT_LT;
    bw_word known;
    const bool mirrored = !recall_packed(self, at, test->b, &known);
    const uint32_t packed = mirrored ? test->b : test->a;
    const bw_place place = { (bw_place_space)(packed & 3), packed >> 2, NULL };
    const bw_relation wanted = operation == BW_DO_IF_WORD_EQ ? BW_IS_EQUAL
                               : strict                      ? BW_IS_LESS
                                                             : BW_IS_LESS_EQUAL;

    return (!mirrored || recall_packed(self, at, test->a, &known)) &&
           bw_test_constant(test, place, mirrored ? bw_relation_mirror(wanted) : wanted, known,
                            operation == BW_DO_IF_FLOAT_LT || operation == BW_DO_IF_FLOAT_LE);
}

bool
bw_find_question(const bw_survey *self, const bw_tick_point *at, bw_question *out)
{
    bw_instruction test = *at->in;

    if (at->duty_count > 0 || (bw_compares_words(&test) && !narrow_comparison(self, at, &test)))
        return false;
    *out =
        (bw_question){ .low = test.b, .span = test.c, .within = test.jump, .outside = test.next };
    if (test.operation == BW_DO_IF_DUE) {
        out->spot = bw_spot_of_packed(at->frame, test.a);
        out->low = out->span = 0;
        out->timer = true;
        return bw_spot_is_variable(self, out->spot);
    }
    if (test.operation == BW_DO_IF_RUNS)
        out->spot = BW_BLOCK_SPOT(at->frame + test.a);
    else if (test.operation == BW_DO_TEST)
        out->spot = bw_spot_of(at->frame, (bw_place_space)test.small, test.a / sizeof(bw_word));
    else
        return false;

    const bw_known *fact = bw_fact_find(at, out->spot);
    if (fact && fact->kind == BW_FACT_COPY)
        out->spot = BW_BLOCK_SPOT(fact->value);
    return true;
}

static const bw_instruction *
follow_branch(const bw_survey *self, const bw_tick_point *at)
{
    const bw_instruction *in = at->in;
    bw_question question;
    bw_word left, right;

    if (bw_compares_words(in) && recall_packed(self, at, in->a, &left) &&
        recall_packed(self, at, in->b, &right))
        return bw_compare_words((bw_operation)in->operation, left, right) ? in->jump : in->next;
    if (!bw_find_question(self, at, &question))
        return NULL;
    if (question.span == UINT32_MAX)
        return question.within;
    if (!bw_recall(self, at, question.spot, &left))
        return NULL;
    return left - question.low <= question.span ? question.within : question.outside;
}

/* ---- Values ---- */

/* A port's expression must stay free of effects, since it may have to be run again. */
static bool
assign(bw_survey *self, bw_tick_point *at, bw_spot to, bw_word value)
{
    return (at->port_count == 0 || BW_SPOT_IS_REGISTER(to)) && bw_learn(self, at, to, value);
}

static bool
move(bw_survey *self, bw_tick_point *at, bw_spot to, bw_spot from)
{
    const bw_known *fact = bw_fact_find(at, from);
    bw_word value;

    if (bw_recall(self, at, from, &value))
        return assign(self, at, to, value);
    if (!BW_SPOT_IS_REGISTER(to) || (!fact && !bw_spot_is_variable(self, from)))
        return false;
    bw_learn_copy(self, at, to, fact ? fact->value : BW_SPOT_OFFSET(from));
    return true;
}

static bool
count(bw_survey *self, bw_tick_point *at)
{
    const bw_instruction *in = at->in;
    const bw_spot to = bw_spot_of_packed(at->frame, in->d);
    bw_word left, right;

    if (!recall_packed(self, at, in->a, &left) || !recall_packed(self, at, in->b, &right))
        return false;

    const bw_word result = in->operation == BW_DO_ADD_INT ? left + right : left - right;
    return (BW_SPOT_IS_REGISTER(to) || result <= LARGEST_COUNT) && assign(self, at, to, result);
}

/* As follow_ports() in run/place.c. An expression is entered, and its END comes back. */
static const bw_instruction *
follow_load(bw_survey *self, bw_tick_point *at)
{
    const bw_program *program = self->program;
    const bw_instruction *in = at->in;
    const bw_type *type = &program->types[in->field->type];
    bw_place place = { (bw_place_space)in->small, in->a, in->field };
    uint32_t frame = at->frame;

    if ((at->flags & BW_POINT_OPAQUE) || !type->one_word)
        return NULL;
    while (place.space == BW_SPACE_PORT && frame != self->breed->frame) {
        const bw_node *call = &program->nodes[self->roles[frame].call - 1];
        const bw_site *site = &program->sites[call->site];
        const bw_argument *argument =
            &site->arguments[place.at - program->trees[site->target].first_port];

        frame -= call->frame;
        place = argument->place;
        if (argument->entry == BW_NONE)
            continue;
        if (at->port_count == BW_MOST_NESTED_PORTS || place.space != BW_SPACE_REGISTER)
            return NULL;
        at->ports[at->port_count].load = in;
        at->ports[at->port_count].frame = at->frame;
        at->ports[at->port_count++].result = bw_spot_of(frame, place.space, place.at);
        at->frame = frame;
        return program->fast.entries[argument->entry];
    }
    if (place.space == BW_SPACE_PORT)
        place = (bw_place){ BW_SPACE_FRAME, place.field->offset, place.field };
    return place.space < BW_DIRECT_SPACES && move(self, at, bw_spot_of_packed(at->frame, in->b),
                                                  bw_spot_of(frame, place.space, place.at))
               ? in->next
               : NULL;
}

static void
leave_port(bw_tick_point *at)
{
    at->in = at->ports[--at->port_count].load;
    at->frame = at->ports[at->port_count].frame;
    memset(&at->ports[at->port_count], 0, sizeof *at->ports);
}

static const bw_instruction *
follow_end(bw_survey *self, bw_tick_point *at)
{
    if (at->port_count == 0 || at->in->a != BW_SUCCESS)
        return NULL;

    const bw_spot result = at->ports[at->port_count - 1].result;
    leave_port(at);
    if (move(self, at, bw_spot_of_packed(at->frame, at->in->b), result))
        return at->in->next;
    at->flags |= BW_POINT_OPAQUE;
    return NULL;
}

/* NULL if it needs a step, or is none of these. */
static const bw_instruction *
follow_expression(bw_survey *self, bw_tick_point *at)
{
    const bw_instruction *in = at->in;
    const bw_spot first = bw_spot_of_packed(at->frame, in->a);

    switch (in->operation) {
    case BW_DO_JUMP:
        return in->jump;
    case BW_DO_SET_WORD:
        return assign(self, at, first, in->b) ? in->next : NULL;
    case BW_DO_MOVE_WORD:
        return move(self, at, first, bw_spot_of_packed(at->frame, in->b)) ? in->next : NULL;
    case BW_DO_ADD_INT:
    case BW_DO_SUBTRACT_INT:
        return count(self, at) ? in->next : NULL;
    case BW_DO_LOAD:
        return follow_load(self, at);
    case BW_DO_END:
        return follow_end(self, at);
    default:
        return follow_branch(self, at);
    }
}

/* ---- Nodes ---- */

static uint32_t
region_of_hook(const bw_survey *self, const bw_tick_point *at, const bw_instruction *in)
{
    return in->operation == BW_DO_ENTER_STRAND ? self->roles[at->frame + in->b].region : 0;
}

uint32_t
bw_region_entered(const bw_survey *self, const bw_tick_point *at)
{
    const bw_instruction *in = at->in;

    if (at->region != 0)
        return 0;
    if (in->operation != BW_DO_IF_RUNS)
        return region_of_hook(self, at, in);

    /* A fork asks whether to start its child or to resume it. */
    const uint32_t region = region_of_hook(self, at, in->next);
    return region == region_of_hook(self, at, in->jump) &&
                   region == self->roles[at->frame + in->a].region
               ? region
               : 0;
}

bool
bw_may_settle(const bw_survey *self, const bw_tick_point *at)
{
    const bw_operation operation = (bw_operation)at->in->operation;

    if (!(at->flags & BW_POINT_TOILED) || at->port_count > 0)
        return false;

    const uint32_t entered = bw_region_entered(self, at);
    if (entered)
        return bw_point_runs(self, at, at->frame,
                             bw_survey_node(self, self->regions[entered].region.top)->parent);
    return operation == BW_DO_AWAIT || operation == BW_DO_RESUME_ACTION || operation == BW_DO_END ||
           (operation == BW_DO_LEAVE_STRAND && at->region != 0);
}

static const bw_instruction *
reach_action(bw_survey *self, bw_tick_point *at)
{
    if (at->in->operation == BW_DO_RESUME_ACTION) {
        at->in = at->in->other;
        at->flags |= BW_POINT_CALLING;
    }
    /* No register outlives a call that needs none: a tick may begin with it. */
    if (self->breed->sites[at->in->a].ports)
        bw_forget_registers(at);
    if (at->in->operation == BW_DO_START_ACTION && !(at->flags & BW_POINT_CALLING))
        bw_point_preempt(self, at, at->frame, at->in->node);
    at->flags |= BW_POINT_CALLING;
    return NULL;
}

static const bw_instruction *
follow_node(bw_survey *self, bw_tick_point *at)
{
    const bw_instruction *in = at->in;

    switch (in->operation) {
    case BW_DO_ACTION:
    case BW_DO_START_ACTION:
    case BW_DO_RESUME_ACTION:
        return reach_action(self, at);
    case BW_DO_PREEMPT:
        bw_point_preempt(self, at, at->frame, in->node);
        break;
    case BW_DO_DESCEND:
        at->frame += in->a;
        break;
    case BW_DO_BACK:
        at->frame -= in->a;
        if (in->b != BW_NONE)
            bw_point_finish(self, at, in->node);
        break;
    case BW_DO_BACK_RUNNING:
        at->frame -= in->a;
        bw_point_suspend(self, at, in->node);
        break;
    case BW_DO_SUSPEND:
        bw_point_suspend(self, at, in->node);
        break;
    case BW_DO_FINISH:
        bw_point_finish(self, at, in->node);
        break;
    case BW_DO_HALT:
        bw_point_halt_nodes(self, at, at->frame, in->a, in->d);
        break;
    case BW_DO_CLEAN_UP:
        bw_point_owe(self, at, (bw_halt_duty){ BW_TAKE_CLEAN_UP, at->frame, in->node });
        break;
    case BW_DO_UNSETTLE:
        bw_point_move(at);
        break;
    case BW_DO_ENTER_STRAND:
        return bw_region_entered(self, at) ? NULL : in->next;
    case BW_DO_LEAVE_STRAND:
        return at->region != 0 ? NULL : in->next;
    case BW_DO_AWAIT:
        bw_point_occupy(at);
        break;
    case BW_DO_PASS:
        break;
    default:
        return follow_expression(self, at);
    }
    return in->next;
}

void
bw_advance(bw_survey *self, bw_tick_point *at)
{
    bw_question question;

    while (at->duty_count == 0 && !bw_may_settle(self, at) && bw_survey_spend(self)) {
        const bw_instruction *next = at->port_count > 0 || (at->flags & BW_POINT_LISTENING)
                                         ? follow_expression(self, at)
                                         : follow_node(self, at);

        if (!next)
            break;
        bw_point_go(at, next);
    }

    /* The interpreter cannot take over inside an expression, so only choices may be made there. */
    if (at->port_count > 0 &&
        !(bw_find_question(self, at, &question) && bw_spot_is_variable(self, question.spot))) {
        while (at->port_count > 0)
            leave_port(at);
        at->flags |= BW_POINT_OPAQUE;
    }
}
