/* The form of the selected node or declaration, with the blackboard under it. Each keystroke is
   applied at once. */
#pragma once

#include "model/bw-draft.h"

#include <adwaita.h>

#define BW_TYPE_INSPECTOR (bw_inspector_get_type())
G_DECLARE_FINAL_TYPE(BwInspector, bw_inspector, BW, INSPECTOR, AdwBin)

/* Once, before it is shown. */
void bw_inspector_bind(BwInspector *self, BwDraft *draft);
/* Moves the focus to its first field. */
void bw_inspector_edit(BwInspector *self);
/* If the form has pages and the element is on one, goes to its fields. */
void bw_inspector_turn_to(BwInspector *self, const BwElement *element);
