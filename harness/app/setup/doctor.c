#include "app/setup/doctor.h"

#include <stdlib.h>
#include <unistd.h>

#include "counters/access.h"
#include "counters/accounting.h"
#include "counters/catalog.h"
#include "counters/derive.h"
#include "counters/plan.h"
#include "measure/footprint/syscall_watch.h"
#include "measure/footprint/tracees.h"
#include "measure/slicing/clock_library.h"
#include "os/files.h"
#include "os/process.h"
#include "profiling/perf/feed.h"
#include "project/project.h"
#include "util/text.h"

struct checkup {
    struct pw_arena *arena;
    const char *project; /* its folder */
    struct pw_doctor_result result;
};

static void add_metric(struct checkup *checkup, const struct pw_metric *metric,
                       const char *unavailable, const char *detail)
{
    *PW_APPEND(checkup->arena, checkup->result.metrics, checkup->result.metric_count) =
        (struct pw_doctor_metric){*metric, !unavailable, unavailable ? unavailable : detail};
}

/* `remedy` is advice for when the check is not good. */
static void add_check(struct checkup *checkup, const char *name, bool good, const char *detail,
                      const char *remedy)
{
    *PW_APPEND(checkup->arena, checkup->result.checks, checkup->result.check_count) =
        (struct pw_doctor_check){name, good, detail};
    if (!good && remedy)
        pw_strings_add(checkup->arena, &checkup->result.advice, remedy);
}

static enum pw_status examine_metrics(struct checkup *checkup, const struct pw_settings *settings,
                                      struct pw_error *err)
{
    for (enum pw_builtin which = 0; which < PW_THROUGHPUT; which++)
        add_metric(checkup, pw_catalog_builtin(which), NULL,
                   which == PW_TIME ? "the clock" : "the kernel's accounting");

    struct pw_rules rules = pw_settings_resolve(checkup->arena, settings, NULL);
    struct pw_counter_plan plan;
    const struct pw_counter_wishes wishes = {rules.metrics, .groups = rules.groups,
                                             .project = checkup->project};
    enum pw_status status = pw_counter_plan_make(checkup->arena, &plan, &wishes, err);
    for (size_t i = 0; status == PW_OK && i < plan.count; i++) {
        const struct pw_counter *counter = &plan.counters[i];
        const char *detail = "simulated by Valgrind";
        if (pw_counter_in_pass(counter, counter->pass))
            detail = pw_arena_printf(checkup->arena, "%s, in pass %zu of %zu%s",
                                     counter->metric.event, counter->pass + 1, plan.pass_count,
                                     counter->proven ? "" : "; but it read 0 on a test load");
        add_metric(checkup, &counter->metric, counter->unavailable, detail);
    }
    return status;
}

static void examine_group(struct checkup *checkup, const char *name)
{
    struct pw_arena *arena = checkup->arena;
    struct pw_counter_wishes wishes = {.project = checkup->project};
    pw_strings_add(arena, &wishes.metrics, "time");
    pw_strings_add(arena, &wishes.groups, name);
    struct pw_group group;
    struct pw_counter_plan plan = {0};
    struct pw_error err;
    const char *obstacle = NULL;
    if (pw_group_load(arena, &group, name, checkup->project, &err) != PW_OK ||
        pw_counter_plan_make(arena, &plan, &wishes, &err) != PW_OK)
        obstacle = pw_arena_copy(arena, err.message);
    PW_EACH(counter, plan.counters, plan.count)
        obstacle = obstacle ? obstacle : counter->unavailable;

    struct pw_strings gives = {0};
    PW_EACH(derived, plan.derived, plan.derived_count) {
        const char *reason = pw_derive_obstacle(&plan, derived);
        obstacle = obstacle ? obstacle : reason;
        if (!reason)
            pw_strings_add(arena, &gives, derived->metric.name);
    }
    const char *detail = group.summary ? group.summary : pw_strings_join(arena, &gives, ", ");
    if (obstacle)
        detail = gives.count ? pw_arena_printf(arena, "only %s: %s",
                                               pw_strings_join(arena, &gives, ", "), obstacle)
                             : obstacle;
    *PW_APPEND(arena, checkup->result.groups, checkup->result.group_count) =
        (struct pw_doctor_group){{name, !obstacle, detail}, plan.simulates, gives};
}

static const char *version_of(struct pw_arena *arena, const char *program)
{
    struct pw_capture capture;
    struct pw_error ignored;
    bool ran = pw_process_run(arena, &capture,
                              (struct pw_spawn_request){.argv = PW_WORDS(program, "--version")},
                              true, 10e9, &ignored) == PW_OK;
    return ran && capture.wait_status == 0 ? pw_text_tail(arena, capture.output.data, 1) : NULL;
}

static void examine_counters(struct checkup *checkup)
{
    struct pw_arena *arena = checkup->arena;
    struct pw_access_facts facts = pw_access_gather(arena);
    struct pw_obstacle software = pw_access_explain(arena, &facts, false);
    struct pw_obstacle obstacle = pw_access_explain(arena, &facts, true);
    add_check(checkup, "hardware_counters", !obstacle.reason,
              obstacle.reason ? obstacle.reason
                              : pw_arena_printf(arena, "perf_event_paranoid is %d", facts.paranoid),
              obstacle.reason
                  ? pw_arena_printf(arena, "For hardware counters, %s.", obstacle.remedy)
                  : NULL);
    add_check(checkup, "papi", facts.papi_version && !*facts.papi_disabled,
              facts.papi_version
                  ? pw_arena_printf(arena, "version %s%s%s", facts.papi_version,
                                    *facts.papi_disabled ? ", with its CPU counters off: " : "",
                                    facts.papi_disabled)
                  : facts.papi_error,
              software.reason && !pw_text_equal(software.remedy, obstacle.remedy)
                  ? pw_arena_printf(arena, "For PAPI's events, %s.", software.remedy)
                  : NULL);

    const char *valgrind = version_of(arena, "valgrind");
    add_check(checkup, "simulated_counters", valgrind != NULL,
              valgrind ? valgrind : "Valgrind is not on PATH",
              obstacle.reason ? "For instruction counts without them, install valgrind." : NULL);
    if (valgrind && obstacle.reason)
        pw_strings_add(arena, &checkup->result.advice,
                       "Without them, --metrics instructions,branch_misses,cache_misses simulates "
                       "those three.");
}

static void examine_tools(struct checkup *checkup)
{
    struct pw_arena *arena = checkup->arena;
    struct pw_obstacle obstacle = pw_feed_obstacle(arena);
    const char *clock = obstacle.reason || pw_feed_sampling().uses_cycles
                            ? "samples by cycles"
                            : "samples by the CPU clock";
    add_check(
        checkup, "profiles_and_traces", !obstacle.reason, obstacle.reason ? obstacle.reason : clock,
        obstacle.reason ? pw_arena_printf(arena, "For profiles and traces, %s.", obstacle.remedy)
                        : NULL);
    const char *git = version_of(arena, "git");
    struct pw_error ignored;
    add_check(checkup, "git", pw_git_require(arena, PW_GIT_OLDEST, &ignored) == PW_OK,
              git ? git : "not on PATH",
              "To compare revisions, install git " PW_GIT_OLDEST " or later.");
}

static void do_nothing(void *argument)
{
    (void)argument;
}

/* What taking turns, and measuring only what a change reaches, need. */
static void examine_shortcuts(struct checkup *checkup)
{
    struct pw_arena *arena = checkup->arena;
    const char *refusal = NULL;
    pw_syscall_watch(&(struct pw_syscall_watch){.run = do_nothing}, &refusal);
    add_check(
        checkup, "system_call_watch", !refusal, refusal ? refusal : "seccomp allows it",
        "Without a watch on system calls, programs alternate whole unless you pass "
        "--interleave slices, which is several times less precise. No benchmark is identical, "
        "and a side that uses the other's files is not noticed.");
    const bool traces = pw_tracees_are_allowed();
    add_check(
        checkup, "function_tracing", traces, traces ? "ptrace is allowed" : "ptrace is not allowed",
        "Without ptrace (kernel.yama.ptrace_scope at most 1), any change to a program has all "
        "its benchmarks measured.");
#if defined(__x86_64__) && !defined(PW_HAS_ZYDIS)
    const bool decodes = false;
#else
    const bool decodes = true;
#endif
    add_check(checkup, "disassembler", decodes,
              decodes ? "it is built in" : "this copy was built without Zydis",
              "Without Zydis 4, any change to a program has all its benchmarks measured.");
    const char *library = pw_clock_library_path(arena);
    add_check(checkup, "clock_library", library != NULL,
              library ? library : "it is missing, or has a space or a colon in its path",
              "Without the clock library, programs that time themselves alternate whole, and a "
              "printed timing needs a unit. Install perfward in a folder with no space or colon.");
    const bool coarse = pw_machine_has_coarse_clocks();
    add_check(checkup, "cpu_clocks", !coarse,
              coarse ? "they move in steps that are longer than a turn" : "they are exact",
              "With coarse clocks of CPU time, as under gVisor, programs alternate whole, and time "
              "that others took is not left out.");
    const char *ccache = pw_process_find(arena, "ccache", NULL);
    add_check(checkup, "ccache", ccache != NULL, ccache ? ccache : "not on PATH",
              "Without ccache, all of the project is compiled for each commit.");
}

static void examine_noise(struct checkup *checkup, const struct pw_machine *machine)
{
    struct pw_arena *arena = checkup->arena;
    struct pw_schedstat stat;
    bool accounts = pw_accounting_schedstat(getpid(), &stat);
    add_check(checkup, "load_correction", accounts,
              accounts ? "the kernel tells when other programs had the CPU"
                       : "there is no /proc/self/schedstat",
              "Without the scheduler's statistics, sleeping and threaded benchmarks are noisier "
              "under load.");
    bool random = !pw_text_equal(pw_file_text(arena, "/proc/sys/kernel/randomize_va_space"), "0");
    add_check(checkup, "address_randomisation", random,
              random ? "each process draws its own addresses" : "it is turned off",
              "Turn address randomisation on (sysctl kernel.randomize_va_space=2), or one lucky "
              "layout counts as the truth.");
    double load = 0;
    getloadavg(&load, 1);
    add_check(checkup, "idle", load < 0.5 * machine->cpus,
              pw_arena_printf(arena, "the load average is %.2f", load),
              "Load widens the intervals. `perfward calibrate` tells by how much.");
}

static void examine_project(struct checkup *checkup)
{
    struct pw_repo repo;
    struct pw_config config;
    struct pw_error err;
    enum pw_config_place place = PW_CONFIG_NOWHERE;
    if (pw_git_open(checkup->arena, &repo, ".", &err) != PW_OK)
        return;
    if (pw_project_config(&repo, &config, &place, &(struct pw_origin){0}, &err) != PW_OK)
        add_check(checkup, "config", false, pw_arena_copy(checkup->arena, err.message), NULL);
    else
        add_check(checkup, "config", place != PW_CONFIG_NOWHERE,
                  place == PW_CONFIG_NOWHERE ? "this repository has no " PW_CONFIG_NAME
                                             : PW_CONFIG_NAME " is valid",
                  "`perfward init` writes a " PW_CONFIG_NAME ".");
}

enum pw_status pw_app_doctor(const struct pw_app *app, struct pw_doctor_result *out,
                             struct pw_error *err)
{
    struct pw_repo repo;
    struct checkup checkup = {.arena = app->arena,
                              .result.machine = pw_machine_describe(app->arena)};
    checkup.project = pw_git_open(app->arena, &repo, ".", err) == PW_OK ? repo.root : ".";
    enum pw_status status = examine_metrics(&checkup, &app->settings, err);
    if (status != PW_OK)
        return status;
    struct pw_strings groups = pw_group_names(app->arena, checkup.project);
    PW_EACH(name, groups.items, groups.count)
        examine_group(&checkup, *name);
    examine_counters(&checkup);
    examine_tools(&checkup);
    examine_shortcuts(&checkup);
    examine_noise(&checkup, &checkup.result.machine);
    examine_project(&checkup);
    *out = checkup.result;
    return PW_OK;
}
