#include "views/level/plan/pen.h"

void
bw_draw_feedback(const BwPen *pen)
{
    BW_EACH(BwFigure, figure, pen->plan->chosen) {
        bw_trace_figure(pen, figure, figure->entity->pose);
        bw_pen_stroke(pen, pen->colors->accent, 1, 2, 0);
    }
}
