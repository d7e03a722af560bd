#include "measure/exec/followed.h"

#include <string.h>
#include <unistd.h>

#include "os/files.h"
#include "util/order.h"
#include "util/text.h"

#define MOST_SHARE 0.9
#define NOWHERE SIZE_MAX

/* The end of the line whose marker has the most of the name, which may have a path before it. */
static size_t find_marker(struct pw_arena *scratch, const struct pw_following *following,
                          const char *report)
{
    size_t found = NOWHERE;
    size_t longest = 0;
    for (const char *at = report; (at = strstr(at, following->marker));) {
        at += strlen(following->marker);
        const char *name = pw_arena_slice(scratch, at, strcspn(at, "\"`\n"));
        if (strlen(name) > longest && pw_text_ends(following->name, name)) {
            longest = strlen(name);
            found = (size_t)(at - report) + strcspn(at, "\n");
        }
    }
    return found;
}

static bool has_it_by(struct pw_arena *scratch, const struct pw_following *following,
                      const char *report, size_t bytes)
{
    struct pw_report_files files = *following->files;
    struct pw_error ignored;
    files.output = files.report = pw_arena_printf(scratch, "%s.part", files.errors);
    bool has = pw_file_write(files.report, report, strnlen(report, bytes), &ignored) == PW_OK &&
               following->has_benchmark(following->context, &files);
    unlink(files.report);
    return has;
}

static size_t find_line(struct pw_arena *scratch, const struct pw_following *following,
                        const char *report)
{
    const struct pw_report_growth *growth = following->growth;
    size_t step = 0;
    if (has_it_by(scratch, following, report, 0))
        return NOWHERE;
    PW_COUNT_BEFORE(step, growth->count, i,
                    !has_it_by(scratch, following, report, growth->steps[i].bytes));
    return step ? growth->steps[step - 1].bytes : 0;
}

/* A framework also runs iterations that it does not report. A rate's are the things that it counts.
 */
static double iterations_in(const struct pw_following *following, double length_ns)
{
    const struct pw_result *result = pw_reported_find(following->table, following->name);
    const struct pw_series *time = pw_result_find(result, "time");
    const struct pw_series *first = time                             ? time
                                    : result && result->series_count ? result->series
                                                                     : NULL;
    if (!first || !(first->summary.mean > 0))
        return 1;
    return following->speed * length_ns *
           (first->metric.higher_is_better ? first->summary.mean / 1e9 : 1 / first->summary.mean);
}

struct pw_followed pw_followed_find(const struct pw_following *following, struct pw_followed whole)
{
    struct pw_arena *scratch = pw_arena_new();
    const char *report = following->marker ? pw_file_text(scratch, following->files->report) : NULL;
    const size_t offset = !report              ? NOWHERE
                          : *following->marker ? find_marker(scratch, following, report)
                                               : find_line(scratch, following, report);
    pw_arena_free(scratch);
    const size_t count = following->table->names.keys.count;
    struct pw_followed own = whole;
    /* Results that all come at the end have one silence before them. */
    const bool is_apart = offset != NOWHERE &&
                          pw_report_growth_narrow(following->growth, offset,
                                                  following->names_come_first, own.times_ns) &&
                          (double)(own.times_ns[1] - own.times_ns[0]) <
                              MOST_SHARE * (double)(whole.times_ns[1] - whole.times_ns[0]);
    if (!is_apart && count > 1)
        return whole;
    own.iterations = iterations_in(following, (double)(own.times_ns[1] - own.times_ns[0]));
    return own;
}
