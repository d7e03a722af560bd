#include "cli/flags.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

struct flag {
    const char *name;
    const char *value; /* what it takes, or NULL for a switch */
    enum pw_flag_group group;
    const char *help;
    const char *setting; /* the setting that it assigns, or NULL */
    const char *fixed;   /* what a switch assigns to it */
};

/* clang-format off */
static const struct flag flags[] = {
    {"stored", NULL, PW_FLAGS_COMPARE, "judge from the database alone", NULL, NULL},
    {"exe", NULL, PW_FLAGS_PROGRAM, "the arguments are built benchmark programs", NULL, NULL},
    {"cmd", NULL, PW_FLAGS_PROGRAM, "the arguments are commands", NULL, NULL},
    {"name", "NAME", PW_FLAGS_COMMAND, "with --cmd: the benchmark's name", NULL, NULL},
    {"setup", "COMMAND", PW_FLAGS_COMMAND, "with --cmd: run once, first", NULL, NULL},
    {"prepare", "COMMAND", PW_FLAGS_COMMAND, "with --cmd: run before each run, untimed", NULL, NULL},
    {"cleanup", "COMMAND", PW_FLAGS_COMMAND, "with --cmd: run once, last", NULL, NULL},
    {"shell", "SHELL", PW_FLAGS_COMMAND, "with --cmd: a shell, or none (default: sh where needed)", NULL, NULL},
    {"force", NULL, PW_FLAGS_INIT, "replace an existing perfward.json", NULL, NULL},
    {"id", "N", PW_FLAGS_REPORT, "the comparison with this id, as its JSON report gives it", NULL, NULL},
    {"runs", "N", PW_FLAGS_CALIBRATE, "how often to run the suite (default 5)", NULL, NULL},
    {"filter", "GLOB", PW_FLAGS_SELECT, "only benchmarks with these names; can be repeated", NULL, NULL},
    {"threshold", "PCT", PW_FLAGS_JUDGE, "the smallest change that matters (default 2%)", "threshold", NULL},
    {"alpha", "PCT", PW_FLAGS_JUDGE, "how often an unchanged suite may fail (default 0.5%)", "alpha", NULL},
    {"gate", "METRIC[=PCT]", PW_FLAGS_JUDGE, "the metrics that decide (default time); can be repeated", "gate", NULL},
    {"strict", NULL, PW_FLAGS_JUDGE, "exit 1 on an inconclusive verdict too", "strict", "true"},
    {"drift", "PCT", PW_FLAGS_JUDGE, "how far stored times drift, until history tells (default 5%)", "drift", NULL},
    {"metrics", "LIST", PW_FLAGS_COUNTERS, "counters or PAPI events, in place of the default counters", "metrics", NULL},
    {"budget", "TIME", PW_FLAGS_MEASURE, "the most time for one benchmark (default 3s, stretched as needed)", "budget", NULL},
    {"suite-budget", "TIME", PW_FLAGS_MEASURE, "the most time for all benchmarks together", "suite_budget", NULL},
    {"no-early-stop", NULL, PW_FLAGS_MEASURE, "use the whole budget, even once the verdict is clear", "early_stop", "false"},
    {"timeout", "TIME", PW_FLAGS_MEASURE, "when a process counts as hung (default 60s)", "timeout", NULL},
    {"seed", "N", PW_FLAGS_MEASURE, "for the order of turns (default random)", "seed", NULL},
    {"config", "FILE", PW_FLAGS_BUILD, "in place of the project's perfward.json", NULL, NULL},
    {"layouts", "N", PW_FLAGS_BUILD, "link layouts of each program; 0 turns them off (default 16)", "layouts", NULL},
    {"rebuild", NULL, PW_FLAGS_BUILD, "build from scratch, not from the cache", NULL, NULL},
    {"db", "PATH", PW_FLAGS_STORE, "the database (default .perfward/results.db)", NULL, NULL},
    {"verbose", NULL, PW_FLAGS_STORE, "show every metric", NULL, NULL},
    {"json", "FILE", PW_FLAGS_OUTPUT, "write JSON too; with -, only that goes to standard output", NULL, NULL},
    {"quiet", NULL, PW_FLAGS_OUTPUT, "show no progress", NULL, NULL},
};
/* clang-format on */

static const struct flag *find_flag(const char *name)
{
    for (size_t i = 0; i < PW_COUNT(flags); i++)
        if (strcmp(flags[i].name, name) == 0)
            return &flags[i];
    return NULL;
}

static enum pw_status unknown_flag(const struct pw_cli *cli, const char *word, const char *name,
                                   struct pw_error *err)
{
    const char *command = cli->command->name;
    if (find_flag(name) && word[1] == '-')
        return pw_fail(err, PW_EINPUT, "%s does not take --%s. See `perfward %s --help`", command,
                       name, command);
    struct pw_strings names = {0};
    for (size_t i = 0; i < PW_COUNT(flags); i++)
        if (flags[i].group & cli->command->flags)
            pw_strings_add(cli->arena, &names, flags[i].name);
    return pw_fail(err, PW_EINPUT, "unknown flag %s. Did you mean --%s? See `perfward %s --help`",
                   word, pw_text_nearest(name, names.items), command);
}

static enum pw_status assign(struct pw_cli *cli, const struct flag *flag, const char *value,
                             struct pw_error *err)
{
    *PW_APPEND(cli->arena, cli->flags, cli->flag_count) = (struct pw_flag_value){flag->name, value};
    if (!flag->setting)
        return PW_OK;
    struct pw_setting setting = {.name = flag->setting, .value = flag->fixed ? flag->fixed : value};
    if (pw_settings_type(flag->setting)->kind == PW_SETTING_LIST) {
        struct pw_strings all = pw_flag_values(cli, flag->name);
        setting.value = pw_strings_join(cli->arena, &all, ",");
    }
    enum pw_status status = pw_settings_set(cli->arena, &cli->settings, setting, err);
    return status == PW_OK ? PW_OK : pw_fail(err, status, "--%s: %s", flag->name, err->message);
}

static enum pw_status parse_flag(struct pw_cli *cli, char ***argv, struct pw_error *err)
{
    const char *word = **argv;
    const char *start = word + strspn(word, "-");
    const char *name = pw_arena_slice(cli->arena, start, strcspn(start, "="));
    const char *equals = strchr(start, '=');
    const struct flag *flag = start == word + 2 ? find_flag(name) : NULL;
    if (!flag || !(flag->group & cli->command->flags))
        return unknown_flag(cli, word, name, err);
    if (!flag->value)
        return equals ? pw_fail(err, PW_EINPUT, "--%s takes no value", name)
                      : assign(cli, flag, "", err);
    const char *value = equals ? equals + 1 : *++*argv;
    if (!value || !*value || (!equals && pw_text_starts(value, "--")))
        return pw_fail(err, PW_EINPUT, "--%s needs a value: --%s %s", name, name, flag->value);
    return assign(cli, flag, value, err);
}

enum pw_status pw_flags_parse(struct pw_cli *cli, char **argv, struct pw_error *err)
{
    for (bool flags_ended = false; *argv; argv++) {
        enum pw_status status = PW_OK;
        if (flags_ended || (*argv)[0] != '-')
            pw_strings_add(cli->arena, &cli->arguments, *argv);
        else if (strcmp(*argv, "--") == 0)
            flags_ended = true;
        else
            status = parse_flag(cli, &argv, err);
        if (status != PW_OK)
            return status;
    }
    if (cli->arguments.count > cli->command->most_arguments)
        return pw_fail(err, PW_EINPUT, "too many arguments, from \"%s\" on. Usage: perfward %s %s",
                       cli->arguments.items[cli->command->most_arguments], cli->command->name,
                       cli->command->arguments);
    return PW_OK;
}

void pw_flags_help(struct pw_buffer *out, const struct pw_command *command)
{
    pw_buffer_printf(out, "usage: perfward %s [flags] %s\n\n%s\n\nFlags:\n", command->name,
                     command->arguments, command->help);
    for (size_t i = 0; i < PW_COUNT(flags); i++)
        if (flags[i].group & command->flags)
            pw_buffer_printf(out, "  --%-20s %s\n",
                             pw_arena_printf(out->arena, "%s %s", flags[i].name,
                                             flags[i].value ? flags[i].value : ""),
                             flags[i].help);
}

struct pw_strings pw_flag_values(const struct pw_cli *cli, const char *name)
{
    struct pw_strings values = {0};
    for (size_t i = 0; i < cli->flag_count; i++)
        if (strcmp(cli->flags[i].name, name) == 0)
            pw_strings_add(cli->arena, &values, cli->flags[i].value);
    return values;
}

const char *pw_flag(const struct pw_cli *cli, const char *name)
{
    struct pw_strings values = pw_flag_values(cli, name);
    return values.count ? values.items[values.count - 1] : NULL;
}

enum pw_status pw_flag_count(const struct pw_cli *cli, const char *name, int64_t *out,
                             struct pw_error *err)
{
    const char *value = pw_flag(cli, name);
    if (!value)
        return PW_OK;
    char *end = NULL;
    *out = strtoll(value, &end, 10);
    if (*end || *out < 1)
        return pw_fail(err, PW_EINPUT, "--%s: expected a whole number from 1 up, not \"%s\"", name,
                       value);
    return PW_OK;
}

enum pw_status pw_flags_refuse(const struct pw_cli *cli, unsigned groups, const char *when,
                               struct pw_error *err)
{
    for (size_t i = 0; i < PW_COUNT(flags); i++)
        if (flags[i].group & groups && pw_flag(cli, flags[i].name))
            return pw_fail(err, PW_EINPUT, "--%s does nothing %s. Leave it out", flags[i].name,
                           when);
    return PW_OK;
}
