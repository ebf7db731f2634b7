/* The stages of loading. Each may assume that the ones before it found no problem. */
#pragma once

#include "core/program/reader.h"

typedef struct {
    bw_program *program; /* Not to be changed for traced code: other threads may have it by then. */
    bw_arena *arena;
    bw_reader reader;
    bool out_of_memory;
    uint32_t test_count;
    uint64_t spelled; /* Bytes of names that get a copy for each use. */

    /* What is left of the sections that are read tree by tree, and of the room for their lists. */
    bw_reader nodes, sites;
    bw_argument *arguments, *arguments_end;
    uint32_t *children, *slot_nodes;
    uint32_t *splitting; /* Room to note a tree's forks and calls. */
    uint32_t watch_count;
    bw_watch *watches;
} bw_loader;

#define BW_OUT_OF_RANGE "an index is out of range"
#define BW_TOO_SHORT "a section ends too early"
#define BW_LEFT_OVER "a section has bytes left over"

/* `problem` may be NULL. Returns whether all is still well. */
static inline bool
bw_loader_note(bw_loader *loader, const char *problem)
{
    return bw_require(&loader->reader, !problem, problem);
}

/* NULL once there is a problem. */
void *bw_loader_allocate(bw_loader *loader, size_t count, size_t size);
/* The same but not zeroed, for the large tables that are written from end to end. */
void *bw_loader_take(bw_loader *loader, size_t count, size_t size);

/* Padding follows a program's copy of its file, so the rows of large tables can be read without a
   check for each byte: one at the end of the row will do. No row is longer than the padding, and
   its byte is no opcode. */
#define BW_PADDING 80
#define BW_PADDING_BYTE 0xFF

static BW_INLINE uint32_t
bw_scan_number(const uint8_t **from)
{
    const uint8_t *at = *from;
    uint32_t number = *at++;

    if (number >= 0x80) {
        number += ((uint32_t)*at << 7) - 0x80;
        if (*at++ >= 0x80) {
            number += ((uint32_t)*at << 14) - (0x80 << 7);
            if (BW_UNLIKELY(*at++ >= 0x80)) {
                number += ((uint32_t)*at << 21) - (0x80 << 14);
                if (*at++ >= 0x80)
                    number += ((uint32_t)*at++ << 28) - (0x80 << 21);
            }
        }
    }
    *from = at;
    return number;
}

static BW_INLINE bool
bw_is_string(const bw_program *program, uint32_t offset)
{
    return BW_LIKELY(offset < program->ascii_size) ||
           (offset < program->strings_size && (program->strings[offset] & 0xC0) != 0x80);
}

static BW_INLINE bool
bw_scan_entry(const bw_program *program, const uint8_t **at, uint32_t tree, uint32_t *entry)
{
    *entry = bw_scan_number(at) - 1;
    return *entry == BW_NONE ||
           (*entry < program->entry_count && program->entry_trees[*entry] == tree);
}

/* tables.c: one for each section, in the file's order. */
void bw_load_strings(bw_loader *loader);
void bw_load_types(bw_loader *loader);
void bw_load_registers(bw_loader *loader);
void bw_load_declarations(bw_loader *loader);
void bw_load_trees(bw_loader *loader);

/* nodes.c and sites.c. These two only make room: the rows are read with the fast code, one tree at
   a time, so that each table is still in the cache when the next needs it. */
void bw_begin_nodes(bw_loader *loader);
void bw_begin_sites(bw_loader *loader);

/* Each of these returns what is wrong, or NULL. Sites come first. */
typedef struct bw_scope bw_scope;
const char *bw_load_sites(bw_loader *loader, const bw_scope *scope);
const char *bw_load_nodes(bw_loader *loader, bw_tree *tree);

/* layout.c */
#define BW_MAX_FRAME_WORDS (BW_MAX_FRAME_BYTES / sizeof(bw_word))
void bw_lay_out_program(bw_loader *loader);
/* A frame has the tree's slots, then what its nodes take, then its ports. */
void bw_lay_out_slots(bw_loader *loader, bw_tree *tree);
void bw_lay_out_ports(bw_loader *loader, bw_tree *tree);

static inline bool
bw_is_watched(const bw_field *field)
{
    return field->use == BW_FIELD_AGENT || field->use == BW_FIELD_VARIABLE;
}

/* watch.c: notes that code tests a variable against a constant. */
void bw_watch_test(bw_loader *loader, bw_watch *watch, bw_instruction *test);

/* confine.c: completes what the code has said of each tree's `reaches_out`. */
void bw_confine_trees(bw_loader *loader);

/* An input may be a caller's shared variable. `field` may be NULL. */
static inline bool
bw_may_be_shared(const bw_field *field)
{
    return field && (field->space == BW_SPACE_SHARED ||
                     (field->space == BW_SPACE_PORT && field->use == BW_FIELD_IN));
}

/* code.c */
void bw_load_code(bw_loader *loader, bw_code *code);

/* unpack.c: writes exactly `size` bytes, from all that is left to read. */
void bw_unpack(bw_reader *reader, uint8_t *bytes, size_t size);
