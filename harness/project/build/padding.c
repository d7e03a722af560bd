#include "project/build/padding.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "image/elf_file.h"
#include "util/buffer.h"

static uint32_t add_name(struct pw_buffer *names, const char *name)
{
    size_t offset = names->length;
    pw_buffer_add(names, name, strlen(name) + 1);
    return (uint32_t)offset;
}

/* Our own header says what this machine's objects look like. */
static bool add_header(Elf *elf, uint16_t names_section)
{
    Elf *self = pw_elf_map("/proc/self/exe");
    const Elf64_Ehdr *own = elf64_getehdr(self);
    Elf64_Ehdr *header = own ? elf64_newehdr(elf) : NULL;
    if (header) {
        *header = (Elf64_Ehdr){.e_type = ET_REL,
                               .e_machine = own->e_machine,
                               .e_version = EV_CURRENT,
                               .e_flags = own->e_flags,
                               .e_shstrndx = names_section};
        memcpy(header->e_ident, own->e_ident, EI_OSABI);
    }
    elf_end(self);
    return header != NULL;
}

struct section {
    const char *name;
    Elf64_Shdr header;
    void *contents; /* must last until the file is written */
    size_t size;
};

static bool add_section(Elf *elf, const struct section *wanted)
{
    Elf_Scn *section = elf_newscn(elf);
    Elf64_Shdr *header = elf64_getshdr(section);
    Elf_Data *data = elf_newdata(section);
    if (!header || !data)
        return false;
    *header = wanted->header;
    data->d_buf = wanted->contents;
    data->d_size = wanted->size;
    data->d_align = header->sh_addralign;
    return true;
}

#ifdef __aarch64__
#define FEATURES_OF_ALL_INPUTS GNU_PROPERTY_AARCH64_FEATURE_1_AND
#else
#define FEATURES_OF_ALL_INPUTS GNU_PROPERTY_X86_FEATURE_1_AND
#endif

/*
 * A program gets IBT, shadow stacks or BTI only if every input says that it can bear them. Padding
 * never runs, so it claims every feature, and leaves the choice to the real inputs.
 */
struct feature_note {
    Elf64_Nhdr header;
    char owner[4];
    uint32_t type, size, features, filler;
};

static const struct feature_note all_features = {
    .header = {.n_namesz = 4, .n_descsz = 16, .n_type = NT_GNU_PROPERTY_TYPE_0},
    .owner = "GNU",
    .type = FEATURES_OF_ALL_INPUTS,
    .size = sizeof(uint32_t),
    .features = UINT32_MAX,
};

static bool write_padding(struct pw_arena *arena, Elf *elf, size_t bytes, bool foremost,
                          const char *const *symbols)
{
    enum {
        CODE = 1,
        CONSTANTS,
        DATA,
        ZEROES,
        STACK_NOTE,
        FEATURE_NOTE,
        SYMBOLS,
        NAMES,
        SECTIONS
    };
    /* A linker may put code straight after constants, and zeroes after data. Two shifts within a
     * line would add up and miss half of the alignments. */
    size_t lines = bytes / 64 * 64;
    void *filler = pw_arena_alloc(arena, bytes, 1);
    Elf64_Sym table[PW_PADDED_SECTIONS + 1] = {0};
    struct feature_note features = all_features;
#define PADDED(type, flags)                                                                        \
    {                                                                                              \
        .sh_type = (type), .sh_flags = SHF_ALLOC | (flags), .sh_addralign = 16                     \
    }
    struct section sections[SECTIONS] = {
        {.name = ""},
        [CODE] = {foremost ? ".text.unlikely" : ".text", PADDED(SHT_PROGBITS, SHF_EXECINSTR),
                  filler, bytes},
        [CONSTANTS] = {".rodata", PADDED(SHT_PROGBITS, 0), filler, lines},
        [DATA] = {".data", PADDED(SHT_PROGBITS, SHF_WRITE), filler, bytes},
        [ZEROES] = {".bss", PADDED(SHT_NOBITS, SHF_WRITE), NULL, lines},
        /* Without it, the stack would become executable. */
        [STACK_NOTE] = {".note.GNU-stack", .header = {.sh_type = SHT_PROGBITS, .sh_addralign = 1}},
        [FEATURE_NOTE] = {".note.gnu.property",
                          {.sh_type = SHT_NOTE, .sh_flags = SHF_ALLOC, .sh_addralign = 8},
                          &features,
                          sizeof features},
        [SYMBOLS] = {".symtab",
                     {.sh_type = SHT_SYMTAB, .sh_link = NAMES, .sh_info = 1, .sh_addralign = 8},
                     table,
                     sizeof table},
        [NAMES] = {".strtab", .header = {.sh_type = SHT_STRTAB, .sh_addralign = 1}},
    };
    struct pw_buffer names = pw_buffer_new(arena);
    PW_EACH(section, sections, SECTIONS)
        section->header.sh_name = add_name(&names, section->name);
    for (uint16_t i = 1; i <= PW_PADDED_SECTIONS; i++)
        table[i] = (Elf64_Sym){.st_name = add_name(&names, symbols[i - 1]),
                               .st_info = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE),
                               .st_other = STV_HIDDEN,
                               .st_shndx = i};
    sections[NAMES].contents = names.data;
    sections[NAMES].size = names.length;

    bool added = add_header(elf, NAMES);
    for (size_t i = CODE; added && i < SECTIONS; i++)
        added = add_section(elf, &sections[i]);
    return added && elf_update(elf, ELF_C_WRITE) >= 0;
}

enum pw_status pw_padding_write(const char *path, size_t bytes, bool foremost,
                                const char *const *symbols, struct pw_error *err)
{
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (file < 0)
        return pw_fail(err, PW_EMACHINE, "cannot write %s: %s", path, strerror(errno));
    elf_version(EV_CURRENT);
    struct pw_arena *scratch = pw_arena_new();
    Elf *elf = elf_begin(file, ELF_C_WRITE, NULL);
    enum pw_status status = PW_OK;
    if (!elf || !write_padding(scratch, elf, bytes, foremost, symbols))
        status = pw_fail(err, PW_EMACHINE, "cannot write %s: %s", path, elf_errmsg(-1));
    elf_end(elf);
    pw_arena_free(scratch);
    close(file);
    return status;
}
