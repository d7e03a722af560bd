#include "null_driver.h"

#include <stdlib.h>

#include "counters/catalog.h"
#include "unit.h"
#include "util/text.h"

struct pw_null_machine pw_null_machine;

struct costs {
    double run_ns[PW_SIDES];
};

uint64_t pw_null_clock_ns(void)
{
    return (uint64_t)pw_null_machine.now_ns;
}

static bool recognises(const struct pw_entry *entry, const char *program)
{
    return !program && pw_text_starts(entry->command, "null ");
}

static enum pw_status open_null(void *state, struct pw_sink *sink, struct pw_error *err)
{
    struct pw_strings words = {0};
    pw_null_machine.open++;
    enum pw_status status = pw_job_words(sink->arena, &words, sink->job, PW_HEAD, err);
    for (enum pw_side side = 0; status == PW_OK && side < PW_SIDES; side++)
        ((struct costs *)state)->run_ns[side] = 1e6 * strtod(words.items[1 + side], NULL);
    return status;
}

static enum pw_status close_null(void *state, struct pw_sink *sink, struct pw_error *err)
{
    (void)state, (void)sink, (void)err;
    pw_null_machine.open--;
    return PW_OK;
}

static double run(const struct costs *costs, enum pw_side side, bool first)
{
    struct pw_null_machine *machine = &pw_null_machine;
    double draw = machine->skewed ? -log(1 - pw_random_unit(&machine->random)) - 1
                                  : draw_normal(&machine->random);
    double factor = 1 + machine->drift * (double)machine->runs++ +
                    (first ? machine->first_tax : 0) + (side == PW_HEAD ? machine->head_tax : 0) +
                    machine->noise * draw;
    double unit = machine->kind == PW_NULL_STEADY ? 0 : pw_random_unit(&machine->random);
    if (machine->kind == PW_NULL_HEAVY_TAILED)
        factor *= exp(fmin(machine->noise * fabs(2 * unit - 1) / sqrt(2 * unit * (1 - unit)), 5));
    else if (machine->kind == PW_NULL_TWO_SPEEDS)
        factor *= unit < 0.5 ? 1 : 10;
    else if (machine->kind == PW_NULL_DISTURBED)
        factor *= unit < 0.1 ? 1 + 290 * unit : 1;
    const double stall_ns = machine->runs == machine->stalled_run ? 2e9 : 0;
    machine->stolen_ns += machine->hides_steal ? 0 : stall_ns;
    machine->now_ns += factor * costs->run_ns[side] + stall_ns;
    return factor * costs->run_ns[side] + stall_ns;
}

double pw_null_steal_ns(const cpu_set_t *cpus)
{
    return pw_null_machine.stolen_ns * fmax(CPU_COUNT(cpus) / 2.0, 1);
}

static enum pw_status pilot(void *state, struct pw_sink *sink, struct pw_budget budget,
                            struct pw_error *err)
{
    (void)budget, (void)err;
    struct pw_side_list sides = pw_sink_order(sink);
    pw_null_machine.pilots++;
    PW_EACH(side, sides.items, sides.count)
        pw_sink_row(sink)->forecast.pair_ns += run(state, *side, side == sides.items);
    return PW_OK;
}

static enum pw_status measure_pair(void *state, struct pw_sink *sink, struct pw_budget budget,
                                   struct pw_error *err)
{
    (void)budget;
    const struct pw_null_machine *machine = &pw_null_machine;
    struct pw_side_list sides = pw_sink_order(sink);
    PW_EACH(side, sides.items, sides.count) {
        if (pw_text_equal(sink->job->name, machine->failing) && *side == machine->failing_side &&
            sink->rotation.pairs == machine->failing_pair)
            return pw_sink_blame(sink, *side, pw_fail(err, machine->failure, "it broke"), NULL,
                                 err);
        pw_sink_add(sink, *side, pw_catalog_builtin(PW_TIME),
                    run(state, *side, side == sides.items), false);
    }
    pw_sink_end_pair(sink);
    pw_sink_row(sink)->forecast.too_few_runs = pw_sink_row(sink)->pairs < machine->stalls_after;
    return PW_OK;
}

const struct pw_driver pw_null_driver = {
    .kind = "null",
    .state_size = sizeof(struct costs),
    .recognises = recognises,
    .open = open_null,
    .close = close_null,
    .pilot = pilot,
    .pair = measure_pair,
};
