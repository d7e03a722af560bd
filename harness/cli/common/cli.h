/* cli.h - one invocation of perfward: its command, and its parsed arguments. */
#ifndef PW_CLI_COMMON_CLI_H
#define PW_CLI_COMMON_CLI_H

#include "app/common/app.h"
#include "model/settings.h"
#include "stats/compare/gate.h"

/* Flags that several commands take come in groups. */
enum pw_flag_group {
    PW_FLAGS_BUILD = 1 << 0,
    PW_FLAGS_SELECT = 1 << 1,
    PW_FLAGS_MEASURE = 1 << 2,
    PW_FLAGS_JUDGE = 1 << 3,
    PW_FLAGS_STORE = 1 << 4,
    PW_FLAGS_OUTPUT = 1 << 5,
    PW_FLAGS_PROGRAM = 1 << 6,
    PW_FLAGS_COMMAND = 1 << 7,
    PW_FLAGS_COUNTERS = 1 << 8,
    PW_FLAGS_FORMATS = 1 << 9,
    PW_FLAGS_SHARD = 1 << 10,
    PW_FLAGS_HISTORY = 1 << 11,
    PW_FLAGS_FILES = 1 << 12,
    PW_FLAGS_EXPLAIN = 1 << 13,
    PW_FLAGS_PATTERN = 1 << 14,
    /* Those of every command that builds and measures. */
    PW_FLAGS_MEASURING = PW_FLAGS_BUILD | PW_FLAGS_SELECT | PW_FLAGS_MEASURE | PW_FLAGS_COUNTERS |
                         PW_FLAGS_JUDGE | PW_FLAGS_OUTPUT,
};

struct pw_cli;

struct pw_command {
    const char *name;
    const char *arguments;
    const char *summary;
    const char *help;                                 /* with examples */
    const char *(*more_help)(struct pw_arena *arena); /* a paragraph made from a table, or NULL */
    unsigned flags;
    size_t most_arguments;
    bool has_report_folder; /* it calls pw_outputs_check() itself, once that is made */
    enum pw_status (*run)(struct pw_cli *cli, struct pw_error *err);
};

struct pw_flag_value {
    const char *name;
    const char *value; /* "" for a switch */
};

struct pw_cli {
    struct pw_arena *arena;
    const struct pw_command *const *commands; /* all of them, and then NULL */
    const struct pw_command *command;
    struct pw_strings arguments;
    bool after_dashes; /* `--` came before the first argument */
    struct pw_flag_value *flags;
    size_t flag_count;
    struct pw_app app;         /* what the shared flags say. It has no progress with --quiet */
    const char *report_folder; /* for the reports that no flag names; or NULL */
    enum pw_exit exit;         /* where the command succeeds */
};

#endif
