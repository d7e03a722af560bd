/* elf_file.h - an executable or a shared library as a whole, in 64-bit ELF. */
#ifndef PW_IMAGE_ELF_FILE_H
#define PW_IMAGE_ELF_FILE_H

#include <libelf.h>
#include <stdbool.h>
#include <stdint.h>

#include "util/strings.h"

struct pw_elf {
    uint64_t fingerprint; /* of all that is loaded, so that it outlives `strip` and `cp` */
    uint64_t build_id;    /* a hash of it, which the fingerprint leaves out */
    bool shared;
    struct pw_strings comments; /* the tools that made it */
};

/* Any regular file, or else NULL. The caller ends it with elf_end(). */
Elf *pw_elf_map(const char *path);

/*
 * False for anything but an executable or a shared library. Where it holds the path `checkout`,
 * which may be NULL, that does not count.
 */
bool pw_elf_read(struct pw_arena *arena, struct pw_elf *out, const char *path,
                 const char *checkout);

/* As pw_hash(), but the same whatever `checkout` is. That may be NULL. */
uint64_t pw_hash_in_checkout(uint64_t hash, const void *data, size_t size, const char *checkout);

/* Empty if the section holds none. */
struct pw_elf_symbols {
    const Elf64_Sym *items;
    size_t count;
    Elf *elf;
    size_t names;
};

struct pw_elf_symbols pw_elf_symbols(Elf *elf, Elf_Scn *section);
const char *pw_elf_symbol_name(const struct pw_elf_symbols *symbols, const Elf64_Sym *symbol);

/* Where in the file the byte at an address is, or 0. */
uint64_t pw_elf_offset_of(Elf *elf, uint64_t address);

/* The compilers that the programs name, or NULL if none does. */
const char *pw_elf_compilers(struct pw_arena *arena, const struct pw_strings *paths);

#endif
