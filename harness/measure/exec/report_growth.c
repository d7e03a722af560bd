#include "measure/exec/report_growth.h"

#include <sys/stat.h>

#include "os/clock.h"

/* Steps that are closer are one burst of writing. */
#define LEAST_SILENCE_NS 2000000

void pw_report_growth_note(struct pw_arena *arena, struct pw_report_growth *growth,
                           const char *path)
{
    struct stat info;
    if (stat(path, &info) == 0 &&
        (size_t)info.st_size > (growth->count ? growth->steps[growth->count - 1].bytes : 0))
        *PW_APPEND(arena, growth->steps, growth->count) =
            (struct pw_report_step){pw_clock_now_ns(), (size_t)info.st_size};
}

bool pw_report_growth_narrow(const struct pw_report_growth *growth, size_t offset, bool comes_first,
                             uint64_t times[2])
{
    size_t step = 0;
    while (step < growth->count && growth->steps[step].bytes <= offset)
        step++;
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
