#include "import/common/input.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "import/common/dates.h"
#include "import/common/numbers.h"
#include "os/files.h"
#include "util/order.h"
#include "util/text.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static const char *skip_escape(const char *at)
{
    if (at[1] != '[')
        return at + 1 + (at[1] == '(' && at[2] ? 2 : 0);
    at += 2 + strspn(at + 2, "0123456789;:?");
    return at + (isalpha((unsigned char)*at) != 0);
}

/* Files that were joined have byte-order marks in the middle, and old DOS ones end in Ctrl-Z. */
static void clean(char *text)
{
    char *out = text;
    for (const char *at = text; *at;) {
        if (*at == '\033') {
            at = skip_escape(at);
        } else if (*at == '\r') {
            size_t returns = strspn(at, "\r");
            at += returns;
            for (; returns && *at != '\n'; returns--)
                *out++ = '\n';
        } else if (*at == BYTE_ORDER_MARK[0] && pw_text_starts(at, BYTE_ORDER_MARK)) {
            at += strlen(BYTE_ORDER_MARK);
        } else if (*at++ != '\032') {
            *out++ = at[-1];
        }
    }
    *out = '\0';
}

bool pw_input_open(struct pw_result_builder *builder, char *bytes, size_t length)
{
    char *text = pw_text_decode_in_place(builder->file_arena, bytes, length);
    if (text)
        clean(text);
    builder->text = text;
    return text != NULL;
}

const cJSON *pw_input_beside(struct pw_result_builder *builder, const char *path)
{
    struct pw_arena *scratch = builder->scratch;
    if (!builder->is_file)
        return NULL;
    path = pw_path_join(scratch, pw_path_parent(scratch, pw_path_absolute(scratch, builder->name)),
                        path);
    if (!pw_path_exists(path) || builder->status != PW_OK)
        return NULL;
    struct pw_buffer bytes = pw_buffer_new(scratch);
    builder->status = pw_file_read(&bytes, path, PW_IMPORT_MOST_BYTES, builder->err);
    if (builder->status != PW_OK)
        return NULL;
    char *text = pw_text_decode_in_place(scratch, bytes.data, bytes.length);
    if (text)
        clean(text);
    const cJSON *document = pw_documents_open(builder, path, text ? text : "");
    if (!document)
        builder->status = pw_fail(builder->err, PW_EINPUT, "%s", builder->broken);
    return document;
}

const char *pw_input_peek(struct pw_result_builder *builder)
{
    const char *next = builder->line_start + strcspn(builder->line_start, "\n");
    next += *next == '\n';
    return pw_text_trim(builder->scratch,
                        pw_arena_slice(builder->scratch, next, strcspn(next, "\n")));
}

const char *pw_input_text(const cJSON *object, const char *key)
{
    const cJSON *value = pw_input_member(object, key);
    return cJSON_IsString(value) ? value->valuestring : NULL;
}

double pw_input_value(const cJSON *value)
{
    if (cJSON_IsString(value))
        return pw_number_plain(value->valuestring);
    return cJSON_IsNumber(value) && isfinite(value->valuedouble) ? value->valuedouble : NAN;
}

double pw_input_number(const cJSON *object, const char *key)
{
    return pw_input_value(pw_input_member(object, key));
}

double pw_input_required(struct pw_result_builder *builder, const cJSON *object, const char *key)
{
    const cJSON *value = pw_input_member(object, key);
    double number = pw_input_value(value);
    if (isnan(number) && !cJSON_IsNull(value) && !cJSON_IsNumber(value)) {
        builder->at = value ? value : object;
        pw_result_builder_refuse(builder, "\"%s\" is %s. It must be a number", key,
                                 value ? "not a number" : "missing");
    }
    return number;
}

struct parameter {
    const char *key;
    const char *value;
};

static int by_key(const void *a, const void *b)
{
    return strcmp(((const struct parameter *)a)->key, ((const struct parameter *)b)->key);
}

void pw_input_add_parameters(struct pw_buffer *name, const cJSON *object)
{
    struct parameter *parameters = NULL;
    size_t count = 0;
    for (const cJSON *item = pw_input_all(object); item; item = item->next)
        if (item->string && cJSON_IsString(item))
            *PW_APPEND(name->arena, parameters, count) =
                (struct parameter){item->string, item->valuestring};
    pw_order_items(parameters, count, sizeof *parameters, by_key);
    PW_EACH(parameter, parameters, count)
        pw_buffer_printf(name, "/%s=%s", parameter->key, parameter->value);
}

double pw_input_ungrouped(const char *word)
{
    double value = NAN;
    const char *rest = pw_number_ungrouped(word, &value);
    return rest && !*rest ? value : NAN;
}

bool pw_input_is_word(const char *text, const char *const *words)
{
    for (; *words; words++)
        if (strcasecmp(text, *words) == 0)
            return true;
    return false;
}

void pw_input_date(struct pw_result_builder *builder, const char *text)
{
    struct pw_origin *origin = &builder->runs[builder->current].origin;
    if (text && !origin->date)
        origin->date = pw_result_builder_keep(
            builder, pw_date_read(builder->scratch, text, builder->hints.date_order));
}

struct pw_strings pw_input_words(struct pw_arena *arena, const char *line)
{
    struct pw_strings words = {0};
    char *rest = pw_arena_copy(arena, line);
    for (const char *word = NULL; (word = strsep(&rest, " \t")) != NULL;)
        if (*word)
            pw_strings_add(arena, &words, word);
    return words;
}

struct pw_strings pw_input_fields(struct pw_arena *arena, const char *line, const char *separator)
{
    struct pw_strings fields = {0};
    for (const char *end = line; end; line = end ? end + strlen(separator) : line) {
        const char *quote = *line == '"' ? strchr(line + 1, '"') : NULL;
        end = strstr(quote ? quote : line, separator);
        const char *field =
            quote ? pw_arena_slice(arena, line + 1, (size_t)(quote - line) - 1)
                  : pw_arena_slice(arena, line, end ? (size_t)(end - line) : strlen(line));
        pw_strings_add(arena, &fields, pw_text_trim(arena, field));
    }
    return fields;
}

const char *pw_input_after(const char *line, const char *prefix)
{
    line += strspn(line, " \t");
    if (strncasecmp(line, prefix, strlen(prefix)) != 0)
        return NULL;
    line += strlen(prefix);
    return line + strspn(line, " \t");
}

const char *pw_repeats_number(struct pw_arena *arena, struct pw_repeats *repeats, const char *name)
{
    struct pw_pool *names = &repeats->names;
    uint32_t id = pw_pool_add(arena, names, name);
    uint32_t *uses = pw_pool_tag(names, id);
    while (*pw_pool_tag(names, id))
        id = pw_pool_add(arena, names, pw_arena_printf(arena, "%s #%u", name, ++*uses));
    *pw_pool_tag(names, id) = 1;
    return pw_pool_text(names, id);
}
