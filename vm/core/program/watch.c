/* Finds the variables that trees only ever compare with constants. A write to one of those
   matters to an agent only if it turns a test that the agent has made. */
#include "core/program/instruction.h"
#include "core/program/loader.h"

void
bw_watch_test(bw_loader *loader, bw_watch *watch, bw_instruction *test)
{
    for (int i = 0; i < BW_RANGES; i++) {
        if (watch->bits[i] == 0) {
            /* Tests may share a bit, which costs no more than a needless look at the guards. */
            watch->bits[i] = 1U << loader->test_count++ % BW_WATCH_BITS;
            bw_ranges_set(&watch->ranges, i, test->b, test->c);
        }
        if (bw_ranges_has(&watch->ranges, i, test->b, test->c)) {
            test->d = watch->bits[i];
            return;
        }
    }
    watch->always = BW_WATCH_ALWAYS;
}
