#include "image/elf_file.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/random.h"
#include "util/text.h"

Elf *pw_elf_map(const char *path)
{
    elf_version(EV_CURRENT);
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return NULL;
    struct stat info;
    Elf *elf = fstat(file, &info) == 0 && S_ISREG(info.st_mode)
                   ? elf_begin(file, ELF_C_READ_MMAP, NULL)
                   : NULL;
    /* This reads the file where it could not be mapped, and lets go of the descriptor. */
    elf_cntl(elf, ELF_C_FDREAD);
    close(file);
    return elf;
}

static bool has_interpreter(Elf *elf)
{
    const Elf64_Phdr *segments = elf64_getphdr(elf);
    size_t count = 0;
    elf_getphdrnum(elf, &count);
    for (size_t i = 0; segments && i < count; i++)
        if (segments[i].p_type == PT_INTERP)
            return true;
    return false;
}

uint64_t pw_hash_in_checkout(uint64_t hash, const void *data, size_t size, const char *checkout)
{
    const char *bytes = data;
    const char *end = bytes + size;
    for (const char *found = NULL;
         checkout && (found = memmem(bytes, (size_t)(end - bytes), checkout, strlen(checkout)));
         bytes = found + strlen(checkout))
        hash = pw_hash_text(pw_hash(hash, bytes, (size_t)(found - bytes)), "the checkout");
    return pw_hash(hash, bytes, (size_t)(end - bytes));
}

struct pw_elf_symbols pw_elf_symbols(Elf *elf, Elf_Scn *section)
{
    const Elf64_Shdr *about = elf64_getshdr(section);
    const Elf_Data *data = about && (about->sh_type == SHT_SYMTAB || about->sh_type == SHT_DYNSYM)
                               ? elf_getdata(section, NULL)
                               : NULL;
    return data && data->d_buf
               ? (struct pw_elf_symbols){data->d_buf, data->d_size / sizeof(Elf64_Sym), elf,
                                         about->sh_link}
               : (struct pw_elf_symbols){0};
}

const char *pw_elf_symbol_name(const struct pw_elf_symbols *symbols, const Elf64_Sym *symbol)
{
    const char *name = elf_strptr(symbols->elf, symbols->names, symbol->st_name);
    return name ? name : "";
}

uint64_t pw_elf_offset_of(Elf *elf, uint64_t address)
{
    size_t count = 0;
    elf_getphdrnum(elf, &count);
    const Elf64_Phdr *segments = elf64_getphdr(elf);
    PW_EACH(segment, segments, count)
        if (segment->p_type == PT_LOAD && address - segment->p_vaddr < segment->p_filesz)
            return address - segment->p_vaddr + segment->p_offset;
    return 0;
}

static uint64_t hash_section(uint64_t hash, Elf *elf, Elf_Scn *section, const char *checkout)
{
    const Elf64_Shdr *about = elf64_getshdr(section);
    const Elf_Data *data = elf_rawdata(section, NULL);
    const struct pw_elf_symbols symbols = pw_elf_symbols(elf, section);
    hash = pw_hash_number(pw_hash_number(hash, about->sh_addr), about->sh_size);
    /* `strip` renumbers sections, and with them the dynamic symbols. */
    PW_EACH(symbol, symbols.items, symbols.count) {
        Elf64_Sym unnumbered = *symbol;
        unnumbered.st_shndx = symbol->st_shndx != SHN_UNDEF;
        hash = pw_hash(hash, &unnumbered, sizeof unnumbered);
    }
    return data && data->d_buf && !symbols.count
               ? pw_hash_in_checkout(hash, data->d_buf, data->d_size, checkout)
               : hash;
}

static bool parse(struct pw_arena *arena, struct pw_elf *out, Elf *elf, const char *checkout)
{
    const Elf64_Ehdr *header = elf64_getehdr(elf);
    /* To libelf, a file that was cut short has no sections. */
    if (!header || (header->e_type != ET_EXEC && header->e_type != ET_DYN) ||
        !elf_nextscn(elf, NULL))
        return false;

    *out = (struct pw_elf){.fingerprint = pw_hash_number(PW_HASH_START, header->e_entry),
                           .shared = header->e_type == ET_DYN && !has_interpreter(elf)};
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        const Elf64_Shdr *about = elf64_getshdr(section);
        const char *name = about ? elf_strptr(elf, header->e_shstrndx, about->sh_name) : NULL;
        if (!name)
            return false;
        bool comments = pw_text_equal(name, ".comment");
        const Elf_Data *data = comments ? elf_rawdata(section, NULL) : NULL;
        if (pw_text_equal(name, ".note.gnu.build-id") || pw_text_equal(name, ".note.go.buildid"))
            out->build_id = hash_section(out->build_id, elf, section, NULL);
        else if (about->sh_flags & SHF_ALLOC)
            out->fingerprint = hash_section(out->fingerprint, elf, section, checkout);
        else if (data && data->d_buf)
            out->comments = pw_strings_split(arena, data->d_buf, data->d_size, '\0');
    }
    return true;
}

bool pw_elf_read(struct pw_arena *arena, struct pw_elf *out, const char *path, const char *checkout)
{
    Elf *elf = pw_elf_map(path);
    bool parsed = elf && parse(arena, out, elf, checkout);
    elf_end(elf);
    return parsed;
}

const char *pw_elf_compilers(struct pw_arena *arena, const struct pw_strings *paths)
{
    struct pw_strings gcc = {0};
    struct pw_strings others = {0};
    for (size_t i = 0; i < paths->count; i++) {
        struct pw_elf elf = {0};
        pw_elf_read(arena, &elf, paths->items[i], NULL);
        for (size_t j = 0; j < elf.comments.count; j++) {
            const char *tool = elf.comments.items[j];
            if (pw_text_starts(tool, "GCC: "))
                pw_strings_add_once(arena, &gcc,
                                    pw_arena_printf(arena, "GCC %s", tool + strlen("GCC: ")));
            else if (!pw_text_starts(tool, "Linker:") && !pw_text_starts(tool, "mold "))
                pw_strings_add_once(arena, &others, tool);
        }
    }
    /* GCC built the start-up files of every program, so it comes last. */
    pw_strings_extend(arena, &others, gcc.items);
    return others.count ? pw_strings_join(arena, &others, "; ") : NULL;
}
