#include <cjson/cJSON.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/common/flags.h"
#include "cli/common/outputs.h"
#include "cli/common/requests.h"
#include "cli/common/terminal.h"
#include "measure/exec/launcher.h"
#include "measure/exec/supervisor.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "os/process.h"
#include "os/watchdog.h"
#include "project/build/linker.h"
#include "util/text.h"

extern const struct pw_command pw_init_command, pw_doctor_command, pw_list_command, pw_run_command,
    pw_compare_command, pw_rank_command, pw_ci_command, pw_report_command, pw_accept_command,
    pw_calibrate_command, pw_history_command, pw_changes_command, pw_bisect_command,
    pw_dashboard_command, pw_profile_command, pw_trace_command, pw_import_command,
    pw_export_command, pw_merge_command, pw_prune_command, pw_push_command, pw_pull_command,
    pw_compact_command, pw_generate_command;

/* In the order of the help. */
static const struct pw_command *const commands[] = {&pw_init_command,
                                                    &pw_doctor_command,
                                                    &pw_list_command,
                                                    &pw_run_command,
                                                    &pw_compare_command,
                                                    &pw_rank_command,
                                                    &pw_ci_command,
                                                    &pw_report_command,
                                                    &pw_accept_command,
                                                    &pw_calibrate_command,
                                                    &pw_history_command,
                                                    &pw_changes_command,
                                                    &pw_bisect_command,
                                                    &pw_dashboard_command,
                                                    &pw_profile_command,
                                                    &pw_trace_command,
                                                    &pw_import_command,
                                                    &pw_export_command,
                                                    &pw_merge_command,
                                                    &pw_prune_command,
                                                    &pw_push_command,
                                                    &pw_pull_command,
                                                    &pw_compact_command,
                                                    &pw_generate_command,
                                                    NULL};

static void overview(struct pw_buffer *out)
{
    pw_buffer_printf(out,
                     "perfward tells whether a commit made your code slower, and by how much.\n\n"
                     "usage: perfward COMMAND [flags] [arguments]\n\nCommands:\n");
    for (size_t i = 0; commands[i]; i++)
        pw_buffer_printf(out, "  %-10s %s\n", commands[i]->name, commands[i]->summary);
    pw_buffer_printf(out, "\n`perfward COMMAND --help` gives a command's flags, with examples.\n"
                          "Exit status: 0 no regression, 1 a regression, 2 a wrong call or input, "
                          "3 could not measure.\n");
}

static enum pw_status find_command(struct pw_cli *cli, const char *name, struct pw_error *err)
{
    struct pw_strings names = {0};
    for (size_t i = 0; commands[i]; i++) {
        pw_strings_add(cli->arena, &names, commands[i]->name);
        if (strcmp(commands[i]->name, name) == 0) {
            cli->command = commands[i];
            return PW_OK;
        }
    }
    if (name[0] == '-')
        return pw_fail(err, PW_EINPUT, "the command comes first, before %s. See `perfward --help`",
                       name);
    return pw_fail(err, PW_EINPUT,
                   "unknown command \"%s\". Did you mean \"%s\"? See `perfward --help`", name,
                   pw_text_nearest(name, names.items));
}

static bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static enum pw_status dispatch(struct pw_cli *cli, char **argv, struct pw_error *err)
{
    struct pw_buffer text = pw_buffer_new(cli->arena);
    if (!argv[0]) {
        overview(&text);
        fputs(text.data, stderr);
        cli->exit = PW_EXIT_USAGE;
        return PW_OK;
    }
    if (strcmp(argv[0], "--version") == 0) {
        pw_buffer_printf(&text, "perfward " PW_VERSION "\n");
        return pw_terminal_write("-", &text, err);
    }
    bool help = is_help(argv[0]) || strcmp(argv[0], "help") == 0;
    argv += help;
    if (!argv[0]) {
        overview(&text);
        return pw_terminal_write("-", &text, err);
    }

    enum pw_status status = find_command(cli, argv[0], err);
    if (status != PW_OK)
        return status;
    for (char **word = argv; *word && strcmp(*word, "--") != 0; word++)
        help |= is_help(*word);
    if (help) {
        pw_flags_help(&text, cli->command);
        return pw_terminal_write("-", &text, err);
    }
    status = pw_flags_parse(cli, argv + 1, err);
    if (status == PW_OK)
        status = pw_request_app(cli, err);
    if (status == PW_OK && !cli->command->has_report_folder)
        status = pw_outputs_check(cli, err);
    return status == PW_OK ? cli->command->run(cli, err) : status;
}

static int stand_in_for_linker(char **argv)
{
    struct pw_error err;
    int exit_status = 1;
    if (pw_linker_run(argv, &exit_status, &err) != PW_OK)
        pw_terminal_complain(err.message);
    return exit_status;
}

/* A handler, because children would inherit an ignored signal. */
static void ignore_signal(int number)
{
    (void)number;
}

/* Or cJSON would call a file that it had no memory for malformed. */
static void *allocate_json(size_t bytes)
{
    void *memory = malloc(bytes);
    if (!memory)
        pw_out_of_memory();
    return memory;
}

/* Undoes what a parent may have left us with. */
static void reset_inherited_state(void)
{
    int file = 0;
    while ((file = open("/dev/null", O_RDWR)) >= 0 && file <= STDERR_FILENO)
        continue;
    close(file);
    signal(SIGCHLD, SIG_DFL);
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = ignore_signal}, NULL);
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = ignore_signal}, NULL);
    pw_interrupt_watch();
    pw_process_spare_children();
    pw_watchdog_start();
}

/* An archive of perfward brings its own ccache, for a machine that has none. */
static void add_bundled_tools(struct pw_arena *arena)
{
    const char *folder = pw_path_installed(arena, "perfward/bundled/bin");
    if (folder && getenv("PATH"))
        setenv("PATH", pw_arena_printf(arena, "%s:%s", getenv("PATH"), folder), true);
}

int main(int argc, char **argv)
{
    if (argc < 1)
        return PW_EXIT_USAGE;
    if (pw_linker_is_called(argv[0]))
        return stand_in_for_linker(argv);
    if (argc == 2 && strcmp(argv[1], PW_LAUNCHER_ARGUMENT) == 0)
        return pw_launcher_main();
    if (argc == 2 && strcmp(argv[1], PW_SUPERVISOR_ARGUMENT) == 0)
        return pw_supervisor_main();

    reset_inherited_state();
    cJSON_InitHooks(&(cJSON_Hooks){allocate_json, free});
    struct pw_cli cli = {.arena = pw_arena_new(), .commands = commands};
    add_bundled_tools(cli.arena);
    struct pw_error err;
    enum pw_status status = dispatch(&cli, argv + 1, &err);
    pw_arena_free(cli.arena);
    pw_watchdog_dismiss();
    /* A shell stops its loop only if the child died of the signal. */
    if (pw_interrupt_check(&err) != PW_OK) {
        pw_terminal_complain(err.message);
        signal(pw_interrupt_signal(), SIG_DFL);
        raise(pw_interrupt_signal());
    }
    if (status == PW_OK)
        return (int)cli.exit;
    pw_terminal_complain(err.message);
    return (int)pw_gate_exit_of_failure(status);
}
