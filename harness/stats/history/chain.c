/*
 * On a logarithmic scale, a value less the product of the ratios up to it is the chain's error plus
 * the machine's drift. The first is a random walk whose steps are the ratios' errors, and the
 * second is noise: the local level model, whose best estimate is the Rauch-Tung-Striebel smoother
 * (Durbin and Koopman, Time Series Analysis by State Space Methods, chapter 2).
 */
#include "stats/history/chain.h"

#include <math.h>

#include "stats/compare/student.h"
#include "util/order.h"

/* Load comes in spells. Values this many commits apart are taken to be in different ones. */
#define SPELL 20
/* No machine is trusted to repeat a value more closely. */
#define LEAST_DRIFT 0.01

static int compare_sizes(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

static int by_position(const void *one, const void *other)
{
    const struct pw_link *a = one;
    const struct pw_link *b = other;
    return compare_sizes(a->to, b->to);
}

static int shortest_first(const void *one, const void *other)
{
    const struct pw_link *a = one;
    const struct pw_link *b = other;
    int order = compare_sizes(a->to - a->from, b->to - b->from);
    return order ? order : by_position(a, b);
}

bool pw_contrast_is_significant(const struct pw_contrast *contrast, double miss)
{
    return fabs(contrast->effect) > PW_NORMAL_95 * contrast->error &&
           (contrast->error == 0 ||
            pw_student_p(contrast->effect / contrast->error, contrast->df) <= miss);
}

/*
 * The mean, so that one repeat with a lucky small error cannot outvote the rest. The gate's word
 * stands only if it was the same each time.
 */
static struct pw_link pool(const struct pw_link *links, size_t count)
{
    struct pw_link pooled = {links->from, links->to, links->setup, {0, 0, 0}, links->miss};
    double variance = 0;
    double fourths = 0;
    PW_EACH(link, links, count) {
        double error = link->contrast.error / (double)count;
        pooled.contrast.effect += link->contrast.effect / (double)count;
        variance += error * error;
        fourths += error * error * error * error / link->contrast.df;
        if (count > 1 && (!pw_contrast_is_significant(&link->contrast, link->miss) ||
                          link->contrast.effect * links->contrast.effect < 0))
            pooled.miss = 0;
    }
    pooled.contrast.df = fourths > 0 ? variance * variance / fourths : links->contrast.df;
    pooled.contrast.error = sqrt(variance);
    return pooled;
}

/* A shorter link places a change better, so it wins over a longer one that overlaps it. */
static void choose_links(struct pw_arena *arena, struct pw_arena *scratch, struct pw_track *track)
{
    struct pw_link *links = track->links;
    size_t last = 0;
    PW_EACH(link, links, track->link_count)
        last = link->to > last ? link->to : last;
    /* For the step up to each position, whether a link spans it. */
    bool *taken = pw_arena_alloc(scratch, last + 1, sizeof *taken);
    pw_order_items(links, track->link_count, sizeof *links, shortest_first);
    size_t kept = 0;
    for (size_t i = 0, end = 0; i < track->link_count; i = end) {
        while (end < track->link_count && shortest_first(&links[i], &links[end]) == 0)
            end++;
        size_t at = links[i].from + 1;
        while (at <= links[i].to && !taken[at])
            at++;
        if (at <= links[i].to) {
            *PW_APPEND(arena, track->spans, track->span_count) = pool(&links[i], end - i);
            continue;
        }
        for (at = links[i].from + 1; at <= links[i].to; at++)
            taken[at] = true;
        links[kept++] = pool(&links[i], end - i);
    }
    track->link_count = kept;
    pw_order_items(links, kept, sizeof *links, by_position);
}

size_t pw_chain_spanned(const struct pw_track *track, size_t from, size_t to)
{
    size_t spanned = 0;
    size_t first = 0;
    if (track->link_count == 0)
        return 0;
    PW_COUNT_BEFORE(first, track->link_count, at, track->links[at].to <= from);
    for (const struct pw_link *link = track->links + first;
         link < track->links + track->link_count && link->from < to; link++)
        spanned += (link->to < to ? link->to : to) - (link->from > from ? link->from : from);
    return spanned;
}

/* A point of an unbroken chain. */
struct node {
    struct pw_point *point;
    double effect;   /* of the links since the first node */
    double walk;     /* the variance of those since the node before */
    double residual; /* the logarithm of its value, less `effect` */
    double offset;   /* the estimate of what the residual would be with no drift */
    double variance; /* of that */
};

/* Half the mean square of the differences between residuals that far apart. */
static double scatter(const struct node *nodes, size_t count, size_t lag)
{
    double squares = 0;
    for (size_t i = lag; i < count; i++) {
        double difference = nodes[i].residual - nodes[i - lag].residual;
        squares += difference * difference;
    }
    return squares / (double)(2 * (count - lag));
}

/* What one value weighs as: its variance, times the number of values that share its spell. */
static double drift_variance(const struct node *nodes, size_t count)
{
    double far = scatter(nodes, count, count / 2 < SPELL ? count / 2 : SPELL);
    double near = scatter(nodes, count, 1);
    double spell = near > 0 ? fmin(fmax(2 * far / near - 1, 1), 2 * SPELL) : 1;
    return fmax(fmax(far, near), LEAST_DRIFT * LEAST_DRIFT) * spell;
}

static void anchor(struct node *nodes, size_t count)
{
    if (count < 2)
        return;
    const double drift = drift_variance(nodes, count);
    nodes->offset = nodes->residual;
    nodes->variance = drift;
    for (struct node *node = nodes + 1; node < nodes + count; node++) {
        double gain = (node[-1].variance + node->walk) / (node[-1].variance + node->walk + drift);
        node->offset = node[-1].offset + gain * (node->residual - node[-1].offset);
        node->variance = gain * drift;
    }
    for (size_t i = count - 1; i-- > 0;) {
        struct node *node = &nodes[i];
        double predicted = node->variance + node[1].walk;
        double gain = node->variance / predicted;
        node->offset += gain * (node[1].offset - node->offset);
        node->variance += gain * gain * (node[1].variance - predicted);
    }
    PW_EACH(node, nodes, count) {
        double value = exp(node->effect + node->offset);
        /* An exact count stays exact. */
        if (fabs(value / node->point->measured.value - 1) < 1e-9)
            value = node->point->measured.value;
        /* The error of the mean level moves all points alike, so it says nothing of the shape. */
        double relative = node->variance - drift / (double)count;
        node->point->drawn = (struct pw_level){
            value, relative > 1e-12 * drift ? PW_NORMAL_95 * sqrt(relative) * value : 0};
    }
}

static void draw(struct pw_track *track, struct node *nodes)
{
    const struct pw_link *link = track->links;
    const struct pw_link *end = track->links + track->link_count;
    size_t count = 0;
    PW_EACH(point, track->points, track->count) {
        if (!(point->measured.value > 0))
            continue;
        /* A commit inside a link's span is no part of the chain. */
        const struct pw_link *next = link;
        while (next < end && next->to <= point->position)
            next++;
        if (next < end && next->from < point->position)
            continue;
        struct node node = {point, .effect = count ? nodes[count - 1].effect : 0};
        size_t reached = count ? nodes[count - 1].point->position : SIZE_MAX;
        for (; link < next; link++) {
            const struct pw_contrast *contrast = &link->contrast;
            reached = link->from == reached ? link->to : SIZE_MAX;
            node.effect += contrast->effect;
            /* The variance of Student's distribution, since the error is itself an estimate. */
            node.walk += contrast->error * contrast->error * (1 + 2 / fmax(contrast->df - 2, 1));
            point->link = link->to == point->position ? link : NULL;
        }
        if (reached != point->position) {
            anchor(nodes, count);
            count = 0;
            node.effect = 0;
        }
        node.residual = log(point->measured.value) - node.effect;
        nodes[count++] = node;
    }
    anchor(nodes, count);
}

void pw_chain_make(struct pw_arena *arena, struct pw_track *track)
{
    if (track->link_count == 0)
        return;
    struct pw_arena *scratch = pw_arena_new();
    choose_links(arena, scratch, track);
    draw(track, pw_arena_alloc(scratch, track->count, sizeof(struct node)));
    pw_arena_free(scratch);
}

void pw_link_interval(const struct pw_link *link, double out[2])
{
    double margin = pw_student_critical(0.05, link->contrast.df) * link->contrast.error;
    out[0] = expm1(link->contrast.effect - margin);
    out[1] = expm1(link->contrast.effect + margin);
}
