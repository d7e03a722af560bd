#include "reports/profile/profile_text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model/functions.h"
#include "model/samples.h"
#include "reports/common/table.h"
#include "reports/profile/frame_words.h"
#include "util/text.h"
#include "util/units.h"

#define WIDEST_NAME 70
#define MOST_LABELS 8

struct page {
    struct pw_buffer *out;
    struct pw_arena *arena;
    size_t most_rows;
    bool colour;
    struct pw_frame_labels labels;
};

/* How amounts are shown: divided by `scale`, in `unit`, where % is a share. */
struct measure {
    double scale;
    const char *unit;
};

enum label {
    TAG,
    REGION,
    THREAD,
    LABELS
};

struct change {
    const struct pw_function *function;
    double amounts[PW_SIDES];
};

static struct measure measure_of(const struct pw_profile *profile)
{
    return (struct measure){profile->iterations > 0 ? profile->iterations : 1,
                            profile->event ? "ns" : "count"};
}

static const char *show(const struct page *page, double amount, struct measure measure)
{
    amount /= measure.scale;
    if (measure.unit[0] == '%')
        return pw_arena_printf(page->arena, "%.1f%%", 100 * amount);
    if (measure.unit[0] == 'c' && amount < 1e6 && amount == floor(amount))
        return pw_arena_printf(page->arena, "%.0f", amount);
    return pw_arena_copy(page->arena, pw_units_format(amount, measure.unit).text);
}

static const char *share(const struct page *page, double amount, double total)
{
    return show(page, amount, (struct measure){total, "%"});
}

static void say(const struct page *page, const char *before, const char *text, enum pw_tone tone)
{
    pw_buffer_printf(page->out, "%s%s\n", before,
                     pw_tone_apply(page->arena, text, tone, page->colour));
}

/* Fills the row's last cells, from `cell` on. */
static void describe(const struct page *page, struct pw_cell *cell, const struct pw_frame *frame)
{
    struct pw_arena *arena = page->arena;
    const char *name = strlen(frame->function) > WIDEST_NAME ? pw_frame_label(&page->labels, frame)
                                                             : frame->function;
    cell[0] = (struct pw_cell){pw_text_shorten(arena, name, WIDEST_NAME), PW_PLAIN};
    cell[1] = (struct pw_cell){pw_frame_place(arena, frame), PW_DIM};
}

static void write_heading(const struct page *page, const struct pw_profile *profile,
                          const char *role)
{
    struct pw_buffer facts = pw_buffer_new(page->arena);
    if (profile->event)
        pw_buffer_printf(&facts, "%s of %s at %.0f Hz, in %s; %s lost",
                         pw_text_count(page->arena, (size_t)profile->samples, "sample"),
                         profile->event, profile->rate_hz,
                         pw_units_format(profile->duration_ns, "ns").text,
                         pw_text_count(page->arena, (size_t)profile->lost, "record"));
    if (profile->iterations > 0)
        pw_buffer_printf(&facts, "; times are for each of %.0f iterations", profile->iterations);
    say(page, role, pw_text_shorten(page->arena, profile->title, 200), PW_BOLD);
    if (facts.length)
        say(page, *role ? "      " : "", facts.data, PW_DIM);
}

static void write_running(const struct page *page, const struct pw_profile *profile)
{
    const struct pw_functions functions = pw_functions_running(page->arena, profile);
    const struct measure measure = measure_of(profile);
    if (functions.total <= 0) {
        if (profile->event)
            say(page, "\n", "On the CPU: no samples. If it did run, try a higher --rate.",
                PW_PLAIN);
        return;
    }
    say(page, "\n",
        pw_arena_printf(page->arena, "On the CPU: %s", show(page, functions.total, measure)),
        PW_BOLD);
    struct pw_table table = {.arena = page->arena, .alignment = "rrrll"};
    pw_table_heading(&table, PW_WORDS("self", "share", "with callees", "function", "where"));
    PW_EACH(function, functions.items, functions.count) {
        if (table.count > page->most_rows || function->self <= 0)
            break;
        struct pw_cell *cells = pw_table_row(&table)->cells;
        cells[0].text = show(page, function->self, measure);
        cells[1].text = share(page, function->self, functions.total);
        cells[2].text = share(page, function->total, functions.total);
        describe(page, cells + 3, function->frame);
    }
    pw_table_write(page->out, &table, page->colour);
}

static void write_waiting(const struct page *page, const struct pw_profile *profile)
{
    const struct pw_functions functions = pw_functions_waiting(page->arena, profile);
    const struct measure measure = measure_of(profile);
    if (functions.total <= 0)
        return;
    struct pw_strings kinds = {0};
    for (enum pw_doing doing = PW_DOING_CPU + 1; doing < PW_DOINGS; doing++)
        if (pw_profile_total(profile, doing) > 0)
            pw_strings_add(page->arena, &kinds,
                           pw_arena_printf(page->arena, "%s %s", pw_doing_phrase(doing),
                                           show(page, pw_profile_total(profile, doing), measure)));
    say(page, "\n",
        pw_arena_printf(page->arena, "Off the CPU: %s", show(page, functions.total, measure)),
        PW_BOLD);
    say(page, "", pw_strings_join(page->arena, &kinds, ", "), PW_DIM);
    struct pw_table table = {.arena = page->arena, .alignment = "rrlll"};
    pw_table_heading(&table, PW_WORDS("time", "share", "kind", "function", "where"));
    PW_EACH(function, functions.items, functions.count) {
        if (table.count > page->most_rows || function->self < 0.001 * functions.total)
            break;
        struct pw_cell *cells = pw_table_row(&table)->cells;
        cells[0].text = show(page, function->self, measure);
        cells[1].text = share(page, function->self, functions.total);
        cells[2].text = pw_doing_phrase(function->doing);
        describe(page, cells + 3, function->frame);
    }
    pw_table_write(page->out, &table, page->colour);
}

static double size_of(const struct change *change)
{
    return fabs(change->amounts[PW_HEAD] - change->amounts[PW_BASE]);
}

static int by_size(const void *first, const void *second)
{
    return (size_of(first) < size_of(second)) - (size_of(first) > size_of(second));
}

static size_t pair_up(struct pw_arena *arena, struct change **out,
                      const struct pw_functions sides[PW_SIDES], const double scales[PW_SIDES])
{
    struct pw_index names = {0};
    *out = pw_arena_alloc(arena, sides[PW_BASE].count + sides[PW_HEAD].count, sizeof **out);
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        PW_EACH(function, sides[side].items, sides[side].count) {
            const char *key =
                pw_arena_printf(arena, "%d %s", (int)function->doing, function->frame->function);
            struct change *change = &(*out)[pw_index_add(arena, &names, key)];
            change->function = function;
            change->amounts[side] = function->self / scales[side];
        }
    qsort(*out, names.keys.count, sizeof **out, by_size);
    return names.keys.count;
}

/* For each iteration where both have those, and as shares where the units differ. */
static void write_changes(const struct page *page, struct pw_profile *const *profiles, bool off_cpu)
{
    const bool in_shares =
        !profiles[PW_BASE]->event != !profiles[PW_HEAD]->event ||
        (profiles[PW_BASE]->iterations > 0) != (profiles[PW_HEAD]->iterations > 0);
    const struct measure measure = {1, in_shares ? "%" : measure_of(profiles[PW_HEAD]).unit};
    struct pw_functions sides[PW_SIDES];
    double scales[PW_SIDES];
    const char *totals[PW_SIDES];
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        sides[side] = off_cpu ? pw_functions_waiting(page->arena, profiles[side])
                              : pw_functions_running(page->arena, profiles[side]);
        scales[side] = in_shares ? sides[side].total : measure_of(profiles[side]).scale;
        totals[side] = show(page, sides[side].total, measure_of(profiles[side]));
    }
    if (sides[PW_BASE].total + sides[PW_HEAD].total <= 0)
        return;
    say(page, "\n",
        pw_arena_printf(page->arena, "%s the CPU: %s, then %s", off_cpu ? "Off" : "On",
                        totals[PW_BASE], totals[PW_HEAD]),
        PW_BOLD);
    struct change *changes = NULL;
    size_t count = pair_up(page->arena, &changes, sides, scales);
    struct pw_table table = {.arena = page->arena, .alignment = "rrrlll"};
    pw_table_heading(
        &table, PW_WORDS("change", "base", "head", off_cpu ? "kind" : "", "function", "where"));
    PW_EACH(change, changes, count) {
        if (table.count > page->most_rows || size_of(change) <= 0)
            break;
        bool grew = change->amounts[PW_HEAD] > change->amounts[PW_BASE];
        struct pw_cell *cells = pw_table_row(&table)->cells;
        cells[0] = (struct pw_cell){pw_arena_printf(page->arena, "%c%s", grew ? '+' : '-',
                                                    show(page, size_of(change), measure)),
                                    grew ? PW_RED : PW_GREEN};
        for (enum pw_side side = 0; side < PW_SIDES; side++)
            cells[1 + side].text = show(page, change->amounts[side], measure);
        cells[3].text = off_cpu ? pw_doing_phrase(change->function->doing) : NULL;
        describe(page, cells + 4, change->function->frame);
    }
    if (table.count > 1)
        pw_table_write(page->out, &table, page->colour);
    else
        say(page, "", "No function differs.", PW_PLAIN);
}

/* The labels with most time on the CPU, as a hint of what can be selected. */
static void write_labels(const struct page *page, const struct pw_profile *profile, enum label kind)
{
    static const char *const flags[LABELS] = {"--tag", "--regions", "--thread"};
    struct pw_index labels = {0};
    double *amounts = NULL;
    size_t count = 0;
    PW_EACH(cost, profile->costs, profile->cost_count) {
        struct pw_context *context = &profile->contexts[cost->context];
        const struct pw_strings names[LABELS] = {
            context->tags,
            context->regions,
            {.items = &context->thread, .count = context->thread != NULL}};
        PW_EACH(name, names[kind].items, names[kind].count) {
            size_t number = pw_index_add(page->arena, &labels, *name);
            if (number >= count)
                *PW_APPEND(page->arena, amounts, count) = 0;
            amounts[number] += cost->doing == PW_DOING_CPU ? cost->amount : 0;
        }
    }
    if (count == 0 || (count == 1 && kind == THREAD))
        return;
    struct pw_table table = {.arena = page->arena, .alignment = "rl"};
    pw_table_heading(&table, PW_WORDS("on the CPU", flags[kind]));
    while (table.count <= count && table.count <= MOST_LABELS) {
        size_t best = 0;
        for (size_t i = 0; i < count; i++)
            best = amounts[i] > amounts[best] ? i : best;
        struct pw_cell *cells = pw_table_row(&table)->cells;
        cells[0].text = show(page, amounts[best], measure_of(profile));
        cells[1].text = pw_text_shorten(page->arena, labels.keys.items[best], 200);
        amounts[best] = -1;
    }
    if (count > MOST_LABELS)
        pw_table_row(&table)->cells[1] = (struct pw_cell){
            pw_arena_printf(page->arena, "and %zu more", count - MOST_LABELS), PW_DIM};
    pw_buffer_printf(page->out, "\n");
    pw_table_write(page->out, &table, page->colour);
}

void pw_profile_write_text(struct pw_buffer *out, struct pw_profile *const *profiles, size_t count,
                           size_t most_rows, bool colour)
{
    const struct page page = {out, out->arena, most_rows, colour,
                              pw_frame_labels(out->arena, profiles, count)};
    struct pw_strings notes = {0};
    if (count == 1) {
        write_heading(&page, profiles[0], "");
        write_running(&page, profiles[0]);
        write_waiting(&page, profiles[0]);
        for (enum label kind = 0; kind < LABELS; kind++)
            write_labels(&page, profiles[0], kind);
    } else {
        write_heading(&page, profiles[PW_BASE], "Base: ");
        write_heading(&page, profiles[PW_HEAD], "Head: ");
        write_changes(&page, profiles, false);
        write_changes(&page, profiles, true);
    }
    for (size_t i = 0; i < count; i++)
        PW_EACH(note, profiles[i]->notes.items, profiles[i]->notes.count)
            pw_strings_add_once(page.arena, &notes, *note);
    PW_EACH(note, notes.items, notes.count)
        say(&page, note == notes.items ? "\n" : "", *note, PW_YELLOW);
}
