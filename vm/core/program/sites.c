/* Reads a tree's sites, and proves that each argument fits its port. */
#include "core/program/verify.h"

void
bw_begin_sites(bw_loader *loader)
{
    bw_program *program = loader->program;
    bw_reader *reader = &loader->reader;
    const uint32_t arguments = bw_read_count(reader);

    bw_require(reader, program->site_count <= (size_t)(reader->end - reader->at), BW_TOO_SHORT);
    program->sites = bw_loader_take(loader, program->site_count, sizeof *program->sites);
    if (!(loader->arguments = bw_loader_take(loader, arguments, sizeof *loader->arguments)))
        return;
    loader->arguments_end = loader->arguments + arguments;
    loader->sites = *reader;
    reader->at = reader->end;
}

/* NULL if there is no such target. Calling only earlier trees rules out recursion. */
static BW_INLINE const bw_fields *
find_ports(const bw_program *program, uint32_t kind, uint32_t target, uint32_t tree)
{
    if (BW_LIKELY(kind == BW_SITE_HOST))
        return target < program->host_count ? &program->hosts[target].ports : NULL;
    if (kind == BW_SITE_EVENT)
        return target < program->event_count ? &program->events[target].fields : NULL;
    return kind < BW_SITE_KIND_COUNT && target < (kind == BW_SITE_TREE ? tree : program->tree_count)
               ? &program->trees[target].ports
               : NULL;
}

/* Gives it its place, and returns whether it fits. */
static BW_INLINE bool
place_argument(const bw_scope *scope, bw_site *site, const bw_field *port, bw_argument *argument)
{
    const bw_field *field;

    if (!bw_resolve_operand(scope, argument->operand, &field)) {
        argument->place = (bw_place){ .space = BW_SPACE_NONE };
        site->constant = false;
        return argument->operand == 0 &&
               (site->kind == BW_SITE_START ||
                (site->kind == BW_SITE_HOST && port->use == BW_FIELD_OUT));
    }
    argument->place = bw_place_of_field(field);
    site->constant &= !is_writable(field);
    if (!same_type(field, port))
        return false;
    /* The host reads its arguments anew at each call. */
    if (site->kind == BW_SITE_TREE)
        bw_watch_use(scope, field);
    if (port->use != BW_FIELD_IN && site->kind != BW_SITE_START)
        return is_writable(field) && argument->entry == BW_NONE;
    return is_direct(field) || (site->kind == BW_SITE_TREE && argument->entry == BW_NONE);
}

const char *
bw_load_sites(bw_loader *loader, const bw_scope *scope)
{
    const bw_program *program = loader->program;
    const uint32_t tree = (uint32_t)(scope->tree - program->trees);
    const uint8_t *at = loader->sites.at, *const end = loader->sites.end;
    bw_argument *argument = loader->arguments;
    bw_site *const last = &program->sites[scope->tree->site_end];

    for (bw_site *site = &program->sites[scope->tree->first_site]; site < last; site++) {
        const uint32_t node = bw_scan_number(&at), kind = *at++, target = bw_scan_number(&at);
        const bw_fields *ports = find_ports(program, kind, target, tree);

        if (BW_UNLIKELY(at > end))
            return BW_TOO_SHORT;
        if (BW_UNLIKELY(!ports || node >= scope->node_count))
            return BW_OUT_OF_RANGE;
        bw_prefetch_ahead(site);
        *site = (bw_site){ .kind = (bw_site_kind)kind,
                           .target = target,
                           .node = scope->root + node,
                           .arguments = argument,
                           .argument_count = ports->count,
                           .constant = true };
        for (const bw_field *port = ports->items, *stop = port + ports->count; port < stop;
             port++, argument++) {
            if (BW_UNLIKELY(argument == loader->arguments_end))
                return "arguments are missing";
            bw_prefetch_ahead(argument);
            argument->operand = bw_scan_number(&at);
            argument->entry = BW_NONE;
            if (kind == BW_SITE_TREE && !bw_scan_entry(program, &at, tree, &argument->entry))
                return "an entry belongs to another tree";
            if (BW_UNLIKELY(at > end))
                return BW_TOO_SHORT;
            if (BW_UNLIKELY(!place_argument(scope, site, port, argument)))
                return "an argument does not fit its port";
        }
    }
    loader->sites.at = at;
    loader->arguments = argument;
    return NULL;
}
