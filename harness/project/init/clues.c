#include "project/init/clues.h"

#include <string.h>

#include "util/text.h"

static bool is_under(const char *path, const char *const *folders)
{
    for (; *folders; folders++)
        for (const char *at = path; (at = strcasestr(at, *folders)); at++)
            if ((at == path || at[-1] == '/') && at[strlen(*folders)] == '/')
                return true;
    return false;
}

/* Without those in the folders where projects keep others' code. */
static struct pw_index own_files(const struct pw_repo *repo, const char *const *words)
{
    struct pw_strings all = pw_git_list(repo, NULL, words);
    struct pw_index own = {0};
    PW_EACH(path, all.items, all.count)
        if (!is_under(*path, PW_WORDS("third_party", "third-party", "thirdparty", "3rdparty",
                                      "vendor", "extern", "external", "deps", "subprojects")))
            pw_index_add(repo->arena, &own, *path);
    return own;
}

static struct pw_index code_with(const struct pw_repo *repo, const char *flags, const char *pattern)
{
    return own_files(repo, PW_WORDS("grep", "--untracked", flags, pattern, "--", PW_CODE_FILES));
}

struct pw_clues pw_clues_gather(const struct pw_repo *repo)
{
    struct pw_clues clues = {
        .files = own_files(
            repo, PW_WORDS("ls-files", "-z", "--cached", "--others", "--exclude-standard")),
        .mains =
            code_with(repo, "-lzE", "(^|int[[:space:]]+([A-Z_]+ +)?)_?[tw]?main[[:space:]]*\\("),
        .frameworks = code_with(repo, "-lzE",
                                "^[[:space:]]*((CATCH_)?BENCHMARK(_[A-Z0-9_]+)?|PW_BENCH|PW_MAIN)"
                                "[[:space:]]*\\(|benchmark::RegisterBenchmark|nanobench::Bench|"
                                "namespace ankerl::nanobench"),
        .timers = code_with(repo, "-lziE",
                            "clock|timeofday|chrono|getrusage|wtime|rdtsc|hrtime|timespec_get|"
                            "timer|stopwatch|elapsed|bench|B/s|/sec"),
        .build_speaks_of_benchmarks =
            own_files(repo, PW_WORDS("grep", "--untracked", "-lziE", "bench|perf|speed", "--",
                                     "*CMakeLists.txt", "*meson.build", "*akefile", "*Makefile.am"))
                .keys.count > 0};
    PW_EACH(path, clues.files.keys.items, clues.files.keys.count)
        if (pw_clues_claims(&clues, *path))
            pw_index_add(repo->arena, &clues.timers, *path);
    return clues;
}

bool pw_clues_has(const struct pw_index *paths, const char *path)
{
    return pw_index_find(paths, path) != PW_INDEX_NONE;
}

bool pw_clues_is_code(const char *path)
{
    return pw_text_matches_any(PW_WORDS(PW_CODE_FILES), path);
}

bool pw_clues_says_benchmark(const char *name)
{
    return (strcasestr(name, "bench") && !strcasestr(name, "workbench")) ||
           strcasestr(name, "speed") || (strcasestr(name, "perf") && !strcasestr(name, "perfect"));
}

bool pw_clues_is_aside(const struct pw_clues *clues, const char *source)
{
    if (pw_clues_has(&clues->frameworks, source))
        return false;
    return is_under(source, PW_WORDS("example", "examples", "sample", "samples", "demo", "demos",
                                     "contrib", "doc", "docs")) ||
           (is_under(source, PW_WORDS("test", "tests", "testing", "fuzz", "fuzzing")) &&
            !pw_clues_says_benchmark(source));
}

bool pw_clues_claims(const struct pw_clues *clues, const char *source)
{
    return pw_clues_has(&clues->frameworks, source) ||
           (pw_clues_has(&clues->mains, source) && pw_clues_says_benchmark(source) &&
            !pw_clues_is_aside(clues, source));
}
