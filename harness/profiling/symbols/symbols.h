/* symbols.h - the functions and source lines at an address in a program or library. */
#ifndef PW_PROFILING_SYMBOLS_SYMBOLS_H
#define PW_PROFILING_SYMBOLS_SYMBOLS_H

#include "model/profile.h"
#include "profiling/symbols/binary.h"

struct pw_frames {
    struct pw_frame *items;
    size_t count;
};

/*
 * The function, and then each that was inlined into the one before. There is always one: code with
 * no name is called after its file, as [libz.so.1]. They live as long as the binary's arena.
 */
struct pw_frames pw_symbols_at(struct pw_binary *binary, uint64_t address);

struct pw_symbol {
    const char *name; /* as it is mangled; NULL if no symbol covers the address */
    uint64_t address;
    uint64_t size;
};

struct pw_symbol pw_symbols_find(struct pw_binary *binary, uint64_t address);

#endif
