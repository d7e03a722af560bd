/* headings.h - the words that stand over a timing in a table. Each result may have no tokens. */
#ifndef PW_IMPORT_PRINTED_HEADINGS_H
#define PW_IMPORT_PRINTED_HEADINGS_H

#include "import/printed/timing.h"

/* The cell of its column. */
struct pw_screen_line pw_timings_heading(const struct pw_timings *timings,
                                         const struct pw_timing *timing);

/* Where that cell is repeated, and the line above has one cell for each repeat: its own. */
struct pw_screen_line pw_timings_group_heading(const struct pw_timings *timings,
                                               const struct pw_timing *timing);

#endif
