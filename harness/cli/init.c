#include "base/files.h"
#include "base/text.h"
#include "cli/flags.h"
#include "cli/terminal.h"
#include "project/starter.h"
#include "project/workspace.h"

static enum pw_status init(struct pw_cli *cli, struct pw_error *err)
{
    struct pw_arena *arena = cli->arena;
    struct pw_repo repo;
    enum pw_status status = pw_git_open(arena, &repo, ".", err);
    if (status == PW_EINPUT)
        return pw_fail(err, status, "this folder is not in a git repository. Run `git init` first");
    if (status != PW_OK)
        return status;
    const char *config = pw_path_join(arena, repo.root, PW_CONFIG_NAME);
    if (pw_path_exists(config) && !pw_flag(cli, "force"))
        return pw_fail(err, PW_EINPUT, "%s already exists. Edit it, or replace it with --force",
                       config);

    struct pw_buffer text = pw_buffer_new(arena);
    struct pw_starter starter = pw_starter_guess(&repo);
    const char *example = pw_path_join(arena, repo.root, PW_STARTER_EXAMPLE);
    if (starter.example && !pw_path_exists(example)) {
        status = pw_folder_make(pw_path_parent(arena, example), err);
        if (status == PW_OK)
            status = pw_file_write_text(example, starter.example, err);
        pw_buffer_printf(&text, "Wrote " PW_STARTER_EXAMPLE ", a first benchmark to change.\n");
    }
    if (status == PW_OK)
        status = pw_file_write_text(config, starter.config, err);
    pw_buffer_printf(&text,
                     "Wrote " PW_CONFIG_NAME ", which builds and runs %s.\n\n"
                     "  perfward run        measure the working tree\n"
                     "  perfward compare    judge it against the default branch\n"
                     "  perfward doctor     see what this machine can count\n",
                     pw_text_printable(arena, pw_strings_join(arena, &starter.sources, ", ")));
    return status == PW_OK ? pw_terminal_write("-", &text, err) : status;
}

const struct pw_command pw_init_command = {
    .name = "init",
    .arguments = "",
    .summary = "set a repository up",
    .help = "Writes a perfward.json for the benchmarks that the repository has, or for an example "
            "that\n"
            "it writes too.\n\n"
            "  perfward init && perfward run",
    .flags = PW_FLAGS_INIT,
    .run = init,
};
