#include "profiling/symbols/binary.h"

#include <dwarf.h>
#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "model/profile.h"
#include "os/files.h"
#include "util/order.h"
#include "util/text.h"

#define DEBUG_FOLDER "/usr/lib/debug"
#define DELETED " (deleted)"

/* Mapped whole, so that it holds no descriptor. */
static Elf *map_elf(const char *path, struct stat *stamp)
{
    if (stat(path, stamp) != 0 || !S_ISREG(stamp->st_mode))
        return NULL;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return NULL;
    Elf *elf = elf_begin(file, ELF_C_READ_MMAP, NULL);
    if (elf && (elf_kind(elf) != ELF_K_ELF || elf_cntl(elf, ELF_C_FDREAD) != 0)) {
        elf_end(elf);
        elf = NULL;
    }
    close(file);
    return elf;
}

/* Every process gets the same one as we did. */
static Elf *copy_vdso(struct pw_arena *arena)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives the address as a number */
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)getauxval(AT_SYSINFO_EHDR);
    if (!header)
        return NULL;
    size_t size = header->e_shoff + (size_t)header->e_shnum * header->e_shentsize;
    return elf_memory(memcpy(pw_arena_alloc(arena, size, 1), header, size), size);
}

/* The process may be in a container, and the file may have been replaced since it was mapped. */
static const char *find_file(struct pw_arena *arena, const struct pw_record *record)
{
    const struct pw_mapping *mapping = &record->mapping;
    const char *const places[] = {
        record->name,
        pw_arena_printf(arena, "/proc/%d/root%s", record->pid, record->name),
        pw_arena_printf(arena, "/proc/%d/exe", record->pid),
        pw_arena_printf(arena, "/proc/%d/map_files/%" PRIx64 "-%" PRIx64, record->pid,
                        mapping->start, mapping->start + mapping->length),
    };
    struct stat info;
    PW_EACH(place, places, PW_COUNT(places))
        if (stat(*place, &info) == 0 && info.st_ino == mapping->inode)
            return *place;
    /* Some file systems give stat() other inode numbers than they give the kernel's records. */
    return record->name;
}

static void find_stubs(struct pw_binary *binary)
{
    size_t names = 0;
    elf_getshdrstrndx(binary->elf, &names);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(binary->elf, section));) {
        GElf_Shdr header;
        const char *name =
            gelf_getshdr(section, &header) ? elf_strptr(binary->elf, names, header.sh_name) : NULL;
        if (!name || !pw_text_starts(name, ".plt"))
            continue;
        binary->stubs[0] = binary->stubs[0] ? binary->stubs[0] : header.sh_addr;
        binary->stubs[1] = header.sh_addr + header.sh_size;
    }
}

static const char *runtime_wait_of(const char *library)
{
    if (pw_text_starts_any(library, PW_WORDS("libgomp", "libomp.", "libiomp")))
        return PW_RUNTIME_WAIT "OpenMP]";
    if (pw_text_starts_any(library, PW_WORDS("libmpi.", "libmpi_", "libmpich", "libopen-pal")))
        return PW_RUNTIME_WAIT "MPI]";
    return NULL;
}

static struct pw_binary *load(struct pw_binaries *binaries, const char *name, const char *place)
{
    struct pw_arena *arena = binaries->arena;
    struct pw_binary *binary = pw_arena_alloc(arena, 1, sizeof *binary);
    binary->arena = arena;
    binary->number = (uint32_t)binaries->count;
    binary->path = pw_arena_slice(
        arena, name, strlen(name) - (pw_text_ends(name, DELETED) ? strlen(DELETED) : 0));
    binary->is_harness = pw_text_starts(pw_path_name(name), "libperfward");
    binary->runtime_wait = runtime_wait_of(pw_path_name(name));
    binary->is_system = !place || binary->is_harness || binary->runtime_wait ||
                        pw_text_starts(name, "/usr/lib") || pw_text_starts(name, "/lib/") ||
                        pw_text_starts(name, "/lib64/");
    elf_version(EV_CURRENT);
    binary->elf = place ? map_elf(place, &binary->stamp) : copy_vdso(arena);
    GElf_Ehdr header;
    if (binary->elf && gelf_getehdr(binary->elf, &header)) {
        binary->start = header.e_entry;
        binary->unwinding = dwarf_getcfi_elf(binary->elf);
        find_stubs(binary);
    }
    *PW_APPEND(arena, binaries->items, binaries->count) = binary;
    return binary;
}

static bool segment_at(const struct pw_binary *binary, int number, GElf_Phdr *out)
{
    size_t count = 0;
    return binary->elf && elf_getphdrnum(binary->elf, &count) == 0 && (size_t)number < count &&
           gelf_getphdr(binary->elf, number, out);
}

struct pw_binary *pw_binaries_open(struct pw_binaries *binaries, const struct pw_record *record,
                                   uint64_t *bias)
{
    bool is_vdso = strcmp(record->name, "[vdso]") == 0;
    if (!is_vdso && (record->name[0] != '/' || record->name[1] == '/'))
        return NULL;
    struct pw_arena *scratch = pw_arena_new();
    const char *place = is_vdso ? NULL : find_file(scratch, record);
    struct stat info = {0};
    if (place)
        stat(place, &info);
    const char *key =
        pw_arena_printf(scratch, "%" PRIu64 " %jd.%ld %s", record->mapping.inode,
                        (intmax_t)info.st_mtim.tv_sec, info.st_mtim.tv_nsec, record->name);
    size_t number = pw_index_add(binaries->arena, &binaries->index, key);
    struct pw_binary *binary = number < binaries->count
                                   ? binaries->items[number]
                                   : load(binaries, is_vdso ? "vdso" : record->name, place);
    pw_arena_free(scratch);

    const struct pw_mapping *mapping = &record->mapping;
    *bias = mapping->start - mapping->offset;
    GElf_Phdr segment;
    for (int i = 0; segment_at(binary, i, &segment); i++)
        if (segment.p_type == PT_LOAD && segment.p_flags & PF_X &&
            segment.p_offset < mapping->offset + mapping->length &&
            mapping->offset < segment.p_offset + segment.p_filesz)
            *bias = mapping->start - mapping->offset + segment.p_offset - segment.p_vaddr;
    return binary;
}

struct pw_binary *pw_binaries_open_file(struct pw_binaries *binaries, const char *path)
{
    size_t number = pw_index_add(binaries->arena, &binaries->index, path);
    return number < binaries->count ? binaries->items[number] : load(binaries, path, path);
}

uint64_t pw_binary_code_bytes(const struct pw_binary *binary)
{
    uint64_t bytes = 0;
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; binary->elf && (section = elf_nextscn(binary->elf, section));)
        if (gelf_getshdr(section, &header) && header.sh_flags & SHF_EXECINSTR)
            bytes += header.sh_size;
    return bytes;
}

bool pw_binary_is_static(const struct pw_binary *binary)
{
    GElf_Phdr segment;
    for (int i = 0; segment_at(binary, i, &segment); i++)
        if (segment.p_type == PT_INTERP)
            return false;
    return binary->start != 0 && !strstr(pw_path_name(binary->path), ".so");
}

static void release(struct pw_binary *binary)
{
    if (binary->unwinding)
        dwarf_cfi_end(binary->unwinding);
    dwarf_end(binary->dwarf);
    elf_end(binary->debug_elf);
    elf_end(binary->elf);
    binary->unwinding = NULL;
    binary->dwarf = NULL;
    binary->elf = binary->debug_elf = NULL;
    binary->symbols = NULL;
}

void pw_binaries_close(struct pw_binaries *binaries)
{
    PW_EACH(binary, binaries->items, binaries->count)
        release(*binary);
}

void pw_binary_check(struct pw_binary *binary)
{
    struct stat now;
    const struct stat *then = &binary->stamp;
    if (stat(binary->path, &now) == 0 && now.st_ino == then->st_ino && now.st_dev == then->st_dev &&
        (now.st_size != then->st_size || now.st_mtim.tv_sec != then->st_mtim.tv_sec ||
         now.st_mtim.tv_nsec != then->st_mtim.tv_nsec))
        release(binary);
}

static const char *build_id(struct pw_arena *arena, Elf *elf)
{
    const void *bytes = NULL;
    ssize_t length = dwelf_elf_gnu_build_id(elf, &bytes);
    struct pw_buffer text = pw_buffer_new(arena);
    for (ssize_t i = 0; i < length; i++)
        pw_buffer_printf(&text, "%02x", ((const unsigned char *)bytes)[i]);
    return text.data;
}

/* In the places where gdb looks. */
static Elf *find_debug_file(const struct pw_binary *binary)
{
    struct pw_arena *arena = binary->arena;
    const char *id = build_id(arena, binary->elf);
    struct pw_strings places = {0};
    if (*id)
        pw_strings_add(arena, &places,
                       pw_arena_printf(arena, DEBUG_FOLDER "/.build-id/%.2s/%s.debug", id, id + 2));
    GElf_Word checksum = 0;
    const char *link = dwelf_elf_gnu_debuglink(binary->elf, &checksum);
    const char *folder = pw_path_parent(arena, binary->path);
    if (link)
        pw_strings_extend(arena, &places,
                          PW_WORDS(pw_arena_printf(arena, "%s/%s", folder, link),
                                   pw_arena_printf(arena, "%s/.debug/%s", folder, link),
                                   pw_arena_printf(arena, DEBUG_FOLDER "%s/%s", folder, link)));
    PW_EACH(place, places.items, places.count) {
        struct stat stamp;
        Elf *elf = map_elf(*place, &stamp);
        if (elf && stamp.st_ino != binary->stamp.st_ino && strcmp(build_id(arena, elf), id) == 0)
            return elf;
        elf_end(elf);
    }
    return NULL;
}

void pw_binary_seek_debug(struct pw_binary *binary)
{
    if (binary->has_sought_debug || !binary->elf)
        return;
    binary->has_sought_debug = true;
    binary->dwarf = dwarf_begin_elf(binary->elf, DWARF_C_READ, NULL);
    if (binary->dwarf)
        return;
    binary->debug_elf = find_debug_file(binary);
    if (binary->debug_elf)
        binary->dwarf = dwarf_begin_elf(binary->debug_elf, DWARF_C_READ, NULL);
}

const unsigned char *pw_binary_bytes(const struct pw_binary *binary, uint64_t address, size_t size)
{
    GElf_Phdr segment;
    for (int i = 0; segment_at(binary, i, &segment); i++) {
        uint64_t within = address - segment.p_vaddr;
        if (segment.p_type != PT_LOAD || within >= segment.p_filesz)
            continue;
        size_t length = 0;
        const char *bytes = elf_rawfile(binary->elf, &length);
        uint64_t offset = segment.p_offset + within;
        return bytes && offset < length && size <= length - offset
                   ? (const unsigned char *)bytes + offset
                   : NULL;
    }
    return NULL;
}

static uint64_t start_in_row(const unsigned char *table, uint64_t table_address, size_t row)
{
    int32_t offset = 0;
    memcpy(&offset, table + 12 + 8 * row, sizeof offset);
    return table_address + (uint64_t)(int64_t)offset;
}

/* The layout of .eh_frame_hdr is in the Linux Standard Base. Linkers all choose these encodings. */
uint64_t pw_binary_entry(const struct pw_binary *binary, uint64_t address)
{
    GElf_Phdr segment = {0};
    for (int i = 0; segment.p_type != PT_GNU_EH_FRAME; i++)
        if (!segment_at(binary, i, &segment))
            return 0;
    const unsigned char *table = pw_binary_bytes(binary, segment.p_vaddr, segment.p_filesz);
    if (!table || segment.p_filesz < 12 || table[3] != (DW_EH_PE_datarel | DW_EH_PE_sdata4))
        return 0;
    size_t begun = 0;
    PW_COUNT_BEFORE(begun, (segment.p_filesz - 12) / 8, at,
                    start_in_row(table, segment.p_vaddr, at) <= address);
    return begun ? start_in_row(table, segment.p_vaddr, begun - 1) : 0;
}

Dwarf_Frame *pw_binary_rules(struct pw_binary *binary, uint64_t address)
{
    Dwarf_Frame *rules = NULL;
    if (binary->unwinding && dwarf_cfi_addrframe(binary->unwinding, address, &rules) == 0)
        return rules;
    /* With -fno-asynchronous-unwind-tables they are in .debug_frame, which the system's lack. */
    if (binary->is_system)
        return NULL;
    pw_binary_seek_debug(binary);
    Dwarf_CFI *table = binary->dwarf ? dwarf_getcfi(binary->dwarf) : NULL;
    return table && dwarf_cfi_addrframe(table, address, &rules) == 0 ? rules : NULL;
}
