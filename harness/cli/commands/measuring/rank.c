#include <ctype.h>
#include <string.h>

#include "app/measuring/measuring.h"
#include "cli/common/flags.h"
#include "cli/common/requests.h"
#include "cli/common/terminal.h"
#include "reports/rank/rank.h"
#include "util/text.h"

static enum pw_status read_sweep(const struct pw_cli *cli, struct pw_sweep *out,
                                 struct pw_error *err)
{
    const struct pw_strings given = pw_flag_values(cli, "sweep");
    if (given.count == 0)
        return PW_OK;
    if (given.count > 1)
        return pw_fail(err, PW_EINPUT, "--sweep: one variable can be swept at a time. Give one");
    const char *text = given.items[0];
    size_t length = 0;
    while (text[length] == '_' || isalpha((unsigned char)text[length]) ||
           (length && isdigit((unsigned char)text[length])))
        length++;
    const char *list = length && text[length] == '=' ? text + length + 1 : "";
    const struct pw_strings values = pw_strings_split(cli->arena, list, strlen(list), ',');
    out->name = pw_arena_slice(cli->arena, text, length);
    PW_EACH(value, values.items, values.count)
        pw_strings_add_once(cli->arena, &out->values, pw_text_trim(cli->arena, *value));
    if (values.count < 2 || out->values.count < values.count)
        return pw_fail(err, PW_EINPUT,
                       "--sweep: expected a variable and two or more different values, such as "
                       "THREADS=1,2,4, not \"%s\"",
                       text);
    return PW_OK;
}

static enum pw_status read_request(const struct pw_cli *cli, struct pw_rank_request *out,
                                   struct pw_error *err)
{
    *out = (struct pw_rank_request){.candidates = pw_flag_values(cli, "variant")};
    enum pw_status status = pw_request_kind(cli, &out->targets, PW_ONE_SIDE, err);
    if (status == PW_OK)
        status = read_sweep(cli, &out->sweep, err);
    if (status != PW_OK)
        return status;
    if (out->targets.kind == PW_TARGET_REVISIONS) {
        if (cli->arguments.count > 1)
            return pw_fail(err, PW_EINPUT,
                           "rank takes one revision. Commands follow --cmd, and programs --exe");
        return PW_OK;
    }
    if (out->candidates.count)
        return pw_fail(err, PW_EINPUT,
                       "--variant builds the project, so it goes with neither --exe nor --cmd");
    out->candidates = cli->arguments;
    bool has_rivals = out->targets.kind == PW_TARGET_PROGRAMS || out->targets.command.results ||
                      out->targets.command.pattern || out->sweep.name;
    if (cli->arguments.count < (has_rivals ? 1U : 2U))
        return pw_fail(err, PW_EINPUT,
                       "usage: perfward rank --exe PROGRAM..., or --cmd 'FIRST' 'OTHER'..., or "
                       "--cmd 'COMMAND {N}' --sweep N=1,2,4");
    return PW_OK;
}

static enum pw_status show(const struct pw_cli *cli, const struct pw_ranking *ranking,
                           struct pw_error *err)
{
    static const struct {
        const char *flag;
        void (*write)(struct pw_buffer *out, const struct pw_ranking *ranking);
    } formats[] = {{"json", pw_rank_json}, {"markdown", pw_rank_markdown}, {"html", pw_rank_html}};
    struct pw_buffer table = pw_buffer_new(cli->arena);
    pw_rank_text(&table, ranking, pw_terminal_colour(pw_terminal_for_people(cli)));
    enum pw_status status = pw_terminal_table(cli, &table, ranking->failures > 0, err);
    PW_EACH(format, formats, PW_COUNT(formats)) {
        if (status != PW_OK || !pw_flag(cli, format->flag))
            continue;
        struct pw_buffer text = pw_buffer_new(cli->arena);
        format->write(&text, ranking);
        status = pw_terminal_write(pw_flag(cli, format->flag), &text, err);
    }
    return status;
}

static enum pw_status rank(struct pw_cli *cli, struct pw_error *err)
{
    struct pw_rank_request request;
    struct pw_ranking ranking;
    enum pw_status status = read_request(cli, &request, err);
    if (status == PW_OK)
        status = pw_app_rank(&cli->app, &ranking, &request, err);
    if (status != PW_OK)
        return status;
    cli->exit = ranking.failures ? PW_EXIT_UNMEASURED : PW_EXIT_OK;
    return show(cli, &ranking, err);
}

const struct pw_command pw_rank_command = {
    .name = "rank",
    .arguments = "[REV] | --exe PROGRAM... | --cmd COMMAND...",
    .summary = "put implementations, commands or builds in order of speed, or sweep a parameter",
    .help = "Measures each entry side by side with the first, as `compare` does, and shows those\n"
            "that cannot be told apart as tied. Benchmarks whose names differ in one part are\n"
            "rivals; or give a --filter for each implementation. Nothing is stored. Exits 3 if an\n"
            "entry could not be measured.\n\n"
            "  perfward rank --filter 'sort/*'\n"
            "  perfward rank --exe build/bench --filter 'std_sort/*' --filter 'radix_sort/*'\n"
            "  perfward rank --cmd 'gzip -c data' 'xz -c data' 'zstd -c data'\n"
            "  perfward rank --variant CFLAGS=-O2 --variant CFLAGS=-O3 --variant CC=clang\n"
            "  perfward rank --cmd 'xz -T{N} -c data' --sweep N=1,2,4 --html scaling.html",
    .flags = PW_FLAGS_BUILD | PW_FLAGS_SELECT | PW_FLAGS_MEASURE | PW_FLAGS_OUTPUT |
             PW_FLAGS_STORE | PW_FLAGS_PROGRAM | PW_FLAGS_COMMAND | PW_FLAGS_PATTERN,
    .most_arguments = SIZE_MAX,
    .run = rank,
};
