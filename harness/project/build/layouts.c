#include "project/build/layouts.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "image/elf_file.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "os/process.h"
#include "os/spawn_request.h"
#include "project/build/padding.h"
#include "util/random.h"
#include "util/text.h"

/* Padding goes before all inputs, and between them in up to this many places. */
#define GAPS 7

/* Or an option's argument that looks like one, as in `--exclude-libs libz.a`. */
static bool is_input(const char *word)
{
    return word[0] != '-' && (pw_text_ends(word, ".o") || pw_text_ends(word, ".a")) &&
           !pw_text_matches("*crt*.o", pw_path_name(word));
}

/*
 * Layout k moves everything by 16 (k mod 4 + 1) bytes within a cache line, so that each four cover
 * all alignments. All other padding is whole lines, and varies the place within a page and the
 * distances between objects.
 */
static bool add_padding(struct pw_arena *arena, struct pw_strings *words, const char *folder,
                        unsigned layout, unsigned gap)
{
    struct pw_random random = {(uint64_t)layout << 8U | gap};
    size_t bytes = 64 * (pw_random_next(&random) % 63) + (gap ? 64 : 16 * (layout % 4 + 1));
    const char *symbols[PW_PADDED_SECTIONS];
    for (size_t i = 0; i < PW_COUNT(symbols); i++) {
        symbols[i] = pw_arena_printf(arena, "perfward_padding_%u_%zu", gap, i);
        pw_strings_extend(arena, words, PW_WORDS("-u", symbols[i]));
    }
    const char *path = pw_arena_printf(arena, "%s/padding-%u-%u.o", folder, layout, gap);
    pw_strings_add(arena, words, path);
    struct pw_error ignored;
    return pw_padding_write(path, bytes, gap == 0, symbols, &ignored) == PW_OK;
}

static enum pw_status write_list(struct pw_arena *arena, const char *folder, const char *name,
                                 const struct pw_strings *list, struct pw_error *err)
{
    struct pw_buffer bytes = pw_buffer_new(arena);
    /* The mark keeps an empty word from being lost. */
    PW_EACH(item, list->items, list->count) {
        pw_buffer_add(&bytes, ":", 1);
        pw_buffer_add(&bytes, *item, strlen(*item) + 1);
    }
    return pw_file_write(pw_path_join(arena, folder, name), bytes.data, bytes.length, err);
}

static struct pw_strings read_list(struct pw_arena *arena, const char *folder, const char *name)
{
    struct pw_buffer bytes = pw_buffer_new(arena);
    struct pw_error ignored; /* a link with no words then fails */
    pw_file_read(&bytes, pw_path_join(arena, folder, name), SIZE_MAX, &ignored);
    struct pw_strings list = pw_strings_split(arena, bytes.data, bytes.length, '\0');
    PW_EACH(item, list.items, list.count)
        ++*item;
    return list;
}

/* Under its own name, which a linker script or --exclude-libs may mention. */
static const char *kept_input(struct pw_arena *arena, const char *folder, size_t number,
                              const char *word)
{
    return pw_arena_printf(arena, "%s/inputs/%zu/%s", folder, number, pw_path_name(word));
}

/* The system's own files stay where they are. */
static enum pw_status keep(struct pw_arena *arena, const char *path, const char *kept,
                           struct pw_error *err)
{
    const char *real = pw_path_resolve(arena, path);
    struct stat info;
    if (!real || pw_text_starts(real, "/usr/lib") || stat(real, &info) != 0 ||
        !S_ISREG(info.st_mode) || pw_path_exists(kept))
        return PW_OK;
    enum pw_status status = pw_folder_make(pw_path_parent(arena, kept), err);
    return status == PW_OK ? pw_file_replace(real, kept, true, err) : status;
}

/* What -lNAME finds through any -LFOLDER. */
static enum pw_status keep_library(struct pw_arena *arena, const char *folder,
                                   const struct pw_strings *words, const char *name,
                                   struct pw_error *err)
{
    enum pw_status status = PW_OK;
    PW_EACH(word, words->items, words->count)
        for (const char *const *kind = PW_WORDS("so", "a");
             status == PW_OK && *kind && pw_text_starts(*word, "-L"); kind++)
            status =
                keep(arena, pw_arena_printf(arena, "%s/lib%s.%s", *word + 2, name, *kind),
                     pw_arena_printf(arena, "%s/libraries/lib%s.%s", folder, name, *kind), err);
    return status;
}

enum pw_status pw_layouts_record(struct pw_arena *arena, const char *folder,
                                 const struct pw_strings *words, const char *output,
                                 struct pw_error *err)
{
    /* The folder to link in, and what a linker or its LTO plug-in reads of the environment. */
    struct pw_strings context = {0};
    pw_strings_add(arena, &context, pw_path_absolute(arena, "."));
    for (const char *const *name =
             PW_WORDS("PATH", "COLLECT_GCC", "COLLECT_GCC_OPTIONS", "COMPILER_PATH",
                      "GCC_EXEC_PREFIX", "LIBRARY_PATH", "LD_LIBRARY_PATH", "LD_RUN_PATH");
         *name; name++)
        pw_strings_add(arena, &context,
                       getenv(*name) ? pw_arena_printf(arena, "%s=%s", *name, getenv(*name))
                                     : *name);
    enum pw_status status = pw_folder_make(folder, err);
    for (size_t i = 1; status == PW_OK && i < words->count; i++) {
        const char *word = words->items[i];
        if (pw_text_starts(word, "-l"))
            status = keep_library(arena, folder, words, word + 2, err);
        else if (word[0] != '-' && !pw_text_equal(pw_path_absolute(arena, word), output))
            status = keep(arena, word, kept_input(arena, folder, i, word), err);
    }
    if (status == PW_OK)
        status = write_list(arena, folder, "context", &context, err);
    return status == PW_OK ? write_list(arena, folder, "words", words, err) : status;
}

struct relink {
    struct pw_arena *arena;
    const char *folder;  /* the record */
    const char *scratch; /* for all that a link writes besides its layout */
    struct pw_strings words;
    struct pw_spawn_request spawn;
    unsigned layouts;
    atomic_uint next; /* the layout to take. Number `layouts` is the link with no padding */
    atomic_bool failed;
};

/* An input that is still in place is read there, since a thin archive cannot be moved. */
static void find_inputs(struct relink *relink)
{
    for (size_t i = 1; i < relink->words.count; i++) {
        const char *word = relink->words.items[i];
        const char *kept = kept_input(relink->arena, relink->folder, i, word);
        struct stat then;
        struct stat now;
        if (stat(kept, &then) == 0 &&
            (stat(pw_path_join(relink->arena, relink->spawn.folder, word), &now) != 0 ||
             (is_input(word) && (now.st_size != then.st_size ||
                                 memcmp(&now.st_mtim, &then.st_mtim, sizeof now.st_mtim) != 0))))
            relink->words.items[i] = kept;
    }
    pw_strings_add(relink->arena, &relink->words,
                   pw_arena_printf(relink->arena, "-L%s/libraries", relink->folder));
}

/* The last of an option counts, so these leave the build's own maps and lists as they are. */
static void divert_outputs(struct pw_arena *arena, struct pw_strings *argv, const char *path)
{
    struct pw_strings diversions = {0};
    PW_EACH(word, argv->items, argv->count) {
        const char *option = *word + strspn(*word, "-");
        if (option != *word && pw_text_starts(option, "Map"))
            pw_strings_add(arena, &diversions, pw_arena_printf(arena, "-Map=%s.map", path));
        if (option != *word && pw_text_starts(option, "dependency-file"))
            pw_strings_add(arena, &diversions,
                           pw_arena_printf(arena, "--dependency-file=%s.d", path));
        if (pw_text_starts(option, "plugin-opt=-fresolution="))
            *word = pw_arena_printf(arena, "-plugin-opt=-fresolution=%s.res", path);
    }
    pw_strings_extend(arena, argv, diversions.items);
}

/* Padding follows an input and never precedes it, so no option is parted from its argument. */
static bool link_layout(const struct relink *relink, unsigned layout)
{
    struct pw_arena *arena = relink->arena;
    const struct pw_strings *words = &relink->words;
    bool padded = layout < relink->layouts;
    size_t inputs = 0;
    for (size_t i = 1; padded && i < words->count; i++)
        inputs += is_input(words->items[i]);

    struct pw_strings argv = {0};
    pw_strings_add(arena, &argv, words->items[0]);
    bool ready = !padded || add_padding(arena, &argv, relink->scratch, layout, 0);
    unsigned gaps = 0;
    for (size_t i = 1, seen = 0; i < words->count; i++) {
        pw_strings_add(arena, &argv, words->items[i]);
        if (is_input(words->items[i]) && ++seen < inputs &&
            seen * (GAPS + 1) >= (gaps + 1) * inputs)
            ready &= add_padding(arena, &argv, relink->scratch, layout, ++gaps);
    }
    divert_outputs(arena, &argv, pw_arena_printf(arena, "%s/%u", relink->scratch, layout));
    const char *output =
        pw_arena_printf(arena, "%s/%u", padded ? relink->folder : relink->scratch, layout);
    pw_strings_extend(arena, &argv, PW_WORDS("-o", output));
    struct pw_spawn_request spawn = relink->spawn;
    spawn.argv = argv.items;
    struct pw_capture capture;
    struct pw_error ignored;
    return ready && pw_process_run(arena, &capture, spawn, true, 0, &ignored) == PW_OK &&
           capture.wait_status == 0;
}

static void *take_layouts(void *argument)
{
    struct relink *relink = argument;
    for (unsigned layout = 0; !relink->failed && (layout = relink->next++) <= relink->layouts;)
        if (!link_layout(relink, layout))
            relink->failed = true;
    return NULL;
}

static bool link_all(struct pw_arena *arena, const struct pw_site *site,
                     const struct pw_linked *linked)
{
    struct relink relink = {.arena = arena,
                            .folder = linked->variants,
                            .scratch = pw_path_join(arena, linked->variants, "scratch"),
                            .words = read_list(arena, linked->variants, "words"),
                            .layouts = site->layouts};
    struct pw_strings context = read_list(arena, linked->variants, "context");
    struct pw_error ignored;
    if (!relink.words.count || !context.count || pw_folder_make(relink.scratch, &ignored) != PW_OK)
        return false;
    relink.spawn.folder = pw_path_is_folder(context.items[0]) ? context.items[0] : relink.scratch;
    relink.spawn.env = context.items + 1;
    find_inputs(&relink);

    pthread_t *helpers = pw_arena_alloc(arena, site->layouts, sizeof *helpers);
    size_t started = 0;
    while (started + 1 < site->jobs && started < site->layouts &&
           pthread_create(&helpers[started], NULL, take_layouts, &relink) == 0)
        started++;
    take_layouts(&relink);
    PW_EACH(helper, helpers, started)
        pthread_join(*helper, NULL);

    struct pw_elf built;
    struct pw_elf again;
    bool same = !relink.failed && pw_elf_read(arena, &built, linked->original, NULL) &&
                pw_elf_read(arena, &again,
                            pw_arena_printf(arena, "%s/%u", relink.scratch, site->layouts), NULL) &&
                built.fingerprint == again.fingerprint;
    pw_path_remove(relink.scratch);
    return same;
}

const char *pw_layouts_link(const struct pw_site *site, const struct pw_linked *linked)
{
    static pthread_mutex_t linking = PTHREAD_MUTEX_INITIALIZER;
    struct pw_arena *arena = pw_arena_new();
    const char *done = pw_path_join(arena, linked->variants, "done");
    const char *failed = pw_path_join(arena, linked->variants, "failed");
    struct pw_error ignored; /* they are then linked again */
    pthread_mutex_lock(&linking);
    uint64_t start_ns = pw_clock_now_ns();
    bool ready = pw_path_exists(done);
    if (!ready && !pw_path_exists(failed)) {
        ready = link_all(arena, site, linked);
        if (!pw_interrupt_signal())
            pw_file_write_text(ready ? done : failed, "", &ignored);
        site->times->link_ns += pw_clock_since_ns(start_ns);
    }
    pthread_mutex_unlock(&linking);
    pw_arena_free(arena);
    return ready ? NULL
                 : "the link could not be repeated with the same result. Keep its scripts and "
                   "lists of symbols in place after the build";
}
