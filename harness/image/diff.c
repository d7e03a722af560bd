#include "image/diff.h"

#include "util/index.h"

static struct pw_keys set_of(struct pw_arena *arena, const struct pw_image_digest *digest)
{
    struct pw_keys hashes = {0};
    PW_EACH(hash, digest->hashes, digest->count)
        pw_keys_add(arena, &hashes, *hash, 0);
    return hashes;
}

static void find_own_changes(struct pw_arena *scratch, struct pw_image_diff *diff)
{
    const struct pw_image *image = diff->image;
    const struct pw_keys others = set_of(scratch, diff->other);
    diff->affects_all =
        !image->count || !diff->other->count || image->digest.frame != diff->other->frame;
    for (size_t i = 0; diff->other->count && i < image->count; i++) {
        const struct pw_piece *piece = &image->pieces[i];
        if (pw_keys_find(&others, piece->hash, 0) != PW_KEYS_NONE)
            continue;
        diff->changes[i] = PW_PIECE_CHANGED;
        /* Something may reach it in a way that was not understood. */
        diff->affects_all |= piece->kind != PW_PIECE_CODE && !piece->is_referred_to &&
                             !piece->is_blank && !piece->is_delimited && !piece->is_text;
    }
}

static bool is_reached_from_nearby(const struct pw_image *image, const struct pw_piece *piece)
{
    return piece->kind != PW_PIECE_CODE && !piece->is_blank && !piece->is_delimited &&
           (piece->name || image->has_anchors);
}

/* `nearby` counts, up to each piece, those that have changed and may be reached from elsewhere. */
static uint8_t change_through(const struct pw_image_diff *diff, const uint32_t *nearby,
                              const struct pw_index *exported, const struct pw_reference *reference)
{
    if (reference->symbol && pw_index_find(exported, reference->symbol) != PW_INDEX_NONE)
        return PW_PIECE_CHANGED;
    uint8_t change = PW_PIECE_SAME;
    if (pw_reference_is_deep(diff->image, reference)) {
        const struct pw_piece *to = &diff->image->pieces[reference->to];
        change = diff->changes[reference->to];
        /* A load does not run on into the next constant. */
        if (change == PW_PIECE_IN_DOUBT && reference->kind < PW_REFERENCE_ADDRESS && !to->name &&
            to->kind == PW_PIECE_CONSTANT && to->reference_count <= 1 &&
            diff->image->references[to->first_reference].kind == PW_REFERENCE_GUESS)
            change = PW_PIECE_SAME;
    }
    if (change ? reference->kind == PW_REFERENCE_GUESS
               : nearby[reference->near_end] != nearby[reference->near_first])
        return PW_PIECE_IN_DOUBT;
    return change;
}

/* One step back along each reference. Returns whether that found more. */
static bool spread(struct pw_arena *scratch, struct pw_image_diff *diff, uint32_t *nearby,
                   struct pw_index *exported)
{
    const struct pw_image *image = diff->image;
    bool found = false;
    for (size_t i = 0; i < image->count; i++)
        nearby[i + 1] =
            nearby[i] + (diff->changes[i] && is_reached_from_nearby(image, &image->pieces[i]));
    for (size_t i = image->reference_count; i-- > 0;) {
        const struct pw_reference *reference = &image->references[i];
        uint8_t change = change_through(diff, nearby, exported, reference);
        if (change > diff->changes[reference->from]) {
            diff->changes[reference->from] = change;
            found = true;
        }
    }
    PW_EACH(export, image->exports, image->export_count) {
        size_t known = exported->keys.count;
        if (!diff->changes[export->piece] || image->pieces[export->piece].kind == PW_PIECE_CODE)
            continue;
        diff->affects_exports = true;
        found |= pw_index_add(scratch, exported, export->name) == known;
    }
    return found;
}

static void conclude(struct pw_arena *scratch, struct pw_image_diff *diff)
{
    const struct pw_image *image = diff->image;
    const struct pw_keys own = set_of(scratch, &image->digest);
    uint8_t *worst = pw_arena_alloc(scratch, own.count, 1);
    for (size_t i = 0; i < image->count; i++) {
        uint8_t *change = &worst[pw_keys_find(&own, image->pieces[i].hash, 0)];
        *change = diff->changes[i] > *change ? diff->changes[i] : *change;
        diff->affects_all |= diff->changes[i] && image->pieces[i].is_root;
    }
    for (size_t i = 0; i < diff->other->count; i++) {
        uint32_t number = pw_keys_find(&own, diff->other->hashes[i], 0);
        diff->other_changes[i] = number != PW_KEYS_NONE ? worst[number]
                                 : image->count         ? PW_PIECE_CHANGED
                                                        : PW_PIECE_IN_DOUBT;
    }
}

void pw_images_diff(struct pw_arena *arena, struct pw_image_diff *diffs, size_t count)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_index exported = {0};
    size_t most = 0;
    PW_EACH(diff, diffs, count) {
        diff->changes = pw_arena_alloc(arena, diff->image->count, 1);
        diff->other_changes = pw_arena_alloc(arena, diff->other->count, 1);
        most = diff->image->count > most ? diff->image->count : most;
        if (diff->image->digest.fingerprint != diff->other->fingerprint)
            find_own_changes(scratch, diff);
    }
    uint32_t *nearby = pw_arena_alloc(scratch, most + 1, sizeof *nearby);
    for (bool found = true; found;) {
        found = false;
        PW_EACH(diff, diffs, count)
            found |= spread(scratch, diff, nearby, &exported);
    }
    PW_EACH(diff, diffs, count)
        conclude(scratch, diff);
    pw_arena_free(scratch);
}
