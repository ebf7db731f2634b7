/* Follows the ports of one call of a tree out to their values, once. */
#include "core/tailor/tailor.h"
#include "core/values/value.h"

#define MOST_FOLDED 16 /* Instructions of an expression, and loads before a call. */

/* Words that registers are known to hold, the latest last. */
typedef struct {
    uint32_t places[MOST_FOLDED]; /* Packed. */
    bw_word words[MOST_FOLDED];
    uint32_t count;
} knowledge;

typedef struct {
    enum {
        UNKNOWN,
        A_PLACE, /* Not in a frame: those are given in the agent's block. */
        A_WORD
    } kind;
    bw_place place;
    bw_word word;
} source;

static bool
find_constant(const bw_tailor *tailor, uint32_t packed, bw_word *out)
{
    return (packed & 3) == BW_SPACE_REGISTER &&
           bw_link_find_constant(tailor->breed->link, packed >> 2, out);
}

static bool
recall(const bw_tailor *tailor, const knowledge *known, uint32_t packed, bw_word *out)
{
    for (uint32_t i = known->count; i-- > 0;) {
        if (known->places[i] == packed) {
            *out = known->words[i];
            return true;
        }
    }
    return find_constant(tailor, packed, out);
}

static bool
learn(knowledge *known, uint32_t packed, bw_word word)
{
    if (known->count == MOST_FOLDED || (packed & 3) != BW_SPACE_REGISTER)
        return false;
    known->places[known->count] = packed;
    known->words[known->count++] = word;
    return true;
}

static bool
fold_function(const bw_tailor *tailor, knowledge *known, const bw_instruction *in)
{
    const bw_function_info *info = bw_function_describe((bw_function)in->small);
    const uint32_t operands[] = { in->a, in->b, in->c };
    bw_word words[3] = { 0 }, result;

    if (info->kind != BW_FUNCTION_IS_PURE || !tailor->program->types[in->types.result].one_word)
        return false;
    for (int i = 0; i < 3 && info->parameters[i]; i++) {
        if (!recall(tailor, known, operands[i], &words[i]))
            return false;
    }
    return !bw_compute((bw_function)in->small, &result, &words[0], &words[1], &words[2]) &&
           learn(known, in->d, result);
}

static source trace_back(bw_tailor *tailor, const bw_fitting *fitting, bw_place place);

static bw_place
loaded_place(const bw_instruction *in)
{
    return (bw_place){ (bw_place_space)in->small, in->a, in->field };
}

/* The value of a port's expression, if it is a straight run over constants. */
static source
fold(bw_tailor *tailor, const bw_fitting *fitting, const bw_argument *argument)
{
    const bw_instruction *in = tailor->program->fast.entries[argument->entry];
    knowledge known = { .count = 0 };
    source found = { .kind = UNKNOWN };

    for (bool going = true; going && tailor->fuel > 0; in = in->next) {
        tailor->fuel--;
        switch (in->operation) {
        case BW_DO_LOAD:
            found = trace_back(tailor, fitting, loaded_place(in));
            going = found.kind == A_WORD && learn(&known, in->b, found.word);
            break;
        case BW_DO_MOVE_WORD:
            going = recall(tailor, &known, in->b, &found.word) && learn(&known, in->a, found.word);
            break;
        case BW_DO_ADD_INT:
        case BW_DO_SUBTRACT_INT:
        case BW_DO_COMPUTE:
            going = fold_function(tailor, &known, in);
            break;
        default:
            going = in->operation == BW_DO_END && in->a == BW_SUCCESS &&
                    recall(tailor, &known, BW_PACK(argument->place), &found.word);
            return (source){ .kind = going ? A_WORD : UNKNOWN, .word = found.word };
        }
    }
    return (source){ .kind = UNKNOWN };
}

static source
trace_back(bw_tailor *tailor, const bw_fitting *fitting, bw_place place)
{
    bw_word word;

    for (; place.space == BW_SPACE_PORT && fitting->caller; fitting = fitting->caller) {
        const bw_site *site = &tailor->program->sites[fitting->call->site];
        const bw_argument *argument = &site->arguments[place.at - fitting->tree->first_port];

        if (argument->entry != BW_NONE)
            return fold(tailor, fitting->caller, argument);
        place = argument->place;
    }
    if (place.space == BW_SPACE_PORT || place.space == BW_SPACE_FRAME)
        place = (bw_place){ BW_SPACE_AGENT, fitting->frame + place.field->offset, place.field };
    if (place.space == BW_SPACE_REGISTER && find_constant(tailor, BW_PACK(place), &word))
        return (source){ .kind = A_WORD, .word = word };
    return (source){ .kind = A_PLACE, .place = place };
}

static void
resolve_load(bw_tailor *tailor, const bw_fitting *fitting, bw_instruction *in)
{
    const source found = trace_back(tailor, fitting, loaded_place(in));
    const uint32_t type = in->field->type;
    bw_instruction made = { .node = in->node, .a = in->b, .d = type, .next = in->next };

    if (found.kind == A_WORD) {
        made.operation = BW_DO_SET_WORD;
        made.b = found.word;
        *in = made;
    } else if (found.kind == A_PLACE && found.place.space < BW_DIRECT_SPACES) {
        made.operation = tailor->program->types[type].one_word ? BW_DO_MOVE_WORD : BW_DO_MOVE;
        made.b = BW_PACK(found.place);
        *in = made;
    } else if (found.kind == A_PLACE) {
        in->small = (uint16_t)found.place.space;
        in->a = found.place.at;
    }
}

/* Whether any way leads there but from the instruction before. */
static bool
is_joined(const bw_fitting *fitting, const bw_instruction *target)
{
    for (const bw_instruction *in = fitting->code; in < fitting->code + fitting->count; in++) {
        if ((in->next == target && in + 1 != target) || in->jump == target)
            return true;
    }
    return false;
}

/* A host call whose ports are loaded just before, from constants, needs no loads. */
static void
make_constant(bw_tailor *tailor, const bw_fitting *fitting, bw_instruction *call)
{
    bw_linked_site *linked = &tailor->sites[call->a];
    const bw_site *site = linked->site;
    const bw_link *link = linked->link;
    const uint32_t inputs = site->argument_count - (linked->result != 0);
    knowledge known = { .count = 0 };
    bw_instruction *first = call;
    bw_word word;

    while (first > fitting->code && first[-1].operation == BW_DO_SET_WORD &&
           first[-1].node == call->node && first[-1].next == first && !is_joined(fitting, first) &&
           !recall(tailor, &known, first[-1].a, &word) && learn(&known, first[-1].a, first[-1].b))
        first--;
    for (uint32_t i = 0; i < inputs; i++) {
        const bw_place place = site->arguments[i].place;

        if (!place.field->constant && !recall(tailor, &known, BW_PACK(place), &word))
            return;
    }

    bw_value *values =
        bw_arena_allocate(&tailor->breed->link->arena, site->argument_count, sizeof *values);
    tailor->out_of_memory |= !values;
    for (uint32_t i = 0; values && i < inputs; i++) {
        const bw_place place = site->arguments[i].place;
        const bool loaded = !place.field->constant && recall(tailor, &known, BW_PACK(place), &word);

        values[i] = bw_value_export(tailor->world, link->types[place.field->type],
                                    loaded ? &word : link->registers + place.at);
    }
    linked->ports = values;
    /* The rest of an expression may read what was loaded, but nothing follows a node's own call. */
    if (tailor->program->nodes[call->node].site != (uint32_t)(site - tailor->program->sites))
        return;
    for (; values && first < call; first++)
        *first = (bw_instruction){ .operation = BW_DO_JUMP, .node = call->node, .jump = call };
}

void
bw_tailor_ports(bw_tailor *tailor, const bw_fitting *fitting)
{
    for (bw_instruction *in = fitting->code; in < fitting->code + fitting->count; in++) {
        if (in->operation == BW_DO_LOAD && in->small == BW_SPACE_PORT)
            resolve_load(tailor, fitting, in);
        else if ((in->operation == BW_DO_ACTION || in->operation == BW_DO_CALL_HOST) &&
                 tailor->sites[in->a].plain && !tailor->sites[in->a].ports)
            make_constant(tailor, fitting, in);
    }
}
