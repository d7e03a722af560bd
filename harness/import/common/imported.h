/* imported.h - what an import is told, what it gives, and its limits. */
#ifndef PW_IMPORT_COMMON_IMPORTED_H
#define PW_IMPORT_COMMON_IMPORTED_H

#include <time.h>

#include "model/samples.h"

#define PW_IMPORT_MOST_BYTES ((size_t)1 << 30U)
#define PW_IMPORT_MOST_METRICS 1000
#define PW_IMPORT_MOST_NAME_BYTES 65536
#define PW_IMPORT_UNKNOWN_MACHINE "an unknown machine"

/* What the user says where a file does not. Zeroed, it says nothing. */
struct pw_import_hints {
    char decimal;          /* '.' or ',' */
    char date_order;       /* 'd' or 'm', whichever comes first */
    const char *better;    /* "higher" or "lower", for metrics whose direction would be a guess */
    const char *pattern;   /* a regular expression that finds the results in any text */
    struct timespec since; /* in a folder, files last written before this are of earlier runs */
};

struct pw_imported {
    const char *format; /* NULL where it was not recognised */
    /* In the order of the file, with counts but no results. Only perfward's own have a uid. */
    struct pw_run *runs;
    size_t count;
    const char *name; /* unless NULL, every result gets this one */
    const struct pw_records *records;
    size_t *firsts; /* the records' number for each run's first result */
    struct pw_strings notes;
};

#endif
