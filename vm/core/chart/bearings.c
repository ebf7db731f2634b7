/* Where an agent is on its chart: its poses, and the truth of all that its trees test. */
#include "core/chart/chart.h"

static inline uint32_t
test_variables(const bw_truth *truth, const bw_word *block)
{
#if defined(__GNUC__)
    bw_quad within = { 0 };

    for (const bw_truth_group *group = truth->first; group != truth->end; group++) {
        const uint32_t *at = group->offsets;
        const bw_quad read = { block[at[0]], block[at[1]], block[at[2]], block[at[3]] };

        within |= BW_QUAD(group->bits) & ~bw_ranges_miss(&group->ranges, read);
    }
    return bw_quad_union(within);
#else
    uint32_t within = 0;

    for (const bw_truth_group *group = truth->first; group != truth->end; group++) {
        for (int i = 0; i < BW_RANGES; i++) {
            if (!bw_range_misses(&group->ranges, i, block[group->offsets[i]]))
                within |= group->bits[i];
        }
    }
    return within;
#endif
}

/* `regions` has a bit for each. */
static void
plan_regions(const bw_chart *chart, bw_word *block, uint32_t regions)
{
    for (; regions; regions &= regions - 1) {
        bw_word *region = block + bw_region_offset(chart->own, bw_lowest_bit(regions));

        bw_region_plan(chart, block, region, region[BW_REGION_ENTRY]);
    }
}

static inline uint32_t
regions_using(const bw_chart *chart, uint32_t bits)
{
    uint32_t regions = 0;

    for (uint32_t i = chart->region_count; i-- > 0;)
        regions = regions * 2 + ((chart->regions[i].uses & bits) != 0);
    return regions;
}

void
bw_chart_retest(const bw_chart *chart, bw_word *block)
{
    bw_word *words = block + chart->truth_offset, turned = chart->settles;

    for (uint32_t i = 0; i < chart->truth_count; i++) {
        const bw_truth *truth = &chart->truths[i];
        const bw_word word = (words[i] & truth->timers) | test_variables(truth, block);

        turned |= word ^ words[i];
        words[i] = word;
    }
    plan_regions(chart, block, regions_using(chart, turned));
}

/* Looks at the deadlines that had not come, and gives the bits of those that now have. */
static inline uint32_t
test_deadlines(const bw_chart *chart, bw_word *block, int64_t now)
{
    bw_word *words = block + chart->truth_offset, turned = 0;
    int64_t alarm = BW_NEVER;

    for (uint32_t i = 0; i < chart->truth_count; i++) {
        const bw_truth *truth = &chart->truths[i];
        uint32_t due = 0;

        for (uint32_t left = truth->timers & ~words[i]; left; left &= left - 1) {
            const uint32_t bit = bw_lowest_bit(left);
            const int64_t deadline = (int64_t)bw_words_wide(block + truth->deadlines[bit]);
            const int64_t ahead = deadline > now ? deadline : BW_NEVER;

            due |= (uint32_t)(deadline <= now) << bit;
            alarm = ahead < alarm ? ahead : alarm;
        }
        words[i] |= due;
        turned |= due;
    }
    bw_wide_words(block + chart->own + BW_CHART_ALARM, (uint64_t)alarm);
    return turned;
}

void
bw_chart_ring(const bw_chart *chart, bw_word *block, int64_t now)
{
    plan_regions(chart, block, regions_using(chart, test_deadlines(chart, block, now)));
}

void
bw_chart_refresh(const bw_chart *chart, bw_word *block, int64_t now)
{
    for (uint32_t i = 0; i < chart->truth_count; i++)
        block[chart->truth_offset + i] = test_variables(&chart->truths[i], block);
    test_deadlines(chart, block, now);
    plan_regions(chart, block, (1U << chart->region_count) - 1);
}

static bool
is_in_pose(const bw_chart *chart, const bw_chart_pose *pose, const bw_word *block)
{
    bw_word difference = 0;

    for (const bw_store *at = chart->posed + pose->first, *end = at + pose->count; at < end; at++)
        difference |= block[at->offset] ^ at->value;
    return difference == 0;
}

/* An action that waits for a token is in no pose. */
static const bw_chart_pose *
find_pose(const bw_chart *chart, uint32_t index, const bw_word *block)
{
    const bw_region *region = &chart->regions[index];
    uint32_t hash = index, cursors = 0, probe = 0;
    bw_word waits = 0;

    for (uint32_t i = region->first_cursor; i < region->cursor_end; i++) {
        const bw_word *strand = block + chart->cursors[i];

        hash += bw_cursor_hash(chart->cursors[i], strand[0]);
        cursors += strand[0] != 0;
        waits |= strand[1];
    }
    for (uint32_t item; !waits && (item = bw_hash_next(&chart->pose_index, hash, &probe));) {
        const bw_chart_pose *pose = &chart->poses[item - 1];

        if (pose->region == index && pose->cursors == cursors && is_in_pose(chart, pose, block))
            return pose;
    }
    return NULL;
}

bool
bw_chart_locate(const bw_chart *chart, bw_word *block, int64_t now)
{
    for (uint32_t i = 0; i < chart->region_count; i++) {
        const bw_chart_pose *pose = find_pose(chart, i, block);

        if (!pose)
            return false;
        block[bw_region_offset(chart->own, i) + BW_REGION_ENTRY] = pose->entry;
    }
    bw_chart_refresh(chart, block, now);
    return true;
}
