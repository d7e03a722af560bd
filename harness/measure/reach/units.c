#include "measure/reach/units.h"

#include "util/text.h"

/* A fit of a family's complexity is named with its last member. More means a report that lags. */
#define MOST_UNITS_IN_AN_EPOCH 2

/* Beside the variables, which are numbered after these. */
enum shared_state {
    PROCESS,
    THREAD_LOCALS,
    CLOSURES,
    FIRST_VARIABLE
};

struct touch {
    uint32_t state;
    bool may_write;
};

struct epoch {
    struct pw_index units;
    struct touch *touches;
    size_t count;
};

struct pw_unit_uses {
    struct pw_arena *scratch;
    struct pw_manifest *manifest;
    const struct pw_coverage *coverage;
    const struct pw_epoch_rules *rules;
    bool writes_files;
    struct epoch *epochs; /* NULL where they cannot be told */
    struct pw_index exports;
    uint32_t *exported; /* the piece of each */
};

/* A search from one epoch's functions through data. */
struct search {
    const struct pw_unit_uses *uses;
    struct epoch *epoch;
    uint8_t *seen; /* for each piece: 1 if it was only read, and 2 if more */
    uint32_t *pending;
    size_t count;
};

static const struct pw_covered_image *image_of(const struct pw_coverage *coverage, uint32_t piece)
{
    const struct pw_covered_image *covered = coverage->images + coverage->image_count - 1;
    while (covered->first > piece)
        covered--;
    return covered;
}

/* Such as _ZZN9benchmark..., a static variable of one of its functions; or else the compiler's. */
static bool is_frameworks(const struct pw_epoch_rules *rules, const char *symbol)
{
    if (!symbol || !pw_text_starts(symbol, "_Z"))
        return pw_text_equal(symbol, "__dso_handle") ||
               (symbol && pw_text_starts(symbol, "DW.ref."));
    return pw_text_starts(symbol + strspn(symbol, "_ZGVNK"), rules->scope);
}

/* Not one that is made for a user's lambda, which is mangled as local to a function. */
static bool is_only_frameworks(const struct pw_epoch_rules *rules, const char *symbol)
{
    return symbol && is_frameworks(rules, symbol) && !strpbrk(symbol + strlen("_Z"), "Z$");
}

static void touch(struct search *search, uint32_t state, bool may_write)
{
    *PW_APPEND(search->uses->scratch, search->epoch->touches, search->epoch->count) =
        (struct touch){state, may_write};
}

static void visit(struct search *search, uint32_t number, bool may_write)
{
    const struct pw_covered_image *covered = image_of(search->uses->coverage, number);
    const struct pw_piece *piece = &covered->image->pieces[number - covered->first];
    if (search->seen[number] > may_write || is_frameworks(search->uses->rules, piece->name))
        return;
    search->seen[number] = 1 + may_write;
    if (piece->kind == PW_PIECE_VARIABLE)
        touch(search, FIRST_VARIABLE + number, may_write);
    if (may_write || piece->kind == PW_PIECE_SLOT)
        search->pending[search->count++] = number;
}

static void expand(struct search *search, uint32_t number)
{
    const struct pw_unit_uses *uses = search->uses;
    const struct pw_covered_image *covered = image_of(uses->coverage, number);
    const struct pw_image *image = covered->image;
    const struct pw_piece *piece = &image->pieces[number - covered->first];
    if (piece->sets_state)
        touch(search, PROCESS, true);
    if (piece->uses_thread_locals)
        touch(search, THREAD_LOCALS, true);
    PW_EACH(reference, image->references + piece->first_reference, piece->reference_count) {
        /* It does the same before each unit. */
        if (reference->to != PW_NO_PIECE && image->pieces[reference->to].sets_state &&
            is_only_frameworks(uses->rules, piece->name))
            continue;
        size_t export =
            reference->symbol ? pw_index_find(&uses->exports, reference->symbol) : PW_INDEX_NONE;
        if (export != PW_INDEX_NONE)
            visit(search, uses->exported[export], search->seen[number] > 1);
        if (pw_reference_is_deep(image, reference))
            visit(search, covered->first + reference->to, reference->kind != PW_REFERENCE_READ);
        for (uint32_t i = reference->near_first; image->has_anchors && i < reference->near_end; i++)
            if (image->pieces[i].kind == PW_PIECE_VARIABLE &&
                image->pieces[reference->to == PW_NO_PIECE ? i : reference->to].kind ==
                    PW_PIECE_VARIABLE)
                visit(search, covered->first + i, true);
    }
}

static void find_touches(const struct pw_unit_uses *uses, size_t number)
{
    const struct pw_coverage *coverage = uses->coverage;
    struct pw_arena *scratch = pw_arena_new();
    struct search search = {
        uses, &uses->epochs[number], pw_arena_alloc(scratch, coverage->piece_count, 1),
        .pending = pw_arena_alloc(scratch, 2 * (size_t)coverage->piece_count, sizeof(uint32_t))};
    touch(&search, PROCESS, uses->writes_files);
    PW_EACH(entered, coverage->epochs[number].entered, coverage->epochs[number].count) {
        const struct pw_covered_image *covered = image_of(coverage, *entered);
        const char *name = covered->image->pieces[*entered - covered->first].name;
        if (uses->rules->closure && strstr(name, uses->rules->closure))
            touch(&search, CLOSURES, true);
        /* The framework may have the benchmark inlined into it. */
        if (search.seen[*entered] < 2) {
            search.seen[*entered] = 2;
            search.pending[search.count++] = *entered;
        }
    }
    while (search.count)
        expand(&search, search.pending[--search.count]);
    pw_arena_free(scratch);
}

static void index_exports(struct pw_unit_uses *uses)
{
    size_t count = 0;
    PW_EACH(covered, uses->coverage->images, uses->coverage->image_count) {
        PW_EACH(export, covered->image->exports, covered->image->export_count) {
            enum pw_piece_kind kind = covered->image->pieces[export->piece].kind;
            if (kind != PW_PIECE_CODE && kind != PW_PIECE_SLOT &&
                pw_index_add(uses->scratch, &uses->exports, export->name) == count)
                *PW_APPEND(uses->scratch, uses->exported, count) = covered->first + export->piece;
        }
    }
}

/* An epoch that names nothing belongs to the next that does. False if they cannot be told. */
static bool name_epochs(struct pw_unit_uses *uses)
{
    const struct pw_coverage *coverage = uses->coverage;
    const size_t lag = uses->rules->reports_afterwards;
    struct pw_index units = {0};
    for (size_t i = coverage->epoch_count; i-- > 0;) {
        const struct pw_strings *names = &coverage->epochs[i].names;
        if (names->count && i <= lag)
            return false;
        units = names->count ? (struct pw_index){0} : units;
        PW_EACH(name, names->items, names->count)
            pw_index_add(uses->scratch, &units, uses->rules->unit(uses->scratch, *name));
        if (units.keys.count > MOST_UNITS_IN_AN_EPOCH)
            return false;
        if (i > lag)
            uses->epochs[i - lag].units = units;
    }
    return true;
}

struct pw_unit_uses *pw_unit_uses_find(struct pw_arena *scratch, struct pw_manifest *manifest,
                                       const struct pw_footprint *footprint,
                                       const struct pw_epoch_rules *rules)
{
    struct pw_unit_uses *uses = pw_arena_alloc(scratch, 1, sizeof *uses);
    const struct pw_coverage *coverage = &footprint->coverage[manifest->side];
    *uses = (struct pw_unit_uses){scratch, manifest, coverage, rules,
                                  .writes_files = footprint->written.keys.count > 0};
    if (!rules || !coverage->image_count)
        return uses;
    uses->epochs = pw_arena_alloc(scratch, coverage->epoch_count, sizeof *uses->epochs);
    uses->epochs = name_epochs(uses) ? uses->epochs : NULL;
    index_exports(uses);
    for (size_t i = 1; uses->epochs && i < coverage->epoch_count; i++)
        find_touches(uses, i);
    return uses;
}

static void add_epoch(struct pw_use *use, const struct pw_epoch *epoch)
{
    PW_EACH(piece, epoch->entered, epoch->count)
        use->entered[*piece / 8] |= (uint8_t)(1U << *piece % 8);
}

/* Returns whether any epoch is the unit's. */
static bool add_unit(struct pw_use *use, const struct pw_unit_uses *uses, const char *benchmark)
{
    const struct pw_coverage *coverage = uses->coverage;
    struct pw_arena *scratch = pw_arena_new();
    const char *unit = uses->rules->unit(scratch, benchmark);
    bool *touched =
        pw_arena_alloc(scratch, FIRST_VARIABLE + coverage->piece_count, sizeof *touched);
    bool found = false;
    for (size_t i = coverage->epoch_count; --i > 0;) {
        const struct epoch *epoch = &uses->epochs[i];
        bool counts = pw_index_find(&epoch->units, unit) != PW_INDEX_NONE;
        found |= counts;
        PW_EACH(each, epoch->touches, found ? epoch->count : 0)
            counts |= each->may_write && touched[each->state];
        if (!counts)
            continue;
        add_epoch(use, &coverage->epochs[i]);
        PW_EACH(each, epoch->touches, epoch->count)
            touched[each->state] = true;
    }
    add_epoch(use, &coverage->epochs[0]);
    pw_arena_free(scratch);
    return found;
}

struct pw_use pw_unit_use(struct pw_arena *arena, const struct pw_unit_uses *uses,
                          const char *benchmark)
{
    struct pw_use use = {uses->manifest,
                         pw_arena_alloc(arena, uses->coverage->piece_count / 8 + 1, 1)};
    if (!benchmark || !uses->epochs || !add_unit(&use, uses, benchmark))
        PW_EACH(epoch, uses->coverage->epochs, uses->coverage->epoch_count)
            add_epoch(&use, epoch);
    return use;
}

struct pw_use pw_unit_listing_use(struct pw_arena *arena, const struct pw_unit_uses *uses,
                                  bool *is_apart)
{
    struct pw_use use = {uses->manifest,
                         pw_arena_alloc(arena, uses->coverage->piece_count / 8 + 1, 1)};
    *is_apart = uses->epochs && uses->rules->lists_at_start;
    for (size_t i = 0; i < uses->coverage->epoch_count; i++)
        if (!*is_apart || !uses->epochs[i].units.keys.count)
            add_epoch(&use, &uses->coverage->epochs[i]);
    return use;
}

static uint64_t name_of_state(const struct pw_unit_uses *uses, uint32_t state)
{
    if (state < FIRST_VARIABLE)
        return pw_hash_number(PW_HASH_START, state);
    const struct pw_covered_image *covered = image_of(uses->coverage, state - FIRST_VARIABLE);
    return pw_hash_text(covered->image->pieces[state - FIRST_VARIABLE - covered->first].key,
                        uses->manifest->images[covered - uses->coverage->images].path);
}

struct pw_touches pw_unit_touches(struct pw_arena *arena, const struct pw_unit_uses *uses,
                                  const char *benchmark)
{
    struct pw_touches touches = {0};
    const char *unit = uses->epochs ? uses->rules->unit(arena, benchmark) : NULL;
    PW_EACH(epoch, uses->epochs, uses->coverage->epoch_count) {
        if (pw_index_find(&epoch->units, unit) == PW_INDEX_NONE)
            continue;
        PW_EACH(each, epoch->touches, epoch->count)
            *PW_APPEND(arena, touches.items, touches.count) =
                name_of_state(uses, each->state) << 1U | (each->may_write ? PW_MAY_WRITE : 0);
    }
    return touches;
}
