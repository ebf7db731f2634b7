/* What the level's pickers offer, and the words that the panels have for its things. */
#pragma once

#include "model/level/bw-stage.h"

#define BW_MOST_CHOICES 50

typedef struct {
    char *value, *title;
    char *detail;  /* Or NULL. */
    char *picture; /* The path of a file to show a thumbnail of, or NULL. */
} BwChoice;

/* The first that match a search. */
typedef struct {
    GStrv words;
    GPtrArray *items; /* BwChoice */
    gboolean has_more;
} BwChoices;

BwChoices *bw_choices_new(const char *search);
void bw_choices_free(BwChoices *choices);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwChoices, bw_choices_free)
/* NULL if it does not match, or there is no more room. */
BwChoice *bw_choices_offer(BwChoices *choices, const char *value, const char *title,
                           const char *detail);

/* The words of a search, and whether each is in one of the texts, in any case. Texts may be NULL.
 */
GStrv bw_search_split(const char *search);
gboolean bw_search_matches(GStrv words, const char *const *texts, guint count);

/* By id: those that are present, and that the active brick reaches. */
void bw_offer_entities(BwChoices *choices, BwStage *stage);
/* The same with "none", and without the selection and what is under it. */
void bw_offer_parents(BwChoices *choices, BwStage *stage);
/* New wires from and to the entity, for bw_stage_connect_choice(). */
void bw_offer_wires(BwChoices *choices, BwStage *stage, const BwEntity *entity);
gboolean bw_stage_connect_choice(BwStage *stage, const char *value);
/* By the path of their brick, the winner first and the default, with no path, last. */
void bw_offer_origins(BwChoices *choices, BwStage *stage, const BwEntity *entity,
                      const char *property);
/* By their path from the active brick: the meshes or textures in the project. */
void bw_offer_assets(BwChoices *choices, BwStage *stage, BwLook look);

typedef enum {
    BW_BRICKS_TO_LOAD,    /* Those of the project that are not in the level. */
    BW_BRICKS_TO_USE,     /* Those that the active brick does not use directly. */
    BW_BRICKS_TO_MOVE_TO, /* Those in the level but the active one. */
} BwBrickOffer;

/* By path. */
void bw_offer_bricks(BwChoices *choices, BwStage *stage, BwBrickOffer offer);

/* ---- Words (words.c) ---- */

typedef enum {
    BW_STANDING_ACTIVE,
    BW_STANDING_REACHABLE,
    BW_STANDING_UNREACHABLE,
    BW_STANDING_DELETED,
    BW_STANDING_IMPLIED,
    BW_STANDING_COUNT,
} BwStanding;

BwStanding bw_entity_get_standing(BwStage *stage, const BwEntity *entity);
/* As a sentence. */
char *bw_entity_describe_standing(BwStage *stage, const BwEntity *entity);
/* Its type's name, or else its template's, or "Group". */
const char *bw_entity_describe_type(const BwEntity *entity);
/* "heist.brick.xml:12" */
char *bw_place_describe(BwPlace place);
/* The file's name less ".brick.xml". */
char *bw_brick_name_from_path(const char *path);
/* Why a fix of the kind BW_FIX_REFUSED cannot be made. */
char *bw_issue_explain_refusal(const BwIssue *issue);
/* char *: the paths of the bricks that use it directly, in the level and in the rest of the
 * project. */
GPtrArray *bw_brick_list_users(BwStage *stage, const BwBrick *brick);
/* BwWire: every <connect> and <disconnect> with an end at the entity. */
GPtrArray *bw_entity_list_wires(BwStage *stage, const BwEntity *entity);
