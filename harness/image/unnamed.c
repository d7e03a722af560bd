#include "image/unnamed.h"

#include <string.h>

#include "util/order.h"

/* Fewer printable bytes may as well be a number. */
#define SHORTEST_STRING 3

/* An address in data that is referred to. */
struct cut {
    uint64_t address;
    bool is_taken; /* and not only loaded from */
    bool is_jump_table;
};

struct cuts {
    struct cut *items;
    size_t count;
};

static int by_address(const void *one, const void *other)
{
    uint64_t first = ((const struct cut *)one)->address;
    uint64_t second = ((const struct cut *)other)->address;
    return (first > second) - (first < second);
}

static struct cuts find_cuts(const struct pw_image_reader *reader)
{
    const struct pw_image *image = reader->image;
    struct cut *all = pw_arena_alloc(reader->scratch, image->reference_count, sizeof *all);
    size_t count = 0;
    PW_EACH(reference, image->references, image->reference_count)
        if (reference->kind != PW_REFERENCE_GUESS && reference->kind != PW_REFERENCE_BRANCH)
            all[count++] = (struct cut){reference->target,
                                        .is_taken = reference->kind >= PW_REFERENCE_ADDRESS};
    pw_order_items(all, count, sizeof *all, by_address);
    struct cuts cuts = {all, 0};
    PW_EACH(cut, all, count) {
        if (!cuts.count || all[cuts.count - 1].address != cut->address)
            all[cuts.count++] = *cut;
        all[cuts.count - 1].is_taken |= cut->is_taken;
    }
    return cuts;
}

static bool is_printable(uint8_t byte)
{
    return byte >= ' ' || (byte >= '\a' && byte <= '\r') || byte == '\033';
}

static bool is_in(const struct pw_image_reader *reader, uint64_t address, enum pw_section_role role)
{
    const struct pw_section *section = pw_image_section_at(reader, address);
    return section && section->role == role;
}

static struct pw_reference entry_at(const struct pw_image_reader *reader, uint64_t table,
                                    uint64_t at)
{
    return (struct pw_reference){at, table + (uint64_t)(int32_t)pw_image_number_at(reader, at, 4),
                                 .kind = PW_REFERENCE_POINTER};
}

/* It holds addresses of code, or distances to it from its own start. */
static bool read_jump_table(struct pw_image_reader *reader, uint64_t start, uint64_t end)
{
    uint64_t first = reader->is_absolute ? pw_image_number_at(reader, start, 8) : 0;
    const struct pw_piece *code = pw_image_piece_at(reader, first);
    if (code && code->kind == PW_PIECE_CODE && code->address != first)
        return true;
    uint64_t at = start;
    for (; at + 4 <= end && is_in(reader, entry_at(reader, start, at).target, PW_SECTION_CODE);
         at += 4)
        pw_image_refer(reader, entry_at(reader, start, at), UINT32_MAX);
    return at > start;
}

/*
 * Clang makes tables of distances to strings too. They are told from tables of numbers by leading
 * mostly to where strings start.
 */
static void read_string_table(struct pw_image_reader *reader, uint64_t start, uint64_t end)
{
    size_t count = 0;
    size_t starts = 0;
    for (uint64_t at = start; !reader->is_absolute && at + 4 <= end; at += 4, count++) {
        const uint64_t target = entry_at(reader, start, at).target;
        const uint8_t letter = (uint8_t)pw_image_number_at(reader, target, 1);
        if (target - start < at + 4 - start || !is_in(reader, target, PW_SECTION_CONSTANTS) ||
            pw_image_piece_at(reader, target) || (letter && !is_printable(letter)))
            break;
        starts += letter && !pw_image_number_at(reader, target - 1, 1);
    }
    const bool is_sure = starts >= 2 && 2 * starts >= count;
    for (size_t i = 0; i < count; i++) {
        struct pw_reference entry = entry_at(reader, start, start + 4 * i);
        entry.kind = is_sure ? PW_REFERENCE_POINTER : PW_REFERENCE_GUESS;
        if (is_sure || entry.target - start >= end - start)
            pw_image_refer(reader, entry, is_sure ? UINT32_MAX : 0);
    }
}

/* Returns the cuts, with those that the tables add. */
static struct cuts read_tables(struct pw_image_reader *reader)
{
    const struct cuts first = find_cuts(reader);
    PW_EACH(cut, first.items, first.count) {
        if (!cut->is_taken || cut->address % 4 ||
            !is_in(reader, cut->address, PW_SECTION_CONSTANTS))
            continue;
        const struct pw_piece *named = pw_image_piece_at(reader, cut->address);
        const struct pw_section *section = pw_image_section_at(reader, cut->address);
        uint64_t end = named ? named->address + named->size : section->address + section->size;
        if (cut + 1 < first.items + first.count && cut[1].address < end)
            end = cut[1].address;
        cut->is_jump_table = !named && read_jump_table(reader, cut->address, end);
        if (!cut->is_jump_table)
            read_string_table(reader, cut->address, end);
    }
    const struct cuts all = find_cuts(reader);
    struct cut *same = all.items;
    PW_EACH(cut, first.items, first.count) {
        while (same->address != cut->address)
            same++;
        same->is_jump_table = cut->is_jump_table;
    }
    return all;
}

/* A linker lets one string be the end of another, so one may go on past its piece. Such an end may
 * be of any length, as the empty string is. */
static bool is_string(const struct pw_section *section, const struct pw_piece *piece,
                      bool follows_string)
{
    const uint64_t start = piece->address - section->address;
    uint64_t at = start;
    while (section->masked && at < section->size && is_printable(section->masked[at]))
        at++;
    const bool is_end = follows_string && section->masked && section->masked[start - 1];
    if ((at - start < SHORTEST_STRING && !is_end) || at == section->size || section->masked[at])
        return false;
    while (at < start + piece->size && !section->masked[at])
        at++;
    return at >= start + piece->size;
}

static void cut_gap(struct pw_image_reader *reader, const struct pw_section *section,
                    const struct cuts *cuts, uint64_t start, uint64_t end)
{
    size_t next = 0;
    PW_COUNT_BEFORE(next, cuts->count, i, cuts->items[i].address < start);
    for (bool runs_on = false, was_string = false; start < end;) {
        const struct cut *cut =
            next < cuts->count && cuts->items[next].address == start ? &cuts->items[next++] : NULL;
        uint64_t limit =
            next < cuts->count && cuts->items[next].address < end ? cuts->items[next].address : end;
        /* Padding depends on where things lie. */
        while (!cut && section->masked && start < limit &&
               !section->masked[start - section->address])
            start++;
        if (start == limit)
            continue;
        struct pw_piece *piece = pw_image_add_piece(reader, section, start, limit - start);
        was_string =
            cut && !cut->is_jump_table && cut->is_taken && is_string(section, piece, was_string);
        piece->is_delimited = was_string || (cut && cut->is_jump_table);
        /* The cut may be in the middle of an array. */
        if (runs_on && !piece->is_delimited)
            pw_image_refer(reader,
                           (struct pw_reference){start - 1, start, .kind = PW_REFERENCE_GUESS}, 0);
        runs_on = !piece->is_delimited && section->masked;
        start = limit;
    }
}

static void cut_section(struct pw_image_reader *reader, const struct pw_section *section,
                        const struct cuts *cuts, size_t named)
{
    const struct pw_image_gaps gaps = pw_image_gaps_in(reader, section, named);
    PW_EACH(gap, gaps.items, gaps.count)
        cut_gap(reader, section, cuts, gap->start, gap->end);
}

void pw_image_add_unnamed(struct pw_image_reader *reader)
{
    const struct cuts cuts = read_tables(reader);
    const size_t named = reader->image->count;
    PW_EACH(section, reader->sections, reader->section_count) {
        if (section->role == PW_SECTION_CONSTANTS || section->role == PW_SECTION_VARIABLES)
            cut_section(reader, section, &cuts, named);
        for (uint64_t at = 0; section->role == PW_SECTION_SLOTS && at + 8 <= section->size; at += 8)
            pw_image_add_piece(reader, section, section->address + at, 8)->is_delimited = true;
    }
    pw_image_order_pieces(reader);
}
