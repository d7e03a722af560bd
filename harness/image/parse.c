#include "image/parse.h"

#include <string.h>

#include "image/arm64.h"
#include "image/handlers.h"
#include "image/hashes.h"
#include "image/pointers.h"
#include "image/symbols.h"
#include "image/unnamed.h"
#include "image/x86.h"
#include "util/random.h"
#include "util/text.h"

/* More than a compiler gives an object by itself. */
#define WIDE_ALIGNMENT 64

/* What these say is taken from them in other ways, or does not bear on what runs. */
static bool is_for_the_loader(const char *name, const Elf64_Shdr *about)
{
    return (about->sh_type != SHT_PROGBITS && about->sh_type != SHT_NOBITS &&
            about->sh_type != SHT_INIT_ARRAY && about->sh_type != SHT_FINI_ARRAY &&
            about->sh_type != SHT_PREINIT_ARRAY) ||
           (about->sh_type == SHT_NOBITS && about->sh_flags & SHF_TLS) ||
           pw_text_starts_any(name, PW_WORDS(".eh_frame", ".sframe", ".relro_padding"));
}

static enum pw_section_role role_of(const char *name, const Elf64_Shdr *about)
{
    if (about->sh_flags & SHF_EXECINSTR)
        return pw_text_starts_any(name, PW_WORDS(".plt", ".iplt")) ? PW_SECTION_STUBS
                                                                   : PW_SECTION_CODE;
    if (pw_text_starts_any(name, PW_WORDS(".got", ".igot")))
        return PW_SECTION_SLOTS;
    if (pw_text_starts_any(name,
                           PW_WORDS(".rodata", ".data.rel.ro", ".bss.rel.ro", ".copyrel.rel.ro",
                                    ".dynbss.rel.ro", ".gcc_except_table")))
        return PW_SECTION_CONSTANTS;
    return pw_text_starts_any(name, PW_WORDS(".data", ".bss", ".dynbss", ".copyrel"))
               ? PW_SECTION_VARIABLES
               : PW_SECTION_LIST;
}

static uint64_t hash_dynamic(const struct pw_image_reader *reader, Elf_Scn *section)
{
    const Elf_Data *data = elf_getdata(section, NULL);
    const Elf64_Dyn *entries = data ? data->d_buf : NULL;
    uint64_t hash = 0;
    PW_EACH(entry, entries, data->d_size / sizeof *entries) {
        const int64_t tag = entry->d_tag;
        const char *text =
            tag == DT_NEEDED || tag == DT_SONAME || tag == DT_RPATH || tag == DT_RUNPATH
                ? elf_strptr(reader->elf, elf64_getshdr(section)->sh_link, entry->d_un.d_val)
                : NULL;
        if (text)
            hash = pw_hash_in_checkout(pw_hash_number(hash, (uint64_t)tag), text, strlen(text),
                                       reader->checkout);
        else if (tag == DT_FLAGS || tag == DT_FLAGS_1 || tag == DT_BIND_NOW || tag == DT_SYMBOLIC)
            hash = pw_hash(hash, entry, sizeof *entry);
    }
    return hash;
}

static void add_section(struct pw_image_reader *reader, Elf_Scn *each, const char *name)
{
    const Elf64_Shdr *about = elf64_getshdr(each);
    const Elf_Data *data = about->sh_type == SHT_NOBITS ? NULL : elf_rawdata(each, NULL);
    const enum pw_section_role role = role_of(name, about);
    if (about->sh_type == SHT_NOBITS ? about->sh_flags & SHF_EXECINSTR || role == PW_SECTION_SLOTS
                                     : !data || !data->d_buf || data->d_size != about->sh_size) {
        reader->is_opaque = true;
        return;
    }
    /* With overlays, an address no longer says which bytes are meant. */
    PW_EACH(other, reader->sections, reader->section_count)
        reader->is_opaque |= other->address - about->sh_addr < about->sh_size ||
                             about->sh_addr - other->address < other->size;
    reader->is_opaque |= about->sh_addr + about->sh_size < about->sh_addr;
    struct pw_section *section =
        PW_APPEND(reader->scratch, reader->sections, reader->section_count);
    *section = (struct pw_section){name, role, about->sh_addr, .size = about->sh_size};
    if (data) {
        section->bytes = data->d_buf;
        section->masked =
            memcpy(pw_arena_alloc(reader->scratch, data->d_size, 1), data->d_buf, data->d_size);
    }
    /* As -falign-functions sets it, or the most aligned of the objects. */
    if (role == PW_SECTION_CODE || about->sh_addralign >= WIDE_ALIGNMENT)
        reader->image->digest.frame += pw_hash_text(about->sh_addralign, name);
    if (role == PW_SECTION_LIST)
        reader->image->digest.frame += pw_hash_text(about->sh_size, name);
}

static void read_sections(struct pw_image_reader *reader, const Elf64_Ehdr *header)
{
    uint64_t *frame = &reader->image->digest.frame;
    for (Elf_Scn *each = NULL; (each = elf_nextscn(reader->elf, each));) {
        const Elf64_Shdr *about = elf64_getshdr(each);
        const char *name = elf_strptr(reader->elf, header->e_shstrndx, about->sh_name);
        if (!(about->sh_flags & SHF_ALLOC) || !about->sh_size)
            continue;
        if (about->sh_type == SHT_DYNAMIC)
            *frame += hash_dynamic(reader, each);
        if (!is_for_the_loader(name, about))
            add_section(reader, each, name);
    }
    size_t count = 0;
    elf_getphdrnum(reader->elf, &count);
    const Elf64_Phdr *segments = elf64_getphdr(reader->elf);
    size_t executable = 0;
    PW_EACH(segment, segments, count) {
        if (segment->p_type == PT_TLS || segment->p_type == PT_GNU_STACK)
            *frame += pw_hash_number(segment->p_memsz, segment->p_flags);
        if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_X))
            continue;
        *frame += pw_hash_number(segment->p_align, header->e_type);
        reader->image->code_shift = segment->p_vaddr - segment->p_offset;
        executable++;
    }
    reader->is_opaque |= executable != 1;
}

static void *kept(struct pw_arena *arena, const void *items, size_t count, size_t size)
{
    return count ? memcpy(pw_arena_alloc(arena, count, size), items, count * size) : NULL;
}

static void take_apart(struct pw_image_reader *reader, const struct pw_instruction_set *set)
{
    struct pw_image *image = reader->image;
    const Elf64_Ehdr *header = elf64_getehdr(reader->elf);
    reader->is_absolute = header->e_type == ET_EXEC;
    image->has_anchors = set->has_anchors;
    read_sections(reader, header);
    if (reader->is_opaque)
        return;
    pw_image_add_symbols(reader, set);
    PW_EACH(piece, image->pieces, reader->is_opaque ? 0 : image->count) {
        if (piece->kind == PW_PIECE_CODE)
            set->decode(reader, piece);
        piece->first_word = (uint32_t)pw_image_number_at(reader, piece->address, set->shortest);
    }
    pw_image_add_pointers(reader, set);
    if (reader->is_opaque)
        return;
    pw_image_add_handlers(reader);
    pw_image_add_unnamed(reader);
    pw_image_add_exports(reader);
    pw_image_hash_pieces(reader, set);
    const struct pw_piece *entry =
        image->is_shared ? NULL : pw_image_piece_at(reader, header->e_entry);
    image->digest.frame += entry ? entry->key : 0;
}

const struct pw_image *pw_image_parse(struct pw_arena *arena, const char *path,
                                      const char *checkout)
{
    struct pw_image *image = pw_arena_alloc(arena, 1, sizeof *image);
    struct pw_image_reader reader = {arena, pw_arena_new(), image, pw_elf_map(path),
                                     .checkout = checkout};
    struct pw_elf whole = {0};
    const Elf64_Ehdr *header =
        pw_elf_read(reader.scratch, &whole, path, checkout) ? elf64_getehdr(reader.elf) : NULL;
    const struct pw_instruction_set *set = !header || header->e_ident[EI_DATA] != ELFDATA2LSB ? NULL
                                           : header->e_machine == EM_X86_64 ? pw_x86_instructions()
                                           : header->e_machine == EM_AARCH64
                                               ? pw_arm64_instructions()
                                               : NULL;
    image->is_shared = whole.shared;
    if (set)
        take_apart(&reader, set);
    if (!set || reader.is_opaque)
        *image = (struct pw_image){.is_shared = whole.shared};
    image->pieces = kept(arena, image->pieces, image->count, sizeof *image->pieces);
    image->references =
        kept(arena, image->references, image->reference_count, sizeof *image->references);
    image->digest.fingerprint = whole.fingerprint;
    image->digest.hashes = pw_arena_alloc(arena, image->count, sizeof(uint64_t));
    PW_EACH(piece, image->pieces, image->count)
        image->digest.hashes[image->digest.count++] = piece->hash;
    elf_end(reader.elf);
    pw_arena_free(reader.scratch);
    return header ? image : NULL;
}
