/*
 * figure_places.h - where in its output a program first printed each of its final figures.
 *
 * One that redraws a line may add a figure at a time, or keep the best of several rounds. The work
 * behind a figure comes just before the first drawing that has it.
 */
#ifndef PW_MEASURE_EXEC_FIGURE_PLACES_H
#define PW_MEASURE_EXEC_FIGURE_PLACES_H

#include "import/printed/timings.h"
#include "measure/exec/report_growth.h"
#include "measure/exec/reported.h"

/* One for each name in the table. With no timings, each is the end of the last line with its name.
 */
struct pw_report_place *pw_figure_places(struct pw_arena *arena,
                                         const struct pw_report_files *files, const char *folder,
                                         const struct pw_reported *table,
                                         const struct pw_timings *timings);

#endif
