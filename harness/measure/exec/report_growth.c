#include "measure/exec/report_growth.h"

#include <sys/stat.h>

#include "os/clock.h"
#include "util/order.h"

/* Steps that are closer are one burst of writing. */
#define LEAST_SILENCE_NS 2000000

void pw_report_growth_note(struct pw_arena *arena, struct pw_report_growth *growth,
                           const char *const paths[PW_REPORT_STREAMS])
{
    struct pw_report_step step = {.time_ns = pw_clock_now_ns()};
    bool grew = false;
    for (size_t i = 0; i < PW_REPORT_STREAMS; i++) {
        struct stat info;
        step.bytes[i] = paths[i] && stat(paths[i], &info) == 0 ? (size_t)info.st_size : 0;
        grew |= step.bytes[i] > (growth->count ? growth->steps[growth->count - 1].bytes[i] : 0);
    }
    if (grew)
        *PW_APPEND(arena, growth->steps, growth->count) = step;
}

bool pw_report_growth_narrow(const struct pw_report_growth *growth, struct pw_report_place place,
                             bool comes_first, uint64_t times[2])
{
    size_t step = 0;
    if (!place.is_known)
        return false;
    PW_COUNT_BEFORE(step, growth->count, i, growth->steps[i].bytes[place.stream] <= place.offset);
    /* Silence number i ends at step i, or with the run. */
    for (size_t i = step + comes_first; i <= growth->count; i += comes_first ? 1 : SIZE_MAX) {
        const uint64_t start_ns = i ? growth->steps[i - 1].time_ns : times[0];
        const uint64_t end_ns = i < growth->count ? growth->steps[i].time_ns : times[1];
        if (end_ns < start_ns + LEAST_SILENCE_NS)
            continue;
        times[0] = start_ns;
        times[1] = end_ns;
        return true;
    }
    return false;
}
