#include "profiling/profile/hot_code.h"

#include <string.h>

#include "image/x86.h"
#include "profiling/symbols/symbols.h"
#include "util/buffer.h"

#define MOST_INSTRUCTIONS 40
#define LEAST_SHARE 0.0005

/* Link layouts move a function, so its samples go by their offsets in it. */
struct pw_hot_symbol {
    struct pw_binary *binary; /* the first that had it */
    struct pw_symbol symbol;
    double *amounts; /* for each byte */
};

struct line {
    struct pw_x86_text instruction;
    uint64_t offset;
    double amount;
};

void pw_hot_code_add(struct pw_hot_code *code, const struct pw_recording *recording, uint32_t stack,
                     double weight_ns)
{
    const struct pw_key *key = &recording->stacks.items[stack];
    code->whole_ns += weight_ns;
    while ((uint32_t)key->first == PW_STEP_MARK ||
           ((uint32_t)key->first != PW_STEP_PROCESS &&
            recording->binaries->items[(uint32_t)key->first]->is_system))
        key = &recording->stacks.items[key->first >> 32U];
    if ((uint32_t)key->first == PW_STEP_PROCESS)
        return;
    struct pw_binary *binary = recording->binaries->items[(uint32_t)key->first];
    const struct pw_symbol symbol = pw_symbols_find(binary, key->second);
    if (!symbol.name)
        return;
    size_t number = pw_index_add(code->arena, &code->names, symbol.name);
    if (number == code->count)
        *PW_APPEND(code->arena, code->symbols, code->count) = (struct pw_hot_symbol){
            binary, symbol, pw_arena_alloc(code->arena, symbol.size, sizeof(double))};
    if (code->symbols[number].symbol.size == symbol.size)
        code->symbols[number].amounts[key->second - symbol.address] += weight_ns;
}

static double amount_in(const struct pw_hot_symbol *hot, uint64_t offset, uint64_t size,
                        const char *function)
{
    double amount = 0;
    for (uint64_t at = offset; at < offset + size; at++) {
        const struct pw_frames frames = hot->amounts[at] > 0
                                            ? pw_symbols_at(hot->binary, hot->symbol.address + at)
                                            : (struct pw_frames){0};
        bool is_in = false;
        PW_EACH(frame, frames.items, frames.count)
            is_in |= strcmp(frame->function, function) == 0;
        amount += is_in ? hot->amounts[at] : 0;
    }
    return amount;
}

static size_t disassemble(struct pw_arena *arena, struct line **out,
                          const struct pw_hot_symbol *hot, const char *function)
{
    pw_binary_check(hot->binary);
    const struct pw_symbol *symbol = &hot->symbol;
    const Elf64_Ehdr *header = elf64_getehdr(hot->binary->elf);
    const uint8_t *bytes = header && header->e_machine == EM_X86_64
                               ? pw_binary_bytes(hot->binary, symbol->address, symbol->size)
                               : NULL;
    size_t count = 0;
    for (uint64_t at = 0; bytes && at < symbol->size;) {
        const struct pw_x86_text instruction = pw_x86_describe(bytes + at, symbol->size - at, at);
        if (!instruction.length)
            break;
        *PW_APPEND(arena, *out, count) =
            (struct line){instruction, at, amount_in(hot, at, instruction.length, function)};
        at += instruction.length;
    }
    return count;
}

/* The start of the stretch that has most of the time, which it has in its middle. */
static size_t hottest_stretch(const struct line *lines, size_t count)
{
    size_t first = 0;
    size_t last = 0;
    double most = 0;
    for (size_t start = 0; start + MOST_INSTRUCTIONS <= count; start++) {
        double sum = 0;
        PW_EACH(line, lines + start, MOST_INSTRUCTIONS)
            sum += line->amount;
        first = sum > most ? start : first;
        last = sum > most || (sum == most && last + 1 == start) ? start : last;
        most = sum > most ? sum : most;
    }
    return (first + last) / 2;
}

static void write_line(struct pw_buffer *out, const struct pw_hot_code *code,
                       const struct pw_hot_symbol *hot, const struct line *line)
{
    const double share = line->amount / code->whole_ns;
    const uint64_t target = line->instruction.target;
    if (share >= LEAST_SHARE)
        pw_buffer_printf(out, "%5.1f%%", 100 * share);
    pw_buffer_printf(out, "%*s  %4jx  ", share >= LEAST_SHARE ? 0 : 6, "", (uintmax_t)line->offset);
    if (line->instruction.branches && target >= hot->symbol.size)
        pw_buffer_printf(out, "%.*s %s\n", (int)strcspn(line->instruction.text, " "),
                         line->instruction.text,
                         pw_symbols_at(hot->binary, hot->symbol.address + target).items->function);
    else
        pw_buffer_printf(out, "%s\n", line->instruction.text);
}

struct pw_code_listing pw_hot_code_list(struct pw_arena *arena, const struct pw_hot_code *code,
                                        const char *function)
{
    const struct pw_hot_symbol *hot = NULL;
    double most = 0;
    PW_EACH(each, code->symbols, code->count) {
        double amount = amount_in(each, 0, each->symbol.size, function);
        hot = amount > most ? each : hot;
        most = amount > most ? amount : most;
    }
    struct pw_arena *scratch = pw_arena_new();
    struct line *lines = NULL;
    const size_t count = hot ? disassemble(scratch, &lines, hot, function) : 0;
    const size_t first = hottest_stretch(lines, count);
    struct pw_buffer text = pw_buffer_new(arena);
    struct pw_code_listing listing = {0};
    for (size_t i = 0; i < count; i++) {
        /* A sample is mostly taken just after the instruction that was slow. */
        if (lines[i].instruction.is_vector || (i && lines[i - 1].instruction.is_vector))
            listing.vector_share += lines[i].amount / most;
        if (i >= first && i < first + MOST_INSTRUCTIONS)
            write_line(&text, code, hot, &lines[i]);
    }
    listing.text = count ? text.data : NULL;
    pw_arena_free(scratch);
    return listing;
}
