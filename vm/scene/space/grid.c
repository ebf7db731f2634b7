#include "scene/space/grid.h"

#define MOST_CELLS 12 /* For one box. */
#define PAGE_CELLS (BW_GRID_PAGE_SIDE * BW_GRID_PAGE_SIDE)
#define IS_FIRST 0x80000000U

/* What only removal needs of an entry, kept out of the rays' way. */
typedef struct {
    uint32_t previous; /* An entry, or IS_FIRST with the number of its cell among all pages. */
    uint32_t sibling;  /* The next entry of the same box, or IS_FIRST with the box's level. */
} entry_links;

typedef struct {
    uint32_t left, right, near, far;
} cell_range;

static bw_grid_entry *
entry_at(const bw_grid *grid, uint32_t number)
{
    return BW_SLAB_AT(bw_grid_entry, &grid->entries, number);
}

static entry_links *
links_at(const bw_grid *grid, uint32_t number)
{
    return BW_SLAB_AT(entry_links, &grid->links, number);
}

static bw_grid_page *
page_at(const bw_grid *grid, uint32_t number)
{
    return BW_SLAB_AT(bw_grid_page, &grid->pages, number);
}

static uint32_t *
cell_at(const bw_grid *grid, uint32_t cell)
{
    return &page_at(grid, cell / PAGE_CELLS)->cells[cell % PAGE_CELLS];
}

static cell_range
range_of(const bw_box *box, uint32_t level)
{
    const double scale = bw_grid_scale(level);

    return (cell_range){ (uint32_t)bw_grid_coordinate(box->low.x, scale),
                         (uint32_t)bw_grid_coordinate(box->high.x, scale),
                         (uint32_t)bw_grid_coordinate(box->low.y, scale),
                         (uint32_t)bw_grid_coordinate(box->high.y, scale) };
}

static uint64_t
cell_count(cell_range range)
{
    return (uint64_t)(range.right - range.left + 1) * (range.far - range.near + 1);
}

static bool
grow_buckets(bw_grid *grid, const bw_allocator *allocator)
{
    bw_grid_bucket *old = grid->buckets;
    const uint32_t old_count = grid->bucket_count, count = old ? old_count * 2 : 64;
    bw_grid_bucket *buckets = bw_allocate(allocator, count, sizeof *buckets);

    if (!buckets)
        return false;
    grid->buckets = buckets;
    grid->bucket_count = count;
    for (uint32_t i = 0; old && i < old_count; i++) {
        if (old[i].page != 0)
            *bw_grid_find(grid, old[i].key) = old[i];
    }
    bw_release(allocator, old, old_count, sizeof *old);
    return true;
}

/* 0 if memory runs out. Pages stay once they are made, so that what moves allocates only where it
   has never been. */
static uint32_t
require_page(bw_grid *grid, const bw_allocator *allocator, uint64_t key)
{
    uint32_t number = grid->buckets ? bw_grid_find(grid, key)->page : 0;

    if (number != 0)
        return number;
    if (grid->pages.last + 1 >= IS_FIRST / PAGE_CELLS ||
        (grid->pages.last >= grid->bucket_count / 2 && !grow_buckets(grid, allocator)) ||
        !bw_slab_reserve(&grid->pages, allocator, 1, sizeof(bw_grid_page)))
        return 0;
    number = bw_slab_take(&grid->pages, sizeof(bw_grid_page));
    *bw_grid_find(grid, key) = (bw_grid_bucket){ key, number };
    return number;
}

bool
bw_grid_accepts(const bw_box *box)
{
    const float reach = BW_GRID_REACH;

    return -reach <= box->low.x && box->low.x <= box->high.x && box->high.x <= reach &&
           -reach <= box->low.y && box->low.y <= box->high.y && box->high.y <= reach &&
           -reach <= box->low.z && box->low.z <= box->high.z && box->high.z <= reach;
}

static bw_box
pad(bw_box box)
{
    const float farthest =
        bw_most(bw_most(bw_most(-box.low.x, box.high.x), bw_most(-box.low.y, box.high.y)),
                bw_most(-box.low.z, box.high.z));
    const float margin = 0.002f + farthest * 1e-6f;

    return bw_box_grow(box, margin, margin);
}

uint32_t
bw_grid_add(bw_grid *grid, const bw_allocator *allocator, bw_box box, uint32_t item)
{
    uint32_t cells[MOST_CELLS], count = 0, level = 0;

    box = pad(box);

    cell_range range = range_of(&box, 0);
    while (cell_count(range) > MOST_CELLS)
        range = range_of(&box, ++level);

    /* All that can fail comes first. */
    for (uint32_t y = range.near; y <= range.far; y++) {
        for (uint32_t x = range.left; x <= range.right; x++) {
            const uint32_t page = require_page(grid, allocator, bw_grid_key(level, x, y));
            if (page == 0)
                return 0;
            cells[count++] = page * PAGE_CELLS + bw_grid_cell(x, y);
        }
    }
    if (!bw_slab_reserve(&grid->entries, allocator, count, sizeof(bw_grid_entry)) ||
        (grid->links.chunk_count < grid->entries.chunk_count &&
         !bw_slab_extend(&grid->links, allocator,
                         (size_t)grid->entries.chunk_count * BW_SLAB_CHUNK - 1,
                         sizeof(entry_links))))
        return 0;

    uint32_t handle = IS_FIRST | level;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t number = bw_slab_take(&grid->entries, sizeof(bw_grid_entry));
        uint32_t *first = cell_at(grid, cells[i]);

        *entry_at(grid, number) = (bw_grid_entry){ *first, item, box };
        *links_at(grid, number) = (entry_links){ IS_FIRST | cells[i], handle };
        if (*first != 0)
            links_at(grid, *first)->previous = number;
        *first = handle = number;
    }
    grid->levels[level].bounds =
        grid->levels[level].count++ ? bw_box_join(grid->levels[level].bounds, box) : box;
    if (level >= grid->level_count)
        grid->level_count = level + 1;
    return handle;
}

void
bw_grid_remove(bw_grid *grid, uint32_t handle)
{
    while (!(handle & IS_FIRST)) {
        const entry_links links = *links_at(grid, handle);
        const uint32_t next = entry_at(grid, handle)->next;

        if (links.previous & IS_FIRST)
            *cell_at(grid, links.previous & ~IS_FIRST) = next;
        else
            entry_at(grid, links.previous)->next = next;
        if (next != 0)
            links_at(grid, next)->previous = links.previous;
        bw_slab_return(&grid->entries, handle, sizeof(bw_grid_entry));
        handle = links.sibling;
    }
    grid->levels[handle & ~IS_FIRST].count--;
}

void
bw_grid_release(bw_grid *grid, const bw_allocator *allocator)
{
    bw_slab_release(&grid->entries, allocator, sizeof(bw_grid_entry));
    bw_slab_release(&grid->links, allocator, sizeof(entry_links));
    bw_slab_release(&grid->pages, allocator, sizeof(bw_grid_page));
    bw_release(allocator, grid->buckets, grid->bucket_count, sizeof *grid->buckets);
    *grid = (bw_grid){ 0 };
}

typedef struct {
    const bw_grid *grid;
    bw_box box;
    uint32_t level;
    cell_range range;
    void (*visit)(void *user, uint32_t item);
    void *user;
} search;

static uint32_t
higher(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static void
visit_page(const search *query, const bw_grid_bucket *bucket)
{
    if (bucket->page == 0 || bucket->key >> 56 != query->level)
        return;

    const bw_grid_page *page = page_at(query->grid, bucket->page);
    const uint32_t left = (uint32_t)(bucket->key & 0xFFFFFFF) * BW_GRID_PAGE_SIDE;
    const uint32_t near = (uint32_t)(bucket->key >> 28 & 0xFFFFFFF) * BW_GRID_PAGE_SIDE;
    const cell_range range = query->range;

    for (uint32_t y = higher(near, range.near); y <= range.far && y < near + BW_GRID_PAGE_SIDE;
         y++) {
        for (uint32_t x = higher(left, range.left);
             x <= range.right && x < left + BW_GRID_PAGE_SIDE; x++) {
            for (uint32_t number = page->cells[bw_grid_cell(x, y)]; number != 0;) {
                const bw_grid_entry *entry = entry_at(query->grid, number);

                number = entry->next;
                if (!bw_boxes_meet(&entry->box, &query->box))
                    continue;

                /* Of the cells that both cover, only the first reports it. */
                const cell_range own = range_of(&entry->box, query->level);
                if (x == higher(own.left, range.left) && y == higher(own.near, range.near))
                    query->visit(query->user, entry->item);
            }
        }
    }
}

static void
visit_level(const search *query)
{
    const bw_grid *grid = query->grid;
    const cell_range pages = { query->range.left / BW_GRID_PAGE_SIDE,
                               query->range.right / BW_GRID_PAGE_SIDE,
                               query->range.near / BW_GRID_PAGE_SIDE,
                               query->range.far / BW_GRID_PAGE_SIDE };

    /* A vast box over a sparse level. */
    if (cell_count(pages) > grid->bucket_count) {
        for (uint32_t i = 0; i < grid->bucket_count; i++)
            visit_page(query, &grid->buckets[i]);
        return;
    }
    for (uint32_t y = pages.near; y <= pages.far; y++) {
        for (uint32_t x = pages.left; x <= pages.right; x++)
            visit_page(query, bw_grid_find(grid, bw_grid_key(query->level, x * BW_GRID_PAGE_SIDE,
                                                             y * BW_GRID_PAGE_SIDE)));
    }
}

void
bw_grid_visit(const bw_grid *grid, bw_box box, void (*visit)(void *user, uint32_t item), void *user)
{
    for (uint32_t level = 0; level < grid->level_count; level++) {
        const bw_box *bounds = &grid->levels[level].bounds;

        if (grid->levels[level].count == 0 || !bw_boxes_meet(bounds, &box))
            continue;

        const bw_box shared = {
            { bw_most(box.low.x, bounds->low.x), bw_most(box.low.y, bounds->low.y), 0 },
            { bw_least(box.high.x, bounds->high.x), bw_least(box.high.y, bounds->high.y), 0 },
        };
        visit_level(&(search){ grid, box, level, range_of(&shared, level), visit, user });
    }
}
