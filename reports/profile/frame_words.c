#include "reports/profile/frame_words.h"

#include <ctype.h>
#include <string.h>

#include "util/buffer.h"
#include "util/text.h"

#define ANONYMOUS "(anonymous namespace)::"
/* Template arguments of up to this many bytes are always kept, such as "float, 4, true". */
#define SHORT_ARGUMENTS 16
/* Names that are still alike with this many levels of brackets are given whole. */
#define MOST_LEVELS 4

const char *pw_frame_place(struct pw_arena *arena, const struct pw_frame *frame)
{
    const char *place = frame->module;
    if (frame->file && !(frame->is_system && place))
        place =
            frame->line ? pw_arena_printf(arena, "%s:%u", frame->file, frame->line) : frame->file;
    return frame->is_inlined ? pw_arena_printf(arena, "%s, inlined", place ? place : "") : place;
}

/* Of a whole word, and with `operator` of its symbol too, whose < or > is no bracket. */
static size_t word_length(const char *at)
{
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || at[length] == '_')
        length++;
    if (length != strlen("operator") || !pw_text_starts(at, "operator"))
        return length;
    for (const char *const *symbol =
             PW_WORDS("<=>", "<<=", ">>=", "->*", "<<", ">>", "<=", ">=", "->", "<", ">", "()");
         *symbol; symbol++)
        if (pw_text_starts(at + length, *symbol))
            return length + strlen(*symbol);
    return length;
}

/*
 * Just past the bracket that closes the one at `at`, or NULL. Within (), a < may be a comparison.
 */
static const char *skip_brackets(const char *at)
{
    int angles = 0;
    int rounds = 0;
    do {
        const size_t word = word_length(at);
        if (!*at)
            return NULL;
        rounds += (*at == '(') - (*at == ')');
        angles += rounds ? 0 : (*at == '<') - (*at == '>');
        at += word ? word : 1;
    } while (angles || rounds);
    return at;
}

/* Keeps what is in the outer `levels` of brackets. */
static const char *shorten(struct pw_arena *arena, const char *name, size_t levels)
{
    if (!strstr(name, "::") && !strstr(name, "[abi:") && !pw_text_ends(name, ">"))
        return name;
    struct pw_buffer text = pw_buffer_new(arena);
    const char *ends[MOST_LEVELS]; /* of the brackets that are open */
    size_t depth = 0;
    for (const char *at = name; *at;) {
        while (depth && at >= ends[depth - 1])
            depth--;
        /* Other languages have such names as <module>, <T as Trait>::call and main.(*T).run. */
        const bool follows_name = at > name && !strchr(":.", at[-1]) &&
                                  (at[-1] != ' ' || (at > name + 1 && at[-2] == '<'));
        if (pw_text_starts(at, ANONYMOUS)) {
            at += strlen(ANONYMOUS);
        } else if (pw_text_starts(at, "[abi:") && strchr(at, ']')) {
            at = strchr(at, ']') + 1;
        } else if (follows_name && (*at == '<' || *at == '(')) {
            const char *end = skip_brackets(at);
            if (!end)
                return name;
            if (depth < levels) {
                ends[depth++] = end;
                end = at + 1;
            } else if (*at == '(' || end - at > SHORT_ARGUMENTS + 2) {
                pw_buffer_add(&text, *at == '<' ? "<>" : "()", 2);
                at = end;
            }
            pw_buffer_add(&text, at, (size_t)(end - at));
            at = end;
        } else {
            const size_t length = word_length(at) ? word_length(at) : 1;
            pw_buffer_add(&text, at, length);
            at += length;
        }
    }
    return text.length ? text.data : name;
}

const char *pw_frame_short_name(struct pw_arena *arena, const char *name)
{
    return shorten(arena, name, 0);
}

/* Gives each name that shares its label one with that many levels. */
static void tell_apart(struct pw_arena *arena, struct pw_frame_labels *all, size_t levels)
{
    struct pw_arena *scratch = pw_arena_new();
    const struct pw_strings *names = &all->names.keys;
    struct pw_index labels = {0};
    size_t *uses = pw_arena_alloc(scratch, names->count, sizeof *uses);
    for (size_t i = 0; i < names->count; i++)
        uses[pw_index_add(scratch, &labels, all->labels[i])]++;
    for (size_t i = 0; i < names->count; i++)
        if (uses[pw_index_find(&labels, all->labels[i])] > 1)
            all->labels[i] =
                levels > MOST_LEVELS ? names->items[i] : shorten(arena, names->items[i], levels);
    pw_arena_free(scratch);
}

struct pw_frame_labels pw_frame_labels(struct pw_arena *arena, struct pw_profile *const *profiles,
                                       size_t count)
{
    struct pw_frame_labels all = {0};
    for (size_t i = 0; i < count; i++)
        PW_EACH(frame, profiles[i]->frames, profiles[i]->frame_count)
            pw_index_add(arena, &all.names, frame->function);
    all.labels = pw_arena_alloc(arena, all.names.keys.count, sizeof *all.labels);
    for (size_t i = 0; i < all.names.keys.count; i++)
        all.labels[i] = shorten(arena, all.names.keys.items[i], 0);
    for (size_t levels = 1; levels <= MOST_LEVELS + 1; levels++)
        tell_apart(arena, &all, levels);
    return all;
}

const char *pw_frame_label(const struct pw_frame_labels *labels, const struct pw_frame *frame)
{
    return labels->labels[pw_index_find(&labels->names, frame->function)];
}
