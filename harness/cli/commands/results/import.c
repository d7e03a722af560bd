#include "app/results/import.h"
#include "cli/common/flags.h"
#include "cli/common/requests.h"
#include "cli/common/terminal.h"
#include "reports/common/jsonout.h"
#include "util/text.h"

static const char *whose(struct pw_arena *arena, const struct pw_imported *imported)
{
    const struct pw_origin *origin = &imported->runs->origin;
    if (imported->count > 1)
        return pw_arena_printf(arena, "in %zu runs", imported->count);
    if (origin->dirty)
        return pw_arena_printf(
            arena,
            "of %s with uncommitted changes, which no history shows (--commit overrides that)",
            pw_origin_short(arena, origin));
    return origin->commit ? pw_arena_printf(arena, "of %s", pw_origin_short(arena, origin))
                          : "of no commit (--commit names one)";
}

static void describe(struct pw_buffer *text, cJSON *files, const struct pw_imported *imported,
                     const char *path)
{
    struct pw_arena *arena = text->arena;
    size_t results = 0;
    size_t blank = 0;
    struct pw_strings ended = {0};
    for (size_t run = 0; run < imported->count; run++) {
        for (size_t i = 0; i < imported->runs[run].count; i++) {
            struct pw_arena *scratch = pw_arena_new();
            const struct pw_result result = pw_import_result(scratch, imported, run, i);
            blank += pw_result_is_blank(&result);
            results += !pw_result_is_blank(&result);
            if (result.state != PW_MEASURED)
                pw_strings_add(arena, &ended,
                               pw_arena_printf(arena, "%s (%s: %s)", result.name,
                                               pw_state_name(result.state), result.reason));
            pw_arena_free(scratch);
        }
    }
    struct pw_strings lines = {0};
    pw_strings_add(
        arena, &lines,
        pw_arena_printf(arena, "%s: %s, %s %s%s.", path, imported->format,
                        pw_text_count(arena, results, "result"), whose(arena, imported),
                        blank ? pw_arena_printf(arena, ", and %zu with no value", blank) : ""));
    if (ended.count)
        pw_strings_add(
            arena, &lines,
            pw_arena_printf(arena, "%s: not measured: %s.", path, pw_strings_some(arena, &ended)));
    pw_strings_extend(arena, &lines, imported->notes.items);
    for (size_t i = 0; i < lines.count; i++)
        pw_buffer_printf(text, "%s\n", pw_text_printable(arena, lines.items[i]));

    cJSON *object = pw_json_object(files, NULL);
    pw_json_text(object, "file", path);
    pw_json_text(object, "format", imported->format);
    pw_json_number(object, "runs", (double)imported->count);
    pw_json_number(object, "results", (double)results);
    pw_json_texts(object, "notes", &imported->notes);
}

static enum pw_status import_files(struct pw_cli *cli, struct pw_error *err)
{
    if (cli->arguments.count == 0)
        return pw_fail(err, PW_EINPUT, "usage: perfward import FILE...");
    struct pw_import_request request = {
        .paths = cli->arguments,
        .commit = pw_flag(cli, "commit"),
        .name = pw_flag(cli, "name"),
        .machine = pw_flag(cli, "machine"),
    };
    struct pw_import_result result;
    if (pw_request_hints(cli, &request.hints, err) != PW_OK)
        return pw_fail(err, PW_EINPUT, "%s\nNothing was stored.", err->message);
    enum pw_status status = pw_app_import(&cli->app, &result, &request, err);
    if (status != PW_OK)
        return status;

    struct pw_buffer text = pw_buffer_new(cli->arena);
    struct pw_buffer json = pw_buffer_new(cli->arena);
    cJSON *root = cJSON_CreateObject();
    cJSON *files = pw_json_array(root, "files");
    for (size_t i = 0; i < request.paths.count; i++)
        describe(&text, files, &result.files[i], request.paths.items[i]);
    pw_json_number(root, "added", (double)result.added);
    pw_json_finish(&json, root);
    if (result.added || result.blank)
        pw_buffer_printf(&text, "Stored %s.\n",
                         pw_text_count(cli->arena, result.added, "new result"));
    else
        pw_buffer_printf(&text, "All of it was stored already.\n");
    return pw_terminal_show(cli, &text, &json, err);
}

const struct pw_command pw_import_command = {
    .name = "import",
    .arguments = "FILE...",
    .summary = "store the results of other tools, or of an export",
    .help =
        "Recognises each file's format by its content, and stores all of them or none. A file is\n"
        "stored only once. One that names no commit is of HEAD, unless it is older than that.\n"
        "For Criterion and asv, give the folder of results.\n\n"
        "  perfward import results.json --commit v1.2\n"
        "  perfward import history.csv && perfward changes",
    .more_help = pw_import_formats,
    .flags = PW_FLAGS_FILES | PW_FLAGS_PATTERN | PW_FLAGS_STORE | PW_FLAGS_OUTPUT,
    .most_arguments = SIZE_MAX,
    .run = import_files,
};
