#include "profiling/profile/naming.h"

#include <string.h>

#include "os/files.h"
#include "profiling/symbols/symbols.h"
#include "util/text.h"

struct named {
    bool is_done;
    bool is_truncated;
    bool is_harness;          /* libperfward has not called back into the user's code */
    const char *runtime_wait; /* nor has MPI or OpenMP */
    uint32_t call;
};

struct pw_naming {
    struct pw_arena *arena;
    struct pw_profile *profile;
    const struct pw_recording *recording;
    struct pw_naming_style style;
    struct named *stacks;
    struct pw_keys known; /* frames of symbols.h, by their address */
    uint32_t *frames;     /* and the number of each in the profile */
    size_t frame_count;
};

struct pw_naming *pw_naming_new(struct pw_arena *arena, struct pw_profile *profile,
                                const struct pw_recording *recording, struct pw_naming_style style)
{
    struct pw_naming *naming = pw_arena_alloc(arena, 1, sizeof *naming);
    *naming = (struct pw_naming){
        arena, profile, recording, style,
        .stacks = pw_arena_alloc(arena, recording->stacks.count, sizeof *naming->stacks)};
    PW_EACH(binary, recording->binaries->items, recording->binaries->count)
        pw_binary_check(*binary);
    return naming;
}

/* For libperfward when it is linked statically. */
static bool is_bookkeeping(const char *function)
{
    for (const char *const *start =
             PW_WORDS("pw_loop_next_", "pw_pause", "pw_resume", "pw_region_", "pw_tag_", "pw_mark",
                      "pw_message_", "pw_meter_", "pw_journal_", "pw_spread_");
         *start; start++)
        if (pw_text_starts(function, *start))
            return true;
    return false;
}

static uint32_t number_frame(struct pw_naming *naming, const struct pw_frame *found)
{
    uint32_t number = pw_keys_add(naming->arena, &naming->known, (uintptr_t)found, 0);
    if (number < naming->frame_count)
        return naming->frames[number];
    struct pw_frame frame = *found;
    if (frame.file && naming->style.root && pw_path_below(naming->style.root, frame.file))
        frame.file = pw_path_below(naming->style.root, frame.file);
    return *PW_APPEND(naming->arena, naming->frames, naming->frame_count) =
               pw_profile_frame(naming->profile, &frame);
}

static void add_functions(struct pw_naming *naming, struct named *named, struct pw_binary *binary,
                          uint64_t address)
{
    named->is_harness = binary->is_harness || (named->is_harness && binary->is_system);
    if (binary->runtime_wait || !binary->is_system)
        named->runtime_wait = binary->runtime_wait;
    struct pw_frames frames = pw_symbols_at(binary, address);
    PW_EACH(frame, frames.items, frames.count) {
        if (naming->style.is_benchmark && is_bookkeeping(frame->function)) {
            named->call = PW_KEYS_NONE;
            return;
        }
        /* A kernel's stacks start at its PW_BENCH. */
        if (naming->style.is_benchmark && pw_text_starts(frame->function, "pw_body_"))
            *named = (struct named){.is_done = true};
        named->call = pw_profile_call(naming->profile, named->call, number_frame(naming, frame));
    }
}

static uint32_t add_mark(struct pw_naming *naming, uint32_t call, const char *name)
{
    const struct pw_frame frame = {.function = name, .is_system = true};
    return pw_profile_call(naming->profile, call, pw_profile_frame(naming->profile, &frame));
}

static const struct named *name_stack(struct pw_naming *naming, uint32_t stack)
{
    static const char *const marks[] = {[PW_MARK_KERNEL] = "[kernel]",
                                        [PW_MARK_UNKNOWN] = "[unknown]",
                                        [PW_MARK_TRUNCATED] = "[truncated]",
                                        [PW_MARK_NO_STACK] = "[no stack]",
                                        [PW_MARK_NOT_SAMPLED] = "[not sampled]"};
    const struct pw_recording *recording = naming->recording;
    struct named *named = &naming->stacks[stack];
    if (named->is_done)
        return named;
    named->is_done = true;
    const struct pw_key *key = &recording->stacks.items[stack];
    const uint32_t step = (uint32_t)key->first;
    if (step == PW_STEP_PROCESS) {
        /* Only where it tells processes apart, so that two builds with other names still match. */
        if (recording->names.keys.count > 1 && !naming->style.is_benchmark)
            named->call = add_mark(naming, 0, recording->names.keys.items[key->second]);
        return named;
    }
    *named = *name_stack(naming, (uint32_t)(key->first >> 32U));
    if (named->call == PW_KEYS_NONE)
        return named;
    if (step == PW_STEP_MARK) {
        named->is_truncated |= key->second == PW_MARK_TRUNCATED;
        named->call = add_mark(naming, named->call, marks[key->second]);
    } else {
        add_functions(naming, named, recording->binaries->items[step], key->second);
    }
    return named;
}

/* Such as the one that started a server, whose wait for it is none of the benchmark's. */
static bool is_shells(const struct pw_profile *profile, uint32_t call)
{
    call = pw_profile_own_call(profile, call);
    for (const char *const *shell = PW_WORDS("sh", "dash", "bash", "zsh", "ksh", "busybox");
         call && *shell; shell++)
        if (pw_text_equal(pw_profile_frame_of(profile, call)->module, *shell))
            return true;
    return !call;
}

uint32_t pw_naming_call(struct pw_naming *naming, uint32_t stack, enum pw_doing doing)
{
    const struct named *named = name_stack(naming, stack);
    if (named->call == PW_KEYS_NONE || (named->is_harness && naming->style.is_benchmark))
        return PW_KEYS_NONE;
    if (naming->style.is_benchmark && doing == PW_DOING_CHILD &&
        is_shells(naming->profile, named->call))
        return PW_KEYS_NONE;
    return named->runtime_wait && doing == PW_DOING_CPU
               ? add_mark(naming, named->call, named->runtime_wait)
               : named->call;
}

bool pw_naming_is_truncated(const struct pw_naming *naming, uint32_t stack)
{
    return naming->stacks[stack].is_truncated;
}
