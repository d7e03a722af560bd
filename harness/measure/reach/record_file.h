/* record_file.h - the JSON file that keeps what one entry's benchmarks used. */
#ifndef PW_MEASURE_REACH_RECORD_FILE_H
#define PW_MEASURE_REACH_RECORD_FILE_H

#include "measure/reach/units.h"

/* What one benchmark used, and what came of it. One with no name is of the run that named them. */
struct pw_use_record {
    const char *name;
    struct pw_use use;
    uint64_t rules; /* a hash of those that decide which metrics there are */
    struct pw_result result;
    struct pw_strings names;
    /* It depends on other benchmarks only through its touches, so a subset may have it or not. */
    bool is_apart;
    const char *local_name;
    struct pw_touches touches;
};

struct pw_use_records {
    struct pw_use_record *items;
    size_t count;
};

/* It is only a cache, so a file that is missing or damaged holds none. */
struct pw_use_records pw_record_file_read(struct pw_arena *arena, const char *path);
enum pw_status pw_record_file_write(const char *path, const struct pw_use_records *records,
                                    struct pw_error *err);

#endif
