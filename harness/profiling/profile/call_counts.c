#include "profiling/profile/call_counts.h"

#include "profiling/symbols/symbols.h"

struct pw_call_counts pw_call_counts_from(struct pw_arena *arena, const struct pw_code_costs *costs)
{
    struct pw_call_counts calls = {
        .counts = pw_arena_alloc(arena, costs->entry_count, sizeof *calls.counts)};
    struct pw_binaries binaries = {.arena = pw_arena_new()};
    PW_EACH(entry, costs->entries, costs->entry_count) {
        struct pw_binary *binary = pw_binaries_open_file(&binaries, entry->place.module);
        const struct pw_frames frames =
            binary->is_system ? (struct pw_frames){0} : pw_symbols_at(binary, entry->place.address);
        if (frames.count)
            calls.counts[pw_index_add(arena, &calls.functions, frames.items->function)] +=
                entry->calls;
    }
    pw_binaries_close(&binaries);
    pw_arena_free(binaries.arena);
    return calls;
}

double pw_call_counts_find(const struct pw_call_counts *calls, const char *function)
{
    const size_t number = pw_index_find(&calls->functions, function);
    return number == PW_INDEX_NONE ? 0 : calls->counts[number];
}
