#include "counters/derive.h"

#include <math.h>
#include <string.h>

#include "counters/formula.h"

#define MIXED_SOURCES                                                                              \
    "it needs hardware counters, since simulated counts do not go with real figures"

const char *pw_derive_obstacle(const struct pw_counter_plan *plan, const struct pw_derived *derived)
{
    size_t simulated = 0;
    PW_EACH(input, derived->inputs.items, derived->inputs.count) {
        const struct pw_counter *counter = pw_counter_plan_find(plan, *input);
        if (counter && counter->unavailable)
            return counter->unavailable;
        simulated += counter && pw_metric_is_simulated(&counter->metric);
    }
    return simulated % derived->inputs.count ? MIXED_SOURCES : NULL;
}

/* A formula's time is elapsed time, which a region adds up over threads, and a service lacks. */
static const struct pw_series *find_input(struct pw_arena *arena, const struct pw_result *result,
                                          const char *name)
{
    const struct pw_series *series = pw_result_find(result, name);
    const struct pw_series *rate = pw_result_find(result, "request_rate");
    if (strcmp(name, "time") != 0)
        return series;
    if (pw_result_find(result, "thread_time_max"))
        return pw_result_find(result, "thread_time_max");
    if (series || !rate)
        return series;
    struct pw_series *periods = pw_arena_alloc(arena, 1, sizeof *periods);
    PW_EACH(sample, rate->samples, rate->count) {
        *PW_APPEND(arena, periods->samples, periods->count) = *sample;
        periods->samples[periods->count - 1].value = 1e9 / sample->value;
    }
    return periods;
}

/* Returns why the formula cannot be worked out, or NULL. `inputs` has a place for each. */
static const char *find_inputs(struct pw_arena *arena, const struct pw_derived *derived,
                               const struct pw_result *result, struct pw_series *inputs)
{
    for (size_t i = 0; i < derived->inputs.count; i++) {
        const struct pw_series *series = find_input(arena, result, derived->inputs.items[i]);
        if (series && series->unavailable)
            return series->unavailable;
        if (!series || !series->count)
            return pw_arena_printf(arena, "it needs %s, which was not measured",
                                   derived->inputs.items[i]);
        inputs[i] = *series;
        if (pw_metric_is_simulated(&series->metric) != pw_metric_is_simulated(&inputs[0].metric))
            return MIXED_SOURCES;
    }
    return NULL;
}

/* The first sample from that pair on. Samples are in the order of their pairs. */
static size_t find_sample(const struct pw_series *series, size_t from, uint32_t pair)
{
    while (from < series->count && series->samples[from].pair < pair)
        from++;
    return from;
}

static void evaluate(struct pw_arena *arena, const struct pw_derived *derived,
                     const struct pw_series *inputs, struct pw_series *out)
{
    struct pw_arena *scratch = pw_arena_new();
    size_t count = derived->inputs.count;
    double *values = pw_arena_alloc(scratch, count, sizeof *values);
    size_t *next = pw_arena_alloc(scratch, count, sizeof *next);
    const struct pw_series *rarest = inputs;
    for (size_t i = 1; i < count; i++)
        rarest = inputs[i].count < rarest->count ? &inputs[i] : rarest;

    PW_EACH(lead, rarest->samples, rarest->count) {
        struct pw_sample sample = *lead;
        bool whole = true;
        for (size_t i = 0; whole && i < count; i++) {
            next[i] = find_sample(&inputs[i], next[i], lead->pair);
            whole = next[i] < inputs[i].count;
            values[i] =
                whole ? inputs[i].samples[next[i]].value * pw_series_scale(&inputs[i]) : NAN;
            sample.disturbed |= whole && inputs[i].samples[next[i]++].disturbed;
        }
        sample.value = pw_formula_evaluate(derived->metric.event, &derived->inputs, values);
        if (whole && fabs(sample.value) < 1e150)
            *PW_APPEND(arena, out->samples, out->count) = sample;
    }
    pw_arena_free(scratch);
}

void pw_derive(struct pw_arena *arena, const struct pw_counter_plan *plan, struct pw_result *result)
{
    struct pw_series *series = NULL;
    size_t count = 0;
    PW_EACH(known, result->series, result->series_count)
        *PW_APPEND(arena, series, count) = *known;
    result->series = series;

    PW_EACH(derived, plan->derived, plan->derived_count) {
        if (pw_result_find(result, derived->metric.name))
            continue;
        struct pw_series *inputs = pw_arena_alloc(arena, derived->inputs.count, sizeof *inputs);
        const char *obstacle = find_inputs(arena, derived, result, inputs);
        struct pw_series *out = pw_result_series(arena, result, &derived->metric);
        if (!obstacle)
            evaluate(arena, derived, inputs, out);
        if (!obstacle && pw_metric_is_simulated(&inputs[0].metric))
            out->metric.source = inputs[0].metric.source;
        if (!out->count)
            out->unavailable = obstacle ? obstacle : "its formula divides by zero";
    }
}
