/*
 * eventlog.h - the records of a GHC eventlog, checked and in order of time.
 *
 * The format is in GHC's user's guide, under "Eventlog encodings". Sizes come from the log's own
 * header, so that types and fields of later versions are counted and skipped.
 */
#ifndef PW_IMPORT_EVENTLOG_EVENTLOG_H
#define PW_IMPORT_EVENTLOG_EVENTLOG_H

#include "model/timeline.h"
#include "util/error.h"

enum pw_ghc_type {
    PW_GHC_CREATE_THREAD = 0,
    PW_GHC_RUN_THREAD = 1,
    PW_GHC_STOP_THREAD = 2,
    PW_GHC_THREAD_RUNNABLE = 3,
    PW_GHC_MIGRATE_THREAD = 4,
    PW_GHC_OLD_RUN_SPARK = 5,
    PW_GHC_OLD_STEAL_SPARK = 6,
    PW_GHC_WAKE_THREAD = 8,
    PW_GHC_GC_START = 9,
    PW_GHC_GC_END = 10,
    PW_GHC_REQUEST_SEQUENTIAL_GC = 11,
    PW_GHC_REQUEST_PARALLEL_GC = 12,
    PW_GHC_CREATE_SPARK_THREAD = 15,
    PW_GHC_LOG_MESSAGE = 16,
    PW_GHC_STARTUP = 17,
    PW_GHC_BLOCK = 18,
    PW_GHC_USER_MESSAGE = 19,
    PW_GHC_GC_IDLE = 20,
    PW_GHC_GC_WORK = 21,
    PW_GHC_GC_DONE = 22,
    PW_GHC_ARGUMENTS = 30,
    PW_GHC_ENVIRONMENT = 31,
    PW_GHC_SPARK_COUNTERS = 34,
    PW_GHC_SPARK_CREATE = 35,
    PW_GHC_SPARK_DUD = 36,
    PW_GHC_SPARK_OVERFLOW = 37,
    PW_GHC_SPARK_RUN = 38,
    PW_GHC_SPARK_STEAL = 39,
    PW_GHC_SPARK_FIZZLE = 40,
    PW_GHC_SPARK_COLLECT = 41,
    PW_GHC_THREAD_LABEL = 44,
    PW_GHC_CREATE_CAPABILITY = 45,
    PW_GHC_HEAP_ALLOCATED = 49,
    PW_GHC_HEAP_SIZE = 50,
    PW_GHC_HEAP_LIVE = 51,
    PW_GHC_GC_STATISTICS = 53,
    PW_GHC_USER_MARKER = 58,
    PW_GHC_CONCURRENT_MARK_BEGIN = 200,
    PW_GHC_CONCURRENT_MARK_END = 201,
    PW_GHC_CONCURRENT_SYNC_BEGIN = 202,
    PW_GHC_CONCURRENT_SYNC_END = 203,
    PW_GHC_CONCURRENT_SWEEP_BEGIN = 204,
    PW_GHC_CONCURRENT_SWEEP_END = 205,
    PW_GHC_CENSUS = 207,
};

struct pw_ghc_record {
    uint64_t time_ns;
    const uint8_t *payload; /* in the log's own bytes */
    uint16_t size;
    uint16_t type;
    uint16_t capability; /* or PW_NO_CPU */
};

struct pw_eventlog {
    struct pw_ghc_record *records; /* without the block markers */
    size_t count;
};

bool pw_eventlog_takes(const char *bytes, size_t length);
/* Gives the timeline its counts of records, and a warning if the log was cut short. */
enum pw_status pw_eventlog_split(struct pw_arena *scratch, struct pw_eventlog *out,
                                 struct pw_timeline *timeline, const char *name, const char *bytes,
                                 size_t length, struct pw_error *err);
/* The number in `size` bytes of the payload, or 0 where it has no such field. */
uint64_t pw_ghc_field(const struct pw_ghc_record *record, size_t offset, size_t size);

#endif
