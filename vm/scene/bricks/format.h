/* The sections that hold entity types and bricks. docs/bytecode.md has their layout. */
#pragma once

#include "core/program/reader.h"
#include "scene/scene_private.h"

/* What follows in a surface's row. Without a texture it has that of the one before. */
enum {
    BW_SURFACE_HAS_TEXTURE = 1,
    BW_SURFACE_HAS_MAPPING = 2
};

/* A value's kind follows from the name of its type: any that is not built in is an enum. */
bw_value_kind bw_kind_named(const char *type, bool *is_list);

/* ---- Writing (write.c) ---- */

/* Once memory has run out, it stays `failed` and takes nothing more. */
typedef struct {
    const bw_allocator *allocator;
    uint8_t *data;
    uint32_t size, capacity;
    bool failed;
} bw_bytes;

void bw_write_bytes(bw_bytes *bytes, const void *data, size_t size);
void bw_write_number(bw_bytes *bytes, uint32_t number);
/* Four bytes, lowest first. */
void bw_write_word(bw_bytes *bytes, uint32_t word);
void bw_write_text(bw_bytes *bytes, const char *text);
void bw_bytes_release(bw_bytes *bytes);

/* Texts, numbered from 1 in the order of their first use. */
typedef struct {
    bw_bytes bytes;
    bw_indexes starts;
    bw_hash index;
} bw_texts;

/* 0 if it is not there. */
uint32_t bw_texts_find(const bw_texts *texts, const char *text);

typedef struct {
    bw_bytes bytes;
    uint32_t count;
} bw_rows;

/* Gathers one brick, and checks nothing. */
typedef struct {
    bw_texts ids, words; /* Words are the names of types, properties, events and inputs. */
    bw_rows uses, entities, settings, deletes, wires;
    uint32_t item_count, reference_count;
} bw_brick_writer;

void bw_writer_init(bw_brick_writer *writer, const bw_allocator *allocator);
void bw_writer_release(bw_brick_writer *writer);
bool bw_writer_failed(const bw_brick_writer *writer);
/* Gives the id its place now. Entities are gone through in the order of these places. */
void bw_writer_mention(bw_brick_writer *writer, const char *id);
void bw_writer_use(bw_brick_writer *writer, const char *brick);
/* All but `id` may be NULL. */
void bw_writer_entity(bw_brick_writer *writer, const char *id, const char *type, const char *name,
                      const char *parent, const bw_block *block);
/* Entities and trees are strings that end with a NUL, and a list has its `items`. */
void bw_writer_set(bw_brick_writer *writer, const char *id, const char *property, const char *type,
                   bw_value value);
void bw_writer_delete(bw_brick_writer *writer, const char *id);
void bw_writer_wire(bw_brick_writer *writer, bool cuts, const char *from, const char *event,
                    const char *to, const char *input);
/* Appends the brick's row of the section. */
void bw_writer_finish(const bw_brick_writer *writer, const char *name, bw_layer layer,
                      bw_bytes *section);
/* A default in the section of types, which refers to no entity. */
void bw_write_default(bw_bytes *bytes, const char *type, bw_value value);

/* ---- Reading (read.c) ---- */

typedef struct {
    bw_reader reader;
    bw_scene *scene;
    bw_arena *arena;
    const bw_pack *replaced; /* Its bricks are read although they are known. */
    bool out_of_memory;
} bw_scene_reader;

/* What a program brings that the scene does not have. */
typedef struct {
    uint32_t name; /* In the scene's types or bricks. */
    bw_type_body *type;
    bw_known_brick *brick;
} bw_arrival;

typedef struct {
    bw_arrival *items;
    uint32_t count;
} bw_arrivals;

void bw_read_block_row(bw_reader *reader, bw_block *block);
bw_arrivals bw_read_types(bw_scene_reader *in);
/* `main` gets the brick that the program was compiled from. */
bw_arrivals bw_read_bricks(bw_scene_reader *in, uint32_t *main);

/* ---- Taking a program in (add.c) ---- */

typedef struct {
    bw_arrivals types, bricks;
    bw_arena arena;
    bw_pack *pack;
    uint32_t main, known_records;
} bw_arrival_set;

/* `replaced` may be NULL. After success, the set must be entered or dropped. */
bw_result bw_read_arrivals(bw_scene *scene, const bw_program *program, const bw_pack *replaced,
                           bw_arrival_set *set);
void bw_enter_arrivals(bw_scene *scene, const bw_arrival_set *set, bw_program *program);
void bw_drop_arrivals(bw_scene *scene, bw_arrival_set *set);
void bw_enter_brick(bw_scene *scene, bw_known_brick *brick);
