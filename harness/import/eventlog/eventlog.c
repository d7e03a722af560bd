#include "import/eventlog/eventlog.h"

#include <string.h>

#include "util/order.h"

#define VARIABLE 0xFFFF
#define DATA_END 0xFFFF
#define BLOCK_MARKER_BYTES 24
/* No event is stamped this long after its block was closed, unless its time is damaged. */
#define LATE_NS UINT64_C(60000000000)

struct type {
    const char *name; /* NULL unless the header declares it */
    uint16_t size;
    uint64_t count;
};

struct reader {
    struct pw_arena *scratch;
    const uint8_t *bytes;
    size_t length;
    size_t at;
    size_t start; /* of what is being read */
    bool ended;   /* the bytes ran out */
    const char *problem;
    struct type *types; /* by id */
    struct {
        size_t end;
        struct pw_interval time;
        uint16_t capability;
    } block;
};

static uint64_t big_endian(const uint8_t *bytes, size_t size)
{
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8U | bytes[i];
    return number;
}

uint64_t pw_ghc_field(const struct pw_ghc_record *record, size_t offset, size_t size)
{
    return offset + size <= record->size ? big_endian(record->payload + offset, size) : 0;
}

bool pw_eventlog_takes(const char *bytes, size_t length)
{
    return length >= 4 && memcmp(bytes, "hdrb", 4) == 0;
}

static bool is_going(const struct reader *reader)
{
    return !reader->ended && !reader->problem;
}

/* NULL if there are not so many. */
static const uint8_t *take(struct reader *reader, size_t size)
{
    reader->ended |= !reader->problem && size > reader->length - reader->at;
    if (!is_going(reader))
        return NULL;
    reader->at += size;
    return reader->bytes + reader->at - size;
}

static uint64_t take_number(struct reader *reader, size_t size)
{
    const uint8_t *bytes = take(reader, size);
    return bytes ? big_endian(bytes, size) : 0;
}

static void expect(struct reader *reader, const char marker[4])
{
    reader->start = is_going(reader) ? reader->at : reader->start;
    const uint8_t *bytes = take(reader, 4);
    if (bytes && memcmp(bytes, marker, 4) != 0)
        reader->problem =
            pw_arena_printf(reader->scratch, "the header lacks its marker \"%.4s\"", marker);
}

/* GHC 6.12 declares thread ids of 8 bytes and writes 4, and declares no size for its start-up. */
static void mend_sizes(struct type *types)
{
    if (types[PW_GHC_CREATE_THREAD].size == 8 && types[PW_GHC_STOP_THREAD].size == 10)
        for (size_t id = 0; id <= PW_GHC_CREATE_SPARK_THREAD; id++)
            if (types[id].size == 8 || types[id].size == 10)
                types[id].size -= 4;
    if (types[PW_GHC_STARTUP].size == 0)
        types[PW_GHC_STARTUP].size = 2;
}

static void read_header(struct reader *reader)
{
    expect(reader, "hdrb");
    expect(reader, "hetb");
    while (is_going(reader) && reader->length - reader->at >= 4 &&
           memcmp(reader->bytes + reader->at, "etb", 4) == 0) {
        expect(reader, "etb");
        struct type *type = &reader->types[take_number(reader, 2)];
        type->size = (uint16_t)take_number(reader, 2);
        size_t length = take_number(reader, 4);
        const uint8_t *name = take(reader, length);
        type->name = name ? pw_arena_slice(reader->scratch, (const char *)name, length) : "";
        take(reader, take_number(reader, 4));
        expect(reader, "ete");
    }
    expect(reader, "hete");
    expect(reader, "hdre");
    expect(reader, "datb");
    mend_sizes(reader->types);
}

/* The bytes of the fields that are used, and that every version has. */
static size_t least_size(uint16_t type)
{
    static const uint8_t sizes[] = {
        [PW_GHC_CREATE_THREAD] = 4,   [PW_GHC_RUN_THREAD] = 4,
        [PW_GHC_STOP_THREAD] = 6,     [PW_GHC_THREAD_RUNNABLE] = 4,
        [PW_GHC_MIGRATE_THREAD] = 6,  [PW_GHC_OLD_STEAL_SPARK] = 6,
        [PW_GHC_WAKE_THREAD] = 6,     [PW_GHC_CREATE_SPARK_THREAD] = 4,
        [PW_GHC_STARTUP] = 2,         [PW_GHC_BLOCK] = 14,
        [PW_GHC_ARGUMENTS] = 4,       [PW_GHC_SPARK_COUNTERS] = 56,
        [PW_GHC_SPARK_STEAL] = 2,     [PW_GHC_THREAD_LABEL] = 4,
        [PW_GHC_HEAP_ALLOCATED] = 12, [PW_GHC_CREATE_CAPABILITY] = 2,
        [PW_GHC_HEAP_SIZE] = 12,      [PW_GHC_HEAP_LIVE] = 12,
        [PW_GHC_GC_STATISTICS] = 14,
    };
    return type < PW_COUNT(sizes) ? sizes[type] : 0;
}

static const char *open_block(struct reader *reader, const struct pw_ghc_record *marker)
{
    size_t size = pw_ghc_field(marker, 0, 4);
    uint16_t capability = (uint16_t)pw_ghc_field(marker, 12, 2);
    if (size < BLOCK_MARKER_BYTES)
        return "a block is smaller than its own marker";
    if (capability >= PW_TIMELINE_MOST_CPUS && capability != PW_NO_CPU)
        return pw_arena_printf(reader->scratch, "a block is of capability %u", capability);
    reader->block.end = reader->start + size;
    reader->block.time = (struct pw_interval){marker->time_ns, pw_ghc_field(marker, 4, 8)};
    reader->block.capability = capability;
    return NULL;
}

/* Messages never quote the log, which holds the user's environment. */
static const char *check(struct reader *reader, struct pw_ghc_record *record)
{
    if (record->size < least_size(record->type))
        return pw_arena_printf(reader->scratch, "an event of type %u has %u bytes, and needs %zu",
                               record->type, record->size, least_size(record->type));
    if (record->time_ns > PW_TIMELINE_MOST)
        return "an event's time is more than 104 days from the start";
    if (record->type == PW_GHC_BLOCK)
        return open_block(reader, record);
    if (reader->start >= reader->block.end)
        return NULL;
    record->capability = reader->block.capability;
    bool zeroed = record->time_ns == 0 && reader->block.time.start_ns > 0;
    bool late = record->time_ns > LATE_NS && record->time_ns - LATE_NS > reader->block.time.end_ns;
    return zeroed || late ? "an event's time is far outside its block's" : NULL;
}

/* Returns false at the end of the data, or at a problem. */
static bool read_record(struct reader *reader, struct pw_eventlog *log)
{
    reader->start = reader->at;
    struct pw_ghc_record record = {.type = (uint16_t)take_number(reader, 2),
                                   .capability = PW_NO_CPU};
    struct type *type = &reader->types[record.type];
    bool in_block = reader->start < reader->block.end;
    /* From GHC 9.2 on, the end is the last thing in a block. */
    if (reader->ended || (record.type == DATA_END && reader->at >= reader->block.end))
        return false;
    if (!type->name)
        reader->problem = pw_arena_printf(
            reader->scratch, "an event is of type %u, which the header does not declare",
            record.type);
    record.time_ns = take_number(reader, 8);
    record.size = type->size == VARIABLE ? (uint16_t)take_number(reader, 2) : type->size;
    if (is_going(reader) && in_block && reader->at + record.size > reader->block.end)
        reader->problem = "an event runs past the end of its block";
    record.payload = take(reader, record.size);
    if (record.payload)
        reader->problem = check(reader, &record);
    if (!is_going(reader))
        return false;
    type->count++;
    if (record.type != PW_GHC_BLOCK)
        *PW_APPEND(reader->scratch, log->records, log->count) = record;
    return true;
}

static int by_time(const void *left, const void *right)
{
    const struct pw_ghc_record *a = left;
    const struct pw_ghc_record *b = right;
    if (a->time_ns != b->time_ns)
        return a->time_ns < b->time_ns ? -1 : 1;
    return (a->payload > b->payload) - (a->payload < b->payload);
}

enum pw_status pw_eventlog_split(struct pw_arena *scratch, struct pw_eventlog *out,
                                 struct pw_timeline *timeline, const char *name, const char *bytes,
                                 size_t length, struct pw_error *err)
{
    *out = (struct pw_eventlog){0};
    struct pw_arena *arena = timeline->arena;
    struct reader reader = {scratch, (const uint8_t *)bytes, length,
                            .types = pw_arena_alloc(scratch, UINT16_MAX + 1, sizeof(struct type))};
    read_header(&reader);
    if (reader.ended)
        return pw_fail(err, PW_EINPUT,
                       "%s ends in its header, in the part at offset %zu, and so holds no events. "
                       "Copy or record it again",
                       name, reader.start);
    while (!reader.problem && read_record(&reader, out))
        continue;
    if (reader.problem)
        return pw_fail(
            err, PW_EINPUT, "%s is corrupt at offset %zu: %s. Copy or record it again%s", name,
            reader.start, reader.problem,
            out->count ? pw_arena_printf(scratch, ", or keep what comes before with `head -c %zu`",
                                         reader.start)
                       : "");
    if (reader.ended)
        pw_strings_add(arena, &timeline->warnings,
                       pw_arena_printf(arena,
                                       "The log is truncated at offset %zu. GHC writes each "
                                       "capability's events in blocks, so some may end early.",
                                       reader.start));
    else if (reader.at < length)
        pw_strings_add(arena, &timeline->warnings,
                       pw_arena_printf(arena,
                                       "What follows the log's end, at offset %zu, was not read.",
                                       reader.at));
    for (uint32_t id = 0; id <= UINT16_MAX; id++)
        if (reader.types[id].count && id != PW_GHC_BLOCK)
            *PW_APPEND(arena, timeline->records, timeline->record_count) = (struct pw_record_count){
                id, pw_arena_copy(arena, reader.types[id].name), reader.types[id].count};
    pw_order_items(out->records, out->count, sizeof *out->records, by_time);
    return PW_OK;
}
