/* Makes a tree's table, by following its code for each way that its first tests can go. */
#include "core/world/decision.h"

#define MOST_TESTS 16
#define MOST_ROWS 40
#define LONGEST_WALK 128

enum {
    FRESH_ROW,
    OTHER_ROW, /* For the cursors that have none of their own. It leads to the tree's start. */
    FIRST_OWN_ROW
};

static const bw_world_host no_action;

/* Bits by test. */
typedef struct {
    uint32_t made, within;
} path;

typedef struct {
    const bw_link *link;
    const bw_linked_site *sites;
    const bw_node *nodes;
    const bw_tree *tree;
    const bw_instruction *start;
    uint32_t strand;
    const bw_instruction *tests[MOST_TESTS];
    path paths[BW_MOST_PATHS];
    uint32_t test_count, path_count;
} survey;

typedef struct {
    const bw_instruction *in;
    uint32_t watched;
} position;

/* `test_count` if it is not listed. */
static uint32_t
find_test(const survey *self, const bw_instruction *in)
{
    uint32_t i = 0;

    while (i < self->test_count &&
           (self->tests[i]->small != in->small || self->tests[i]->a != in->a ||
            self->tests[i]->b != in->b || self->tests[i]->c != in->c))
        i++;
    return i;
}

/* Goes on for as long as the path and the cursor say where to. Nothing has had an effect. */
static position
walk(const survey *self, position at, path way, bw_word cursor)
{
    for (int steps = 0; steps < LONGEST_WALK; steps++) {
        const bw_instruction *in = at.in;
        const uint32_t bit = in->operation == BW_DO_TEST ? 1U << find_test(self, in) : 0;

        if (way.made & bit)
            at = (position){ way.within & bit ? in->jump : in->next, at.watched | in->d };
        else if (in->operation == BW_DO_IF_RUNS && in->a == self->strand)
            at.in = cursor - in->b <= in->c ? in->jump : in->next;
        else if (in->operation == BW_DO_PASS)
            at.in = in->next;
        else
            break;
    }
    return at;
}

/* Splits a path at the test that it ends in. */
static bool
split(survey *self, uint32_t index)
{
    path *way = &self->paths[index];
    const bw_instruction *in = walk(self, (position){ self->start, 0 }, *way, 0).in;

    if (in->operation != BW_DO_TEST || self->path_count == BW_MOST_PATHS ||
        in->small == (self->tree->event == BW_NONE ? BW_SPACE_REGISTER : BW_SPACE_FRAME))
        return false;

    const uint32_t test = find_test(self, in);
    if (test == MOST_TESTS || (way->made & 1U << test))
        return false;
    if (test == self->test_count)
        self->tests[self->test_count++] = in;
    way->made |= 1U << test;
    self->paths[self->path_count++] = (path){ way->made, way->within | 1U << test };
    return true;
}

/* Breadth first, so that the earliest tests are in where not all fit. */
static void
find_paths(survey *self)
{
    self->path_count = 1;
    for (bool grown = true; grown;) {
        grown = false;
        for (uint32_t i = 0, count = self->path_count; i < count; i++)
            grown |= split(self, i);
    }
}

/* Whether a halt of the node, and of all above it, runs no code. */
static bool
halts_plainly(const survey *self, uint32_t index)
{
    if (self->nodes[index].role != BW_ROLE_ACTION && self->nodes[index].role != BW_ROLE_PLAIN)
        return false;
    while (index != BW_NONE && self->nodes[index].halt_entry == BW_NONE)
        index = self->nodes[index].parent;
    return index == BW_NONE;
}

static bool
preempts(const survey *self, uint32_t node, uint32_t running)
{
    while (!bw_node_contains(self->link->program, node, running))
        node = self->nodes[node].parent;
    return self->nodes[node].role == BW_ROLE_PREEMPTS;
}

/* The action that `in` calls, if that is the end of the tick while it runs. */
static uint16_t
lone_action(const survey *self, const bw_instruction *in, bw_word cursor)
{
    if (in->operation == BW_DO_RESUME_ACTION && cursor == in->c)
        in = in->other;
    else if (in->operation != BW_DO_START_ACTION || cursor == in->c ||
             (cursor && !(halts_plainly(self, cursor - 1) && preempts(self, in->node, cursor - 1))))
        return 0;
    return in->b == self->strand && in->a < UINT16_MAX && self->sites[in->a].ports &&
                   in->other->operation == BW_DO_END && in->other->a == BW_RUNNING
               ? (uint16_t)(in->a + 1)
               : 0;
}

static bw_outcome
find_outcome(const survey *self, path way, bw_word cursor)
{
    position at = walk(self, (position){ self->start, BW_WATCH_ALWAYS }, way, cursor);
    const bw_instruction *onward = at.in;

    if ((size_t)(onward - self->start) > UINT16_MAX)
        return (bw_outcome){ .watched = BW_WATCH_ALWAYS };
    if (self->tree->event != BW_NONE)
        return (bw_outcome){ 0, (uint16_t)(onward - self->start),
                             bw_link_calls(self->link, onward) };
    if (onward->operation == BW_DO_HALT && cursor > onward->a && cursor <= onward->d &&
        self->nodes[onward->a].strand == self->strand && halts_plainly(self, cursor - 1)) {
        const position after = walk(self, (position){ onward->next, at.watched }, way, 0);

        /* An action that is halted and starts again would look as if it went on. */
        if (after.in->c != cursor && lone_action(self, after.in, 0)) {
            at = after;
            cursor = 0;
        }
    }
    return (bw_outcome){ at.watched, (uint16_t)(onward - self->start),
                         lone_action(self, at.in, cursor) };
}

static void
fill_test(const survey *self, uint32_t index, bw_decision_group *group, int place)
{
    const bw_instruction *in = self->tests[index];

    group->offsets[place] = in->a / (uint32_t)sizeof(bw_word) +
                            (in->small == BW_SPACE_FRAME ? self->link->program->agent_words : 0);
    bw_ranges_set(&group->ranges, place, in->b, in->c);
    for (uint32_t i = 0; i < self->path_count; i++) {
        const path way = self->paths[i];

        group->ruled_out[place] |= ((way.made & ~way.within) >> index & 1) << i;
        group->difference[place] |= (way.made >> index & 1) << i;
    }
}

/* A place that stays empty reads the first word, and rules out nothing. */
static bw_decision_groups
fill_groups(const survey *self, bool of_registers, bw_decision_group **room)
{
    bw_decision_group *first = *room;
    int count = 0;

    for (uint32_t i = 0; i < self->test_count; i++) {
        if ((self->tests[i]->small == BW_SPACE_REGISTER) == of_registers) {
            fill_test(self, i, &first[count / BW_RANGES], count % BW_RANGES);
            count++;
        }
    }
    *room += (count + BW_RANGES - 1) / BW_RANGES;
    return (bw_decision_groups){ first, *room };
}

/* A cursor mostly rests on a node with nothing below it in its strand. */
static uint32_t
number_rows(const survey *self, uint8_t *row_of_node)
{
    uint32_t count = FIRST_OWN_ROW;

    for (uint32_t i = self->tree->root; i < self->tree->node_end; i++) {
        const bw_node *node = &self->nodes[i];
        const bool own = node->lasts && node->top == self->tree->root && count < MOST_ROWS &&
                         (node->end == i + 1 || bw_role_splits(node->role));

        row_of_node[i + 1 - self->tree->root] = (uint8_t)(own ? count++ : OTHER_ROW);
    }
    return count;
}

static void
fill_row(const survey *self, bw_word cursor, bw_decision_row *row, bw_outcome *outcomes)
{
    *row = (bw_decision_row){ outcomes, &no_action };
    if (cursor && self->nodes[cursor - 1].role == BW_ROLE_ACTION)
        row->running = self->link->sites[self->nodes[cursor - 1].site].host;
    for (uint32_t i = 0; i < self->path_count; i++)
        outcomes[i] = find_outcome(self, self->paths[i], cursor);
}

static const bw_decision *
make_table(const survey *self, bw_arena *arena)
{
    const uint32_t root = self->tree->root, entries = self->tree->node_end - root + 1;
    bw_decision *table = bw_arena_allocate(arena, 1, sizeof *table);
    bw_decision_group *groups =
        bw_arena_allocate(arena, self->test_count / BW_RANGES + 2, sizeof *groups);
    uint8_t *row_of_node = bw_arena_allocate(arena, entries, 1);

    if (!table || !groups || !row_of_node)
        return NULL;

    const size_t count = number_rows(self, row_of_node), width = self->path_count;
    bw_decision_row *rows = bw_arena_allocate(arena, count, sizeof *rows);
    bw_outcome *outcomes = bw_arena_allocate(arena, count * width, sizeof *outcomes);
    if (!rows || !outcomes)
        return NULL;

    rows[OTHER_ROW] = (bw_decision_row){ outcomes + OTHER_ROW * width, &no_action };
    for (size_t i = 0; i < width; i++)
        outcomes[OTHER_ROW * width + i].watched = BW_WATCH_ALWAYS;
    for (uint32_t i = 0; i < entries; i++) {
        if (row_of_node[i] != OTHER_ROW)
            fill_row(self, i ? root + i : 0, &rows[row_of_node[i]],
                     outcomes + row_of_node[i] * width);
    }
    *table = (bw_decision){ .start = self->start,
                            .root = root,
                            .strand = self->strand,
                            .rows = rows,
                            .row_of_node = row_of_node };
    table->of_block = fill_groups(self, false, &groups);
    table->of_registers = fill_groups(self, true, &groups);
    return table;
}

static bool
decide(bw_link *link, uint32_t tree, const bw_instruction *start, const bw_linked_site *sites,
       const bw_decision **out)
{
    const bw_program *program = link->program;
    survey self = { .link = link,
                    .sites = sites,
                    .nodes = program->nodes,
                    .tree = &program->trees[tree],
                    .start = start,
                    .strand = program->nodes[program->trees[tree].root].strand };

    /* An agent's tree is looked up by its cursor, and an event tree never is. */
    if (*out || (program->flags & BW_PROGRAM_RESTLESS) ||
        (self.strand == BW_NONE) != (self.tree->event != BW_NONE))
        return true;
    find_paths(&self);
    if (self.test_count < 2 && !find_outcome(&self, self.paths[0], 0).site &&
        !find_outcome(&self, self.paths[self.path_count - 1], 0).site)
        return true;
    return (*out = make_table(&self, &link->arena)) != NULL;
}

bool
bw_link_decide(bw_link *link, uint32_t tree)
{
    return decide(link, tree, link->program->fast.trees[tree], link->sites, &link->decisions[tree]);
}

bool
bw_breed_decide(bw_breed *breed)
{
    return breed->frame > UINT16_MAX || breed->link->program->trees[breed->tree].event != BW_NONE ||
           decide(breed->link, breed->tree, breed->start, breed->sites, &breed->decision);
}
