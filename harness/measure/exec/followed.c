#include "measure/exec/followed.h"

#include <string.h>

#include "os/files.h"
#include "util/text.h"

#define MOST_SHARE 0.9

/* The end of the line whose marker has the most of the name, which may have a path before it. */
static struct pw_report_place find_marker(const struct pw_following *following)
{
    struct pw_arena *scratch = pw_arena_new();
    const char *report = following->marker ? pw_file_text(scratch, following->files->report) : NULL;
    struct pw_report_place found = {0};
    size_t longest = 0;
    for (const char *at = report; at && (at = strstr(at, following->marker));) {
        at += strlen(following->marker);
        const char *name = pw_arena_slice(scratch, at, strcspn(at, "\"`\n"));
        if (strlen(name) > longest && pw_text_ends(following->name, name)) {
            longest = strlen(name);
            found =
                (struct pw_report_place){true, .offset = (size_t)(at - report) + strcspn(at, "\n")};
        }
    }
    pw_arena_free(scratch);
    return found;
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

static struct pw_followed by_marker(const struct pw_following *following, struct pw_followed whole)
{
    struct pw_followed own = whole;
    /* Results that all come at the end have one silence before them. */
    const bool is_apart = pw_report_growth_narrow(following->growth, find_marker(following),
                                                  following->names_come_first, own.times_ns) &&
                          (double)(own.times_ns[1] - own.times_ns[0]) <
                              MOST_SHARE * (double)(whole.times_ns[1] - whole.times_ns[0]);
    whole.has_others = following->table->names.keys.count > 1;
    return is_apart || !whole.has_others ? own : whole;
}

static struct pw_followed by_figure(const struct pw_following *following, struct pw_followed whole)
{
    const struct pw_index *names = &following->table->names;
    const size_t number = pw_index_find(names, following->name);
    struct pw_followed own = whole;
    if (number != PW_INDEX_NONE)
        pw_report_growth_narrow(following->growth, following->figures[number], false, own.times_ns);
    for (size_t i = 0; i < names->keys.count; i++) {
        struct pw_followed other = whole;
        own.has_others |= i != number &&
                          pw_report_growth_narrow(following->growth, following->figures[i], false,
                                                  other.times_ns) &&
                          other.times_ns[0] >= own.times_ns[0] &&
                          other.times_ns[1] <= own.times_ns[1];
    }
    return own;
}

struct pw_followed pw_followed_find(const struct pw_following *following, struct pw_followed whole)
{
    struct pw_followed own = (following->figures ? by_figure : by_marker)(following, whole);
    if (!own.has_others)
        own.iterations = iterations_in(following, (double)(own.times_ns[1] - own.times_ns[0]));
    return own;
}
