/*
 * names.h - benchmarks and metrics for the timings that a program prints.
 *
 * A name is the words before a timing. A number may change with the code, as a compressed size
 * does, so it is in a name only where nothing else tells two lines apart. What varies
 * from run to run is in none.
 */
#ifndef PW_IMPORT_PRINTED_NAMES_H
#define PW_IMPORT_PRINTED_NAMES_H

#include "import/printed/timings.h"

void pw_timings_name(struct pw_arena *arena, struct pw_timings *timings);

#endif
