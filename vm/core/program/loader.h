/* The stages of loading. Each may assume that the ones before it found no problem. */
#pragma once

#include "core/program/reader.h"

typedef struct {
    bw_program *program; /* Not to be changed for traced code: other threads may have it by then. */
    bw_arena *arena;
    bw_reader reader;
    bool out_of_memory;
    uint32_t test_count;
} bw_loader;

/* NULL once there is a problem. */
void *bw_loader_allocate(bw_loader *loader, size_t count, size_t size);

/* tables.c: one for each section, in the file's order. */
void bw_load_strings(bw_loader *loader);
void bw_load_types(bw_loader *loader);
void bw_load_registers(bw_loader *loader);
void bw_load_declarations(bw_loader *loader);
void bw_load_trees(bw_loader *loader);
void bw_load_nodes(bw_loader *loader);
void bw_load_sites(bw_loader *loader);

/* layout.c */
void bw_lay_out(bw_loader *loader);

/* verify.c */
/* Its space is BW_SPACE_NONE, with no field, if the operand is none or not valid. */
bw_place bw_resolve_operand(bw_loader *loader, const bw_tree *tree, uint32_t operand);
void bw_verify_sites(bw_loader *loader);
/* Instructions `first` to `end` are the tree's. Fills in the places of value operands. */
bool bw_verify_instruction(bw_loader *loader, const bw_tree *tree, const bw_plain *plain,
                           uint32_t at, uint32_t first, uint32_t end, bw_place *places);

/* watch.c: notes each place that a tree's code tests against a constant, or uses otherwise. */
void bw_watch_begin(bw_loader *loader);
void bw_watch_test(bw_loader *loader, const bw_tree *tree, bw_place place, bw_instruction *test);
void bw_watch_use(const bw_tree *tree, bw_place place);

/* confine.c: judges each verified instruction, and at the end all the rest. */
bool bw_instruction_reaches_out(const bw_plain *plain, const bw_place *places);
void bw_confine_trees(bw_loader *loader);

/* translate.c */
void bw_load_code(bw_loader *loader, bw_code *code);
