#include "image/symbols.h"

#include <ctype.h>
#include <string.h>

#include "util/keys.h"
#include "util/order.h"
#include "util/random.h"
#include "util/text.h"

struct symbol {
    const char *name;
    const char *file; /* of a local one */
    uint64_t address;
    uint64_t size;
    unsigned type;
    uint64_t stem; /* a hash of the name, without the numbers that compilers add after dots */
};

static uint64_t stem_of(const char *name)
{
    uint64_t hash = PW_HASH_START;
    while (*name) {
        if (*name == '.' && isdigit((unsigned char)name[1]))
            name += 1 + strspn(name + 1, "0123456789");
        else
            hash = pw_hash(hash, name++, 1);
    }
    return hash;
}

static int by_address_then_name(const void *one, const void *other)
{
    const struct symbol *first = one;
    const struct symbol *second = other;
    return first->address != second->address ? (first->address > second->address) * 2 - 1
                                             : strcmp(first->name, second->name);
}

static struct pw_elf_symbols table_of(Elf *elf, unsigned type)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
        if (elf64_getshdr(section)->sh_type == type)
            return pw_elf_symbols(elf, section);
    return (struct pw_elf_symbols){0};
}

static bool is_code_type(unsigned type)
{
    return type == STT_FUNC || type == STT_GNU_IFUNC;
}

static struct symbol *read_symbols(struct pw_image_reader *reader, size_t *count)
{
    const struct pw_elf_symbols table = table_of(reader->elf, SHT_SYMTAB);
    struct symbol *symbols = pw_arena_alloc(reader->scratch, table.count, sizeof *symbols);
    const char *file = "";
    PW_EACH(each, table.items, table.count) {
        const char *name = pw_elf_symbol_name(&table, each);
        const unsigned type = ELF64_ST_TYPE(each->st_info);
        const struct pw_section *section = pw_image_section_at(reader, each->st_value);
        file = type == STT_FILE ? name : file;
        if (!section || each->st_shndx == SHN_UNDEF || each->st_shndx == SHN_ABS ||
            !(is_code_type(type) || (type == STT_OBJECT && each->st_size)) ||
            (section->role != PW_SECTION_CODE && section->role != PW_SECTION_CONSTANTS &&
             section->role != PW_SECTION_VARIABLES))
            continue;
        symbols[(*count)++] =
            (struct symbol){name,           ELF64_ST_BIND(each->st_info) == STB_LOCAL ? file : "",
                            each->st_value, each->st_size,
                            type,           stem_of(name)};
    }
    pw_order_items(symbols, *count, sizeof *symbols, by_address_then_name);
    return symbols;
}

/* How many symbols have had this pair of numbers, this one included. */
struct tally {
    struct pw_keys keys;
    uint32_t *counts;
};

static uint32_t *count_of(struct pw_arena *arena, struct tally *tally, uint64_t first,
                          uint64_t second)
{
    return &tally->counts[pw_keys_add(arena, &tally->keys, first, second)];
}

/* Namesakes are told apart by their files, and then by their order. */
static uint64_t key_of(struct pw_arena *arena, struct tally *tally, const struct symbol *symbol)
{
    if (*count_of(arena, tally, symbol->stem, 0) == 1)
        return symbol->stem;
    uint64_t key = pw_hash_text(symbol->stem, pw_text_ends(symbol->file, ".o") ? "" : symbol->file);
    return pw_hash_number(key, ++*count_of(arena, tally, key, 1));
}

/* Functions are cut short by the next. An object takes in those that start within it. */
static const struct symbol *add_piece(struct pw_image_reader *reader, struct tally *tally,
                                      const struct symbol *symbol, const struct symbol *last)
{
    const struct pw_section *section = pw_image_section_at(reader, symbol->address);
    const bool is_code = section->role == PW_SECTION_CODE;
    struct pw_piece *piece = pw_image_add_piece(reader, section, symbol->address, 0);
    piece->name = pw_arena_copy(reader->arena, symbol->name);
    /* Such as CSWTCH.12, whose number follows from all else in its file. */
    if (piece->kind != PW_PIECE_CONSTANT || !strchr(piece->name, '.'))
        piece->key = key_of(reader->scratch, tally, symbol);
    uint64_t end = piece->address;
    for (; symbol <= last &&
           (symbol->address == piece->address || (!is_code && symbol->address < end));
         symbol++) {
        end = symbol->address + symbol->size > end ? symbol->address + symbol->size : end;
        piece->hash +=
            piece->key ? pw_hash_number(symbol->stem, symbol->address - piece->address) : 0;
        piece->is_function |= is_code && is_code_type(symbol->type);
        piece->is_root |= symbol->type == STT_GNU_IFUNC;
    }
    uint64_t limit = section->address + section->size;
    limit = symbol <= last && symbol->address < limit ? symbol->address : limit;
    piece->size = (end == piece->address || end > limit ? limit : end) - piece->address;
    /* The rarely run part of a function has many ways in. */
    piece->is_function &= !strstr(piece->name, ".cold");
    piece->kind = is_code && !is_code_type(symbol[-1].type) && !piece->is_function
                      ? PW_PIECE_CONSTANT
                      : piece->kind;
    piece->is_delimited = pw_text_starts(piece->name, "_ZT") && !reader->image->has_anchors;
    return symbol;
}

/* Nothing shows whether code with no symbol runs. */
static void add_other_code(struct pw_image_reader *reader, const struct pw_instruction_set *set,
                           const struct pw_section *section, size_t named)
{
    const struct pw_image_gaps gaps = pw_image_gaps_in(reader, section, named);
    PW_EACH(gap, gaps.items, gaps.count) {
        const uint64_t start =
            gap->start +
            set->filler(section->bytes + (gap->start - section->address), gap->end - gap->start);
        if (start < gap->end)
            pw_image_add_piece(reader, section, start, gap->end - start)->is_root = true;
    }
}

void pw_image_add_symbols(struct pw_image_reader *reader, const struct pw_instruction_set *set)
{
    size_t count = 0;
    const struct symbol *symbols = read_symbols(reader, &count);
    struct tally tally = {.counts = pw_arena_alloc(reader->scratch, 2 * count, sizeof(uint32_t))};
    PW_EACH(symbol, symbols, count)
        ++*count_of(reader->scratch, &tally, symbol->stem, 0);
    for (const struct symbol *symbol = symbols; symbol < symbols + count;)
        symbol = add_piece(reader, &tally, symbol, symbols + count - 1);
    reader->is_opaque |= !count;

    const size_t named = reader->image->count;
    PW_EACH(section, reader->sections, reader->section_count) {
        if (section->role == PW_SECTION_CODE)
            add_other_code(reader, set, section, named);
        if (section->role != PW_SECTION_LIST)
            continue;
        struct pw_piece *list =
            pw_image_add_piece(reader, section, section->address, section->size);
        list->key = pw_hash_text(PW_HASH_START, section->name);
        list->is_root = list->is_delimited = true;
    }
    pw_image_order_pieces(reader);
}

void pw_image_add_exports(struct pw_image_reader *reader)
{
    struct pw_image *image = reader->image;
    const struct pw_elf_symbols table = table_of(reader->elf, SHT_DYNSYM);
    PW_EACH(symbol, table.items, table.count) {
        const char *name = pw_elf_symbol_name(&table, symbol);
        if (symbol->st_shndx == SHN_UNDEF) {
            image->looks_up_symbols |=
                pw_text_equal(name, "dlsym") || pw_text_equal(name, "dlvsym");
            continue;
        }
        if (ELF64_ST_TYPE(symbol->st_info) == STT_SECTION)
            continue;
        image->digest.exports += pw_hash_text(PW_HASH_START, name);
        struct pw_piece *piece = ELF64_ST_TYPE(symbol->st_info) == STT_TLS
                                     ? NULL
                                     : pw_image_piece_at(reader, symbol->st_value);
        if (!piece || ELF64_ST_TYPE(symbol->st_info) == STT_NOTYPE) {
            /* Assembly may export a mere label, which is then a way in with no breakpoint. */
            if (piece && piece->kind == PW_PIECE_CODE && piece->address != symbol->st_value)
                piece->is_root = true;
            continue;
        }
        /* Another image's calls lead to it only if it has the name here. */
        piece->hash = piece->hash + pw_hash_text(symbol->st_other, name);
        piece->is_referred_to = true;
        *PW_APPEND(reader->arena, image->exports, image->export_count) = (struct pw_export){
            pw_arena_copy(reader->arena, name), (uint32_t)(piece - image->pieces)};
    }
}
