/* What each word of a block is to a chart, and which children of forks are regions. */
#include "core/chart/survey.h"

/* Rough counts of poses. A fork with more is split into regions. */
#define MOST_JOINT_POSES 12
#define MOST_POSES 400

static uint32_t
callee_root(const bw_survey *self, const bw_node *call)
{
    return self->program->trees[self->program->sites[call->site].target].root;
}

static uint32_t
count_poses(bw_survey *self, uint32_t index)
{
    const bw_node *node = bw_survey_node(self, index);
    const bool forks = node->role == BW_ROLE_FORK;
    uint32_t count = forks;

    if (!node->lasts || !bw_survey_spend(self))
        return 0;
    if (node->role == BW_ROLE_CALL)
        return count_poses(self, callee_root(self, node));
    for (uint32_t i = index + 1; i < node->end; i = bw_survey_node(self, i)->end) {
        const uint32_t below = count_poses(self, i);

        count = forks ? count * (below + 1) : count + below;
        count = count > MOST_POSES ? MOST_POSES + 1 : count;
    }
    return count > 0 ? count : 1;
}

static uint32_t
add_region(bw_survey *self, uint32_t frame, uint32_t top)
{
    if (self->region_count == BW_MOST_REGIONS || count_poses(self, top) > MOST_POSES)
        return bw_survey_give_up(self);
    self->regions[self->region_count].region = (bw_region){ .frame = frame, .top = top };
    return self->region_count++;
}

static void visit_tree(bw_survey *self, uint32_t frame, uint32_t root, uint32_t region,
                       bool in_fork);

/* Only the children of an outermost fork have the hooks that a region needs. */
static void
visit_node(bw_survey *self, uint32_t frame, uint32_t index, uint32_t region, bool in_fork)
{
    const bw_node *node = bw_survey_node(self, index);
    const bool forks = node->role == BW_ROLE_FORK;

    if (!bw_survey_spend(self) || node->role == BW_ROLE_CONTROL || node->role == BW_ROLE_SLOT ||
        node->role == BW_ROLE_RUN || (node->role == BW_ROLE_CALL && node->child_count > 0)) {
        bw_survey_give_up(self);
        return;
    }
    if (node->lasts && node->top == index) {
        self->roles[frame + node->strand].kind = BW_WORD_CURSOR;
        self->roles[frame + node->strand].region = region;
        self->roles[frame + node->strand].frame = frame;
    }
    if (node->role == BW_ROLE_CALL) {
        self->roles[frame + node->frame].call = index + 1;
        visit_tree(self, frame + node->frame, callee_root(self, node), region, in_fork);
    }

    const bool splits =
        forks && !in_fork && self->breed->stamp && count_poses(self, index) > MOST_JOINT_POSES;
    for (uint32_t i = index + 1; i < node->end; i = bw_survey_node(self, i)->end) {
        const bool apart = splits && bw_survey_node(self, i)->lasts;

        visit_node(self, frame, i, apart ? add_region(self, frame, i) : region, in_fork || forks);
    }
}

static void
visit_tree(bw_survey *self, uint32_t frame, uint32_t root, uint32_t region, bool in_fork)
{
    const bw_tree *tree = &self->program->trees[bw_survey_node(self, root)->tree];

    for (const bw_field *slot = tree->slots.items, *end = slot + tree->slots.count; slot < end;
         slot++) {
        const bw_type *type = &self->program->types[slot->type];
        bw_word_role *role = &self->roles[frame + slot->offset];

        if (slot->use == BW_FIELD_HIDDEN && type->one_word && slot->owner >= tree->root &&
            slot->owner < tree->node_end)
            *role = (bw_word_role){ BW_WORD_OWN, BW_NONE, frame, slot->owner, role->call };
    }
    visit_node(self, frame, root, region, in_fork);
}

void
bw_survey_words(bw_survey *self)
{
    const bw_breed *breed = self->breed;
    const uint32_t root = self->program->trees[breed->tree].root;

    self->regions[0] = (bw_region_draft){ .region = { .frame = breed->frame, .top = root },
                                          .start = breed->start };
    self->region_count = 1;
    visit_tree(self, breed->frame, root, 0, false);
    if (self->region_count == 1 && count_poses(self, root) > MOST_POSES)
        bw_survey_give_up(self);
}

bw_spot
bw_spot_of(uint32_t frame, bw_place_space space, uint32_t at)
{
    if (space == BW_SPACE_REGISTER)
        return at << 1 | 1;
    return BW_BLOCK_SPOT(space == BW_SPACE_FRAME ? frame + at : at);
}

bw_spot
bw_spot_of_packed(uint32_t frame, uint32_t packed)
{
    return bw_spot_of(frame, (bw_place_space)(packed & 3), packed >> 2);
}

bool
bw_spot_is_variable(const bw_survey *self, bw_spot spot)
{
    return !BW_SPOT_IS_REGISTER(spot) && self->roles[BW_SPOT_OFFSET(spot)].kind == BW_WORD_PLAIN;
}

bool
bw_owner_is_within(const bw_survey *self, const bw_word_role *role, uint32_t frame, uint32_t node)
{
    uint32_t at = role->frame, owner = role->node;

    while (at != self->breed->frame &&
           (at != frame || bw_survey_node(self, owner)->tree != bw_survey_node(self, node)->tree)) {
        owner = self->roles[at].call - 1;
        at -= bw_survey_node(self, owner)->frame;
    }
    return at == frame && bw_node_contains(self->program, node, owner);
}
