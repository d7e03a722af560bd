#include "import/printed/names.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "import/common/input.h"
#include "import/printed/headings.h"
#include "util/index.h"
#include "util/text.h"

#define MOST_NUMBERS 6
#define MOST_NAME_BYTES 120

/* What a word says that its figure is. The first that a benchmark has stands for it. */
enum role {
    MEAN,
    PLAIN,
    MEDIAN,
    EXTREME,
    SPREAD,
};

/* A line that has timings. */
struct entry {
    struct pw_timing *timings;
    size_t count;
    const struct pw_screen_line *title; /* an earlier line that it may belong under; or NULL */
    const char *name;
};

/* The optional parts, in the order in which they are tried. Each own number is one. */
enum {
    TITLE_WORDS = 1,
    FIRST_NUMBER = 2,
    TITLE_NUMBERS = FIRST_NUMBER << MOST_NUMBERS,
};

static bool is_among(const char *word, const char *const *words)
{
    for (; *words; words++)
        if (strcasecmp(word, *words) == 0)
            return true;
    return false;
}

static enum role role_of(const char *word)
{
    if (is_among(word, PW_WORDS("avg", "mean", "average", "ave")))
        return MEAN;
    if (is_among(word, PW_WORDS("median", "med", "p50")))
        return MEDIAN;
    const char *rest = word + (*word == 'p');
    const size_t digits = strspn(rest, "0123456789.");
    if (is_among(word, PW_WORDS("min", "max", "minimum", "maximum", "best", "worst", "percentile",
                                "fastest", "slowest")) ||
        (digits && *rest == '9' && strcmp(rest + digits, rest > word ? "" : "th") == 0))
        return EXTREME;
    return is_among(word,
                    PW_WORDS("stddev", "stdev", "std", "sd", "dev", "deviation", "+", "+/", "±"))
               ? SPREAD
               : PLAIN;
}

/* Whether it belongs in a name, as against saying what kind of figure follows. */
static bool is_naming(struct pw_arena *arena, const struct pw_token *token)
{
    return !token->is_number && !token->varies && role_of(token->text) == PLAIN &&
           !(token->text[1] && !pw_text_starts(token->text, "second") &&
             pw_screen_unit(arena, token->text).name);
}

static const struct pw_token *first_timing(const struct entry *entry)
{
    return entry->timings->token;
}

/* The words just before a timing, back to a stop or a number. */
static struct pw_screen_line label_of(const struct pw_timing *timing)
{
    struct pw_token *end = timing->line->tokens + (timing->token - timing->line->tokens);
    struct pw_token *start = end;
    while (start > timing->line->tokens && !start[-1].is_number &&
           (start == end || !start->follows_stop))
        start--;
    return (struct pw_screen_line){.tokens = start, .count = (size_t)(end - start)};
}

static bool is_timing(const struct entry *entry, const struct pw_token *token)
{
    PW_EACH(timing, entry->timings, entry->count)
        if (timing->token == token)
            return true;
    return false;
}

/* With no word before its first timing, those after it serve. */
static const char *name_with(struct pw_arena *arena, const struct entry *entry, unsigned parts)
{
    const struct pw_screen_line *line = entry->timings->line;
    struct pw_strings words = {0};
    PW_EACH(token, entry->title ? entry->title->tokens : NULL, entry->title->count)
        if (token->is_number ? parts & TITLE_NUMBERS && !token->varies
                             : parts & TITLE_WORDS && is_naming(arena, token))
            pw_strings_add(arena, &words, token->text);
    bool named = false;
    PW_EACH(token, line->tokens, (size_t)(first_timing(entry) - line->tokens))
        named |= is_naming(arena, token);
    unsigned number = FIRST_NUMBER;
    PW_EACH(token, line->tokens, line->count) {
        if (token->varies || is_timing(entry, token) || (named && token > first_timing(entry)))
            continue;
        if (token->is_number ? parts & number & (TITLE_NUMBERS - 1)
                             : is_naming(arena, token) && (token < first_timing(entry)) == named)
            pw_strings_add(arena, &words, token->text);
        number <<= token->is_number && number < TITLE_NUMBERS;
    }
    return pw_strings_join(arena, &words, " ");
}

/* Lines such as "min: 5" and "mean: 7" are of one benchmark, and so need no telling apart. */
static const char *statistic_of(const struct entry *entry)
{
    const struct pw_screen_line label = label_of(entry->timings);
    PW_EACH(token, label.tokens, label.count)
        if (role_of(token->text) != PLAIN)
            return token->text;
    return "";
}

static size_t count_distinct(struct entry *const *alike, size_t count, unsigned parts)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_index names = {0};
    PW_EACH(each, alike, count)
        pw_index_add(scratch, &names,
                     pw_arena_printf(scratch, "%s\n%s", name_with(scratch, *each, parts),
                                     statistic_of(*each)));
    size_t distinct = names.keys.count;
    pw_arena_free(scratch);
    return distinct;
}

/* Adds each part that tells more of them apart. */
static void tell_apart(struct pw_arena *arena, struct entry *const *alike, size_t count)
{
    unsigned parts = *(*alike)->name ? 0 : TITLE_WORDS;
    size_t distinct = count_distinct(alike, count, parts);
    for (unsigned part = TITLE_WORDS; distinct < count && part <= TITLE_NUMBERS; part <<= 1U) {
        size_t more = count_distinct(alike, count, parts | part);
        parts |= more > distinct ? part : 0;
        distinct = more > distinct ? more : distinct;
    }
    PW_EACH(each, alike, count)
        (*each)->name = name_with(arena, *each, parts);
}

static void name_lines(struct pw_arena *arena, struct entry *entries, size_t count)
{
    struct pw_index names = {0};
    struct alike {
        struct entry **items;
        size_t count;
    } *groups = pw_arena_alloc(arena, count, sizeof *groups);
    PW_EACH(entry, entries, count) {
        entry->name = name_with(arena, entry, 0);
        struct alike *group = &groups[pw_index_add(arena, &names, entry->name)];
        *PW_APPEND(arena, group->items, group->count) = entry;
    }
    PW_EACH(group, groups, names.keys.count)
        tell_apart(arena, group->items, group->count);
}

/* Each line's title is the nearest earlier one that is indented less; or else that has no timing.
 */
static struct entry *list_entries(struct pw_arena *arena, const struct pw_timings *timings,
                                  size_t *count)
{
    const struct pw_screen *screen = &timings->screen;
    struct entry *entries = NULL;
    const struct pw_screen_line **outer = pw_arena_alloc(arena, screen->count, sizeof(void *));
    size_t depth = 0;
    const struct pw_screen_line *latest = NULL;
    struct pw_timing *timing = timings->items;
    PW_EACH(line, screen->lines, screen->count) {
        struct entry entry = {.timings = timing};
        for (; timing < timings->items + timings->count && timing->line == line; timing++)
            entry.count++;
        size_t within = depth;
        while (within && outer[within - 1]->tokens->start >= line->tokens->start)
            within--;
        entry.title = within ? outer[within - 1] : latest;
        if (entry.count) {
            *PW_APPEND(arena, entries, *count) = entry;
        } else if (line->tokens[line->count - 1].cell < 2) {
            depth = within;
            latest = outer[depth++] = line;
        }
    }
    return entries;
}

/* What sets one timing of a line apart from its others. */
struct qualifier {
    struct pw_strings words;
    enum role role;
    const char *statistic;
};

static struct qualifier qualifier_in(struct pw_arena *arena, struct pw_screen_line part)
{
    struct qualifier found = {.role = PLAIN};
    PW_EACH(token, part.tokens, part.count) {
        if (token->is_number ? !token->varies : is_naming(arena, token))
            pw_strings_add(arena, &found.words, token->text);
        if (role_of(token->text) != PLAIN) {
            found.role = role_of(token->text);
            found.statistic = token->text;
        }
    }
    return found;
}

static struct pw_screen_line joined(struct pw_arena *arena, struct pw_screen_line first,
                                    struct pw_screen_line second)
{
    struct pw_screen_line all = {0};
    PW_EACH(token, first.tokens, first.count)
        *PW_APPEND(arena, all.tokens, all.count) = *token;
    PW_EACH(token, second.tokens, second.count)
        *PW_APPEND(arena, all.tokens, all.count) = *token;
    return all;
}

/* In "a.txt encode 5 ms, decode 3 ms", the second label takes the place of the first. */
static const char *relabel(struct pw_arena *arena, const char *name, const struct pw_strings *label)
{
    struct pw_strings words = pw_strings_split(arena, name, strlen(name), ' ');
    words.count -= label->count < words.count ? label->count : words.count;
    struct pw_strings all = {0};
    PW_EACH(word, words.items, words.count)
        pw_strings_add(arena, &all, *word);
    pw_strings_extend(arena, &all, label->items);
    return pw_strings_join(arena, &all, " ");
}

/* Such as "time_ms" or "Rate". */
static bool says_only_kind(const struct pw_strings *words)
{
    const char *word = words->items[0];
    return words->count == 1 &&
           (strncasecmp(word, "time", 4) == 0 || strncasecmp(word, "rate", 4) == 0) &&
           !isalpha((unsigned char)word[4]);
}

/* A time and a rate are, if the amount that they multiply to is on their line. */
static bool is_same_work(const struct pw_timing *one, const struct pw_timing *other)
{
    const double amount = one->token->value * other->token->value;
    const double rounding =
        one->token->step / one->token->value + other->token->step / other->token->value;
    PW_EACH(token, one->line->tokens,
            one->unit.kind != other->unit.kind && rounding < 0.05 ? one->line->count : 0)
        if (token->is_number && token != one->token && token != other->token &&
            fabs(remainder(log10(amount / token->value), 3)) < log10(1 + rounding))
            return true;
    return false;
}

static struct qualifier qualify(struct pw_arena *arena, const struct pw_timings *timings,
                                const struct entry *entry, struct pw_timing *timing)
{
    const struct qualifier label = qualifier_in(arena, label_of(timing));
    const struct pw_screen_line cell = pw_timings_heading(timings, timing);
    const struct pw_screen_line group = pw_timings_group_heading(timings, timing);
    const struct qualifier heading = qualifier_in(arena, joined(arena, group, cell));
    /* A figure that has its own unit needs no heading, so only a table's is taken for one. */
    const bool in_table =
        cell.count && cell.tokens->cell == timing->token->cell && strchr(timing->line->text, '|');
    timing->benchmark = entry->name;
    if (timing > entry->timings && is_same_work(timing - 1, timing))
        timing->benchmark = timing[-1].benchmark;
    else if (timing > entry->timings && label.words.count)
        timing->benchmark = relabel(arena, entry->name, &label.words);
    else if (entry->count > 1 && heading.words.count && !says_only_kind(&heading.words) &&
             (!timing->token->unit.name || in_table || group.count))
        timing->benchmark =
            pw_text_trim(arena, pw_arena_printf(arena, "%s %s", entry->name,
                                                pw_strings_join(arena, &heading.words, " ")));
    timing->benchmark =
        *timing->benchmark ? pw_text_shorten(arena, timing->benchmark, MOST_NAME_BYTES) : "timing";
    return label.role != PLAIN ? label : heading;
}

static struct pw_metric metric_of(const struct pw_timing *timing)
{
    const struct pw_printed_unit *unit = &timing->unit;
    bool is_rate = unit->kind == PW_HIGHER_TIMING;
    return (struct pw_metric){unit->name ? unit->metric
                              : is_rate  ? "rate"
                                         : "time",
                              unit->name ? unit->name : "", is_rate, .source = PW_PRINTED_SOURCE};
}

/* A figure whose benchmark has its like already is of another benchmark, which gets a number. */
static void number_repeats(struct pw_arena *arena, struct pw_timings *timings,
                           const struct qualifier *qualifiers)
{
    struct pw_repeats repeats = {0};
    for (size_t i = 0; i < timings->count; i++) {
        struct pw_timing *timing = &timings->items[i];
        const char *figure =
            pw_arena_printf(arena, "%s\n%s\n%s", timing->benchmark, timing->metric.name,
                            qualifiers[i].statistic ? qualifiers[i].statistic : "");
        timing->benchmark =
            pw_arena_printf(arena, "%s%s", timing->benchmark,
                            pw_repeats_number(arena, &repeats, figure) + strlen(figure));
    }
}

/* Beside a time that is by another clock, a rate may be all that tells of the work done in it. */
static bool is_second_choice(const struct pw_timing *timing)
{
    return timing->metric.higher_is_better == timing->by_clock;
}

/* With no mean beside them, words such as "min" and "max" may be what sets benchmarks apart. */
static void part_extremes(struct pw_arena *arena, struct pw_timings *timings,
                          struct qualifier *qualifiers)
{
    struct pw_index centred = {0};
    for (size_t i = 0; i < timings->count; i++)
        if (qualifiers[i].role < EXTREME)
            pw_index_add(arena, &centred, timings->items[i].benchmark);
    for (size_t i = 0; i < timings->count; i++) {
        struct pw_timing *timing = &timings->items[i];
        if (qualifiers[i].role == EXTREME &&
            pw_index_find(&centred, timing->benchmark) == PW_INDEX_NONE)
            timing->benchmark =
                pw_arena_printf(arena, "%s %s", qualifiers[i].statistic, timing->benchmark);
    }
}

/* A benchmark goes by its mean, and by a time before a rate. Its other statistics do not gate. */
static void choose_gates(struct pw_arena *arena, struct pw_timings *timings,
                         const struct qualifier *qualifiers)
{
    struct pw_index names = {0};
    size_t *best = pw_arena_alloc(arena, timings->count, sizeof *best);
    for (size_t i = 0; i < timings->count; i++) {
        size_t known = names.keys.count;
        size_t *chosen = &best[pw_index_add(arena, &names, timings->items[i].benchmark)];
        if (names.keys.count > known || qualifiers[i].role < qualifiers[*chosen].role ||
            (qualifiers[i].role == qualifiers[*chosen].role &&
             is_second_choice(&timings->items[i]) < is_second_choice(&timings->items[*chosen])))
            *chosen = i;
    }
    for (size_t i = 0; i < timings->count; i++) {
        struct pw_timing *timing = &timings->items[i];
        size_t chosen = best[pw_index_find(&names, timing->benchmark)];
        timing->gates = i == chosen;
        if (!pw_text_equal(qualifiers[i].statistic, qualifiers[chosen].statistic))
            timing->metric.name =
                pw_arena_printf(arena, "%s_%s", timing->metric.name,
                                qualifiers[i].statistic ? qualifiers[i].statistic : "other");
    }
}

void pw_timings_name(struct pw_arena *arena, struct pw_timings *timings)
{
    size_t count = 0;
    struct entry *entries = list_entries(arena, timings, &count);
    struct qualifier *qualifiers = pw_arena_alloc(arena, timings->count, sizeof *qualifiers);
    name_lines(arena, entries, count);
    PW_EACH(entry, entries, count) {
        PW_EACH(timing, entry->timings, entry->count) {
            qualifiers[timing - timings->items] = qualify(arena, timings, entry, timing);
            timing->metric = metric_of(timing);
        }
    }
    number_repeats(arena, timings, qualifiers);
    part_extremes(arena, timings, qualifiers);
    choose_gates(arena, timings, qualifiers);
}
