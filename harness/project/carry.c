#include "project/carry.h"

#include <ctype.h>
#include <string.h>

#include "os/files.h"
#include "util/index.h"
#include "util/text.h"

#define CODE "*.c", "*.cc", "*.cpp", "*.cxx", "*.h", "*.hh", "*.hpp", "*.hxx", "*.inl", "*.ipp"

enum place {
    ALWAYS,
    CONDITIONAL, /* under an #if that is no include guard */
    PLACES
};

struct outline {
    bool has_benchmark[PLACES];
    bool has_main[PLACES];
    bool has_block[PLACES];
    struct pw_strings quoted;   /* the names of the files that it includes in quotes */
    struct pw_strings included; /* those of all, but for frameworks' headers */
    struct pw_strings declared; /* functions */
    struct pw_strings exported; /* functions that it defines, other than benchmarks */
};

static void read_include(struct pw_arena *arena, struct outline *outline, const char *directive)
{
    const char *name = strpbrk(directive, "<\"");
    if (!name)
        return;
    bool quoted = *name++ == '"';
    name = pw_path_name(pw_arena_slice(arena, name, strcspn(name, ">\"")));
    if (pw_text_matches_any(PW_WORDS("*perfward.h*", "*benchmark.h*", "*nanobench.h*", "*catch*"),
                            name))
        return;
    if (quoted)
        pw_strings_add(arena, &outline->quoted, name);
    pw_strings_add(arena, &outline->included, name);
}

/* A function is declared or defined from the first column, with its name before the first (. */
static void read_code(struct pw_arena *arena, struct outline *outline, const char *line,
                      enum place place)
{
    outline->has_block[place] |= strchr(line, '{') != NULL;
    if (pw_text_matches_any(
            PW_WORDS("*PW_BENCH*", "*BENCHMARK*", "*TEST_CASE*", "*benchmark::*", "*nanobench::*"),
            line)) {
        outline->has_benchmark[place] = true;
        return;
    }
    const char *end = line + strcspn(line, "(=");
    if (!isalpha((unsigned char)*line) || *end != '(' || pw_text_starts(line, "static"))
        return;
    while (end[-1] == ' ')
        end--;
    const char *start = end;
    while (start > line && (isalnum((unsigned char)start[-1]) || start[-1] == '_'))
        start--;
    const char *name = pw_arena_slice(arena, start, (size_t)(end - start));
    if (!strpbrk(name, "abcdefghijklmnopqrstuvwxyz"))
        return;
    if (strcmp(name, "main") == 0)
        outline->has_main[place] = true;
    else if (strchr(line, ';') && !strchr(line, '{'))
        pw_strings_add(arena, &outline->declared, name);
    else
        pw_strings_add(arena, &outline->exported, name);
}

/* Adds to what the outline has of other files. */
static void read_file(struct outline *outline, const struct pw_source *source, const char *file)
{
    struct pw_arena *arena = source->repo.arena;
    const char *blob = pw_arena_printf(arena, "%s:%s", source->tree, file);
    struct pw_strings lines =
        pw_strings_lines(arena, pw_git_ask(&source->repo, PW_WORDS("cat-file", "blob", blob)));
    int depth = 0;
    bool first = true;
    PW_EACH(line, lines.items, lines.count) {
        const char *start = *line + strspn(*line, " \t");
        if (*start != '#') {
            if (!strchr("/*", *start))
                read_code(arena, outline, *line, depth > 0 ? CONDITIONAL : ALWAYS);
            continue;
        }
        start += strspn(start, "# \t");
        bool guards = first && pw_text_starts(start, "ifndef") &&
                      pw_text_starts(line[1] ? line[1] : "", "#define");
        first = false;
        depth += (pw_text_starts(start, "if") && !guards) -
                 (pw_text_starts(start, "endif") && depth > 0);
        if (pw_text_starts(start, "include"))
            read_include(arena, outline, start);
    }
}

/* A source that is not carried, and has a match; or NULL. */
static const char *find_user(const struct pw_source *source, const struct pw_strings *paths,
                             const char *pattern)
{
    struct pw_arena *arena = source->repo.arena;
    struct pw_strings words = {0};
    pw_strings_extend(arena, &words,
                      PW_WORDS("grep", "-lzIE", "-e", pattern, source->tree, "--", CODE));
    PW_EACH(path, paths->items, paths->count)
        pw_strings_add(arena, &words, pw_arena_printf(arena, ":(exclude,literal)%s", *path));
    struct pw_strings found = pw_git_list(&source->repo, NULL, words.items);
    return found.count ? found.items[0] + strlen(source->tree) + strlen(":") : NULL;
}

static bool is_under(const char *file, const struct pw_strings *paths)
{
    PW_EACH(path, paths->items, paths->count)
        if (pw_text_equal(*path, file) || pw_path_below(*path, file))
            return true;
    return false;
}

/* Whether the code under those paths includes or declares anything that it does not have itself. */
static bool reaches_other_code(const struct pw_source *source, const struct pw_strings *paths)
{
    struct pw_arena *arena = source->repo.arena;
    struct pw_strings files =
        pw_git_list(&source->repo, NULL, PW_WORDS("ls-tree", "-rz", "--name-only", source->tree));
    struct outline all = {0};
    struct pw_index own = {0};
    struct pw_index others = {0};
    PW_EACH(file, files.items, files.count) {
        const bool is_own = is_under(*file, paths);
        pw_index_add(arena, is_own ? &own : &others, pw_path_name(*file));
        if (is_own && pw_text_matches_any(PW_WORDS(CODE), *file))
            read_file(&all, source, *file);
    }
    bool reaches = false;
    PW_EACH(name, all.included.items, all.included.count)
        reaches |= pw_index_find(&own, *name) == PW_INDEX_NONE &&
                   (pw_index_find(&others, *name) != PW_INDEX_NONE ||
                    pw_strings_contain(&all.quoted, *name));
    PW_EACH(name, all.declared.items, reaches ? 0 : all.declared.count)
        reaches |= !pw_strings_contain(&all.exported, *name);
    return reaches;
}

/* Why the file holds code under test; or NULL. */
static const char *find_tested_code(const struct pw_source *source, const struct pw_strings *paths,
                                    const char *file)
{
    struct pw_arena *arena = source->repo.arena;
    struct outline outline = {0};
    read_file(&outline, source, file);
    const bool *runs = outline.has_benchmark[ALWAYS] || outline.has_benchmark[CONDITIONAL]
                           ? outline.has_benchmark
                           : outline.has_main;
    if (!runs[ALWAYS] && runs[CONDITIONAL] && outline.has_block[ALWAYS])
        return "it also compiles without its benchmarks";
    if (runs[ALWAYS] && !reaches_other_code(source, &(struct pw_strings){&file, 1}))
        return "its benchmarks use no other code of the project's";
    const char *pattern = pw_arena_printf(arena, "^[[:space:]]*#[[:space:]]*include.*[\"</]%s[\">]",
                                          pw_text_replace(arena, pw_path_name(file), "+", "[+]"));
    if (outline.exported.count)
        pattern = pw_arena_printf(arena, "%s|^[[:space:]]*[[:alpha:]_][^(]*[ *&](%s) *\\([^{]*[;,]",
                                  pattern, pw_strings_join(arena, &outline.exported, "|"));
    const char *user = find_user(source, paths, pattern);
    return user ? pw_arena_printf(arena, "%s uses it", user) : NULL;
}

enum pw_status pw_carry(struct pw_source *source, const struct pw_source *from, const char *path,
                        const struct pw_strings *paths, struct pw_strings *warnings,
                        struct pw_error *err)
{
    struct pw_arena *arena = source->repo.arena;
    const struct pw_source before = *source;
    enum pw_status status = pw_source_carry(source, from, path, err);
    if (status != PW_OK || strcmp(before.tree, source->tree) == 0)
        return status;
    struct pw_strings changed =
        pw_git_list(&source->repo, NULL,
                    PW_WORDS("diff-tree", "-r", "-z", "--name-only", "--no-renames",
                             "--diff-filter=M", before.tree, source->tree));
    struct pw_strings code = {0};
    PW_EACH(file, changed.items, changed.count)
        if (pw_text_matches_any(PW_WORDS(CODE), *file))
            pw_strings_add(arena, &code, *file);
    const bool is_closed = code.count && !reaches_other_code(from, paths);
    for (size_t i = 0; status == PW_OK && i < code.count; i++) {
        const char *file = code.items[i];
        const char *why = find_tested_code(from, paths, file);
        if (!why && !is_closed)
            continue;
        why = why ? why : "the carried files use no other code of the project's";
        pw_strings_add_once(arena, warnings,
                            pw_arena_printf(arena,
                                            "%s was not carried, since it holds code under test: "
                                            "%s. So a change to its benchmarks counts too.",
                                            file, why));
        status = pw_source_carry(source, &before, file, err);
    }
    return status;
}
