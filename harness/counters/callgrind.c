#include "counters/callgrind.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "os/files.h"
#include "util/text.h"

#define SPAN_END "pw_simulation_end_"

static bool wants(const struct pw_counter_plan *plan, const char *event)
{
    for (size_t i = 0; i < plan->count; i++)
        if (pw_metric_is_simulated(&plan->counters[i].metric) &&
            strstr(plan->counters[i].metric.event, event))
            return true;
    return false;
}

static bool wants_caches(const struct pw_counter_plan *plan)
{
    return wants(plan, "D") || wants(plan, "mr");
}

bool pw_callgrind_can_start_late(const struct pw_counter_plan *plan)
{
    return !wants_caches(plan) && !wants(plan, "B");
}

/* Valgrind expands % in file names. */
static const char *file_option(struct pw_arena *arena, const char *option, const char *folder,
                               const char *name)
{
    struct pw_buffer word = pw_buffer_new(arena);
    pw_buffer_printf(&word, "%s=", option);
    for (; *folder; folder++)
        pw_buffer_printf(&word, "%c%s", *folder, *folder == '%' ? "%" : "");
    pw_buffer_printf(&word, "/%s.%%p", name);
    return word.data;
}

struct pw_strings pw_callgrind_words(const struct pw_callgrind *run)
{
    struct pw_arena *arena = run->arena;
    const struct pw_counter_plan *plan = run->plan;
    struct pw_strings words = {0};
    pw_strings_extend(arena, &words,
                      PW_WORDS("valgrind", "--command-line-only=yes", "--tool=callgrind",
                               "--vgdb=no", "--trace-children=yes", "--fair-sched=try",
                               "--dump-line=no", "--read-inline-info=no",
                               file_option(arena, "--log-file", run->folder, "log"),
                               file_option(arena, "--callgrind-out-file", run->folder, "dump")));
    if (run->costs)
        pw_strings_extend(
            arena, &words,
            PW_WORDS("--dump-instr=yes", "--compress-pos=no", "--compress-strings=no"));
    if (!run->whole)
        pw_strings_extend(
            arena, &words,
            PW_WORDS("--dump-before=pw_simulation_begin_", "--dump-before=" SPAN_END));
    if (run->starts_late)
        pw_strings_add(arena, &words, "--instr-atstart=no");
    /* A fixed cache, since the host's would give each machine its own counts. */
    if (wants_caches(plan))
        pw_strings_extend(arena, &words,
                          PW_WORDS("--cache-sim=yes", "--I1=32768,8,64", "--D1=32768,8,64",
                                   "--LL=8388608,16,64"));
    if (wants(plan, "B"))
        pw_strings_add(arena, &words, "--branch-sim=yes");
    /* A child would inherit its parent's counts, and report them a second time. */
    if (run->whole)
        pw_strings_extend(arena, &words, PW_WORDS("--dump-before=fork", "--dump-before=vfork"));
    return words;
}

/* The words after `key` on the line that starts with it. */
static struct pw_strings header(struct pw_arena *arena, const char *dump, const char *key)
{
    const char *line = strstr(dump, key);
    line = line ? line + strlen(key) : "";
    return pw_strings_split(arena, line, strcspn(line, "\n"), ' ');
}

/* A bit for each of the dump's columns that the formula, such as Bcm+Bim, adds up. */
static uint64_t find_columns(struct pw_arena *arena, const char *dump, const char *formula)
{
    struct pw_strings wanted = pw_strings_split(arena, formula, strlen(formula), '+');
    struct pw_strings events = header(arena, dump, "\nevents:");
    uint64_t columns = 0;
    for (size_t i = 0; i < events.count && i < 64; i++)
        columns |= (uint64_t)pw_strings_contain(&wanted, events.items[i]) << i;
    return columns;
}

/* A line leaves out the zeros at its end. */
static double sum_columns(const char *numbers, uint64_t columns)
{
    double sum = 0;
    for (char *end = NULL; columns && *numbers == ' '; columns >>= 1U, numbers = end)
        sum += (double)(strtoull(numbers, &end, 10) * (columns & 1U));
    return sum;
}

static const char *formula_of(const struct pw_counter *counter)
{
    return strchr(counter->metric.event, ':') + 1;
}

/*
 * A line of an address and its counts belongs to the latest ob=. After calls= it has the whole cost
 * of those calls, which go to the module of any cob= just before. The format is in Valgrind's
 * manual.
 */
static void add_costs(const struct pw_callgrind *run, struct pw_arena *scratch, const char *dump)
{
    uint64_t columns = find_columns(scratch, dump, formula_of(run->plan->counters));
    struct pw_strings lines = pw_strings_lines(scratch, dump);
    const char *module = "";
    const char *callee = NULL;
    const char *calls = NULL;
    PW_EACH(line, lines.items, lines.count) {
        if (pw_text_starts(*line, "ob="))
            module = pw_arena_copy(run->arena, *line + strlen("ob="));
        else if (pw_text_starts(*line, "cob="))
            callee = pw_arena_copy(run->arena, *line + strlen("cob="));
        else if (pw_text_starts(*line, "calls="))
            calls = *line + strlen("calls=");
        if (!pw_text_starts(*line, "0x"))
            continue;
        char *numbers = NULL;
        struct pw_code_address place = {module, strtoull(*line, &numbers, 16)};
        double amount = sum_columns(numbers, columns);
        /* A count of 0 is for a call that began earlier, and has all of the span inside it. */
        if (amount > 0 && (!calls || (callee && *calls != '0')))
            *PW_APPEND(run->arena, run->costs->items, run->costs->count) = (struct pw_code_cost){
                amount, memcpy(pw_arena_alloc(run->arena, 1, sizeof place), &place, sizeof place),
                1, callee};
        char *target = NULL;
        const double count = calls ? strtod(calls, &target) : 0;
        if (calls && count > 0)
            *PW_APPEND(run->arena, run->costs->entries, run->costs->entry_count) =
                (struct pw_code_entry){{callee ? callee : module, strtoull(target, NULL, 16)},
                                       count};
        callee = calls = NULL;
    }
}

static enum pw_status add_dump(const struct pw_callgrind *run, const char *path, double *counts,
                               double *instructions, struct pw_error *err)
{
    const struct pw_counter_plan *plan = run->plan;
    struct pw_arena *scratch = pw_arena_new();
    struct pw_buffer dump = pw_buffer_new(scratch);
    enum pw_status status = pw_file_read(&dump, path, 1U << 30U, err);
    /* An empty file is the one that a running process keeps for its last dump. */
    if (dump.length)
        unlink(path);
    const char *totals = strstr(dump.data, "\ntotals:");
    if (totals && (run->whole || strstr(dump.data, "Trigger: --dump-before=" SPAN_END))) {
        totals += strlen("\ntotals:");
        *instructions += sum_columns(totals, find_columns(scratch, dump.data, "Ir"));
        for (size_t i = 0; i < plan->count; i++)
            if (pw_metric_is_simulated(&plan->counters[i].metric))
                counts[i] += sum_columns(
                    totals, find_columns(scratch, dump.data, formula_of(&plan->counters[i])));
        if (run->costs)
            add_costs(run, scratch, dump.data);
    }
    pw_arena_free(scratch);
    return status;
}

enum pw_status pw_callgrind_collect(const struct pw_callgrind *run, double *counts,
                                    double *instructions, struct pw_error *err)
{
    struct pw_strings names = pw_folder_list(run->arena, run->folder);
    enum pw_status status = PW_OK;
    *instructions = 0;
    memset(counts, 0, run->plan->count * sizeof *counts);
    for (size_t i = 0; status == PW_OK && i < names.count; i++)
        if (pw_text_starts(names.items[i], "dump."))
            status = add_dump(run, pw_path_join(run->arena, run->folder, names.items[i]), counts,
                              instructions, err);
    if (status == PW_OK && *instructions == 0)
        return pw_fail(err, PW_EBENCHMARK,
                       "it gave no counts. A stripped program needs the shared libperfward, so "
                       "that callgrind can find the measured loop");
    return status;
}

const char *pw_callgrind_explain(struct pw_arena *arena, const char *folder, const char *failure)
{
    static const struct {
        const char *sign;
        const char *meaning;
    } causes[] = {
        {"Unrecognised instruction", "Valgrind cannot run an instruction in this program, probably "
                                     "AVX-512 or SVE. Build without "
                                     "-march=native (on x86-64, -march=x86-64-v3 works)"},
        {"unhandled dwarf2 abbrev", "this Valgrind cannot read DWARF 5. Build with -gdwarf-4"},
    };
    struct pw_strings names = pw_folder_list(arena, folder);
    for (size_t i = 0; i < names.count; i++) {
        const char *log = pw_text_starts(names.items[i], "log.")
                              ? pw_file_text(arena, pw_path_join(arena, folder, names.items[i]))
                              : NULL;
        for (size_t j = 0; log && j < PW_COUNT(causes); j++)
            if (strstr(log, causes[j].sign))
                return causes[j].meaning;
    }
    return pw_arena_printf(arena, "under Valgrind, %s", failure);
}
