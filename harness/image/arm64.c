/*
 * Most addresses are made in two steps: ADRP gives a page, and a later ADD, load or store gives the
 * rest. So each page is followed along every path, for as long as its register holds it.
 */
#include "image/arm64.h"

#include <string.h>

#include "util/keys.h"

#define PAGE_BYTES 4096
#define ADR_BITS 0x60FFFFE0U
#define LOW_BITS 0x003FFC00U
/* A call may change any register below this one. */
#define FIRST_KEPT_REGISTER 19

static uint32_t field(uint32_t word, unsigned first, unsigned count)
{
    return word >> first & ((1U << count) - 1);
}

static uint64_t sign_extended(uint32_t value, unsigned count)
{
    return ((uint64_t)value ^ UINT64_C(1) << (count - 1)) - (UINT64_C(1) << (count - 1));
}

static bool is(uint32_t word, uint32_t mask, uint32_t pattern)
{
    return (word & mask) == pattern;
}

static bool is_adrp(uint32_t word)
{
    return is(word, 0x9F000000, 0x90000000);
}

static uint64_t adr_distance(uint32_t word)
{
    return sign_extended(field(word, 5, 19) << 2U | field(word, 29, 2), 21);
}

static uint64_t page_of(uint32_t adrp, uint64_t address)
{
    return address / PAGE_BYTES * PAGE_BYTES + adr_distance(adrp) * PAGE_BYTES;
}

/* The reference of an instruction that has a whole distance in it. Returns the bits of that, or 0.
 */
static uint32_t direct_reference(uint32_t word, struct pw_reference *reference)
{
    unsigned first = 5;
    unsigned count = 19;
    reference->kind = PW_REFERENCE_BRANCH;
    if (is(word, 0x9F000000, 0x10000000)) { /* ADR */
        reference->kind = PW_REFERENCE_ADDRESS;
        reference->target = reference->at + adr_distance(word);
        return ADR_BITS;
    }
    if (is(word, 0x7C000000, 0x14000000)) { /* B, BL */
        first = 0;
        count = 26;
    } else if (is(word, 0x7E000000, 0x36000000)) { /* TBZ, TBNZ */
        count = 14;
    } else if (is(word, 0x3B000000, 0x18000000)) { /* LDR of a literal */
        reference->kind = PW_REFERENCE_ACCESS;
        reference->bytes = 4U << field(word, 30, 2) % (field(word, 26, 1) ? 4 : 2);
    } else if (!is(word, 0xFF000000, 0x54000000) && !is(word, 0x7E000000, 0x34000000)) {
        return 0; /* not B.cond, CBZ or CBNZ either */
    }
    reference->target = reference->at + 4 * sign_extended(field(word, first, count), count);
    return ((1U << count) - 1) << first;
}

/* Completes the reference, whose target is a page, if the instruction adds to its base register. */
static bool adds_low_bits(uint32_t word, struct pw_reference *reference)
{
    if (is(word, 0xFFC00000, 0x91000000)) { /* ADD */
        reference->kind = PW_REFERENCE_ADDRESS;
        reference->target += field(word, 10, 12);
        return true;
    }
    if (!is(word, 0x3B000000, 0x39000000)) /* a load or a store, with an unsigned offset */
        return false;
    reference->bytes = field(word, 26, 1) && field(word, 23, 1) ? 16 : 1U << field(word, 30, 2);
    reference->kind =
        reference->bytes < 8 && field(word, 22, 2) ? PW_REFERENCE_READ : PW_REFERENCE_ACCESS;
    reference->target += (uint64_t)field(word, 10, 12) * reference->bytes;
    return true;
}

static bool is_integer_transfer(uint32_t word)
{
    return is(word, 0x0E000000, 0x08000000);
}

static bool is_pair(uint32_t word)
{
    return is(word, 0x3E000000, 0x28000000);
}

static bool loads(uint32_t word)
{
    if (is_pair(word))
        return field(word, 22, 1);
    return is(word, 0x3E000000, 0x38000000) && field(word, 22, 2) &&
           !is(word, 0xC0C00000, 0xC0800000); /* PRFM */
}

/* In doubt, it does not. */
static bool overwrites(uint32_t word, uint32_t number)
{
    bool computes = is(word, 0x1C000000, 0x10000000) ||
                    (is(word, 0x0E000000, 0x0A000000) && !is(word, 0x1FE00000, 0x1A400000));
    return ((computes || loads(word)) && field(word, 0, 5) == number) ||
           (is_pair(word) && loads(word) && field(word, 10, 5) == number);
}

/* Whether the register is stored, or may be chosen by CSEL. */
static bool gives_away(uint32_t word, uint32_t number)
{
    if (is(word, 0x1FE00000, 0x1A800000))
        return field(word, 5, 5) == number || field(word, 16, 5) == number;
    return is_integer_transfer(word) && !loads(word) &&
           (field(word, 0, 5) == number || (is_pair(word) && field(word, 10, 5) == number));
}

/* One ADRP. A place is an address, a register, and whether the page may be gone from that. */
struct walk {
    struct pw_image_reader *reader;
    const struct pw_piece *code;
    struct pw_arena *arena;
    struct pw_keys places;
    uint64_t page;
    bool is_lost;
    bool is_used;
};

static void reach(struct walk *walk, uint64_t address, uint32_t number, bool unsure)
{
    if (address - walk->code->address < walk->code->size)
        pw_keys_add(walk->arena, &walk->places, address, unsure ? pw_keys_join(1, number) : number);
}

static bool ends_block(uint32_t word)
{
    return is(word, 0xFC000000, 0x14000000) || is(word, 0xFE200000, 0xD6000000); /* B; BR, RET */
}

/* A jump table may lead to any block that nothing falls into. */
static void reach_all_blocks(struct walk *walk, uint32_t number)
{
    for (uint64_t at = walk->code->address; at < walk->code->address + walk->code->size; at += 4)
        if (ends_block((uint32_t)pw_image_number_at(walk->reader, at, 4)))
            reach(walk, at + 4, number, true);
}

static void step(struct walk *walk, uint64_t address, uint32_t number, bool unsure)
{
    uint32_t word = (uint32_t)pw_image_number_at(walk->reader, address, 4);
    struct pw_reference reference = {.at = address, .target = walk->page};
    if (field(word, 5, 5) == number && adds_low_bits(word, &reference)) {
        walk->is_used = true;
        reference.kind = unsure ? PW_REFERENCE_GUESS : reference.kind;
        pw_image_refer(walk->reader, reference, unsure ? 0 : LOW_BITS);
    }
    walk->is_lost |= !unsure && gives_away(word, number);
    if (is(word, 0xFFE0FFE0, 0xAA0003E0) && field(word, 16, 5) == number) /* MOV */
        reach(walk, address + 4, field(word, 0, 5), unsure);
    bool calls = is(word, 0xFC000000, 0x94000000) || is(word, 0xFEE00000, 0xD6200000);
    if (!calls && direct_reference(word, &reference) && reference.kind == PW_REFERENCE_BRANCH)
        reach(walk, reference.target, number, unsure);
    if (is(word, 0xFFFFFC1F, 0xD61F0000)) /* BR */
        reach_all_blocks(walk, number);
    if (!overwrites(word, number) && !ends_block(word))
        reach(walk, address + 4, number, unsure || (calls && number < FIRST_KEPT_REGISTER));
}

/* Where the page cannot be followed to its uses, any of it may be meant. */
static void follow_page(struct pw_image_reader *reader, const struct pw_piece *code,
                        uint64_t address, uint32_t word)
{
    struct walk walk = {reader, code, pw_arena_new(), .page = page_of(word, address)};
    reach(&walk, address + 4, field(word, 0, 5), false);
    for (size_t i = 0; i < walk.places.count; i++) {
        const struct pw_key place = walk.places.items[i];
        step(&walk, place.first, (uint32_t)place.second, place.second >> 32U);
    }
    bool whole = walk.is_lost || !walk.is_used;
    pw_image_refer(reader,
                   (struct pw_reference){address, whole ? walk.page : 0,
                                         .bytes = whole ? PAGE_BYTES : 0,
                                         .kind = PW_REFERENCE_GUESS},
                   ADR_BITS);
    pw_arena_free(walk.arena);
}

static void decode(struct pw_image_reader *reader, struct pw_piece *code)
{
    for (uint64_t at = code->address; at + 4 <= code->address + code->size; at += 4) {
        uint32_t word = (uint32_t)pw_image_number_at(reader, at, 4);
        struct pw_reference reference = {.at = at};
        uint32_t bits = direct_reference(word, &reference);
        if (bits && reference.target - code->address >= code->size)
            pw_image_refer(reader, reference, bits);
        if (is_adrp(word))
            follow_page(reader, code, at, word);
        code->sets_state |= is(word, 0xFFFFFFE0, 0xD51B4400);         /* MSR FPCR */
        code->uses_thread_locals |= is(word, 0xFFFFFFE0, 0xD53BD040); /* MRS TPIDR_EL0 */
    }
}

static uint64_t slot_of_stub(const struct pw_image_reader *reader, uint64_t address)
{
    /* It may start with BTI. */
    address += is_adrp((uint32_t)pw_image_number_at(reader, address, 4)) ? 0 : 4;
    uint32_t word = (uint32_t)pw_image_number_at(reader, address, 4);
    struct pw_reference load = {.target = page_of(word, address)};
    return is_adrp(word) &&
                   adds_low_bits((uint32_t)pw_image_number_at(reader, address + 4, 4), &load)
               ? load.target
               : 0;
}

static size_t filler(const uint8_t *bytes, size_t size)
{
    size_t done = 0;
    for (uint32_t word = 0; done + 4 <= size; done += 4) {
        memcpy(&word, bytes + done, 4);
        if (word && word != 0xD503201F && word != 0xD4D4D4D4) /* NOP, and lld's trap */
            break;
    }
    return done;
}

/* GCC reaches the objects of a file from section anchors, at offsets of -256 to 4095. */
const struct pw_instruction_set *pw_arm64_instructions(void)
{
    static const struct pw_instruction_set set = {decode,
                                                  slot_of_stub,
                                                  filler,
                                                  4,
                                                  R_AARCH64_RELATIVE,
                                                  R_AARCH64_IRELATIVE,
                                                  R_AARCH64_COPY,
                                                  .reach_back = 256,
                                                  .reach_on = 4352,
                                                  .has_anchors = true};
    return &set;
}
