#include "project/init/trial.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "measure/measure.h"
#include "os/clock.h"
#include "os/files.h"
#include "project/init/usage.h"
#include "util/text.h"
#include "util/units.h"

/* For a listing, which is two or three runs: of what claims to be a benchmark, and of any other. */
#define LONG_LIMIT_NS 45e9
#define SHORT_LIMIT_NS 10e9
#define HELP_LIMIT_NS 5e9
#define MOST_FLAGS 2
#define MOST_INPUTS 4
#define MOST_INPUT_BYTES (8 << 20)

/* Shared with the copy of this process that lists. */
struct listing {
    const struct pw_inquiry *inquiry;
    const struct pw_entry *entry;
    struct pw_exec_hook hook;
    size_t benchmarks;
    struct pw_error err;
};

/* A listing has no limit on its whole length, so it runs in a process that can be ended. */
static void list_and_exit(void *data)
{
    struct listing *listing = data;
    const struct pw_inquiry *inquiry = listing->inquiry;
    struct pw_arena *arena = inquiry->arena;
    const struct pw_site site = {.folder = inquiry->checkout,
                                 .entries = listing->entry,
                                 .entry_count = 1,
                                 .layout_not_varied = "it is on trial"};
    struct pw_settings settings = {0};
    struct pw_strings names = {0};
    struct pw_strings lines = {0};
    const struct pw_request request = {
        .sites[PW_HEAD] = &site, .settings = &settings, .sources = &lines};
    /* What it leaves if it is ended then goes with the checkout. */
    setenv("TMPDIR", pw_path_parent(arena, inquiry->checkout), 1);
    if (pw_measure_list(arena, &names, &request, &listing->err) == PW_OK)
        PW_EACH(line, lines.items, lines.count)
            listing->benchmarks += listing->entry->exe || **line;
    _exit(0);
}

const char *pw_trial_words(struct pw_arena *arena, const struct pw_entry *entry)
{
    if (entry->command)
        return entry->command;
    struct pw_buffer text = pw_buffer_new(arena);
    pw_buffer_printf(&text, "%s%s", strchr(entry->exe, '/') ? "" : "./",
                     pw_text_shell_word(arena, entry->exe));
    PW_EACH(arg, entry->args.items, entry->args.count)
        pw_buffer_printf(&text, " %s", pw_text_shell_word(arena, *arg));
    return text.data;
}

/* The cause in a listing's message, without the advice that follows it. */
static const char *cause_in(struct pw_arena *arena, const char *message)
{
    const char *cause = strstr(message, ": ");
    cause = cause && pw_text_starts(message, "cannot list") ? cause + 2 : message;
    const char *end = strstr(cause, ". ");
    size_t length = strcspn(cause, "\n");
    length = end && (size_t)(end - cause) < length ? (size_t)(end - cause) : length;
    return length ? pw_arena_slice(arena, cause, length) : "it prints no timings";
}

static struct pw_trial_result list(const struct pw_inquiry *inquiry, struct pw_entry entry,
                                   double limit_ns)
{
    struct pw_arena *arena = inquiry->arena;
    struct pw_trial_result trial = {.entry = entry, .reason = "there is no memory to try it"};
    struct listing *listing = pw_process_share(sizeof *listing);
    if (!listing)
        return trial;
    *listing = (struct listing){inquiry, &entry, .hook = {list_and_exit, .data = listing}};
    pw_progress_step(inquiry->progress, "Trying %s, for at most %.0f s",
                     pw_trial_words(arena, &entry), limit_ns / 1e9);
    const uint64_t start_ns = pw_clock_now_ns();
    const struct pw_spawn_request spawn = {
        .argv = PW_WORDS("perfward"), .hook = &listing->hook, .no_terminal = true};
    struct pw_capture capture;
    pw_process_adopt_orphans();
    pw_process_run(arena, &capture, spawn, true, limit_ns, &listing->err);
    pw_process_sweep();
    trial.elapsed_ns = pw_clock_since_ns(start_ns);
    trial.benchmarks = capture.timed_out ? 0 : listing->benchmarks;
    trial.outcome = trial.benchmarks    ? PW_TRIAL_TIMED
                    : capture.timed_out ? PW_TRIAL_TOO_LONG
                                        : PW_TRIAL_FAILED;
    trial.reason = capture.timed_out
                       ? pw_arena_printf(arena, "its trial did not end in %.0f s", limit_ns / 1e9)
                       : cause_in(arena, listing->err.message);
    return trial;
}

static struct pw_capture run_plainly(const struct pw_inquiry *inquiry, const char *line,
                                     double limit_ns)
{
    const struct pw_spawn_request spawn = {
        .argv = PW_WORDS("/bin/sh", "-c", line), .folder = inquiry->checkout, .no_terminal = true};
    struct pw_capture capture;
    struct pw_error ignored;
    if (pw_process_run(inquiry->arena, &capture, spawn, true, limit_ns, &ignored) != PW_OK)
        capture.wait_status = -1;
    pw_process_sweep();
    return capture;
}

static const char *help_of(const struct pw_inquiry *inquiry, const char *program)
{
    struct pw_arena *arena = inquiry->arena;
    struct pw_buffer help = pw_buffer_new(arena);
    const char *words = pw_trial_words(arena, &(struct pw_entry){.exe = program});
    /* One that then aborts, as MPI programs do, loses what it has buffered for a pipe. */
    if (pw_process_find(arena, "stdbuf", NULL))
        words = pw_arena_printf(arena, "stdbuf -oL %s", words);
    for (const char *const *flag = PW_WORDS("--help", "-h"); *flag; flag++) {
        const struct pw_capture capture =
            run_plainly(inquiry, pw_arena_printf(arena, "%s %s", words, *flag), HELP_LIMIT_NS);
        pw_buffer_printf(&help, "%.20000s\n", capture.output.data);
        if (capture.timed_out)
            break;
    }
    /* The usage line starts with the program's path, which may have spaces. */
    return pw_text_replace(arena, help.data, program, "program");
}

static const char *ending_of(const char *path)
{
    const char *dot = strrchr(pw_path_name(path), '.');
    return dot ? dot : "";
}

/* Both sides get the head's version of an input, so it must be no part of the build. */
static bool may_be_input(const char *path)
{
    return pw_text_matches_any(PW_WORDS("*.txt", "*.md", "*.rst", "*.xml", "*.html", "*.json",
                                        "*.csv", "*.yaml", "*.bin", "*.dat", "*.png", "*.jpg",
                                        "*.wav", "*.gz", "*LICENSE", "*COPYING"),
                               path) &&
           !pw_text_matches_any(PW_WORDS("*CMake*", "*meson*", "*perfward*"), path);
}

/* The largest file of a kind that is not among `kinds`; or NULL. */
static const char *next_input(const struct pw_inquiry *inquiry, const struct pw_strings *kinds)
{
    const struct pw_strings *files = &inquiry->clues->files.keys;
    const char *largest = NULL;
    off_t most = 0;
    PW_EACH(file, files->items, files->count) {
        struct stat about;
        if (may_be_input(*file) && !pw_strings_contain(kinds, ending_of(*file)) &&
            lstat(pw_inquiry_path(inquiry, *file), &about) == 0 && S_ISREG(about.st_mode) &&
            about.st_size > most && about.st_size <= MOST_INPUT_BYTES) {
            largest = *file;
            most = about.st_size;
        }
    }
    return largest;
}

static struct pw_trial_result list_with(const struct pw_inquiry *inquiry, struct pw_entry entry,
                                        const char *const *args, double limit_ns)
{
    const struct pw_strings own = entry.args;
    entry.args = (struct pw_strings){0};
    pw_strings_extend(inquiry->arena, &entry.args, args);
    pw_strings_extend(inquiry->arena, &entry.args, own.items);
    struct pw_trial_result trial = list(inquiry, entry, limit_ns);
    trial.args_are_guessed = true;
    return trial;
}

static struct pw_trial_result try_operands(const struct pw_inquiry *inquiry, struct pw_entry entry,
                                           const char *help)
{
    struct pw_arena *arena = inquiry->arena;
    struct pw_trial_result trial = {0};
    struct pw_strings kinds = {0};
    while (trial.outcome == PW_TRIAL_FAILED && kinds.count < MOST_INPUTS) {
        const char *file = next_input(inquiry, &kinds);
        const struct pw_strings args = pw_usage_operands(arena, help, file);
        if (!args.count)
            break;
        trial = list_with(inquiry, entry, args.items, SHORT_LIMIT_NS);
        if (!file || !pw_strings_contain(&args, file))
            break;
        trial.input = file;
        pw_strings_add(arena, &kinds, ending_of(file));
    }
    return trial;
}

/* With the checkout's own path taken out, for a program that starts at `root` from the root. */
static struct pw_strings portable(const struct pw_inquiry *inquiry, const struct pw_strings *args,
                                  const char *root)
{
    struct pw_strings out = {0};
    PW_EACH(arg, args->items, args->count)
        pw_strings_add(inquiry->arena, &out,
                       pw_text_replace(inquiry->arena, *arg, inquiry->checkout, root));
    return out;
}

static const char *command_in_folder(const struct pw_inquiry *inquiry, const char *program,
                                     const struct pw_declared_run *run)
{
    struct pw_arena *arena = inquiry->arena;
    const char *root = "..";
    for (const char *at = run->folder; (at = strchr(at + 1, '/'));)
        root = pw_arena_printf(arena, "../%s", root);
    const char *below = pw_path_below(run->folder, program);
    const struct pw_entry entry = {.exe = below ? below : pw_path_join(arena, root, program),
                                   .args = portable(inquiry, &run->args, root)};
    return pw_arena_printf(arena, "cd %s && %s", pw_text_shell_word(arena, run->folder),
                           pw_trial_words(arena, &entry));
}

/* Says more closely what became of one that gave no timings. Returns what it printed. */
static const char *diagnose(const struct pw_inquiry *inquiry, struct pw_trial_result *trial)
{
    struct pw_arena *arena = inquiry->arena;
    const char *words = pw_trial_words(arena, &trial->entry);
    const uint64_t start_ns = pw_clock_now_ns();
    const struct pw_capture capture = run_plainly(inquiry, words, SHORT_LIMIT_NS);
    const char *output = pw_text_shorten(arena, capture.output.data, 20000);
    const char *usage = pw_usage_line(arena, output);
    trial->elapsed_ns = pw_clock_since_ns(start_ns);
    if (usage && (capture.wait_status != 0 || strcasestr(output, "usage:"))) {
        trial->outcome = PW_TRIAL_LACKS_ARGS;
        trial->reason =
            pw_arena_printf(arena, "it needs arguments (%s)", pw_text_shorten(arena, usage, 120));
    } else if (capture.wait_status == 0) {
        trial->outcome = PW_TRIAL_UNTIMED;
        trial->entry = (struct pw_entry){.command = words};
        trial->benchmarks = 1;
    } else if (!capture.timed_out) {
        const char *last = pw_text_shorten(arena, pw_text_tail(arena, output, 1), 120);
        trial->reason =
            pw_arena_printf(arena, "it %s%s%s", pw_process_describe(arena, capture.wait_status),
                            *last ? ": " : "", last);
    }
    return output;
}

struct pw_trial_result pw_trial_of_command(const struct pw_inquiry *inquiry, const char *command)
{
    struct pw_trial_result trial =
        list(inquiry, (struct pw_entry){.command = command}, LONG_LIMIT_NS);
    if (trial.outcome == PW_TRIAL_FAILED)
        diagnose(inquiry, &trial);
    return trial;
}

struct pw_trial_result pw_trial_of_program(const struct pw_inquiry *inquiry, const char *program,
                                           const struct pw_declared_run *run, bool claims,
                                           bool may_take_long)
{
    struct pw_arena *arena = inquiry->arena;
    const double limit_ns = claims || may_take_long ? LONG_LIMIT_NS : SHORT_LIMIT_NS;
    const struct pw_entry entry = {.exe = program, .args = portable(inquiry, &run->args, ".")};
    struct pw_trial_result first = list(inquiry, entry, limit_ns);
    if (first.outcome == PW_TRIAL_TIMED)
        return first;
    struct pw_trial_result other = {0};
    if (first.outcome == PW_TRIAL_TOO_LONG) {
        const struct pw_strings args = pw_usage_fewer_rounds(arena, help_of(inquiry, program));
        if (args.count)
            other = list_with(inquiry, entry, args.items, LONG_LIMIT_NS);
        if (other.reason)
            first.reason = pw_arena_printf(arena, "%s; and with %s, %s", first.reason,
                                           pw_strings_join(arena, &args, " "), other.reason);
        return other.outcome == PW_TRIAL_TIMED ? other : first;
    }
    const char *output = diagnose(inquiry, &first);
    if (claims && run->folder && strcmp(run->folder, ".") != 0)
        other = pw_trial_of_command(inquiry, command_in_folder(inquiry, program, run));
    if (other.outcome == PW_TRIAL_UNTIMED && first.outcome != PW_TRIAL_UNTIMED)
        first = other;
    if (other.outcome == PW_TRIAL_TIMED || entry.args.count)
        return other.outcome == PW_TRIAL_TIMED ? other : first;
    const char *help = pw_arena_printf(arena, "%s\n%s", help_of(inquiry, program),
                                       pw_text_replace(arena, output, program, "program"));
    /* One that says nothing at all may have been given no file to work on. */
    if (claims)
        other = try_operands(inquiry, entry,
                             *output || pw_usage_line(arena, help) ? help : "usage: program FILE");
    const struct pw_strings flags = pw_usage_benchmark_flags(arena, help);
    for (size_t i = 0; other.outcome != PW_TRIAL_TIMED && i < flags.count && i < MOST_FLAGS; i++)
        other = list_with(inquiry, entry, PW_WORDS(flags.items[i]), LONG_LIMIT_NS);
    return other.outcome == PW_TRIAL_TIMED ? other : first;
}
