/* A level in a scratch folder: a mission on a location, with a library of templates. */
#pragma once

#include "model/level/edits.h"
#include "support/support.h"

typedef struct {
    BwScratch *scratch;
    BwProject *project;
    BwStage *stage;
    char *refusal; /* The latest. */
    GPtrArray *named;
} Site;

/* Opens main.brick.xml, which uses town, which uses props. `files` is NULL, or has names and texts
   in turn and ends with NULL; they join those or take their places. */
Site *site_new(const char *const *files);
/* Closes the level, and opens that one. */
void site_open(Site *site, const char *file);
void site_free(Site *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Site, site_free)

/* Fails the test if there is none. */
BwEntity *site_find(Site *site, const char *id);
/* The entities of those ids, which have spaces between them. It lasts until the next call. */
GPtrArray *site_list(Site *site, const char *ids);
BwBrick *site_brick(Site *site, const char *name);
void site_activate(Site *site, const char *name);
/* Of that file's draft. */
const char *site_text(Site *site, const char *file);
/* The names of the files with unsaved changes, with spaces. */
char *site_dup_modified(Site *site);

#define assert_modified(site, wanted)                                                              \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_autofree char *modified = site_dup_modified(site);                                       \
        g_assert_cmpstr(modified, ==, wanted);                                                     \
    }                                                                                              \
    G_STMT_END
#define assert_refused(site, edit, words)                                                          \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_assert_false(edit);                                                                      \
        bw_assert_contains((site)->refusal, words);                                                \
    }                                                                                              \
    G_STMT_END
void assert_at(const BwEntity *entity, float x, float y);

void add_stage_tests(void);
void add_stage_block_tests(void);
void add_stage_random_tests(void);
