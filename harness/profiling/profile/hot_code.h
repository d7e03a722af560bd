/* hot_code.h - the samples that fell on each instruction of the user's functions. */
#ifndef PW_PROFILING_PROFILE_HOT_CODE_H
#define PW_PROFILING_PROFILE_HOT_CODE_H

#include "profiling/profile/recording.h"

struct pw_hot_symbol;

/* Zeroed but for the arena, it is empty. It refers to the binaries of what was added. */
struct pw_hot_code {
    struct pw_arena *arena;
    struct pw_index names;
    struct pw_hot_symbol *symbols;
    size_t count;
    double whole_ns;
};

/* Time in the system's code goes to the call that led there. */
void pw_hot_code_add(struct pw_hot_code *code, const struct pw_recording *recording, uint32_t stack,
                     double weight_ns);

struct pw_code_listing {
    const char *text;    /* its hottest instructions with their shares; NULL if there are none */
    double vector_share; /* of their time, on arithmetic that works on several numbers at once */
};

/* Of a function that may be inlined. There is none except on x86-64. */
struct pw_code_listing pw_hot_code_list(struct pw_arena *arena, const struct pw_hot_code *code,
                                        const char *function);

#endif
