#include "model/track.h"

#include <string.h>
#include <strings.h>

#include "util/order.h"
#include "util/text.h"

/* Fewer digits could be a build number or a word. */
#define SHORTEST_ID 7

const char *pw_lineage_expand(const struct pw_lineage *lineage, const char *name)
{
    const struct pw_strings *known = &lineage->known;
    size_t length = strlen(name);
    size_t low = 0;
    PW_COUNT_BEFORE(low, known->count, at, strncasecmp(known->items[at], name, length) < 0);
    if (length < SHORTEST_ID || low == known->count ||
        strncasecmp(known->items[low], name, length) != 0)
        return NULL;
    bool unique = low + 1 == known->count || strncasecmp(known->items[low + 1], name, length) != 0;
    return unique ? known->items[low] : NULL;
}

size_t pw_axis_span(const struct pw_axis *axis, size_t after, size_t last)
{
    return axis->depths[after] && axis->depths[last] ? axis->depths[last] - axis->depths[after]
                                                     : last - after;
}

struct pw_strings pw_setup_parts(struct pw_arena *arena, const char *name)
{
    struct pw_strings parts = {0};
    const struct pw_strings pieces = pw_strings_split(arena, name, strlen(name), ';');
    PW_EACH(piece, pieces.items, pieces.count)
        pw_strings_add_once(arena, &parts, pw_text_trim(arena, *piece));
    return parts;
}

struct pw_index pw_setup_differences(struct pw_arena *arena, const struct pw_strings *names)
{
    struct pw_index all = {0};
    size_t *uses = NULL;
    size_t count = 0;
    PW_EACH(name, names->items, names->count) {
        const struct pw_strings parts = pw_setup_parts(arena, *name);
        PW_EACH(part, parts.items, parts.count) {
            const size_t number = pw_index_add(arena, &all, *part);
            if (number < count)
                uses[number]++;
            else
                *PW_APPEND(arena, uses, count) = 1;
        }
    }
    struct pw_index differences = {0};
    for (size_t i = 0; i < count; i++)
        if (uses[i] < names->count)
            pw_index_add(arena, &differences, all.keys.items[i]);
    return differences;
}
