#include "app/measuring/measuring.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "app/common/store.h"
#include "os/files.h"
#include "os/stamp.h"
#include "project/config/accepted.h"
#include "stats/compare/accept.h"
#include "stats/compare/report.h"
#include "util/text.h"

static double largest_regression(const struct pw_report *report, const char *glob)
{
    double size = 0;
    PW_EACH(each, report->benchmarks, report->count)
        PW_EACH(finding, each->findings, each->count)
            if (finding->gates && finding->verdict == PW_VERDICT_REGRESSED &&
                pw_text_matches(glob, each->name))
                size = fmax(size, pw_accept_size(finding));
    return size;
}

/* With no matches if there is none. */
static struct pw_comparison last_comparison(struct pw_arena *arena, const char *db_path,
                                            struct pw_settings *settings)
{
    struct pw_db *db = NULL;
    struct pw_error ignored;
    pw_store_open(arena, &db, db_path, &ignored);
    struct pw_comparison comparison = pw_store_latest(db, settings);
    bool joined = comparison.count && pw_db_join_shards(db, &comparison, &ignored) == PW_OK;
    pw_db_close(db);
    return joined ? comparison : (struct pw_comparison){0};
}

/* The last comparison spares a build, but it may be old, or of a part of the suite. */
static enum pw_status check_name(const struct pw_app *app, const struct pw_comparison *last,
                                 const char *glob, struct pw_error *err)
{
    struct pw_strings measured = {0};
    PW_EACH(match, last->matches, last->count) {
        if (pw_text_matches(glob, pw_match_either(match)->name))
            return PW_OK;
        pw_strings_add(app->arena, &measured, pw_match_either(match)->name);
    }
    struct pw_strings listed;
    enum pw_status status = pw_targets_list(app, &listed, &(struct pw_strings){0},
                                            &(struct pw_targets_request){0}, err);
    if (status == PW_EINTERRUPTED)
        return status;
    if (status != PW_OK && measured.count == 0) {
        app->warn(pw_arena_printf(app->arena, "the name \"%s\" could not be checked: %s", glob,
                                  err->message));
        return PW_OK;
    }
    /* Only a run shows a benchmark's regions. */
    const struct pw_strings globs = {&glob, 1};
    PW_EACH(name, listed.items, listed.count)
        if (!pw_strings_contain(&measured, *name) && pw_benchmark_is_selected(&globs, *name))
            return PW_OK;
    pw_strings_extend(app->arena, &measured, listed.items);
    return pw_fail(err, PW_EINPUT,
                   "\"%s\" matches no benchmark. The nearest name is \"%s\". `perfward list` shows "
                   "them all, and a region is known once a comparison has it",
                   glob, pw_text_nearest(glob, measured.items));
}

static enum pw_status size_from(struct pw_arena *arena, const struct pw_comparison *last,
                                const struct pw_settings *settings,
                                struct pw_acceptance *acceptance, struct pw_error *err)
{
    if (last->count) {
        struct pw_report report = pw_report_build(arena, last, settings);
        acceptance->size = largest_regression(&report, acceptance->glob);
    }
    if (!(acceptance->size > 0))
        return pw_fail(err, PW_EINPUT,
                       "the last comparison has no regression of \"%s\" to take the size from. "
                       "Give one: perfward accept %s 5%% REASON",
                       acceptance->glob, pw_text_shell_word(arena, acceptance->glob));
    return PW_OK;
}

static const char *file_name(struct pw_arena *arena, const char *glob)
{
    char *slug = pw_arena_slice(arena, glob, strnlen(glob, 40));
    for (char *at = slug; *at; at++)
        *at = isalnum((unsigned char)*at) ? (char)tolower((unsigned char)*at) : '_';
    const char *unique = pw_stamp_unique(arena);
    return pw_arena_printf(arena, PW_ACCEPTED_FOLDER "/%.10s-%s-%s.txt",
                           pw_stamp_date(arena, time(NULL)), slug, unique + strlen(unique) - 6);
}

enum pw_status pw_app_accept(const struct pw_app *app, const char **file,
                             struct pw_acceptance *acceptance, struct pw_error *err)
{
    struct pw_arena *arena = app->arena;
    struct pw_repo repo;
    struct pw_settings settings = {0};
    const struct pw_comparison last = last_comparison(arena, app->db_path, &settings);
    enum pw_status status = pw_git_open(arena, &repo, ".", err);
    if (status == PW_OK)
        status = check_name(app, &last, acceptance->glob, err);
    if (status == PW_OK && !(acceptance->size > 0))
        status = size_from(arena, &last, &settings, acceptance, err);
    if (status != PW_OK)
        return status;

    const char *line = pw_acceptance_format(arena, acceptance);
    const char *name = file_name(arena, acceptance->glob);
    if (pw_git_ask(&repo, PW_WORDS("check-ignore", "--quiet", "--", name)))
        return pw_fail(err, PW_EINPUT,
                       "git ignores " PW_ACCEPTED_FOLDER
                       ", so the file would not count. Add the line !" PW_ACCEPTED_FOLDER
                       " to .gitignore, or put this in the commit message:\n" PW_ACCEPTED_TRAILER
                       " %s",
                       line);
    status = pw_folder_make(pw_path_join(arena, repo.root, PW_ACCEPTED_FOLDER), err);
    if (status == PW_OK)
        status = pw_file_write_text(pw_path_join(arena, repo.root, name),
                                    pw_arena_printf(arena, "%s\n", line), err);
    *file = name;
    return status;
}
