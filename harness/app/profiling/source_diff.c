#include "app/profiling/source_diff.h"

#include <string.h>

#include "os/files.h"
#include "os/process.h"
#include "project/git/git.h"
#include "util/text.h"

#define CONTEXT_LINES 2
#define MOST_HUNK_LINES 60
#define MOST_LINE_BYTES 200
#define MOST_FILES 100

struct pw_buffer pw_checkouts_ask_git(const struct pw_checkouts *checkouts, enum pw_side side,
                                      const char *const *words)
{
    struct pw_capture capture;
    struct pw_error ignored;
    const struct pw_spawn_request spawn = {
        .argv = words, .folder = checkouts->folders[side], .env = pw_git_variables()};
    pw_process_run(checkouts->arena, &capture, spawn, false, 20e9, &ignored);
    return capture.output;
}

/* `text` is a diff's one hunk, or else a file that both sides have. */
static struct pw_source_lines lines_of(struct pw_arena *arena, const char *text, bool is_diff)
{
    struct pw_source_line *lines = NULL;
    size_t count = 0;
    unsigned numbers[PW_SIDES] = {0};
    for (const char *at = text; *at; at += *at == '\n') {
        const char mark = (char)(is_diff && *at != '\n' ? *at++ : ' ');
        const char *line = pw_arena_slice(arena, at, strcspn(at, "\r\n"));
        at += strcspn(at, "\n");
        if (mark != '\\')
            *PW_APPEND(arena, lines, count) = (struct pw_source_line){
                line, {mark == '+' ? 0 : ++numbers[PW_BASE], mark == '-' ? 0 : ++numbers[PW_HEAD]}};
    }
    return (struct pw_source_lines){lines, count};
}

struct pw_source_lines pw_source_diff(struct pw_checkouts *checkouts, const char *file)
{
    struct pw_arena *arena = checkouts->arena;
    const size_t number = pw_index_add(arena, &checkouts->files, file);
    if (number < checkouts->count)
        return checkouts->diffs[number];
    const char *paths[PW_SIDES];
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        paths[side] = pw_path_join(arena, checkouts->folders[side], file);
        paths[side] = pw_path_exists(paths[side]) ? paths[side] : "/dev/null";
    }
    const struct pw_buffer diff = pw_checkouts_ask_git(
        checkouts, PW_HEAD,
        PW_WORDS("git", "diff", "--no-index", "--no-ext-diff", "--no-textconv", "--no-color",
                 "--unified=1000000", "--", paths[PW_BASE], paths[PW_HEAD]));
    const char *hunk = strstr(diff.data, "\n@@ -");
    hunk = hunk ? strchr(hunk + 1, '\n') : NULL;
    struct pw_buffer source = pw_buffer_new(arena);
    struct pw_error ignored;
    const bool is_same =
        !hunk && pw_file_read(&source, paths[PW_HEAD], 1U << 26U, &ignored) == PW_OK;
    return *PW_APPEND(arena, checkouts->diffs, checkouts->count) = lines_of(arena,
                                                                            hunk      ? hunk + 1
                                                                            : is_same ? source.data
                                                                                      : "",
                                                                            !is_same);
}

struct pw_strings pw_source_diff_files(struct pw_checkouts *checkouts)
{
    if (checkouts->has_listed || !checkouts->base_commit)
        return checkouts->changed;
    const struct pw_buffer names = pw_checkouts_ask_git(
        checkouts, PW_HEAD,
        PW_WORDS("git", "diff", "--name-only", "-z", checkouts->base_commit, "--", "*.[chC]",
                 "*.cc", "*.hh", "*.[chi]pp", "*.[ch]xx", "*.inl"));
    checkouts->changed = pw_strings_split(checkouts->arena, names.data, names.length, '\0');
    checkouts->changed.count = checkouts->changed.count > MOST_FILES ? 0 : checkouts->changed.count;
    checkouts->has_listed = true;
    return checkouts->changed;
}

static bool is_near_a_change(struct pw_source_lines lines, size_t number)
{
    for (size_t i = number > CONTEXT_LINES ? number - CONTEXT_LINES : 0;
         i <= number + CONTEXT_LINES && i < lines.count; i++)
        if (pw_source_line_differs(&lines.items[i]))
            return true;
    return false;
}

static void write_heading(struct pw_buffer *out, struct pw_source_lines lines, size_t first)
{
    unsigned starts[PW_SIDES] = {0};
    unsigned counts[PW_SIDES] = {0};
    for (size_t i = first; i < lines.count && is_near_a_change(lines, i); i++) {
        for (enum pw_side side = 0; side < PW_SIDES; side++) {
            starts[side] = starts[side] ? starts[side] : lines.items[i].numbers[side];
            counts[side] += lines.items[i].numbers[side] > 0;
        }
    }
    pw_buffer_printf(out, "@@ -%u,%u +%u,%u @@\n", starts[PW_BASE], counts[PW_BASE],
                     starts[PW_HEAD], counts[PW_HEAD]);
}

const char *pw_source_diff_hunks(struct pw_arena *arena, struct pw_source_lines lines)
{
    struct pw_buffer out = pw_buffer_new(arena);
    size_t shown = 0;
    for (size_t i = 0; i < lines.count; i++) {
        const struct pw_source_line *line = &lines.items[i];
        if (!is_near_a_change(lines, i) || shown++ >= MOST_HUNK_LINES)
            continue;
        if (!i || !is_near_a_change(lines, i - 1))
            write_heading(&out, lines, i);
        pw_buffer_printf(&out, "%c%s\n",
                         !line->numbers[PW_BASE]   ? '+'
                         : !line->numbers[PW_HEAD] ? '-'
                                                   : ' ',
                         pw_text_shorten(arena, pw_text_valid(arena, line->text), MOST_LINE_BYTES));
    }
    if (shown > MOST_HUNK_LINES)
        pw_buffer_printf(&out, "... and %zu more lines\n", shown - MOST_HUNK_LINES);
    return shown ? out.data : NULL;
}
