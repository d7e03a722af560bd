#include "observe/journal.h"

struct pw_strings pw_journal_environment(struct pw_arena *arena, const char *folder)
{
    struct pw_strings env = {0};
    pw_strings_add(arena, &env, pw_arena_printf(arena, "PERFWARD_JOURNAL=%s", folder));
    return env;
}

struct pw_journal pw_journal_read(struct pw_arena *arena, const char *folder)
{
    (void)arena;
    (void)folder;
    return (struct pw_journal){0};
}
