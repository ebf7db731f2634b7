/* What the names of a recording stand for in an edited program. */
#include "debug/replay/state.h"

uint32_t
bw_count_edited_trees(const bw_program *program, const uint8_t *held, const bw_program *edited)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < edited->tree_count; i++) {
        const char *name = edited->trees[i].info.name;

        for (const uint8_t *at = NULL; name;
             name =
                 bw_next_former_name(edited, BW_RENAME_TREE, "", edited->trees[i].info.name, &at)) {
            for (uint32_t k = 0; k < program->tree_count; k++)
                count += held[k] && strcmp(name, program->trees[k].info.name) == 0;
        }
    }
    return count;
}

static const char *
rename_tree(const bw_mapping *mapping, const char *name)
{
    for (uint32_t i = 0; i < mapping->from->tree_count; i++) {
        if (mapping->trees[i] != BW_NONE && strcmp(mapping->from->trees[i].info.name, name) == 0)
            return mapping->to->trees[mapping->trees[i]].info.name;
    }
    return name;
}

/* The heir of a variable or port of that name and, unless it is NULL, that type; or `backward`, its
   origin. Where several trees have one, any that keeps its name comes first. */
static const bw_field *
find_partner(const bw_mapping *mapping, const char *name, const char *type, bool backward)
{
    const bw_program *from = mapping->from, *to = mapping->to;
    const bw_fields *olds[] = { &from->variables, &from->ports, &from->slots };
    const bw_fields *heirs[] = { &to->variables, &to->ports, &to->slots };
    const uint32_t *sources[] = { mapping->variables, mapping->ports, mapping->slots };
    const bw_field *found = NULL;

    for (int table = 0; table < 3; table++) {
        for (uint32_t i = 0; i < heirs[table]->count; i++) {
            const bw_field *heir = &heirs[table]->items[i];

            if (sources[table][i] == BW_NONE || heir->use == BW_FIELD_HIDDEN ||
                heir->use == BW_FIELD_STATE)
                continue;

            const bw_field *old = &olds[table]->items[sources[table][i]];
            if (strcmp((backward ? heir : old)->name, name) == 0 &&
                (!type || strcmp(from->types[old->type].name, type) == 0) &&
                (!found || strcmp(old->name, heir->name) == 0))
                found = backward ? old : heir;
        }
    }
    return found;
}

const char *
bw_replay_rename(const bw_replay *replay, const char *variable, bool backward)
{
    const bw_field *partner =
        replay->edited ? find_partner(&replay->mapping, variable, NULL, backward) : NULL;

    return partner ? partner->name : variable;
}

uint32_t
bw_replay_find_symbol(const bw_replay *replay, bw_table table, const char *name, const char *detail)
{
    const bw_mapping *mapping = &replay->mapping;
    const bw_field *heir =
        replay->edited && table == BW_VARIABLES ? find_partner(mapping, name, detail, false) : NULL;
    bw_key key = { name, detail, 0 };

    if (heir)
        key = (bw_key){ heir->name, mapping->to->types[heir->type].name, 0 };
    else if (replay->edited && table == BW_TREES)
        key.name = rename_tree(mapping, name);

    const bw_symbol *symbol = bw_symbols_find(&replay->world->tables[table], key);
    return symbol ? symbol->index : 0;
}

uint32_t
bw_replay_find_value(const bw_replay *replay, const bw_type *type, const char *name)
{
    for (uint32_t i = 0; i < type->value_count; i++) {
        if (strcmp(type->values[i], name) == 0)
            return i;
    }
    return replay->edited ? bw_find_heir_value(replay->mapping.to, type, name) : BW_NONE;
}

uint32_t
bw_replay_find_field(const bw_replay *replay, const bw_world_event *event, uint32_t recorded)
{
    const bw_program *from = replay->mapping.from;
    const char *name = event->symbol.key.name;

    for (uint32_t i = 0; replay->edited && i < from->event_count; i++) {
        const bw_fields *fields = &from->events[i].fields;

        if (strcmp(from->events[i].name, name) != 0)
            continue;
        for (uint32_t k = 0; recorded < fields->count && k < event->field_count; k++) {
            if (bw_goes_by(replay->mapping.to, BW_RENAME_MEMBER, name, event->names[k],
                           fields->items[recorded].name))
                return k;
        }
        return BW_NONE;
    }
    return recorded < event->field_count ? recorded : BW_NONE;
}
