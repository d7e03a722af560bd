/* Google Benchmark's JSON, from 1.0 on. */
#include <string.h>

#include "import/formats/format.h"
#include "import/formats/frameworks/google.h"
#include "util/text.h"

static bool takes(const cJSON *document)
{
    const cJSON *rows = pw_input_member(document, "benchmarks");
    return cJSON_IsArray(rows) && (pw_input_member(document, "context") ||
                                   pw_input_member(pw_input_first(rows), "real_time"));
}

static void read_figures(struct pw_result_builder *builder, struct pw_google_row *row,
                         const cJSON *object)
{
    for (const cJSON *item = pw_input_all(object); item; item = item->next) {
        if (strcmp(item->string, "real_time") == 0)
            pw_google_add_figure(builder->scratch, row, item->string,
                                 pw_input_required(builder, object, item->string));
        else if ((cJSON_IsNumber(item) || cJSON_IsNull(item) ||
                  pw_input_is_word(item->string,
                                   PW_WORDS("cpu_time", "bytes_per_second", "items_per_second"))) &&
                 !pw_input_is_word(item->string,
                                   PW_WORDS("family_index", "per_family_instance_index",
                                            "repetitions", "repetition_index", "threads",
                                            "iterations", "complexity_n")))
            pw_google_add_figure(builder->scratch, row, item->string, pw_input_value(item));
    }
}

/* The names that have been given out, and whose they are. */
struct naming {
    struct pw_repeats repeats;
    struct pw_index owners;
    struct pw_strings names;
};

/* Benchmarks may share a name. Their indexes tell them from the repetitions of one. */
static void number_repeat(struct pw_result_builder *builder, struct naming *naming,
                          struct pw_google_row *row, const cJSON *object)
{
    struct pw_arena *arena = builder->file_arena;
    if (!row->run_name || !pw_input_member(object, "family_index"))
        return;
    size_t number = pw_index_add(
        arena, &naming->owners,
        pw_arena_printf(builder->scratch, "%g %g %s", pw_input_number(object, "family_index"),
                        pw_input_number(object, "per_family_instance_index"), row->run_name));
    if (number == naming->names.count)
        pw_strings_add(
            arena, &naming->names,
            pw_arena_copy(arena, pw_repeats_number(arena, &naming->repeats, row->run_name)));
    if (pw_text_equal(row->name, row->run_name))
        row->name = naming->names.items[number];
    row->run_name = naming->names.items[number];
}

static void read_rows(struct pw_result_builder *builder, struct pw_google *google, const void *rows)
{
    struct naming naming = {0};
    PW_EACH_ITEM(builder, object, rows) {
        builder->at = object;
        struct pw_google_row row = {
            .name = pw_input_text(object, "name"),
            .type = pw_input_text(object, "run_type"),
            .run_name = pw_input_text(object, "run_name"),
            .aggregate = pw_input_text(object, "aggregate_name"),
            .time_unit = pw_input_text(object, "time_unit"),
            .threads = pw_input_number(object, "threads"),
            .repetitions = pw_input_number(object, "repetitions"),
        };
        if (!row.name) {
            pw_result_builder_refuse(builder, "a row has no \"name\". Give it one");
            return;
        }
        number_repeat(builder, &naming, &row, object);
        if (cJSON_IsTrue(pw_input_member(object, "error_occurred")))
            row.state = PW_FAILED;
        else if (cJSON_IsTrue(pw_input_member(object, "skipped")))
            row.state = PW_SKIPPED;
        else
            read_figures(builder, &row, object);
        row.reason =
            pw_input_text(object, row.state == PW_FAILED ? "error_message" : "skip_message");
        pw_google_add(google, &row);
    }
}

static void read_context(struct pw_result_builder *builder, struct pw_run *run,
                         const cJSON *context)
{
    double cache_kib[PW_GOOGLE_MOST_CACHES];
    size_t caches = 0;
    PW_EACH_ITEM(builder, cache, pw_input_member(context, "caches"))
        if (caches < PW_GOOGLE_MOST_CACHES)
            cache_kib[caches++] = pw_input_number(cache, "size") / 1024;
    pw_google_machine(builder, cache_kib, caches, pw_input_number(context, "num_cpus"));
    run->machine.host = pw_result_builder_keep(builder, pw_input_text(context, "host_name"));
    run->compiler = pw_result_builder_keep(builder, pw_input_text(context, "compiler"));
    for (const char *const *key =
             PW_WORDS("commit", "commit_hash", "git_commit", "git_commit_hash", "git_sha");
         *key && !run->origin.commit; key++)
        run->origin.commit = pw_result_builder_keep(builder, pw_input_text(context, *key));
    pw_input_date(builder, pw_input_text(context, "date"));
}

static void read_document(struct pw_result_builder *builder, const cJSON *root)
{
    const cJSON *context = pw_input_member(root, "context");
    const char *version = pw_input_text(context, "library_version");
    read_context(builder, pw_google_run(builder, version), context);
    pw_google_read(builder, version, read_rows, pw_input_member(root, "benchmarks"));
}

const struct pw_importer pw_google_json_importer = {
    .name = "google-benchmark",
    .title = "Google Benchmark",
    .family = PW_IMPORT_JSON,
    .takes = takes,
    .read = read_document,
};
