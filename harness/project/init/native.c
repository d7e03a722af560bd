#include "project/init/native.h"

#include <ctype.h>
#include <string.h>

#include "embedded/example.c.h"
#include "embedded/example.cc.h"
#include "embedded/perfward.cmake.h"
#include "os/files.h"
#include "project/init/clues.h"
#include "util/text.h"

#define EXAMPLE "bench/perfward_example"
#define CMAKE_FILE "bench/perfward.cmake"
#define CMAKE_TARGET "perfward_benchmarks"
#define MAIN_PATTERN "^[[:space:]]*PW_MAIN[[:space:]]*\\("
#define BENCH_PATTERN "^[[:space:]]*PW_(BENCH|MAIN)[[:space:]]*\\("

/* The files among `kinds`, tracked or not, that hold a match of the pattern. */
static struct pw_strings search(const struct pw_repo *repo, const char *pattern,
                                const char *const *kinds)
{
    struct pw_strings words = {0};
    pw_strings_extend(repo->arena, &words, PW_WORDS("grep", "--untracked", "-lzE", pattern, "--"));
    pw_strings_extend(repo->arena, &words, kinds);
    return pw_git_list(repo, NULL, words.items);
}

bool pw_native_is_example(const char *path)
{
    return pw_text_equal(path, EXAMPLE ".c") || pw_text_equal(path, EXAMPLE ".cc");
}

static const char *template_for(const char *path)
{
    return (const char *)(pw_text_ends(path, ".c") ? example_c : example_cc);
}

/* A formatter's changes are no edit. */
static bool is_unedited(const char *path, const char *text)
{
    if (!text || !pw_native_is_example(path))
        return false;
    for (const char *original = template_for(path);; original++, text++) {
        while (isspace((unsigned char)*original))
            original++;
        while (isspace((unsigned char)*text))
            text++;
        if (!*original || *original != *text)
            return *original == *text;
    }
}

/* Compiles the file that has PW_MAIN together with those beside it that have only benchmarks. */
static void compile_directly(const struct pw_repo *repo, struct pw_native_build *build,
                             const struct pw_strings *files)
{
    struct pw_arena *arena = repo->arena;
    const char *source = files->items[0];
    struct pw_strings words = {0};
    PW_EACH(file, files->items, files->count)
        pw_strings_add(arena, &words, pw_text_shell_word(arena, *file));
    const char *program =
        pw_arena_printf(arena, "%.*s.bench", (int)(strrchr(source, '.') - source), source);
    pw_strings_add(arena, &build->programs, program);
    pw_strings_add(
        arena, &build->steps,
        pw_arena_printf(arena, "%s -O2 -g %s -o %s $(pkg-config --cflags --libs perfward)",
                        pw_text_ends(source, ".c") ? "cc" : "c++",
                        pw_strings_join(arena, &words, " "), pw_text_shell_word(arena, program)));
    build->is_direct = true;
}

/* Through the project's own CMake, so that the example can call the project's code at once. */
static void build_with_cmake(struct pw_arena *arena, struct pw_native_build *build,
                             const char *source)
{
    bool is_c = pw_text_ends(source, ".c");
    const char *text = pw_text_replace(arena, (const char *)perfward_cmake, "@SOURCE@", source);
    text = pw_text_replace(arena, text, "@LANGUAGE@", is_c ? "C" : "CXX");
    text = pw_text_replace(arena, text, "@FEATURE@", is_c ? "c_std_11" : "cxx_std_11");
    *PW_APPEND(arena, build->files.items, build->files.count) =
        (struct pw_starter_file){CMAKE_FILE, text, "which links it to this project's library"};
    pw_strings_add_once(arena, &build->steps,
                        "cmake -S . -B build -DCMAKE_BUILD_TYPE=Release "
                        "\"-DCMAKE_PROJECT_INCLUDE=$PWD/" CMAKE_FILE "\" && "
                        "cmake --build build -j $(nproc) --target " CMAKE_TARGET);
    pw_strings_add(arena, &build->programs, "build/" CMAKE_TARGET);
    pw_strings_add(arena, &build->carried, CMAKE_FILE);
}

static void plan_program(const struct pw_repo *repo, struct pw_native_build *build,
                         const char *source, const struct pw_strings *mains)
{
    struct pw_arena *arena = repo->arena;
    struct pw_strings benchmarks = search(repo, BENCH_PATTERN, PW_WORDS(PW_CODE_FILES));
    struct pw_strings files = {0};
    pw_strings_add(arena, &files, source);
    PW_EACH(other, benchmarks.items, benchmarks.count)
        if (!pw_strings_contain(mains, *other) &&
            strcmp(pw_path_parent(arena, *other), pw_path_parent(arena, source)) == 0)
            pw_strings_add_once(arena, &files, *other);
    PW_EACH(file, files.items, files.count) {
        pw_strings_add_once(arena, &build->sources, *file);
        pw_strings_add_once(arena, &build->carried, *file);
    }
    if (pw_native_is_example(source) &&
        pw_path_exists(pw_path_join(arena, repo->root, "CMakeLists.txt")))
        build_with_cmake(arena, build, source);
    else
        compile_directly(repo, build, &files);
}

struct pw_native_build pw_native_plan(const struct pw_repo *repo, const struct pw_strings *sources)
{
    struct pw_native_build build = {0};
    struct pw_strings mains = search(repo, MAIN_PATTERN, PW_WORDS(PW_CODE_FILES));
    PW_EACH(source, mains.items, mains.count)
        if (pw_strings_contain(sources, *source) &&
            !is_unedited(*source,
                         pw_file_text(repo->arena, pw_path_join(repo->arena, repo->root, *source))))
            plan_program(repo, &build, *source, &mains);
    return build;
}

/* In the language that most of the project's files are in. */
struct pw_native_build pw_native_plan_example(const struct pw_repo *repo)
{
    struct pw_native_build build = {0};
    bool is_c = search(repo, ".", PW_WORDS("*.c")).count >=
                search(repo, ".", PW_WORDS("*.cc", "*.cpp", "*.cxx", "*.hpp")).count;
    const char *path = is_c ? EXAMPLE ".c" : EXAMPLE ".cc";
    *PW_APPEND(repo->arena, build.files.items, build.files.count) =
        (struct pw_starter_file){path, template_for(path), "a first benchmark to change"};
    struct pw_strings mains = search(repo, MAIN_PATTERN, PW_WORDS(PW_CODE_FILES));
    plan_program(repo, &build, path, &mains);
    return build;
}

static const char *text_in(const struct pw_repo *repo, const char *commit, const char *path)
{
    return pw_git_ask(
        repo, PW_WORDS("cat-file", "blob", pw_arena_printf(repo->arena, "%s:%s", commit, path)));
}

const char *pw_native_lone_example(const struct pw_repo *repo, const struct pw_config *config,
                                   const char *commit)
{
    PW_EACH(entry, config->entries, config->entry_count)
        if (!entry->exe || !(pw_text_starts(pw_path_name(entry->exe), pw_path_name(EXAMPLE)) ||
                             pw_text_equal(pw_path_name(entry->exe), CMAKE_TARGET)))
            return NULL;
    const char *cmake = text_in(repo, commit, CMAKE_FILE);
    const char *example = NULL;
    struct pw_strings found = pw_git_list(
        repo, NULL, PW_WORDS("grep", "-lzE", BENCH_PATTERN, commit, "--", PW_CODE_FILES));
    PW_EACH(item, found.items, config->entry_count ? found.count : 0) {
        const char *path = *item + strlen(commit) + strlen(":");
        if (pw_native_is_example(path) && is_unedited(path, text_in(repo, commit, path)))
            example = path;
        else if (pw_text_starts(path, "bench/") || (cmake && strstr(cmake, pw_path_name(path))) ||
                 (config->build && strstr(config->build, pw_path_name(path))))
            return NULL;
    }
    return example;
}
