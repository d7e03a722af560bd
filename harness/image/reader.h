/* reader.h - what the steps of taking an image apart share. */
#ifndef PW_IMAGE_READER_H
#define PW_IMAGE_READER_H

#include "image/elf_file.h"
#include "image/image.h"

enum pw_section_role {
    PW_SECTION_CODE,
    PW_SECTION_STUBS, /* of the procedure linkage table */
    PW_SECTION_CONSTANTS,
    PW_SECTION_VARIABLES,
    PW_SECTION_SLOTS,
    PW_SECTION_LIST, /* that is walked from end to end, as the constructors are */
};

struct pw_section {
    const char *name;
    enum pw_section_role role;
    uint64_t address;
    uint64_t size;
    const uint8_t *bytes; /* NULL if it is all zeroes */
    uint8_t *masked;      /* a copy, in which addresses are cleared as they are found */
};

struct pw_image_reader {
    struct pw_arena *arena; /* the image's */
    struct pw_arena *scratch;
    struct pw_image *image; /* whose arrays are in `scratch` until it is finished */
    Elf *elf;
    const char *checkout;
    bool is_absolute; /* it is loaded at a fixed address, so any number may be one */
    bool is_opaque;   /* something in it cannot be followed */
    struct pw_section *sections;
    size_t section_count;
};

/* Each is NULL where there is none. The bytes are the original ones. */
struct pw_section *pw_image_section_at(const struct pw_image_reader *reader, uint64_t address);
const uint8_t *pw_image_bytes_at(const struct pw_image_reader *reader, uint64_t address,
                                 size_t size);
struct pw_piece *pw_image_piece_at(const struct pw_image_reader *reader, uint64_t address);

/* Little-endian, and 0 where the image has no such bytes. */
uint64_t pw_image_number_at(const struct pw_image_reader *reader, uint64_t address, size_t size);

/* Adds the reference, and clears these bits of the bytes that it is at. */
void pw_image_refer(struct pw_image_reader *reader, struct pw_reference reference, uint64_t bits);

static inline uint64_t pw_bits_of_bytes(size_t bytes)
{
    return bytes < 8 ? (UINT64_C(1) << 8 * bytes) - 1 : UINT64_MAX;
}

/* A piece is found only after the pieces have been ordered. */
struct pw_piece *pw_image_add_piece(struct pw_image_reader *reader,
                                    const struct pw_section *section, uint64_t address,
                                    uint64_t size);
void pw_image_order_pieces(struct pw_image_reader *reader);

struct pw_image_gaps {
    struct pw_image_gap {
        uint64_t start, end;
    } * items;
    size_t count;
};

/* What the first `named` pieces, which are in order, leave of a section. A gap may be empty. */
struct pw_image_gaps pw_image_gaps_in(const struct pw_image_reader *reader,
                                      const struct pw_section *section, size_t named);

/* What is known of one kind of processor. */
struct pw_instruction_set {
    /* Adds the references in a piece of code, and sets what it uses of the process. */
    void (*decode)(struct pw_image_reader *reader, struct pw_piece *code);
    /* The slot that the stub at an address jumps through, or 0. */
    uint64_t (*slot_of_stub)(const struct pw_image_reader *reader, uint64_t address);
    /* How many of the bytes, from the first, only fill a gap between functions. */
    size_t (*filler)(const uint8_t *bytes, size_t size);
    size_t shortest;                   /* of its instructions, in bytes */
    uint32_t relative, indirect, copy; /* types of relocation */
    /* How far before and after an address the object that it is meant for may lie. */
    uint64_t reach_back, reach_on;
    bool has_anchors;
};

#endif
