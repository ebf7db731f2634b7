/* Gives every field its offset. The file holds none, so layout is free to change. What nodes take
   of a frame is laid out as they are read, in nodes.c. */
#include "core/program/loader.h"

#define MAX_REGISTER_WORDS (1U << 28)

static const char too_large[] = "a frame is too large";

/* One after the other from word `used` on. `space` is where code finds them, if that is direct. */
static BW_INLINE void
place_fields(bw_loader *loader, const bw_fields *fields, bw_place_space space, uint32_t *used)
{
    const size_t limit = space == BW_SPACE_REGISTER ? MAX_REGISTER_WORDS : BW_MAX_FRAME_WORDS;
    const bw_type *types = loader->program->types;
    bw_field *const first = fields->items;
    uint64_t words = *used;

    for (bw_field *field = first, *end = first + fields->count; field < end; field++) {
        bw_prefetch_ahead(field);
        if (space == BW_SPACE_AGENT && field->use != BW_FIELD_AGENT) {
            field->space = BW_SPACE_SHARED;
            field->packed = (uint32_t)(field - first) << 2;
            continue;
        }
        field->offset = (uint32_t)words;
        if (space < BW_DIRECT_SPACES) {
            field->space = (uint8_t)space;
            field->packed = (uint32_t)words << 2 | space;
        }
        if (space != BW_SPACE_REGISTER && bw_is_watched(field))
            field->watch = loader->watches++;
        words += types[field->type].words;
    }
    if (bw_require(&loader->reader, words <= limit, too_large))
        *used = (uint32_t)words;
}

void
bw_lay_out_slots(bw_loader *loader, bw_tree *tree)
{
    tree->frame_words = tree->called ? 1 : 0;
    place_fields(loader, &tree->slots, BW_SPACE_FRAME, &tree->frame_words);
    for (uint32_t i = 0; i < tree->ports.count; i++) {
        tree->ports.items[i].space = BW_SPACE_PORT;
        tree->ports.items[i].packed = (tree->first_port + i) << 2;
    }
}

void
bw_lay_out_ports(bw_loader *loader, bw_tree *tree)
{
    tree->root_words = tree->frame_words;
    place_fields(loader, &tree->ports, BW_SPACE_PORT, &tree->root_words);
    tree->info.frame_size = tree->root_words * (uint32_t)sizeof(bw_word);
}

static void
place_event(bw_loader *loader, bw_event *event)
{
    const bw_fields *registers = &loader->program->registers;

    place_fields(loader, &event->fields, BW_SPACE_NONE, &event->words);
    for (uint32_t i = 0, at = event->first_register; i < event->fields.count; i++, at++) {
        if (!bw_require(&loader->reader,
                        at < registers->count && !registers->items[at].constant &&
                            registers->items[at].type == event->fields.items[i].type,
                        "an event's registers do not fit its fields"))
            return;
        event->offset = registers->items[event->first_register].offset;
    }
}

void
bw_lay_out_program(bw_loader *loader)
{
    bw_program *program = loader->program;

    if (!(loader->watches = bw_loader_allocate(loader, loader->watch_count, sizeof(bw_watch))))
        return;
    place_fields(loader, &program->registers, BW_SPACE_REGISTER, &program->register_words);
    place_fields(loader, &program->variables, BW_SPACE_AGENT, &program->agent_words);
    if (program->random_offset != BW_NONE) {
        program->random_offset = program->agent_words;
        program->agent_words += 2;
        bw_require(&loader->reader, program->agent_words <= BW_MAX_FRAME_WORDS, too_large);
    }
    for (uint32_t i = 0; i < program->event_count; i++)
        place_event(loader, &program->events[i]);
}
