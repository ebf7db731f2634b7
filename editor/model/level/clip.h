/* Entities as they were when they were copied. A clip outlasts their level and any edit of it. */
#pragma once

#include <glib-object.h>

typedef struct BwClip BwClip;

#define BW_TYPE_CLIP (bw_clip_get_type())
GType bw_clip_get_type(void);
void bw_clip_unref(BwClip *clip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwClip, bw_clip_unref)
