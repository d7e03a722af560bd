/*
 * Benchmarks share processes and link layouts, so their errors may move together. Their pairs are
 * therefore added up in clusters, by their numbers, and the error comes from how those differ
 * (Liang and Zeger, 1986). A benchmark with no pairs adds its whole margin, which holds whatever
 * the correlations are (Minkowski's inequality).
 */
#include "stats/compare/geomean.h"

#include <math.h>

#include "stats/compare/estimate.h"
#include "stats/compare/student.h"
#include "util/text.h"

static bool counts(const struct pw_judgement *benchmark, const struct pw_finding *finding)
{
    const struct pw_result *either = pw_match_either(benchmark->match);
    return finding->gates && pw_text_equal(finding->metric.unit, "ns") &&
           finding->value[PW_BASE] > 0 && finding->change > -1 && !either->region.parent &&
           !either->loop_removed;
}

static double margin_of_clusters(const double clusters[PW_PAIR_CLUSTERS])
{
    double squares = 0;
    double count = 0;
    PW_EACH(cluster, clusters, PW_PAIR_CLUSTERS) {
        squares += *cluster * *cluster;
        count += *cluster != 0;
    }
    return count > 1 ? pw_student_critical(0.05, count - 1) * sqrt(squares * count / (count - 1))
                     : 0;
}

struct pw_geomean pw_geomean_of(const struct pw_judgement *benchmarks, size_t count)
{
    size_t times = 0;
    double change = 0;
    double clusters[PW_PAIR_CLUSTERS] = {0};
    double allowance = 0;
    double unpaired_margin = 0;
    PW_EACH(benchmark, benchmarks, count) {
        struct pw_result *const *sides = benchmark->match->side;
        PW_EACH(finding, benchmark->findings, benchmark->count) {
            if (!counts(benchmark, finding))
                continue;
            times++;
            change += log1p(finding->change);
            if (!finding->identical && !isnan(finding->p) && pw_match_is_paired(benchmark->match) &&
                pw_estimate_add_influence(pw_result_find(sides[PW_BASE], finding->metric.name),
                                          pw_result_find(sides[PW_HEAD], finding->metric.name),
                                          clusters))
                allowance = hypot(allowance, finding->allowance);
            else
                unpaired_margin += (log1p(finding->interval[1]) - log1p(finding->interval[0])) / 2;
        }
    }
    const double margin = hypot(margin_of_clusters(clusters), allowance) + unpaired_margin;
    const double all = times ? (double)times : NAN;
    return (struct pw_geomean){times,
                               expm1(change / all),
                               {expm1((change - margin) / all), expm1((change + margin) / all)}};
}
