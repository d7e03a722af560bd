#include "image/pointers.h"

#include <string.h>

#include "util/random.h"

/* Older headers lack it. */
#define PACKED_RELOCATIONS 19

static void add_pointer(struct pw_image_reader *reader, uint64_t at, uint64_t target)
{
    pw_image_refer(reader, (struct pw_reference){at, target, .kind = PW_REFERENCE_POINTER},
                   UINT64_MAX);
}

static void add_relocation(struct pw_image_reader *reader, const struct pw_instruction_set *set,
                           const struct pw_elf_symbols *symbols, const Elf64_Rela *relocation)
{
    const uint32_t type = ELF64_R_TYPE(relocation->r_info);
    const size_t number = ELF64_R_SYM(relocation->r_info);
    const uint64_t addend = (uint64_t)relocation->r_addend;
    const struct pw_section *section = pw_image_section_at(reader, relocation->r_offset);
    /* A breakpoint could be written over. */
    reader->is_opaque |= section && section->role == PW_SECTION_CODE;
    struct pw_piece *resolver = type == set->indirect ? pw_image_piece_at(reader, addend) : NULL;
    if (resolver)
        resolver->is_root = true;
    if (type == set->relative || type == set->indirect) {
        add_pointer(reader, relocation->r_offset, addend);
        return;
    }
    struct pw_piece *copy =
        type == set->copy ? pw_image_piece_at(reader, relocation->r_offset) : NULL;
    if (copy)
        copy->kind = PW_PIECE_SLOT;
    struct pw_reference reference = {relocation->r_offset, .detail = addend,
                                     .kind = PW_REFERENCE_POINTER};
    if (number && number < symbols->count) {
        const Elf64_Sym *symbol = &symbols->items[number];
        reference.symbol = pw_arena_copy(reader->arena, pw_elf_symbol_name(symbols, symbol));
        if (symbol->st_shndx != SHN_UNDEF && type != set->copy &&
            ELF64_ST_TYPE(symbol->st_info) != STT_TLS)
            reference.target = symbol->st_value + addend;
    } else {
        reference.detail = pw_hash_number(addend, type);
    }
    if (type)
        pw_image_refer(reader, reference, type == set->copy ? 0 : UINT64_MAX);
}

/* An even word is an address, and an odd one has a bit for each of the next 63 words. */
static void add_packed(struct pw_image_reader *reader, const Elf_Data *data)
{
    uint64_t next = 0;
    for (size_t i = 0; i + 8 <= data->d_size; i += 8) {
        uint64_t word = 0;
        memcpy(&word, (const char *)data->d_buf + i, 8);
        uint64_t bits = word & 1U ? word >> 1U : 1;
        uint64_t at = word & 1U ? next : word;
        next = at + (word & 1U ? 63 * 8 : 8);
        for (; bits; bits >>= 1U, at += 8)
            if (bits & 1U)
                add_pointer(reader, at, pw_image_number_at(reader, at, 8));
    }
}

static void add_absolute(struct pw_image_reader *reader, const struct pw_section *section)
{
    for (uint64_t at = -section->address % 8; section->masked && at + 8 <= section->size; at += 8) {
        uint64_t word = 0;
        memcpy(&word, section->masked + at, 8);
        if (word && pw_image_section_at(reader, word))
            add_pointer(reader, section->address + at, word);
    }
}

void pw_image_add_pointers(struct pw_image_reader *reader, const struct pw_instruction_set *set)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(reader->elf, section));) {
        const Elf64_Shdr *about = elf64_getshdr(section);
        if (!(about->sh_flags & SHF_ALLOC) ||
            (about->sh_type != SHT_RELA && about->sh_type != PACKED_RELOCATIONS))
            continue;
        const Elf_Data *data = elf_getdata(section, NULL);
        if (!data || !data->d_buf)
            continue;
        const struct pw_elf_symbols symbols =
            pw_elf_symbols(reader->elf, elf_getscn(reader->elf, about->sh_link));
        const Elf64_Rela *relocations = data->d_buf;
        if (about->sh_type == PACKED_RELOCATIONS)
            add_packed(reader, data);
        else
            PW_EACH(relocation, relocations, data->d_size / sizeof *relocations)
                add_relocation(reader, set, &symbols, relocation);
    }
    PW_EACH(section, reader->sections, reader->is_absolute ? reader->section_count : 0)
        if (section->role != PW_SECTION_CODE && section->role != PW_SECTION_STUBS)
            add_absolute(reader, section);
}
