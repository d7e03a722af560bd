#include "project/build/recipe.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/files.h"
#include "os/process.h"
#include "project/build/inventory.h"
#include "util/random.h"
#include "util/text.h"

#define FLAG_VARIABLES                                                                             \
    "CC", "CXX", "FC", "CFLAGS", "CXXFLAGS", "FFLAGS", "CPPFLAGS", "LDFLAGS", "CMAKE_BUILD_TYPE"

struct pw_strings pw_recipe_programs(const struct pw_config *config, const struct pw_source *source)
{
    struct pw_arena *arena = source->repo.arena;
    struct pw_strings names = {0};
    PW_EACH(entry, config->entries, config->entry_count) {
        const char *path = pw_entry_program(arena, entry);
        bool plain =
            entry->exe || (strchr(path, '/') && path[0] != '/' &&
                           !strpbrk(entry->command, "|&;`$(\n") && !strpbrk(path, "\"'\\="));
        if (!plain || pw_source_has(source, path))
            return (struct pw_strings){0};
        pw_strings_add_once(arena, &names, pw_path_name(path));
    }
    return names;
}

static void add_part(struct pw_buffer *recipe, const char *name, const char *value)
{
    pw_buffer_printf(recipe, "%016" PRIx64 " %s\n",
                     pw_hash(PW_HASH_START, value, value ? strlen(value) : 0), name);
}

static void add_tool(struct pw_buffer *recipe, const char *name, const char *tool)
{
    const char *path = tool ? pw_process_find(recipe->arena, tool, NULL) : NULL;
    struct stat info;
    add_part(recipe, name,
             path && stat(path, &info) == 0
                 ? pw_arena_printf(recipe->arena, "%s %jd %jd", path, (intmax_t)info.st_size,
                                   (intmax_t)info.st_mtime)
                 : NULL);
}

const char *pw_recipe_of(const char *folder, const struct pw_config *config,
                         const struct pw_source *source, const struct pw_variant *variant,
                         unsigned layouts)
{
    struct pw_arena *arena = source->repo.arena;
    struct pw_buffer recipe = pw_buffer_new(arena);
    struct pw_strings programs = pw_recipe_programs(config, source);
    add_tool(&recipe, "perfward itself", "/proc/self/exe");
    add_part(&recipe, "the cache's path", folder);
    add_part(&recipe, "the build line", config->build);
    add_part(&recipe, "the list of programs to measure", pw_strings_join(arena, &programs, "/"));
    add_part(&recipe, "the number of layouts", pw_arena_printf(arena, "%u", layouts));
    for (const char *const *name = PW_WORDS(
             FLAG_VARIABLES, "CPATH", "LIBRARY_PATH", "PKG_CONFIG_PATH", "CMAKE_PREFIX_PATH",
             "CMAKE_GENERATOR", "CMAKE_TOOLCHAIN_FILE", "LDLIBS", "C_INCLUDE_PATH",
             "CPLUS_INCLUDE_PATH", "GIT_LFS_SKIP_SMUDGE", "CCACHE_DISABLE");
         *name; name++)
        add_part(&recipe, *name, getenv(*name));
    for (const char *const *name =
             PW_WORDS("cc", "c++", "gcc", "clang", "gfortran", "ld", "ccache");
         *name; name++)
        add_tool(&recipe, pw_arena_printf(arena, "the program %s", *name), *name);
    PW_EACH(variable, variant->variables.items, variant->variables.count)
        add_tool(&recipe, "the variant's compiler", strchr(*variable, '=') + 1);
    add_part(
        &recipe, "a filter in git's config",
        pw_git_ask(&source->repo, PW_WORDS("config", "--get-regexp", "^(filter\\.|lfs\\.fetch)")));
    uint64_t linked = PW_HASH_START;
    PW_EACH(path, config->link.items, config->link.count)
        linked = pw_inventory_hash(linked, pw_path_join(arena, source->repo.root, *path));
    add_part(&recipe, "a file under \"link\"", pw_arena_printf(arena, "%" PRIx64, linked));
    return recipe.data;
}

const char *pw_recipe_variables(struct pw_arena *arena)
{
    struct pw_buffer parts = pw_buffer_new(arena);
    uint64_t names = 0; /* a sum, since their order means nothing */
    for (char **variable = environ; *variable; variable++) {
        const char *name = pw_arena_slice(arena, *variable, strcspn(*variable, "=\n"));
        /* A shell keeps these for itself. */
        if (strstr(" _ PWD OLDPWD SHLVL ", pw_arena_printf(arena, " %s ", name)))
            continue;
        add_part(&parts, name, *variable);
        names += pw_hash(PW_HASH_START, name, strlen(name));
    }
    add_part(&parts, "the list of variables", pw_arena_printf(arena, "%" PRIx64, names));
    return parts.data;
}

const char *pw_recipe_change(struct pw_arena *arena, const char *before, const char *recipe)
{
    struct pw_strings old = pw_strings_lines(arena, before);
    struct pw_strings parts = pw_strings_lines(arena, recipe);
    PW_EACH(part, parts.items, parts.count)
        if (!pw_strings_contain(&old, *part))
            return pw_arena_printf(arena, "%s changed", strchr(*part, ' ') + 1);
    return NULL;
}

const char *pw_recipe_flags(struct pw_arena *arena, const char *line)
{
    struct pw_buffer text = pw_buffer_new(arena);
    for (const char *const *name = PW_WORDS(FLAG_VARIABLES); *name; name++) {
        const char *value = getenv(*name);
        if (value && *value)
            pw_buffer_printf(&text, "%s=%s ", *name, pw_text_shell_word(arena, value));
    }
    return line ? pw_arena_printf(arena, "%s%s", text.data, line) : NULL;
}
