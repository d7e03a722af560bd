#include "import/import.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "import/formats/format.h"
#include "import/unsupported.h"
#include "os/files.h"
#include "util/random.h"
#include "util/text.h"

#define MOST_FOLDER_DEPTH 16
#define LIST_WIDTH 88
#define LONGEST_RUN_SECONDS (12 * 3600)

/*
 * A row is ROW(name), for `pw_name_importer`. They are tried in order, so that a loose format does
 * not take a more particular one's files.
 */
#define IMPORTERS(ROW)                                                                             \
    ROW(eventlog)                                                                                  \
    ROW(pattern)                                                                                   \
    ROW(trace)                                                                                     \
    ROW(catch2_xml)                                                                                \
    ROW(export)                                                                                    \
    ROW(pytest)                                                                                    \
    ROW(google_json)                                                                               \
    ROW(hyperfine)                                                                                 \
    ROW(nanobench_json)                                                                            \
    ROW(criterion)                                                                                 \
    ROW(jmh)                                                                                       \
    ROW(dotnet)                                                                                    \
    ROW(asv)                                                                                       \
    ROW(vegeta)                                                                                    \
    ROW(papi)                                                                                      \
    ROW(perf_json)                                                                                 \
    ROW(action)                                                                                    \
    ROW(bencher)                                                                                   \
    ROW(nanobench_table)                                                                           \
    ROW(catch2_console)                                                                            \
    ROW(google_console)                                                                            \
    ROW(cargo)                                                                                     \
    ROW(google_csv)                                                                                \
    ROW(nanobench_csv)                                                                             \
    ROW(csv)                                                                                       \
    ROW(go)                                                                                        \
    ROW(likwid)                                                                                    \
    ROW(wrk)                                                                                       \
    ROW(perf_text)                                                                                 \
    ROW(perf_separated)

#define DECLARE(name) extern const struct pw_importer pw_##name##_importer;
#define LIST(name) &pw_##name##_importer,

IMPORTERS(DECLARE)

static const struct pw_importer *const importers[] = {IMPORTERS(LIST) NULL};

const char *pw_import_formats(struct pw_arena *arena)
{
    static const char *const headings[PW_IMPORT_FAMILIES] = {
        [PW_IMPORT_JSON] = "the JSON of",
        [PW_IMPORT_OUTPUT] = "the output of",
        [PW_IMPORT_BINARY] = "as timelines,",
        [PW_IMPORT_TABLE] = "the CSV of",
    };
    struct pw_buffer text = pw_buffer_new(arena);
    pw_buffer_printf(&text, "perfward reads");
    for (enum pw_import_family family = 0; family < PW_IMPORT_FAMILIES; family++) {
        size_t line = text.length + 1;
        const char *joint = "";
        pw_buffer_printf(&text, "\n  %s", headings[family]);
        for (const struct pw_importer *const *row = importers; *row; row++) {
            if ((*row)->family != family || !(*row)->title)
                continue;
            pw_buffer_printf(&text, "%s", joint);
            if (text.length - line + strlen((*row)->title) > LIST_WIDTH) {
                line = text.length + 1;
                pw_buffer_printf(&text, "\n   ");
            }
            pw_buffer_printf(&text, " %s", (*row)->title);
            joint = ",";
        }
    }
    return text.data;
}

/* The first format that takes any of the documents, or NULL. The others are log lines. */
static const struct pw_importer *format_of_documents(struct pw_result_builder *builder)
{
    const struct pw_importer *const *found = importers;
    while (*found)
        found++;
    PW_EACH_DOCUMENT(builder, document)
        for (const struct pw_importer *const *row = importers; row < found; row++)
            if ((*row)->takes && (*row)->takes(document))
                found = row;
    return *found;
}

static void read_documents(struct pw_result_builder *builder, const struct pw_importer *importer)
{
    if (builder->broken)
        builder->status = pw_fail(builder->err, PW_EINPUT, "%s", builder->broken);
    else if (importer->read_all)
        importer->read_all(builder);
    else
        PW_EACH_DOCUMENT(builder, document)
            if (importer->takes(document))
                importer->read(builder, document);
}

static enum pw_status refuse_unknown(struct pw_result_builder *builder)
{
    struct pw_arena *scratch = builder->scratch;
    if (builder->broken)
        return pw_fail(builder->err, PW_EINPUT, "%s", builder->broken);
    struct pw_strings lines = pw_strings_lines(
        scratch, pw_text_shorten(scratch, builder->text + strspn(builder->text, " \t\n"), 100));
    const char *guess = pw_unsupported_text(builder->text);
    const char *problem =
        lines.count
            ? pw_arena_printf(scratch, "holds no results in a known format. It starts with: %s",
                              lines.items[0])
            : "is empty.";
    if (guess)
        problem = pw_arena_printf(scratch, "%s\nIt looks like %s.", problem, guess);
    return pw_fail(builder->err, PW_EINPUT, "%s %s\n%s", builder->name, problem,
                   pw_import_formats(scratch));
}

/* The bytes have a NUL after them, and are changed. Returns the format, or NULL and a refusal. */
static const char *read_any(struct pw_result_builder *builder, char *bytes, size_t length)
{
    /* Binary formats come before the bytes are taken for text. */
    for (const struct pw_importer *const *row = importers; *row; row++) {
        if ((*row)->takes_bytes && (*row)->takes_bytes(bytes, length)) {
            builder->source = (*row)->name;
            (*row)->read_bytes(builder, bytes, length);
            return (*row)->name;
        }
    }
    const char *guess = pw_unsupported_bytes(bytes, length);
    if (guess || !pw_input_open(builder, bytes, length)) {
        builder->status =
            guess ? pw_fail(builder->err, PW_EINPUT, "%s is not text. It looks like %s",
                            builder->name, guess)
                  : pw_fail(
                        builder->err, PW_EINPUT,
                        "%s is not text. Unpack it if it is compressed, or save it as CSV in UTF-8",
                        builder->name);
        return NULL;
    }
    const struct pw_importer *json = format_of_documents(builder);
    for (const struct pw_importer *const *row = importers; *row && builder->status == PW_OK;
         row++) {
        builder->source = (*row)->name;
        builder->line = 0;
        if (*row == json)
            read_documents(builder, json);
        if (*row == json || ((*row)->read_text && (*row)->read_text(builder)))
            return (*row)->name;
    }
    if (builder->status == PW_OK)
        builder->status = refuse_unknown(builder);
    return NULL;
}

/* Frees all that belongs to the file that has been read. */
static void close_file(struct pw_result_builder *builder)
{
    pw_arena_free(builder->file_arena);
    builder->scratch = builder->file_arena = pw_arena_new();
    builder->text = builder->broken = NULL;
}

static struct pw_buffer load_file(struct pw_result_builder *builder)
{
    struct pw_buffer bytes = pw_buffer_new(builder->file_arena);
    struct stat info;
    /* A buffer that grew would leave as much again behind. */
    if (stat(builder->name, &info) == 0 && (size_t)info.st_size <= PW_IMPORT_MOST_BYTES) {
        bytes.capacity = (size_t)info.st_size + 1;
        bytes.data = pw_arena_alloc(builder->file_arena, bytes.capacity, 1);
    }
    builder->status = pw_file_read(&bytes, builder->name, PW_IMPORT_MOST_BYTES, builder->err);
    return bytes;
}

/* Some file systems keep only whole seconds. */
static bool is_before(struct timespec written, struct timespec moment)
{
    return written.tv_sec < moment.tv_sec ||
           (written.tv_sec == moment.tv_sec && written.tv_nsec && written.tv_nsec < moment.tv_nsec);
}

/* Links to folders are not followed. */
static void list_files(struct pw_result_builder *builder, struct pw_strings *paths,
                       const char *folder, int depth)
{
    struct pw_strings names = pw_folder_list(builder->arena, folder);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = pw_arena_printf(builder->arena, "%s/%s", folder, names.items[i]);
        struct stat info;
        if (lstat(path, &info) == 0 && S_ISDIR(info.st_mode) && depth < MOST_FOLDER_DEPTH)
            list_files(builder, paths, path, depth + 1);
        else if (pw_text_ends(path, ".json") && stat(path, &info) == 0 && S_ISREG(info.st_mode) &&
                 !is_before(info.st_mtim, builder->hints.since))
            pw_strings_add(builder->arena, paths, path);
    }
}

/* Returns whether the file is of that format. */
static bool read_in_folder(struct pw_result_builder *builder, const struct pw_importer *importer)
{
    struct pw_buffer bytes = load_file(builder);
    bool taken = builder->status == PW_OK && pw_input_open(builder, bytes.data, bytes.length) &&
                 format_of_documents(builder) == importer;
    builder->source = importer->name;
    if (taken || builder->broken)
        read_documents(builder, importer);
    else
        pw_result_builder_note(builder, "it holds no results of %s, and was left out",
                               importer->title);
    close_file(builder);
    return taken;
}

/* Criterion and BenchmarkDotNet leave the files of benchmarks that no longer run. */
static void note_leftovers(struct pw_result_builder *builder, const struct pw_strings *paths)
{
    time_t *written = pw_arena_alloc(builder->scratch, paths->count, sizeof *written);
    time_t latest = 0;
    for (size_t i = 0; i < paths->count; i++) {
        struct stat info;
        written[i] = stat(paths->items[i], &info) == 0 ? info.st_mtime : 0;
        latest = written[i] > latest ? written[i] : latest;
    }
    struct pw_strings old = {0};
    for (size_t i = 0; i < paths->count; i++)
        if (latest - written[i] > (time_t)LONGEST_RUN_SECONDS)
            pw_strings_add(builder->scratch, &old, paths->items[i]);
    if (old.count)
        pw_result_builder_note(builder,
                               "some results are over 12 hours older than the rest, and may be of "
                               "other code. Remove them if so: %s",
                               pw_strings_some(builder->scratch, &old));
}

static const char *read_folder(struct pw_result_builder *builder)
{
    const char *folder = builder->name;
    const char *format = NULL;
    size_t length = strlen(folder) - (pw_text_ends(folder, "/") && folder[1]);
    struct pw_strings paths = {0};
    struct pw_strings taken = {0};
    list_files(builder, &paths, pw_arena_slice(builder->arena, folder, length), 0);
    for (const struct pw_importer *const *row = importers; *row; row++) {
        for (size_t glob = 0; glob < PW_IMPORT_MOST_GLOBS && (*row)->in_folder[glob] && !format;
             glob++) {
            for (size_t i = 0; i < paths.count && builder->status == PW_OK; i++) {
                builder->name = paths.items[i];
                if (pw_text_matches((*row)->in_folder[glob], builder->name + length) &&
                    read_in_folder(builder, *row)) {
                    format = (*row)->name;
                    pw_strings_add(builder->arena, &taken, builder->name);
                }
            }
        }
    }
    builder->name = folder;
    if (builder->run_count && !builder->runs->origin.commit)
        note_leftovers(builder, &taken);
    if (!format)
        pw_result_builder_refuse(builder,
                                 "this folder has no %sresults of Criterion, asv or "
                                 "BenchmarkDotNet. Name other tools' files one by one",
                                 builder->hints.since.tv_sec ? "new " : "");
    return format;
}

static struct pw_result_builder begin(struct pw_arena *arena, const char *name,
                                      const struct pw_import_hints *hints, struct pw_error *err)
{
    struct pw_arena *file_arena = pw_arena_new();
    struct pw_records *records = pw_arena_alloc(arena, 1, sizeof *records);
    records->arena = arena;
    return (struct pw_result_builder){arena,           file_arena, file_arena,        name,
                                      .hints = *hints, .err = err, .records = records};
}

static enum pw_status end(struct pw_result_builder *builder, struct pw_imported *out,
                          const char *format)
{
    *out = (struct pw_imported){.format = format};
    close_file(builder);
    enum pw_status status = format ? pw_result_builder_finish(builder, out) : builder->status;
    pw_arena_free(builder->file_arena);
    return status;
}

enum pw_status pw_import_parse(struct pw_arena *arena, struct pw_imported *out, const char *name,
                               const char *bytes, size_t length,
                               const struct pw_import_hints *hints, struct pw_error *err)
{
    struct pw_result_builder builder = begin(arena, name, hints, err);
    return end(&builder, out,
               read_any(&builder, pw_arena_slice(builder.file_arena, bytes, length), length));
}

enum pw_status pw_import_file(struct pw_arena *arena, struct pw_imported *out, const char *path,
                              const struct pw_import_hints *hints, struct pw_error *err)
{
    struct pw_result_builder builder = begin(arena, path, hints, err);
    builder.is_file = true;
    if (pw_path_is_folder(path))
        return end(&builder, out, read_folder(&builder));
    struct pw_buffer bytes = load_file(&builder);
    return end(&builder, out,
               builder.status == PW_OK ? read_any(&builder, bytes.data, bytes.length) : NULL);
}

struct pw_result pw_import_result(struct pw_arena *arena, const struct pw_imported *imported,
                                  size_t run, size_t number)
{
    struct pw_result result =
        pw_records_result(arena, imported->records, imported->firsts[run] + number);
    result.name = imported->name ? imported->name : result.name;
    return result;
}

/* Two hashes, since a collision would silently drop a run. */
static void mix(uint64_t hashes[2], const void *data, size_t size)
{
    hashes[0] = pw_hash(hashes[0], data, size);
    hashes[1] = pw_random_next(&(struct pw_random){hashes[1] ^ pw_hash(PW_HASH_START, data, size)});
}

static void mix_texts(uint64_t hashes[2], const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        mix(hashes, texts[i] ? texts[i] : "", texts[i] ? strlen(texts[i]) + 1 : 0);
}

void pw_import_identify(struct pw_arena *arena, struct pw_imported *imported, size_t number)
{
    struct pw_run *run = &imported->runs[number];
    if (run->uid)
        return;
    uint64_t hashes[2] = {PW_HASH_START, run->origin.dirty};
    mix_texts(hashes,
              (const char *const[]){run->origin.commit, run->origin.date, run->machine.name,
                                    run->compiler},
              4);
    for (size_t each = 0; each < run->count; each++) {
        struct pw_arena *scratch = pw_arena_new();
        const struct pw_result result = pw_import_result(scratch, imported, number, each);
        mix_texts(hashes, PW_WORDS(result.name, pw_state_name(result.state)), 2);
        PW_EACH(series, result.series, result.series_count) {
            mix_texts(hashes,
                      PW_WORDS(series->metric.name, series->metric.unit,
                               pw_metric_better(&series->metric)),
                      3);
            mix(hashes, &series->summary.mean, sizeof series->summary.mean);
            for (size_t i = 0; i < series->count; i++)
                mix(hashes, &series->samples[i].value, sizeof series->samples[i].value);
        }
        pw_arena_free(scratch);
    }
    run->uid = pw_arena_printf(arena, "import-%016" PRIx64 "%016" PRIx64, hashes[0], hashes[1]);
}

struct pw_run pw_import_latest(struct pw_arena *arena, const struct pw_imported *imported)
{
    struct pw_index names = {0};
    struct choice {
        size_t run;
        size_t number;
        const char *date;
    } *choices = NULL;
    size_t count = 0;
    for (size_t run = 0; run < imported->count; run++) {
        const char *date = imported->runs[run].origin.date ? imported->runs[run].origin.date : "";
        for (size_t i = 0; i < imported->runs[run].count; i++) {
            size_t number = pw_index_add(
                arena, &names, pw_records_name(imported->records, imported->firsts[run] + i));
            if (number == count)
                *PW_APPEND(arena, choices, count) = (struct choice){run, i, date};
            else if (choices && strcmp(date, choices[number].date) >= 0)
                choices[number] = (struct choice){run, i, date};
        }
    }
    struct pw_run latest = imported->runs[imported->count - 1];
    latest.count = 0;
    PW_EACH(choice, choices, count)
        *PW_APPEND(arena, latest.results, latest.count) =
            pw_import_result(arena, imported, choice->run, choice->number);
    return latest;
}
