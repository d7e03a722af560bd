/* What footprints say of running at once. footprint.h declares these. */
#include "measure/footprint/footprint.h"

#include "os/files.h"

static bool has(const struct pw_index *paths, const char *path)
{
    return pw_index_find(paths, path) != PW_INDEX_NONE;
}

/* A path that `one` writes, and that `other` would notice; or NULL. */
static const char *find_clash(struct pw_arena *arena, const struct pw_footprint *one,
                              const struct pw_footprint *other)
{
    PW_EACH(path, one->written.keys.items, one->written.keys.count)
        if (has(&other->written, *path) || has(&other->read, *path) || has(&other->listed, *path) ||
            has(&other->listed, pw_path_parent(arena, *path)))
            return *path;
    return NULL;
}

const char *pw_footprint_conflict(struct pw_arena *arena, const struct pw_footprint *one,
                                  const struct pw_footprint *other)
{
    const char *const reasons[] = {one->unknown, other->unknown, one->shares, other->shares};
    PW_EACH(reason, reasons, PW_COUNT(reasons))
        if (*reason)
            return *reason;
    const char *path = find_clash(arena, one, other);
    path = path ? path : find_clash(arena, other, one);
    return path ? pw_arena_printf(arena, "both sides use %s, and one writes or locks it", path)
                : NULL;
}

bool pw_footprint_is_isolated(const struct pw_footprint *footprint)
{
    return !footprint->unknown && !footprint->shares && !footprint->escapes && !footprint->pins &&
           footprint->written.keys.count == 0;
}
