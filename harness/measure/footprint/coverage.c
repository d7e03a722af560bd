#include "measure/footprint/coverage.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "image/elf_file.h"
#include "measure/footprint/contents.h"
#include "measure/footprint/procfs.h"
#include "measure/footprint/tracees.h"
#include "os/files.h"
#include "util/order.h"
#include "util/text.h"

/* The dynamic loader calls this whenever it has loaded libraries, for a debugger to stop at. */
#define LOADER_HOOK "_dl_debug_state"
#define MOST_REPORT_BYTES (256U << 20U)

/* A breakpoint that stays. */
struct stop {
    uint64_t offset; /* in its file */
    uint32_t original;
    bool is_boundary;
};

struct code_file {
    const struct pw_image *image; /* if it is the project's, and has pieces */
    uint32_t first;
    uint32_t *latest; /* for each piece, the number of epochs when it was last entered */
    struct stop *stops;
    size_t stop_count;
};

struct side {
    struct pw_covering *covering;
    const struct pw_site *site;
    const char *report;
    struct pw_coverage *coverage;
    bool has_failed;
    struct pw_index paths;
    struct code_file *files;
    size_t file_count;
    /* Those of the thread that stopped last. */
    pid_t mapped_by;
    struct pw_arena *mapping_arena;
    struct pw_code_mappings mappings;
};

struct pw_covering {
    struct pw_arena *arena;
    struct pw_arena *scratch;
    const struct pw_coverage_request *request;
    pthread_mutex_t lock;
    struct side sides[PW_SIDES];
    struct pw_tracees **tracees;
    size_t count;
};

static bool is_boundary(const struct pw_epoch_rules *rules, const char *symbol)
{
    for (const char *const *start = rules ? rules->boundaries : NULL; start && *start; start++)
        if (pw_text_starts(symbol, *start))
            return !strstr(symbol, ".cold") && !strstr(symbol, ".part");
    return false;
}

static void find_stops(const struct pw_covering *covering, struct code_file *file, const char *path)
{
    Elf *elf = pw_elf_map(path);
    size_t size = 0;
    const char *bytes = elf_rawfile(elf, &size);
    for (Elf_Scn *section = NULL; elf && (section = elf_nextscn(elf, section));) {
        const struct pw_elf_symbols symbols = pw_elf_symbols(elf, section);
        PW_EACH(symbol, symbols.items, symbols.count) {
            const char *name = pw_elf_symbol_name(&symbols, symbol);
            struct stop stop = {.is_boundary = is_boundary(covering->request->rules, name)};
            if ((!stop.is_boundary && strcmp(name, LOADER_HOOK) != 0) ||
                symbol->st_shndx == SHN_UNDEF ||
                !(stop.offset = pw_elf_offset_of(elf, symbol->st_value)) ||
                stop.offset + PW_BREAKPOINT_BYTES > size)
                continue;
            memcpy(&stop.original, bytes + stop.offset, PW_BREAKPOINT_BYTES);
            *PW_APPEND(covering->scratch, file->stops, file->stop_count) = stop;
        }
    }
    elf_end(elf);
}

static struct code_file *file_of(struct side *side, const char *path)
{
    const struct pw_covering *covering = side->covering;
    struct pw_coverage *coverage = side->coverage;
    size_t number = pw_index_add(covering->scratch, &side->paths, path);
    if (number < side->file_count)
        return &side->files[number];
    struct code_file *file = PW_APPEND(covering->scratch, side->files, side->file_count);
    if (covering->request->rules || pw_text_starts(pw_path_name(path), "ld"))
        find_stops(covering, file, path);
    const struct pw_image *image =
        pw_path_below(side->site->folder, path)
            ? pw_contents_image(covering->request->session, path, side->site->folder)
            : NULL;
    if (!image || !image->count)
        return file;
    file->image = image;
    file->first = coverage->piece_count;
    file->latest = pw_arena_alloc(covering->scratch, image->count, sizeof *file->latest);
    *PW_APPEND(covering->arena, coverage->images, coverage->image_count) =
        (struct pw_covered_image){pw_arena_copy(covering->arena, path), image, file->first};
    coverage->piece_count += (uint32_t)image->count;
    return file;
}

static void read_mappings(struct side *side, pid_t thread)
{
    pw_arena_free(side->mapping_arena);
    side->mapping_arena = pw_arena_new();
    side->mappings = pw_procfs_code(side->mapping_arena, thread);
    side->mapped_by = thread;
}

/* In one write, of what is there but for the breakpoints. */
static bool arm_functions(const struct side *side, const struct code_file *file,
                          const struct pw_code_mapping *mapping, int memory)
{
    const struct pw_image *image = file->image;
    const uint32_t breakpoint = PW_BREAKPOINT;
    struct pw_arena *scratch = pw_arena_new();
    uint8_t *bytes = pw_arena_alloc(scratch, mapping->size, 1);
    const ssize_t size = pread(memory, bytes, mapping->size, (off_t)mapping->start);
    size_t low = SIZE_MAX;
    size_t high = 0;
    for (size_t i = 0; size > 0 && i < image->count; i++) {
        size_t at = image->pieces[i].address - image->code_shift - mapping->offset;
        if (!image->pieces[i].is_function || file->latest[i] == side->coverage->epoch_count ||
            at > (size_t)size - PW_BREAKPOINT_BYTES ||
            memcmp(bytes + at, &breakpoint, PW_BREAKPOINT_BYTES) == 0)
            continue;
        memcpy(bytes + at, &breakpoint, PW_BREAKPOINT_BYTES);
        low = at < low ? at : low;
        high = at + PW_BREAKPOINT_BYTES;
    }
    bool armed = size > 0 &&
                 (!high || pwrite(memory, bytes + low, high - low, (off_t)(mapping->start + low)) ==
                               (ssize_t)(high - low));
    pw_arena_free(scratch);
    return armed;
}

static void arm(void *context, pid_t thread)
{
    struct side *side = context;
    const uint32_t breakpoint = PW_BREAKPOINT;
    read_mappings(side, thread);
    int memory =
        open(pw_arena_printf(side->mapping_arena, "/proc/%d/mem", thread), O_RDWR | O_CLOEXEC);
    side->has_failed |= memory < 0 || !side->mappings.count;
    PW_EACH(mapping, side->mappings.items, memory < 0 ? 0 : side->mappings.count) {
        const struct code_file *file = file_of(side, mapping->path);
        side->has_failed |= file->image && !arm_functions(side, file, mapping, memory);
        PW_EACH(stop, file->stops, file->stop_count)
            if (stop->offset - mapping->offset < mapping->size)
                side->has_failed |=
                    pwrite(memory, &breakpoint, PW_BREAKPOINT_BYTES,
                           (off_t)(mapping->start + stop->offset - mapping->offset)) <= 0;
    }
    if (memory >= 0)
        close(memory);
}

static void begin_epoch(struct side *side)
{
    struct stat info = {0};
    if (side->report && side->coverage->epoch_count)
        stat(side->report, &info);
    PW_APPEND(side->covering->arena, side->coverage->epochs, side->coverage->epoch_count)
        ->report_bytes = info.st_size;
}

static void enter(struct side *side, const struct code_file *file, uint64_t offset,
                  struct pw_breakpoint *breakpoint)
{
    const struct pw_image *image = file->image;
    struct pw_coverage *coverage = side->coverage;
    const uint64_t address = offset + image->code_shift;
    size_t number = 0;
    PW_COUNT_BEFORE(number, image->count, i, image->pieces[i].address < address);
    const struct pw_piece *piece = &image->pieces[number];
    if (number == image->count || piece->address != address || !piece->is_function)
        return;
    breakpoint->is_ours = piece->first_word != PW_BREAKPOINT;
    breakpoint->original = piece->first_word;
    struct pw_epoch *epoch = &coverage->epochs[coverage->epoch_count - 1];
    if (file->latest[number] != coverage->epoch_count)
        *PW_APPEND(side->covering->arena, epoch->entered, epoch->count) =
            file->first + (uint32_t)number;
    file->latest[number] = (uint32_t)coverage->epoch_count;
}

static const struct pw_code_mapping *mapping_at(const struct side *side, uint64_t address)
{
    PW_EACH(mapping, side->mappings.items, side->mappings.count)
        if (address - mapping->start < mapping->size)
            return mapping;
    return NULL;
}

static struct pw_breakpoint trapped(void *context, pid_t thread, uint64_t address)
{
    struct side *side = context;
    struct pw_breakpoint breakpoint = {0};
    if (side->mapped_by != thread || !mapping_at(side, address))
        read_mappings(side, thread);
    const struct pw_code_mapping *mapping = mapping_at(side, address);
    if (!mapping)
        return breakpoint;
    const uint64_t offset = address - mapping->start + mapping->offset;
    const struct code_file file = *file_of(side, mapping->path);
    side->coverage->traps++;
    if (file.image)
        enter(side, &file, offset, &breakpoint);
    PW_EACH(stop, file.stops, file.stop_count) {
        if (stop->offset != offset)
            continue;
        if (stop->is_boundary)
            begin_epoch(side);
        arm(side, thread);
        return (struct pw_breakpoint){.is_ours = true, .stays = true, .original = stop->original};
    }
    return breakpoint;
}

static void started(void *context, bool is_thread)
{
    struct pw_coverage *coverage = ((struct side *)context)->coverage;
    coverage->has_threads |= is_thread;
    coverage->processes += !is_thread;
}

struct pw_covering *pw_covering_begin(struct pw_arena *arena,
                                      const struct pw_coverage_request *request,
                                      struct pw_coverage out[PW_SIDES])
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_covering *covering = pw_arena_alloc(scratch, 1, sizeof *covering);
    *covering = (struct pw_covering){arena, scratch, request, .lock = PTHREAD_MUTEX_INITIALIZER};
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        covering->sides[side] =
            (struct side){covering, request->session->request->sites[side], request->reports[side],
                          &out[side], .mapping_arena = pw_arena_new()};
    return covering;
}

void pw_covering_follow(struct pw_covering *covering, pid_t process)
{
    const char *folder = pw_path_resolve(
        covering->scratch, pw_arena_printf(covering->scratch, "/proc/%d/cwd", process));
    PW_EACH(side, covering->sides, PW_SIDES) {
        if (!side->site || !pw_text_equal(folder, side->site->folder))
            continue;
        pthread_mutex_lock(&covering->lock);
        if (side->coverage->processes++ == 0)
            begin_epoch(side);
        const struct pw_tracee_events events = {&covering->lock, side, arm, started, trapped};
        struct pw_tracees *tracees = pw_tracees_seize(process, &events);
        if (tracees)
            *PW_APPEND(covering->scratch, covering->tracees, covering->count) = tracees;
        side->has_failed |= !tracees;
        pthread_mutex_unlock(&covering->lock);
        return;
    }
}

static void read_names(const struct pw_covering *covering, const struct side *side)
{
    const char *marker = covering->request->rules->marker;
    struct pw_epoch *epoch = side->coverage->epochs;
    const struct pw_epoch *last = epoch + side->coverage->epoch_count - 1;
    struct pw_buffer report = pw_buffer_new(covering->scratch);
    struct pw_error ignored; /* with no names, the run counts as a whole */
    for (const struct pw_epoch *each = epoch; each < last; each++)
        if (each[1].report_bytes < each->report_bytes)
            return;
    if (pw_file_read(&report, side->report, MOST_REPORT_BYTES, &ignored) != PW_OK)
        return;
    for (const char *at = report.data; (at = strstr(at, marker));) {
        while (epoch < last && epoch[1].report_bytes <= at - report.data)
            epoch++;
        at += strlen(marker);
        pw_strings_add(covering->arena, &epoch->names,
                       pw_arena_slice(covering->arena, at, strcspn(at, "\"")));
    }
}

void pw_covering_end(struct pw_covering *covering)
{
    PW_EACH(tracees, covering->tracees, covering->count)
        pw_tracees_release(*tracees);
    PW_EACH(side, covering->sides, PW_SIDES) {
        if (side->has_failed)
            *side->coverage = (struct pw_coverage){0};
        if (side->coverage->epoch_count > 1 && side->coverage->processes == 1)
            read_names(covering, side);
        pw_arena_free(side->mapping_arena);
    }
    pw_arena_free(covering->scratch);
}
