#include "project/init/survey.h"

#include <string.h>
#include <unistd.h>

#include "os/clock.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "project/build/checkout.h"
#include "project/build/environment.h"
#include "project/init/build_systems.h"
#include "util/text.h"

#define MOST_BUILDS 12
/* Of programs that do not claim to be benchmarks, of which a project may have hundreds. */
#define MOST_GUESSES 12
/* A program that ends sooner has done no work that is worth timing whole. */
#define LEAST_WHOLE_NS 20e6

/* The order of trying. */
enum rank {
    CLAIMED,
    TIMING,
    LAST_RESORT, /* only if nothing else is kept */
    NEVER
};

struct surveyor {
    struct pw_survey *survey;
    struct pw_arena *arena;
    struct pw_repo repo;
    const struct pw_progress *progress;
    const char *scratch;
    struct pw_source source;
    struct pw_strings env;
    struct pw_index settled; /* the sources of programs that have been built, or are tests */
    size_t guesses;
};

static bool has_source_in(const struct pw_build_target *target, const struct pw_index *paths)
{
    PW_EACH(source, target->sources.items, target->sources.count)
        if (pw_clues_has(paths, *source))
            return true;
    return false;
}

static enum rank rank_of(const struct pw_clues *clues, const struct pw_build_target *target)
{
    if (target->command)
        return LAST_RESORT;
    bool claims = target->run_count > 0;
    bool is_aside = false;
    PW_EACH(source, target->sources.items, target->sources.count) {
        claims |= pw_clues_claims(clues, *source);
        is_aside |= pw_clues_has(&clues->mains, *source) && pw_clues_is_aside(clues, *source);
    }
    bool times = has_source_in(target, &clues->timers);
    if (claims || (times && !is_aside && !target->is_test &&
                   pw_clues_says_benchmark(pw_path_name(target->program))))
        return CLAIMED;
    if (target->is_test || (is_aside && !times) || !clues->timers.keys.count)
        return NEVER;
    return times && !is_aside ? TIMING : LAST_RESORT;
}

static bool is_within(const struct pw_strings *some, const struct pw_strings *all)
{
    PW_EACH(item, some->items, some->count)
        if (!pw_strings_contain(all, *item))
            return false;
    return some->count > 0;
}

/* Whether it has some of the other's sources and no more, or all and a few that time nothing. */
static bool adds_no_benchmark(const struct pw_clues *clues, const struct pw_build_target *target,
                              const struct pw_build_target *other)
{
    PW_EACH(source, target->sources.items, target->sources.count)
        if (!pw_strings_contain(&other->sources, *source) && pw_clues_has(&clues->timers, *source))
            return false;
    return is_within(&target->sources, &other->sources) ||
           is_within(&other->sources, &target->sources);
}

/* One that has run already, and of which this is only another build, such as for AVX-512. */
static const char *find_twin(const struct pw_survey *survey, const struct pw_build_target *target)
{
    PW_EACH(known, survey->candidates, survey->candidate_count)
        if (known->target != target &&
            (known->is_kept ? !target->run_count : known->trial.outcome == PW_TRIAL_TOO_LONG) &&
            adds_no_benchmark(&survey->clues, target, known->target))
            return known->trial.entry.exe ? known->trial.entry.exe : known->target->program;
    return NULL;
}

static const char *build_target(struct pw_surveyed_build *build,
                                const struct pw_build_target *target)
{
    struct pw_arena *arena = build->inquiry.arena;
    const uint64_t start_ns = pw_clock_now_ns();
    const char *line = *target->name ? pw_arena_printf(arena, "%s %s", target->builder,
                                                       pw_text_shell_word(arena, target->name))
                                     : target->builder;
    const char *failure = pw_inquiry_build(&build->inquiry, line);
    /* A makefile may count on others' having been run. */
    if (failure && !build->needs_whole && *target->name && pw_text_starts(line, "make") &&
        !pw_inquiry_build(&build->inquiry, build->plan.whole)) {
        failure = pw_inquiry_build(&build->inquiry, line);
        build->needs_whole = !failure;
    }
    build->build_ns += pw_clock_since_ns(start_ns);
    return failure;
}

static void add_candidate(struct surveyor *s, struct pw_surveyed_program candidate)
{
    struct pw_survey *survey = s->survey;
    candidate.is_kept |= candidate.trial.outcome == PW_TRIAL_TIMED;
    survey->kept += candidate.is_kept;
    *PW_APPEND(s->arena, survey->candidates, survey->candidate_count) = candidate;
}

static void settle(struct surveyor *s, const struct pw_build_target *target)
{
    PW_EACH(source, target->sources.items, target->sources.count)
        pw_index_add(s->arena, &s->settled, *source);
}

static bool reads_a_clock(const char *path)
{
    return pw_file_is_program_with(
        path, PW_WORDS("clock", "gettimeofday", "getrusage", "wtime", "Wtime", "timespec_get"));
}

/* Builds it, if it is worth that. Returns why it is not to be run; or NULL. */
static const char *prepare(struct surveyor *s, struct pw_surveyed_program *candidate)
{
    struct pw_surveyed_build *build = &s->survey->builds[candidate->build];
    const struct pw_build_target *target = candidate->target;
    const char *twin = find_twin(s->survey, target);
    if (target->refusal)
        return target->refusal;
    if (twin) {
        settle(s, target);
        return pw_arena_printf(s->arena, "it is another build of %s", twin);
    }
    if ((!candidate->claims || target->command) && s->guesses++ >= MOST_GUESSES)
        return "enough programs that do not claim to be benchmarks had been tried";
    const char *failure = build_target(build, target);
    if (failure || target->command)
        return failure;
    settle(s, target);
    if (target->alias && access(pw_inquiry_path(&build->inquiry, target->alias), X_OK) == 0)
        candidate->trial.entry.exe = target->alias;
    const char *path = pw_inquiry_path(&build->inquiry, candidate->trial.entry.exe);
    if (access(path, X_OK) != 0)
        return "the build did not make it";
    return candidate->claims || has_source_in(target, &s->survey->clues.timers) ||
                   reads_a_clock(path)
               ? NULL
               : "it reads no clock";
}

static struct pw_surveyed_program candidate_for(const struct surveyor *s, size_t build,
                                                const struct pw_build_target *target,
                                                const char *reason)
{
    return (struct pw_surveyed_program){
        build, target,
        .trial = {.entry = {.exe = target->program, .command = target->command}, .reason = reason},
        .claims = target->command || rank_of(&s->survey->clues, target) == CLAIMED};
}

/* With nothing kept, the first program that reads a clock is worth a wait, whatever its name. */
static bool is_only_hope(const struct surveyor *s, const struct pw_build_target *target)
{
    return !s->survey->kept && s->guesses <= 1 && rank_of(&s->survey->clues, target) == TIMING;
}

static void try_target(struct surveyor *s, size_t build, const struct pw_build_target *target)
{
    const struct pw_inquiry *inquiry = &s->survey->builds[build].inquiry;
    struct pw_surveyed_program candidate = candidate_for(s, build, target, NULL);
    candidate.trial.reason = prepare(s, &candidate);
    const char *program = candidate.trial.entry.exe;
    if (candidate.trial.reason || !target->run_count) {
        const struct pw_declared_run plain = {.folder = target->folder};
        if (!candidate.trial.reason)
            candidate.trial = target->command
                                  ? pw_trial_of_command(inquiry, target->command)
                                  : pw_trial_of_program(inquiry, program, &plain, candidate.claims,
                                                        is_only_hope(s, target));
        add_candidate(s, candidate);
        return;
    }
    PW_EACH(run, target->runs, pw_interrupt_signal() ? 0 : target->run_count) {
        candidate.label = run->label;
        candidate.trial = pw_trial_of_program(inquiry, program, run, true, true);
        candidate.is_kept = candidate.trial.outcome == PW_TRIAL_UNTIMED;
        add_candidate(s, candidate);
    }
}

/* Shorter names go first, since a variant's name adds to that of the plain build. */
static void try_rank(struct surveyor *s, size_t build, enum rank rank)
{
    const struct pw_build_plan *plan = &s->survey->builds[build].plan;
    bool *done = pw_arena_alloc(s->arena, plan->target_count + 1, sizeof *done);
    while (!pw_interrupt_signal()) {
        const struct pw_build_target *next = NULL;
        PW_EACH(target, plan->targets, plan->target_count)
            if (!done[target - plan->targets] && rank_of(&s->survey->clues, target) == rank &&
                (!next || strlen(target->name) < strlen(next->name)))
                next = target;
        if (!next)
            return;
        done[next - plan->targets] = true;
        bool is_known = next->sources.count && !next->run_count;
        PW_EACH(source, next->sources.items, next->sources.count)
            is_known &= pw_clues_has(&s->settled, *source);
        /* Another build system has made the same program. */
        bool is_repeat = false;
        PW_EACH(known, s->survey->candidates, is_known ? s->survey->candidate_count : 0)
            is_repeat |=
                known->build != build && is_within(&known->target->sources, &next->sources);
        if (!is_repeat)
            try_target(s, build, next);
    }
}

static bool is_worth_asking(const struct surveyor *s, const struct pw_build_root *root)
{
    const struct pw_survey *survey = s->survey;
    const struct pw_clues *clues = &survey->clues;
    const struct pw_inquiry place = {.folder = root->folder};
    if (root->is_last_resort) {
        bool has_benchmark = survey->kept || survey->failures.count;
        PW_EACH(candidate, survey->candidates, survey->candidate_count)
            has_benchmark |= candidate->claims;
        return !has_benchmark;
    }
    PW_EACH(candidate, survey->candidates, survey->candidate_count)
        if (candidate->is_kept &&
            strcmp(survey->builds[candidate->build].inquiry.folder, root->folder) == 0)
            return false;
    if (strcmp(root->folder, ".") == 0)
        return true;
    PW_EACH(source, clues->timers.keys.items, clues->timers.keys.count)
        if (pw_inquiry_covers(&place, *source) && !pw_clues_has(&s->settled, *source) &&
            (pw_clues_claims(clues, *source) ||
             (!survey->kept && !pw_clues_is_aside(clues, *source))))
            return true;
    /* Some keep their build files in a folder of their own, away from the code. */
    bool has_code = false;
    PW_EACH(file, clues->files.keys.items, clues->files.keys.count)
        has_code |= pw_inquiry_covers(&place, *file) && pw_clues_is_code(*file);
    return !survey->kept && !has_code &&
           (root->is_project || pw_clues_says_benchmark(root->folder)) &&
           !pw_clues_is_aside(clues, pw_arena_printf(s->arena, "%s/", root->folder));
}

/* A build may write among the sources, so each gets its own copy of the working tree. */
static enum pw_status ask(struct surveyor *s, const struct pw_build_root *root,
                          struct pw_error *err)
{
    struct pw_arena *arena = s->arena;
    struct pw_survey *survey = s->survey;
    const size_t number = survey->build_count;
    const char *checkout = pw_arena_printf(arena, "%s/tree%zu", s->scratch, number);
    enum pw_status status = pw_checkout_update(checkout, &s->source, err);
    if (status != PW_OK)
        return status;
    struct pw_surveyed_build *build = PW_APPEND(arena, survey->builds, survey->build_count);
    build->inquiry = (struct pw_inquiry){arena,    s->progress,  &survey->clues,
                                         checkout, root->folder, s->env.items};
    build->plan = root->ask(&build->inquiry);
    if (build->plan.failure)
        pw_strings_add(
            arena, &survey->failures,
            pw_arena_printf(arena, "%s%s", build->plan.failure,
                            s->source.absent.count
                                ? " It may need `git submodule update --init --recursive`."
                                : ""));
    try_rank(s, number, CLAIMED);
    try_rank(s, number, TIMING);
    PW_EACH(target, build->plan.targets, build->plan.target_count)
        if (target->is_test && rank_of(&survey->clues, target) == NEVER)
            settle(s, target);
    return pw_interrupt_check(err);
}

static void note_untried(struct surveyor *s, size_t build, bool tried_last_resort)
{
    const struct pw_clues *clues = &s->survey->clues;
    const struct pw_build_plan *plan = &s->survey->builds[build].plan;
    PW_EACH(target, plan->targets, plan->target_count) {
        enum rank rank = rank_of(clues, target);
        if (!target->command && !has_source_in(target, &clues->timers))
            continue;
        if (rank == NEVER)
            add_candidate(s, candidate_for(s, build, target, "the build runs it as a test"));
        if (rank == LAST_RESORT && !tried_last_resort)
            add_candidate(s, candidate_for(s, build, target,
                                           target->command
                                               ? "the programs are measured directly"
                                               : "it is an example, a test or a contribution"));
    }
}

static void conclude(struct surveyor *s)
{
    struct pw_survey *survey = s->survey;
    for (size_t build = 0; build < survey->build_count; build++) {
        bool is_needed = !survey->kept;
        if (is_needed)
            try_rank(s, build, LAST_RESORT);
        note_untried(s, build, is_needed);
    }
    const bool has_none = !survey->kept;
    PW_EACH(candidate, survey->candidates, has_none ? survey->candidate_count : 0) {
        candidate->is_kept = candidate->claims && candidate->target->program &&
                             candidate->trial.outcome == PW_TRIAL_UNTIMED &&
                             candidate->trial.elapsed_ns >= LEAST_WHOLE_NS;
        survey->kept += candidate->is_kept;
    }
}

static enum pw_status explore(struct surveyor *s, struct pw_build_roots roots, struct pw_error *err)
{
    s->scratch = pw_path_resolve(s->arena, s->scratch);
    s->repo.private_objects = pw_path_join(s->arena, s->scratch, "objects");
    s->env = pw_environment_of_build(s->arena, s->scratch);
    pw_progress_step(s->progress, "Looking for benchmarks. The project's programs will be built "
                                  "and run briefly, in a temporary checkout.");
    enum pw_status status = pw_folder_make(s->repo.private_objects, err);
    if (status == PW_OK)
        status = pw_source_of_work(&s->repo, &s->source, &(struct pw_strings){0}, err);
    PW_EACH(root, roots.items, roots.count)
        if (status == PW_OK && s->survey->build_count < MOST_BUILDS && is_worth_asking(s, root))
            status = ask(s, root, err);
    if (status == PW_OK)
        conclude(s);
    return status == PW_OK ? pw_interrupt_check(err) : status;
}

enum pw_status pw_survey(struct pw_survey *out, const struct pw_repo *repo,
                         const struct pw_progress *progress, struct pw_error *err)
{
    *out = (struct pw_survey){.clues = pw_clues_gather(repo)};
    const struct pw_clues *clues = &out->clues;
    struct surveyor s = {out, repo->arena, *repo, .progress = progress};
    const struct pw_build_roots roots = pw_build_systems_find(repo, clues);
    enum pw_status status = PW_OK;
    if (roots.count && (clues->timers.keys.count || clues->build_speaks_of_benchmarks) &&
        (status = pw_folder_make_temporary(s.arena, &s.scratch, err)) == PW_OK) {
        status = explore(&s, roots, err);
        pw_path_remove(s.scratch);
    }
    PW_EACH(source, clues->timers.keys.items, clues->timers.keys.count) {
        bool is_unbuilt = pw_clues_claims(clues, *source);
        PW_EACH(candidate, out->candidates, is_unbuilt ? out->candidate_count : 0)
            is_unbuilt &= !pw_strings_contain(&candidate->target->sources, *source);
        if (is_unbuilt)
            pw_strings_add(s.arena, &out->unbuilt, *source);
    }
    return status;
}
