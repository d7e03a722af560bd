#include "util/text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <iconv.h>
#include <stdint.h>
#include <string.h>

#include "util/buffer.h"

#define REPLACEMENT "\xEF\xBF\xBD"

bool pw_text_equal(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool pw_text_starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool pw_text_starts_any(const char *text, const char *const *prefixes)
{
    for (; *prefixes; prefixes++)
        if (pw_text_starts(text, *prefixes))
            return true;
    return false;
}

bool pw_text_ends(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    return length >= strlen(suffix) && strcmp(text + length - strlen(suffix), suffix) == 0;
}

bool pw_text_matches(const char *glob, const char *name)
{
    return strcmp(glob, name) == 0 || fnmatch(glob, name, 0) == 0;
}

bool pw_text_matches_any(const char *const *globs, const char *name)
{
    for (; *globs; globs++)
        if (pw_text_matches(*globs, name))
            return true;
    return false;
}

bool pw_text_selected(const struct pw_strings *globs, const char *name)
{
    for (size_t i = 0; i < globs->count; i++)
        if (pw_text_matches(globs->items[i], name))
            return true;
    return globs->count == 0;
}

/* Levenshtein's distance, ignoring case, over the first 63 bytes of each word. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t row[64];
    size_t columns = strnlen(b, PW_COUNT(row) - 1);
    for (size_t j = 0; j <= columns; j++)
        row[j] = j;
    for (size_t i = 0; a[i] && i < PW_COUNT(row) - 1; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= columns; j++) {
            size_t replace =
                diagonal + (tolower((unsigned char)a[i]) != tolower((unsigned char)b[j - 1]));
            size_t gap = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = replace < gap ? replace : gap;
        }
    }
    return row[columns];
}

const char *pw_text_nearest(const char *word, const char *const *candidates)
{
    const char *nearest = "";
    size_t least = SIZE_MAX;
    for (; candidates && *candidates; candidates++) {
        bool abbreviates = strlen(word) >= 3 && pw_text_starts(*candidates, word);
        size_t distance = abbreviates ? 1 : edit_distance(word, *candidates);
        if (distance < least) {
            least = distance;
            nearest = *candidates;
        }
    }
    return nearest;
}

const char *pw_text_shorten(struct pw_arena *arena, const char *text, size_t most)
{
    if (strnlen(text, most + 1) <= most)
        return text;
    size_t length = most - strlen("...");
    while (length && ((unsigned char)text[length] & 0xC0U) == 0x80)
        length--;
    return pw_arena_printf(arena, "%.*s...", (int)length, text);
}

const char *pw_text_replace(struct pw_arena *arena, const char *text, const char *mark,
                            const char *replacement)
{
    struct pw_buffer out = pw_buffer_new(arena);
    for (const char *at = NULL; (at = strstr(text, mark)) != NULL; text = at + strlen(mark)) {
        pw_buffer_add(&out, text, (size_t)(at - text));
        pw_buffer_add(&out, replacement, strlen(replacement));
    }
    pw_buffer_add(&out, text, strlen(text));
    return out.data;
}

const char *pw_text_count(struct pw_arena *arena, size_t count, const char *noun)
{
    return pw_arena_printf(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

const char *pw_text_shell_word(struct pw_arena *arena, const char *text)
{
    if (*text && strspn(text, PW_TEXT_PLAIN) == strlen(text))
        return text;
    return pw_arena_printf(arena, "'%s'", pw_text_replace(arena, text, "'", "'\\''"));
}

const char *pw_text_unnumbered(struct pw_arena *arena, const char *name)
{
    const char *mark = strrchr(name, '#');
    return mark && mark > name && mark[-1] == ' ' && !mark[1 + strspn(mark + 1, "0123456789")]
               ? pw_arena_slice(arena, name, (size_t)(mark - 1 - name))
               : name;
}

char *pw_text_trim(struct pw_arena *arena, const char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1]))
        length--;
    return pw_arena_slice(arena, text, length);
}

const char *pw_text_tail(struct pw_arena *arena, const char *text, size_t count)
{
    size_t end = strlen(text);
    while (end && text[end - 1] == '\n')
        end--;
    size_t start = end;
    while (start && (text[start - 1] != '\n' || --count > 0))
        start--;
    return pw_arena_slice(arena, text + start, end - start);
}

static char *convert(struct pw_arena *arena, const char *bytes, size_t length, const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return NULL;
    size_t room = 3 * length;
    char *text = pw_arena_alloc(arena, room + 1, 1);
    char *in = (char *)bytes;
    char *out = text;
    bool whole = iconv(converter, &in, &length, &out, &room) != (size_t)-1;
    iconv_close(converter);
    return whole && strlen(text) == (size_t)(out - text) ? text : NULL;
}

/* Decodes one character and returns its length, or 0 where the bytes are not UTF-8. */
static size_t next_character(const char *text, uint32_t *character)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)*text;
    *character = lead;
    if (lead < 0x80)
        return 1;
    if (lead < 0xC0 || lead > 0xF4)
        return 0;
    size_t length = 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
    uint32_t value = lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (((unsigned char)text[i] & 0xC0U) != 0x80)
            return 0;
        value = value << 6U | ((unsigned char)text[i] & 0x3FU);
    }
    if (value < least[length] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF))
        return 0;
    *character = value;
    return length;
}

/* Whether it has bytes that are not UTF-8, and no character that shows it to be meant as UTF-8. */
static bool is_single_byte(const char *text)
{
    bool stray = false;
    for (uint32_t character = 0; *text; text++) {
        size_t length = next_character(text, &character);
        if (length > 1)
            return false;
        stray |= length == 0;
    }
    return stray;
}

size_t pw_text_line_of(const char *text, const char *at)
{
    size_t line = 1;
    for (; text < at; text++)
        line += *text == '\n';
    return line;
}

char *pw_text_decode(struct pw_arena *arena, const char *bytes, size_t length)
{
    return pw_text_decode_in_place(arena, pw_arena_slice(arena, bytes, length), length);
}

char *pw_text_decode_in_place(struct pw_arena *arena, char *bytes, size_t length)
{
    if (length >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0))
        return convert(arena, bytes, length, "UTF-16");
    if (memchr(bytes, '\0', length))
        return NULL;
    size_t mark = length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    char *text = bytes + mark;
    /* As Excel and Notepad save it in the West. */
    char *converted =
        is_single_byte(text) ? convert(arena, text, length - mark, "WINDOWS-1252") : NULL;
    return converted ? converted : text;
}

static const char *clean(struct pw_arena *arena, const char *text, bool escape_controls)
{
    struct pw_buffer out = pw_buffer_new(arena);
    while (*text) {
        uint32_t character = 0;
        size_t length = next_character(text, &character);
        bool control = character < 0x20 || (character >= 0x7F && character < 0xA0);
        if (length == 0)
            pw_buffer_add(&out, REPLACEMENT, strlen(REPLACEMENT));
        else if (control && escape_controls)
            pw_buffer_printf(&out, "\\x%02x", (unsigned)character);
        else
            pw_buffer_add(&out, text, length);
        text += length ? length : 1;
    }
    return out.data;
}

const char *pw_text_valid(struct pw_arena *arena, const char *text)
{
    return clean(arena, text, false);
}

const char *pw_text_printable(struct pw_arena *arena, const char *text)
{
    return clean(arena, text, true);
}

const char *pw_text_block(struct pw_arena *arena, const char *text, const char *indent)
{
    struct pw_buffer out = pw_buffer_new(arena);
    while (*text) {
        size_t length = strcspn(text, "\n");
        char *line = pw_arena_slice(arena, text, length);
        for (char *blank = line; (blank = strpbrk(blank, "\t\r")) != NULL;)
            *blank = ' ';
        pw_buffer_printf(&out, "%s%s\n", indent, pw_text_printable(arena, line));
        text += length + (text[length] == '\n');
    }
    return out.data;
}

size_t pw_text_width(const char *text)
{
    /* wcwidth() needs a UTF-8 locale, which CI machines often lack. */
    static const uint32_t wide[][2] = {{0x1100, 0x115F}, {0x2E80, 0xA4CF},   {0xAC00, 0xD7A3},
                                       {0xFF00, 0xFF60}, {0x1F300, 0x1FAFF}, {0x20000, 0x3FFFD}};
    size_t width = 0;
    while (*text) {
        uint32_t character = 0;
        size_t length = next_character(text, &character);
        width += character < 0x300 || character > 0x36F;
        for (size_t i = 0; i < PW_COUNT(wide); i++)
            width += character >= wide[i][0] && character <= wide[i][1];
        text += length ? length : 1;
    }
    return width;
}
