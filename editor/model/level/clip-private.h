#pragma once

#include "model/level/bw-stage.h"
#include "model/level/clip.h"

struct BwClip {
    BwDiagnostics *diagnostics;
    BwUnit *unit;          /* The whole level, composed again for the clip. */
    const BwBrick *active; /* Of that unit, as are these: */
    GPtrArray *tops;       /* BwEntity */
    bw_vec3 anchor;
};

BwClip *bw_clip_new(BwStage *stage, const GPtrArray *tops, bw_vec3 anchor);
