/* Loads a section of code in one pass: each instruction is read, verified, translated and joined
   to those before it, by code that is made for its opcode. */
#include "core/program/translate.h"
#include "core/program/verify.h"

typedef struct {
    bw_loader *loader;
    bw_code *code;
    bw_tree *tree;
    bool fast;           /* Only the fast code adds to what the program knows of itself. */
    uint32_t open_waits; /* AWAITs whose ACTION has yet to come. */
    bw_scope scope;
} code_loader;

static const char torn[] = "a node's code does not hold together";

static inline void
lead_past(bw_instruction *in, const bw_instruction *jump)
{
    if (in->next == jump)
        in->next = jump->jump;
    else if (in->jump == jump)
        in->jump = jump->jump;
}

/* The compiler leads no jump to a JUMP, so only the instruction before can come here. */
static inline void
join_jump(bw_instruction *out, uint32_t before)
{
    if (before > 0)
        lead_past(out - 1, out);
    if (before > 1 && out[-2].operation == BW_DO_START_ACTION)
        lead_past(out - 2, out);
}

static inline const char *
join_action(code_loader *self, bw_instruction *out)
{
    const bw_instruction *resumes = self->code->nodes[out->node];

    /* An agent may resume at any action that it has called. */
    if (!resumes)
        return "an action cannot be resumed";

    bw_instruction *await = self->code->instructions + (resumes - self->code->instructions);
    if (await->other == out) {
        self->open_waits--;
        if (await->next == out)
            await->operation = BW_DO_RESUME_ACTION;
    }
    if (out[-1].operation == BW_DO_PREEMPT && out[-1].node == out->node) {
        out[-1] = *out;
        out[-1].operation = BW_DO_START_ACTION;
        out[-1].small =
            self->scope.program->nodes[out->node].top == self->tree->root && !self->tree->called;
    }
    return NULL;
}

static BW_INLINE const char *
join(code_loader *self, bw_opcode opcode, uint32_t at, bw_instruction *out, uint32_t node)
{
    bw_code *code = self->code;

    switch (opcode) {
    case BW_OP_JUMP:
        join_jump(out, at - self->scope.first);
        return NULL;
    case BW_OP_ACTION:
        return join_action(self, out);
    case BW_OP_AWAIT:
    case BW_OP_CALL:
    case BW_OP_SLOT:
        if (code->nodes[node])
            return torn;
        code->nodes[node] = out;
        self->open_waits += opcode == BW_OP_AWAIT;
        return NULL;
    case BW_OP_ENTER:
        code->starts[node] = out;
        return NULL;
    default:
        return NULL;
    }
}

static BW_INLINE void
note_uses(code_loader *self, bw_opcode opcode, const bw_place *places, bw_instruction *out)
{
    if (opcode >= BW_OP_IF_EQ && opcode <= BW_OP_IF_NOT_LE && out->operation == BW_DO_TEST) {
        bw_watch *watch =
            bw_watch_of(self->tree, places[1].field->constant ? places[0] : places[1]);

        if (watch)
            bw_watch_test(self->loader, watch, out);
        return;
    }
    BW_FOR_EACH_OPERAND
    for (unsigned i = 0; i < bw_opcode_describe(opcode)->operand_count; i++)
        bw_watch_use(self->tree, places[i]);
}

static BW_INLINE const char *
note_reach(code_loader *self, bw_opcode opcode, bw_place first)
{
    if (opcode != BW_OP_RUN && opcode != BW_OP_START_ANY &&
        (opcode != BW_OP_STORE || !bw_may_be_shared(first)))
        return NULL;
    if (self->fast)
        self->tree->reaches_out = true;
    return self->tree->reaches_out || !self->scope.program->concurrent
               ? NULL
               : "traced code does more than the fast code";
}

/* A copy for each opcode takes a minute to compile with a sanitizer, and gains nothing there. */
#if defined(BW_ADDRESS_SANITIZER) || defined(__SANITIZE_THREAD__) || !defined(__OPTIMIZE__)
#define FOR_EACH_OPCODE BW_NOINLINE
#else
#define FOR_EACH_OPCODE BW_INLINE
#endif

/* Returns what is wrong with it, or NULL. */
static FOR_EACH_OPCODE const char *
load_instruction(code_loader *self, bw_opcode opcode, const uint8_t **from, uint32_t at,
                 bw_instruction *out)
{
    const bw_opcode_info *info = bw_opcode_describe(opcode);
    const bw_place none = { .space = BW_SPACE_NONE };
    bw_scope *scope = &self->scope;
    bw_plain plain = { opcode, bw_scan_number(from), { 0 } };
    bw_place places[BW_MAX_OPERANDS] = { none, none, none, none, none, none };

    if (BW_UNLIKELY(!operand_fits(scope, 'n', plain.node, at, NULL)))
        return "an instruction belongs to another tree";
    BW_FOR_EACH_OPERAND
    for (unsigned i = 0; i < info->operand_count; i++) {
        plain.operands[i] = bw_scan_number(from);
        if (BW_UNLIKELY(!operand_fits(scope, info->operands[i], plain.operands[i], at, &places[i])))
            return "an instruction has a bad operand";
    }
    if (BW_UNLIKELY(info->falls && at + 1 == scope->end))
        return "code runs off its end";
    if (BW_UNLIKELY(!makes_sense(scope, &plain, places)))
        return "an instruction does not fit its operands";

    translate(scope->program, self->code, at, out, &plain, places);
    if (self->fast)
        note_uses(self, opcode, places, out);

    const char *problem = note_reach(self, opcode, places[0]);
    return problem ? problem : join(self, opcode, at, out, plain.node);
}

static const char *
load_tree(code_loader *self)
{
    const uint8_t *from = self->loader->reader.at, *const end = self->loader->reader.end;
    bw_instruction *out = &self->code->instructions[self->scope.first];

    for (uint32_t at = self->scope.first; at < self->scope.end; at++, out++) {
        const char *problem = "an index is out of range";

        _Static_assert(BW_OP_COUNT <= 0x80, "an opcode is one byte");
        switch (*from++) {
#define BW_OP(name, operands, falls, effect)                                                       \
    case BW_OP_##name:                                                                             \
        problem = load_instruction(self, BW_OP_##name, &from, at, out);                            \
        break;
#include "core/opcodes.def"
#undef BW_OP
        }
        if (BW_UNLIKELY(problem))
            return problem;
        if (BW_UNLIKELY(from > end))
            return "a section ends too early";
    }
    self->loader->reader.at = from;
    return self->open_waits > 0 ? torn : NULL;
}

static const bw_instruction *
past_jump(const bw_instruction *in)
{
    return in->operation == BW_DO_JUMP ? in->jump : in;
}

static void
read_entries(bw_loader *loader, bw_code *code, uint32_t count)
{
    const bw_program *program = loader->program;
    bw_reader *reader = &loader->reader;

    for (uint32_t i = 0; i < program->entry_count; i++) {
        const bw_instruction *entry = &code->instructions[bw_read_below(reader, count)];
        const bw_instruction *const *tree = &code->trees[program->entry_trees[i]];

        if (!bw_require(reader, entry >= tree[0] && entry < tree[1], "an entry is out of range"))
            return;
        code->entries[i] = past_jump(entry);
    }
    for (uint32_t t = 0; t < program->tree_count; t++)
        code->trees[t] = past_jump(code->trees[t]);
}

void
bw_load_code(bw_loader *loader, bw_code *code)
{
    const bw_program *program = loader->program;
    bw_reader *reader = &loader->reader;
    code_loader self = { .loader = loader, .code = code, .fast = code == &program->fast };
    bw_scope *scope = &self.scope;

    *code = (bw_code){ .bytes = reader->at, .size = (size_t)(reader->end - reader->at) };

    const uint32_t count = bw_read_count(reader);
    const size_t pointer = sizeof(const bw_instruction *);
    code->instructions = bw_loader_take(loader, count, sizeof *code->instructions);
    code->trees = bw_loader_allocate(loader, program->tree_count + 1, pointer);
    code->entries = bw_loader_allocate(loader, program->entry_count, pointer);
    code->nodes = bw_loader_allocate(loader, program->node_count, pointer);
    code->starts = bw_loader_allocate(loader, program->node_count, pointer);

    for (uint32_t t = 0; t < program->tree_count && !reader->problem; t++) {
        self.tree = &program->trees[t];
        bw_scope_enter(scope, program, self.tree);
        scope->first = scope->end;
        scope->end += bw_read_below(reader, count - scope->first + 1);
        code->trees[t] = &code->instructions[scope->first];

        const char *problem = scope->end > scope->first ? load_tree(&self) : "a tree has no code";
        bw_require(reader, !problem, problem);
    }
    if (!bw_require(reader, scope->end == count, "code belongs to no tree"))
        return;
    code->trees[program->tree_count] = &code->instructions[count];
    read_entries(loader, code, count);
}
