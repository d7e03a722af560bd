#include "import/eventlog/fields.h"

#include <inttypes.h>
#include <string.h>

#include "util/buffer.h"
#include "util/units.h"

/*
 * By the numbers of types. As in printf, each field stands in the words that go with it:
 *
 *   %1 to %8  a number of so many bytes      %s  a text, up to its NUL
 *   %b        8 bytes, which count bytes     %w  texts, to the end of the record
 *   %t        8 bytes, which count ns        %c  a count in 1 byte, and as many numbers of 4
 *   %x        8 bytes, which are an address  %-  before a digit, so many bytes that are skipped
 */
static const char *const layouts[] = {
    [PW_GHC_STARTUP] = "capabilities %2",
    [25] = "set %4, type %2",
    [26] = "set %4",
    [27] = "set %4, capability %2",
    [28] = "set %4, capability %2",
    [29] = "%-4%s",
    [PW_GHC_ARGUMENTS] = "%-4%w",
    [PW_GHC_ENVIRONMENT] = "not shown",
    [32] = "%-4%4",
    [33] = "%-4%4",
    [43] = "%-4%8 s and %4 ns since 1970",
    [PW_GHC_THREAD_LABEL] = "%-4%s",
    [PW_GHC_CREATE_CAPABILITY] = "%2",
    [46] = "%2",
    [47] = "%2",
    [48] = "%2",
    [PW_GHC_HEAP_ALLOCATED] = "%-4%b",
    [52] = "%-4generations %2, limit %b, allocation area %b, megablock %b, block %b",
    [55] = "task %x, capability %2, kernel thread %8",
    [56] = "task %x, from capability %2, to capability %2",
    [57] = "task %x",
    [90] = "%-4megablocks held %4, needed %4, returned %4",
    [91] = "%-4%b",
    [160] = "%-1every %t",
    [161] = "number %4, %s in %s at %s",
    [162] = "era %8",
    [163] = "%-1%b, cost centres %c",
    [164] = "%-1%b of %s",
    [165] = "era %8",
    [166] = "era %8, taken at %t",
    [167] = "capability %4, tick %8, cost centres %c",
    [168] = "every %t",
    [169] = "%x, table %s, closure type %s, type %s, label %s, module %s at %s",
    [PW_GHC_CONCURRENT_MARK_END] = "marked objects %4",
    [206] = "capability %2",
    [PW_GHC_CENSUS] = "block size %2, active segments %4, filled segments %4, live blocks %4",
    [208] = "pruned %4, free %4",
    [210] = "counter %x, arity %2, arguments %s, name %s",
    [211] = "counter %x, entries %8, allocates %8, allocated %8",
};

static const char *layout_of(const struct pw_ghc_record *record)
{
    /* Its first field has since grown by a byte. */
    if (record->type == PW_GHC_CENSUS && record->size == 13)
        return "block size 2^%1, active segments %4, filled segments %4, live blocks %4";
    return record->type < PW_COUNT(layouts) && layouts[record->type] ? layouts[record->type] : "";
}

/* These give the offset after the field, which is past the record's end if it has no such field. */
static size_t add_texts(struct pw_buffer *out, const struct pw_ghc_record *record, size_t at,
                        bool all)
{
    for (const size_t first = at; at < record->size && (all || at == first);) {
        const char *text = (const char *)record->payload + at;
        const size_t length = strnlen(text, record->size - at);
        pw_buffer_printf(out, "%s%.*s", at > first ? " " : "", (int)length, text);
        at += length + (at + length < record->size);
    }
    return at;
}

static size_t add_list(struct pw_buffer *out, const struct pw_ghc_record *record, size_t at)
{
    const uint64_t count = pw_ghc_field(record, at++, 1);
    pw_buffer_printf(out, "[");
    for (uint64_t i = 0; i < count; i++, at += 4)
        pw_buffer_printf(out, "%s%" PRIu64, i ? " " : "", pw_ghc_field(record, at, 4));
    pw_buffer_printf(out, "]");
    return at;
}

static size_t add_field(struct pw_buffer *out, const struct pw_ghc_record *record, size_t at,
                        char form)
{
    if (form == 's' || form == 'w')
        return add_texts(out, record, at, form == 'w');
    if (form == 'c')
        return add_list(out, record, at);
    const size_t size = form <= '8' ? (size_t)(form - '0') : 8;
    const uint64_t number = pw_ghc_field(record, at, size);
    if (form == 'b' || form == 't')
        pw_buffer_printf(out, "%s",
                         pw_units_format((double)number, form == 'b' ? "bytes" : "ns").text);
    else
        pw_buffer_printf(out, form == 'x' ? "0x%" PRIx64 : "%" PRIu64, number);
    return at + size;
}

const char *pw_ghc_fields(struct pw_arena *arena, const struct pw_ghc_record *record)
{
    const char *layout = layout_of(record);
    if (!*layout)
        return "";
    struct pw_buffer out = pw_buffer_new(arena);
    size_t at = 0;
    for (; *layout; layout++) {
        if (*layout != '%')
            pw_buffer_add(&out, layout, 1);
        else if (*++layout == '-')
            at += (size_t)(*++layout - '0');
        else
            at = add_field(&out, record, at, *layout);
    }
    return at <= record->size ? out.data : "";
}
