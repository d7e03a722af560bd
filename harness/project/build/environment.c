#include "project/build/environment.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "os/files.h"
#include "project/git/git.h"
#include "util/text.h"

/* What parts a path from the rest of a list, an option or a command. */
#define SEPARATORS ":;,= \t\n\"'"

static void append_to_path(struct pw_arena *arena, struct pw_strings *env, const char *variable,
                           const char *folder)
{
    const char *before = getenv(variable);
    before = before ? before : "";
    pw_strings_add(
        arena, env,
        pw_arena_printf(arena, "%s=%s%s%s", variable, before, *before ? ":" : "", folder));
}

/*
 * pkg-config escapes spaces and non-ASCII in a path, which `$(pkg-config ...)` does not undo. So
 * the compiler gets such a path from its environment, and pkg-config a file with no path in it.
 */
static void avoid_escapes(struct pw_arena *arena, const char *scratch, struct pw_strings *env,
                          const char *prefix, const char *lib)
{
    struct pw_error ignored; /* the build then says that it found no perfward */
    pw_file_write_text(pw_path_join(arena, scratch, "perfward.pc"),
                       "Name: perfward\nDescription: perfward\nVersion: " PW_VERSION
                       "\nLibs: -lperfward\n",
                       &ignored);
    append_to_path(arena, env, "CPATH", pw_path_join(arena, prefix, "include"));
    append_to_path(arena, env, "LIBRARY_PATH", lib);
    append_to_path(arena, env, "LD_RUN_PATH", lib);
}

const char *pw_environment_prefix(struct pw_arena *arena)
{
    const char *self = pw_path_resolve(arena, "/proc/self/exe");
    return pw_path_parent(arena, pw_path_parent(arena, self ? self : "."));
}

struct pw_strings pw_environment_of_build(struct pw_arena *arena, const char *scratch)
{
    struct pw_strings env = {0};
    pw_strings_extend(arena, &env, pw_git_variables());
    const char *prefix = pw_environment_prefix(arena);
    const char *lib = pw_path_installed(arena, "");
    if (!lib)
        return env;
    const char *packages = pw_path_join(arena, lib, "pkgconfig");
    if (lib[strspn(lib, PW_TEXT_PLAIN "+=@,")] &&
        pw_path_exists(pw_path_join(arena, prefix, "include/perfward.h"))) {
        avoid_escapes(arena, scratch, &env, prefix, lib);
        packages = pw_arena_printf(arena, "%s:%s", scratch, packages);
    }
    append_to_path(arena, &env, "PKG_CONFIG_PATH", packages);
    append_to_path(arena, &env, "CMAKE_PREFIX_PATH", prefix);
    return env;
}

static bool ends_name(char next)
{
    return next == '/' || strchr(SEPARATORS, next);
}

static bool is_shared(const struct pw_site *site, const char *text)
{
    PW_EACH(folder, site->shared.items, site->shared.count)
        if (pw_text_starts(text, *folder) && ends_name(text[strlen(*folder)]))
            return true;
    return false;
}

/*
 * If `text` starts with a path that leads into the working tree, through whatever links: the length
 * that takes it there, and where that is below the root, as "" or "/folder". Or else 0.
 */
static size_t find_entry(struct pw_arena *arena, const struct pw_site *site, const char *text,
                         const char **below)
{
    for (size_t length = 2; text[length - 1] && length < PATH_MAX; length++) {
        if (!ends_name(text[length]))
            continue;
        const char *real = pw_path_resolve(arena, pw_arena_slice(arena, text, length));
        if (!real && text[length] == '/')
            return 0;
        if (!real ||
            (strcmp(real, site->repository) != 0 && !pw_path_below(site->repository, real)))
            continue;
        *below = real + strlen(site->repository);
        bool leaves = pw_text_starts(text + length, "/..") && ends_name(text[length + 3]);
        /* A neighbour of the root may be called "root copy". */
        bool goes_on =
            !strchr("/:", text[length]) &&
            pw_path_exists(pw_arena_slice(arena, text, length + strcspn(text + length, "/:")));
        if (leaves || is_shared(site, pw_arena_printf(arena, "%s%s", real, text + length)))
            return 0;
        if (!goes_on)
            return length;
    }
    return 0;
}

/* A path starts a word, or follows an option such as -I. */
static const char *redirect(struct pw_arena *arena, const struct pw_site *site,
                            const char *variable)
{
    if (pw_text_starts(variable, "PERFWARD_"))
        return variable;
    struct pw_arena *scratch = pw_arena_new();
    struct pw_buffer text = pw_buffer_new(scratch);
    const char *word = variable; /* NULL once it has had a slash */
    for (const char *at = variable; *at;) {
        const char *below = NULL;
        size_t length = *at == '/' && word && (word == at || *word == '-')
                            ? find_entry(scratch, site, at, &below)
                            : 0;
        word = *at == '/' ? NULL : strchr(SEPARATORS, *at) ? at + 1 : word;
        if (length)
            pw_buffer_printf(&text, "%s%s", site->folder, below);
        else
            pw_buffer_add(&text, at, 1);
        at += length ? length : 1;
    }
    variable = strcmp(text.data, variable) == 0 ? variable : pw_arena_copy(arena, text.data);
    pw_arena_free(scratch);
    return variable;
}

struct pw_strings pw_environment_redirect(struct pw_arena *arena, const struct pw_site *site,
                                          const struct pw_strings *changes,
                                          struct pw_strings *names)
{
    struct pw_strings env = {0};
    pw_strings_add(arena, &env, pw_arena_printf(arena, "PWD=%s", site->folder));
    for (char **variable = environ; *variable; variable++) {
        /* A shell keeps these for itself. */
        if (pw_text_starts(*variable, "PWD=") || pw_text_starts(*variable, "OLDPWD=") ||
            pw_text_starts(*variable, "_="))
            continue;
        const char *redirected = redirect(arena, site, *variable);
        if (redirected == *variable)
            continue;
        pw_strings_add(arena, &env, redirected);
        if (names)
            pw_strings_add(arena, names, pw_arena_slice(arena, *variable, strcspn(*variable, "=")));
    }
    PW_EACH(change, changes->items, changes->count)
        pw_strings_add(arena, &env, redirect(arena, site, *change));
    return env;
}
