/* What the parts of the scene share.

   There is one record for each id that any brick mentions. All that a brick says of an entity is
   linked to its record for good when the brick is added, and counts while the brick has a rank.
   Values are not stored composed: a read takes the setting of the highest rank. Switching a brick
   therefore changes ranks, and visits only the entities that the brick mentions. */
#pragma once

#include "core/hash.h"
#include "core/world/symbols.h"
#include "scene/transform.h"

#include <brickwork/brick.h>
#include <brickwork/module.h>

typedef struct bw_scene_space_state bw_scene_space_state;
typedef struct bw_known_brick bw_known_brick;
typedef struct bw_pack bw_pack;

/* ---- Names ---- */

/* The keys that every scene starts with. */
enum {
    BW_KEY_POSITION = 1,
    BW_KEY_ROTATION,
    BW_KEY_SCALE,
    BW_KEY_TREE,
    BW_KEY_GROUP
};

/* A property's name and type. */
typedef struct {
    bw_symbol symbol;
    bool is_list;
    bw_value_kind kind;      /* Of the value, or of a list's items. */
    bw_variable_id variable; /* An agent's own of that name and type, if a program has one. */
} bw_scene_key;

/* The name of an event or an input. */
typedef struct {
    bw_symbol symbol;
    bw_event_id event; /* What trees get for it, if a program has one that fits. */
} bw_signal;

typedef struct {
    const bw_scene_key *key;
    bw_value initial; /* As in a brick's setting. */
    /* A variable of the same name holds it. Otherwise that only gets a copy, as a module would not
       hear of a write to it. */
    bool mirrored;
    const char **values; /* Of an enum. */
    uint32_t value_count;
} bw_type_property;

typedef struct {
    uint32_t base;
    bw_type_property *properties;
    uint32_t *events, *inputs; /* Signals. */
    uint32_t property_count, event_count, input_count;
} bw_type_body;

typedef struct {
    bw_symbol symbol;
    const bw_type_body *body; /* NULL until a program brings the type. */
    const bw_pack *pack;
} bw_scene_type;

/* ---- What bricks say ---- */

/* In a brick's value, an entity is a record in `integer`, and a tree is its name. What is written
   at run time has no brick, and holds ids. */
typedef struct bw_setting {
    struct bw_setting *next;
    const bw_known_brick *brick;
    uint32_t record, key;
    bw_value value;
} bw_setting;

/* A setting that refers to a record. */
typedef struct bw_referrer {
    struct bw_referrer *next;
    const bw_setting *setting;
    uint32_t target;
} bw_referrer;

typedef struct bw_definition {
    struct bw_definition *next; /* Bricks that are never on together may define one id. */
    const bw_known_brick *brick;
    const char *name;
    const uint8_t *block; /* As the file has it, or NULL. */
    uint32_t record, type, parent;
} bw_definition;

/* A <connect> or a <disconnect>. */
typedef struct bw_wiring {
    struct bw_wiring *next; /* Of the same wire. */
    const bw_known_brick *brick;
    uint32_t from, event, to, input;
    bool cuts;
} bw_wiring;

typedef struct {
    bw_wiring *wirings;
    uint32_t next; /* The wires from one record form a ring. */
} bw_wire;

struct bw_known_brick {
    const char *name;
    bw_layer layer;
    /* Its place in the load order, from 1, or 0 while it is off. While a switch is under way, the
       other holds the rank to come, and then the one before. */
    uint32_t rank, other_rank;
    bool open;     /* The search for the order is inside it. */
    bool changing; /* The switch under way adds, drops or moves it. */
    const char **uses;
    bw_definition *definitions;
    bw_setting *settings;
    bw_referrer *referrers;
    uint32_t *deletes;
    bw_wiring *wirings;
    const uint8_t *end;
    uint32_t use_count, definition_count, setting_count, referrer_count, delete_count, wiring_count;
};

typedef struct {
    bw_symbol symbol;
    bw_known_brick *brick; /* NULL until a program brings it. */
    const bw_pack *pack;
} bw_brick_name;

/* An added program, and all that was read from it. */
struct bw_pack {
    bw_pack *next;
    bw_program *program;
    bw_arena arena;
    bw_pack *successor; /* Once it has been replaced. */
};

/* ---- Entities ---- */

enum {
    BW_RECORD_DEFINED = 1 << 0,   /* By a brick that is on, or by a spawn. */
    BW_RECORD_WANTED = 1 << 1,    /* Defined, not deleted or destroyed, and its parent is wanted. */
    BW_RECORD_ALIVE = 1 << 2,     /* The same as wanted, except during a switch. */
    BW_RECORD_DESTROYED = 1 << 3, /* By the game. */
    BW_RECORD_ATTACHED = 1 << 4,  /* The game has chosen its parent. */
    BW_RECORD_TOUCHED = 1 << 5,   /* The switch under way has listed it. */
    BW_RECORD_NEW = 1 << 6,       /* Observers are yet to hear of it. */
    /* The game has written this part of its transform. In the order of the keys. */
    BW_RECORD_POSITIONED = 1 << 7,
    BW_RECORD_ROTATED = 1 << 8,
    BW_RECORD_SCALED = 1 << 9,
    BW_RECORD_OWED = 1 << 10 /* A switch had no memory to hand its agent the values. */
};

/* Records are named by their index, from 1, since a callback may move them all. */
typedef struct {
    const char *id;                  /* NULL for one that was spawned without. */
    const bw_definition *definition; /* The one in force. NULL for one that was spawned. */
    bw_definition *definitions;
    bw_setting *settings;
    bw_referrer *referrers;
    uint32_t flags, type, deletes, last_wire;
    /* Children stand in the order of their records. The first one's `previous` is the last. */
    uint32_t parent, first_child, next, previous;
    bw_entity_id entity;
    bw_tree_id tree; /* The one that the scene has started. */
    bw_transform local, placed;
} bw_record;

typedef struct {
    uint32_t *items;
    uint32_t count, capacity;
} bw_indexes;

#define BW_RELEASE (BW_VERSION_MAJOR * 1000000 + BW_VERSION_MINOR * 1000 + BW_VERSION_PATCH)

struct bw_scene {
    /* First in every release. Navigation reads these structs, and may come from another one. */
    uint32_t release;
    bw_world *world;
    bw_allocator allocator;
    bw_error error;
    char made_up_name[96];
    bw_arena arena;
    bw_symbols keys, signals, types, bricks;
    bw_type_body folder;
    bw_type_property own[BW_KEY_GROUP];

    bw_pack *packs; /* The latest first. */
    uint32_t main_brick;
    bw_indexes roots, order; /* Bricks: those that are switched on, and all that are loaded. */

    bw_record *records;
    uint32_t record_count, record_capacity, free_record;
    uint32_t last_adopted; /* Only a hint of where the next child goes. */
    bw_hash ids;
    uint32_t *by_slot;
    uint32_t slot_capacity;
    bw_wire *wires;
    uint32_t wire_count, wire_capacity;
    bw_hash wire_index;

    bw_scene_observer *observers;
    uint32_t observer_count, observer_capacity;
    uint32_t calling; /* How deep calls of observers nest. */
    uint32_t firing;  /* How deep events nest. */
    bool switching, cascading, has_spawned, owes;
    bw_value *scratch; /* The items of the list that was read last. */
    uint32_t scratch_capacity;
    bw_scene_space_state *space;

    /* Left by a load until the world is at rest: entities to destroy, as slot and generation, and
       variables that trees had written, as record and key. */
    bw_indexes strays, differing;
    bool behind; /* The save was made with other bricks. */
};

/* Calls each observer that has that function. */
#define BW_TELL(scene, function, ...)                                                              \
    for (uint32_t told = 0; told < (scene)->observer_count; told++) {                              \
        if ((scene)->observers[told].function) {                                                   \
            (scene)->calling++;                                                                    \
            (scene)->observers[told].function((scene)->observers[told].user, __VA_ARGS__);         \
            (scene)->calling--;                                                                    \
        }                                                                                          \
    }

/* 0 unless the entity is in the scene. */
static inline uint32_t
bw_record_of(const bw_scene *scene, bw_entity_id entity)
{
    const uint32_t index = entity.slot < scene->slot_capacity ? scene->by_slot[entity.slot] : 0;
    const bw_record *record = &scene->records[index];

    /* The record that last had the slot may have come back in another. */
    return (record->flags & BW_RECORD_ALIVE) && bw_same_entity(record->entity, entity) ? index : 0;
}

/* None unless it is alive. Record 0 never is. */
static inline bw_entity_id
bw_entity_of(const bw_scene *scene, uint32_t index)
{
    const bw_record *record = &scene->records[index];

    return record->flags & BW_RECORD_ALIVE ? record->entity : (bw_entity_id){ 0 };
}

/* That of a folder for no type, and for one that no program has brought. */
static inline const bw_type_body *
bw_type_body_of(const bw_scene *scene, uint32_t index)
{
    const bw_scene_type *type = bw_symbols_at(&scene->types, index);

    return type && type->body ? type->body : &scene->folder;
}

/* scene.c */
bw_result bw_scene_out_of_memory(bw_scene *scene);
bw_result bw_scene_refuse_stale(bw_scene *scene);
/* BW_OK unless a callback is under way. */
bw_result bw_scene_require_rest(bw_scene *scene);

static inline bw_scene_space_state *
bw_scene_get_space_state(const bw_scene *scene)
{
    return scene->space;
}

/* names.c. All that intern give NULL or 0 if memory runs out. */
bool bw_scene_start_names(bw_scene *scene);
void bw_scene_relink_names(bw_scene *scene);
const bw_scene_key *bw_intern_key(bw_scene *scene, const char *name, const char *type);
uint32_t bw_intern_signal(bw_scene *scene, const char *name);
uint32_t bw_intern_type(bw_scene *scene, const char *symbol);
/* One that a program has brought, as a source would name it; or 0. */
uint32_t bw_known_type(const bw_scene *scene, const char *name);
bool bw_type_extends(const bw_scene *scene, uint32_t type, uint32_t base);
const bw_type_property *bw_type_find_key(const bw_type_body *type, uint32_t key);
/* As the first type that has it declares it, or NULL. */
const bw_type_property *bw_declaration_of_key(const bw_scene *scene, uint32_t key);
/* "position" finds "_position" unless the type has its own. */
const bw_type_property *bw_type_find_name(const bw_type_body *type, const char *name);
/* The signal of that name if it is among the `count`, or 0. */
uint32_t bw_find_signal(const bw_scene *scene, const char *name, const uint32_t *among,
                        uint32_t count);

/* entities/record.c */
bool bw_reserve_records(bw_scene *scene, size_t more);
uint32_t bw_find_record(const bw_scene *scene, const char *id);
/* Into room that is reserved. `id` must last as long as the scene. */
uint32_t bw_intern_record(bw_scene *scene, const char *id);
/* Takes it from its parent, and gives it to `parent`, which may be 0. */
void bw_record_adopt(bw_scene *scene, uint32_t index, uint32_t parent);
/* The one after `at` in a walk through the descendants of `top`, parents first; or 0. */
uint32_t bw_record_walk(const bw_scene *scene, uint32_t top, uint32_t at, bool descend);

/* entities/life.c */
/* Gives it an entity that is not alive yet. Its settings are those of the ranks that count. */
bw_result bw_record_embody(bw_scene *scene, uint32_t index, bool other);
/* Whether it could run the tree that the other ranks give it. */
bw_result bw_record_try_tree(bw_scene *scene, uint32_t index);
void bw_scene_on_destroying(void *user, bw_entity_id entity);

/* entities/place.c */
/* Reads its local transform from its settings. Returns whether that changed. */
bool bw_record_read_transform(bw_scene *scene, uint32_t index);
/* Places it and its descendants anew, from their local transforms. */
void bw_record_place(bw_scene *scene, uint32_t top);
/* The same from where it is to be in the level. */
void bw_record_put(bw_scene *scene, uint32_t index, bw_pose pose);
void bw_record_tell_moved(bw_scene *scene, uint32_t top);

/* entities/value.c. With `other`, the bricks' other ranks count. */
const bw_setting *bw_winning_setting(const bw_record *record, uint32_t key, bool other);
/* What the settings give, with entities and trees resolved. */
bw_result bw_composed_value(bw_scene *scene, uint32_t index, const bw_type_property *property,
                            bool other, bw_value *out);
bw_result bw_drop_absent(bw_scene *scene, bw_value *list);
bool bw_same_value(const bw_world *world, const bw_scene_key *key, bw_value one, bw_value other);
/* Keeps a copy as the value that was written at run time. */
bw_result bw_record_write(bw_scene *scene, uint32_t index, const bw_scene_key *key, bw_value value);
void bw_record_forget_writes(bw_scene *scene, bw_record *record);

/* entities/property.c */
bool bw_property_accepts(const bw_world *world, const bw_type_property *property, bw_value value);
/* Whether its tree has written the variable that holds the property. */
bool bw_variable_differs(bw_scene *scene, uint32_t index, const bw_type_property *property,
                         bw_value *held);
/* Keeps what its tree has written to variables that are properties. */
bw_result bw_record_collect(bw_scene *scene, uint32_t index);
/* Gives its agent the tree, the group and the variables that the settings ask for. */
bw_result bw_record_deliver(bw_scene *scene, uint32_t index);

/* entities/wire.c */
bool bw_reserve_wires(bw_scene *scene, size_t more);
void bw_add_wiring(bw_scene *scene, bw_wiring *wiring);

/* bricks/order.c: the load order for those roots. Sets the other ranks, also on failure. */
bw_result bw_order_bricks(bw_scene *scene, const bw_indexes *roots, bw_indexes *order);
/* Puts it in force at once. The lists get those that were. */
void bw_adopt_order(bw_scene *scene, bw_indexes *roots, bw_indexes *order);
bw_known_brick *bw_brick_at(const bw_scene *scene, uint32_t index);
/* 0 unless a program has brought it. */
uint32_t bw_find_brick(const bw_scene *scene, const char *name);
bool bw_indexes_add(const bw_allocator *allocator, bw_indexes *list, uint32_t item);
void bw_indexes_release(const bw_allocator *allocator, bw_indexes *list);

/* bricks/recompose.c */
/* Works out from the ranks which records are defined and wanted. */
void bw_scene_find_wanted(bw_scene *scene);
/* Makes those alive and no others, and gives them their places, trees and variables. */
bw_result bw_scene_catch_up(bw_scene *scene);

/* nodes.c */
bw_result bw_scene_bind_nodes(bw_scene *scene);
