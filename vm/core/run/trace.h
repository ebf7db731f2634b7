/* What a trace holds for Brickwork's own tools: where in the agent it happens, and values that
   are not yet text, since a debugger wants those of one agent among thousands. */
#pragma once

#include "core/run/runner.h"

typedef enum {
    BW_CUT_DESTROY,
    BW_CUT_STOP,
    BW_CUT_SWAP,
    BW_CUT_RELOAD,
    BW_CUT_LOAD
} bw_cut;

typedef struct bw_trace_source {
    const bw_runner *runner;
    const bw_word *frame; /* That of `node`. NULL for a fault, and where there is no node. */
    uint32_t node;
    /* The variable that is written or read, if it is one, and the frame that holds a tree's. */
    const bw_field *field;
    const bw_word *home;
    /* What is written, read or decided by. NULL for a condition's answer, which is the status. */
    const bw_type *type;
    const bw_word *value;
    bool ends_test; /* A clause. */
    bw_fault_kind fault;
    bw_cut cut;
} bw_trace_source;

/* facts.c. These need a tracer. */
void bw_report_fact(bw_runner *runner, const bw_instruction *in, const bw_word *frame,
                    const bw_word *value);
void bw_trace_fault(const bw_runner *runner, const bw_fault *fault);
/* This one does not. */
void bw_report_cut(const bw_world *world, uint32_t slot, bw_cut cut);
