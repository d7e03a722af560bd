/*
 * The Trace Event Format of Chrome and Perfetto. Each timeline is two processes: one has a track
 * for each CPU, and one for each thread. Slices on a track must nest, and regions need not, so
 * those are asynchronous events. It is written as text, since a tree of a million events is large.
 */
#include <inttypes.h>

#include "reports/common/jsonout.h"
#include "reports/timeline/timeline.h"
#include "util/text.h"

struct writer {
    struct pw_buffer *out;
    struct pw_arena *arena;
    const struct pw_timeline *timeline;
    unsigned cpus_process;
    unsigned threads_process;
    const char **texts; /* as JSON strings, like the labels */
    const char **labels;
};

static const char *quote(struct pw_arena *arena, const char *text)
{
    struct pw_buffer quoted = pw_buffer_new(arena);
    pw_json_finish_compact(&quoted, cJSON_CreateString(pw_text_valid(arena, text)));
    return quoted.data;
}

static void write_name(const struct writer *writer, const char *what, unsigned process,
                       size_t track, const char *name)
{
    pw_buffer_printf(writer->out,
                     "%s{\"ph\":\"M\",\"name\":\"%s\",\"pid\":%u,\"tid\":%zu,"
                     "\"args\":{\"name\":%s}}",
                     writer->out->data[writer->out->length - 1] == '[' ? "\n" : ",\n", what,
                     process, track, name);
}

/* Perfetto takes equal thread numbers for one thread, and 0 for the idle one. */
static size_t cpu_track(const struct writer *writer, size_t cpu)
{
    return (size_t)writer->cpus_process * 10000 + cpu;
}

static size_t thread_track(const struct writer *writer, size_t thread)
{
    return (size_t)writer->threads_process * 100000000 + thread;
}

static void write_names(struct writer *writer)
{
    struct pw_arena *arena = writer->arena;
    const struct pw_timeline *timeline = writer->timeline;
    const char *word = pw_timeline_cpu_word(timeline);
    write_name(writer, "process_name", writer->cpus_process, 0,
               quote(arena, pw_arena_printf(arena, "%s, by %s", timeline->title, word)));
    write_name(writer, "process_name", writer->threads_process, 0,
               quote(arena, pw_arena_printf(arena, "%s, by thread", timeline->title)));
    for (size_t cpu = 0; cpu < PW_TIMELINE_MOST_CPUS; cpu++)
        if (timeline->has_cpu[cpu])
            write_name(writer, "thread_name", writer->cpus_process, cpu_track(writer, cpu),
                       pw_arena_printf(arena, "\"%s %zu\"", word, cpu));
    writer->labels = pw_arena_alloc(arena, timeline->thread_count, sizeof *writer->labels);
    for (uint32_t i = 0; i < timeline->thread_count; i++) {
        writer->labels[i] = quote(arena, pw_timeline_thread_label(arena, timeline, i));
        write_name(writer, "thread_name", writer->threads_process, thread_track(writer, i),
                   writer->labels[i]);
    }
    writer->texts = pw_arena_alloc(arena, timeline->texts.keys.count, sizeof *writer->texts);
    for (size_t i = 0; i < timeline->texts.keys.count; i++)
        writer->texts[i] = quote(arena, timeline->texts.keys.items[i]);
}

/* All of an event but its last fields and brace. With no name, its kind is that. */
static void open_event(const struct writer *writer, const struct pw_event *event, char phase,
                       const char *name, uint64_t time_ns)
{
    bool of_thread = event->thread != PW_NO_THREAD;
    const char *kind = pw_event_kind_name(event->kind);
    const char *mark = name ? "" : "\"";
    pw_buffer_printf(writer->out,
                     ",\n{\"ph\":\"%c\",\"cat\":\"%s\",\"name\":%s%s%s,\"pid\":%u,\"tid\":%zu,"
                     "\"ts\":%" PRIu64 ".%03u",
                     phase, kind, mark, name ? name : kind, mark,
                     of_thread ? writer->threads_process : writer->cpus_process,
                     of_thread ? thread_track(writer, event->thread)
                               : cpu_track(writer, event->cpu == PW_NO_CPU ? 0 : event->cpu),
                     time_ns / 1000, (unsigned)(time_ns % 1000));
}

static void write_slice(const struct writer *writer, const struct pw_event *event, const char *name)
{
    open_event(writer, event, 'X', name, event->start_ns);
    pw_buffer_printf(writer->out, ",\"dur\":%" PRIu64 ".%03u,\"args\":{\"%s\":%s}}",
                     event->amount / 1000, (unsigned)(event->amount % 1000),
                     event->kind == PW_EVENT_RUNNING ? "until" : "reason",
                     writer->texts[event->text]);
}

static void write_event(const struct writer *writer, const struct pw_event *event)
{
    const char *text = writer->texts[event->text];
    if (event->kind == PW_EVENT_REGION) {
        for (int end = 0; end < 2; end++) {
            open_event(writer, event, end ? 'e' : 'b', text,
                       end ? pw_event_end_ns(event) : event->start_ns);
            pw_buffer_printf(writer->out, ",\"id2\":{\"local\":\"%u.%u\"}}", event->thread,
                             event->text);
        }
    } else if (pw_event_is_span(event)) {
        write_slice(writer, event, NULL);
        struct pw_event on_cpu = *event;
        on_cpu.thread = PW_NO_THREAD;
        if (event->thread != PW_NO_THREAD && event->cpu != PW_NO_CPU)
            write_slice(writer, &on_cpu, writer->labels[event->thread]);
    } else if (pw_event_is_level(event)) {
        open_event(writer, event, 'C', NULL, event->start_ns);
        if (event->kind == PW_EVENT_SPARK_POOL)
            pw_buffer_printf(writer->out, ",\"id\":\"%u\"", event->cpu);
        pw_buffer_printf(writer->out, ",\"args\":{\"value\":%" PRIu64 "}}", event->amount);
    } else {
        bool is_mark = event->kind == PW_EVENT_MARK;
        open_event(writer, event, 'i', is_mark ? text : NULL, event->start_ns);
        pw_buffer_printf(writer->out,
                         ",\"s\":\"%c\",\"args\":{\"text\":%s,\"amount\":%" PRIu64 "}}",
                         is_mark ? 'p' : 't', text, event->amount);
    }
}

void pw_timeline_chrome(struct pw_buffer *out, const struct pw_scene *scene)
{
    pw_buffer_printf(out, "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[");
    for (unsigned i = 0; i < scene->count; i++) {
        struct writer writer = {out, pw_arena_new(), scene->timelines[i], .cpus_process = 2 * i + 1,
                                .threads_process = 2 * i + 2};
        write_names(&writer);
        PW_EACH(event, writer.timeline->events, writer.timeline->count)
            if (pw_event_touches(event, scene->range))
                write_event(&writer, event);
        pw_arena_free(writer.arena);
    }
    pw_buffer_printf(out, "\n]}\n");
}
