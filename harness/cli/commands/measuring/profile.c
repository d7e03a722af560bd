#include <limits.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

#include "app/profiling/profile.h"
#include "cli/common/flags.h"
#include "cli/common/terminal.h"
#include "os/files.h"
#include "profiling/profile/sampler.h"
#include "reports/profile/flame.h"
#include "reports/profile/folded.h"
#include "reports/profile/profile_json.h"
#include "reports/profile/profile_text.h"
#include "util/text.h"

#define USUAL_ROWS 15
#define MOST_RATE_HZ 100000
#define LEAST_STACK_BYTES 1024

static void write_on_cpu(struct pw_buffer *out, struct pw_profile *const *profiles, size_t count)
{
    pw_folded_write(out, profiles, count, false);
}

static void write_off_cpu(struct pw_buffer *out, struct pw_profile *const *profiles, size_t count)
{
    pw_folded_write(out, profiles, count, true);
}

static const struct output {
    const char *flag;
    void (*write)(struct pw_buffer *out, struct pw_profile *const *profiles, size_t count);
} outputs[] = {
    {"json", pw_profile_write_json},
    {"html", pw_flame_write},
    {"folded", write_on_cpu},
    {"folded-off-cpu", write_off_cpu},
};

static enum pw_status read_selection(const struct pw_cli *cli, struct pw_selection *out,
                                     struct pw_error *err)
{
    *out = (struct pw_selection){
        .tags = pw_flag_values(cli, "tag"),
        .threads = pw_flag_values(cli, "thread"),
        .regions = pw_settings_resolve(cli->arena, &cli->app.settings, NULL).regions};
    const struct pw_strings ranks = pw_flag_values(cli, "rank");
    const struct pw_strings threads = out->threads;
    out->threads = ranks.count ? (struct pw_strings){0} : threads;
    PW_EACH(rank, ranks.items, ranks.count)
        for (size_t i = 0; i == 0 || i < threads.count; i++)
            pw_strings_add(cli->arena, &out->threads,
                           pw_arena_printf(cli->arena, PW_RANK_PREFIX "%s/%s", *rank,
                                           threads.count ? threads.items[i] : "*"));
    enum pw_status status = pw_flag_time(cli, "from", &out->from_ns, err);
    if (status == PW_OK)
        status = pw_flag_time(cli, "to", &out->to_ns, err);
    if (status == PW_OK && out->to_ns > 0 && out->to_ns <= out->from_ns)
        return pw_fail(err, PW_EINPUT, "--to must be later than --from");
    return status;
}

static const char *describe_selection(const struct pw_cli *cli)
{
    struct pw_buffer text = pw_buffer_new(cli->arena);
    for (const char *const *flag = PW_WORDS("tag", "regions", "rank", "thread", "from", "to");
         *flag; flag++) {
        struct pw_strings values = pw_flag_values(cli, *flag);
        PW_EACH(value, values.items, values.count)
            pw_buffer_printf(&text, " --%s %s", *flag, *value);
    }
    return text.length ? text.data + 1 : NULL;
}

static enum pw_status refuse(const struct pw_cli *cli, const char *const *flags, const char *when,
                             struct pw_error *err)
{
    for (; *flags; flags++)
        if (pw_flag(cli, *flags))
            return pw_fail(err, PW_EINPUT, "--%s does nothing %s. Leave it out", *flags, when);
    return PW_OK;
}

static enum pw_status read_options(const struct pw_cli *cli, struct pw_profiler_options *out,
                                   struct pw_error *err)
{
    int64_t rate = 0;
    int64_t bytes = 0;
    enum pw_status status = pw_flag_count(cli, "rate", &rate, err);
    if (status == PW_OK)
        status = pw_flag_count(cli, "stack-size", &bytes, err);
    if (status != PW_OK)
        return status;
    if (rate > MOST_RATE_HZ)
        return pw_fail(err, PW_EINPUT, "--rate: expected at most %d samples a second",
                       MOST_RATE_HZ);
    if (bytes && (bytes < LEAST_STACK_BYTES || bytes > PW_MOST_STACK_BYTES))
        return pw_fail(err, PW_EINPUT, "--stack-size: expected %d to %d bytes", LEAST_STACK_BYTES,
                       PW_MOST_STACK_BYTES);
    *out = (struct pw_profiler_options){.rate_hz = (unsigned)rate,
                                        .stack_bytes = (unsigned)bytes / 8 * 8};
    return pw_flag_time(cli, "duration", &out->duration_ns, err);
}

static enum pw_status watch(const struct pw_cli *cli, struct pw_profiles *out, struct pw_error *err)
{
    struct pw_profiler_options options = {0};
    int64_t pid = 0;
    enum pw_status status =
        refuse(cli, PW_WORDS("exe", "stored", "config", "layouts", "rebuild", "db"),
               "for a command or a process", err);
    if (status == PW_OK)
        status = read_options(cli, &options, err);
    if (status == PW_OK)
        status = pw_flag_count(cli, "pid", &pid, err);
    if (status != PW_OK)
        return status;
    if (pid && cli->arguments.count)
        return pw_fail(err, PW_EINPUT, "--pid takes the place of \"%s\". Give one of them",
                       cli->arguments.items[0]);
    const struct pw_watch plan = {.argv = cli->arguments.items,
                                  .output_to_errors = pw_terminal_is_taken(cli),
                                  .pid = (pid_t)(pid < INT_MAX ? pid : INT_MAX),
                                  .duration_ns = options.duration_ns};
    return pw_app_profile_process(&cli->app, out, &plan, options, err);
}

static enum pw_status measure(const struct pw_cli *cli, struct pw_profiles *out,
                              struct pw_error *err)
{
    const struct pw_strings programs = pw_flag_values(cli, "exe");
    struct pw_benchmark_profile_request request = {
        .targets = {.kind = programs.count ? PW_TARGET_PROGRAMS : PW_TARGET_REVISIONS,
                    .sides = PW_ONE_SIDE,
                    .names[PW_HEAD] = pw_flag(cli, "exe")},
        .benchmark = cli->arguments.count ? cli->arguments.items[0] : NULL,
    };
    enum pw_status status = read_options(cli, &request.options, err);
    if (status != PW_OK)
        return status;
    if (programs.count > 1)
        return pw_fail(err, PW_EINPUT, "usage: perfward profile --exe PROGRAM");
    status = pw_app_profile_benchmark(&cli->app, out, &request, err);
    if (status == PW_EINPUT && !programs.count)
        pw_error_set(err,
                     "%s\n\"%s\" was taken for a benchmark, since it is no file of a profile. A "
                     "command goes after two dashes: perfward profile -- COMMAND",
                     err->message, request.benchmark);
    return status;
}

static enum pw_status load_stored(const struct pw_cli *cli, struct pw_profiles *out,
                                  struct pw_error *err)
{
    /* As in `compare --stored BASE HEAD`. */
    struct pw_strings revisions = pw_flag_values(cli, "stored");
    if (cli->arguments.count)
        pw_strings_extend(cli->arena, &revisions, cli->arguments.items + 1);
    if (cli->arguments.count == 0 || revisions.count > PW_SIDES)
        return pw_fail(err, PW_EINPUT, "usage: perfward profile BENCHMARK --stored [BASE] HEAD");
    const struct pw_stored_profile_request request = {cli->arguments.items[0], revisions,
                                                      pw_flag(cli, "db")};
    enum pw_status status =
        refuse(cli, PW_WORDS("exe", "duration", "rate", "stack-size", "layouts", "rebuild"),
               "with --stored", err);
    return status == PW_OK ? pw_app_profile_stored(&cli->app, out, &request, err) : status;
}

static enum pw_status read_files(const struct pw_cli *cli, struct pw_profiles *out,
                                 struct pw_error *err)
{
    enum pw_status status = refuse(
        cli, PW_WORDS("duration", "rate", "stack-size", "config", "layouts", "rebuild", "db"),
        "for a profile that was saved", err);
    PW_EACH(path, cli->arguments.items, cli->arguments.count) {
        const char *file = pw_path_resolve(cli->arena, *path);
        PW_EACH(flag, cli->flags, cli->flag_count)
            if (file &&
                (pw_text_starts(flag->name, "folded") || pw_text_equal(flag->name, "json") ||
                 pw_text_equal(flag->name, "html")) &&
                pw_text_equal(file, pw_path_resolve(cli->arena, flag->value)))
                return pw_fail(err, PW_EINPUT,
                               "--%s would replace %s, which is being read. Name another file",
                               flag->name, *path);
    }
    return status == PW_OK ? pw_app_profile_files(&cli->app, out, &cli->arguments, err) : status;
}

/* A benchmark may well have the name of its program. */
static bool names_a_file(const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0)
        return strcmp(path, "-") == 0 || pw_text_ends(path, ".folded") ||
               pw_text_ends(path, ".json");
    char start[5] = {0};
    FILE *file = S_ISREG(info.st_mode) ? fopen(path, "re") : NULL;
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    return !S_ISDIR(info.st_mode) && !pw_text_starts(start, "\177ELF") &&
           !pw_text_starts(start, "#!");
}

static enum pw_status get_profiles(const struct pw_cli *cli, struct pw_profiles *out,
                                   struct pw_error *err)
{
    const size_t count = cli->arguments.count;
    if (pw_flag(cli, "pid") || (cli->after_dashes && count))
        return watch(cli, out, err);
    if (pw_flag(cli, "stored"))
        return load_stored(cli, out, err);
    if (pw_flag(cli, "exe") && count <= 1)
        return measure(cli, out, err);
    if (count == 1 && !names_a_file(cli->arguments.items[0]))
        return measure(cli, out, err);
    if (count == 0 || count > PW_SIDES || pw_flag(cli, "exe"))
        return pw_fail(err, PW_EINPUT, "usage: perfward profile %s\nSee `perfward profile --help`",
                       cli->command->arguments);
    return read_files(cli, out, err);
}

static enum pw_status show(const struct pw_cli *cli, const struct pw_profiles *profiles,
                           size_t rows, struct pw_error *err)
{
    enum pw_status status = PW_OK;
    PW_EACH(output, outputs, PW_COUNT(outputs)) {
        if (status != PW_OK || !pw_flag(cli, output->flag))
            continue;
        struct pw_buffer text = pw_buffer_new(cli->arena);
        output->write(&text, profiles->items, profiles->count);
        status = pw_terminal_write(pw_flag(cli, output->flag), &text, err);
    }
    struct pw_buffer text = pw_buffer_new(cli->arena);
    pw_profile_write_text(&text, profiles->items, profiles->count, rows,
                          pw_terminal_colour(pw_terminal_for_people(cli)));
    enum pw_status shown = pw_terminal_table(cli, &text, false, err);
    return shown == PW_OK ? status : shown;
}

static enum pw_status profile(struct pw_cli *cli, struct pw_error *err)
{
    struct pw_selection selection;
    struct pw_profiles profiles = {0};
    int64_t rows = USUAL_ROWS;
    enum pw_status status = read_selection(cli, &selection, err);
    if (status == PW_OK)
        status = pw_flag_count(cli, "top", &rows, err);
    if (status == PW_OK)
        status = get_profiles(cli, &profiles, err);
    const char *selected = describe_selection(cli);
    for (size_t i = 0; status == PW_OK && selected && i < profiles.count; i++)
        status = pw_app_profile_select(cli->arena, &profiles.items[i], &selection, selected, err);
    if (status == PW_OK)
        status = show(cli, &profiles, (size_t)rows, err);
    if (status == PW_OK && profiles.failure)
        return pw_fail(err, PW_EBENCHMARK, "%s. The profile is of what it did until then",
                       profiles.failure);
    return status;
}

const struct pw_command pw_profile_command = {
    .name = "profile",
    .arguments = "-- COMMAND | --pid N | BENCHMARK | FILE [FILE]",
    .summary = "show where a program spends its time, on the CPU and off it",
    .help = "Samples every thread and child of a command, a running process or a benchmark, and\n"
            "lists the top functions. It needs no frame pointers, and -g adds lines and inlined\n"
            "functions. Given folded stacks or saved profiles, it shows one or compares two.\n\n"
            "  perfward profile --html flame.html -- ./solver input.txt\n"
            "  perfward profile --pid 4242 --duration 10s --folded stacks.folded\n"
            "  perfward profile sum/4096 --json sum.json\n"
            "  perfward profile api --tag endpoint=/search\n"
            "  perfward profile before.folded after.folded --html difference.html\n"
            "  perfward profile sum/4096 --stored v1.2 main",
    .flags = PW_FLAGS_BUILD | PW_FLAGS_STORE | PW_FLAGS_OUTPUT,
    .most_arguments = SIZE_MAX,
    .run = profile,
};
