#include "db/commit_order.h"

#include <stdlib.h>
#include <string.h>

#include "util/text.h"

/* A commit that has runs. */
struct entry {
    struct pw_origin origin;
    size_t depth;
    size_t position;
};

struct sorting {
    struct pw_arena *arena;
    const struct pw_lineage *lineage;
    struct pw_index depths; /* the lineage's commits */
    struct pw_index keys;   /* of the entries */
    struct pw_index left_out;
    struct entry *entries;
    size_t count;
};

/* The entry's key, or NULL for a run that has no place. */
static const char *key_of(struct sorting *sorting, const struct pw_run *run)
{
    const char *commit = run->origin.commit;
    if (run->origin.dirty || !commit)
        return run->imported && !run->origin.dirty ? run->uid : NULL;
    if (!sorting->lineage)
        return commit;
    const char *known = pw_lineage_expand(sorting->lineage, commit);
    if (known ? pw_index_find(&sorting->depths, known) != PW_INDEX_NONE : run->imported)
        return known ? known : commit;
    pw_index_add(sorting->arena, &sorting->left_out, commit);
    return NULL;
}

static size_t add_entry(struct sorting *sorting, const char *key, const struct pw_run *run)
{
    size_t number = pw_index_add(sorting->arena, &sorting->keys, key);
    if (number == sorting->count) {
        size_t depth = pw_index_find(&sorting->depths, key) + 1;
        *PW_APPEND(sorting->arena, sorting->entries, sorting->count) =
            (struct entry){depth ? sorting->lineage->commits[depth - 1] : run->origin, depth, 0};
    }
    return number;
}

static void put(struct pw_axis *axis, struct entry *entry)
{
    entry->position = axis->count++;
    axis->commits[entry->position] = entry->origin;
    axis->depths[entry->position] = entry->depth;
}

/* The entries that git lacks are already in order of date, and are merged in among the others. */
static struct pw_axis order_entries(struct sorting *sorting)
{
    struct pw_axis axis = {
        .commits = pw_arena_alloc(sorting->arena, sorting->count, sizeof *axis.commits),
        .depths = pw_arena_alloc(sorting->arena, sorting->count, sizeof *axis.depths)};
    size_t foreign = 0;
    size_t depth = 0;
    while (axis.count < sorting->count) {
        size_t next = PW_INDEX_NONE;
        while (depth < sorting->depths.keys.count &&
               (next = pw_index_find(&sorting->keys, sorting->depths.keys.items[depth])) ==
                   PW_INDEX_NONE)
            depth++;
        while (foreign < sorting->count && sorting->entries[foreign].depth)
            foreign++;
        const char *date = next == PW_INDEX_NONE ? NULL : sorting->entries[next].origin.date;
        const char *other = foreign < sorting->count ? sorting->entries[foreign].origin.date : NULL;
        if (foreign < sorting->count && (!date || !other || strcmp(other, date) < 0)) {
            put(&axis, &sorting->entries[foreign++]);
        } else {
            put(&axis, &sorting->entries[next]);
            depth++;
        }
    }
    return axis;
}

static int by_id(const void *one, const void *other)
{
    const struct pw_placed_run *a = one;
    const struct pw_placed_run *b = other;
    return (a->id > b->id) - (a->id < b->id);
}

static const char *intern(struct pw_arena *arena, struct pw_index *texts, const char *text)
{
    size_t number = pw_index_add(arena, texts, text);
    return texts->keys.items[number];
}

static const char *build_of(struct pw_arena *arena, const struct pw_run *run)
{
    if (run->compiler && run->build_flags)
        return pw_arena_printf(arena, "%s; %s", run->compiler, run->build_flags);
    return run->compiler ? run->compiler : run->build_flags ? run->build_flags : "";
}

void pw_commit_order_make(struct pw_arena *arena, struct pw_commit_order *order,
                          const struct pw_run *runs, size_t count, const struct pw_lineage *lineage)
{
    struct sorting sorting = {.arena = arena, .lineage = lineage};
    for (size_t i = 0; lineage && i < lineage->count; i++)
        pw_index_add(arena, &sorting.depths, lineage->commits[i].commit);
    size_t *entries = pw_arena_alloc(arena, count, sizeof *entries);
    for (size_t i = 0; i < count; i++) {
        const char *key = key_of(&sorting, &runs[i]);
        entries[i] = key ? add_entry(&sorting, key, &runs[i]) : PW_INDEX_NONE;
    }
    order->axis = order_entries(&sorting);
    order->off_branch = sorting.left_out.keys.count;

    struct pw_index texts = {0};
    struct pw_index places = {0};
    order->runs = pw_arena_alloc(arena, count, sizeof *order->runs);
    for (size_t i = 0; sorting.entries && i < count; i++) {
        if (entries[i] == PW_INDEX_NONE)
            continue;
        const struct pw_run *run = &runs[i];
        size_t against = run->against ? pw_index_find(&sorting.keys, run->against) : PW_INDEX_NONE;
        order->runs[order->run_count++] = (struct pw_placed_run){
            run->id,
            {.position = sorting.entries[entries[i]].position,
             .against = against == PW_INDEX_NONE ? against : sorting.entries[against].position,
             .machine = intern(arena, &texts, run->machine.name),
             .build = intern(arena, &texts, build_of(arena, run))}};
        const struct pw_place *place = &order->runs[order->run_count - 1].place;
        pw_index_add(arena, &places,
                     pw_arena_printf(arena, "%s; %s", place->machine, place->build));
    }
    order->axis.differences = pw_setup_differences(arena, &places.keys);
    qsort(order->runs, order->run_count, sizeof *order->runs, by_id);
}

const struct pw_placed_run *pw_commit_order_find(const struct pw_commit_order *order, int64_t id)
{
    return bsearch(&(struct pw_placed_run){.id = id}, order->runs, order->run_count,
                   sizeof *order->runs, by_id);
}
