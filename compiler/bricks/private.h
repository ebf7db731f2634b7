/* What the steps of composing share. First all entities are made, and then each brick's statements
   are read in load order, since any of them may name any entity. */
#pragma once

#include "modules/modules.h"

typedef struct {
    const BwElement *element;
    BwBrick *brick;
    const char *name;
    GHashTable *ids; /* Of its parts. */
    gboolean open, instanced;
} BwTemplate;

/* What ids mean where they are written. NULL at the top of a brick. */
typedef struct BwIdScope {
    BwEntity *instance;
    /* NULL inside the instance's own element, where each id is that of a part. */
    const BwTemplate *template;
    const struct BwIdScope *outer; /* Where that element stands. */
} BwIdScope;

/* An element to read once all entities are there. */
typedef struct {
    const BwElement *element;
    BwFile *file;
    BwBrick *brick;
    const BwIdScope *scope;
    BwEntity *entity; /* Whose values the element holds, if it does. */
} BwStatement;

typedef struct {
    BwUnit *unit;
    BwComposition *scene;
    GHashTable *templates; /* By name. */
    GArray *statements;
    const BwElement *last_refused; /* The latest that could not reach into `last_owner`. */
    const BwBrick *last_owner;
    guint depth;
    guint made; /* Entities of the scene, or of all rehearsals together. */
    gboolean overflowed;
    gboolean incomplete; /* A used brick could not be read. */
    gboolean rehearsing; /* A template that nothing instances is being checked. */
} BwComposer;

/* entities.c */
void bw_read_templates(BwComposer *composer, BwBrick *brick);
void bw_read_entities(BwComposer *composer, BwBrick *brick);
/* Makes an instance of it that is in no scene. */
void bw_rehearse_template(BwComposer *composer, BwTemplate *template);

/* statements.c */
void bw_read_statement(BwComposer *composer, const BwStatement *statement);

/* reference.c. `fix` mends an id that nothing has. The entity is NULL after an error. */
void bw_resolve(BwComposer *composer, const BwStatement *statement, const BwSpot *spot,
                const char *id, BwFix fix, BwReference *reference);
/* The id of a part, or `id` itself without a scope. */
const char *bw_scoped_id(BwUnit *unit, const BwIdScope *scope, const char *id);
BwIssue *bw_report_unreachable(BwComposer *composer, const BwSpot *spot, const char *name,
                               BwBrick *user, const BwElement *declared, BwBrick *owner);
/* Notes what else is known of a diagnostic. */
BwIssue *bw_note_issue(BwComposer *composer, const BwDiagnostic *diagnostic,
                       const BwEntity *entity);

/* settle.c: the hierarchy, deletes, places and wires, and the warnings that they give. */
void bw_settle(BwComposer *composer);
