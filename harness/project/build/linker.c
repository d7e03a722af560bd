#include "project/build/linker.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "image/elf_file.h"
#include "os/files.h"
#include "os/process.h"
#include "project/build/inventory.h"
#include "project/build/layouts.h"
#include "util/text.h"

#define STORE_VARIABLE "PERFWARD_LAYOUT_STORE"
#define NAMES_VARIABLE "PERFWARD_LAYOUT_NAMES"

static const char *linker_names[] = {"ld", "ld.bfd", "ld.gold", "ld.lld", "ld.mold"};
static const struct pw_strings linkers = {linker_names, PW_COUNT(linker_names)};

enum pw_status pw_linker_make(struct pw_arena *arena, const char *shims, struct pw_error *err)
{
    const char *self = pw_path_resolve(arena, "/proc/self/exe");
    enum pw_status status = pw_folder_make(shims, err);
    for (size_t i = 0; self && status == PW_OK && i < linkers.count; i++) {
        const char *shim = pw_path_join(arena, shims, linkers.items[i]);
        unlink(shim);
        if (symlink(self, shim) != 0)
            return pw_fail(err, PW_EMACHINE,
                           "cannot link %s: %s. Turn layouts off with --layouts 0", shim,
                           strerror(errno));
    }
    return status;
}

void pw_linker_enlist(struct pw_arena *arena, struct pw_strings *env, const char *shims,
                      const char *store, const struct pw_strings *programs)
{
    const char *others = getenv("COMPILER_PATH");
    pw_strings_add(arena, env,
                   pw_arena_printf(arena, "COMPILER_PATH=%s%s%s", shims, others ? ":" : "",
                                   others ? others : ""));
    pw_strings_add(arena, env, pw_arena_printf(arena, STORE_VARIABLE "=%s", store));
    pw_strings_add(
        arena, env,
        pw_arena_printf(arena, NAMES_VARIABLE "=%s", pw_strings_join(arena, programs, "/")));
}

/* The store's folder for the program at `path`, which need not exist; or NULL. */
static const char *variants_of(struct pw_arena *arena, const char *store, const char *path,
                               struct pw_elf *elf)
{
    return pw_elf_read(arena, elf, path, NULL)
               ? pw_arena_printf(arena, "%s/%016" PRIx64, store, elf->fingerprint + elf->build_id)
               : NULL;
}

static void find_linked(struct pw_arena *arena, struct pw_site *site, const char *store)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_strings paths = pw_inventory_files(scratch, site->folder);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        struct pw_elf elf;
        bool runs = strstr(pw_path_name(path), ".so") || access(path, X_OK) == 0;
        const char *variants = runs ? variants_of(scratch, store, path, &elf) : NULL;
        if (variants && pw_path_exists(variants))
            *PW_APPEND(arena, site->linked, site->linked_count) =
                (struct pw_linked){.path = pw_arena_copy(arena, path),
                                   .variants = pw_arena_copy(arena, variants),
                                   .shared = elf.shared};
    }
    pw_arena_free(scratch);
}

enum pw_status pw_linker_collect(struct pw_arena *arena, struct pw_site *site, const char *store,
                                 struct pw_error *err)
{
    find_linked(arena, site, store);
    struct pw_strings wanted = {0};
    enum pw_status status = PW_OK;
    for (size_t i = 0; status == PW_OK && i < site->linked_count; i++) {
        struct pw_linked *linked = &site->linked[i];
        linked->original = pw_arena_printf(arena, "%s/original-%zu", linked->variants, i);
        pw_strings_add(arena, &wanted, pw_path_name(linked->variants));
        unlink(linked->original);
        /* What stopped the last run's links, such as a full disk, may have passed. */
        unlink(pw_path_join(arena, linked->variants, "failed"));
        if (link(linked->path, linked->original) != 0)
            status = pw_file_copy(linked->path, linked->original, err);
    }
    struct pw_strings stored = pw_folder_list(arena, store);
    for (size_t i = 0; status == PW_OK && i < stored.count; i++)
        if (!pw_strings_contain(&wanted, stored.items[i]))
            pw_path_remove(pw_path_join(arena, store, stored.items[i]));
    return status;
}

bool pw_linker_is_called(const char *argv0)
{
    return pw_strings_contain(&linkers, pw_path_name(argv0));
}

/* Looks where the compiler would have: on its own path, beside itself, and then on PATH. */
static const char *real_linker(struct pw_arena *arena, const char *name)
{
    const char *self = pw_path_resolve(arena, "/proc/self/exe");
    const char *caller =
        pw_path_resolve(arena, pw_arena_printf(arena, "/proc/%d/exe", (int)getppid()));
    const char *const lists[] = {getenv("COMPILER_PATH"),
                                 caller ? pw_path_parent(arena, caller) : NULL, getenv("PATH")};
    for (size_t i = 0; i < PW_COUNT(lists); i++) {
        struct pw_strings folders =
            pw_strings_split(arena, lists[i], lists[i] ? strlen(lists[i]) : 0, ':');
        for (size_t j = 0; j < folders.count; j++) {
            const char *found = pw_process_find(arena, name, folders.items[j]);
            const char *real = found ? pw_path_resolve(arena, found) : NULL;
            if (real && !pw_text_equal(real, self) && strcmp(pw_path_name(real), "perfward") != 0)
                return found;
        }
    }
    return NULL;
}

/* Spells out a response file: words parted by space, with quotes and backslashes. */
static void add_argument(struct pw_arena *arena, struct pw_strings *words, const char *argument)
{
    const char *text = argument[0] == '@' ? pw_file_text(arena, argument + 1) : NULL;
    if (!text)
        pw_strings_add(arena, words, argument);
    while (text && *(text += strspn(text, " \t\r\n"))) {
        struct pw_buffer word = pw_buffer_new(arena);
        for (char quote = 0; *text && (quote || !isspace((unsigned char)*text)); text++) {
            if (*text == '\\' && text[1])
                pw_buffer_add(&word, ++text, 1);
            else if (quote ? *text == quote : *text == '"' || *text == '\'')
                quote = (char)(quote ? 0 : *text);
            else
                pw_buffer_add(&word, text, 1);
        }
        pw_strings_add(arena, words, word.data);
    }
}

/* A project's hundred test programs are not worth sixteen more links each. */
static bool is_wanted(struct pw_arena *arena, const struct pw_strings *words, const char *output)
{
    const char *list = getenv(NAMES_VARIABLE);
    struct pw_strings names = pw_strings_split(arena, list, list ? strlen(list) : 0, '/');
    bool wanted = names.count == 0 || pw_strings_contain(words, "-shared") ||
                  pw_strings_contain(words, "--shared");
    for (size_t i = 0; i < names.count; i++)
        wanted |= strstr(pw_path_name(output), names.items[i]) != NULL;
    return wanted;
}

/* The last one counts, however it is spelled. */
static const char *named_output(const struct pw_strings *words)
{
    const char *output = NULL;
    for (size_t i = 1; i < words->count; i++) {
        const char *before = words->items[i - 1];
        if (strcmp(before, "-o") == 0 || strcmp(before, "--output") == 0)
            output = words->items[i];
        else if (pw_text_starts(words->items[i], "--output="))
            output = words->items[i] + strlen("--output=");
    }
    return output;
}

/* NULL for a link that makes nothing that will be measured. */
static const char *output_of(struct pw_arena *arena, const struct pw_strings *words,
                             const char *store)
{
    const char *output = named_output(words);
    if (!output || pw_strings_contain(words, "-r") || pw_strings_contain(words, "--relocatable"))
        return NULL;
    output = pw_path_absolute(arena, output);
    const char *below = pw_path_below(pw_path_parent(arena, store), output);
    for (const char *const *sign =
             PW_WORDS("/CMakeFiles/", "/meson-private/", "/conftest", "/dev/null");
         *sign; sign++)
        if (strstr(below ? below : output, *sign))
            return NULL;
    return is_wanted(arena, words, output) ? output : NULL;
}

/* In the build's own process group, so that the linker ends when the build is stopped. */
static int run_linker(const char *const *argv)
{
    const struct pw_spawn_request spawn = {.argv = argv, .attached = true};
    struct pw_error ignored;
    pid_t pid = 0;
    if (pw_process_start(&pid, &spawn, &ignored) != PW_OK)
        return 1;
    int status = pw_process_wait(pid);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}

enum pw_status pw_linker_run(char **argv, int *exit_status, struct pw_error *err)
{
    struct pw_arena *arena = pw_arena_new();
    const char *linker = real_linker(arena, pw_path_name(argv[0]));
    if (!linker) {
        pw_arena_free(arena);
        return pw_fail(err, PW_EMACHINE, "cannot find the linker %s", pw_path_name(argv[0]));
    }
    struct pw_strings plain = {0};
    struct pw_strings words = {0};
    pw_strings_add(arena, &plain, linker);
    pw_strings_add(arena, &words, linker);
    for (size_t i = 1; argv[i]; i++) {
        pw_strings_add(arena, &plain, argv[i]);
        add_argument(arena, &words, argv[i]);
    }

    const char *store = getenv(STORE_VARIABLE);
    const char *output = store ? output_of(arena, &words, store) : NULL;
    const char *draft = output ? pw_arena_printf(arena, "%s/draft-%d", store, (int)getpid()) : NULL;
    bool recorded = draft && pw_layouts_record(arena, draft, &words, output, err) == PW_OK;

    *exit_status = run_linker(plain.items);
    struct pw_elf elf;
    const char *record =
        recorded && *exit_status == 0 ? variants_of(arena, store, output, &elf) : NULL;
    /* An older record of the same code may have other debug information. */
    if (draft && !(record && pw_path_remove(record) && rename(draft, record) == 0))
        pw_path_remove(draft);
    pw_arena_free(arena);
    return PW_OK;
}
