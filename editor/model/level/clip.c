#include "model/level/clip-private.h"

#include "check/checker.h"
#include "check/uses.h"

static BwClip *
clip_ref(BwClip *clip)
{
    return g_rc_box_acquire(clip);
}

G_DEFINE_BOXED_TYPE(BwClip, bw_clip, clip_ref, bw_clip_unref)

static void
clip_clear(gpointer data)
{
    BwClip *clip = data;

    g_ptr_array_unref(clip->tops);
    bw_unit_free(clip->unit);
    bw_diagnostics_free(clip->diagnostics);
}

void
bw_clip_unref(BwClip *clip)
{
    g_rc_box_release_full(clip, clip_clear);
}

BwClip *
bw_clip_new(BwStage *stage, const GPtrArray *tops, bw_vec3 anchor)
{
    g_auto(GStrv) with = bw_stage_dup_switched_on(stage);
    BwClip *clip = g_rc_box_new0(BwClip);
    const BwUnit *shown = bw_stage_get_unit(stage);

    clip->anchor = anchor;
    clip->tops = g_ptr_array_new();
    clip->diagnostics = bw_diagnostics_new();
    /* From the very documents that are shown, whatever has become of their files. */
    clip->unit = bw_unit_new_with_bricks(bw_unit_document(shown), (const char *const *)with,
                                         bw_project_loader(shown->documents), clip->diagnostics);

    const BwComposition *scene = bw_unit_composition(clip->unit);
    clip->active =
        bw_composition_find_brick(scene, bw_document_path(bw_stage_get_active(stage)->document));
    BW_EACH(BwEntity, entity, tops)
        g_ptr_array_add(clip->tops, bw_composition_find(scene, entity->id));
    return clip;
}
