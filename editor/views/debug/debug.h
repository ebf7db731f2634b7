/* The debugger's widgets and actions. Each widget is bound once, before it is shown. */
#pragma once

#include "model/debug/bw-debugger.h"

#include <adwaita.h>

/* "debug.*": those that need only the debugger. They are enabled as its state allows. */
GSimpleActionGroup *bw_debug_actions_new(BwDebugger *debugger);

/* The controls, the timeline, the heat's legend and notices. It hides while there is no session. */
#define BW_TYPE_DEBUG_BAR (bw_debug_bar_get_type())
G_DECLARE_FINAL_TYPE(BwDebugBar, bw_debug_bar, BW, DEBUG_BAR, AdwBin)
void bw_debug_bar_bind(BwDebugBar *self, BwDebugger *debugger);

#define BW_TYPE_TIMELINE (bw_timeline_get_type())
G_DECLARE_FINAL_TYPE(BwTimeline, bw_timeline, BW, TIMELINE, AdwBin)
void bw_timeline_bind(BwTimeline *self, BwDebugger *debugger);

/* The agent, why, and the variables. */
#define BW_TYPE_DEBUG_PANEL (bw_debug_panel_get_type())
G_DECLARE_FINAL_TYPE(BwDebugPanel, bw_debug_panel, BW, DEBUG_PANEL, AdwBin)
void bw_debug_panel_bind(BwDebugPanel *self, BwDebugger *debugger);

#define BW_TYPE_AGENT_PICKER (bw_agent_picker_get_type())
G_DECLARE_FINAL_TYPE(BwAgentPicker, bw_agent_picker, BW, AGENT_PICKER, AdwBin)
void bw_agent_picker_bind(BwAgentPicker *self, BwDebugger *debugger);
void bw_debug_panel_pick_agent(BwDebugPanel *self);
void bw_agent_picker_open(BwAgentPicker *self);

#define BW_TYPE_BREAKPOINTS (bw_breakpoints_get_type())
G_DECLARE_FINAL_TYPE(BwBreakpoints, bw_breakpoints, BW, BREAKPOINTS, AdwBin)
void bw_breakpoints_bind(BwBreakpoints *self, BwDebugger *debugger);
