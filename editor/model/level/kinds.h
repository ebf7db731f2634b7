/* What a level's palette offers: every type and template that the active brick can have. */
#pragma once

#include "model/level/bw-stage.h"
#include "model/level/sketch.h"

typedef struct {
    const char *name;
    const char *doc; /* Or NULL. */
    char *key;       /* Names it across changes. */
    BwFigureKind figure;
    gboolean built_in;
    const BwEntityType *type; /* NULL for a template, which has these instead: */
    const BwBrick *brick;
    const BwElement *template;
} BwKind;

/* BwKind: the project's types, templates, and then those of modules. Some need an import, which
   placing adds. They last until any file of the project changes. */
GPtrArray *bw_stage_list_kinds(BwStage *stage);
/* Or NULL. */
const BwKind *bw_kinds_find(const GPtrArray *kinds, const char *key);
