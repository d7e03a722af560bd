#include "reports/profile/flame.h"

#include "embedded/calltree.js.h"
#include "embedded/flame.css.h"
#include "embedded/flame.js.h"
#include "embedded/flame_controls.js.h"
#include "embedded/profile.js.h"
#include "model/functions.h"
#include "reports/common/page.h"
#include "reports/profile/frame_words.h"
#include "reports/profile/profile_json.h"
#include "util/text.h"

/* What the page would otherwise have to work out in its own way. */
static void add_words(cJSON *object, const struct pw_profile *profile,
                      const struct pw_frame_labels *all)
{
    struct pw_arena *scratch = pw_arena_new();
    cJSON *labels = pw_json_array(object, "labels");
    cJSON *places = pw_json_array(object, "places");
    PW_EACH(frame, profile->frames, profile->frame_count) {
        const char *label = pw_frame_label(all, frame);
        pw_json_text(labels, NULL, pw_text_equal(label, frame->function) ? NULL : label);
        pw_json_text(places, NULL, pw_frame_place(scratch, frame));
    }
    struct pw_buffer waiters = pw_buffer_new(scratch);
    for (uint32_t call = 0; call < profile->call_count; call++)
        pw_buffer_printf(&waiters, "%c%u", call ? ',' : '[', pw_functions_waiter(profile, call));
    pw_buffer_printf(&waiters, "]");
    cJSON_AddRawToObject(object, "waiters", waiters.data);
    pw_arena_free(scratch);
}

static void fill(cJSON *object, struct pw_profile *const *profiles, size_t count)
{
    pw_json_text(object, "style", (const char *)flame_css);
    cJSON *kinds = pw_json_array(object, "kinds");
    for (enum pw_doing doing = 0; doing < PW_DOINGS; doing++)
        pw_json_text(kinds, NULL, pw_doing_phrase(doing));
    struct pw_arena *scratch = pw_arena_new();
    const struct pw_frame_labels labels = pw_frame_labels(scratch, profiles, count);
    cJSON *array = pw_json_array(object, "profiles");
    for (size_t i = 0; i < count; i++) {
        cJSON *item = pw_json_object(array, NULL);
        pw_profile_fill_json(item, profiles[i]);
        add_words(item, profiles[i], &labels);
    }
    pw_arena_free(scratch);
}

const char *pw_flame_script(struct pw_arena *arena)
{
    return pw_arena_printf(arena, "%s\n%s\n%s\n", calltree_js, flame_controls_js, flame_js);
}

void pw_flame_write(struct pw_buffer *out, struct pw_profile *const *profiles, size_t count)
{
    cJSON *root = cJSON_CreateObject();
    fill(root, profiles, count);
    pw_page_write(out, pw_arena_printf(out->arena, "%s%s", pw_flame_script(out->arena), profile_js),
                  root);
}

void pw_flame_embed(cJSON *parent, const char *key, const char *base, const char *head)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_profile *profiles[4];
    size_t count = 0;
    struct pw_error ignored;
    if (base && head &&
        pw_profile_load(scratch, profiles, &count, base, "base", &ignored) == PW_OK &&
        pw_profile_load(scratch, profiles, &count, head, "head", &ignored) == PW_OK && count == 2)
        fill(pw_json_object(parent, key), profiles, count);
    pw_arena_free(scratch);
}
