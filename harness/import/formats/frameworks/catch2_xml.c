/*
 * What Catch2's XML reporter writes, in versions 2 and 3.
 *
 * Catch2 captures std::cout, but what test code prints with printf lands anywhere in the report,
 * even inside a tag. So the reporter's own tags are sifted out first, and only they are parsed.
 */
#include <expat.h>
#include <math.h>
#include <string.h>

#include "import/common/numbers.h"
#include "import/formats/format.h"
#include "util/text.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"
#define MOST_DEPTH 256
#define PIECE_BYTES 4096

struct reader {
    struct pw_result_builder *builder;
    XML_Parser parser;
    struct pw_repeats names;          /* of this run */
    const char *path[MOST_DEPTH + 1]; /* the test case, and the sections that are open */
    size_t depth;

    const char *benchmark; /* NULL outside one */
    const char *failure;
    double samples;
    double mean_ns;
    double sd_ns;
};

/* What follows the attributes that start at `at`. */
static const char *skip_attributes(const char *at)
{
    while (*at == ' ') {
        const char *value = at + 1 + strspn(at + 1, LETTERS);
        if (value == at + 1 || !pw_text_starts(value, "=\""))
            break;
        const char *end = value + 2 + strcspn(value + 2, "\"<");
        if (*end != '"')
            break;
        at = end + 1;
    }
    return at;
}

static bool starts_run(const char *at)
{
    return pw_text_starts_any(at, PW_WORDS("<Catch2TestRun name=\"", "<Catch name=\"", "<Catch>"));
}

/* A benchmark is first run while its tag is open, so its output may part the name from the rest. */
static const char *sift_benchmark(struct pw_buffer *out, const char *at)
{
    const char *name = strchr(at, '"') + 1;
    const char *end = name + strcspn(name, "\"<");
    if (*end++ != '"')
        return at + 1;
    pw_buffer_add(out, at, (size_t)(end - at));
    for (const char *rest = end;
         *rest && !pw_text_starts_any(rest, PW_WORDS("<Benchmark", "</Benchmark")); rest++) {
        if (pw_text_starts(rest, " samples=\"") && *skip_attributes(rest) == '>') {
            pw_buffer_add(out, rest, (size_t)(skip_attributes(rest) - rest));
            break;
        }
    }
    pw_buffer_printf(out, ">");
    return end;
}

/* Copies the tag at `at` if it is one that matters, and returns where to go on. */
static const char *sift_tag(struct pw_buffer *out, const char *at)
{
    if (pw_text_starts(at, "<BenchmarkResults name=\""))
        return sift_benchmark(out, at);
    if (!starts_run(at) &&
        !pw_text_starts_any(at, PW_WORDS("<TestCase name=\"", "<Section name=\"", "<mean value=\"",
                                         "<standardDeviation value=\"", "<failed message=\"",
                                         "<OverallResult success=\"", "</OverallResult>",
                                         "</BenchmarkResults>", "</Section>", "</TestCase>",
                                         "</Catch>", "</Catch2TestRun>")))
        return at + 1;
    const char *end = skip_attributes(at + 2 + strspn(at + 2, LETTERS));
    end += *end == '/';
    if (*end != '>')
        return at + 1;
    pw_buffer_add(out, at, (size_t)(end + 1 - at));
    return end + 1;
}

/* The next piece of the document, with the lines where they were. */
static const char *next_piece(struct pw_iterator *iterator)
{
    const char *at = iterator->at ? iterator->at : iterator->builder->text;
    if (!*at)
        return NULL;
    struct pw_buffer out = pw_buffer_new(iterator->builder->scratch);
    while (out.length < PIECE_BYTES && *(at += strcspn(at, "<\n"))) {
        if (*at == '\n')
            pw_buffer_add(&out, at++, 1);
        else
            at = sift_tag(&out, at);
    }
    iterator->at = at;
    return out.data;
}

static const char *attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return "";
}

static const char *within(const struct reader *reader, const char *name)
{
    struct pw_arena *arena = reader->builder->scratch;
    return reader->depth ? pw_arena_printf(arena, "%s/%s", reader->path[reader->depth], name)
                         : pw_arena_copy(arena, name);
}

static void start_element(void *context, const char *element, const char **attributes)
{
    struct reader *reader = context;
    struct pw_result_builder *builder = reader->builder;
    builder->line = XML_GetCurrentLineNumber(reader->parser);
    if (pw_text_starts(element, "Catch")) {
        reader->names = (struct pw_repeats){0};
    } else if (strcmp(element, "TestCase") == 0 || strcmp(element, "Section") == 0) {
        const char *path =
            pw_result_builder_intern(builder, within(reader, attribute(attributes, "name")));
        if (reader->depth < MOST_DEPTH)
            reader->path[++reader->depth] = path;
        else
            pw_result_builder_refuse(builder, "sections are nested more than %d deep", MOST_DEPTH);
    } else if (strcmp(element, "BenchmarkResults") == 0) {
        reader->benchmark = pw_repeats_number(builder->file_arena, &reader->names,
                                              within(reader, attribute(attributes, "name")));
        reader->samples = pw_number_plain(attribute(attributes, "samples"));
        reader->mean_ns = reader->sd_ns = NAN;
        reader->failure = NULL;
    } else if (strcmp(element, "mean") == 0) {
        reader->mean_ns = pw_number_plain(attribute(attributes, "value"));
    } else if (strcmp(element, "standardDeviation") == 0) {
        reader->sd_ns = pw_number_plain(attribute(attributes, "value"));
    } else if (strcmp(element, "failed") == 0) {
        reader->failure = pw_result_builder_intern(builder, attribute(attributes, "message"));
    } else if (reader->depth && strcmp(attribute(attributes, "success"), "false") == 0) {
        pw_result_builder_note(builder, "the test case \"%s\" failed", reader->path[1]);
    }
    if (builder->status != PW_OK)
        XML_StopParser(reader->parser, XML_FALSE);
}

static void end_benchmark(struct reader *reader)
{
    const struct pw_measure time = {reader->benchmark, "time", "ns",
                                    .direction = PW_DIRECTION_LOWER};
    /* With --benchmark-no-analysis the deviation is not worked out, and is written as 0. */
    double sd_ns = reader->sd_ns > 0 ? reader->sd_ns : NAN;
    if (reader->failure || isnan(reader->mean_ns))
        pw_result_builder_end(reader->builder, reader->benchmark, PW_FAILED,
                              reader->failure ? reader->failure : "it ended without a time");
    else
        pw_result_builder_summary(reader->builder, time, reader->mean_ns, sd_ns, reader->samples);
    reader->benchmark = NULL;
}

static void end_element(void *context, const char *element)
{
    struct reader *reader = context;
    if (reader->depth && (strcmp(element, "TestCase") == 0 || strcmp(element, "Section") == 0))
        reader->depth--;
    else if (reader->benchmark && strcmp(element, "BenchmarkResults") == 0)
        end_benchmark(reader);
}

static void parse(struct reader *reader, const char *piece, bool last)
{
    if (XML_Parse(reader->parser, piece, (int)strlen(piece), last) == XML_STATUS_OK)
        return;
    reader->builder->line = XML_GetCurrentLineNumber(reader->parser);
    pw_result_builder_refuse(reader->builder,
                             "Catch2's XML is damaged or cut short (%s). Its --out FILE keeps "
                             "the report apart from what the tests print",
                             XML_ErrorString(XML_GetErrorCode(reader->parser)));
}

static bool read_text(struct pw_result_builder *builder)
{
    const char *run = builder->text;
    while ((run = strstr(run, "<Catch")) != NULL && !starts_run(run))
        run++;
    if (!run || !strstr(run, "<TestCase name=\""))
        return false;
    struct reader reader = {.builder = builder, .parser = XML_ParserCreate("UTF-8")};
    if (!reader.parser) {
        builder->status =
            pw_fail(builder->err, PW_EMACHINE, "no memory is left to read %s", builder->name);
        return true;
    }
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, start_element, end_element);
    /* A file may hold several runs. */
    parse(&reader, "<runs>", false);
    PW_ITERATE(builder, NULL, piece, next_piece)
        parse(&reader, piece, false);
    parse(&reader, "</runs>", true);
    XML_ParserFree(reader.parser);
    return true;
}

const struct pw_importer pw_catch2_xml_importer = {
    .name = "catch2",
    .family = PW_IMPORT_OUTPUT,
    .read_text = read_text,
};
