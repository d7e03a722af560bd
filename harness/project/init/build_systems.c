#include "project/init/build_systems.h"

#include <cjson/cJSON.h>
#include <regex.h>
#include <string.h>
#include <sys/stat.h>

#include "os/files.h"
#include "project/init/makefiles.h"
#include "project/init/options.h"
#include "util/text.h"

#define MEMBER cJSON_GetObjectItemCaseSensitive
#define TEXT(object, key) cJSON_GetStringValue(MEMBER(object, key))
#define DEEPEST_ROOT 4

/* Not `build` where the project keeps files of its own there, or another build may use it. */
static const char *build_folder(const struct pw_inquiry *inquiry)
{
    const struct pw_strings *files = &inquiry->clues->files.keys;
    if (strcmp(inquiry->folder, ".") != 0) {
        char *name = pw_arena_printf(inquiry->arena, "build-%s", inquiry->folder);
        for (char *at = name; *(at += strspn(at, PW_TEXT_PLAIN));)
            *at = '-';
        return pw_text_replace(inquiry->arena, name, "/", "-");
    }
    PW_EACH(file, files->items, files->count)
        if (pw_text_equal(*file, "build") || pw_text_starts(*file, "build/"))
            return "build-perfward";
    return "build";
}

static void clear_build_folder(const struct pw_inquiry *inquiry)
{
    const char *folder = pw_inquiry_path(inquiry, build_folder(inquiry));
    const char *query = pw_path_join(inquiry->arena, folder, ".cmake/api/v1/query");
    struct pw_error ignored; /* no target is then found */
    pw_path_remove(folder);
    pw_folder_make(query, &ignored);
    pw_file_write_text(pw_path_join(inquiry->arena, query, "codemodel-v2"), "", &ignored);
}

static cJSON *read_json(const struct pw_inquiry *inquiry, const char *folder, const char *name)
{
    struct pw_buffer text = pw_buffer_new(inquiry->arena);
    struct pw_error absent;
    pw_file_read(&text, pw_inquiry_path(inquiry, pw_path_join(inquiry->arena, folder, name)),
                 SIZE_MAX, &absent);
    return cJSON_Parse(text.data);
}

static struct pw_strings texts_of(struct pw_arena *arena, const cJSON *list)
{
    struct pw_strings texts = {0};
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next)
        if (cJSON_IsString(item))
            pw_strings_add(arena, &texts, pw_arena_copy(arena, item->valuestring));
    return texts;
}

static void add_target(const struct pw_inquiry *inquiry, struct pw_build_plan *plan,
                       struct pw_build_target target)
{
    if (!target.sources.count || !target.name || !target.program)
        return;
    target.name = pw_arena_copy(inquiry->arena, target.name);
    target.folder = pw_path_parent(inquiry->arena, target.sources.items[0]);
    *PW_APPEND(inquiry->arena, plan->targets, plan->target_count) = target;
}

/* Notes a test or a benchmark of the build system's, whose words start with the program. */
static void add_run(const struct pw_inquiry *inquiry, struct pw_build_plan *plan,
                    struct pw_declared_run run, bool is_benchmark)
{
    struct pw_arena *arena = inquiry->arena;
    if (!run.args.count || !run.label)
        return;
    run.label = pw_arena_copy(arena, run.label);
    run.folder = pw_inquiry_locate(inquiry, ".", run.folder ? run.folder : build_folder(inquiry));
    const char *program = pw_inquiry_locate(inquiry, ".", run.args.items[0]);
    PW_EACH(target, plan->targets, plan->target_count) {
        if (!program || !pw_text_equal(target->program, program))
            continue;
        run.args = (struct pw_strings){run.args.items + 1, run.args.count - 1};
        target->is_test |= !is_benchmark;
        if (is_benchmark)
            *PW_APPEND(arena, target->runs, target->run_count) = run;
        return;
    }
    if (!is_benchmark)
        return;
    const char *root = pw_arena_printf(arena, "%s/", inquiry->checkout);
    PW_EACH(word, run.args.items, run.args.count)
        *word = pw_text_shell_word(arena, pw_text_replace(arena, *word, root, "./"));
    *PW_APPEND(arena, plan->targets, plan->target_count) = (struct pw_build_target){
        plan->whole, "", .command = pw_strings_join(arena, &run.args, " ")};
}

static const cJSON *property_of(const cJSON *test, const char *name)
{
    const cJSON *property = NULL;
    cJSON_ArrayForEach(property, MEMBER(test, "properties"))
        if (pw_text_equal(TEXT(property, "name"), name))
            return MEMBER(property, "value");
    return NULL;
}

/* CTest gives no command for a program that is not built, so an empty file stands in for each. */
static void read_ctest(const struct pw_inquiry *inquiry, struct pw_build_plan *plan)
{
    struct pw_arena *arena = inquiry->arena;
    struct pw_strings stand_ins = {0};
    PW_EACH(target, plan->targets, plan->target_count) {
        const char *path = pw_inquiry_path(inquiry, target->program);
        struct pw_error ignored;
        if (!pw_path_exists(path) &&
            pw_folder_make(pw_path_parent(arena, path), &ignored) == PW_OK &&
            pw_file_write_text(path, "", &ignored) == PW_OK && chmod(path, 0755) == 0)
            pw_strings_add(arena, &stand_ins, path);
    }
    const char *line = pw_arena_printf(
        arena, "cd %s && ctest -C Release --show-only=json-v1 2>/dev/null", build_folder(inquiry));
    cJSON *listing = cJSON_Parse(pw_inquiry_run(inquiry, line).output.data);
    PW_EACH(path, stand_ins.items, stand_ins.count)
        pw_path_remove(*path);
    const cJSON *test = NULL;
    cJSON_ArrayForEach(test, MEMBER(listing, "tests")) {
        const struct pw_declared_run run = {
            TEXT(test, "name"), cJSON_GetStringValue(property_of(test, "WORKING_DIRECTORY")),
            texts_of(arena, MEMBER(test, "command"))};
        const struct pw_strings labels = texts_of(arena, property_of(test, "LABELS"));
        add_run(inquiry, plan, run,
                pw_clues_says_benchmark(pw_strings_join(arena, &labels, " ")) ||
                    (run.label && pw_clues_says_benchmark(run.label)));
    }
    cJSON_Delete(listing);
}

static const char *cmake_build(const struct pw_inquiry *inquiry)
{
    return pw_arena_printf(inquiry->arena, "cmake --build %s -j $(nproc)", build_folder(inquiry));
}

/* The reply of cmake-file-api(7) has a file for each target. */
static void read_cmake_targets(const struct pw_inquiry *inquiry, struct pw_build_plan *plan)
{
    struct pw_arena *arena = inquiry->arena;
    const char *folder = build_folder(inquiry);
    const char *reply = pw_path_join(arena, folder, ".cmake/api/v1/reply");
    struct pw_strings names = pw_folder_list(arena, pw_inquiry_path(inquiry, reply));
    plan->whole = cmake_build(inquiry);
    PW_EACH(name, names.items, names.count) {
        cJSON *about = read_json(inquiry, reply, *name);
        const char *file = TEXT(cJSON_GetArrayItem(MEMBER(about, "artifacts"), 0), "path");
        struct pw_build_target target = {pw_arena_printf(arena, "%s --target", plan->whole),
                                         TEXT(about, "name"),
                                         .program = pw_inquiry_locate(inquiry, folder, file)};
        const cJSON *source = NULL;
        cJSON_ArrayForEach(source, MEMBER(about, "sources"))
            pw_inquiry_add_source(inquiry, &target.sources, inquiry->folder, TEXT(source, "path"));
        if (pw_text_equal(TEXT(about, "type"), "EXECUTABLE"))
            add_target(inquiry, plan, target);
        cJSON_Delete(about);
    }
    read_ctest(inquiry, plan);
}

static const char *spell_for_cmake(struct pw_arena *arena, const char *name, bool is_feature,
                                   bool on)
{
    (void)is_feature;
    return pw_arena_printf(arena, "-D%s=%s", name, on ? "ON" : "OFF");
}

static struct pw_build_plan ask_cmake(const struct pw_inquiry *inquiry)
{
    struct pw_arena *arena = inquiry->arena;
    const struct pw_configurer cmake = {
        pw_arena_printf(arena, "cmake -S %s -B %s -DCMAKE_BUILD_TYPE=Release",
                        pw_text_shell_word(arena, inquiry->folder), build_folder(inquiry)),
        PW_WORDS("*CMakeLists.txt", "*.cmake"),
        "option[[:space:]]*\\([[:space:]]*([[:alnum:]_]+)[[:space:])]",
        spell_for_cmake,
        clear_build_folder,
        read_cmake_targets};
    struct pw_build_plan plan = pw_options_configure(inquiry, &cmake);
    plan.whole = cmake_build(inquiry);
    return plan;
}

static void read_meson_runs(const struct pw_inquiry *inquiry, struct pw_build_plan *plan,
                            const char *file, bool are_benchmarks)
{
    cJSON *runs = read_json(inquiry, build_folder(inquiry), file);
    const cJSON *run = NULL;
    cJSON_ArrayForEach(run, runs)
        add_run(inquiry, plan,
                (struct pw_declared_run){TEXT(run, "name"), TEXT(run, "workdir"),
                                         texts_of(inquiry->arena, MEMBER(run, "cmd"))},
                are_benchmarks);
    cJSON_Delete(runs);
}

static const char *meson_build(const struct pw_inquiry *inquiry)
{
    return pw_arena_printf(inquiry->arena, "ninja -C %s", build_folder(inquiry));
}

static void read_meson_targets(const struct pw_inquiry *inquiry, struct pw_build_plan *plan)
{
    const char *folder = pw_inquiry_path(inquiry, build_folder(inquiry));
    cJSON *targets = read_json(inquiry, folder, "meson-info/intro-targets.json");
    const cJSON *about = NULL;
    plan->whole = meson_build(inquiry);
    cJSON_ArrayForEach(about, targets) {
        const char *file = cJSON_GetStringValue(cJSON_GetArrayItem(MEMBER(about, "filename"), 0));
        if (!file || !pw_text_equal(TEXT(about, "type"), "executable"))
            continue;
        struct pw_build_target target = {plan->whole, pw_path_below(folder, file),
                                         .program = pw_inquiry_locate(inquiry, ".", file)};
        const cJSON *group = NULL;
        const cJSON *source = NULL;
        cJSON_ArrayForEach(group, MEMBER(about, "target_sources"))
            cJSON_ArrayForEach(source, MEMBER(group, "sources"))
                pw_inquiry_add_source(inquiry, &target.sources, ".", cJSON_GetStringValue(source));
        add_target(inquiry, plan, target);
    }
    cJSON_Delete(targets);
    read_meson_runs(inquiry, plan, "meson-info/intro-tests.json", false);
    read_meson_runs(inquiry, plan, "meson-info/intro-benchmarks.json", true);
}

static const char *spell_for_meson(struct pw_arena *arena, const char *name, bool is_feature,
                                   bool on)
{
    static const char *const values[2][2] = {{"false", "true"}, {"disabled", "enabled"}};
    return pw_arena_printf(arena, "-D%s=%s", name, values[is_feature][on]);
}

static struct pw_build_plan ask_meson(const struct pw_inquiry *inquiry)
{
    struct pw_arena *arena = inquiry->arena;
    const char *folder = inquiry->folder;
    bool at_root = strcmp(folder, ".") == 0;
    const char *prefix = at_root ? "" : pw_arena_printf(arena, "%s/", folder);
    const struct pw_configurer meson = {
        pw_arena_printf(arena, "meson setup %s%s%s --buildtype=release", build_folder(inquiry),
                        at_root ? "" : " ", at_root ? "" : pw_text_shell_word(arena, folder)),
        PW_WORDS(pw_arena_printf(arena, "%smeson_options.txt", prefix),
                 pw_arena_printf(arena, "%smeson.options", prefix)),
        "option[[:space:]]*\\([[:space:]]*'([^']+)'[^()]*'(feature|boolean)'",
        spell_for_meson,
        clear_build_folder,
        read_meson_targets};
    struct pw_build_plan plan = pw_options_configure(inquiry, &meson);
    plan.whole = meson_build(inquiry);
    return plan;
}

/* Where no build system makes any, each benchmark is compiled with all the code that is no
 * program's main. */
static struct pw_build_plan ask_compiler(const struct pw_inquiry *inquiry)
{
    struct pw_arena *arena = inquiry->arena;
    const struct pw_clues *clues = inquiry->clues;
    struct pw_build_plan plan = {0};
    PW_EACH(source, clues->mains.keys.items, clues->mains.keys.count) {
        if (!pw_clues_claims(clues, *source) || pw_clues_has(&clues->frameworks, *source))
            continue;
        const char *ending = strrchr(*source, '.');
        struct pw_build_target target = {.folder = pw_path_parent(arena, *source)};
        struct pw_strings words = {0};
        pw_strings_extend(arena, &words,
                          PW_WORDS(strcmp(ending, ".c") ? "c++" : "cc", "-O2 -g -I."));
        for (const char *const *folder = PW_WORDS("include", "src"); *folder; folder++)
            if (pw_path_is_folder(pw_inquiry_path(inquiry, *folder)))
                pw_strings_add(arena, &words, pw_arena_printf(arena, "-I%s", *folder));
        PW_EACH(file, clues->files.keys.items, clues->files.keys.count)
            if (strcmp(*file, *source) == 0 ||
                (pw_text_ends(*file, ending) && !pw_clues_has(&clues->mains, *file) &&
                 !pw_clues_has(&clues->frameworks, *file) && !pw_clues_is_aside(clues, *file))) {
                pw_strings_add(arena, &target.sources, *file);
                pw_strings_add(arena, &words, pw_text_shell_word(arena, *file));
            }
        target.builder =
            pw_arena_printf(arena, "%s -lm -pthread -o", pw_strings_join(arena, &words, " "));
        target.name = target.program =
            pw_arena_printf(arena, "%.*s.bench", (int)(ending - *source), *source);
        *PW_APPEND(arena, plan.targets, plan.target_count) = target;
    }
    return plan;
}

/* Further down, most such files are parts of the root's project. */
static bool starts_project(const char *text)
{
    regex_t pattern;
    if (!text || regcomp(&pattern, "^[ \t]*project[ \t]*\\(",
                         REG_EXTENDED | REG_ICASE | REG_NEWLINE | REG_NOSUB) != 0)
        return false;
    bool starts = regexec(&pattern, text, 0, NULL, 0) == 0;
    regfree(&pattern);
    return starts;
}

static size_t depth_of(const char *path)
{
    size_t depth = 0;
    for (; *path; path++)
        depth += *path == '/';
    return depth;
}

static void add_root(struct pw_arena *arena, struct pw_build_roots *roots,
                     struct pw_build_root root)
{
    PW_EACH(known, roots->items, roots->count)
        if (known->ask == root.ask && strcmp(known->folder, root.folder) == 0)
            return;
    *PW_APPEND(arena, roots->items, roots->count) = root;
}

struct pw_build_roots pw_build_systems_find(const struct pw_repo *repo,
                                            const struct pw_clues *clues)
{
    static const struct {
        const char *file;
        bool may_be_a_part;
        struct pw_build_plan (*ask)(const struct pw_inquiry *inquiry);
    } systems[] = {{"CMakeLists.txt", true, ask_cmake},
                   {"meson.build", true, ask_meson},
                   {"configure", false, pw_makefiles_configure},
                   {"configure.ac", false, pw_makefiles_configure},
                   {"GNUmakefile", false, pw_makefiles_ask},
                   {"Makefile", false, pw_makefiles_ask},
                   {"makefile", false, pw_makefiles_ask}};
    struct pw_arena *arena = repo->arena;
    struct pw_build_roots roots = {0};
    for (size_t depth = 0; depth <= DEEPEST_ROOT; depth++)
        PW_EACH(system, systems, PW_COUNT(systems))
            PW_EACH(file, clues->files.keys.items, clues->files.keys.count)
                if (depth_of(*file) == depth && strcmp(pw_path_name(*file), system->file) == 0 &&
                    (!depth || !system->may_be_a_part ||
                     starts_project(pw_file_text(arena, pw_path_join(arena, repo->root, *file)))))
                    add_root(arena, &roots,
                             (struct pw_build_root){pw_path_parent(arena, *file), system->ask,
                                                    .is_project = system->ask != pw_makefiles_ask});
    if (clues->mains.keys.count)
        *PW_APPEND(arena, roots.items, roots.count) =
            (struct pw_build_root){".", ask_compiler, .is_last_resort = true};
    return roots;
}
