#include "project/init/makefiles.h"

#include <string.h>

#include "os/files.h"
#include "os/words.h"
#include "project/init/options.h"
#include "util/text.h"

#define MOST_GOALS 40
#define MOST_NESTING 16

/* What has been read of one goal's commands. */
struct reading {
    const struct pw_inquiry *inquiry;
    struct pw_build_plan *plan;
    const char *goal;
    const char *folder; /* of the current command; NULL outside the checkout */
    struct pw_index objects;
    struct pw_strings *object_sources;
    bool downloads;
    bool runs_other; /* than a compiler, or a program that it has linked */
};

static const char *make_in(const struct pw_inquiry *inquiry, const char *folder)
{
    return strcmp(folder, ".") == 0 ? "make"
                                    : pw_arena_printf(inquiry->arena, "make -C %s",
                                                      pw_text_shell_word(inquiry->arena, folder));
}

static const char *builder_in(const struct pw_inquiry *inquiry, const char *folder)
{
    return pw_arena_printf(inquiry->arena, "%s -j $(nproc)", make_in(inquiry, folder));
}

static struct pw_capture dry_run(const struct pw_inquiry *inquiry, const char *folder,
                                 const char *flags, const char *goal)
{
    return pw_inquiry_run(
        inquiry, pw_arena_printf(inquiry->arena, "LC_ALL=C %s %s %s", make_in(inquiry, folder),
                                 flags, *goal ? pw_text_shell_word(inquiry->arena, goal) : ""));
}

/* A goal such as `bench` often runs the program too, so the goal to keep is the program itself. */
static void choose_goal(const struct reading *reading, struct pw_build_target *target,
                        const char *output)
{
    const struct pw_inquiry *inquiry = reading->inquiry;
    const char *name = pw_path_name(output);
    output += pw_text_starts(output, "./") ? 2 : 0;
    target->builder = builder_in(inquiry, reading->folder);
    /* Some builds link in a folder that is named after their flags, and copy the program out. */
    if (strcmp(name, output) != 0) {
        const char *plain = pw_inquiry_locate(inquiry, reading->folder, name);
        const char *printed = dry_run(inquiry, reading->folder, "-n", name).output.data;
        struct pw_strings lines = pw_strings_lines(inquiry->arena, printed);
        PW_EACH(line, lines.items, lines.count)
            if ((strstr(*line, "ln ") || strstr(*line, "cp ")) &&
                strstr(*line, pw_arena_printf(inquiry->arena, "/%s ", name)) &&
                !pw_path_is_folder(pw_inquiry_path(inquiry, plain))) {
                target->name = name;
                target->alias = plain;
                return;
            }
    }
    const char *said = dry_run(inquiry, reading->folder, "-n", output).output.data;
    target->name = output;
    if (*output == '/' ||
        strstr(said, pw_arena_printf(inquiry->arena, "No rule to make target '%s'", output))) {
        target->builder = builder_in(inquiry, inquiry->folder);
        target->name = reading->goal;
    }
}

static void add_program(struct reading *reading, const char *output, struct pw_strings sources)
{
    const struct pw_inquiry *inquiry = reading->inquiry;
    struct pw_build_plan *plan = reading->plan;
    struct pw_build_target target = {.program = pw_inquiry_locate(inquiry, reading->folder, output),
                                     .folder = reading->folder,
                                     .sources = sources};
    PW_EACH(known, plan->targets, plan->target_count)
        if (pw_text_equal(known->program, target.program))
            return;
    choose_goal(reading, &target, output);
    *PW_APPEND(inquiry->arena, plan->targets, plan->target_count) = target;
}

/* Returns whether the command compiles or links. */
static bool read_compiler(struct reading *reading, const struct pw_strings *words)
{
    const struct pw_inquiry *inquiry = reading->inquiry;
    struct pw_arena *arena = inquiry->arena;
    struct pw_strings sources = {0};
    const char *output = NULL;
    for (size_t i = 1; i < words->count; i++) {
        /* Automake puts a test for the source's folder before its name. */
        const char *word = words->items[i];
        word = strrchr(word, '`') ? strrchr(word, '`') + 1 : word;
        const char *object =
            pw_text_ends(word, ".o") ? pw_inquiry_locate(inquiry, reading->folder, word) : NULL;
        size_t known = object ? pw_index_find(&reading->objects, object) : PW_INDEX_NONE;
        if (strcmp(words->items[i - 1], "-o") == 0)
            output = word;
        else if (known != PW_INDEX_NONE && reading->object_sources)
            PW_EACH(source, reading->object_sources[known].items,
                    reading->object_sources[known].count)
                pw_strings_add_once(arena, &sources, *source);
        else
            pw_inquiry_add_source(inquiry, &sources, reading->folder, word);
    }
    bool compiles = pw_strings_contain(words, "-c");
    if (compiles && !output && sources.count) {
        const char *name = pw_path_name(sources.items[0]);
        output = pw_arena_printf(arena, "%.*s.o", (int)(strrchr(name, '.') - name), name);
    }
    const char *made = pw_inquiry_locate(inquiry, reading->folder, output);
    if (!output || !made || !sources.count)
        return false;
    size_t count = reading->objects.keys.count;
    if (compiles && pw_index_add(arena, &reading->objects, made) == count)
        *PW_APPEND(arena, reading->object_sources, count) = sources;
    const char *kind = strrchr(pw_path_name(made), '.');
    if (!compiles && !pw_strings_contain(words, "-shared") && !pw_strings_contain(words, "-E") &&
        !(kind && pw_text_matches_any(PW_WORDS(".o", ".a", ".la", ".lo", ".so", ".d", ".s"), kind)))
        add_program(reading, output, sources);
    return true;
}

/* Returns whether the command is one of the plan's programs, with plain arguments. */
static bool read_run(struct reading *reading, const char *command)
{
    const struct pw_inquiry *inquiry = reading->inquiry;
    struct pw_arena *arena = inquiry->arena;
    struct pw_strings words = {0};
    struct pw_error ignored;
    command = pw_text_replace(arena, pw_text_replace(arena, command, "> /dev/null", ""),
                              ">/dev/null", "");
    command = pw_text_trim(arena, command);
    command += pw_text_starts(command, "time ") ? strlen("time ") : 0;
    if (pw_words_need_shell(command) ||
        pw_words_split(arena, &words, command, NULL, &ignored) != PW_OK || !words.count)
        return false;
    const char *program = pw_inquiry_locate(inquiry, reading->folder, words.items[0]);
    const struct pw_declared_run run = {.folder = reading->folder,
                                        .args = {words.items + 1, words.count - 1}};
    PW_EACH(target, reading->plan->targets, program ? reading->plan->target_count : 0) {
        if (!pw_text_equal(target->program, program) && !pw_text_equal(target->alias, program))
            continue;
        PW_EACH(known, target->runs, target->run_count)
            if (pw_text_equal(pw_strings_join(arena, &known->args, " "),
                              pw_strings_join(arena, &run.args, " ")))
                return true;
        *PW_APPEND(arena, target->runs, target->run_count) = run;
        return true;
    }
    return false;
}

static void read_line(struct reading *reading, const char *line)
{
    struct pw_arena *arena = reading->inquiry->arena;
    line = pw_text_replace(arena, line, "&&", ";");
    struct pw_strings commands = pw_strings_split(arena, line, strlen(line), ';');
    PW_EACH(command, commands.items, commands.count) {
        const char *bare =
            pw_text_replace(arena, pw_text_replace(arena, *command, "\"", ""), "'", "");
        struct pw_strings words = pw_strings_split(arena, bare, strlen(bare), ' ');
        const char *first = words.count ? pw_path_name(words.items[0]) : ":";
        if (strcmp(first, "cd") == 0 && words.count == 2)
            reading->folder = pw_inquiry_locate(reading->inquiry, reading->folder, words.items[1]);
        else if (pw_text_matches_any(PW_WORDS("curl", "wget"), first) ||
                 (strcmp(first, "git") == 0 && pw_strings_contain(&words, "clone")))
            reading->downloads = true;
        else if (!pw_text_starts(first, "make") &&
                 !pw_text_matches_any(PW_WORDS(":", "echo", "printf", "mkdir", "rm", "ln", "cp",
                                               "mv", "ar", "ranlib", "touch"),
                                      first) &&
                 !read_compiler(reading, &words) &&
                 !(pw_clues_says_benchmark(reading->goal) && read_run(reading, *command)))
            reading->runs_other = true;
    }
}

static void read_goal(const struct pw_inquiry *inquiry, struct pw_build_plan *plan,
                      const char *goal)
{
    struct pw_arena *arena = inquiry->arena;
    struct reading reading = {inquiry, plan, .goal = goal};
    /* A dry run makes nothing, so what another folder should have made is taken as given. */
    const char *printed =
        dry_run(inquiry, inquiry->folder, "-nkw V=1 '--eval=.DEFAULT:;@:'", goal).output.data;
    printed = pw_text_replace(arena, pw_text_replace(arena, printed, "\\\n", " "), "\t", " ");
    struct pw_strings lines = pw_strings_lines(arena, printed);
    const char *folders[MOST_NESTING] = {inquiry->folder};
    size_t depth = 0;
    PW_EACH(line, lines.items, lines.count) {
        const char *entered = strstr(*line, ": Entering directory '");
        if (entered && depth + 1 < MOST_NESTING) {
            char *path = pw_arena_copy(arena, strchr(entered, '\'') + 1);
            path[strlen(path) - (*path != '\0')] = '\0';
            folders[++depth] = pw_inquiry_locate(inquiry, ".", path);
        } else if (strstr(*line, ": Leaving directory '")) {
            depth -= depth > 0;
        } else {
            reading.folder = folders[depth];
            read_line(&reading, *line);
        }
    }
    bool is_program = false;
    PW_EACH(target, plan->targets, plan->target_count)
        is_program |= pw_text_equal(target->name, goal) && !target->run_count;
    if (reading.runs_other && !is_program && pw_clues_says_benchmark(goal))
        *PW_APPEND(arena, plan->targets, plan->target_count) = (struct pw_build_target){
            plan->whole, "",
            .command = pw_arena_printf(arena, "%s -s %s", make_in(inquiry, inquiry->folder), goal),
            .refusal = reading.downloads ? "it downloads files" : NULL};
}

/* Whether a program of that name could come from a source that may time something. */
static bool is_stem_of_a_timer(const struct pw_clues *clues, const char *goal)
{
    const char *name = pw_path_name(goal);
    PW_EACH(source, clues->timers.keys.items, clues->timers.keys.count)
        if (pw_text_starts(pw_path_name(*source), name) &&
            pw_path_name(*source)[strlen(name)] == '.' && pw_clues_has(&clues->mains, *source))
            return true;
    return false;
}

static void read_targets(const struct pw_inquiry *inquiry, struct pw_build_plan *plan)
{
    struct pw_arena *arena = inquiry->arena;
    struct pw_strings goals = {0};
    struct pw_strings rules =
        pw_strings_lines(arena, dry_run(inquiry, inquiry->folder, "-npq", ".DEFAULT").output.data);
    plan->whole = builder_in(inquiry, inquiry->folder);
    pw_strings_add(arena, &goals, "");
    PW_EACH(rule, rules.items, rules.count) {
        const char *goal = pw_arena_slice(arena, *rule, strspn(*rule, PW_TEXT_PLAIN));
        if (*goal && (*rule)[strlen(goal)] == ':' && !strchr(pw_path_name(goal), '.') &&
            goals.count < MOST_GOALS && !strstr(goal, "clean") && !strstr(goal, "install") &&
            (pw_clues_says_benchmark(goal) || is_stem_of_a_timer(inquiry->clues, goal) ||
             pw_text_matches_any(PW_WORDS("all", "check-am", "check-recursive"), goal)))
            pw_strings_add_once(arena, &goals, goal);
    }
    PW_EACH(goal, goals.items, goals.count)
        read_goal(inquiry, plan, *goal);
}

struct pw_build_plan pw_makefiles_ask(const struct pw_inquiry *inquiry)
{
    struct pw_build_plan plan = {0};
    pw_progress_step(inquiry->progress, "Running %s -n", make_in(inquiry, inquiry->folder));
    read_targets(inquiry, &plan);
    return plan;
}

static const char *spell(struct pw_arena *arena, const char *name, bool is_feature, bool on)
{
    (void)is_feature;
    return pw_arena_printf(arena, "--%s-%s", on ? "enable" : "disable", name);
}

struct pw_build_plan pw_makefiles_configure(const struct pw_inquiry *inquiry)
{
    struct pw_arena *arena = inquiry->arena;
    const char *folder = pw_text_shell_word(arena, inquiry->folder);
    const char *script = pw_inquiry_locate(inquiry, inquiry->folder, "configure");
    const char *source = pw_arena_printf(arena, "%s.ac", script);
    const char *text = pw_file_text(arena, pw_inquiry_path(inquiry, source));
    bool at_root = strcmp(folder, ".") == 0;
    /* With shared libraries, libtool puts a script in the place of each program. */
    const struct pw_configurer autoconf = {
        pw_arena_printf(
            arena, "%s%s%s",
            pw_clues_has(&inquiry->clues->files, script) ? ""
            : at_root                                    ? "autoreconf -fi && "
                      : pw_arena_printf(arena, "autoreconf -fi %s && ", folder),
            at_root ? "./configure" : pw_arena_printf(arena, "env -C %s ./configure", folder),
            text && (strstr(text, "LT_INIT") || strstr(text, "_PROG_LIBTOOL")) ? " --disable-shared"
                                                                               : ""),
        PW_WORDS(source), "AC_ARG_ENABLE\\([[:space:][]*([[:alnum:]_-]+)", spell,
        .read_targets = read_targets};
    struct pw_build_plan plan = pw_options_configure(inquiry, &autoconf);
    plan.whole = builder_in(inquiry, inquiry->folder);
    return plan;
}
