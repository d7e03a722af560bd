#include "image/reader.h"

#include <string.h>

#include "util/order.h"

struct pw_section *pw_image_section_at(const struct pw_image_reader *reader, uint64_t address)
{
    PW_EACH(section, reader->sections, reader->section_count)
        if (address - section->address < section->size)
            return section;
    return NULL;
}

const uint8_t *pw_image_bytes_at(const struct pw_image_reader *reader, uint64_t address,
                                 size_t size)
{
    const struct pw_section *section = pw_image_section_at(reader, address);
    return section && section->bytes && size <= section->address + section->size - address
               ? section->bytes + (address - section->address)
               : NULL;
}

uint64_t pw_image_number_at(const struct pw_image_reader *reader, uint64_t address, size_t size)
{
    const uint8_t *bytes = pw_image_bytes_at(reader, address, size);
    uint64_t number = 0;
    if (bytes)
        memcpy(&number, bytes, size);
    return number;
}

struct pw_piece *pw_image_piece_at(const struct pw_image_reader *reader, uint64_t address)
{
    struct pw_piece *pieces = reader->image->pieces;
    size_t begun = 0;
    PW_COUNT_BEFORE(begun, reader->image->count, i, pieces[i].address <= address);
    return begun && address - pieces[begun - 1].address < pieces[begun - 1].size
               ? &pieces[begun - 1]
               : NULL;
}

void pw_image_refer(struct pw_image_reader *reader, struct pw_reference reference, uint64_t bits)
{
    const struct pw_section *section = pw_image_section_at(reader, reference.at);
    if (!section)
        return;
    for (uint64_t at = reference.at - section->address;
         bits && section->masked && at < section->size; at++, bits >>= 8U)
        section->masked[at] &= (uint8_t)~bits;
    *PW_APPEND(reader->scratch, reader->image->references, reader->image->reference_count) =
        reference;
}

struct pw_piece *pw_image_add_piece(struct pw_image_reader *reader,
                                    const struct pw_section *section, uint64_t address,
                                    uint64_t size)
{
    static const enum pw_piece_kind kinds[] = {
        [PW_SECTION_CODE] = PW_PIECE_CODE,          [PW_SECTION_STUBS] = PW_PIECE_CODE,
        [PW_SECTION_CONSTANTS] = PW_PIECE_CONSTANT, [PW_SECTION_VARIABLES] = PW_PIECE_VARIABLE,
        [PW_SECTION_SLOTS] = PW_PIECE_SLOT,         [PW_SECTION_LIST] = PW_PIECE_VARIABLE};
    struct pw_piece *piece =
        PW_APPEND(reader->scratch, reader->image->pieces, reader->image->count);
    *piece = (struct pw_piece){address, size, .kind = kinds[section->role]};
    return piece;
}

struct pw_image_gaps pw_image_gaps_in(const struct pw_image_reader *reader,
                                      const struct pw_section *section, size_t named)
{
    struct pw_image_gaps gaps = {0};
    uint64_t start = section->address;
    PW_EACH(piece, reader->image->pieces, named) {
        if (piece->address - section->address >= section->size)
            continue;
        *PW_APPEND(reader->scratch, gaps.items, gaps.count) =
            (struct pw_image_gap){start, piece->address};
        start = piece->address + piece->size;
    }
    *PW_APPEND(reader->scratch, gaps.items, gaps.count) =
        (struct pw_image_gap){start, section->address + section->size};
    return gaps;
}

static int by_address(const void *one, const void *other)
{
    uint64_t first = ((const struct pw_piece *)one)->address;
    uint64_t second = ((const struct pw_piece *)other)->address;
    return (first > second) - (first < second);
}

void pw_image_order_pieces(struct pw_image_reader *reader)
{
    pw_order_items(reader->image->pieces, reader->image->count, sizeof(struct pw_piece),
                   by_address);
}
