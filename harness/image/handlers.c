/* The formats are those of .eh_frame in the Linux Standard Base, and of GCC's exception tables. */
#include "image/handlers.h"

#include <string.h>

#include "util/text.h"

enum encoding {
    FORMAT = 0x0F,
    FOUR_UNSIGNED = 0x03,
    FOUR_SIGNED = 0x0B,
    RELATIVE = 0x10,
    OMITTED = 0xFF,
};

/* Past its end, it reads zeroes. */
struct cursor {
    const uint8_t *bytes;
    uint64_t address; /* of those */
    uint64_t size;
    uint64_t at;
};

static uint64_t take(struct cursor *cursor, size_t size)
{
    uint64_t value = 0;
    if (cursor->at < cursor->size && size <= cursor->size - cursor->at)
        memcpy(&value, cursor->bytes + cursor->at, size);
    cursor->at += size;
    return value;
}

static uint64_t take_leb128(struct cursor *cursor)
{
    uint64_t value = 0;
    for (uint64_t byte = 0x80, shift = 0; byte & 0x80U && shift < 64; shift += 7) {
        byte = take(cursor, 1);
        value |= (byte & 0x7FU) << shift;
    }
    return value;
}

static size_t size_of(uint64_t encoding)
{
    return (encoding & FORMAT) == FOUR_UNSIGNED || (encoding & FORMAT) == FOUR_SIGNED ? 4 : 8;
}

static uint64_t take_address(struct cursor *cursor, uint64_t encoding)
{
    uint64_t origin = encoding & RELATIVE ? cursor->address + cursor->at : 0;
    uint64_t value = take(cursor, size_of(encoding));
    value = (encoding & FORMAT) == FOUR_SIGNED ? (uint64_t)(int32_t)value : value;
    return value ? origin + value : 0;
}

/* Gives the encodings of a function's address and of its table's. The cursor is past the CIE's id.
 */
static void read_common(struct cursor cursor, uint64_t *code, uint64_t *table)
{
    *table = OMITTED;
    take(&cursor, 1);
    struct cursor letters = cursor;
    while (take(&cursor, 1))
        continue;
    /* Two alignments, the register for the return address, and the length of what follows. */
    for (int i = 0; i < 4; i++)
        take_leb128(&cursor);
    for (uint64_t letter = 0; (letter = take(&letters, 1));) {
        if (letter == 'P')
            take_address(&cursor, take(&cursor, 1));
        else if (letter == 'L' || letter == 'R')
            *(letter == 'L' ? table : code) = take(&cursor, 1);
    }
}

/* They lie before the end that the table's header gives. */
static void add_types(struct pw_image_reader *reader, uint64_t table)
{
    const struct pw_section *section = pw_image_section_at(reader, table);
    if (!section || !section->bytes)
        return;
    struct cursor cursor = {section->bytes, section->address, section->size,
                            table - section->address};
    uint64_t encoding = take(&cursor, 1) == OMITTED ? take(&cursor, 1) : OMITTED;
    if (encoding == OMITTED)
        return;
    uint64_t end = take_leb128(&cursor);
    end += cursor.at;
    take(&cursor, 1);
    uint64_t actions = take_leb128(&cursor);
    actions += cursor.at;
    for (const size_t size = size_of(encoding); end <= section->size && end >= actions + size;) {
        cursor.at = end -= size;
        uint64_t target = take_address(&cursor, encoding);
        const struct pw_section *home = pw_image_section_at(reader, target);
        if (target && (!home || home == section || home->role == PW_SECTION_CODE))
            break;
        if (target)
            pw_image_refer(
                reader,
                (struct pw_reference){section->address + end, target, .kind = PW_REFERENCE_POINTER},
                pw_bits_of_bytes(size));
    }
}

static void read_frames(struct pw_image_reader *reader, struct cursor cursor)
{
    for (uint64_t length = 0; (length = take(&cursor, 4)) != 0; cursor.at += length) {
        struct cursor entry = cursor;
        uint64_t distance = take(&entry, 4);
        if (!distance || distance > cursor.at)
            continue;
        struct cursor common = cursor;
        common.at += 8 - distance;
        uint64_t code_encoding = 0;
        uint64_t table_encoding = 0;
        read_common(common, &code_encoding, &table_encoding);
        uint64_t code = take_address(&entry, code_encoding);
        take_address(&entry, code_encoding);
        take_leb128(&entry);
        uint64_t table = table_encoding == OMITTED ? 0 : take_address(&entry, table_encoding);
        if (!table)
            continue;
        pw_image_refer(reader, (struct pw_reference){code, table, .kind = PW_REFERENCE_ACCESS}, 0);
        add_types(reader, table);
    }
}

void pw_image_add_handlers(struct pw_image_reader *reader)
{
    const size_t names = elf64_getehdr(reader->elf)->e_shstrndx;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(reader->elf, section));) {
        const Elf64_Shdr *about = elf64_getshdr(section);
        const Elf_Data *data =
            pw_text_equal(elf_strptr(reader->elf, names, about->sh_name), ".eh_frame")
                ? elf_rawdata(section, NULL)
                : NULL;
        if (data && data->d_buf)
            read_frames(reader, (struct cursor){data->d_buf, about->sh_addr, data->d_size, 0});
    }
}
