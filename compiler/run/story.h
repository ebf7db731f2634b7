/* Tells what a world does, tick by tick, for `run --trace`. It is English in any locale, since
   traces are kept and compared. */
#pragma once

#include "run/level.h"

#include <stdio.h>

typedef struct BwStory BwStory;

/* With `name_agents`, each agent's part of a tick gets a heading. */
BwStory *bw_story_new(FILE *stream, gboolean name_agents);
/* Has those headings use the text that `namer` makes. */
typedef char *(*BwStoryNamer)(gconstpointer user, bw_agent_id agent);
void bw_story_set_namer(BwStory *story, BwStoryNamer namer, gconstpointer user);
/* For a story that does not begin with the first tick. */
void bw_story_skip_ticks(BwStory *story, guint64 count);
void bw_story_name_agents(BwStory *story, gboolean name_agents);
void bw_story_free(BwStory *story);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwStory, bw_story_free)

/* A bw_tracer and a BwMockObserver, with the story as their `user`. */
void bw_story_trace(void *user, const bw_trace *trace);
void bw_story_call(const BwMockCall *call, gpointer user);
void bw_story_log(BwStory *story, bw_agent_id agent, const char *text);
void bw_story_speech(BwStory *story, const bw_speech *speech);
void bw_story_happening(BwStory *story, bw_agent_id actor, const char *text);

/* Prints what was told since the last call, unless it only repeats the tick before. `time` is
   the world's clock. */
void bw_story_end_tick(BwStory *story, int64_t time);
/* Prints the ticks that are still folded. */
void bw_story_finish(BwStory *story);

/* "2.5" for 2,500,000, whatever the locale. */
char *bw_format_seconds(int64_t microseconds);
