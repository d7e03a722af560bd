/* Any text, read by the user's regular expression. */
#define PCRE2_CODE_UNIT_WIDTH 8
#include <math.h>
#include <pcre2.h>
#include <string.h>

#include "import/common/numbers.h"
#include "import/formats/format.h"
#include "import/printed/screen.h"
#include "util/text.h"

#define EXAMPLE "'^(?<name>\\S+) +(?<value>[\\d.]+) *(?<unit>\\S+)'"

/* NULL, with a refusal, unless it is sound and has the two groups. */
static pcre2_code *compile(struct pw_result_builder *builder)
{
    int failure = 0;
    PCRE2_SIZE offset = 0;
    PCRE2_UCHAR reason[256];
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)builder->hints.pattern, PCRE2_ZERO_TERMINATED,
                                     PCRE2_MULTILINE, &failure, &offset, NULL);
    if (!code) {
        pcre2_get_error_message(failure, reason, sizeof reason);
        builder->status =
            pw_fail(builder->err, PW_EINPUT,
                    "the pattern is wrong at its character %zu: %s. One that works is %s",
                    offset + 1, (const char *)reason, EXAMPLE);
    } else if (pcre2_substring_number_from_name(code, (PCRE2_SPTR) "name") < 0 ||
               pcre2_substring_number_from_name(code, (PCRE2_SPTR) "value") < 0) {
        builder->status =
            pw_fail(builder->err, PW_EINPUT,
                    "the pattern needs the groups \"name\" and \"value\", as in %s", EXAMPLE);
    }
    return code;
}

/* Empty if the pattern has no such group, or it took no part in the match. */
static const char *group(struct pw_arena *arena, const pcre2_code *code, pcre2_match_data *match,
                         const char *text, const char *name)
{
    int number = pcre2_substring_number_from_name(code, (PCRE2_SPTR)name);
    const PCRE2_SIZE *ends =
        pcre2_get_ovector_pointer(match) + 2 * (size_t)(number > 0 ? number : 0);
    return number > 0 && ends[0] != PCRE2_UNSET && ends[1] > ends[0]
               ? pw_text_trim(arena, pw_arena_slice(arena, text + ends[0], ends[1] - ends[0]))
               : "";
}

static void add_match(struct pw_result_builder *builder, const pcre2_code *code,
                      pcre2_match_data *match, const char *text)
{
    struct pw_arena *scratch = pw_arena_new();
    const char *name = group(scratch, code, match, text, "name");
    const char *figure = group(scratch, code, match, text, "value");
    const char *unit = group(scratch, code, match, text, "unit");
    const struct pw_printed_unit known = pw_screen_unit(scratch, unit);
    double value = NAN;
    const char *rest = pw_number_read(
        figure, (char)(builder->hints.decimal ? builder->hints.decimal : '.'), &value);
    struct pw_measure measure = {name, .unit = *unit ? unit : NULL};
    if (known.name)
        measure = (struct pw_measure){
            name, known.metric, known.name,
            .direction = known.kind == PW_HIGHER_TIMING ? PW_DIRECTION_HIGHER : PW_DIRECTION_LOWER};
    if (!*name || !rest || *rest)
        pw_result_builder_refuse(
            builder,
            "the pattern gives the name \"%s\" and the value \"%s\". It must give "
            "a name and a number",
            name, figure);
    else
        pw_result_builder_sample(builder, measure, known.name ? value * known.factor : value);
    pw_arena_free(scratch);
}

/* A name that comes again is a repetition. */
static bool read_text(struct pw_result_builder *builder)
{
    if (!builder->hints.pattern)
        return false;
    pcre2_code *code = compile(builder);
    pcre2_match_data *match = code ? pcre2_match_data_create_from_pattern(code, NULL) : NULL;
    const char *text = builder->text;
    const size_t length = strlen(text);
    size_t count = 0;
    for (size_t at = 0;
         builder->status == PW_OK && at < length &&
         pcre2_match(code, (PCRE2_SPTR)text, length, at, PCRE2_NOTEMPTY, match, NULL) > 0;
         count++) {
        add_match(builder, code, match, text);
        at = pcre2_get_ovector_pointer(match)[1];
    }
    if (builder->status == PW_OK && count == 0)
        builder->status = pw_fail(
            builder->err, PW_EINPUT, "the pattern matches nothing in %s, which ends with: %s",
            builder->name,
            pw_text_shorten(builder->scratch, pw_text_tail(builder->scratch, text, 1), 200));
    pcre2_match_data_free(match);
    pcre2_code_free(code);
    return true;
}

const struct pw_importer pw_pattern_importer = {
    .name = "pattern",
    .family = PW_IMPORT_OUTPUT,
    .read_text = read_text,
};
