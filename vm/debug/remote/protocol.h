/* What a game and a tool say to each other. docs/remote.md has the layout of each message. */
#pragma once

#include "core/program/program.h"
#include "core/save/stream.h"

#include <brickwork/remote.h>
#include <string.h>

#define BW_REMOTE_MAGIC "\211BWD"
#define BW_REMOTE_VERSION 1
/* The magic, the version and the padded token. No later version may change it. */
#define BW_HELLO_SIZE (8 + BW_REMOTE_LONGEST_TOKEN)
/* A message's kind, and the size of what follows. */
#define BW_MESSAGE_HEADER_SIZE 8
/* Of any message but a program. */
#define BW_LONGEST_MESSAGE (256U << 10)
#define BW_MOST_BREAKPOINTS 256
#define BW_MOST_CHANGES 64

/* These numbers cross the wire, so append to each enum. */
typedef enum {
    BW_ASK_PAUSE = 1,
    BW_ASK_CONTINUE,
    BW_ASK_STEP,
    BW_ASK_BREAKPOINTS,
    BW_ASK_REPLACE
} bw_command_kind;

typedef enum {
    BW_TELL_WELCOME = 1,
    BW_TELL_REFUSAL,
    BW_TELL_RECORDING,
    BW_TELL_STATE,
    BW_TELL_REPLACED
} bw_news_kind;

enum {
    BW_STOP_ON_START = 1 << 0,
    BW_STOP_ON_SUCCESS = 1 << 1,
    BW_STOP_ON_FAILURE = 1 << 2,
    BW_STOP_ON_HALT = 1 << 3,
    BW_STOP_ON_WRITE = 1 << 4,
    BW_STOP_ON_SET = 1 << 5
};

/* Names that do not apply are "". */
typedef struct {
    uint32_t on;
    bw_agent_id agent;
    const char *tree, *node, *variable;
} bw_breakpoint;

/* The flag that a breakpoint needs to stop at the trace, or 0. */
static inline uint32_t
bw_trace_occasion(const bw_trace *trace)
{
    switch (trace->kind) {
    case BW_TRACE_START:
        return BW_STOP_ON_START;
    case BW_TRACE_RESULT:
        return trace->status == BW_SUCCESS   ? BW_STOP_ON_SUCCESS
               : trace->status == BW_FAILURE ? BW_STOP_ON_FAILURE
                                             : 0;
    case BW_TRACE_HALT:
        return BW_STOP_ON_HALT;
    case BW_TRACE_WRITE:
        return BW_STOP_ON_WRITE;
    case BW_TRACE_SET:
        return BW_STOP_ON_SET;
    default:
        return 0;
    }
}

/* The game stops by this, and the tool finds the step by it. */
static inline bool
bw_breakpoint_matches(const bw_breakpoint *breakpoint, const bw_world *world, const bw_trace *trace)
{
    const bw_agent_id agent = breakpoint->agent;
    const uint32_t occasion = bw_trace_occasion(trace);

    if (!(breakpoint->on & occasion))
        return false;
    if (agent.generation && trace->agent.generation &&
        (trace->agent.slot != agent.slot || trace->agent.generation != agent.generation))
        return false;
    if (agent.generation && !trace->agent.generation && trace->group != 0 &&
        trace->group != bw_agent_get_group(world, agent))
        return false;
    if (occasion & (BW_STOP_ON_WRITE | BW_STOP_ON_SET))
        return strcmp(trace->variable, breakpoint->variable) == 0;
    return strcmp(trace->node->id, breakpoint->node) == 0 &&
           strcmp(trace->node->tree, breakpoint->tree) == 0;
}

/* A message's body. After the first problem each read gives zero or "". */
typedef struct {
    const uint8_t *at;
    size_t left;
    bool damaged;
} bw_message;

static inline uint32_t
bw_message_word(bw_message *message)
{
    if ((message->damaged |= message->left < 4))
        return 0;
    message->at += 4;
    message->left -= 4;
    return bw_fetch_word(message->at - 4);
}

/* It ends with a NUL, and need not be UTF-8. */
static inline const char *
bw_message_text(bw_message *message)
{
    const uint8_t *text = message->at;
    const uint8_t *end = message->left > 0 ? memchr(text, 0, message->left) : NULL;

    if ((message->damaged |= !end) || !end)
        return "";
    message->left -= (size_t)(end + 1 - text);
    message->at = end + 1;
    return (const char *)text;
}

/* Its text is built into the compiler, and on no disk. */
static inline bool
bw_file_is_module(const bw_file *file)
{
    return strncmp(file->path, "brickwork:", strlen("brickwork:")) == 0;
}

/* The name of the file that was compiled. A program is known by it, wherever its folder was. */
const char *bw_program_root(const bw_program *program);
