/* Reads the section of declared renames: rows of kind, scope, name and former name. A damaged
   row ends it, which costs only a value. */
#include "core/migrate/mapping.h"
#include "core/program/reader.h"

#include <brickwork/module.h>

const char *
bw_next_former_name(const bw_program *program, bw_rename_kind kind, const char *scope,
                    const char *name, const uint8_t **at)
{
    size_t size;
    const uint8_t *section = bw_program_section(program, BW_RENAMES_SECTION, &size);

    if (!section)
        return NULL;
    for (bw_reader reader = { *at ? *at : section, section + size, NULL };
         reader.at < reader.end;) {
        const uint32_t its_kind = bw_read_number(&reader);
        const char *its_scope = bw_read_text(&reader);
        const char *its_name = bw_read_text(&reader);
        const char *former = bw_read_text(&reader);

        *at = reader.at;
        if (!reader.problem && its_kind == kind && strcmp(its_scope, scope) == 0 &&
            strcmp(its_name, name) == 0)
            return former;
    }
    return NULL;
}

bool
bw_goes_by(const bw_program *program, bw_rename_kind kind, const char *scope, const char *name,
           const char *old)
{
    const uint8_t *at = NULL;
    const char *each = name;

    while (each && strcmp(each, old) != 0)
        each = bw_next_former_name(program, kind, scope, name, &at);
    return each != NULL;
}

uint32_t
bw_find_heir_value(const bw_program *program, const bw_type *type, const char *old)
{
    for (int renamed = 0; renamed <= 1; renamed++) {
        for (uint32_t i = 0; i < type->value_count; i++) {
            if (renamed ? bw_goes_by(program, BW_RENAME_VALUE, type->name, type->values[i], old)
                        : strcmp(type->values[i], old) == 0)
                return i;
        }
    }
    return BW_NONE;
}
