/*
 * libdw's own searches read a whole unit or symbol table for each address, and need .debug_aranges,
 * which clang leaves out. So symbols, units and each unit's functions are sorted here, once.
 */
#include "profiling/symbols/symbols.h"

#include <dwarf.h>
#include <gelf.h>
#include <stdlib.h>
#include <string.h>

#include "os/files.h"
#include "profiling/symbols/demangle.h"
#include "util/order.h"
#include "util/text.h"

struct range {
    uint64_t low;
    uint64_t high;
    const char *symbol;
    size_t obscurity; /* of several symbols for one function, the least obscure is shown */
    Dwarf_Die die;
    struct ranges *functions; /* of a unit. Empty until they are needed */
};

struct ranges {
    struct range *items;
    size_t count;
    bool is_sorted;
};

struct pw_symbols {
    struct ranges symbols;
    struct ranges units;
    struct pw_keys addresses;
    struct pw_frames *frames; /* for each address */
    size_t frame_count;
    struct pw_keys entries;
    struct pw_strings names; /* for each entry of the debug information */
};

static int by_start(const void *first, const void *second)
{
    const struct range *a = first;
    const struct range *b = second;
    if (a->low != b->low)
        return a->low < b->low ? -1 : 1;
    if (a->obscurity != b->obscurity)
        return a->obscurity > b->obscurity ? -1 : 1;
    return a->symbol && b->symbol ? strcmp(b->symbol, a->symbol) : 0;
}

static struct range *find(struct ranges *ranges, uint64_t address)
{
    if (!ranges->is_sorted && ranges->count)
        qsort(ranges->items, ranges->count, sizeof *ranges->items, by_start);
    ranges->is_sorted = true;
    size_t low = 0;
    PW_COUNT_BEFORE(low, ranges->count, at, ranges->items[at].low <= address);
    return low && address < ranges->items[low - 1].high ? &ranges->items[low - 1] : NULL;
}

static void add_symbols(struct pw_arena *arena, struct ranges *out, Elf *elf)
{
    for (Elf_Scn *section = NULL; elf && (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header) ||
            (header.sh_type != SHT_SYMTAB && header.sh_type != SHT_DYNSYM))
            continue;
        Elf_Data *data = elf_getdata(section, NULL);
        GElf_Sym symbol;
        for (int i = 0; data && gelf_getsym(data, i, &symbol); i++) {
            const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
            unsigned type = GELF_ST_TYPE(symbol.st_info);
            if (!name || !*name || !symbol.st_size || symbol.st_shndx == SHN_UNDEF ||
                (type != STT_FUNC && type != STT_GNU_IFUNC))
                continue;
            /* An old version, such as cfree@GLIBC_2.2.5, has a single @. */
            bool is_hidden = GELF_ST_BIND(symbol.st_info) == STB_LOCAL ||
                             (strchr(name, '@') && !strstr(name, "@@"));
            *PW_APPEND(arena, out->items, out->count) =
                (struct range){symbol.st_value, symbol.st_value + symbol.st_size, name,
                               .obscurity = (is_hidden ? 1U << 20U : 0) +
                                            (strspn(name, "_") << 12U) + strcspn(name, "@")};
        }
    }
}

static void add_ranges(struct pw_arena *arena, struct ranges *out, Dwarf_Die *covering,
                       struct range range)
{
    Dwarf_Addr base = 0;
    /* What the linker threw away is left at address 0. */
    for (ptrdiff_t at = 0; (at = dwarf_ranges(covering, at, &base, &range.low, &range.high)) > 0;)
        if (range.low && range.low < range.high)
            *PW_APPEND(arena, out->items, out->count) = range;
}

static struct pw_symbols *load(struct pw_binary *binary)
{
    struct pw_arena *arena = binary->arena;
    struct pw_symbols *symbols = pw_arena_alloc(arena, 1, sizeof *symbols);
    pw_binary_seek_debug(binary);
    add_symbols(arena, &symbols->symbols, binary->elf);
    add_symbols(arena, &symbols->symbols, binary->debug_elf);
    Dwarf_CU *unit = NULL;
    uint8_t type = 0;
    Dwarf_Die die;
    Dwarf_Die split;
    while (binary->dwarf &&
           dwarf_get_units(binary->dwarf, unit, &unit, NULL, &type, &die, &split) == 0)
        add_ranges(arena, &symbols->units, &die,
                   (struct range){.die = type == DW_UT_skeleton && split.addr ? split : die,
                                  .functions = pw_arena_alloc(arena, 1, sizeof(struct ranges))});
    return symbols;
}

static void add_functions(struct pw_arena *arena, struct ranges *out, Dwarf_Die *parent, int depth)
{
    Dwarf_Die die;
    for (int end = dwarf_child(parent, &die); !end && depth < 64;
         end = dwarf_siblingof(&die, &die)) {
        int tag = dwarf_tag(&die);
        if (tag == DW_TAG_subprogram)
            add_ranges(arena, out, &die, (struct range){.die = die});
        if (tag != DW_TAG_inlined_subroutine && tag != DW_TAG_enumeration_type)
            add_functions(arena, out, &die, depth + 1);
    }
}

static const char *text_of(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr_integrate(die, name, &attribute));
}

static unsigned number_of(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr_integrate(die, name, &attribute), &value);
    return (unsigned)value;
}

/* C++ that is local to its file has no linkage name, so its scopes are put before its name. */
static const char *qualify(struct pw_arena *arena, Dwarf_Die die, const char *name)
{
    Dwarf_Attribute link;
    for (int hops = 0; hops < 8 && (dwarf_attr(&die, DW_AT_abstract_origin, &link) ||
                                    dwarf_attr(&die, DW_AT_specification, &link));
         hops++)
        if (!dwarf_formref_die(&link, &die))
            return name;
    Dwarf_Die *scopes = NULL;
    int count = dwarf_getscopes_die(&die, &scopes);
    for (int i = 1; i + 1 < count; i++) {
        const char *scope = dwarf_diename(&scopes[i]);
        if (!scope && dwarf_tag(&scopes[i]) == DW_TAG_namespace)
            scope = "(anonymous namespace)";
        if (scope)
            name = pw_arena_printf(arena, "%s::%s", scope, name);
    }
    free(scopes);
    return name;
}

static const char *name_of(struct pw_binary *binary, Dwarf_Die *unit, Dwarf_Die *die)
{
    struct pw_symbols *symbols = binary->symbols;
    Dwarf_Attribute link;
    Dwarf_Die origin = *die;
    dwarf_formref_die(dwarf_attr(die, DW_AT_abstract_origin, &link), &origin);
    uint32_t number = pw_keys_add(binary->arena, &symbols->entries, (uintptr_t)origin.addr, 0);
    if (number < symbols->names.count)
        return symbols->names.items[number];
    const char *linkage = text_of(die, DW_AT_linkage_name);
    const char *name = text_of(die, DW_AT_name);
    int language = dwarf_srclang(unit);
    if (linkage && pw_text_starts(linkage, "_Z"))
        name = pw_demangle(binary->arena, linkage);
    else if (name && (language == DW_LANG_C_plus_plus || language == DW_LANG_C_plus_plus_11 ||
                      language == DW_LANG_C_plus_plus_14))
        name = qualify(binary->arena, origin, name);
    name = pw_arena_copy(binary->arena, name ? name : "[unknown]");
    pw_strings_add(binary->arena, &symbols->names, name);
    return name;
}

/* From where it was compiled, and without . and .. in it. */
static const char *source_path(struct pw_arena *arena, Dwarf_Die *unit, const char *file)
{
    const char *folder = text_of(unit, DW_AT_comp_dir);
    if (!file)
        return NULL;
    if (folder && folder[0] == '/')
        file = pw_path_join(arena, folder, file);
    char *path = pw_arena_copy(arena, file);
    char *start = path + (file[0] == '/');
    char *end = start;
    for (const char *part = file; *part; part += strspn(part, "/")) {
        size_t length = strcspn(part, "/");
        if (length == 2 && pw_text_starts(part, "..") && end > start) {
            while (end > start && *--end != '/')
                continue;
        } else if (length > 1 || (length == 1 && *part != '.')) {
            if (end > start)
                *end++ = '/';
            end = mempcpy(end, part, length);
        }
        part += length;
    }
    *end = '\0';
    return path;
}

static void place(struct pw_binary *binary, struct pw_frame *frame, Dwarf_Die *unit,
                  const char *file, unsigned line)
{
    frame->file = source_path(binary->arena, unit, file);
    frame->line = line;
    /* Objects that the sides share call the checkout's root by this name. */
    if (frame->file && pw_path_below("/proc/self/cwd", frame->file))
        frame->file = pw_path_below("/proc/self/cwd", frame->file);
    if (frame->file)
        frame->is_system |= pw_text_starts(frame->file, "/usr/include/") ||
                            pw_text_starts(frame->file, "/usr/lib/");
}

static bool find_inlined(Dwarf_Die *scope, uint64_t address)
{
    Dwarf_Die die;
    int end = dwarf_child(scope, &die);
    while (!end) {
        int tag = dwarf_tag(&die);
        if ((tag != DW_TAG_inlined_subroutine && tag != DW_TAG_lexical_block) ||
            dwarf_haspc(&die, address) != 1) {
            end = dwarf_siblingof(&die, &die);
        } else if (tag == DW_TAG_lexical_block) {
            Dwarf_Die block = die;
            end = dwarf_child(&block, &die);
        } else {
            *scope = die;
            return true;
        }
    }
    return false;
}

static void add_source(struct pw_binary *binary, struct pw_frames *out, struct range *unit,
                       uint64_t address, bool has_name)
{
    if (!unit->functions->is_sorted)
        add_functions(binary->arena, unit->functions, &unit->die, 0);
    const struct range *function = find(unit->functions, address);
    struct pw_frame *frame = out->items;
    if (function) {
        Dwarf_Die scope = function->die;
        Dwarf_Files *files = NULL;
        dwarf_getsrcfiles(&unit->die, &files, NULL);
        frame->function = has_name ? frame->function : name_of(binary, &unit->die, &scope);
        frame->first_line = number_of(&scope, DW_AT_decl_line);
        while (find_inlined(&scope, address)) {
            place(binary, frame, &unit->die,
                  dwarf_filesrc(files, number_of(&scope, DW_AT_call_file), NULL, NULL),
                  number_of(&scope, DW_AT_call_line));
            frame = PW_APPEND(binary->arena, out->items, out->count);
            *frame = (struct pw_frame){.function = name_of(binary, &unit->die, &scope),
                                       .module = out->items[0].module,
                                       .first_line = number_of(&scope, DW_AT_decl_line),
                                       .is_inlined = true,
                                       .is_system = binary->is_system};
        }
    }
    Dwarf_Line *row = dwarf_getsrc_die(&unit->die, address);
    int line = 0;
    if (row && dwarf_lineno(row, &line) == 0)
        place(binary, frame, &unit->die, dwarf_linesrc(row, NULL, NULL), (unsigned)line);
}

struct pw_frames pw_symbols_at(struct pw_binary *binary, uint64_t address)
{
    struct pw_arena *arena = binary->arena;
    if (!binary->symbols)
        binary->symbols = load(binary);
    struct pw_symbols *symbols = binary->symbols;
    uint32_t number = pw_keys_add(arena, &symbols->addresses, address, 0);
    if (number < symbols->frame_count)
        return symbols->frames[number];

    const struct range *symbol = find(&symbols->symbols, address);
    const char *module = pw_path_name(binary->path);
    bool is_stub = address >= binary->stubs[0] && address < binary->stubs[1];
    struct pw_frames frames = {0};
    *PW_APPEND(arena, frames.items, frames.count) = (struct pw_frame){
        .function = symbol ? pw_demangle(arena, symbol->symbol)
                           : pw_arena_printf(arena, "[%s]", is_stub ? "plt" : module),
        .module = module,
        .is_system = binary->is_system || is_stub};
    struct range *unit = find(&symbols->units, address);
    if (unit)
        add_source(binary, &frames, unit, address, symbol != NULL);
    *PW_APPEND(arena, symbols->frames, symbols->frame_count) = frames;
    return frames;
}

struct pw_symbol pw_symbols_find(struct pw_binary *binary, uint64_t address)
{
    if (!binary->symbols)
        binary->symbols = load(binary);
    const struct range *found = find(&binary->symbols->symbols, address);
    return found ? (struct pw_symbol){found->symbol, found->low, found->high - found->low}
                 : (struct pw_symbol){0};
}
