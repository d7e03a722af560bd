/*
 * image.h - an executable or a shared library, taken apart into functions and data.
 *
 * A piece's hash does not depend on where the linker put it or anything else: each address in it is
 * replaced by the name of what that leads to. It is read from the file as the build left it.
 */
#ifndef PW_IMAGE_IMAGE_H
#define PW_IMAGE_IMAGE_H

#include <stdbool.h>
#include <stdint.h>

#include "util/arena.h"

#define PW_NO_PIECE UINT32_MAX

enum pw_piece_kind {
    PW_PIECE_CODE,
    PW_PIECE_CONSTANT,
    PW_PIECE_VARIABLE,
    PW_PIECE_SLOT, /* of the global offset table; or a copy of another image's variable */
};

/* What one symbol covers; or what lies between one address that is referred to and the next. */
struct pw_piece {
    uint64_t address;
    uint64_t size;
    const char *name; /* or NULL */
    uint64_t key;     /* by which others refer to it */
    uint64_t hash;
    uint32_t first_reference;
    uint32_t reference_count;
    enum pw_piece_kind kind;
    bool is_function;  /* a breakpoint at its start shows whether it is used */
    bool is_root;      /* it may be used with no sign of that */
    bool is_blank;     /* it is all zeroes */
    bool is_delimited; /* a string or a table that is reached only through its own addresses */
    bool is_text; /* a named string among the ordinary constants, such as a notice or a version */
    bool is_referred_to;
    bool sets_state; /* of the process, other than in a variable */
    bool uses_thread_locals;
    uint32_t first_word; /* of a function */
};

enum pw_reference_kind {
    PW_REFERENCE_BRANCH,
    PW_REFERENCE_READ,    /* of something too small to be a pointer */
    PW_REFERENCE_ACCESS,  /* any other load, or a store */
    PW_REFERENCE_ADDRESS, /* in code, which may add to it */
    PW_REFERENCE_POINTER, /* in data */
    PW_REFERENCE_GUESS,   /* which may be none, and so is no part of a hash */
};

struct pw_reference {
    uint64_t at;
    uint64_t target;    /* 0 if another image has it */
    const char *symbol; /* that the loader looks up, or NULL */
    uint64_t detail;    /* what else a relocation says */
    uint32_t bytes;     /* that are accessed there */
    enum pw_reference_kind kind;
    uint32_t from, to;             /* pieces */
    uint32_t near_first, near_end; /* those that it may be meant for too */
};

struct pw_export {
    const char *name;
    uint32_t piece;
};

/* Enough to tell later which parts of another build are the same. */
struct pw_image_digest {
    uint64_t fingerprint; /* of the whole file */
    uint64_t frame;       /* of what every use depends on, such as the libraries that it needs */
    uint64_t exports;     /* of their names */
    uint64_t placement;   /* of its variables in cache lines */
    uint64_t *hashes;     /* of the pieces */
    size_t count;
};

struct pw_image {
    struct pw_image_digest digest;
    uint64_t code_shift; /* from where its code is in the file to its address */
    bool is_shared;
    bool has_anchors;        /* its code reaches several objects from one address */
    bool looks_up_symbols;   /* by name, as it runs */
    struct pw_piece *pieces; /* by address. There are none if it cannot be taken apart */
    size_t count;
    struct pw_reference *references; /* by the piece that they are in */
    size_t reference_count;
    struct pw_export *exports;
    size_t export_count;
};

/* Whether using what holds the reference is using its target, with no breakpoint to show it. */
static inline bool pw_reference_is_deep(const struct pw_image *image,
                                        const struct pw_reference *reference)
{
    if (reference->to == PW_NO_PIECE)
        return false;
    const struct pw_piece *to = &image->pieces[reference->to];
    return !to->is_function || reference->target != to->address;
}

#endif
