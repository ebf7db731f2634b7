/* The one boundary that all input from the host crosses. While a world has a tap, each public
   function that changes it hands its arguments to the tap, which carries the call out through
   bw_input_apply(). */
#pragma once

#include <brickwork/module.h>

/* With the members of bw_input that each uses. Recordings store these numbers, so append. */
typedef enum {
    BW_INPUT_UPDATE,         /* dt */
    BW_INPUT_LINK,           /* program, number: whether behind */
    BW_INPUT_REPLACE,        /* old, program */
    BW_INPUT_LOAD,           /* save */
    BW_INPUT_CREATE,         /* data, out */
    BW_INPUT_SPAWN,          /* id: a tree, number: a group, data, out */
    BW_INPUT_SWAP,           /* agent, id: a tree */
    BW_INPUT_STOP,           /* agent */
    BW_INPUT_DESTROY,        /* agent */
    BW_INPUT_REGROUP,        /* agent, number */
    BW_INPUT_DRAW,           /* agent, out */
    BW_INPUT_SET_AGENT,      /* agent, id: a variable, values: one */
    BW_INPUT_SET_GROUP,      /* number, id, values */
    BW_INPUT_SET_WORLD,      /* id, values */
    BW_INPUT_SEND_AGENT,     /* agent, id: an event, values: its fields */
    BW_INPUT_SEND_GROUP,     /* number, id, values */
    BW_INPUT_SEND_WORLD,     /* id, values */
    BW_INPUT_DELIVER,        /* agent, id, values */
    BW_INPUT_WAKE,           /* token */
    BW_INPUT_COMPLETE,       /* token, number: a status */
    BW_INPUT_START_INSTANCE, /* agent, id: a tree, ports, number: of those, out */
    BW_INPUT_EVALUATE,       /* the same */
    BW_INPUT_STOP_INSTANCE,  /* instance */
    BW_INPUT_PROBE,          /* agent, number, out */
    BW_INPUT_SET_PORT,       /* call, number, values: one */
    BW_INPUT_TAKE_TOKEN,     /* call, out */
    BW_INPUT_HALT_CHILD,     /* call, number */
    BW_INPUT_FAULT,          /* call, text */
    BW_INPUT_LOG,            /* call, text */
    BW_INPUT_EXPLAIN,        /* text */
    BW_INPUT_SET_INTERVAL,   /* agent, number: microseconds */
    BW_INPUT_SET_BUDGET,     /* number */
    BW_INPUT_KIND_COUNT
} bw_input_kind;

typedef struct {
    bw_input_kind kind;
    uint32_t id, number;
    bw_agent_id agent;
    bw_call *call;
    void *out; /* As the public function has it. */
    union {
        double dt;
        const bw_value *values;
        const bw_port_value *ports;
        const char *text;
        void *data;
        bw_token token;
        bw_instance_id instance;
        struct {
            bw_program *old, *program;
        };
        struct {
            const void *bytes;
            size_t size;
            const bw_save_hooks *hooks;
        } save;
    };
} bw_input;

typedef struct bw_tap bw_tap;
struct bw_tap {
    bw_result (*feed)(bw_tap *tap, const bw_input *input);
    /* These stand in for every binding. `user` is the bw_world_host. */
    bw_status (*tick)(bw_call *call, void *user);
    void (*halt)(bw_call *call, void *user);
    /* Calls `tell`, in which the host hears of something and may react. */
    void (*notify)(bw_tap *tap, void (*tell)(bw_world *world, const void *news), const void *news);
    /* The world is about to be destroyed. */
    void (*close)(bw_tap *tap);
};

bw_result bw_input_apply(bw_world *world, const bw_input *input);
/* NULL takes it off. */
void bw_world_set_tap(bw_world *world, bw_tap *tap);

/* To the tap, or first to the gate of a sealed world. */
bw_result bw_input_feed(bw_world *world, const bw_input *input);

#define BW_TAP(world, ...) bw_input_feed(world, &(bw_input){ __VA_ARGS__ })
