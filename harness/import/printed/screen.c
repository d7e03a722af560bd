#include "import/printed/screen.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "import/common/units.h"
#include "util/buffer.h"
#include "util/index.h"
#include "util/text.h"

#define DIGITS "0123456789"
#define STOPS ",;()[]{}"
#define SEPARATORS " " STOPS ":|=<>#\"'`~@"
#define MOST_COLUMNS 4096
#define KEY_WORDS 2

/* An object in a JSON array, which is as good as a line. */
static bool starts_record(const char *line, const char *at)
{
    if (at[0] != '{' || at[1] != '"')
        return false;
    at -= at - 1 > line && at[-1] == ' ' ? 2 : 1;
    return *at == '[' || *at == ',';
}

/* Draws up to the end of a line, with its returns, backspaces and escapes. Moves `*at` past it. */
static const char *draw_line(struct pw_arena *arena, const char **at)
{
    char cells[MOST_COLUMNS];
    size_t length = 0;
    size_t column = 0;
    const char *next = *at;
    for (; *next && *next != '\n' && !(next > *at && starts_record(*at, next)); next++) {
        if (*next == '\033' && next[1] == '[') {
            size_t code = 2 + strspn(next + 2, DIGITS ";?");
            length = next[code] == 'K' && column < length ? column : length;
            next += next[code] && next[code] != '\n' ? code : code - 1;
        } else if (*next == '\r' || *next == '\b') {
            column = *next == '\r' || column == 0 ? 0 : column - 1;
        } else if (*next == '\t') {
            /* It parts columns, however near the next stop is. */
            column = (column + 9) / 8 * 8;
        } else if (column < MOST_COLUMNS && !iscntrl((unsigned char)*next)) {
            while (length <= column)
                cells[length++] = ' ';
            cells[column++] = *next;
        }
    }
    *at = next + (*next == '\n');
    return pw_arena_slice(arena, cells, length);
}

static double multiplier_of(char letter)
{
    const char *place = letter ? strchr("kKMGT", letter) : NULL;
    return !place                           ? 1
           : letter == 'k' || letter == 'K' ? 1e3
           : letter == 'M'                  ? 1e6
           : letter == 'G'                  ? 1e9
                                            : 1e12;
}

/* "min" and "h" are far more often words. */
static double period_ns(const char *word)
{
    const struct pw_unit unit = pw_unit_convert(word);
    return strcmp(unit.name, "ns") == 0 && unit.factor <= 1e9 ? unit.factor : 0;
}

struct pw_printed_unit pw_screen_unit(struct pw_arena *arena, const char *word)
{
    const char *slash = strchr(word, '/');
    const char *amount = slash ? pw_arena_slice(arena, word, (size_t)(slash - word)) : word;
    const struct pw_unit known = pw_unit_convert(word);
    if (period_ns(amount) > 0 && !(slash && period_ns(slash + 1) > 0))
        return (struct pw_printed_unit){"ns", period_ns(amount), "time", PW_LOWER_TIMING};
    if (known.name != word && pw_text_ends(known.name, "/s"))
        return (struct pw_printed_unit){known.name, known.factor, known.metric, PW_HIGHER_TIMING};
    if (slash && period_ns(slash + 1) > 0) {
        double multiplier = multiplier_of(*amount);
        return (struct pw_printed_unit){pw_arena_printf(arena, "%s/s", amount + (multiplier > 1)),
                                        multiplier * 1e9 / period_ns(slash + 1), "rate",
                                        PW_HIGHER_TIMING};
    }
    if (strcasecmp(amount, "cycles") == 0 || strcasecmp(word, "cpb") == 0 ||
        strcmp(word, "c/B") == 0)
        return (struct pw_printed_unit){"cycles", 1, "printed_cycles", PW_LOWER_TIMING};
    return (struct pw_printed_unit){0};
}

/* Digits that commas may group, a fraction and an exponent. Returns how many bytes that is. */
static size_t read_number(const char *text, struct pw_token *out)
{
    char plain[64];
    size_t length = strspn(text, DIGITS);
    while (length && strspn(text, DIGITS) <= 3 && text[length] == ',' &&
           strspn(text + length + 1, DIGITS) == 3)
        length += 4;
    size_t decimals = text[length] == '.' ? strspn(text + length + 1, DIGITS) : 0;
    length += decimals ? decimals + 1 : 0;
    long exponent = 0;
    if (length && tolower((unsigned char)text[length]) == 'e' && text[length + 1] &&
        strchr("+-", text[length + 1]) && isdigit((unsigned char)text[length + 2])) {
        exponent = strtol(text + length + 1, NULL, 10);
        length += 2 + strspn(text + length + 2, DIGITS);
    }
    size_t kept = 0;
    for (size_t i = 0; i < length && kept + 1 < sizeof plain; i++)
        if (text[i] != ',')
            plain[kept++] = text[i];
    plain[kept] = '\0';
    out->value = strtod(plain, NULL);
    out->step = pow(10, (double)exponent - (double)decimals);
    return length;
}

/* A word, without the full stops and dashes that pad it. `*length` is what it takes in the text. */
static const char *word_at(struct pw_arena *arena, const char *text, size_t *length)
{
    size_t size = strcspn(text, SEPARATORS);
    const char *dots = strstr(text, "..");
    *length = dots && dots > text && dots < text + size ? (size_t)(dots - text) : size;
    size = *length;
    while (size && strchr(".-*", text[size - 1]))
        size--;
    return pw_arena_slice(arena, text, size);
}

/* Takes a unit that follows the number, as in "5 ms", "5 (ms)", "5 M ops/s" or "5 ops per second".
 */
static size_t read_unit(struct pw_arena *arena, const char *text, struct pw_token *token)
{
    const char *words[3];
    size_t ends[3];
    size_t end = 0;
    for (size_t i = 0; i < PW_COUNT(words); i++) {
        size_t length = 0;
        end += strspn(text + end, i ? " " : " ([");
        words[i] = word_at(arena, text + end, &length);
        ends[i] = end += length;
    }
    bool per = strcmp(words[1], "per") == 0 || strcmp(words[1], "/") == 0;
    token->unit =
        pw_screen_unit(arena, per ? pw_arena_printf(arena, "%s/%s", words[0], words[2]) : words[0]);
    if (token->unit.name)
        return ends[per ? 2 : 0];
    double multiplier = strlen(words[0]) == 1 ? multiplier_of(*words[0]) : 1;
    token->unit = multiplier > 1 ? pw_screen_unit(arena, words[1]) : token->unit;
    if (multiplier == 1 || (*text == ' ' && !token->unit.name))
        return 0;
    token->value *= multiplier;
    token->step *= multiplier;
    return ends[token->unit.name != NULL];
}

/* A checksum, an address, a date or a version, which are no part of a name. */
static bool is_stamp(const char *text, size_t length)
{
    size_t start = pw_text_starts(text, "0x") ? 2 : 0;
    if (length >= 8 && start + strspn(text + start, DIGITS "abcdefABCDEF") == length &&
        strcspn(text, DIGITS) < length)
        return true;
    size_t parts = *text == 'v';
    for (const char *at = text + parts; isdigit((unsigned char)*at);
         at += strchr("-./", *at) && *at) {
        at += strspn(at, DIGITS);
        parts++;
    }
    return parts >= 3;
}

/* Such as 1:02.5, in seconds. A time of day reads the same. Returns how many bytes that is. */
static size_t read_sexagesimal(const char *text, struct pw_token *token)
{
    size_t length = 0;
    while (token->step == 1 && text[length] == ':' && strspn(text + length + 1, DIGITS) == 2) {
        double larger = token->value;
        length += 1 + read_number(text + length + 1, token);
        token->value += 60 * larger;
    }
    return length;
}

/*
 * Takes the rest of a duration such as "1m30.5s" or "2 s, 13 us", from just after its first number.
 * Two spaces would part columns. Returns how many bytes that is, or 0.
 */
static size_t read_parts(struct pw_arena *arena, const char *text, struct pw_token *token)
{
    struct pw_token sum = *token;
    double larger_ns = HUGE_VAL;
    double total_ns = 0;
    size_t parts = 0;
    size_t end = 0;
    for (size_t at = 0;; parts++) {
        at += text[at] == ' ';
        const char *word =
            pw_arena_slice(arena, text + at, strcspn(text + at, SEPARATORS DIGITS "."));
        const struct pw_unit unit = pw_unit_convert(strcmp(word, "m") == 0 ? "min" : word);
        if (strcmp(unit.name, "ns") != 0 || unit.factor >= larger_ns ||
            sum.value * unit.factor >= larger_ns)
            break;
        total_ns += sum.value * unit.factor;
        larger_ns = unit.factor;
        end = at += strlen(word);
        const double step = sum.step;
        if (parts)
            *token = (struct pw_token){.start = token->start,
                                       .value = total_ns / unit.factor,
                                       .step = step,
                                       .unit = {"ns", unit.factor, "time", PW_LOWER_TIMING}};
        at += text[at] == ',';
        at += text[at] == ' ';
        if (step != 1 || !isdigit((unsigned char)text[at])) {
            parts++;
            break;
        }
        at += read_number(text + at, &sum);
    }
    return parts > 1 ? end : 0;
}

/* Digits inside a word, as in sha256 or 3des, are part of it. A ratio such as x3.2 is a number. */
static struct pw_token read_token(struct pw_arena *arena, const char *line, size_t start)
{
    struct pw_token token = {.start = start};
    const char *text = line + start;
    size_t sign = strchr("+-x", *text) ? 1 : 0;
    size_t length = sign + read_number(text + sign, &token);
    length += length > sign ? read_sexagesimal(text + length, &token) : 0;
    size_t unit = length > sign ? read_parts(arena, text + length, &token) : 0;
    unit = length > sign && !unit ? read_unit(arena, text + length, &token) : unit;
    token.is_negative = *text == '-';
    size_t suffix = 0;
    const char *rest = word_at(arena, text + length, &suffix);
    token.is_number = length > sign && (unit || !*rest || !rest[strspn(rest, "x%")] ||
                                        pw_unit_convert(rest).name != rest);
    length += unit ? unit : suffix;
    size_t whole = strcspn(text, SEPARATORS);
    if (!token.is_number && is_stamp(text, whole)) {
        token = (struct pw_token){.start = start, .is_number = true, .step = 1};
        length = whole;
    }
    token.text =
        token.is_number ? pw_arena_slice(arena, text, length) : word_at(arena, text, &length);
    token.end = start + length;
    return token;
}

static bool has_letter_or_digit(const char *text)
{
    for (; *text; text++)
        if (isalnum((unsigned char)*text) || (unsigned char)*text >= 0x80)
            return true;
    return false;
}

static void split(struct pw_arena *arena, struct pw_screen_line *line)
{
    size_t cell = 0;
    bool stop = false;
    for (size_t at = 0; line->text[at];) {
        size_t gap = line->text[at] == '.' && !isdigit((unsigned char)line->text[at + 1])
                         ? strspn(line->text + at, ".")
                         : strspn(line->text + at, SEPARATORS);
        const char *between = pw_arena_slice(arena, line->text + at, gap);
        cell += line->count && (strstr(between, "  ") || strpbrk(between, ",|"));
        stop |= strpbrk(between, STOPS) != NULL;
        at += gap;
        if (gap)
            continue;
        struct pw_token token = read_token(arena, line->text, at);
        at = token.end;
        if (!has_letter_or_digit(token.text) &&
            (!strstr(token.text, "+") || strstr(token.text, "--")))
            continue;
        token.cell = cell;
        token.follows_stop = stop;
        stop = false;
        *PW_APPEND(arena, line->tokens, line->count) = token;
    }
}

/* Digits may be an address, a size or the name of a temporary file. */
static const char *key_of(struct pw_arena *arena, const struct pw_screen_line *line)
{
    struct pw_buffer key = pw_buffer_new(arena);
    size_t words = 0;
    PW_EACH(token, line->tokens, line->count) {
        if (token->is_number || words++ >= KEY_WORDS)
            continue;
        pw_buffer_printf(&key, "%.*s ", (int)strcspn(token->text, DIGITS "/"), token->text);
    }
    return key.data;
}

static void add_lines(struct pw_arena *arena, struct pw_screen *screen, const char *text,
                      const char *stream)
{
    size_t number = 0;
    for (const char *at = text; *at;) {
        struct pw_screen_line line = {.text = draw_line(arena, &at), .number = number};
        number += at[-1] == '\n';
        split(arena, &line);
        if (line.count == 0)
            continue;
        line.key = pw_arena_printf(arena, "%s%s", stream, key_of(arena, &line));
        *PW_APPEND(arena, screen->lines, screen->count) = line;
    }
}

struct pw_screen pw_screen_read(struct pw_arena *arena, const char *output, const char *errors)
{
    struct pw_screen screen = {0};
    struct pw_index keys = {0};
    size_t *totals = NULL;
    size_t count = 0;
    add_lines(arena, &screen, output, "1>");
    screen.output_count = screen.count;
    add_lines(arena, &screen, errors, "2>");
    PW_EACH(line, screen.lines, screen.count) {
        size_t number = pw_index_add(arena, &keys, line->key);
        if (number == count)
            *PW_APPEND(arena, totals, count) = 0;
        line->occurrence = totals[number]++;
    }
    PW_EACH(line, screen.lines, totals ? screen.count : 0)
        line->total = totals[pw_index_find(&keys, line->key)];
    return screen;
}
