/* Matches a program's declarations with the world's, by name and type. What is new goes at the
   end of the tables, so that link.c can take it back.

   Where a declaration differs from one that no other program has, one of the two loses its name:
   the old one, or that of a shadow. It stays in its table under a number, for the code that has it.
 */
#include "core/run/queue.h"
#include "core/values/value.h"

typedef struct bw_superseded {
    struct bw_superseded *next;
    bw_symbol *old, *successor; /* The second only if it has taken the index of the first. */
    bw_type *grown;             /* Or else an enum, which had that many values. */
    uint32_t value_count;
} bw_superseded;

typedef struct {
    bw_world *world;
    bw_link_draft *draft;
    bw_link *link;
    const bw_link *replaced;
} linker;

static void *
intern(bw_world *world, bw_table table, bw_key key, size_t size)
{
    return bw_symbols_intern(&world->tables[table], &world->def.allocator, key, size);
}

static bw_result
disagree(bw_world *world, const char *what, const char *name)
{
    return bw_fail(&world->error, BW_ERROR_TYPE,
                   "The %s \"%s\" is declared differently in a program that is already linked",
                   what, name);
}

static bool
declares(const bw_link *link, bw_table table, const bw_symbol *symbol)
{
    const bw_program *program = link->program;
    const uint32_t count = table == BW_TYPES    ? program->type_count
                           : table == BW_EVENTS ? program->event_count
                                                : program->variables.count;

    for (uint32_t i = 0; i < count; i++) {
        if (table == BW_TYPES    ? link->types[i] == &((const bw_world_type *)symbol)->type
            : table == BW_EVENTS ? link->events[i] == (const bw_world_event *)symbol
                                 : link->globals[i] == (const bw_global *)symbol)
            return true;
    }
    return false;
}

/* Whether a program that is to stay declares it. */
static bool
is_taken(const linker *self, bw_table table, const bw_symbol *symbol)
{
    bool taken = declares(self->link, table, symbol);

    for (const bw_link *link = self->world->links; link; link = link->next)
        taken |= link != self->replaced && declares(link, table, symbol);
    return taken;
}

/* No other symbol has had this number, as the tables only grow. */
static bw_key
nameless_key(const linker *self, bw_table table, const char *name)
{
    return (bw_key){ name, "", self->world->tables[table].count + 1 };
}

/* Gives a blank symbol for a declaration that disagrees with `*known`, or refuses it. */
static bw_result
supersede(const linker *self, bw_table table, const char *what, size_t size, bw_symbol **known)
{
    bw_world *world = self->world;
    bw_symbol *old = *known;
    bw_key key = nameless_key(self, table, old->key.name);

    if (!self->link->shadow) {
        if (is_taken(self, table, old))
            return disagree(world, what, old->key.name);

        bw_superseded *record = bw_arena_allocate(&self->draft->arena, 1, sizeof *record);
        if (!record)
            return bw_world_out_of_memory(world);
        *record = (bw_superseded){ .next = self->draft->superseded, .old = old };
        self->draft->superseded = record;
        old->key.number = key.number;
        key.number = 0;
    }

    bw_symbol *successor = intern(world, table, key, size);
    if (!successor)
        return bw_world_out_of_memory(world);
    *known = successor;
    return BW_OK;
}

void
bw_restore_superseded(bw_world *world, const bw_link_draft *draft)
{
    for (const bw_superseded *record = draft->superseded; record; record = record->next) {
        if (record->grown)
            record->grown->value_count = record->value_count;
        else
            record->old->key.number = 0;
        if (record->successor)
            bw_exchange_events(world, record->old, record->successor);
    }
}

/* Spaces count only between two words. */
bool
bw_signatures_match(const char *one, const char *other)
{
    for (bool in_word = false;; in_word = !strchr(",[]", *one), one++, other++) {
        const size_t gap = strspn(one, " \t\n"), other_gap = strspn(other, " \t\n");

        one += gap;
        other += other_gap;
        if (*one != *other || !*one)
            return *one == *other;
        if (in_word && !strchr(",[]", *one) && (gap > 0) != (other_gap > 0))
            return false;
    }
}

/* Whether the values of one are the first of the other. */
static bool
begin_alike(const bw_type *one, const bw_type *other)
{
    for (uint32_t i = 0; i < one->value_count && i < other->value_count; i++) {
        if (strcmp(one->values[i], other->values[i]) != 0)
            return false;
    }
    return true;
}

static uint32_t
count_own_values(const bw_link *link, const bw_world_type *known)
{
    for (uint32_t i = 0; link && i < link->program->type_count; i++) {
        if (link->types[i] == &known->type)
            return link->program->types[i].value_count;
    }
    return 0;
}

/* Programs share an enum to which some have appended values: to the others such a value equals none
   that they know. A patch cannot take one away again, since nothing would reset it. */
static bool
can_share(const linker *self, const bw_world_type *known, const bw_type *type)
{
    if (!begin_alike(&known->type, type))
        return false;
    if (type->value_count == known->type.value_count)
        return true;
    if (self->link->shadow)
        return type->value_count < known->type.value_count;
    /* Content that was built against an earlier game may use a value that has been taken away. */
    if (self->draft->behind && type->value_count > known->type.value_count)
        return false;
    return is_taken(self, BW_TYPES, &known->symbol) &&
           type->value_count >= count_own_values(self->replaced, known);
}

static bw_result
take_values(const linker *self, bw_world_type *known, const bw_type *type)
{
    bw_arena *arena = &known->symbol.arena;
    const char **values = bw_arena_allocate(arena, type->value_count, sizeof *values);
    bw_superseded *record = bw_arena_allocate(&self->draft->arena, 1, sizeof *record);

    if (!values || !record)
        return bw_world_out_of_memory(self->world);
    for (uint32_t i = 0; i < type->value_count; i++) {
        if (!(values[i] = bw_arena_copy(arena, type->values[i])))
            return bw_world_out_of_memory(self->world);
    }
    *record = (bw_superseded){ .next = self->draft->superseded,
                               .grown = &known->type,
                               .value_count = known->type.value_count };
    self->draft->superseded = record;
    known->type.values = values;
    known->type.value_count = type->value_count;
    return BW_OK;
}

static bw_result
link_type(const linker *self, uint32_t index)
{
    bw_world *world = self->world;
    bw_link *link = self->link;
    const bw_type *type = &link->program->types[index];
    const bw_type *element =
        type->element ? link->types[type->element - link->program->types] : NULL;
    bw_symbol *symbol = intern(world, BW_TYPES, bw_named(type->name), sizeof(bw_world_type));
    bw_world_type *known = (bw_world_type *)symbol;

    if (!known)
        return bw_world_out_of_memory(world);
    if (known->type.name && (known->type.kind != type->kind || known->type.element != element ||
                             !can_share(self, known, type))) {
        const bw_result result = supersede(self, BW_TYPES, "type", sizeof *known, &symbol);

        if (result != BW_OK)
            return result;
        known = (bw_world_type *)symbol;
    }
    link->types[index] = &known->type;
    if (!known->type.name) {
        known->type = *type;
        known->type.name = known->symbol.key.name;
        known->type.element = element;
        known->type.value_count = 0;
    }
    return type->value_count > known->type.value_count ? take_values(self, known, type) : BW_OK;
}

static bw_status
fail_unbound(bw_call *call, void *user)
{
    (void)call;
    (void)user;
    return BW_FAILURE;
}

static bw_result
link_host(const linker *self, uint32_t index)
{
    bw_world *world = self->world;
    const bw_host_info *info = &self->link->program->hosts[index].info;
    const uint32_t known_count = world->tables[BW_HOSTS].count;
    bw_world_host *host = intern(world, BW_HOSTS, bw_named(info->name), sizeof *host);

    if (!host)
        return bw_world_out_of_memory(world);

    const bw_host_info *other =
        host->symbol.index <= known_count ? bw_host_declaration(world, host, self->replaced) : NULL;
    const bool fits = !host->expected || bw_signatures_match(host->expected, info->signature);
    const bool agrees =
        !other || (other->kind == info->kind && strcmp(other->signature, info->signature) == 0);

    /* The game no longer has this node as the save knew it, so it is told nothing of it. */
    if (self->link->shadow && (!fits || !agrees || !host->binding.tick)) {
        if (!(host =
                  intern(world, BW_HOSTS, nameless_key(self, BW_HOSTS, info->name), sizeof *host)))
            return bw_world_out_of_memory(world);
        host->binding.tick = fail_unbound;
    } else if (!fits) {
        return bw_fail(&world->error, BW_ERROR_TYPE,
                       "\"%s\" is bound with the ports (%s), but the program declares (%s)",
                       info->name, host->expected, info->signature);
    } else if (!agrees) {
        return disagree(world, "host node", info->name);
    }
    self->link->hosts[index] = host;
    return BW_OK;
}

static bool
describe_event(bw_world_event *known, const bw_link *link, const bw_event *event)
{
    bw_arena *arena = &known->symbol.arena;

    known->signature = bw_arena_copy(arena, event->signature);
    known->types = bw_arena_allocate(arena, event->fields.count, sizeof(const bw_type *));
    known->names = bw_arena_allocate(arena, event->fields.count, sizeof(const char *));
    if (!known->signature || !known->types || !known->names)
        return false;
    known->field_count = event->fields.count;
    known->words = event->words;
    known->simple = true;
    for (uint32_t i = 0; i < known->field_count; i++) {
        known->types[i] = link->types[event->fields.items[i].type];
        known->simple &= bw_kind_is_simple(known->types[i]->kind);
        if (!(known->names[i] = bw_arena_copy(arena, event->fields.items[i].name)))
            return false;
    }
    return true;
}

static bool
same_fields(const bw_world_event *known, const bw_link *link, const bw_event *event)
{
    bool same = known->field_count == event->fields.count &&
                strcmp(known->signature, event->signature) == 0;

    for (uint32_t i = 0; same && i < known->field_count; i++)
        same = known->types[i] == link->types[event->fields.items[i].type];
    return same;
}

static bw_result
link_event(const linker *self, uint32_t index)
{
    bw_world *world = self->world;
    const bw_event *event = &self->link->program->events[index];
    bw_symbol *symbol = intern(world, BW_EVENTS, bw_named(event->name), sizeof(bw_world_event));
    const bw_world_event *old = (bw_world_event *)symbol;

    if (!symbol)
        return bw_world_out_of_memory(world);
    if (old->signature && !same_fields(old, self->link, event)) {
        const bw_result result = supersede(self, BW_EVENTS, "event", sizeof *old, &symbol);

        if (result != BW_OK)
            return result;
        /* The host's id stays good where only an enum has changed. */
        if (!self->link->shadow && strcmp(old->signature, event->signature) == 0) {
            self->draft->superseded->successor = symbol;
            bw_exchange_events(world, self->draft->superseded->old, symbol);
        }
    }

    bw_world_event *known = self->link->events[index] = (bw_world_event *)symbol;
    return known->signature || describe_event(known, self->link, event)
               ? BW_OK
               : bw_world_out_of_memory(world);
}

static bw_result
link_global(const linker *self, uint32_t index)
{
    bw_world *world = self->world;
    const bw_field *field = &self->link->program->variables.items[index];
    const bw_type *type = self->link->types[field->type];
    bw_symbol *symbol = intern(world, BW_GLOBALS, bw_named(field->name), sizeof(bw_global));
    const bw_global *old = (bw_global *)symbol;

    if (!symbol)
        return bw_world_out_of_memory(world);
    if (old->type && (old->type != type || old->scope != field->use)) {
        const bw_result result = supersede(self, BW_GLOBALS, "variable", sizeof *old, &symbol);

        if (result != BW_OK)
            return result;
    }

    bw_global *global = self->link->globals[index] = (bw_global *)symbol;
    global->type = type;
    global->scope = field->use;
    return bw_global_reserve(world, global, world->tables[BW_GROUPS].count, world->slot_room)
               ? BW_OK
               : bw_world_out_of_memory(world);
}

static bool
publish_variables(bw_world *world, const bw_link *link, const bw_fields *fields, bool slots)
{
    for (uint32_t i = 0; i < fields->count; i++) {
        const bw_field *field = &fields->items[i];
        const bw_type *type = link->types[field->type];

        if (slots && field->use != BW_FIELD_VARIABLE)
            continue;

        bw_world_variable *variable =
            intern(world, BW_VARIABLES, (bw_key){ field->name, type->name, 0 }, sizeof *variable);
        if (!variable)
            return false;
        variable->type = variable->type ? variable->type : type;
    }
    return true;
}

bw_result
bw_link_declarations(bw_world *world, bw_link_draft *draft, bw_link *link, const bw_link *replaced)
{
    const linker self = { world, draft, link, replaced };
    const bw_program *program = link->program;
    bw_result result = BW_OK;

    for (uint32_t i = 0; result == BW_OK && i < program->type_count; i++)
        result = link_type(&self, i);
    for (uint32_t i = 0; result == BW_OK && i < program->host_count; i++)
        result = link_host(&self, i);
    for (uint32_t i = 0; result == BW_OK && i < program->event_count; i++)
        result = link_event(&self, i);
    for (uint32_t i = 0; result == BW_OK && i < program->variables.count; i++)
        result = link_global(&self, i);
    for (uint32_t i = 0; result == BW_OK && i < program->tree_count; i++) {
        link->trees[i] =
            intern(world, BW_TREES, bw_named(program->trees[i].info.name), sizeof(bw_world_tree));
        if (!link->trees[i])
            result = bw_world_out_of_memory(world);
    }
    if (result == BW_OK && !(publish_variables(world, link, &program->variables, false) &&
                             publish_variables(world, link, &program->ports, false) &&
                             publish_variables(world, link, &program->slots, true)))
        result = bw_world_out_of_memory(world);
    for (uint32_t i = 0; result == BW_OK && i < program->variables.count; i++) {
        const bw_field *field = &program->variables.items[i];
        link->variable_ids[i] =
            bw_world_find_variable(world, field->name, link->types[field->type]->name).index;
    }
    return result;
}
