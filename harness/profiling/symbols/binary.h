/*
 * binary.h - the programs and libraries that watched processes have mapped.
 *
 * Each is mapped by us too when it is first seen, so it may be deleted or replaced afterwards.
 * Addresses are those that the file was linked at. Only local files are ever read.
 */
#ifndef PW_PROFILING_SYMBOLS_BINARY_H
#define PW_PROFILING_SYMBOLS_BINARY_H

#include <elfutils/libdw.h>
#include <sys/stat.h>

#include "profiling/perf/record.h"
#include "util/index.h"

struct pw_symbols;

struct pw_binary {
    struct pw_arena *arena;
    uint32_t number;
    const char *path;
    bool is_system;
    bool is_harness;          /* libperfward */
    const char *runtime_wait; /* the frame for time in it, if it is MPI's or OpenMP's; or NULL */
    struct stat stamp;
    Elf *elf; /* NULL if it cannot be read */
    Dwarf_CFI *unwinding;
    uint64_t start;    /* where a process starts, if it starts here */
    uint64_t stubs[2]; /* the range of the procedure linkage tables */

    bool has_sought_debug;
    Elf *debug_elf; /* a separate file of debug information, or NULL */
    Dwarf *dwarf;
    struct pw_symbols *symbols; /* symbols.c's own */
};

/* Zeroed but for the arena, it is empty. */
struct pw_binaries {
    struct pw_arena *arena;
    struct pw_binary **items;
    size_t count;
    struct pw_index index;
};

/* The file of a PW_RECORD_MAP, and what to take off an address there. NULL if it is no file's. */
struct pw_binary *pw_binaries_open(struct pw_binaries *binaries, const struct pw_record *record,
                                   uint64_t *bias);
/* A file that no watched process has mapped. */
struct pw_binary *pw_binaries_open_file(struct pw_binaries *binaries, const char *path);
void pw_binaries_close(struct pw_binaries *binaries);

/* Lets go of a file that has been overwritten in place, since reading it could crash us. */
void pw_binary_check(struct pw_binary *binary);
/* Fills in `debug_elf` and `dwarf`, where there are any. It can be slow. */
void pw_binary_seek_debug(struct pw_binary *binary);

/* The size of its sections of machine code. */
uint64_t pw_binary_code_bytes(const struct pw_binary *binary);
/* Whether it is a program that starts with no dynamic linker. */
bool pw_binary_is_static(const struct pw_binary *binary);

/* The file's bytes at an address, or NULL. */
const unsigned char *pw_binary_bytes(const struct pw_binary *binary, uint64_t address, size_t size);
/* Where the function around an address starts, by the table for unwinding; or 0. */
uint64_t pw_binary_entry(const struct pw_binary *binary, uint64_t address);
/* How to unwind from an address, or NULL. The caller frees it. */
Dwarf_Frame *pw_binary_rules(struct pw_binary *binary, uint64_t address);

#endif
