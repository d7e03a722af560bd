#include "project/init/usage.h"

#include <ctype.h>
#include <string.h>

#include "util/text.h"

#define ROUNDS "iter", "cycles", "loops", "repeat", "repetitions", "rounds", "steps", "runs"
#define FEW_ROUNDS "10"
#define SOME_BYTES "4096"

static bool mentions(const char *text, const char *const *words)
{
    while (*words && !strcasestr(text, *words))
        words++;
    return *words != NULL;
}

const char *pw_usage_line(struct pw_arena *arena, const char *help)
{
    struct pw_strings lines = pw_strings_lines(arena, help);
    PW_EACH(line, lines.items, lines.count) {
        const char *rest = strcasestr(*line, "usage");
        if (!rest)
            continue;
        rest += strlen("usage");
        rest += strspn(rest, ": \t");
        return pw_text_trim(arena, *rest || !line[1] ? rest : line[1]);
    }
    return NULL;
}

/* The option with which a line of help starts; or NULL. */
static const char *flag_of(struct pw_arena *arena, const char *line)
{
    line += strspn(line, " \t");
    size_t length = strspn(line, "-");
    if (!length || length > 2 || !isalpha((unsigned char)line[length]))
        return NULL;
    return pw_arena_slice(arena, line, strspn(line, PW_TEXT_PLAIN));
}

struct pw_strings pw_usage_benchmark_flags(struct pw_arena *arena, const char *help)
{
    struct pw_strings flags = {0};
    struct pw_strings lines = pw_strings_lines(arena, help);
    PW_EACH(line, lines.items, lines.count) {
        const char *flag = flag_of(arena, *line);
        if (flag && strcasestr(*line, "bench"))
            pw_strings_add_once(arena, &flags, flag);
    }
    return flags;
}

struct pw_strings pw_usage_fewer_rounds(struct pw_arena *arena, const char *help)
{
    struct pw_strings args = {0};
    struct pw_strings lines = pw_strings_lines(arena, help);
    PW_EACH(line, lines.items, lines.count) {
        const char *flag = flag_of(arena, *line);
        if (args.count || !flag || !mentions(*line, PW_WORDS(ROUNDS)))
            continue;
        const char *few = mentions(*line, PW_WORDS("repe", "runs")) ? "1" : FEW_ROUNDS;
        /* As in "-r, --repeats=N". */
        const char *other = strstr(*line, ", --");
        if (other == strstr(*line, flag) + strlen(flag) && flag_of(arena, other + 1))
            flag = flag_of(arena, other + 1);
        char next = strstr(*line, flag)[strlen(flag)];
        if (next == '#')
            pw_strings_add(arena, &args, pw_arena_printf(arena, "%s1", flag));
        else if (next == '=')
            pw_strings_add(arena, &args, pw_arena_printf(arena, "%s=%s", flag, few));
        else
            pw_strings_extend(arena, &args, PW_WORDS(flag, few));
    }
    return args;
}

static const char *value_for(const char *operand, const char *file)
{
    if (mentions(operand, PW_WORDS("out", "dest")))
        return NULL;
    if (mentions(operand, PW_WORDS(ROUNDS, "count")))
        return FEW_ROUNDS;
    if (mentions(operand, PW_WORDS("size", "bytes", "length")))
        return SOME_BYTES;
    return mentions(operand, PW_WORDS("file", "input", "corpus", ".")) ? file : NULL;
}

struct pw_strings pw_usage_operands(struct pw_arena *arena, const char *help, const char *file)
{
    struct pw_strings args = {0};
    const char *line = pw_usage_line(arena, help);
    const char *at = line ? line + strcspn(line, " ") : "";
    while (*(at += strspn(at, " .]>"))) {
        bool is_optional = *at == '[';
        const char *operand = pw_arena_slice(arena, at,
                                             strcspn(at, is_optional  ? "]"
                                                         : *at == '<' ? ">"
                                                                      : " "));
        at += strlen(operand);
        const char *value = operand[is_optional] == '-' ? NULL : value_for(operand, file);
        if (!value && !is_optional)
            return (struct pw_strings){0};
        if (value && (value == file ? !pw_strings_contain(&args, file) : !is_optional))
            pw_strings_add(arena, &args, value);
    }
    return args;
}
