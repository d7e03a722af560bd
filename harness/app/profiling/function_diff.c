#include "app/profiling/function_diff.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "profiling/profile/charges.h"
#include "util/text.h"

#define IDENTIFIER "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
#define LEAST_SHARE 0.005
#define MOST_LINES 40
#define MOST_HUNK_BYTES 3000
#define MOST_LINE_BYTES 160

/* With no debug information: the one line that looks like the function's definition, if any. */
static void find_definition(const struct pw_function_finder *finder, struct pw_culprit *culprit)
{
    struct pw_arena *arena = finder->checkouts->arena;
    const char *name = pw_arena_slice(arena, culprit->function, strcspn(culprit->function, "<."));
    name = strrchr(name, ':') ? strrchr(name, ':') + 1 : name;
    if (!*name || name[strspn(name, IDENTIFIER)])
        return;
    const char *pattern =
        pw_text_starts(name, "pw_body_")
            ? pw_arena_printf(arena, "^PW_BENCH\\( *%s *,", name + strlen("pw_body_"))
            : pw_arena_printf(arena, "^([A-Za-z_][^=;]*[ *&:])?%s *\\([^;]*(\\{.*)?$", name);
    struct pw_buffer found =
        pw_checkouts_ask_git(finder->checkouts, finder->side,
                             PW_WORDS("git", "grep", "-nIzE", "--no-color", "--no-column", "-e",
                                      pattern, "--", "*.[chC]", "*.cc", "*.[ch]pp", "*.[ch]xx"));
    /* FILE, LINE and the text, with NULs between. */
    struct pw_strings fields = pw_strings_split(arena, found.data, found.length, '\0');
    if (fields.count != 3)
        return;
    culprit->file = fields.items[0];
    culprit->line = (unsigned)strtoul(fields.items[1], NULL, 10);
}

struct nesting {
    int braces;
    int parentheses;
    bool in_comment;
};

/* Past a comment or a literal that starts here, or else past one character. */
static const char *skip_token(struct nesting *nesting, const char *at)
{
    if (nesting->in_comment || pw_text_starts(at, "/*")) {
        const char *end = strstr(at + (nesting->in_comment ? 0 : 2), "*/");
        nesting->in_comment = !end;
        return end ? end + 2 : at + strlen(at);
    }
    if (pw_text_starts(at, "//"))
        return at + strlen(at);
    if (*at != '"' && *at != '\'')
        return at + 1;
    const char *end = at + 1;
    while (*end && *end != *at)
        end += *end == '\\' && end[1] ? 2 : 1;
    return *end == *at ? end + 1 : at + 1;
}

static bool closes_body(struct nesting *nesting, const char *line)
{
    for (const char *at = line; *at; at = skip_token(nesting, at)) {
        if (nesting->in_comment)
            continue;
        nesting->parentheses += (*at == '(') - (*at == ')');
        nesting->braces += (*at == '{') - (*at == '}');
        if (*at == '}' && nesting->braces <= 0 && nesting->parentheses <= 0)
            return true;
    }
    return false;
}

/* Fortran has no braces. */
static bool ends_procedure(const char *line)
{
    line += strspn(line, " \t");
    return strncasecmp(line, "end", 3) == 0 &&
           (!line[3] || strcasestr(line, "subroutine") || strcasestr(line, "function") ||
            strcasestr(line, "program"));
}

/* Debug information does not say where a function ends. It has at least the lines to `last`. */
static struct pw_source_lines body_of(struct pw_source_lines file, enum pw_side side,
                                      unsigned first, unsigned last)
{
    size_t start = 0;
    while (start < file.count && file.items[start].numbers[side] < first)
        start++;
    struct nesting nesting = {0};
    size_t end = start;
    bool is_closed = false;
    for (size_t i = start; i < file.count; i++) {
        const struct pw_source_line *line = &file.items[i];
        if (!line->numbers[side])
            continue;
        if (line->numbers[side] > last && is_closed)
            break;
        is_closed = is_closed || closes_body(&nesting, line->text) ||
                    (!nesting.braces && !nesting.in_comment && ends_procedure(line->text));
        end = is_closed || line->numbers[side] <= last ? i + 1 : end;
    }
    /* A first line that differs comes after what it replaced. */
    while (start < end && start && pw_source_line_differs(&file.items[start]) &&
           !file.items[start - 1].numbers[side])
        start--;
    return (struct pw_source_lines){file.items + start, end - start};
}

static bool has_word(const char *text, const char *word)
{
    for (const char *at = text; (at = strstr(at, word)); at++)
        if ((at == text || !strchr(IDENTIFIER, at[-1])) && !strspn(at + strlen(word), IDENTIFIER))
            return true;
    return false;
}

/* What a line in the first column defines, as a macro, a function or a variable; or NULL. */
static const char *name_defined(struct pw_arena *arena, const char *line)
{
    const char *macro = *line == '#' ? line + 1 + strspn(line + 1, " \t") : NULL;
    if (macro && pw_text_starts(macro, "define")) {
        macro += strlen("define") + strspn(macro + strlen("define"), " \t");
        return pw_arena_slice(arena, macro, strspn(macro, IDENTIFIER));
    }
    const char *end = isalpha((unsigned char)*line) || *line == '_' ? strpbrk(line, "([=") : NULL;
    while (end && end > line && end[-1] == ' ')
        end--;
    const char *start = end;
    while (start && start > line && strchr(IDENTIFIER, start[-1]))
        start--;
    return start < end ? pw_arena_slice(arena, start, (size_t)(end - start)) : NULL;
}

/* In a body that differs, only those of its lines that do count. */
static bool mentions(struct pw_source_lines body, bool body_differs, const char *name)
{
    PW_EACH(line, body.items, name && *name ? body.count : 0)
        if ((!body_differs || pw_source_line_differs(line)) && has_word(line->text, name))
            return true;
    return false;
}

/* Adds the hunks of the changed definitions in a file that the body names, other than its own. */
static void add_those_used(struct pw_buffer *out, const char *path, struct pw_source_lines file,
                           struct pw_source_lines body, bool body_differs)
{
    const char *name = NULL;
    bool differs = false;
    bool is_own = false;
    bool has_heading = false;
    for (size_t i = 0, start = 0; i <= file.count && out->length < MOST_HUNK_BYTES; i++) {
        const char *next = i < file.count ? name_defined(out->arena, file.items[i].text) : "";
        if (next && !pw_text_equal(next, name)) {
            if (differs && !is_own && mentions(body, body_differs, name)) {
                if (!has_heading)
                    pw_buffer_printf(out, "--- a/%s\n+++ b/%s\n", path, path);
                has_heading = true;
                pw_buffer_printf(
                    out, "%s",
                    pw_source_diff_hunks(out->arena,
                                         (struct pw_source_lines){file.items + start, i - start}));
            }
            name = next;
            start = i;
            differs = is_own = false;
        }
        differs |= i < file.count && pw_source_line_differs(&file.items[i]);
        is_own |= i < file.count && &file.items[i] == &body.items[body.count - 1];
    }
}

static struct pw_source_lines find_body(const struct pw_function_finder *finder,
                                        const struct pw_culprit *culprit, unsigned first_line)
{
    if (!finder->checkouts->folders[PW_BASE] || !culprit->file || culprit->file[0] == '/')
        return (struct pw_source_lines){0};
    return body_of(pw_source_diff(finder->checkouts, culprit->file), finder->side,
                   first_line && first_line < culprit->line ? first_line : culprit->line,
                   culprit->line);
}

enum pw_source_change pw_function_diff_inspect(void *context, struct pw_culprit *culprit,
                                               unsigned first_line)
{
    const struct pw_function_finder *finder = context;
    if (finder->checkouts->folders[PW_BASE] && !culprit->file)
        find_definition(finder, culprit);
    const struct pw_source_lines body = find_body(finder, culprit, first_line);
    struct pw_checkouts *checkouts = finder->checkouts;
    const char *own = pw_source_diff_hunks(checkouts->arena, body);
    const struct pw_strings files =
        body.count ? pw_source_diff_files(checkouts) : (struct pw_strings){0};
    struct pw_buffer hunks = pw_buffer_new(checkouts->arena);
    pw_buffer_printf(&hunks, "%s", own ? own : "");
    PW_EACH(path, files.items, files.count)
        add_those_used(&hunks, *path, pw_source_diff(checkouts, *path), body, own != NULL);
    culprit->hunk = hunks.length ? hunks.data : NULL;
    return own ? PW_SOURCE_CHANGED : hunks.length ? PW_SOURCE_USES_CHANGED : PW_SOURCE_SAME;
}

/* With what each line calls. Returns the function's first line, or 0. */
static unsigned add_shares(double *shares, size_t count, const struct pw_profile *profile,
                           const struct pw_culprit *culprit)
{
    unsigned first_line = 0;
    double whole = 0;
    PW_EACH(cost, profile->costs, profile->cost_count)
        whole += pw_charge_of(profile, cost) == PW_CHARGE_RUNNING ? cost->amount : 0;
    PW_EACH(cost, profile->costs, profile->cost_count) {
        uint32_t call = pw_charge_of(profile, cost) == PW_CHARGE_RUNNING ? cost->call : 0;
        while (call && strcmp(pw_profile_frame_of(profile, call)->function, culprit->function) != 0)
            call = profile->calls[call].caller;
        const struct pw_frame *frame = call ? pw_profile_frame_of(profile, call) : NULL;
        if (!frame || !pw_text_equal(frame->file, culprit->file) || frame->line >= count)
            continue;
        shares[frame->line] += cost->amount / whole;
        first_line = frame->first_line;
    }
    return first_line;
}

static const char *percentage(struct pw_arena *arena, double share)
{
    return share >= LEAST_SHARE ? pw_arena_printf(arena, "%.1f%%", 100 * share) : "";
}

const char *pw_function_diff_annotate(struct pw_checkouts *checkouts,
                                      const struct pw_culprit *culprit,
                                      struct pw_profile *const sums[PW_SIDES])
{
    struct pw_arena *arena = checkouts->arena;
    const struct pw_function_finder finder = {checkouts, PW_HEAD};
    if (!find_body(&finder, culprit, 0).count)
        return NULL;
    const size_t count = pw_source_diff(checkouts, culprit->file).count + 1;
    double *shares[PW_SIDES];
    unsigned first_line = 0;
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        shares[side] = pw_arena_alloc(arena, count, sizeof(double));
        first_line = add_shares(shares[side], count, sums[side], culprit);
        shares[side][0] = 0;
    }
    const struct pw_source_lines body = find_body(&finder, culprit, first_line);
    struct pw_buffer out = pw_buffer_new(arena);
    size_t shown = 0;
    pw_buffer_printf(&out, "%6s %6s %5s\n", "base", "head", "line");
    PW_EACH(line, body.items, first_line ? body.count : 0) {
        const char *before = percentage(arena, shares[PW_BASE][line->numbers[PW_BASE]]);
        const char *after = percentage(arena, shares[PW_HEAD][line->numbers[PW_HEAD]]);
        const unsigned number = line->numbers[PW_HEAD];
        if (!*before && !*after && (shown >= MOST_LINES || !pw_source_line_differs(line)))
            continue;
        shown++;
        pw_buffer_printf(&out, "%6s %6s %5.0u %c%s\n", before, after, number,
                         !number                   ? '-'
                         : !line->numbers[PW_BASE] ? '+'
                                                   : ' ',
                         pw_text_shorten(arena, pw_text_valid(arena, line->text), MOST_LINE_BYTES));
    }
    return shown ? out.data : NULL;
}
