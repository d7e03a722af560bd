/* Real libraries, linked statically, so that unrelated edits move their code. */
#include <lz4.h>
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

#include "workloads.h"

enum {
    TEXT_BYTES = 32768,
    ROOM = 2 * TEXT_BYTES
};

static char text[TEXT_BYTES + 32];
static char packed[ROOM];
static char unpacked[ROOM];
static uLongf packed_bytes = ROOM;

static void make_text(void)
{
    static const char *const words[] = {"commit", "branch", "merge", "the",
                                        "of",     "slower", "a",     "cache"};
    for (size_t length = 0; length < TEXT_BYTES;)
        length += (size_t)snprintf(text + length, 32, "%s%u ", words[next_random() % 8],
                                   (unsigned)(next_random() % 30));
}

static uint64_t lz4_compress(void)
{
    return (uint64_t)LZ4_compress_default(text, packed, TEXT_BYTES, ROOM);
}

static void deflate_text(void)
{
    make_text();
    if (compress((Bytef *)packed, &packed_bytes, (const Bytef *)text, TEXT_BYTES) != Z_OK)
        abort();
}

static uint64_t zlib_inflate(void)
{
    uLongf length = ROOM;
    if (uncompress((Bytef *)unpacked, &length, (const Bytef *)packed, packed_bytes) != Z_OK)
        abort();
    return length;
}

const struct workload library_workloads[] = {
    {"lz4", make_text, lz4_compress, 0},
    {"zlib", deflate_text, zlib_inflate, 0},
    {0},
};
