/* A real library: cJSON parses and frees an array of small records. */
#include <cjson/cJSON.h>
#include <stdio.h>

#include "common.h"

enum {
    RECORD_BYTES = 128
};

static double sum_scores(const cJSON *records)
{
    double sum = 0;
    for (const cJSON *record = records ? records->child : NULL; record; record = record->next)
        sum += cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(record, "score"));
    return sum;
}

PW_BENCH(cjson_parse, b)
{
    size_t count = (size_t)pw_arg(b, 0);
    uint64_t state = SEED;
    char *text = allocate(count + 1, RECORD_BYTES);
    size_t length = 0;
    double expected = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned score = (unsigned)(next_random(&state) % 10000);
        expected += score + 0.5;
        length += (size_t)snprintf(
            text + length, RECORD_BYTES,
            "%c{\"id\":%zu,\"name\":\"caf\\u00e9 %x\",\"score\":%u.5,\"tags\":[true,null]}",
            i ? ',' : '[', i, score, score);
    }
    text[length++] = ']';
    PW_LOOP(b) {
        cJSON_Delete(cJSON_ParseWithLength(text, length));
    }
    cJSON *records = cJSON_ParseWithLength(text, length);
    PW_CHECK(b, sum_scores(records) == expected);
    pw_set_bytes(b, (double)length);
    cJSON_Delete(records);
    free(text);
}
PW_ARGS(cjson_parse, 200)
