#include "project/starter.h"

#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/text.h"
#include "embedded/example.c.h"

struct guess {
    const struct pw_repo *repo;
    struct pw_arena *arena;
    struct pw_strings steps;
    struct pw_strings programs;
};

static const char *as_json(struct pw_arena *arena, const char *text)
{
    cJSON *string = cJSON_CreateString(text);
    char *printed = cJSON_PrintUnformatted(string);
    if (!printed)
        abort(); /* out of memory, as in an arena */
    const char *copy = pw_arena_copy(arena, printed);
    cJSON_free(printed);
    cJSON_Delete(string);
    return copy;
}

/* The files among `kinds`, tracked or not, that hold a match of the pattern. */
static struct pw_strings search(const struct guess *guess, const char *pattern,
                                const char *const *kinds)
{
    struct pw_strings words = {0};
    pw_strings_extend(guess->arena, &words, PW_WORDS("grep", "--untracked", "-lzE", pattern, "--"));
    pw_strings_extend(guess->arena, &words, kinds);
    struct pw_buffer found;
    struct pw_error none;
    if (pw_git_run(guess->repo, &found, NULL, words.items, &none) != PW_OK)
        return (struct pw_strings){0};
    return pw_strings_split(guess->arena, found.data, found.length, '\0');
}

static bool has_file(const struct guess *guess, const char *name)
{
    return pw_path_exists(pw_path_join(guess->arena, guess->repo->root, name));
}

/* The program that a CMakeLists.txt makes from `source`, where it says so plainly; or NULL. */
static const char *cmake_program(const struct guess *guess, const char *source)
{
    struct pw_arena *arena = guess->arena;
    struct pw_strings lists = search(guess, "add_executable", PW_WORDS("*CMakeLists.txt"));
    for (size_t i = 0; i < lists.count; i++) {
        const char *folder = pw_path_parent(arena, lists.items[i]);
        const char *relative = strcmp(folder, ".") == 0 ? source : pw_path_below(folder, source);
        const char *text =
            pw_file_text(arena, pw_path_join(arena, guess->repo->root, lists.items[i]));
        while (relative && text && (text = strstr(text, "add_executable")) != NULL) {
            text += strlen("add_executable");
            text += strspn(text, "( \t\r\n");
            const char *target = pw_arena_slice(arena, text, strspn(text, PW_TEXT_PLAIN));
            if (*target && strstr(pw_arena_slice(arena, text, strcspn(text, ")")), relative))
                return relative == source ? pw_arena_printf(arena, "build/%s", target)
                                          : pw_arena_printf(arena, "build/%s/%s", folder, target);
        }
    }
    return NULL;
}

static const char *own_build(const struct guess *guess)
{
    if (has_file(guess, "CMakeLists.txt"))
        return "cmake -S . -B build -DCMAKE_BUILD_TYPE=Release && cmake --build build -j $(nproc)";
    if (has_file(guess, "meson.build"))
        return "meson setup --buildtype=release build && ninja -C build";
    return has_file(guess, "Makefile") || has_file(guess, "GNUmakefile") ? "make -j $(nproc)"
                                                                         : NULL;
}

/* Compiles the file that has PW_MAIN together with those beside it that have only benchmarks. */
static void compile_directly(struct guess *guess, const char *source,
                             const struct pw_strings *mains, const struct pw_strings *benchmarks)
{
    struct pw_arena *arena = guess->arena;
    struct pw_strings files = {0};
    pw_strings_add(arena, &files, pw_text_shell_word(arena, source));
    for (size_t i = 0; i < benchmarks->count; i++)
        if (!pw_strings_contain(mains, benchmarks->items[i]) &&
            strcmp(pw_path_parent(arena, benchmarks->items[i]), pw_path_parent(arena, source)) == 0)
            pw_strings_add(arena, &files, pw_text_shell_word(arena, benchmarks->items[i]));
    const char *program =
        pw_arena_printf(arena, "%.*s.bench", (int)(strrchr(source, '.') - source), source);
    pw_strings_add(arena, &guess->programs, program);
    pw_strings_add(
        arena, &guess->steps,
        pw_arena_printf(arena, "%s -O2 -g %s -o %s $(pkg-config --cflags --libs perfward)",
                        pw_text_ends(source, ".c") ? "cc" : "c++",
                        pw_strings_join(arena, &files, " "), pw_text_shell_word(arena, program)));
}

static const char *list_as_json(struct pw_arena *arena, const struct pw_strings *items,
                                bool as_programs)
{
    struct pw_strings quoted = {0};
    for (size_t i = 0; i < items->count; i++) {
        const char *item = as_json(arena, items->items[i]);
        pw_strings_add(arena, &quoted,
                       as_programs ? pw_arena_printf(arena, "{ \"exe\": %s }", item) : item);
    }
    return pw_strings_join(arena, &quoted, as_programs ? ",\n    " : ", ");
}

struct pw_starter pw_starter_guess(const struct pw_repo *repo)
{
    struct pw_arena *arena = repo->arena;
    struct guess guess = {.repo = repo, .arena = arena};
    const char *const *kinds = PW_WORDS("*.c", "*.cc", "*.cpp", "*.cxx");
    struct pw_strings mains = search(&guess, "^[[:space:]]*PW_MAIN[[:space:]]*\\(", kinds);
    struct pw_starter starter = {
        .sources = search(&guess, "^[[:space:]]*PW_(BENCH|MAIN)[[:space:]]*\\(", kinds)};
    if (mains.count == 0) {
        starter.example = (const char *)example_c;
        pw_strings_add(arena, &mains, PW_STARTER_EXAMPLE);
        pw_strings_add_once(arena, &starter.sources, PW_STARTER_EXAMPLE);
    }

    bool uses_own = false;
    for (size_t i = 0; i < mains.count; i++) {
        const char *program =
            has_file(&guess, "CMakeLists.txt") ? cmake_program(&guess, mains.items[i]) : NULL;
        uses_own |= program != NULL;
        if (program) {
            pw_strings_add_once(arena, &guess.steps, own_build(&guess));
            pw_strings_add(arena, &guess.programs, program);
        } else {
            compile_directly(&guess, mains.items[i], &mains, &starter.sources);
        }
    }

    struct pw_buffer text = pw_buffer_new(arena);
    pw_buffer_printf(&text, "{\n  // Runs at the root of each side's own checkout.\n");
    if (own_build(&guess) && !uses_own)
        pw_buffer_printf(&text,
                         "  // To measure this project's code, put this first: %s &&\n"
                         "  // and give the compiler its headers and library, such as -I. "
                         "build/libNAME.a (c++ for C++).\n%s",
                         own_build(&guess),
                         has_file(&guess, "CMakeLists.txt")
                             ? "  // Or make the benchmark a CMake target that links "
                               "perfward::perfward, and run `init --force`.\n"
                             : "");
    pw_buffer_printf(&text,
                     "  \"build\": %s,\n\n"
                     "  // A whole command works too: { \"name\": \"compress\", \"command\": "
                     "\"build/tool -9 data.txt\" }\n"
                     "  \"benchmarks\": [\n    %s\n  ],\n\n"
                     "  // Copied onto older commits, so that both sides run today's benchmarks.\n"
                     "  \"carry\": [%s],\n\n"
                     "  \"threshold\": \"2%%\"\n}\n",
                     as_json(arena, pw_strings_join(arena, &guess.steps, " && ")),
                     list_as_json(arena, &guess.programs, true),
                     list_as_json(arena, &starter.sources, false));
    starter.config = text.data;
    return starter;
}
