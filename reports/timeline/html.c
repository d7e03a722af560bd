/* Timelines as one web page, which web/timeline*.js draw. Events are packed as in a saved trace. */
#include "embedded/timeline.css.h"
#include "embedded/timeline.js.h"
#include "embedded/timeline_data.js.h"
#include "embedded/timeline_draw.js.h"
#include "embedded/timeline_events.js.h"
#include "embedded/timeline_panel.js.h"
#include "embedded/timeline_summary.js.h"
#include "embedded/timeline_words.js.h"
#include "model/tracefile.h"
#include "reports/common/page.h"
#include "reports/timeline/timeline.h"

/* RFC 4648, without padding. */
static const char *base64(struct pw_arena *arena, const struct pw_buffer *bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t length = (4 * bytes->length + 2) / 3;
    char *text = pw_arena_alloc(arena, length + 1, 1);
    for (size_t i = 0; i < length; i++) {
        /* The buffer's final NUL fills the last digit. */
        const unsigned char *pair = (const unsigned char *)bytes->data + 6 * i / 8;
        text[i] = digits[((unsigned)pair[0] << 8U | pair[1]) >> (10 - 6 * i % 8) & 63U];
    }
    return text;
}

static void add_trace(cJSON *root, const struct pw_timeline *timeline)
{
    struct pw_arena *scratch = pw_arena_new();
    pw_json_text(root, "title", timeline->title);
    pw_json_text(root, "cpuWord", pw_timeline_cpu_word(timeline));
    pw_json_number(root, "duration", (double)timeline->duration_ns);
    pw_json_number(root, "recorded", timeline->recorded);
    pw_json_texts(root, "notes", &timeline->notes);
    pw_json_texts(root, "warnings", &timeline->warnings);
    pw_json_texts(root, "texts", &timeline->texts.keys);
    cJSON *cpus = pw_json_array(root, "cpus");
    for (size_t cpu = 0; cpu < PW_TIMELINE_MOST_CPUS; cpu++)
        if (timeline->has_cpu[cpu])
            pw_json_number(cpus, NULL, (double)cpu);
    cJSON *threads = pw_json_array(root, "threads");
    for (uint32_t i = 0; i < timeline->thread_count; i++)
        pw_json_text(threads, NULL, pw_timeline_thread_label(scratch, timeline, i));
    struct pw_buffer events = pw_buffer_new(scratch);
    pw_tracefile_write_events(&events, timeline);
    pw_json_text(root, "events", base64(scratch, &events));
    pw_arena_free(scratch);
}

void pw_timeline_html(struct pw_buffer *out, const struct pw_scene *scene)
{
    cJSON *root = cJSON_CreateObject();
    pw_json_text(root, "style", (const char *)timeline_css);
    pw_json_pair(root, "range", (double)scene->range.start_ns, (double)scene->range.end_ns);
    pw_json_flag(root, "byThread", scene->by_thread);
    cJSON *traces = pw_json_array(root, "traces");
    for (size_t i = 0; i < scene->count; i++)
        add_trace(pw_json_object(traces, NULL), scene->timelines[i]);
    pw_page_write(out,
                  pw_arena_printf(out->arena, "%s\n%s\n%s\n%s\n%s\n%s\n%s", timeline_data_js,
                                  timeline_draw_js, timeline_summary_js, timeline_words_js,
                                  timeline_events_js, timeline_panel_js, timeline_js),
                  root);
}
