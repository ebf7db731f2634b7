/* Loads a section of code in one pass: each instruction is read, verified, translated and joined
   to those before it, by code that is made for its opcode. */
#include "core/program/translate.h"

typedef struct {
    bw_loader *loader;
    bw_code *code;
    bw_tree *tree;
    bool fast;           /* Only the fast code adds to what the program knows of itself. */
    uint32_t open_waits; /* AWAITs whose ACTION has yet to come. */
    uint32_t count;      /* The tree's instructions. */
    bw_scope scope;
} code_loader;

/* What changes from one instruction to the next. Apart from the rest, it can stay in registers. */
typedef struct {
    const uint8_t *from;
    bw_instruction *out;
    uint32_t later; /* How many instructions of the tree follow this one. */
    uint32_t node;
} progress;

static const char torn[] = "a node's code does not hold together";

static BW_INLINE const char *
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
    if (out[-1].operation == BW_DO_PREEMPT && out[-1].node == out->node && out[-1].next == out) {
        /* The rest is alike. A copy of the whole would wait for the stores that have just made it.
         */
        out[-1].operation = BW_DO_START_ACTION;
        out[-1].a = out->a;
        out[-1].next = out->next;
        out[-1].jump = out->jump;
        out[-1].other = out->other;
        out[-1].small = self->scope.nodes[out->node].top == self->scope.root && !self->tree->called;
    }
    return NULL;
}

static const char *
join_start(code_loader *self, const bw_instruction *out)
{
    bw_code *code = self->code;

    if (!code->starts)
        code->starts = bw_loader_allocate(self->loader, self->scope.program->node_count,
                                          sizeof(const bw_instruction *));
    if (!code->starts)
        return "out of memory";
    code->starts[out->node] = out;
    return NULL;
}

static BW_INLINE const char *
join(code_loader *self, bw_opcode opcode, bw_instruction *out, uint32_t node)
{
    bw_code *code = self->code;

    switch (opcode) {
    case BW_OP_ACTION:
        return join_action(self, out);
    case BW_OP_AWAIT:
    case BW_OP_CALL:
    case BW_OP_SLOT:
        if (code->nodes[node])
            return torn;
        code->nodes[node] = out;
        bw_prefetch_ahead(&code->nodes[node]);
        self->open_waits += opcode == BW_OP_AWAIT;
        return NULL;
    case BW_OP_ENTER:
        return join_start(self, out);
    default:
        return NULL;
    }
}

static BW_INLINE void
note_uses(code_loader *self, bw_opcode opcode, const bw_field *const *fields, bw_instruction *out)
{
    if (is_comparison(opcode) && out->operation == BW_DO_TEST) {
        bw_watch *watch = (fields[1]->constant ? fields[0] : fields[1])->watch;

        if (watch && self->scope.watches)
            bw_watch_test(self->loader, watch, out);
        return;
    }
    BW_UNROLL
    for (unsigned i = 0; i < bw_opcode_describe(opcode)->operand_count; i++) {
        if (fields[i])
            bw_watch_use(&self->scope, fields[i]);
    }
}

static BW_INLINE const char *
note_reach(code_loader *self, bw_opcode opcode, const bw_field *first)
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

static BW_INLINE uint32_t
scan_operand(progress *at, bool wide, bool is_signed)
{
    const uint8_t *from = at->from;
    const uint16_t narrow = (uint16_t)(from[0] | from[1] << 8);

    at->from += wide ? 4 : 2;
    return wide ? bw_fetch_word(from) : is_signed ? (uint32_t)(int16_t)narrow : narrow;
}

/* Checks an operand's range. Nodes and sites become those of the program. */
static BW_INLINE bool
resolve(const code_loader *self, const progress *at, char letter, uint32_t *operand,
        const bw_field **field)
{
    const bw_scope *scope = &self->scope;

    switch (letter) {
    case 'v':
        return bw_resolve_operand(scope, *operand, field) && is_direct(*field);
    case 'o':
        return *operand == 0 || (bw_resolve_operand(scope, *operand, field) && is_direct(*field));
    case 'd':
        return bw_resolve_operand(scope, *operand, field) && is_direct(*field) &&
               is_writable(*field);
    case 'p':
        return bw_resolve_operand(scope, *operand, field);
    case 't':
        return *operand < at->later;
    case 'b':
        return self->count - at->later + *operand < self->count;
    case 'n':
        return (*operand += at->node) - scope->root < scope->node_count;
    case 's':
        return (*operand += scope->tree->first_site) >= scope->tree->first_site &&
               *operand < scope->tree->site_end;
    case 'e':
        return *operand < scope->program->event_count;
    case 'x':
        return bw_is_string(scope->program, *operand);
    case 'f':
        return *operand < BW_FUNCTION_COUNT;
    default:
        return *operand >= BW_SUCCESS && *operand <= BW_SKIPPED;
    }
}

/* Returns what is wrong with it, or NULL. */
static BW_INLINE const char *
load_instruction(code_loader *self, progress *at, bw_opcode opcode, bool wide)
{
    const bw_opcode_info *info = bw_opcode_describe(opcode);
    const bw_field *fields[BW_MAX_OPERANDS] = { NULL };
    bw_scope *scope = &self->scope;

    at->from++;
    at->node += wide ? scan_operand(at, true, true) : (uint32_t)(int8_t)*at->from++;
    if (BW_UNLIKELY(at->node - scope->root >= scope->node_count))
        return "an instruction belongs to another tree";

    bw_plain plain = { .opcode = opcode, .node = at->node };
    if (info->falls && BW_UNLIKELY((plain.next = scan_operand(at, wide, false)) >= at->later))
        return "code runs off its end";
    BW_UNROLL
    for (unsigned i = 0; i < info->operand_count; i++) {
        plain.operands[i] = scan_operand(at, wide, bw_operand_is_signed(info->operands[i]));
        if (BW_UNLIKELY(!resolve(self, at, info->operands[i], &plain.operands[i], &fields[i])))
            return "an instruction has a bad operand";
    }
    if (BW_UNLIKELY(!makes_sense(scope, &plain, fields)))
        return "an instruction does not fit its operands";

    translate(scope, self->fast, at->out, &plain, fields);
    note_uses(self, opcode, fields, at->out);

    const char *problem = note_reach(self, opcode, fields[0]);
    return problem ? problem : join(self, opcode, at->out, plain.node);
}

/* The one copy that takes any opcode, for the few instructions that are wide. */
static BW_NOINLINE const char *
load_any_instruction(code_loader *self, progress *at)
{
    const unsigned opcode = *at->from & (BW_OPCODE_WIDE - 1);

    _Static_assert(BW_OP_COUNT <= BW_OPCODE_WIDE, "an opcode leaves a bit of its byte");
    return opcode < BW_OP_COUNT
               ? load_instruction(self, at, (bw_opcode)opcode, *at->from & BW_OPCODE_WIDE)
               : BW_OUT_OF_RANGE;
}

static BW_NOINLINE const char *
load_instructions(code_loader *self, bw_instruction *first)
{
    progress at = { self->loader->reader.at, first, self->count, self->scope.root };
    /* Nodes are made faster than memory delivers their room, so that of the next tree's is asked
       for here. A node takes about four instructions. */
    const bw_node *next_nodes = &self->scope.nodes[self->tree->node_end];
    size_t asked = BW_AHEAD;
    const char *problem = NULL;

    for (; at.later-- > 0; at.out++) {
        bw_prefetch_for_later(at.out, 4 * BW_AHEAD);
        bw_prefetch_for_later(next_nodes, asked += sizeof(bw_node) / 4);
        switch (*at.from) {
/* A copy for each opcode takes a minute to compile with a sanitizer, and gains nothing there. */
#if !defined(BW_ADDRESS_SANITIZER) && !defined(__SANITIZE_THREAD__) && defined(__OPTIMIZE__)
#define BW_OP(name, operands, falls, effect)                                                       \
    case BW_OP_##name:                                                                             \
        problem = load_instruction(self, &at, BW_OP_##name, false);                                \
        break;
#include "core/opcodes.def"
#undef BW_OP
#endif
        default: {
            progress copy = at;

            problem = load_any_instruction(self, &copy);
            at.from = copy.from;
            at.node = copy.node;
        }
        }
        if (BW_UNLIKELY(problem))
            return problem;
    }
    self->loader->reader.at = at.from;
    return self->open_waits > 0 ? torn : NULL;
}

static void
load_tree(code_loader *self, bw_instruction *first)
{
    bw_loader *loader = self->loader;
    bw_tree *tree = self->tree;

    bw_scope_enter(&self->scope, loader->program, tree, self->fast);
    if (self->fast) {
        bw_lay_out_slots(loader, tree);
        if (loader->reader.problem ||
            !bw_loader_note(loader, bw_load_sites(loader, &self->scope)) ||
            !bw_loader_note(loader, bw_load_nodes(loader, tree)))
            return;
        bw_lay_out_ports(loader, tree);
    }
    if (!bw_require(&loader->reader, self->count > 0, "a tree has no code"))
        return;
    memset((void *)&self->code->nodes[tree->root], 0,
           self->scope.node_count * sizeof(const bw_instruction *));

    /* Code that is longer than its section stops at the padding at the latest. */
    bw_loader_note(loader, load_instructions(self, first));
    bw_require(&loader->reader, loader->reader.at <= loader->reader.end, BW_TOO_SHORT);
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
        code->entries[i] = entry;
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
    const uint32_t count = bw_read_count(reader);
    const size_t pointer = sizeof(const bw_instruction *);
    uint32_t taken = 0;

    code->instructions = bw_loader_take(loader, count, sizeof *code->instructions);
    code->trees = bw_loader_take(loader, program->tree_count + 1, pointer);
    code->entries = bw_loader_take(loader, program->entry_count, pointer);
    code->nodes = bw_loader_take(loader, program->node_count, pointer);

    for (uint32_t t = 0; t < program->tree_count && !reader->problem; t++) {
        self.tree = &program->trees[t];
        self.count = bw_read_below(reader, count - taken + 1);
        code->trees[t] = &code->instructions[taken];
        load_tree(&self, &code->instructions[taken]);
        taken += self.count;
    }
    if (!bw_require(reader, taken == count, "code belongs to no tree"))
        return;
    code->trees[program->tree_count] = &code->instructions[count];
    read_entries(loader, code, count);
}
