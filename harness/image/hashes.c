#include "image/hashes.h"

#include <ctype.h>
#include <string.h>

#include "util/order.h"
#include "util/random.h"
#include "util/text.h"

/* How deep the contents that stand in for a name are followed. */
#define NAMING_ROUNDS 3
#define CACHE_LINE_BYTES 64U
#define PAGE_BYTES 4096U

static uint32_t count_begun(const struct pw_image *image, uint64_t address)
{
    size_t count = 0;
    PW_COUNT_BEFORE(count, image->count, i, image->pieces[i].address <= address);
    return (uint32_t)count;
}

/* A jump table may lead to just past its function, for a case that cannot be. */
static uint32_t piece_at(const struct pw_image_reader *reader, uint64_t address)
{
    const struct pw_piece *piece = pw_image_piece_at(reader, address);
    if (!piece && (piece = pw_image_piece_at(reader, address - 1)) && piece->kind != PW_PIECE_CODE)
        piece = NULL;
    return piece ? (uint32_t)(piece - reader->image->pieces) : PW_NO_PIECE;
}

static void find_neighbours(const struct pw_image *image, const struct pw_instruction_set *set,
                            struct pw_reference *reference)
{
    const struct pw_piece *to = reference->to == PW_NO_PIECE ? NULL : &image->pieces[reference->to];
    bool is_exact = to && (to->kind == PW_PIECE_CODE || to->kind == PW_PIECE_SLOT ||
                           (to->is_delimited && !set->has_anchors));
    bool is_guessed_code = reference->kind == PW_REFERENCE_GUESS &&
                           image->pieces[reference->from].kind == PW_PIECE_CODE;
    if (!reference->target || (is_exact && !is_guessed_code) ||
        (reference->kind != PW_REFERENCE_ADDRESS && !is_guessed_code))
        return;
    uint32_t first = count_begun(image, reference->target - set->reach_back);
    reference->near_first = first ? first - 1 : 0;
    reference->near_end = count_begun(image, reference->target + reference->bytes + set->reach_on);
}

/* Whether calling it may change how unrelated code runs afterwards. */
static bool sets_state(const char *symbol)
{
    if (pw_text_starts(symbol, "_Z") || strstr(symbol, "memset") || strstr(symbol, "setjmp"))
        return false;
    return strstr(symbol, "set") || pw_text_starts(symbol, "srand") ||
           pw_text_equal(symbol, "mallopt") || pw_text_equal(symbol, "putenv") ||
           pw_text_equal(symbol, "chdir") || pw_text_equal(symbol, "nice");
}

/* GCC's start-up code has the addresses of the ends of sections, and so moves with every change. */
static bool is_compilers_own(const struct pw_piece *piece)
{
    for (const char *const *name = PW_WORDS("register_tm_clones", "deregister_tm_clones",
                                            "frame_dummy", "__do_global_dtors_aux");
         piece->name && *name; name++)
        if (pw_text_equal(piece->name, *name))
            return true;
    return false;
}

static void link_reference(struct pw_image_reader *reader, const struct pw_instruction_set *set,
                           struct pw_reference *reference)
{
    struct pw_image *image = reader->image;
    const struct pw_section *section = pw_image_section_at(reader, reference->target);
    if (section && section->role == PW_SECTION_STUBS && reference->kind != PW_REFERENCE_GUESS) {
        uint64_t slot = set->slot_of_stub(reader, reference->target);
        reference->target = slot ? slot : reference->target;
    }
    struct pw_piece *from = &image->pieces[reference->from];
    if (is_compilers_own(from))
        reference->target = 0;
    reference->to = reference->target ? piece_at(reader, reference->target) : PW_NO_PIECE;
    if (reference->to != PW_NO_PIECE && reference->kind != PW_REFERENCE_GUESS)
        image->pieces[reference->to].is_referred_to = true;
    find_neighbours(image, set, reference);
    for (uint32_t i = reference->near_first; set->has_anchors && i < reference->near_end; i++)
        image->pieces[i].is_referred_to = true;
    if (reference->symbol && !reference->target && from->kind == PW_PIECE_SLOT) {
        from->sets_state = sets_state(reference->symbol);
        from->uses_thread_locals = pw_text_equal(reference->symbol, "__tls_get_addr");
    }
}

static int by_place(const void *one, const void *other)
{
    const struct pw_reference *first = one;
    const struct pw_reference *second = other;
    if (first->at != second->at)
        return first->at > second->at ? 1 : -1;
    return (first->target > second->target) - (first->target < second->target);
}

/* A wide load may take in the pieces after its target. */
static void add_overlaps(struct pw_image_reader *reader)
{
    for (size_t i = 0, count = reader->image->reference_count; i < count; i++) {
        struct pw_reference load = reader->image->references[i];
        const uint64_t end = load.kind == PW_REFERENCE_GUESS ? 0 : load.target + load.bytes;
        for (const struct pw_piece *piece = NULL;
             (piece = pw_image_piece_at(reader, load.target)) &&
             piece->address + piece->size < end;) {
            load.target = piece->address + piece->size;
            pw_image_refer(reader, load, 0);
        }
    }
}

static void link_all(struct pw_image_reader *reader, const struct pw_instruction_set *set)
{
    struct pw_image *image = reader->image;
    add_overlaps(reader);
    pw_order_items(image->references, image->reference_count, sizeof *image->references, by_place);
    uint32_t kept = 0;
    PW_EACH(reference, image->references, image->reference_count) {
        struct pw_piece *from = pw_image_piece_at(reader, reference->at);
        if (!from)
            continue;
        reference->from = (uint32_t)(from - image->pieces);
        link_reference(reader, set, reference);
        from->first_reference = from->reference_count++ ? from->first_reference : kept;
        image->references[kept++] = *reference;
    }
    image->reference_count = kept;
}

/* The loader calls resolvers before any breakpoint is in place. */
static void spread_roots(struct pw_image *image)
{
    for (bool spread = true; spread;) {
        spread = false;
        PW_EACH(reference, image->references, image->reference_count) {
            const struct pw_piece *from = &image->pieces[reference->from];
            if (!from->is_root || reference->to == PW_NO_PIECE ||
                image->pieces[reference->to].is_root ||
                (reference->kind != PW_REFERENCE_BRANCH && from->kind != PW_PIECE_SLOT))
                continue;
            spread = image->pieces[reference->to].is_root = true;
        }
    }
}

/*
 * A section of another name may be a list, which code walks from its start. Only ASCII counts, so
 * that no table of bytes passes for text.
 */
static bool is_text(const struct pw_section *section, const struct pw_piece *piece)
{
    if (piece->kind != PW_PIECE_CONSTANT || !piece->name || piece->reference_count ||
        piece->size < 2 || !section->bytes || !pw_text_equal(section->name, ".rodata"))
        return false;
    const uint8_t *bytes = section->bytes + (piece->address - section->address);
    size_t length = 0;
    while (length < piece->size && (isprint(bytes[length]) || isspace(bytes[length])))
        length++;
    return length == piece->size - 1 && !bytes[length];
}

static uint64_t hash_bytes(const struct pw_image_reader *reader, struct pw_piece *piece)
{
    const struct pw_section *section = pw_image_section_at(reader, piece->address);
    const uint64_t start = piece->address - section->address;
    uint64_t hash = pw_hash_number(piece->kind, piece->name ? piece->size : 0);
    /* No declared alignment is kept, but a buffer's place shows it. Other code does not move that.
     */
    if (piece->kind == PW_PIECE_VARIABLE && piece->name && piece->size >= CACHE_LINE_BYTES) {
        const uint64_t bits =
            piece->address | (piece->size < PAGE_BYTES ? CACHE_LINE_BYTES : PAGE_BYTES);
        hash = pw_hash_number(hash, bits & -bits);
    }
    size_t size = section->masked && !is_compilers_own(piece) ? piece->size : 0;
    while (size && !section->masked[start + size - 1])
        size--;
    if (size && piece->is_delimited && !piece->name && !piece->key && !piece->reference_count &&
        piece->kind != PW_PIECE_SLOT)
        size = strnlen((const char *)section->masked + start, section->size - start);
    piece->is_text = is_text(section, piece);
    piece->is_blank = !size && !piece->reference_count;
    return size ? pw_hash_in_checkout(hash, section->masked + start, size, reader->checkout) : hash;
}

static uint64_t hash_target(const struct pw_image *image, const uint64_t *keys,
                            const struct pw_reference *reference)
{
    uint64_t hash = pw_hash_text(reference->detail, reference->symbol);
    if (!reference->target)
        return hash;
    /* What leads to no piece is known by the next, if it may be meant for that. */
    uint32_t to =
        reference->to != PW_NO_PIECE ? reference->to : count_begun(image, reference->target);
    return to == reference->to || to < reference->near_end
               ? pw_hash_number(pw_hash_number(hash, keys[to]),
                                reference->target - image->pieces[to].address)
               : hash;
}

static uint64_t hash_references(const struct pw_image *image, const uint64_t *keys,
                                const struct pw_piece *piece)
{
    uint64_t sum = 0;
    PW_EACH(reference, image->references + piece->first_reference, piece->reference_count)
        if (reference->kind != PW_REFERENCE_GUESS)
            sum +=
                pw_hash_number(hash_target(image, keys, reference), reference->at - piece->address);
    return sum;
}

/* Code that has an anchor knows an object only by where it lies. */
static uint64_t hash_place(const struct pw_image *image, const struct pw_piece *piece)
{
    return image->has_anchors && piece->name && piece->kind != PW_PIECE_CODE &&
                   piece > image->pieces && !piece->is_blank && piece[-1].name &&
                   piece[-1].address + piece[-1].size == piece->address
               ? piece[-1].key
               : 0;
}

void pw_image_hash_pieces(struct pw_image_reader *reader, const struct pw_instruction_set *set)
{
    struct pw_image *image = reader->image;
    link_all(reader, set);
    spread_roots(image);
    uint64_t *bytes = pw_arena_alloc(reader->scratch, image->count, sizeof *bytes);
    uint64_t *keys = pw_arena_alloc(reader->scratch, image->count, sizeof *keys);
    uint64_t *later = pw_arena_alloc(reader->scratch, image->count, sizeof *later);
    for (size_t i = 0; i < image->count; i++) {
        bytes[i] = hash_bytes(reader, &image->pieces[i]);
        keys[i] = later[i] = image->pieces[i].key;
    }
    for (int round = 0; round < NAMING_ROUNDS; round++) {
        for (size_t i = 0; i < image->count; i++)
            if (!image->pieces[i].key)
                later[i] =
                    pw_hash_number(bytes[i], hash_references(image, keys, &image->pieces[i]));
        memcpy(keys, later, image->count * sizeof *keys);
    }
    for (size_t i = 0; i < image->count; i++) {
        struct pw_piece *piece = &image->pieces[i];
        piece->hash =
            pw_hash_number(pw_hash_number(piece->hash + hash_place(image, piece), keys[i]),
                           pw_hash_number(bytes[i], hash_references(image, keys, piece)));
        if (piece->is_root)
            image->digest.frame += piece->hash;
        if (piece->kind == PW_PIECE_VARIABLE && piece->name)
            image->digest.placement +=
                pw_hash_number(piece->key, piece->address % CACHE_LINE_BYTES);
    }
    for (size_t i = 0; i < image->count; i++)
        image->pieces[i].key = keys[i];
}
