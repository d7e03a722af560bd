#include "project/git/lineage.h"

#include <string.h>

#include "project/git/revision.h"
#include "util/order.h"

enum pw_status pw_lineage_read(const struct pw_repo *repo, struct pw_lineage *out,
                               const char *after, const char *last, struct pw_error *err)
{
    *out = (struct pw_lineage){0};
    struct pw_buffer log;
    const char *range = after ? pw_arena_printf(repo->arena, "%s..%s", after, last) : last;
    enum pw_status status =
        pw_git_run(repo, &log, NULL,
                   PW_WORDS("log", "--first-parent", "--reverse", "--encoding=UTF-8",
                            PW_REVISION_FORMAT, range, "--"),
                   err);
    struct pw_strings lines = pw_strings_lines(repo->arena, status == PW_OK ? log.data : NULL);
    out->commits = pw_arena_alloc(repo->arena, lines.count, sizeof *out->commits);
    for (; out->count < lines.count; out->count++)
        out->commits[out->count] = pw_revision_parse(repo->arena, lines.items[out->count]);
    return status;
}

static int alphabetically(const void *one, const void *other)
{
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

enum pw_status pw_lineage_know_all(const struct pw_repo *repo, struct pw_lineage *lineage,
                                   struct pw_error *err)
{
    struct pw_buffer ids;
    enum pw_status status =
        pw_git_run(repo, &ids, NULL, PW_WORDS("rev-list", "--all", "--reflog"), err);
    lineage->known = pw_strings_lines(repo->arena, status == PW_OK ? ids.data : NULL);
    pw_order_items((void *)lineage->known.items, lineage->known.count, sizeof *lineage->known.items,
                   alphabetically);
    return status;
}
